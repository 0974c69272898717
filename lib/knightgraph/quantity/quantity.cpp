// One case of a quantity: whether it is defined, which method serves it, and whether it is refused.
#include "knightgraph/quantity/quantity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

/// The arguments of a Call, with the given board's sides put first where they were left out.
class Case {
public:
    Case(Overload overload, std::span<const std::int64_t> arguments, const Context& context,
         Cache& cache, const LocalRule* rule)
        : quantity_(*overload.quantity),
          call_{context, cache, arguments, overload.of_given_board, rule} {
        if (overload.of_given_board) {
            whole_ = {context.board->rows(), context.board->columns()};
            whole_.insert(whole_.end(), arguments.begin(), arguments.end());
            call_.arguments = whole_;
        }
    }
    Case(const Case&) = delete;
    Case& operator=(const Case&) = delete;

    bool is_defined() const {
        for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
            if (!suits(i)) {
                return false;
            }
        }
        return true;
    }

    Cost cost() const {
        return (is_fast() ? quantity_.fast_cost : quantity_.definition_cost)(call_);
    }

    Value value() const {
        const Cost needed = cost();
        const double steps = needed.steps + needed.shared_steps;
        if (may_use_model()) {
            // A graph that does not fit is no rival, however few its steps.
            const double rival_steps = needed.bytes > memory_budget() ? max_steps : steps;
            if (auto known = model_value(quantity_.model, call_.piece(), call_.arguments,
                                         rival_steps, call_.control())) {
                return std::move(*known);
            }
        }
        if (steps > max_steps || needed.bytes > memory_budget()) {
            const auto work =
                fmt::format("{}({})", quantity_.name, fmt::join(call_.arguments, ","));
            require_memory(needed.bytes, work);
            require_time(steps, work);
        }
        return (is_fast() ? quantity_.fast : quantity_.definition)(call_);
    }

private:
    bool is_fast() const { return quantity_.fast && call_.control().method != Method::reference; }

    bool may_use_model() const {
        return quantity_.model != Model::none && call_.control().method == Method::automatic &&
               call_.is_plain();
    }

    bool suits(std::size_t i) const {
        switch (quantity_.parameters[i].kind) {
            case ParameterKind::side:
                return call_[i] >= 1;
            case ParameterKind::count:
                return call_[i] >= 0;
            case ParameterKind::column:
                return is_on_board({call_[i], call_[i + 1]});
            default:
                return true;
        }
    }

    bool is_on_board(Square square) const {
        if (call_.of_given_board || call_.has_holes() || call_.context.layers != 1) {
            return call_.board().contains(square);
        }
        return square.x >= 0 && square.y >= 0 && square.x < call_[1] && square.y < call_[0];
    }

    const Quantity& quantity_;
    std::vector<std::int64_t> whole_;
    Call call_;
};

}  // namespace

std::string Quantity::signature() const {
    std::string text = name + "(";
    for (const Parameter& parameter : parameters) {
        const std::string next = (&parameter == parameters.data() ? "" : ",") + parameter.name;
        text += parameter.is_optional ? "[" + next + "]" : next;
    }
    return text + ")";
}

bool Quantity::takes_rule() const {
    return std::ranges::find(parameters, ParameterKind::rule, &Parameter::kind) != parameters.end();
}

std::vector<Parameter> board_parameters(std::vector<Parameter> rest) {
    rest.insert(rest.begin(), {{"m", ParameterKind::side}, {"n", ParameterKind::side}});
    return rest;
}

Value compute(Overload overload, std::span<const std::int64_t> arguments, const Context& context,
              Cache& cache, const LocalRule* rule) {
    const Case one(overload, arguments, context, cache, rule);
    return one.is_defined() ? one.value() : Value();
}

Cost estimate(Overload overload, std::span<const std::int64_t> arguments, const Context& context,
              Cache& cache, const LocalRule* rule) {
    const Case one(overload, arguments, context, cache, rule);
    return one.is_defined() ? one.cost() : Cost{};
}

}  // namespace knightgraph::detail
