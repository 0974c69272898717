// Distances on the infinite board: the knight's formula, or any piece's cone table.
//
// The origin and the half-open cones (alpha > 0, beta >= 0) partition the plane. In each, a square
// of the table's core stands for itself, for a ray or for a quadrant of squares, along which the
// distance grows by 1 a step.
#include "knightgraph/distance/plane.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "knightgraph/distance/cone_table.hpp"
#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

/// At least 1, so that no ray of a half-open cone starts on its open side.
std::int64_t threshold_of(const ConeTable& table) {
    return std::max<std::int64_t>(table.threshold(), 1);
}

Cases distance_in(const Cone& cone, const ConeTable& table, const Polynomial& x,
                  const Polynomial& y, const Region& region) {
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
            return folded(scaled[i], threshold_of(table) * determinant, determinant, part);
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
void derive_growth(const ConeTable& table, unsigned running_totals, const Control& control,
                   Derivation& step) {
    TermSum& sum = step.value;
    step.tables = {{"squares of the core", {"distance", "directions", "count"}}};
    for (const auto& [kind, count] : census(table, control)) {
        step.tables[0].rows.push_back(
            {to_integer(kind.first).str(), std::to_string(kind.second), std::to_string(count)});
        const Linear past = Linear::variable(0) - to_integer(kind.first);
        const unsigned poles = kind.second + running_totals;
        if (poles == 0) {
            sum.add(Integer(count), {past, -past});
        } else {
            sum.add(binomial(Polynomial(past + Integer(poles - 1)), poles - 1) * Integer(count),
                    {past});
        }
    }
}

Cases cone_distance(const ConeTable& table, const Polynomial& x, const Polynomial& y,
                    const Region& region) {
    if (!x.is_linear() || !y.is_linear()) {
        return unknown(region, "a cone table needs coordinates that are linear in the variables");
    }
    const auto origin = region.where({{scaled_linear(x), 0}, {scaled_linear(y), 0}}, {});
    Cases cases = origin ? known(*origin, 0) : Cases();
    for (const Cone& cone : table.cones()) {
        append(cases, distance_in(cone, table, x, y, region));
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

class ConeModel : public Model {
public:
    Cases expand(const CallSite& site, const Region& region) const override {
        std::shared_ptr<const ConeTable> table;
        try {
            table = cone_table(site.piece(), region.control());
        } catch (const LimitError&) {
            return site.on_graph(region, "the piece's cone table is too large");
        }
        site.account().rely_on(table_step(*table));
        return by_table(*table, site, region);
    }

    std::optional<Value> value(const Piece& piece, Arguments arguments, double rival_steps,
                               const Control& control) const override {
        // A table takes about 10^4 reach^4 steps; past a reach of 12 it is refused in that time.
        const auto reach = static_cast<double>(std::min<std::int64_t>(piece.reach(), 12));
        if (rival_steps < 1e4 * std::pow(reach, 4)) {
            return std::nullopt;
        }
        try {
            return table_value(piece, arguments, control);
        } catch (const LimitError&) {
            return std::nullopt;
        }
    }

private:
    virtual Cases by_table(const ConeTable& table, const CallSite& site,
                           const Region& region) const = 0;
    virtual Value table_value(const Piece& piece, Arguments arguments,
                              const Control& control) const = 0;
};

Value wide_value(Wide number) {
    return magnitude(number) <= INT64_MAX ? Value(static_cast<std::int64_t>(number))
                                          : Value(to_integer(number));
}

class PlaneDistanceModel : public ConeModel {
public:
    Cases expand(const CallSite& site, const Region& region) const override {
        return site.piece().is_knight() ? use_knight_formula("plane", site, region)
                                        : ConeModel::expand(site, region);
    }

    std::optional<Value> value(const Piece& piece, Arguments to, double rival_steps,
                               const Control& control) const override {
        return piece.is_knight() ? std::optional(wide_value(knight_moves({to[0], to[1]})))
                                 : ConeModel::value(piece, to, rival_steps, control);
    }

    std::string_view formula_name(std::size_t /*arguments*/) const override { return "plane"; }

private:
    Cases by_table(const ConeTable& table, const CallSite& site,
                   const Region& region) const override {
        return cone_distance(table, site.arguments()[0], site.arguments()[1], region);
    }

    Value table_value(const Piece& piece, Arguments to, const Control& control) const override {
        const auto moves = PlaneMetric(piece, control).distance({to[0], to[1]});
        return moves ? wide_value(*moves) : Value();
    }
};

/// sphere(k), or its running total, ball(k).
class GrowthModel : public ConeModel {
public:
    explicit GrowthModel(bool is_total) : is_total_(is_total) {}

private:
    SharedDerivation derive(const Piece& piece, const Control& control) const {
        const std::string statement =
            fmt::format("the squares {} `k` moves of {} from (0,0)",
                        is_total_ ? "at most" : "exactly", piece_text(piece));
        return memoised("cone table", statement, [&](Derivation& step) {
            const auto table = cone_table(piece, control);
            step.premises = {table_step(*table)};
            step.variable = {"k"};
            step.lemma = {"The number of " + statement.substr(statement.find(' ') + 1) + " is:",
                          "@value"};
            step.argument = {
                "Give each ray between two cones to one of them. Then each square of the core, but "
                "the origin, stands for itself, for a ray or for a quadrant of squares, along "
                "which the distance grows by 1 a step. One at distance `d` with `e` such "
                "directions adds `t^d/(1-t)^e` to the generating function of the squares by their "
                "distance, and running totals divide that by `1-t` once more. The computer listed "
                "the core:",
                "@table squares of the core", "Adding up these terms gives the values."};
            derive_growth(*table, is_total_ ? 1 : 0, control, step);
        });
    }

    Cases by_table(const ConeTable& table, const CallSite& site,
                   const Region& region) const override {
        return site.account()
            .rely_on(derive(table.piece(), region.control()))
            .expand(site.arguments(), region);
    }

    Value table_value(const Piece& piece, Arguments arguments,
                      const Control& control) const override {
        return value_at(derive(piece, control), arguments);
    }

    bool is_total_;
};

}  // namespace

SharedModel plane_distance_model() { return std::make_shared<PlaneDistanceModel>(); }
SharedModel sphere_model() { return std::make_shared<GrowthModel>(false); }
SharedModel ball_model() { return std::make_shared<GrowthModel>(true); }

}  // namespace knightgraph::detail::proof
