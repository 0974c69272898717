#include "knightgraph/claim/detail/partition_link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <memory>

#include "knightgraph/formula/rule.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/quantity/shape.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// Forms in the arguments that are at least 0 where those suit their parameters.
std::vector<proof::Linear> parameter_bounds(const Quantity& quantity, std::size_t count) {
    using proof::Linear;
    std::vector<Linear> bounds;
    for (std::size_t i = 0; i < count; ++i) {
        const ParameterKind kind = quantity.parameters.at(i).kind;
        if (kind != ParameterKind::coordinate) {
            bounds.push_back(Linear::variable(i) - Integer(kind == ParameterKind::side ? 1 : 0));
        }
        if (kind == ParameterKind::column || kind == ParameterKind::row) {
            const Linear side = Linear::variable(kind == ParameterKind::row ? 0 : 1);
            bounds.push_back(opposite(Linear::variable(i) - side));
        }
    }
    return bounds;
}

std::optional<proof::Polygon> polygon_in(const Context& context) {
    if (context.shape.empty()) {
        return proof::Polygon();
    }
    const Setting::Part part = parse_shape(context.shape).parts.at(0);
    if (part.formula) {
        return proof::polygon_of(part.formula, context.control);
    }
    return lower_case(part.text) == "hexagon" ? proof::hexagon_polygon()
                                              : proof::triangle_polygon();
}

proof::Scene scene_of(const Context& context, const Board& board) {
    proof::Scene scene{context.piece, board.wrap() == Wrap::none ? context.wrap : board.wrap()};
    const auto shape = polygon_in(context);
    if (board.has_holes() || context.holes != 0) {
        scene.oddity = "a board with holes";
    } else if (board.layers() != 1 || context.layers != 1) {
        scene.oddity = "a box";
    } else if (context.up_to != UpTo::nothing) {
        scene.oddity = "counts up to symmetry";
    } else if (!shape) {
        scene.oddity = "a shape that is no convex polygon";
    } else {
        scene.shape = *shape;
    }
    return scene;
}

void choose_model(proof::Callable& callable, const Node& call, Overload overload,
                  const Context& context) {
    const Board board = overload.of_given_board ? *context.board : Board();
    const proof::SharedModel model = overload.quantity->model;
    if (!model) {
        return;
    }
    callable.scene = scene_of(context, board);
    if (const std::string objection = model->objection(callable.scene); !objection.empty()) {
        callable.reason = objection;
        return;
    }
    callable.model = model;
    if (overload.of_given_board) {
        callable.sides = {Integer(board.rows()), Integer(board.columns())};
    }
    callable.bounds =
        parameter_bounds(*overload.quantity, callable.sides.size() + call.operands.size());
    if (const auto rule = RuleFormula::of(call)) {
        callable.scene.rule = rule->at(std::vector<std::int64_t>(rule->arity()));
    }
}

/// The call with a variable for each argument, or a sum over the graph with its own variables.
Evaluator evaluator_of(const Node& call, const Environment& environment) {
    std::vector<std::string> names;
    std::vector<Expr> operands = call.operands;
    for (std::size_t i = 0; i < operands.size() && !is_graph_sum(call); ++i) {
        names.push_back(fmt::format("argument{}", i));
        operands[i] = operands[i]->op == Op::rule ? operands[i] : make_variable(names.back());
    }
    const Expr formula = make_node(call.op, std::move(operands), call.name);
    return {formula, is_graph_sum(call) ? free_variables(formula) : names,
            environment.without_models()};
}

proof::Callable callable_of(const Node& call, const Environment& environment) {
    proof::Callable callable{is_graph_sum(call) ? std::string(aggregate_name(call.op)) : call.name,
                             {environment.context.piece}};
    if (!environment.swept.empty()) {
        callable.reason = "a domain has a quantity whose settings vary";
        return callable;
    }
    callable.reason = callable.name + " has no model";
    if (call.op == Op::quantity) {
        const Overload overload = resolve(call.name, call.operands.size(), environment.context);
        if (overload.quantity->result == ResultKind::real) {
            callable.reason = call.name + " is a real number, which is known only approximately";
            return callable;
        }
        choose_model(callable, call, overload, environment.context);
    }
    const auto evaluator = std::make_shared<const Evaluator>(evaluator_of(call, environment));
    callable.compute = [evaluator](Point point) { return evaluator->certain_value(point); };
    callable.steps = [evaluator](Point point) {
        try {
            const Cost cost = evaluator->cost(point);
            return cost.steps + cost.shared_steps;
        } catch (const LimitError&) {
            return std::numeric_limits<double>::infinity();
        }
    };
    return callable;
}

bool binds_anywhere(const Expr& formula, const std::string& name) {
    return (is_binder(formula->op) && has(bound_variables(*formula), name)) ||
           std::ranges::any_of(formula->operands, [&name](const Expr& operand) {
               return binds_anywhere(operand, name);
           });
}

/// The formula of a model for any leap, where the arguments and the leap suit it.
Expr guarded_leap_formula(const Quantity& quantity) {
    std::string condition = "a >= 0 and b >= 0 and a + b > 0 and a mod 1 = 0 and b mod 1 = 0";
    for (const Parameter& parameter : quantity.parameters) {
        const ParameterKind kind = parameter.kind;
        condition += fmt::format(" and {0} mod 1 = 0 and {0} >= {1}", parameter.name,
                                 kind == ParameterKind::side ? 1 : 0);
        if (kind == ParameterKind::column || kind == ParameterKind::row) {
            condition +=
                fmt::format(" and {} < {}", parameter.name, kind == ParameterKind::row ? "m" : "n");
        }
    }
    return make_node(Op::choose,
                     {parse_formula(condition), parse_formula(quantity.model->for_any_leap()),
                      make_node(Op::undefined, {})});
}

Expr with_leap_formulas(const Expr& formula, const Context& context,
                        std::map<std::string, Expr> values) {
    if (formula->operands.empty() && formula->op != Op::quantity && formula->op != Op::function) {
        return formula;
    }
    std::vector<Expr> operands = formula->operands;
    for (Expr& operand : operands) {
        operand = with_leap_formulas(operand, context, values);
    }
    if (is_graph_sum(*formula) || formula->op == Op::function ||
        std::ranges::find(operands, Expr()) != operands.end()) {
        return nullptr;
    }
    if (formula->op != Op::quantity) {
        return make_node(formula->op, std::move(operands), formula->name);
    }
    const Overload overload = resolve(formula->name, operands.size(), context);
    const Quantity& quantity = *overload.quantity;
    if (overload.of_given_board || !quantity.model || quantity.model->for_any_leap().empty()) {
        return nullptr;
    }
    for (std::size_t i = 0; i < operands.size(); ++i) {
        values[quantity.parameters[i].name] = operands[i];
    }
    return substitute(guarded_leap_formula(quantity), values);
}

}  // namespace

proof::Expander::Link link_to(const Environment& environment) {
    return [environment](const Node& call) { return callable_of(call, environment); };
}

Environment with_shape_of_sides(const Expr& formula, const Environment& environment) {
    const auto swept = std::ranges::find(environment.swept, "shape", &Setting::name);
    if (swept == environment.swept.end()) {
        return environment;
    }
    const auto is_side = [&](const std::string& name, std::size_t side) {
        return !binds_anywhere(formula, name) &&
               std::ranges::all_of(quantity_calls(formula), [&](const Node* call) {
                   const Overload overload =
                       resolve(call->name, call->operands.size(), environment.context);
                   return overload.quantity->subject == Subject::board &&
                          !overload.of_given_board && call->operands[side]->op == Op::variable &&
                          call->operands[side]->name == name;
               });
    };
    Setting shape = *swept;
    for (const std::string& name : free_variables(*swept)) {
        if (is_side(name, 0) || is_side(name, 1)) {
            Expr& condition = shape.parts.at(0).formula;
            condition = substitute(condition,
                                   {{name, make_variable(is_side(name, 1) ? "columns" : "rows")}});
        }
    }
    return environment.with({shape});
}

std::string setting_variable(const std::string& name) { return "setting:" + name; }

Expr for_any_leap(const Expr& formula, const Environment& environment) {
    const auto& swept = environment.swept;
    if (swept.size() != 1 || swept[0].name != "piece" || swept[0].parts.size() != 2) {
        return nullptr;
    }
    const auto& parts = swept[0].parts;
    proof::Scene scene = scene_of(environment.context, Board());
    scene.piece = Piece();
    if (!parts[0].text.empty() || parts[1].text != "," || !parts[0].formula || !parts[1].formula ||
        !proof::Coverage().objection(scene).empty()) {
        return nullptr;
    }
    std::map<std::string, Expr> renamed;
    for (const std::string& name : free_variables(swept[0])) {
        renamed[name] = make_variable(setting_variable(name));
    }
    try {
        return with_leap_formulas(formula, environment.context,
                                  {{"a", substitute(parts[0].formula, renamed)},
                                   {"b", substitute(parts[1].formula, renamed)}});
    } catch (const LimitError&) {
        return nullptr;  // too long a formula
    }
}

}  // namespace knightgraph::detail
