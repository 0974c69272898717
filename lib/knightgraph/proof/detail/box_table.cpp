#include "knightgraph/proof/detail/box_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/support/division.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr std::int64_t max_box_window = 3000;

class BoxTable {
public:
    BoxTable(const ConeTable& plane, std::int64_t threshold) {
        for (const Cone& cone : plane.cones()) {
            const Square sum{cone.u.x + cone.v.x, cone.u.y + cone.v.y};
            if (cone.u.x > 0 && cone.u.y < 0 && cone.v.y > 0) {
                rules.push_back({{sum, cone.v}, threshold, 2, 1});
            } else if (cone.u.x > 0 && cone.u.y > 0 && cone.v.x < 0) {
                rules.push_back({{cone.u, sum}, threshold, 1, 2});
            } else if (std::min({cone.u.x, cone.u.y, cone.v.x, cone.v.y}) >= 0) {
                rules.push_back({cone, threshold, 1, 1});
            }
        }
        for (const ConeRule& rule : rules) {
            const Cone& cone = rule.cone;
            const std::int64_t most = std::max({cone.u.x, cone.u.y, cone.v.x, cone.v.y});
            span = std::max(span, -floor_div(-most, cone.determinant()));
            side_ = std::max({side_, cone.u.x + cone.v.x, cone.u.y + cone.v.y});
        }
        side_ *= threshold + span + 1;
    }

    /// The window holds every square whose coordinates are under threshold + span + 1.
    std::int64_t window() const { return side_; }
    Wide at(Square square) const { return values_[square.y * side_ + square.x]; }

    /// Whether the rules hold on the whole window.
    bool fill(const ConeTable& plane, const Control& control) {
        values_.reserve(side_ * side_);
        for (Square p; p.y < side_; ++p.y) {
            control.check();
            for (p.x = 0; p.x < side_; ++p.x) {
                const Wide own = plane.distance({p.x, p.y}).value();
                values_.push_back(static_cast<std::int32_t>(std::max(
                    {own, p.x > 0 ? at({p.x - 1, p.y}) : 0, p.y > 0 ? at({p.x, p.y - 1}) : 0})));
                if (!std::ranges::all_of(rules, [&](const ConeRule& r) { return obeys(r, p); })) {
                    return false;
                }
            }
        }
        return true;
    }

    std::vector<ConeRule> rules;
    /// A bound on the coordinates of a step of one row or column, in any of the cones.
    std::int64_t span = 1;

private:
    bool obeys(const ConeRule& rule, Square p) const {
        const Cone& cone = rule.cone;
        const std::int64_t alpha = cone.scaled_alpha(p);
        const std::int64_t beta = cone.scaled_beta(p);
        const auto grows = [&](std::int64_t coordinate, Square side, std::int64_t gain) {
            return coordinate < (rule.threshold + 1) * cone.determinant() ||
                   at(p) == at({p.x - side.x, p.y - side.y}) + gain;
        };
        return alpha < 0 || beta < 0 ||
               (grows(alpha, cone.u, rule.gain_u) && grows(beta, cone.v, rule.gain_v));
    }

    std::int64_t side_ = 0;
    std::vector<std::int32_t> values_;
};

void argue_box_table(const BoxTable& table, const Piece& piece, Derivation& step) {
    step.tables = {{"cones", {"u", "its gain", "v", "its gain"}}};
    for (const ConeRule& rule : table.rules) {
        step.tables[0].rows.push_back({to_string(rule.cone.u), std::to_string(rule.gain_u),
                                       to_string(rule.cone.v), std::to_string(rule.gain_v)});
    }
    const std::int64_t threshold = table.rules[0].threshold;
    step.lemma = {
        fmt::format("Let `F(x,y)` be the greatest distance, for {} on the infinite board, from "
                    "(0,0) to a square of the box that reaches to (`x`,`y`). Cut the quadrant into "
                    "these cones.",
                    piece_text(piece)),
        "@table cones",
        fmt::format(
            "In each, write a square as `a*u + b*v`. If `a >= {}`, then adding `u` adds its "
            "gain to `F`; and likewise for `b` and `v`. So a finite table gives `F`.",
            threshold)};
    step.argument = {fmt::format(
        "`F(x,y)` is the greatest of the distance of (`x`,`y`), `F(x-1,y)` and `F(x,y-1)`, and "
        "that determines it. The computer found it so for `x` and `y` under {0}, where it obeys "
        "the rule. Extend it by the rule, and take a square outside, say with `a >= {1}`. One row "
        "or column changes a coordinate by at most {2}, so a step back by `u` lowers both of the "
        "neighbouring values by its gain. It lowers the distance as much, since `u` is a corner of "
        "the cone table or the sum of two. By induction the extended function is `F`.",
        table.window(), threshold + table.span + 1, table.span)};
}

}  // namespace

SharedDerivation derive_box_table(const ConeTable& table, const Control& control) {
    const std::string statement = "the greatest distance in a box for " + piece_text(table.piece());
    return memoised("cone table", statement, [&](Derivation& step) {
        step.premises = {table_step(table)};
        for (std::int64_t threshold = threshold_of(table);; threshold += 1 + threshold / 16) {
            BoxTable boxes(table, threshold);
            if (boxes.window() > max_box_window) {
                step.obstacle = statement + " was not found to grow evenly";
                return;
            }
            if (boxes.fill(table, control)) {
                argue_box_table(boxes, table.piece(), step);
                step.data = std::move(boxes);
                return;
            }
        }
    });
}

Cases farthest_in_box(const Derivation& step, const Polynomial& x, const Polynomial& y,
                      const Region& region) {
    const auto& table = std::any_cast<const BoxTable&>(step.data);
    Cases cases;
    for (const ConeRule& rule : table.rules) {
        append(cases, cases_in_cone(
                          rule, [&table](Square core) { return table.at(core); }, x, y, region));
    }
    return cases;
}

}  // namespace knightgraph::detail::proof
