// The condition is expanded into cases. Its borders are the bounds of true cases that every true
// case keeps, and it is convex if they shut out all the others.
#include "knightgraph/proof/polygon.hpp"

#include <algorithm>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail::proof {
namespace {

/// Slopes up to this keep a pattern's extent well within 64 bits.
constexpr int max_border_slope = 1'000'000;

}  // namespace

std::vector<Polynomial> Polygon::bounds_at(const Polynomial& m, const Polynomial& n,
                                           const Polynomial& column, const Polynomial& row) const {
    std::vector<Polynomial> bounds{column, row, n - 1 - column, m - 1 - row};
    const std::vector<Polynomial> values{m, n, column, row};
    for (const Linear& border : borders) {
        bounds.push_back(Polynomial(border).with(values));
    }
    return bounds;
}

std::optional<Polygon> polygon_of(const Expr& condition, const Control& control) {
    Frame frame = frame_of({"rows", "columns", "column", "row"});
    const std::vector<Linear> rectangle = scaled_linear(
        Polygon().bounds_at(frame["rows"], frame["columns"], frame["column"], frame["row"]));
    const Region cells = Region::everything(frame.size(), control).where({}, rectangle).value();
    frame["layer"] = 0;
    std::vector<Region> inside;
    std::vector<Region> outside;
    for (const Case& each : Expander().test(condition, frame, cells)) {
        if (each.status == Status::unknown || each.region.dimension() != cells.dimension()) {
            return std::nullopt;
        }
        (each.status == Status::known && each.is_true() ? inside : outside).push_back(each.region);
    }
    Polygon polygon{to_text(condition)};
    for (const Region& part : inside) {
        for (const Linear& bound : part.bounds()) {
            const auto crosses = [&bound](const Region& other) {
                return other.where(opposite(bound)).has_value();
            };
            if (abs(bound.slope(2)) + abs(bound.slope(3)) <= max_border_slope && crosses(cells) &&
                std::ranges::none_of(inside, crosses) &&
                std::ranges::find(polygon.borders, bound) == polygon.borders.end()) {
                polygon.borders.push_back(bound);
            }
        }
    }
    const auto gets_in = [&polygon](const Region& other) {
        return other.where({}, polygon.borders).has_value();
    };
    return std::ranges::any_of(outside, gets_in) ? std::nullopt : std::optional(polygon);
}

Polygon triangle_polygon() { return {"triangle", {Linear::variable(3) - Linear::variable(2)}}; }

Polygon hexagon_polygon() {
    const Linear span = Linear::variable(1) - Integer(1);
    const Linear skew = (Linear::variable(2) - Linear::variable(3)) * Integer(2);
    return {"hexagon",
            {span - skew, span + skew},
            {{Linear::variable(0) - Linear::variable(1), 0}, {span, 2}}};
}

}  // namespace knightgraph::detail::proof
