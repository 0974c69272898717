#include "knightgraph/proof/detail/cones.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"

namespace knightgraph::detail::proof {

Cases cases_in_cone(const ConeRule& rule, const CoreValue& core, const Polynomial& x,
                    const Polynomial& y, const Region& region) {
    const Cone& cone = rule.cone;
    const std::vector<Polynomial> scaled{x * Integer(cone.v.y) - y * Integer(cone.v.x),
                                         y * Integer(cone.u.x) - x * Integer(cone.u.y)};
    const auto inside = region.where({}, {scaled_linear(scaled[0] - 1), scaled_linear(scaled[1])});
    if (!inside) {
        return {};
    }
    const std::int64_t determinant = cone.determinant();
    return combine(
        *inside, 2,
        [&](std::size_t i, const Region& part) {
            return folded(scaled[i], rule.threshold * determinant, determinant, part);
        },
        [&](const Region& part, const Operands& found) {
            const auto s = numerator(found[0].value.constant()).convert_to<std::int64_t>();
            const auto t = numerator(found[1].value.constant()).convert_to<std::int64_t>();
            const auto base = core({(s * cone.u.x + t * cone.v.x) / determinant,
                                    (s * cone.u.y + t * cone.v.y) / determinant});
            const Polynomial gained = (scaled[0] - Integer(s)) * ratio(rule.gain_u, determinant) +
                                      (scaled[1] - Integer(t)) * ratio(rule.gain_v, determinant);
            return base ? known(part, gained + to_integer(*base)) : undefined(part);
        });
}

std::int64_t threshold_of(const ConeTable& table) {
    return std::max<std::int64_t>(table.threshold(), 1);
}

// The origin and the half-open cones partition the plane.
Cases cone_distance(const ConeTable& table, const Polynomial& x, const Polynomial& y,
                    const Region& region) {
    if (!x.is_linear() || !y.is_linear()) {
        return unknown(region, "a cone table needs coordinates that are linear in the variables");
    }
    const auto origin = region.where({{scaled_linear(x), 0}, {scaled_linear(y), 0}}, {});
    const CoreValue core = [&table](Square p) { return table.distance({p.x, p.y}); };
    Cases cases = origin ? known(*origin, 0) : Cases();
    for (const Cone& cone : table.cones()) {
        append(cases, cases_in_cone({cone, threshold_of(table)}, core, x, y, region));
    }
    return cases;
}

SharedDerivation table_step(const ConeTable& table) {
    const std::string statement = fmt::format(
        "in each cone of the piece {}, the distance grows by 1 with each move along a side past {}",
        table.piece().name(), threshold_of(table));
    return memoised("cone table", statement, [&table](Derivation& step) {
        step.tables = {{"cones", {"u", "v"}}};
        step.premises = {distance_criterion()};
        step.lemma = {
            fmt::format("The corners of the convex hull of the moves of {0} cut the "
                        "plane into these cones.",
                        piece_text(table.piece())),
            "@table cones",
            fmt::format(
                "In each, write a square as `a*u + b*v`, with rational `a` and `b` that are at "
                "least 0. If `a >= {0}`, then adding `u` to the square adds 1 to its distance from "
                "(0,0), or leaves it out of reach; and likewise for `b` and `v`. So the squares "
                "with `a` and `b` under {1}, the core, give every distance.",
                threshold_of(table), threshold_of(table) + 1)};
        step.argument = {fmt::format(
            "Find the distances in the core by breadth-first search, and extend them by this rule "
            "to a function on the plane. No move has a coordinate over {0} in size, in the basis "
            "of any cone. The computer verified the conditions of the criterion at every square "
            "with `a` and `b` under {1}. Take a square beyond those, say with `a >= {1}`, and step "
            "back by `u`. The square that is reached and each of its neighbours lie in one of the "
            "two cones that have the corner `u`, with a coordinate along `u` of at least {2}: a "
            "move changes that coordinate by at most {0} in either basis, and by no more if it "
            "crosses from one cone to the other. So "
            "the step lowers all their values by 1, and the conditions hold at the square if they "
            "hold one step back. By induction they hold everywhere.",
            table.move_span(), table.threshold() + table.move_span() + 1, table.threshold())};
        for (const Cone& cone : table.cones()) {
            step.tables[0].rows.push_back({to_string(cone.u), to_string(cone.v)});
        }
    });
}

}  // namespace knightgraph::detail::proof
