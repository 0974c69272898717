// A claim on the plane: its cases, shaded by the value of its left side, and its failures marked.
//
// The verdicts are those of `check`. A second pass over the same cases finds the shades.
#include <fmt/format.h>

#include <cmath>

#include "knightgraph/claim/checker.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/grid.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/picture/detail/layers.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using namespace detail;

constexpr std::uint64_t max_drawn_cases = 20'000'000;
constexpr std::int64_t max_coordinate = std::int64_t{1} << 61;

std::vector<Range> with_usual_ranges(std::vector<Range> ranges, const Claim& claim,
                                     const Environment& environment) {
    const std::vector<std::string> variables = variables_of(claim, environment);
    const std::vector<Extent> extents = natural_extents(claim, variables, environment);
    for (std::size_t i = 0; i < variables.size(); ++i) {
        if (std::any_of(ranges.begin(), ranges.end(),
                        [&](const Range& r) { return r.variable == variables[i]; })) {
            continue;
        }
        const auto limited = [](std::int64_t value) {
            return std::clamp(value, -max_coordinate, max_coordinate);
        };
        const auto& [least, most] = extents[i];
        const std::int64_t first = least ? limited(*least) : (most ? limited(*most) - 29 : -20);
        const std::int64_t last = least || most ? first + 29 : 20;
        ranges.push_back({variables[i], first, std::min(last, most.value_or(last))});
    }
    return ranges;
}

// Which variables run across and up, and how far.
struct Axes {
    std::size_t across = 0;
    std::optional<std::size_t> up;
    Window window;

    Square square(Point point) const { return {point[across], up ? point[*up] : 0}; }
};

// The axes are x and y if both vary, and otherwise the first two variables that do.
Axes axes_of(const Grid& grid) {
    const std::vector<std::string>& names = grid.variables();
    std::vector<std::int64_t> low(names.size(), INT64_MAX);
    std::vector<std::int64_t> high(names.size(), INT64_MIN);
    for (auto cursor = grid.at(); !cursor.done(); cursor.next()) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            low[i] = std::min(low[i], cursor.point()[i]);
            high[i] = std::max(high[i], cursor.point()[i]);
        }
    }
    std::vector<std::pair<int, std::size_t>> order;
    order.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        order.emplace_back(
            low[i] == high[i] ? 3 : (names[i] == "x" ? 0 : (names[i] == "y" ? 1 : 2)), i);
    }
    std::sort(order.begin(), order.end());
    Axes axes{
        order[0].second, order.size() > 1 ? std::optional(order[1].second) : std::nullopt, {}};
    const Square first = axes.square(low);
    const Square last = axes.square(high);
    if (std::min(first.x, first.y) < -max_coordinate || std::max(last.x, last.y) > max_coordinate) {
        throw LimitError("a picture's coordinates must be within 2^61; give smaller ranges");
    }
    axes.window = {first, last.x - first.x + 1, last.y - first.y + 1,
                   true,  names[axes.across],   axes.up ? names[*axes.up] : ""};
    require_drawable(
        static_cast<double>(axes.window.columns) * static_cast<double>(axes.window.rows),
        "the plane of these ranges");
    return axes;
}

// The left side in each case of the domain; 0 if there are no sides, or several cases to a square.
Eigen::MatrixXd shades_of(const Claim& claim, const Grid& grid, const Axes& axes, bool has_values,
                          const Environment& environment) {
    const Expr domain = full_domain(claim, environment);
    const Evaluator inside(domain ? domain : make_number(1), grid.variables(), environment);
    const Evaluator left(has_values ? claim.relation->operands[0] : claim.relation,
                         grid.variables(), environment);
    Eigen::MatrixXd shades =
        Eigen::MatrixXd::Constant(axes.window.rows, axes.window.columns, std::nan(""));
    for (auto cursor = grid.at(); !cursor.done(); cursor.next()) {
        environment.context.control.check();
        const Value value =
            inside.truth(cursor.point()) == true ? left.value(cursor.point()) : Value();
        if (value.is_defined()) {
            const Square place = axes.square(cursor.point()) - axes.window.first;
            shades(place.y, place.x) =
                has_values ? std::clamp(value.to_double(), -1e300, 1e300) : 0;
        }
    }
    return shades;
}

// Failures are drawn over the shades and never averaged with them, so one among millions shows.
class Failures {
public:
    explicit Failures(const Window& window)
        : bins_(window, max_marked_side),
          marked_{bins_.width, bins_.height, std::vector<std::uint32_t>(bins_.size())} {}

    void add(Square square) {
        std::uint32_t& mark = marked_.pixels[bins_.bin(square)];
        if (mark == 0 && squares_.size() <= max_vector_squares) {
            squares_.push_back(square);
        }
        mark = pixel(colours::vermilion);
    }

    void paint(Canvas& canvas, const Plot& plot) const {
        if (squares_.size() > max_vector_squares) {
            bins_.paint(canvas, plot, marked_);
            return;
        }
        const double gap = plot.unit() >= 11 ? 0.5 : 0;
        std::vector<Area> areas;
        for (const Square square : squares_) {
            const Area cell = plot.cell(square);
            const double width = std::max(cell.width - gap, 2.5);
            const double height = std::max(cell.height - gap, 2.5);
            areas.push_back(
                {cell.centre().x - width / 2, cell.centre().y - height / 2, width, height});
        }
        canvas.fill(areas, colours::vermilion);
    }

private:
    static constexpr std::int64_t max_marked_side = 400;

    Binning bins_;
    Raster marked_;
    std::vector<Square> squares_;  // one from each marked bin
};

}  // namespace

Picture draw_counterexamples(std::string_view claim, const std::vector<Range>& ranges,
                             const FormulaOptions& options) {
    const Environment given(options, ranges);
    const Claim parsed = parse_claim(claim, given.scope);
    const Environment environment = given.with(parsed.settings).without_models();
    const std::vector<Range> all_ranges = with_usual_ranges(ranges, parsed, environment);
    const Grid grid(all_ranges, environment.scope);
    if (grid.variables().empty() || grid.size() == 0) {
        throw InputError(
            "this claim has no cases to draw; give it a variable, and ranges that are not empty");
    }
    if (grid.size() > max_drawn_cases) {
        throw LimitError(fmt::format(
            "these ranges have {} cases and a picture shows at most {}; give smaller ranges",
            grid.size(), max_drawn_cases));
    }
    const Axes axes = axes_of(grid);
    const Window& window = axes.window;
    Failures failures(window);
    const CheckResult result = detail::check(
        parsed, all_ranges, given,
        {0, [&](const Counterexample& failure) { failures.add(axes.square(failure.point)); }});

    const bool has_values =
        is_comparison(parsed.relation->op) &&
        (grid.variables().size() <= 2 ||
         std::all_of(all_ranges.begin(), all_ranges.end(), [&](const Range& range) {
             return range.variable == window.x_name || range.variable == window.y_name ||
                    range.first == range.last;
         }));
    HeatMap map{window, shades_of(parsed, grid, axes, has_values, environment), "", Ramp::quiet,
                [failures](Canvas& canvas, const Plot& plot, const Theme& /*theme*/) {
                    failures.paint(canvas, plot);
                }};
    if (has_values) {
        map.label = to_text(parsed.relation->operands[0]);
        map.label = map.label.size() > 60 ? "the left side" : map.label;
    }
    Figure figure =
        heat_figure(result.claim,
                    fmt::format("false in {} of {}: {}", result.failures,
                                counted(static_cast<std::int64_t>(result.cases), "case"),
                                to_string(result.ranges)),
                    std::move(map), environment.context.control);
    if (!has_values) {
        figure.keys.push_back({"true", ramp_colour(Ramp::quiet, 0.5)});
    }
    if (result.failures > 0) {
        figure.keys.push_back({"false", colours::vermilion});
    }
    return finish(std::move(figure));
}

}  // namespace knightgraph
