#include "knightgraph/claim/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "knightgraph/claim/detail/graph_sum.hpp"
#include "knightgraph/claim/detail/settings.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/formula/rule.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/quantity/shape.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

/// A function of the calling program may well be written in Python.
constexpr double function_steps = 2000;
/// A case with no board is found out by an exception.
constexpr double no_board_steps = 20'000;
/// A guess at the cases that share one graph or search, where only some arguments choose it.
constexpr double cases_sharing = 30;

/// How much of a quantity's shared work each case pays. Where its board or piece changes from case
/// to case, there is less to share, or nothing. Empty if the whole range pays it once.
std::optional<double> share_of_each_case(const Expr& formula, const Node& call, Overload overload,
                                         const Environment& environment) {
    const bool has_sides = overload.quantity->subject == Subject::board && !overload.of_given_board;
    std::set<std::string> choosing;
    std::set<std::string> all;
    for (const auto& setting : environment.swept) {
        const auto names = free_variables(setting);
        choosing.insert(names.begin(), names.end());
    }
    for (const Node* each : quantity_calls(formula)) {
        for (std::size_t i = 0; each->name == call.name && i < each->operands.size(); ++i) {
            const auto names = free_variables(each->operands[i]);
            (has_sides && i < 2 ? choosing : all).insert(names.begin(), names.end());
        }
    }
    if (choosing.empty()) {
        return std::nullopt;
    }
    const bool has_others =
        !std::includes(choosing.begin(), choosing.end(), all.begin(), all.end());
    return has_others ? 1 / cases_sharing : 1;
}

Callee link_function(const Node& call, const Environment& environment) {
    const Function& function = environment.functions.at(call.name);
    if (function.arity != call.operands.size()) {
        throw InputError(fmt::format("{} takes {} argument{}, not {}", call.name, function.arity,
                                     function.arity == 1 ? "" : "s", call.operands.size()));
    }
    return {[run = function.call](Point arguments, Point) { return run(arguments); },
            [](Point, Point) { return Cost{function_steps}; }};
}

bool board_varies(const Node& call, Overload overload, const Environment& environment) {
    const bool has_sides = overload.quantity->subject == Subject::board && !overload.of_given_board;
    return (has_sides && !(free_variables(call.operands[0]).empty() &&
                           free_variables(call.operands[1]).empty())) ||
           std::ranges::any_of(environment.swept, [](const Setting& setting) {
               return setting.name != "piece" && setting.name != "seed";
           });
}

/// A call of a quantity, ready to be asked about at any point.
class BoundCall {
public:
    BoundCall(const Node& call, const Environment& environment, std::shared_ptr<Contexts> contexts)
        : contexts_(std::move(contexts)),
          cache_(environment.cache),
          overload_(resolve(call.name, call.operands.size(), contexts_->fixed())),
          rule_(RuleFormula::of(call)),
          board_varies_(board_varies(call, overload_, environment)) {}

    Overload overload() const { return overload_; }

    /// What `method`, such as `compute` or `estimate`, gives; blank where there is no such case.
    template <typename Result, typename How>
    Result ask(const How& method, Point arguments, Point point, Result without_board = {}) const {
        const auto rule = rule_ ? std::optional(rule_->at(arguments)) : std::nullopt;
        try {
            return contexts_->at(point, [&](const Context& context) -> Result {
                return method(overload_, rule_ ? arguments.first(rule_->arity()) : arguments,
                              context, *cache_, rule ? &*rule : nullptr);
            });
        } catch (const NoBoard&) {
            if (!board_varies_) {
                throw;
            }
            return without_board;
        }
    }

private:
    std::shared_ptr<Contexts> contexts_;  // which keep a user's quantity alive
    std::shared_ptr<Cache> cache_;
    Overload overload_;
    std::optional<RuleFormula> rule_;
    bool board_varies_;
};

/// `range` is the call that names the board of the sum.
Callee link_sum(const Node& sum, const BoundCall& range, Method method) {
    const auto on_board = [range](Point arguments, Point point,
                                  const std::function<void(const Call&)>& use) {
        const auto lend = [&use](Overload overload, Point numbers, const Context& context,
                                 Cache& cache, const LocalRule*) {
            return with_call(overload, numbers, context, cache, use);
        };
        return range.ask<bool>(lend, arguments, point);
    };
    return link_graph_sum(sum, on_board, method);
}

Linker make_linker(const Expr& formula, const std::vector<std::string>& variables,
                   const Environment& environment) {
    const auto contexts = std::make_shared<Contexts>(environment, variables);
    return [&formula, &environment, contexts](const Node& call) -> Callee {
        if (call.op == Op::function) {
            return link_function(call, environment);
        }
        if (is_graph_sum(call)) {
            return link_sum(call, BoundCall(*call.operands[1]->operands[0], environment, contexts),
                            environment.context.control.method);
        }
        const BoundCall bound(call, environment, contexts);
        const auto share = share_of_each_case(formula, call, bound.overload(), environment);
        const auto value = [bound](Point arguments, Point point) {
            return bound.ask<Value>(compute, arguments, point);
        };
        const auto effort = [bound, share](Point arguments, Point point) {
            const auto cost = bound.ask<Cost>(estimate, arguments, point, {no_board_steps});
            return Cost{cost.steps + share.value_or(0) * cost.shared_steps, cost.bytes,
                        share == 1.0 ? 0 : cost.shared_steps};
        };
        return {value, effort};
    };
}

ResultKind result_of(const Node& node, const Context& context) {
    if (is_real_valued(node.op) || node.op == Op::function) {
        return ResultKind::real;
    }
    ResultKind widest = ResultKind::integer;
    for (std::size_t i = node.op == Op::choose ? 1 : 0; i < node.operands.size(); ++i) {
        widest = std::max(widest, result_of(*node.operands[i], context));
    }
    const ResultKind fractional = std::max(widest, ResultKind::rational);
    switch (node.op) {
        case Op::number:
            return denominator(node.number) == 1 ? widest : fractional;
        case Op::quantity:
            return resolve(node.name, node.operands.size(), context).quantity->result;
        case Op::divide:
        case Op::coefficient:
            return fractional;
        case Op::binomial:
            return widest;
        case Op::min_over:
        case Op::max_over:
            return result_of(*node.operands[0], context);
        case Op::power: {
            if (result_of(*node.operands[1], context) != ResultKind::integer) {
                return ResultKind::real;
            }
            const Node& base = *node.operands[0];
            const bool alternates = base.op == Op::negate && base.operands[0]->number == 1;
            return alternates || node.operands[1]->op == Op::number ? widest : fractional;
        }
        case Op::floor:
        case Op::ceil:
        case Op::round:
        case Op::sign:
        case Op::floor_divide:
        case Op::bit_and:
        case Op::factorial:
        case Op::gcd:
        case Op::lcm:
            return ResultKind::integer;
        default:
            return is_condition(node.op) ? ResultKind::integer : widest;
    }
}

void gather_calls(const Node& node, std::vector<const Node*>& calls) {
    if (node.op == Op::quantity) {
        calls.push_back(&node);
    }
    for (const auto& operand : node.operands) {
        gather_calls(*operand, calls);
    }
}

bool repeats(const Node& node) {
    return is_binder(node.op) ||
           std::ranges::any_of(node.operands, [](const Expr& part) { return repeats(*part); });
}

bool may_use_a_model(const Expr& formula, const Context& context) {
    const auto calls = quantity_calls(formula);
    return context.control.method == Method::automatic &&
           std::any_of(calls.begin(), calls.end(), [&context](const Node* call) {
               return resolve(call->name, call->operands.size(), context).quantity->model !=
                      nullptr;
           });
}

}  // namespace

Environment::Environment(const FormulaOptions& options, const std::vector<Range>& ranges)
    : context(options.context), functions(options.functions), cache(std::make_shared<Cache>()) {
    for (const Quantity* quantity : quantities_in(context)) {
        scope.quantities.push_back(quantity->name);
        if (quantity->result != ResultKind::integer) {
            scope.fractional.push_back(quantity->name);
        }
        if (quantity->takes_rule()) {
            scope.with_rule.push_back(quantity->name);
        }
    }
    for (const auto& entry : functions) {
        if (!is_valid_name(entry.first) || !entry.second.call) {
            throw InputError(fmt::format(
                "the function {} needs a name of letters, digits and underscores, and a body",
                quote(entry.first)));
        }
        scope.functions.push_back(entry.first);
    }
    for (const auto& range : ranges) {
        scope.variables.push_back(range.variable);
    }
    if (!ranges.empty() && ranges[0].first.formula == "0") {
        scope.list_offset = 0;
    }
    for (const auto& definition : options.definitions) {
        define(scope, definition);
    }
    if (context.holes < 0 || context.seed < 0 || context.layers < 1) {
        throw InputError("holes and seed must be at least 0, and layers at least 1");
    }
    std::vector<Setting> settings;
    if (!context.shape.empty()) {
        settings.push_back(parse_shape(context.shape, scope));
    }
    for (const auto& [name, text] : options.settings) {
        settings.push_back(name == "shape" ? parse_shape(text, scope)
                                           : parse_setting(name, text, scope));
        if (name == "arithmetic") {
            scope.c_arithmetic = settings.back().parts.at(0).text == "c";
        }
    }
    if (!settings.empty()) {
        context.shape.clear();
        *this = with(settings);
    }
}

Environment Environment::without_models() const {
    Environment result = *this;
    if (context.control.method == Method::automatic) {
        result.context.control.method = Method::search;
    }
    return result;
}

Evaluator::Evaluator(const Expr& formula, const std::vector<std::string>& variables,
                     const Environment& environment)
    : Program(formula, variables, make_linker(formula, variables, environment),
              environment.context.control),
      result_(result_of(*formula, environment.context)) {}

std::vector<const Node*> quantity_calls(const Expr& formula) {
    std::vector<const Node*> calls;
    if (formula) {
        gather_calls(*formula, calls);
    }
    return calls;
}

Value evaluate(const Expr& formula, const Environment& environment, bool* rests_on_tolerance) {
    const Evaluator evaluator(formula, {}, environment);
    // One quantity refuses for itself, but each term of a long sum may be within the limit.
    if (repeats(*formula) && contains(formula, Op::quantity) &&
        !may_use_a_model(formula, environment.context)) {
        const Cost cost = evaluator.cost({});
        require_memory(cost.bytes, quote(to_text(formula)));
        require_time(cost.steps + cost.shared_steps, quote(to_text(formula)));
    }
    Gap gap = Gap::none;
    Value value = evaluator.value({}, &gap, rests_on_tolerance);
    if (gap == Gap::division_by_zero) {
        throw InputError(fmt::format("division by zero in {}", quote(to_text(formula))));
    }
    if (gap == Gap::outside_domain) {
        throw InputError(fmt::format(
            "{} has no value: it takes an operation outside its domain, as sqrt(-1), log(0), "
            "0^-1 and (1/2)! do",
            quote(to_text(formula))));
    }
    return value;
}

Value evaluate_text(std::string_view text, const Environment& environment,
                    bool* rests_on_tolerance) {
    const Claim parsed = parse_qualified(text, environment.scope);
    if (parsed.domain) {
        throw InputError("a single value has no domain; drop the 'for', or make a table");
    }
    return evaluate(parsed.relation, environment.with(parsed.settings), rests_on_tolerance);
}

}  // namespace knightgraph::detail

knightgraph::Value knightgraph::evaluate(std::string_view formula, const FormulaOptions& options) {
    return detail::evaluate_text(formula, detail::Environment(options));
}

knightgraph::Value knightgraph::evaluate(std::string_view formula, const FormulaOptions& options,
                                         bool& rests_on_tolerance) {
    return detail::evaluate_text(formula, detail::Environment(options), &rests_on_tolerance);
}
