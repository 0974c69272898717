// Distances on the infinite board: the knight's formula, or any piece's cone table.
#include "knightgraph/distance/plane.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "knightgraph/distance/cone_table.hpp"
#include "knightgraph/proof/detail/cones.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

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
