#include "knightgraph/claim/evaluator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/walk/walk.hpp"

namespace knightgraph::detail {
namespace {

/// A function of the calling program may well be written in Python.
constexpr double function_steps = 2000;
/// A guess at the cases that share one graph or search, where only some arguments choose it.
constexpr double cases_sharing = 30;

/// The one spelling of a setting's name. Throws InputError if there is no such setting.
std::string setting_name(std::string name) {
    std::replace(name.begin(), name.end(), '_', '-');
    std::vector<std::string> names{"wrap"};
    names.insert(names.end(), walk_option_names().begin(), walk_option_names().end());
    if (std::find(names.begin(), names.end(), name) == names.end()) {
        const auto near = nearest_name(name, names);
        throw InputError(fmt::format("'with' has no setting {}; {}", quote(name),
                                     near ? fmt::format("did you mean '{}'?", *near)
                                          : fmt::format("it has {}", fmt::join(names, ", "))));
    }
    return name;
}

void apply(Context& context, const std::string& name, const std::string& value) {
    if (name == "piece") {
        context.piece = parse_piece(value);
    } else if (name == "wrap") {
        context.wrap = parse_wrap(value);
        if (context.board) {
            context.board = context.board->with_wrap(context.wrap);
        }
    } else {
        context.walk[name] = value;
    }
}

/// The context at each point. Neighbouring points share one, so the last few are kept.
class Contexts {
public:
    Contexts(const Environment& environment, const std::vector<std::string>& variables)
        : fixed_(environment.context), swept_(environment.swept) {
        for (const auto& setting : swept_) {
            if (setting.name != "piece") {
                fixed_.walk[setting.name] = "";  // so that other quantities refuse it at once
            }
            for (const auto& part : setting.parts) {
                if (part.formula) {
                    formulas_.emplace_back(part.formula, variables);
                }
            }
        }
    }

    const Context& fixed() const { return fixed_; }

    /// `use(context)`, or a blank result where the settings make no sense.
    template <typename Use>
    auto at(Point point, const Use& use) -> decltype(use(fixed())) {
        if (swept_.empty()) {
            return use(fixed_);
        }
        const auto context = find(point);
        return context ? use(*context) : decltype(use(fixed_)){};
    }

private:
    std::shared_ptr<const Context> find(Point point) {
        std::vector<std::int64_t> values;
        for (const auto& formula : formulas_) {
            const auto value = formula.value(point).to_int64();
            if (!value) {
                return nullptr;
            }
            values.push_back(*value);
        }
        const std::scoped_lock lock(mutex_);
        if (const auto known = recent_.find(values); known != recent_.end()) {
            return known->second;
        }
        if (recent_.size() >= 256) {
            recent_.clear();
        }
        return recent_[values] = make(values);
    }

    std::shared_ptr<const Context> make(const std::vector<std::int64_t>& values) const {
        auto context = std::make_shared<Context>(fixed_);
        auto next = values.begin();
        for (const auto& setting : swept_) {
            std::string text;
            for (const auto& part : setting.parts) {
                text += part.text + (part.formula ? std::to_string(*next++) : "");
            }
            try {
                apply(*context, setting.name, text);
            } catch (const InputError&) {
                return nullptr;  // the leap 0,0, or one of a negative length
            }
        }
        return context;
    }

    Context fixed_;
    std::vector<Setting> swept_;
    std::vector<Program> formulas_;
    std::mutex mutex_;
    std::map<std::vector<std::int64_t>, std::shared_ptr<const Context>> recent_;
};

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
            [](Point, Point) { return Effort{function_steps}; }};
}

Linker make_linker(const Expr& formula, const std::vector<std::string>& variables,
                   const Environment& environment) {
    const auto contexts = std::make_shared<Contexts>(environment, variables);
    return [&formula, &environment, contexts](const Node& call) -> Callee {
        if (call.op == Op::function) {
            return link_function(call, environment);
        }
        const Overload overload = resolve(call.name, call.operands.size(), contexts->fixed());
        const auto share = share_of_each_case(formula, call, overload, environment);
        const auto cache = environment.cache;
        const auto value = [overload, contexts, cache](Point arguments, Point point) {
            return contexts->at(point, [&](const Context& context) {
                return compute(overload, arguments, context, *cache);
            });
        };
        const auto effort = [overload, contexts, cache, share](Point arguments, Point point) {
            const Cost cost = contexts->at(point, [&](const Context& context) {
                return estimate(overload, arguments, context, *cache);
            });
            return Effort{cost.steps + share.value_or(0) * cost.shared_steps, cost.bytes,
                          share == 1.0 ? 0 : cost.shared_steps};
        };
        return {value, effort};
    };
}

ResultKind result_of(const Node& node, const Context& context) {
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
        case Op::power: {
            if (result_of(*node.operands[1], context) != ResultKind::integer) {
                return ResultKind::real;
            }
            const Node& base = *node.operands[0];
            const bool alternates = base.op == Op::negate && base.operands[0]->number == 1;
            return alternates || node.operands[1]->op == Op::number ? widest : fractional;
        }
        case Op::pi:
        case Op::sqrt:
        case Op::exp:
        case Op::log:
        case Op::sin:
        case Op::cos:
        case Op::tan:
        case Op::function:
            return ResultKind::real;
        case Op::floor:
        case Op::ceil:
        case Op::round:
        case Op::sign:
        case Op::floor_divide:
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

bool may_use_a_model(const Expr& formula, const Context& context) {
    const auto calls = quantity_calls(formula);
    return context.control.method == Method::automatic &&
           std::any_of(calls.begin(), calls.end(), [&context](const Node* call) {
               return resolve(call->name, call->operands.size(), context).quantity->model !=
                      Model::none;
           });
}

}  // namespace

Environment::Environment(const FormulaOptions& options, const std::vector<Range>& ranges)
    : context(options.context), functions(options.functions), cache(std::make_shared<Cache>()) {
    for (const Quantity& quantity : registry()) {
        scope.quantities.push_back(quantity.name);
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
    for (const auto& definition : options.definitions) {
        define(scope, definition);
    }
}

Environment Environment::with(const std::vector<Setting>& settings) const {
    Environment result = *this;
    for (Setting setting : settings) {
        setting.name = setting_name(setting.name);
        std::erase_if(result.swept, [&](const Setting& old) { return old.name == setting.name; });
        if (!free_variables(setting).empty()) {
            result.swept.push_back(std::move(setting));
            continue;
        }
        std::string value;
        for (const auto& part : setting.parts) {
            value +=
                part.text + (part.formula ? Program(part.formula, {}).value({}).to_string() : "");
        }
        apply(result.context, setting.name, value);
    }
    return result;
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

Cost Evaluator::cost(Point point) const {
    const Effort needed = effort(point);
    return {needed.steps, needed.bytes, needed.shared_steps};
}

std::vector<const Node*> quantity_calls(const Expr& formula) {
    std::vector<const Node*> calls;
    if (formula) {
        gather_calls(*formula, calls);
    }
    return calls;
}

Value evaluate(const Expr& formula, const Environment& environment) {
    const Evaluator evaluator(formula, {}, environment);
    // One quantity refuses for itself, but each term of a long sum may be within the limit.
    if ((contains(formula, Op::sum) || contains(formula, Op::product)) &&
        contains(formula, Op::quantity) && !may_use_a_model(formula, environment.context)) {
        const Cost cost = evaluator.cost({});
        require_memory(cost.bytes, quote(to_text(formula)));
        require_time(cost.steps + cost.shared_steps, quote(to_text(formula)));
    }
    Gap gap = Gap::none;
    Value value = evaluator.value({}, &gap);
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

Value evaluate_text(std::string_view text, const Environment& environment) {
    const Claim parsed = parse_qualified(text, environment.scope);
    if (parsed.domain) {
        throw InputError("a single value has no domain; drop the 'for', or make a table");
    }
    return evaluate(parsed.relation, environment.with(parsed.settings));
}

}  // namespace knightgraph::detail

knightgraph::Value knightgraph::evaluate(std::string_view formula, const FormulaOptions& options) {
    return detail::evaluate_text(formula, detail::Environment(options));
}
