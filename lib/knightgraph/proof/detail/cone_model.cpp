#include "knightgraph/proof/detail/cone_model.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/sign.hpp"

namespace knightgraph::detail::proof {
namespace {

/// At least 1, so that no ray of a half-open cone starts on its open side.
std::int64_t threshold_of(const ConeTable& table) {
    return std::max<std::int64_t>(table.threshold(), 1);
}

/// Cases whose value is the scaled coordinate of the square of the core that stands for them.
Cases core_coordinate(const Polynomial& scaled, std::int64_t threshold, std::int64_t determinant,
                      const Region& region) {
    const Integer start = threshold * determinant;
    const Step beyond = [&](const Case& c) {
        return then(fractional_part(scaled * ratio(1, determinant), c.region), [&](const Case& f) {
            return known(f.region, f.value * Integer(determinant) + start);
        });
    };
    const Step within = [&](const Case& c) {
        Cases cases;
        for (const Region& slice :
             c.region.slices(scaled.scaled_linear(), start.convert_to<std::size_t>())) {
            cases.push_back({slice, scaled.at(slice.witness())});
        }
        return cases.empty() ? unknown(c.region, "a strip of a cone is too wide") : cases;
    };
    return branch(is_nonnegative(scaled - start, region), beyond, within);
}

Cases distance_in(const Cone& cone, const ConeTable& table, const Polynomial& x,
                  const Polynomial& y, const Region& region) {
    const std::vector<Polynomial> scaled{x * Integer(cone.v.y) - y * Integer(cone.v.x),
                                         y * Integer(cone.u.x) - x * Integer(cone.u.y)};
    const auto inside =
        region.where({}, {(scaled[0] - 1).scaled_linear(), scaled[1].scaled_linear()});
    if (!inside) {
        return {};
    }
    const std::int64_t determinant = cone.determinant();
    return combine(
        *inside, 2,
        [&](std::size_t i, const Region& part) {
            return core_coordinate(scaled[i], threshold_of(table), determinant, part);
        },
        [&](const Region& part, const Operands& core) {
            const auto s = numerator(core[0].value.constant()).convert_to<std::int64_t>();
            const auto t = numerator(core[1].value.constant()).convert_to<std::int64_t>();
            const auto base = table.distance({(s * cone.u.x + t * cone.v.x) / determinant,
                                              (s * cone.u.y + t * cone.v.y) / determinant});
            const Polynomial steps =
                (scaled[0] + scaled[1] - Integer(s + t)) * ratio(1, determinant);
            return base ? known(part, steps + to_integer(*base)) : undefined(part);
        });
}

/// How many squares of the core have each distance, and stand for each number of directions.
std::map<std::pair<Wide, unsigned>, std::int64_t> census(const ConeTable& table,
                                                         const Control& control) {
    std::map<std::pair<Wide, unsigned>, std::int64_t> counts{{{0, 0}, 1}};
    const std::int64_t threshold = threshold_of(table);
    const std::int64_t radius = 2 * (threshold + 1) * table.piece().reach();
    for (const Cone& cone : table.cones()) {
        const std::int64_t start = threshold * cone.determinant();
        const std::int64_t end = start + cone.determinant();
        for (std::int64_t y = -radius; y <= radius; ++y) {
            control.check();
            for (std::int64_t x = -radius; x <= radius; ++x) {
                const std::int64_t s = cone.scaled_alpha({x, y});
                const std::int64_t t = cone.scaled_beta({x, y});
                if (s <= 0 || t < 0 || s >= end || t >= end) {
                    continue;
                }
                if (const auto moves = table.distance({x, y})) {
                    ++counts[{*moves, (s >= start ? 1U : 0U) + (t >= start ? 1U : 0U)}];
                }
            }
        }
    }
    return counts;
}

// A square at distance d with e directions adds x^d / (1-x)^e to the generating function of the
// spheres. Each running total is one more division by 1-x.
TermSum growth(const Piece& piece, unsigned running_totals, const Control& control) {
    TermSum sum;
    for (const auto& [kind, count] : census(*cone_table(piece, control), control)) {
        const Linear past = Linear::variable(0) - to_integer(kind.first);
        const unsigned poles = kind.second + running_totals;
        if (poles == 0) {
            sum.add(Integer(count), {past, -past});
        } else {
            sum.add(binomial(Polynomial(past + Integer(poles - 1)), poles - 1) * Integer(count),
                    {past});
        }
    }
    return sum;
}

}  // namespace

Cases cone_distance(const ConeTable& table, const Polynomial& x, const Polynomial& y,
                    const Region& region) {
    if (!x.is_linear() || !y.is_linear()) {
        return unknown(region, "a cone table needs coordinates that are linear in the variables");
    }
    const auto origin = region.where({{x.scaled_linear(), 0}, {y.scaled_linear(), 0}}, {});
    Cases cases = origin ? known(*origin, 0) : Cases();
    for (const Cone& cone : table.cones()) {
        append(cases, distance_in(cone, table, x, y, region));
    }
    return cases;
}

SharedSum sphere_sum(const Piece& piece, const Control& control) {
    return memoised("sphere " + piece.name(), [&] { return growth(piece, 0, control); });
}

SharedSum ball_sum(const Piece& piece, const Control& control) {
    return memoised("ball " + piece.name(), [&] { return growth(piece, 1, control); });
}

}  // namespace knightgraph::detail::proof
