#include "table_plot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "picture_options.hpp"

namespace knight {
namespace {

/// Dependent ranges may fill only a part of their rectangle.
constexpr double max_matrix_cells = 4.0 * detail::max_held_rows;

double plotted(const Value& value) {
    if (!value.is_defined()) {
        return std::nan("");
    }
    if (!(std::abs(value.to_double()) <= largest_plotted)) {
        throw LimitError("a value is too large to draw; plot its logarithm, as in log10(FORMULA)");
    }
    return value.to_double();
}

/// The evenly spaced values that take in all those of a variable.
struct Spacing {
    Spacing(const std::vector<std::vector<Value>>& rows, std::size_t place) : variable(place) {
        first = last = value(rows.at(0));
        for (const auto& row : rows) {
            first = std::min(first, value(row));
            last = std::max(last, value(row));
        }
        for (const auto& row : rows) {
            step = std::gcd(step, offset(value(row)));
        }
        step = std::max<std::uint64_t>(step, 1);
    }

    std::int64_t value(const std::vector<Value>& row) const {
        return row[variable].to_int64().value_or(0);
    }
    std::uint64_t offset(std::int64_t at) const {
        return static_cast<std::uint64_t>(at) - static_cast<std::uint64_t>(first);
    }
    std::size_t place_of(const std::vector<Value>& row) const { return offset(value(row)) / step; }
    std::size_t last_place() const { return offset(last) / step; }

    std::size_t variable;
    std::int64_t first = 0;
    std::int64_t last = 0;
    std::uint64_t step = 0;
};

}  // namespace

TablePlot::TablePlot(const Invocation& call, const detail::Headings& headings, std::size_t stride)
    : variables_(headings.variables.size()), names_(headings.all()) {
    if (const auto path = call.text("--plot")) {
        picture_format(*path);
        picture_style(call);
    }
    for (const std::string& name : call.texts("--y")) {
        shown_.push_back(column_named(name));
    }
    if (const auto name = call.text("--x")) {
        across_ = column_named(*name);
    } else if (variables_ == 1) {
        across_ = 0;
    }
    for (std::size_t i = variables_; i < names_.size() && !call.has("--y"); i += stride) {
        if (i != across_) {
            shown_.push_back(i);
        }
    }
    if (shown_.empty()) {
        throw InputError("the plot has no column but that of --x; name another with --y");
    }
    if ((call.has("--matrix") || !across_) && variables_ != 2) {
        throw InputError(call.has("--matrix")
                             ? "a matrix takes two variables, as in --for x,y=0..7"
                             : "a plot takes one or two variables, or else --x COLUMN");
    }
    if ((call.has("--matrix") || !across_) && shown_.size() > 1) {
        throw InputError("a matrix or a heat map shows one column; name it with --y");
    }
}

std::size_t TablePlot::column_named(const std::string& name) const {
    const auto found = std::ranges::find(names_, detail::trim(name));
    if (found == names_.end()) {
        std::vector<std::string> quoted;
        quoted.reserve(names_.size());
        for (const std::string& known : names_) {
            quoted.push_back(detail::quote(known));
        }
        throw InputError(fmt::format("the table has no column {}; choose from {}",
                                     detail::quote(name), fmt::join(quoted, ", ")));
    }
    return static_cast<std::size_t>(found - names_.begin());
}

TablePlot::Layout TablePlot::layout() const {
    const bool first_goes_across = names_[0] == "x" || names_[1] == "y";
    const Spacing across(rows_, first_goes_across ? 0 : 1);
    const Spacing down(rows_, first_goes_across ? 1 : 0);
    if ((static_cast<double>(across.last_place()) + 1) *
            (static_cast<double>(down.last_place()) + 1) >
        max_matrix_cells) {
        throw LimitError(
            fmt::format("a matrix has at most {} cells; give shorter ranges", max_matrix_cells));
    }
    const auto axis = [this](const Spacing& spacing) {
        return HeatAxis{names_[spacing.variable], spacing.first,
                        static_cast<std::int64_t>(spacing.step)};
    };
    Layout result{axis(across), axis(down),
                  std::vector(down.last_place() + 1, std::vector<Value>(across.last_place() + 1))};
    for (const auto& row : rows_) {
        result.cells[down.place_of(row)][across.place_of(row)] = row[shown_[0]];
    }
    return result;
}

void TablePlot::write_matrix(detail::TableWriter& table) const {
    const Layout matrix = layout();
    for (const std::vector<Value>& line : matrix.cells) {
        table.row(std::vector<detail::Cell>(line.begin(), line.end()));
    }
}

// Against a variable, each value of the other variables has a line. Against any other column the
// rows are in no order, and so are dots.
std::vector<PlotSeries> TablePlot::series(std::size_t across) const {
    const bool is_joined = across < variables_;
    std::vector<PlotSeries> all;
    std::map<std::pair<std::size_t, std::string>, std::size_t> places;
    for (const std::size_t column : shown_) {
        for (const auto& row : rows_) {
            std::vector<std::string> parts;
            if (shown_.size() > 1) {
                parts.push_back(names_[column]);
            }
            for (std::size_t i = 0; is_joined && i < variables_; ++i) {
                if (i != across) {
                    parts.push_back(fmt::format("{}={}", names_[i], row[i].to_string()));
                }
            }
            const std::string name = fmt::format("{}", fmt::join(parts, ", "));
            const auto [place, is_new] = places.try_emplace({column, name}, all.size());
            if (is_new) {
                all.push_back({name, {}, is_joined});
            }
            all[place->second].points.push_back({plotted(row[across]), plotted(row[column])});
        }
    }
    return all;
}

Picture TablePlot::picture() const {
    if (across_) {
        return draw_plot(series(*across_), names_[*across_],
                         shown_.size() == 1 ? names_[shown_[0]] : "");
    }
    const Layout matrix = layout();
    Eigen::MatrixXd values(matrix.cells.size(), matrix.cells[0].size());
    for (Eigen::Index y = 0; y < values.rows(); ++y) {
        for (Eigen::Index x = 0; x < values.cols(); ++x) {
            values(y, x) = plotted(matrix.cells[y][x]);
        }
    }
    return draw_heat_map(values, names_[shown_[0]], matrix.across, matrix.down);
}

}  // namespace knight
