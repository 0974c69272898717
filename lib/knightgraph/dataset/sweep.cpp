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

Environment environment_of(const Recipe& recipe, const std::stop_token& stop) {
    FormulaOptions options = recipe.options;
    options.context.control.stop = stop;
    // A table reports its rows; reports from inside several rows at once would mean nothing.
    options.context.control.progress = nullptr;
    Environment environment(options, recipe.ranges);
    if (recipe.swept_piece.empty()) {
        return environment;
    }
    return environment.with({parse_setting("piece", recipe.swept_piece, environment.scope)});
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
      environment_(environment_of(recipe_, halt_.get_token())),
      grid_(recipe_.ranges, environment_.scope) {
    if (recipe_.formulas.empty()) {
        throw InputError("a table needs a formula, such as 'edges(n,n)'");
    }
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
        columns_.emplace_back(formula, grid_.variables(), environment);
    }
    grid_.require_cases();
    if (use == Use::all_rows) {
        workers_ = plan_workers();
    }
}

std::vector<std::string> Sweep::names() const {
    return table_columns(recipe_.formulas, recipe_.ranges);
}

std::string Sweep::describe(Point point) const {
    std::string text;
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
        text += fmt::format("{}{}={}", axis == 0 ? "" : ", ", grid_.variables()[axis], point[axis]);
    }
    return text;
}

Value Sweep::value(const Column& column, Point point) const {
    const auto located = [&](const Error& error) {
        return point.empty() ? error.what()
                             : fmt::format("at {}: {}", describe(point), error.what());
    };
    try {
        return column.value(point);
    } catch (const LimitError& error) {
        throw LimitError(located(error));
    } catch (const InputError& error) {
        throw InputError(located(error));
    }
}

void Sweep::evaluate(Point point, std::vector<Value>& row) const {
    environment_.context.control.check();
    row.assign(point.begin(), point.end());
    for (const Column& column : columns_) {
        row.push_back(value(column, point));
    }
}

unsigned Sweep::plan_workers() const {
    const std::uint64_t last = grid_.size() - 1;
    const std::uint64_t stride = last / probed_cases + 1;
    const double budget = memory_budget();
    double peak_bytes = 1;
    Grid::Cursor cursor = grid_.at();
    for (std::uint64_t index = 0;;) {
        for (const Column& column : columns_) {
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
