#include "knightgraph/claim/detail/graph_sum_plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "knightgraph/board/square_classes.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/formula/program.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::int64_t whole_board = SquareClasses::any_depth;
/// Past this, the classes by residue would be nearly as many as the squares.
constexpr std::int64_t max_sum_period = 1000;

bool mentions(const Expr& formula, const std::vector<std::string>& names) {
    return std::ranges::any_of(free_variables(formula),
                               [&names](const std::string& name) { return has(names, name); });
}

/// The name of the square whose coordinates are the two arguments; else nothing.
std::string square_named_by(std::span<const Expr> two) {
    const std::string& x = two[0]->name;
    const std::string stem = x.substr(0, x.find('.'));
    const bool are_its = two[0]->op == Op::variable && two[1]->op == Op::variable &&
                         x == stem + ".x" && two[1]->name == stem + ".y";
    return are_its ? stem : "";
}

/// The m,n of a range: two formulas, or none for the given board.
class RangeSides {
public:
    explicit RangeSides(const Node& range) : sides_(range.operands[0]->operands) {
        sides_.resize(sides_.size() - (range.op == Op::neighbours ? 2 : 0));
    }

    bool depend_on(const std::vector<std::string>& names) const {
        return std::ranges::any_of(sides_, [&](const Expr& side) { return mentions(side, names); });
    }

    /// The coordinates in a call of `name` that is of this board and of so many squares.
    std::optional<std::span<const Expr>> squares_of(const Node& call, std::string_view name,
                                                    std::size_t count) const {
        const auto is_same = [](const Expr& a, const Expr& b) {
            return a == b || to_text(a) == to_text(b);
        };
        if (call.op != Op::quantity || call.name != name ||
            call.operands.size() != sides_.size() + 2 * count ||
            !std::equal(sides_.begin(), sides_.end(), call.operands.begin(), is_same)) {
            return std::nullopt;
        }
        return std::span(call.operands).subspan(sides_.size());
    }

private:
    std::vector<Expr> sides_;
};

/// A text that is the same for two formulas that differ only in the order of operands where order
/// does not matter. Free variables are renamed by `names`.
std::string unordered_text(const Node& node, std::map<std::string, std::string> names,
                           const RangeSides& sides, bool sign_is_lost = false) {
    if (node.op == Op::variable) {
        return names.contains(node.name) ? names[node.name] : node.name;
    }
    const bool hides_sign =
        node.op == Op::abs || (node.op == Op::power && node.operands[1]->op == Op::number &&
                               node.operands[1]->number == 2);
    std::vector<Expr> operands = node.operands;
    while ((node.op == Op::add || node.op == Op::multiply) && operands[0]->op == node.op) {
        operands.push_back(operands[0]->operands[1]);
        operands[0] = Expr(operands[0]->operands[0]);
    }
    std::vector<std::string> parts;
    for (const Expr& operand : operands) {
        auto inner = names;
        for (const std::string& name : parts.empty() && is_binder(node.op)
                                           ? bound_variables(node)
                                           : std::vector<std::string>()) {
            inner[name] = name + "'";
        }
        parts.push_back(unordered_text(*operand, inner, sides, parts.empty() && hides_sign));
    }
    static constexpr Op commuting[] = {Op::add, Op::multiply, Op::min,   Op::max,
                                       Op::gcd, Op::lcm,      Op::equal, Op::not_equal};
    if (std::ranges::count(commuting, node.op) > 0 || (node.op == Op::subtract && sign_is_lost)) {
        std::ranges::sort(parts);
    } else if (sides.squares_of(node, "distance", 2)) {
        const auto first = parts.end() - 4;
        if (std::lexicographical_compare(first + 2, first + 4, first, first + 2)) {
            std::swap_ranges(first, first + 2, first + 2);
        }
    }
    return fmt::format("{} {} {}({})", static_cast<int>(node.op), node.name,
                       node.op == Op::number ? node.number.str() : "", fmt::join(parts, ","));
}

/// Whether the body of a sum plainly stays the same when its two squares are exchanged.
bool ignores_order(const Node& sum, const RangeSides& sides) {
    const std::vector<std::string> bound = bound_variables(sum);
    if (bound.size() == 2) {
        return true;
    }
    const std::map<std::string, std::string> exchanged{
        {bound[0], bound[2]}, {bound[1], bound[3]}, {bound[2], bound[0]}, {bound[3], bound[1]}};
    return unordered_text(*sum.operands[0], {}, sides) ==
           unordered_text(*sum.operands[0], exchanged, sides);
}

/// Finds the depth, the period and the symmetry of a plan. A square is *tied* if it moves with the
/// first square of the sum; its level is the most moves that it can be from that one.
class SightFinder {
public:
    SightFinder(const Node& sum, SumPlan& plan) : sides_(*sum.operands[1]), plan_(plan) {
        plan.is_intrinsic = true;
        plan.period = 1;
        look_under(sum, 0, {});
        plan.period = plan.depth == whole_board ? 0 : plan.period;
    }

private:
    /// By the name of a coordinate.
    using Levels = std::map<std::string, std::int64_t>;

    static std::int64_t further(std::int64_t a, std::int64_t b) {
        return a == whole_board || b == whole_board ? whole_board : a + b;
    }
    static bool is_tied(const Expr& formula, const Levels& levels) {
        return std::ranges::any_of(free_variables(formula),
                                   [&levels](const auto& name) { return levels.contains(name); });
    }
    void see(std::int64_t depth) { plan_.depth = std::max(plan_.depth, depth); }
    void see_position() {
        plan_.is_intrinsic = false;
        plan_.period = 0;
    }

    /// The sum of the levels of the squares of a call, if it is that call and all are tied.
    std::optional<std::int64_t> level_of(const Node& call, std::string_view name, std::size_t count,
                                         const Levels& levels) const {
        const auto squares = sides_.squares_of(call, name, count);
        std::int64_t total = 0;
        for (std::size_t i = 0; squares && i < count; ++i) {
            const auto level = levels.find(square_named_by(squares->subspan(2 * i)) + ".x");
            if (level == levels.end()) {
                return std::nullopt;
            }
            total = further(total, level->second);
        }
        return squares ? std::optional(total) : std::nullopt;
    }

    /// How a formula grows when all tied squares shift along x, and along y, if it is linear.
    static std::optional<Square> slope_of(const Expr& formula, const Levels& levels) {
        if (!is_tied(formula, levels)) {
            return Square{};
        }
        const auto& operands = formula->operands;
        if (formula->op == Op::variable) {
            return formula->name.ends_with('x') ? Square{1, 0} : Square{0, 1};
        }
        if (formula->op == Op::add || formula->op == Op::subtract || is_comparison(formula->op)) {
            const auto a = slope_of(operands[0], levels);
            const auto b = a ? slope_of(operands[1], levels) : std::nullopt;
            if (b && (!is_comparison(formula->op) || a == b)) {
                return formula->op == Op::add ? *a + *b : *a - *b;
            }
        }
        return std::nullopt;
    }

    /// The period of `(v.x + v.y) mod 2` or `(-1)^v.x`; 1 for `u.x - v.x`; 0 if it has no such
    /// form.
    static std::int64_t period_of(const Expr& formula, const Levels& levels) {
        const auto& operands = formula->operands;
        if (formula->op == Op::modulo && operands[1]->op == Op::number &&
            slope_of(operands[0], levels)) {
            return Value(operands[1]->number).to_int64().value_or(0);
        }
        if (formula->op == Op::power && operands[0]->op == Op::negate &&
            operands[0]->operands[0]->number == 1 && slope_of(operands[1], levels)) {
            return 2;
        }
        return slope_of(formula, levels) == Square{} ? 1 : 0;
    }

    /// The body of a sum over the graph whose first square is at `level`.
    void look_under(const Node& sum, std::int64_t level, Levels levels) {
        const Op range = sum.operands[1]->op;
        const std::vector<std::string> bound = bound_variables(sum);
        for (std::size_t i = 0; i < bound.size(); ++i) {
            see(levels[bound[i]] =
                    i < 2 ? level : further(level, range == Op::edges ? 1 : whole_board));
        }
        plan_.is_intrinsic = plan_.is_intrinsic && ignores_order(sum, sides_);
        if (sides_.depend_on(bound)) {
            see_position();
        }
        look_at(sum.operands[0], levels);
    }

    void look_at(const Expr& formula, const Levels& levels) {
        const Node& node = *formula;
        if (!is_tied(formula, levels)) {
            return;
        }
        if (const auto degree = level_of(node, "degree", 1, levels)) {
            see(further(*degree, 1));
        } else if (const auto distance = level_of(node, "distance", 2, levels)) {
            see(*distance);  // a shortest path is no longer than the way through the first square
        } else if (level_of(node, "eccentricity", 1, levels)) {
            see(whole_board);
        } else if (const std::int64_t period = period_of(formula, levels);
                   period > 0 && period <= max_sum_period) {
            plan_.is_intrinsic = false;
            plan_.period = std::lcm(plan_.period, period);
            plan_.period = plan_.period > max_sum_period ? 0 : plan_.period;
        } else if (is_graph_sum(node)) {
            look_at_sum(node, levels);
        } else if (node.op == Op::variable ||
                   (is_binder(node.op) && sides_.depend_on({node.name}))) {
            see_position();
        } else {
            for (const Expr& operand : node.operands) {
                look_at(operand, levels);
            }
        }
    }

    void look_at_sum(const Node& sum, const Levels& levels) {
        const Node& call = *sum.operands[1]->operands[0];
        if (const auto centre = level_of(call, "degree", 1, levels)) {
            look_under(sum, further(*centre, 1), levels);
        } else if (sides_.squares_of(call, "squares", 0)) {
            look_under(sum, whole_board, levels);
        } else {
            see_position();
        }
    }

    RangeSides sides_;
    SumPlan& plan_;
};

/// Whether the formula is an integer at every point, so that no condition can be guarding it.
bool is_always_whole(const Expr& formula) {
    static constexpr Op plain[] = {Op::variable, Op::negate, Op::add, Op::subtract};
    if (formula->op == Op::number) {
        return denominator(formula->number) == 1 && formula->number <= INT32_MAX;
    }
    return std::ranges::count(plain, formula->op) > 0 &&
           std::ranges::all_of(formula->operands, is_always_whole);
}

/// Puts variables in the place of the calls that the table can answer.
class ColumnFinder {
public:
    ColumnFinder(const Node& sum, SumPlan& plan)
        : sides_(*sum.operands[1]), bound_(bound_variables(sum)), plan_(plan) {}

    /// `inner` is what binders inside the sum have bound on the way here.
    Expr rewrite(const Expr& formula, const std::vector<std::string>& inner) {
        if (sides_.depend_on(inner) || sides_.depend_on(bound_) || !mentions(formula, bound_)) {
            return formula;
        }
        const std::size_t inputs = plan_.inputs.size();
        if (const auto column = column_for(*formula, inner)) {
            return variable_for(*column, to_text(formula));
        }
        plan_.inputs.resize(inputs);
        std::vector<Expr> operands = formula->operands;
        for (std::size_t i = 0; i < operands.size(); ++i) {
            std::vector<std::string> names = inner;
            if (i == 0 && is_binder(formula->op)) {
                const auto more = bound_variables(*formula);
                names.insert(names.end(), more.begin(), more.end());
            }
            // The call of a range is no value, and a rule is compiled by itself.
            const bool stays = formula->op == Op::rule ||
                               (formula->op >= Op::squares && formula->op <= Op::neighbours);
            operands[i] = stays ? operands[i] : rewrite(operands[i], names);
        }
        return operands == formula->operands ? formula
                                             : make_node(formula->op, operands, formula->name);
    }

private:
    using Kind = SumColumn::Kind;

    std::optional<std::size_t> end_named_by(std::span<const Expr> two,
                                            const std::vector<std::string>& inner) const {
        const std::string x = square_named_by(two) + ".x";
        if (!has(bound_, x) || has(inner, x)) {
            return std::nullopt;
        }
        return x == bound_[0] ? 0 : 1;
    }

    /// The place among the inputs of a square that is the same for all terms.
    std::optional<std::size_t> source_named_by(std::span<const Expr> two,
                                               const std::vector<std::string>& inner) {
        const auto is_fixed = [&](const Expr& each) {
            return is_always_whole(each) && !mentions(each, bound_) && !mentions(each, inner);
        };
        if (!is_fixed(two[0]) || !is_fixed(two[1])) {
            return std::nullopt;
        }
        std::vector<Expr>& inputs = plan_.inputs;
        for (std::size_t at = plan_.range_arity; at < inputs.size(); at += 2) {
            if (to_text(inputs[at]) == to_text(two[0]) &&
                to_text(inputs[at + 1]) == to_text(two[1])) {
                return at;
            }
        }
        if (inputs.size() + 2 > max_arguments) {
            return std::nullopt;
        }
        inputs.insert(inputs.end(), {two[0], two[1]});
        return inputs.size() - 2;
    }

    std::optional<SumColumn> column_for(const Node& node, const std::vector<std::string>& inner) {
        if (const auto square = sides_.squares_of(node, "degree", 1)) {
            const auto end = end_named_by(*square, inner);
            return end ? std::optional(SumColumn{Kind::degree, *end}) : std::nullopt;
        }
        if (plan_.range == Op::neighbours) {
            return std::nullopt;  // a few distances may need no search of the whole board
        }
        if (is_comparison(node.op)) {
            const auto a = column_for(*node.operands[0], inner);
            const auto b = column_for(*node.operands[1], inner);
            if (a && b && a->kind == Kind::from && b->kind == Kind::from && a->end == b->end) {
                return SumColumn{Kind::comparison, a->end, a->source, b->source, node.op};
            }
        }
        const auto squares = sides_.squares_of(node, "distance", 2);
        if (!squares) {
            return std::nullopt;
        }
        const auto first = end_named_by(*squares, inner);
        const auto second = end_named_by(squares->subspan(2), inner);
        if (first && second) {
            return first != second ? std::optional(SumColumn{Kind::between}) : std::nullopt;
        }
        const auto source = first || second
                                ? source_named_by(squares->subspan(first ? 2 : 0), inner)
                                : std::nullopt;
        return source ? std::optional(SumColumn{Kind::from, first ? *first : *second, *source})
                      : std::nullopt;
    }

    /// A column is named by the text that it stands for, which no other variable can be.
    Expr variable_for(const SumColumn& column, const std::string& name) {
        if (!has(plan_.names, name)) {
            plan_.names.push_back(name);
            plan_.columns.push_back(column);
        }
        Expr variable = make_variable(name);
        if (column.kind == Kind::degree) {
            return variable;
        }
        return make_node(Op::choose, {make_node(Op::less, {variable, make_number(0)}),
                                      make_node(Op::undefined, {}), variable});
    }

    RangeSides sides_;
    std::vector<std::string> bound_;
    SumPlan& plan_;
};

}  // namespace

bool SumPlan::has(SumColumn::Kind kind) const {
    return std::ranges::count(columns, kind, &SumColumn::kind) > 0;
}

SumPlan plan_sum(const Node& sum, bool is_plain) {
    const Node& range = *sum.operands[1];
    SumPlan plan{.range = range.op, .term = sum.operands[0], .inputs = range.operands[0]->operands};
    plan.range_arity = plan.inputs.size();
    if (!is_plain) {
        const SightFinder sight(sum, plan);
        plan.term = ColumnFinder(sum, plan).rewrite(plan.term, {});
    }
    const std::vector<std::string> bound = bound_variables(sum);
    const std::vector<std::string> used = free_variables(plan.term);
    for (std::size_t i = 0; i < bound.size(); ++i) {
        if (is_plain || detail::has(used, bound[i])) {
            plan.columns.push_back({i % 2 == 0 ? SumColumn::Kind::x : SumColumn::Kind::y, i / 2});
            plan.names.push_back(bound[i]);
        }
    }
    // Folding a pair by its symmetries gives weights of one half, which a product cannot take.
    if (sum.op == Op::product_over && bound.size() > 2) {
        plan.is_intrinsic = false;
    }
    return plan;
}

}  // namespace knightgraph::detail
