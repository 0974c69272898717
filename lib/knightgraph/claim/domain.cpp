// Extents come from interval propagation: each linear comparison narrows one variable at a time by
// the intervals of the others.
#include "knightgraph/claim/domain.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "knightgraph/support/division.hpp"

namespace knightgraph::detail {
namespace {

using Names = std::vector<std::string>;

void add_new(Names& names, const Names& more) {
    for (const auto& name : more) {
        if (std::find(names.begin(), names.end(), name) == names.end()) {
            names.push_back(name);
        }
    }
}

/// constant + the sum of factor*variable, with variables by their index.
struct LinearForm {
    std::map<std::size_t, Rational> factors;
    Rational constant;
};

class Narrower {
public:
    explicit Narrower(const Names& variables) : variables_(variables) {}

    void narrow(const Expr& condition, std::vector<Extent>& box) const {
        std::vector<LinearForm> bounds;  // each is at least 0
        for (const auto& part : conjuncts(condition)) {
            if (part->op == Op::logical_or) {
                narrow_to_either(*part, box);
            } else if (is_comparison(part->op)) {
                read(part->op, part->operands[0], part->operands[1], bounds);
            }
        }
        for (std::size_t round = 0; round <= variables_.size(); ++round) {
            for (const auto& bound : bounds) {
                propagate(bound, box);
            }
        }
    }

private:
    void narrow_to_either(const Node& either, std::vector<Extent>& box) const {
        std::vector<Extent> other = box;
        narrow(either.operands[0], box);
        narrow(either.operands[1], other);
        for (std::size_t i = 0; i < box.size(); ++i) {
            box[i].least = std::min(box[i].least, other[i].least);  // empty is the least of all
            box[i].most =
                box[i].most && other[i].most ? std::max(box[i].most, other[i].most) : std::nullopt;
        }
    }

    void read(Op op, const Expr& left, const Expr& right, std::vector<LinearForm>& bounds) const {
        if (op == Op::equal) {
            read(Op::less_equal, left, right, bounds);
            read(Op::greater_equal, left, right, bounds);
        } else if (op == Op::greater || op == Op::greater_equal) {
            read_below(right, left, op == Op::greater, bounds);
        } else if (op != Op::not_equal) {
            read_below(left, right, op == Op::less, bounds);
        }
    }

    /// `low <= high`, or `low < high`.
    void read_below(const Expr& low, const Expr& high, bool is_strict,
                    std::vector<LinearForm>& bounds) const {
        const auto read_with = [&](const Expr& lower) {
            read_below(lower, high, is_strict, bounds);
        };
        LinearForm gap;
        if (low->op == Op::max) {
            read_with(low->operands[0]);
            read_with(low->operands[1]);
        } else if (low->op == Op::abs) {
            read_with(low->operands[0]);
            read_with(make_node(Op::negate, {low->operands[0]}));
        } else if (high->op == Op::min && low->op == Op::number) {
            read_below(low, high->operands[0], is_strict, bounds);
            read_below(low, high->operands[1], is_strict, bounds);
        } else if (gather(high, 1, gap) && gather(low, -1, gap)) {
            if (is_strict) {
                gap.constant -= least_step(gap);
            }
            bounds.push_back(std::move(gap));
        }
    }

    /// Every value of the form at integers is a multiple of this.
    static Rational least_step(const LinearForm& form) {
        Integer common = denominator(form.constant);
        for (const auto& entry : form.factors) {
            common = lcm(common, Integer(denominator(entry.second)));
        }
        return Rational(1) / Rational(common);
    }

    /// Adds scale*formula to `form`, if the formula is linear.
    bool gather(const Expr& formula, const Rational& scale, LinearForm& form) const {
        const auto& operands = formula->operands;
        switch (formula->op) {
            case Op::variable: {
                const auto found = std::find(variables_.begin(), variables_.end(), formula->name);
                if (found != variables_.end()) {
                    form.factors[found - variables_.begin()] += scale;
                }
                return found != variables_.end();
            }
            case Op::negate:
                return gather(operands[0], -scale, form);
            case Op::add:
            case Op::subtract:
                return gather(operands[0], scale, form) &&
                       gather(operands[1], formula->op == Op::add ? scale : -scale, form);
            case Op::multiply:
            case Op::divide:
                return gather_product(*formula, scale, form);
            default: {
                const Value value = constant_value(formula);
                form.constant += value.is_exact() ? scale * value.to_rational() : 0;
                return value.is_exact();
            }
        }
    }

    bool gather_product(const Node& node, const Rational& scale, LinearForm& form) const {
        if (const Value right = constant_value(node.operands[1]); right.is_exact()) {
            const Rational factor = right.to_rational();
            if (node.op == Op::divide) {
                return factor != 0 && gather(node.operands[0], scale / factor, form);
            }
            return gather(node.operands[0], scale * factor, form);
        }
        const Value left = node.op == Op::multiply ? constant_value(node.operands[0]) : Value();
        return left.is_exact() && gather(node.operands[1], scale * left.to_rational(), form);
    }

    static void propagate(const LinearForm& bound, std::vector<Extent>& box) {
        for (const auto& target : bound.factors) {
            std::optional<Rational> rest = bound.constant;  // the most that the other terms give
            for (const auto& other : bound.factors) {
                if (rest && other.first != target.first && other.second != 0) {
                    const Extent& extent = box[other.first];
                    const auto end = other.second > 0 ? extent.most : extent.least;
                    rest = end ? std::optional(*rest + other.second * *end) : std::nullopt;
                }
            }
            if (rest && target.second != 0) {
                tighten(box[target.first], target.second > 0, *rest / abs(target.second));
            }
        }
    }

    /// Applies `-slack <= v`, or else `v <= slack`. An end past 64 bits is moved outwards.
    static void tighten(Extent& extent, bool from_below, const Rational& slack) {
        const Integer whole = floor_div(numerator(slack), denominator(slack));
        if (whole > INT64_MAX) {
            return;
        }
        const auto end = std::max(whole, Integer(-INT64_MAX)).convert_to<std::int64_t>();
        if (from_below) {
            extent.least = std::max(extent.least.value_or(-end), -end);
        } else {
            extent.most = std::min(extent.most.value_or(end), end);
        }
    }

    const Names& variables_;
};

Expr at_least(const Expr& formula, std::int64_t least) {
    return make_node(Op::greater_equal, {formula, make_number(least)});
}

/// An argument of a quantity, with no variable in it that a sum binds.
struct Argument {
    Expr formula;
    ParameterKind kind;
    Expr side;            // for a column or a row, the side of the board that bounds it
    bool is_conditional;  // whether the call is in a branch that may not be taken
};

class ArgumentFinder {
public:
    explicit ArgumentFinder(const Context& context) : context_(context) {}

    void visit(const Node& node, bool is_conditional) {
        if (node.op == Op::quantity) {
            add(node, is_conditional);
        }
        const bool branches = node.op == Op::choose || node.op == Op::logical_or;
        for (std::size_t i = 0; i < node.operands.size(); ++i) {
            const std::size_t outer = bound_.size();
            if (i == 0 && is_binder(node.op)) {
                const Names more = bound_variables(node);
                bound_.insert(bound_.end(), more.begin(), more.end());
            }
            visit(*node.operands[i], is_conditional || (branches && i > 0));
            bound_.resize(outer);
        }
    }

    std::vector<Argument> found;

private:
    bool is_free(const Expr& formula) const {
        const Names names = free_variables(formula);
        return std::find_first_of(names.begin(), names.end(), bound_.begin(), bound_.end()) ==
               names.end();
    }

    void add(const Node& call, bool is_conditional) {
        const Overload overload = resolve(call.name, call.operands.size(), context_);
        std::vector<Expr> arguments = call.operands;
        if (overload.of_given_board) {
            arguments.insert(arguments.begin(), {make_number(context_.board->rows()),
                                                 make_number(context_.board->columns())});
        }
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const ParameterKind kind = overload.quantity->parameters[i].kind;
            Expr side;
            if (kind == ParameterKind::column || kind == ParameterKind::row) {
                side = arguments[kind == ParameterKind::row ? 0 : 1];
            }
            if (kind == ParameterKind::row && context_.layers != 1) {
                side = make_node(Op::multiply, {make_number(context_.layers), side});
            }
            if (kind != ParameterKind::rule && is_free(arguments[i])) {
                found.push_back(
                    {arguments[i], kind, is_free(side) ? side : nullptr, is_conditional});
            }
        }
    }

    const Context& context_;
    Names bound_;
};

std::vector<Argument> arguments_of(const Claim& claim, const Environment& environment) {
    ArgumentFinder finder(environment.context);
    finder.visit(*claim.relation, false);
    if (claim.domain) {
        finder.visit(*claim.domain, false);
    }
    return std::move(finder.found);
}

/// Whether the conditions on this variable alone give it a least value.
bool says_where_it_starts(const Expr& domain, const std::string& variable) {
    const Names only{variable};
    std::vector<Extent> box(1);
    for (const auto& part : conjuncts(domain)) {
        if (free_variables(part) == only) {
            Narrower(only).narrow(part, box);
        }
    }
    return box[0].least || box[0].most.value_or(1) < 1;
}

Names sides_without_a_start(const Claim& claim, const Environment& environment) {
    Names sides;
    for (const auto& argument : arguments_of(claim, environment)) {
        if (argument.kind == ParameterKind::side && argument.formula->op == Op::variable &&
            !says_where_it_starts(claim.domain, argument.formula->name)) {
            add_new(sides, {argument.formula->name});
        }
    }
    return sides;
}

/// `k >= 0` for each variable that is itself a count, that the claim always asks about, and of
/// which the domain says nothing. Null if there is none.
Expr counts_from_zero(const Claim& claim, const Environment& environment) {
    Names settled = free_variables(claim.domain);
    add_new(settled, sides_without_a_start(claim, environment));
    Expr bounds;
    for (const auto& argument : arguments_of(claim, environment)) {
        if (argument.kind == ParameterKind::count && argument.formula->op == Op::variable &&
            !argument.is_conditional && !has(settled, argument.formula->name)) {
            settled.push_back(argument.formula->name);
            bounds = make_and(bounds, at_least(argument.formula, 0));
        }
    }
    return bounds;
}

/// Conditions that the arguments of quantities and the swept settings should meet.
std::vector<Expr> natural_conditions(const Claim& claim, const Environment& environment) {
    std::vector<Expr> conditions;
    for (const auto& argument : arguments_of(claim, environment)) {
        if (!argument.is_conditional && argument.kind != ParameterKind::coordinate) {
            conditions.push_back(
                at_least(argument.formula, argument.kind == ParameterKind::side ? 1 : 0));
            if (argument.side) {
                conditions.push_back(make_node(Op::less, {argument.formula, argument.side}));
            }
        }
    }
    for (const auto& setting : environment.swept) {
        for (const auto& part : setting.parts) {
            if (part.formula && setting.name != "shape") {
                conditions.push_back(at_least(part.formula, setting.name == "holes" ? 0 : 1));
            }
        }
    }
    return conditions;
}

}  // namespace

std::vector<std::string> variables_of(const Claim& claim, const Environment& environment) {
    Names names = free_variables(claim.relation);
    add_new(names, free_variables(claim.domain));
    for (const auto& setting : environment.swept) {
        add_new(names, free_variables(setting));
    }
    return names;
}

Expr full_domain(const Claim& claim, const Environment& environment) {
    Expr implied;
    for (const auto& side : sides_without_a_start(claim, environment)) {
        implied = make_and(implied, at_least(make_variable(side), 1));
    }
    return make_and(make_and(implied, counts_from_zero(claim, environment)), claim.domain);
}

Expr sides_to_state(const Claim& claim, const Environment& environment) {
    const Names mentioned = free_variables(claim.domain);
    const std::vector<Extent> box = extents(claim.domain, mentioned);
    const Names sides = sides_without_a_start(claim, environment);
    Expr bounds;
    for (std::size_t i = 0; i < mentioned.size(); ++i) {
        if (has(sides, mentioned[i]) && box[i].least.value_or(0) < 1) {
            bounds = make_and(bounds, at_least(make_variable(mentioned[i]), 1));
        }
    }
    return bounds;
}

Expr bounds_to_state(const Claim& claim, const Environment& environment) {
    return make_and(sides_to_state(claim, environment), counts_from_zero(claim, environment));
}

Claim within(Claim claim, const std::vector<Range>& ranges, const Scope& scope) {
    for (const auto& range : ranges) {
        const Expr variable = make_variable(range.variable);
        const Expr first = parse_formula(range.first.formula, scope);
        const Expr last = parse_formula(range.last.formula, scope);
        claim.domain = make_and(claim.domain, make_node(Op::less_equal, {first, variable}));
        claim.domain = make_and(claim.domain, make_node(Op::less_equal, {variable, last}));
        if (range.step != 1) {
            const Expr gone = make_node(Op::subtract, {variable, make_node(Op::ceil, {first})});
            const Expr rest = make_node(Op::modulo, {gone, make_number(range.step)});
            claim.domain = make_and(claim.domain, make_node(Op::equal, {rest, make_number(0)}));
        }
    }
    return claim;
}

std::vector<Extent> extents(const Expr& condition, const std::vector<std::string>& variables) {
    std::vector<Extent> box(variables.size());
    Narrower(variables).narrow(condition, box);
    return box;
}

std::vector<Extent> natural_extents(const Claim& claim, const std::vector<std::string>& variables,
                                    const Environment& environment) {
    std::vector<Extent> box = extents(full_domain(claim, environment), variables);
    std::vector<Extent> natural = box;
    for (const auto& condition : natural_conditions(claim, environment)) {
        Narrower(variables).narrow(condition, natural);
    }
    for (std::size_t i = 0; i < box.size(); ++i) {
        const Extent filled{box[i].least ? box[i].least : natural[i].least,
                            box[i].most ? box[i].most : natural[i].most};
        if (!filled.least || !filled.most || *filled.least <= *filled.most) {
            box[i] = filled;
        }
    }
    return box;
}

}  // namespace knightgraph::detail
