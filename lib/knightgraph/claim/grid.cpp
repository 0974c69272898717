// The axes up to the last one that a bound depends on make the rows. In one row, the other axes
// form a rectangular block, in which a point is found by arithmetic.
#include "knightgraph/claim/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

struct Axis {
    Range range;
    Program first;
    Program last;
};

std::uint64_t distance(std::int64_t first, std::int64_t last) {
    return static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
}

std::int64_t moved(std::int64_t first, std::uint64_t steps, std::int64_t step) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(first) +
                                     steps * static_cast<std::uint64_t>(step));
}

std::int64_t end_of(const Axis& axis, const Program& end, Point earlier) {
    const Value value = end.value(earlier);
    if (const auto small = value.to_int64()) {
        return *small;
    }
    const std::string range = quote(to_string({axis.range}));
    if (value.is_defined()) {
        throw LimitError(
            fmt::format("an end of the range {} is too large: it must be under 2^63", range));
    }
    throw InputError(fmt::format("an end of the range {} is undefined; change it", range));
}

/// The first and the last value that the axis takes, unless it takes none.
std::optional<std::pair<std::int64_t, std::int64_t>> ends_of(const Axis& axis, Point earlier) {
    const std::int64_t first = end_of(axis, axis.first, earlier);
    const std::int64_t last = end_of(axis, axis.last, earlier);
    if (last < first) {
        return std::nullopt;
    }
    const std::int64_t step = axis.range.step;
    return std::pair(first, moved(first, distance(first, last) / step, step));
}

}  // namespace

struct Grid::Shape {
    std::vector<std::string> variables;
    std::vector<Axis> axes;
    std::size_t row_axes = 0;
    std::uint64_t size = 0;

    void add(const Range& range, const Scope& scope);
    /// The points whose earlier axes are as in `point`. `rows` counts the rows that are visited.
    double count(std::size_t axis, std::vector<std::int64_t>& point, double& rows) const;
    [[noreturn]] void refuse(std::string_view what, std::uint64_t limit) const;
};

void Grid::Shape::add(const Range& range, const Scope& scope) {
    const bool is_repeated = std::count(variables.begin(), variables.end(), range.variable) > 0;
    if (is_repeated || !is_valid_name(range.variable)) {
        throw InputError(fmt::format("{} {}", quote(range.variable),
                                     is_repeated ? "has two ranges; drop one"
                                                 : "cannot be a variable; use a name such as n"));
    }
    if (range.step < 1) {
        throw InputError(fmt::format("the step of {} must be positive", quote(range.variable)));
    }
    const auto compile = [&](const Bound& bound, Op rounding) {
        const Expr formula = parse_formula(bound.formula, scope);
        for (const auto& name : free_variables(formula)) {
            const auto found = std::find(variables.begin(), variables.end(), name);
            if (found == variables.end()) {
                throw InputError(fmt::format("the range of {} uses {}; give that a range first",
                                             quote(range.variable), quote(name)));
            }
            row_axes = std::max<std::size_t>(row_axes, found - variables.begin() + 1);
        }
        return Program(make_node(rounding, {formula}), variables);
    };
    axes.push_back({range, compile(range.first, Op::ceil), compile(range.last, Op::floor)});
    variables.push_back(range.variable);
}

double Grid::Shape::count(std::size_t axis, std::vector<std::int64_t>& point, double& rows) const {
    if (axis == axes.size()) {
        return 1;
    }
    const auto ends = ends_of(axes[axis], Point(point).first(axis));
    if (!ends) {
        return 0;
    }
    const std::int64_t step = axes[axis].range.step;
    const std::uint64_t steps = distance(ends->first, ends->second) / step;
    const double length = static_cast<double>(steps) + 1;
    point[axis] = ends->first;
    if (axis >= row_axes) {
        return length * count(axis + 1, point, rows);
    }
    rows += length;
    if (rows > static_cast<double>(max_dependent_rows)) {
        refuse("values on which later bounds depend", max_dependent_rows);
    }
    double total = 0;
    for (std::uint64_t i = 0; i <= steps; ++i) {
        point[axis] = moved(ends->first, i, step);
        total += count(axis + 1, point, rows);
    }
    return total;
}

void Grid::Shape::refuse(std::string_view what, std::uint64_t limit) const {
    std::vector<Range> ranges;
    ranges.reserve(axes.size());
    for (const auto& axis : axes) {
        ranges.push_back(axis.range);
    }
    throw LimitError(fmt::format("the range {} is too large: the limit is {:.0e} {}; narrow it",
                                 quote(to_string(ranges)), static_cast<double>(limit), what));
}

Grid::Grid(const std::vector<Range>& ranges, const Scope& scope) {
    Scope names = scope;
    for (const auto& range : ranges) {
        names.variables.push_back(range.variable);
    }
    auto shape = std::make_shared<Shape>();
    for (const auto& range : ranges) {
        shape->add(range, names);
    }
    std::vector<std::int64_t> point(ranges.size());
    double rows = 0;
    const double size = shape->count(0, point, rows);
    if (!(size <= static_cast<double>(max_cases))) {
        shape->refuse("cases", max_cases);
    }
    shape->size = static_cast<std::uint64_t>(size);
    shape_ = std::move(shape);
}

const std::vector<std::string>& Grid::variables() const { return shape_->variables; }
std::uint64_t Grid::size() const { return shape_->size; }

Grid::Cursor Grid::at(std::uint64_t index) const {
    Cursor cursor(shape_);
    cursor.skip(index);
    return cursor;
}

Grid::Cursor::Cursor(std::shared_ptr<const Shape> shape)
    : shape_(std::move(shape)),
      point_(shape_->axes.size()),
      first_(point_),
      last_(point_),
      done_(shape_->size == 0) {
    settle(0);
}

/// Starts every axis from `axis` on, passing over empty rows.
void Grid::Cursor::settle(std::size_t axis) {
    while (!done_ && axis < point_.size()) {
        if (const auto ends = ends_of(shape_->axes[axis], point().first(axis))) {
            point_[axis] = first_[axis] = ends->first;
            last_[axis++] = ends->second;
        } else {
            axis = advance(std::min(axis, shape_->row_axes));
        }
    }
}

/// Steps the last of the first `axes` axes that can step, and returns the one after it.
std::size_t Grid::Cursor::advance(std::size_t axes) {
    while (axes > 0 && point_[axes - 1] == last_[axes - 1]) {
        --axes;
    }
    if (axes == 0) {
        done_ = true;
    } else {
        point_[axes - 1] += shape_->axes[axes - 1].range.step;
    }
    return axes;
}

void Grid::Cursor::next() {
    if (!done_) {
        settle(advance(point_.size()));
    }
}

void Grid::Cursor::skip(std::uint64_t count) {
    const auto steps = [this](std::size_t axis, std::int64_t to) {
        return distance(first_[axis], to) / shape_->axes[axis].range.step;
    };
    while (!done_ && count > 0) {
        std::uint64_t place = 0;
        std::uint64_t block = 1;
        for (std::size_t axis = shape_->row_axes; axis < point_.size(); ++axis) {
            const std::uint64_t length = steps(axis, last_[axis]) + 1;
            place = place * length + steps(axis, point_[axis]);
            block *= length;
        }
        if (count >= block - place) {
            count -= block - place;
            settle(advance(shape_->row_axes));
            continue;
        }
        place += std::exchange(count, 0);
        for (std::size_t axis = point_.size(); axis-- > shape_->row_axes;) {
            const std::uint64_t length = steps(axis, last_[axis]) + 1;
            point_[axis] = moved(first_[axis], place % length, shape_->axes[axis].range.step);
            place /= length;
        }
    }
}

void Grid::require_cases() const {
    if (size() == 0) {
        std::vector<Range> ranges;
        for (const auto& axis : shape_->axes) {
            ranges.push_back(axis.range);
        }
        throw InputError(fmt::format("{} has no case; put the lower end of each range first",
                                     quote(to_string(ranges))));
    }
}

}  // namespace knightgraph::detail
