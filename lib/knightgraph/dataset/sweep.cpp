#include "knightgraph/dataset/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "knightgraph/claim/domain.hpp"
#include "knightgraph/dataset/table.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::uint64_t probed_cases = 32;

bool is_label(std::string_view text) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    return !text.empty() && is_letter(text.front()) && std::ranges::all_of(text, [&](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '_';
    });
}

std::vector<Range> ranges_of(const Recipe& recipe) {
    std::vector<Range> ranges = recipe.ranges;
    if (!recipe.boards.empty()) {
        ranges.insert(ranges.begin(), {std::string(board_variable), 1, recipe.boards.size()});
    }
    return ranges;
}

Environment environment_of(const Recipe& recipe, const std::stop_token& stop) {
    FormulaOptions options = recipe.options;
    options.context.control.stop = stop;
    // A table reports its rows; reports from inside several rows at once would mean nothing.
    options.context.control.progress = nullptr;
    if (!recipe.boards.empty()) {
        options.context.board = recipe.boards.front().board;
    }
    return Environment(options, ranges_of(recipe));
}

}  // namespace

LabelledFormula split_label(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon != std::string_view::npos && is_label(trim(text.substr(0, colon)))) {
        return {std::string(trim(text.substr(0, colon))),
                std::string(trim(text.substr(colon + 1)))};
    }
    std::string name(trim(text));
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < ' '; }, ' ');
    return {std::move(name), std::string(text)};
}

Column::Column(const Claim& formula, const std::vector<std::string>& variables,
               const Environment& environment)
    : formula_(formula), value_(formula.relation, variables, environment) {
    if (formula.domain) {
        domain_.emplace(formula.domain, variables, environment);
    }
}

Sweep::Sweep(Recipe recipe, Use use)
    : recipe_(std::move(recipe)),
      on_stop_(control().stop, [this] { halt(); }),
      ranges_(ranges_of(recipe_)),
      environment_(environment_of(recipe_, halt_.get_token())),
      grid_(ranges_, environment_.scope) {
    if (recipe_.formulas.empty()) {
        throw InputError("a table needs a formula, such as 'edges(n,n)'");
    }
    std::vector<Column> compiled;
    for (const std::string& text : recipe_.formulas) {
        const Claim formula = parse_qualified(split_label(text).formula, environment_.scope);
        const Environment environment = environment_.with(formula.settings);
        for (const std::string& variable : variables_of(formula, environment)) {
            if (std::ranges::find(grid_.variables(), variable) == grid_.variables().end()) {
                throw InputError(
                    fmt::format("{0} has no range in {1}; give one, as in --for {0}=1..10",
                                variable, quote(text)));
            }
        }
        compiled.emplace_back(formula, grid_.variables(), environment);
    }
    columns_ = std::make_shared<const std::vector<Column>>(std::move(compiled));
    grid_.require_cases();
    if (use == Use::all_rows) {
        workers_ = plan_workers();
    }
}

std::shared_ptr<const std::vector<Column>> Sweep::columns_at(Point point) const {
    if (recipe_.boards.empty()) {
        return columns_;
    }
    if (const std::scoped_lock lock(mutex_); recent_.contains(point[0])) {
        return recent_.at(point[0]);
    }
    Environment own = environment_;
    own.context.board = recipe_.boards.at(point[0] - 1).board;
    own.cache = std::make_shared<Cache>();  // a cache serves one board
    const auto compiled = std::make_shared<std::vector<Column>>();
    for (const Column& column : *columns_) {
        compiled->emplace_back(column.formula(), grid_.variables(),
                               own.with(column.formula().settings));
    }
    const std::scoped_lock lock(mutex_);
    if (recent_.size() > workers_) {
        recent_.erase(recent_.begin());
    }
    return recent_[point[0]] = compiled;
}

Headings Sweep::headings() const {
    return {grid_.variables(), table_columns(recipe_.formulas, {})};
}

std::string Sweep::describe(Point point) const {
    std::string text;
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
        text += fmt::format("{}{}={}", axis == 0 ? "" : ", ", grid_.variables()[axis], point[axis]);
        if (axis == 0 && !recipe_.boards.empty()) {
            text += fmt::format(" ({})", quote(recipe_.boards.at(point[0] - 1).name));
        }
    }
    return text;
}

Value Sweep::value(const Column& column, Point point, bool* rests_on_tolerance) const {
    const auto located = [&](const Error& error) {
        return point.empty() ? error.what()
                             : fmt::format("at {}: {}", describe(point), error.what());
    };
    try {
        return column.value(point, rests_on_tolerance);
    } catch (const LimitError& error) {
        throw LimitError(located(error));
    } catch (const InputError& error) {
        throw InputError(located(error));
    }
}

void Sweep::write_row(Point point, RowForm form, std::string& text) const {
    environment_.context.control.check();
    const std::size_t start = text.size();
    for (const std::int64_t variable : point) {
        append_cell(text, variable, form);
    }
    // Threads would contend for the count of a shared pointer, so one board goes without.
    const auto of_board = recipe_.boards.empty() ? nullptr : columns_at(point);
    for (const Column& column : of_board ? *of_board : *columns_) {
        bool rests_on_tolerance = false;
        const Value cell = value(column, point, &rests_on_tolerance);
        append_cell(text, cell, form, rests_on_tolerance);
    }
    end_row(text, start);
}

unsigned Sweep::plan_workers() const {
    const std::uint64_t last = grid_.size() - 1;
    const std::uint64_t stride = last / probed_cases + 1;
    const double budget = memory_budget();
    double peak_bytes = 1;
    Grid::Cursor cursor = grid_.at();
    for (std::uint64_t index = 0;;) {
        const auto probed = columns_at(cursor.point());
        for (const Column& column : *probed) {
            const Cost cost = column.cost(cursor.point());
            if (cost.bytes > budget || cost.steps + cost.shared_steps > max_steps) {
                // Either a model answers at once, or this throws the refusal.
                value(column, cursor.point());
            } else {
                peak_bytes = std::max(peak_bytes, cost.bytes);
            }
        }
        if (index == last) {
            break;
        }
        const std::uint64_t step = std::min(stride, last - index);
        cursor.skip(step);
        index += step;
    }
    return static_cast<unsigned>(
        std::min({static_cast<double>(worker_count(control())), static_cast<double>(grid_.size()),
                  budget / peak_bytes}));
}

}  // namespace knightgraph::detail
