// One case of a quantity: whether it is defined, which method serves it, and whether it is refused.
#include "knightgraph/quantity/quantity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

/// Owns the arguments of a Call where they differ from the formula's: the given board's sides come
/// first where they were left out, and a box has the rows of all its layers.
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
        if (context.layers != 1 && quantity_.subject == Subject::board && call_[0] > 0) {
            whole_ = std::vector(call_.arguments.begin(), call_.arguments.end());
            whole_[0] = Board::box(context.layers, call_[0], 1).rows();
            call_.arguments = whole_;
        }
        if (context.piece.is_rider() && quantity_.subject != Subject::board &&
            quantity_.subject != Subject::box) {
            throw InputError(fmt::format(
                "{} is of the infinite board, where a rider has endless moves; give a finite board",
                quantity_.signature()));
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

    const Call& call() const { return call_; }

    /// Of the method, and of making a board that has a shape or random holes.
    Cost cost() const {
        const Cost making = making_cost();
        if (making.steps + making.shared_steps > 0) {
            call_.board();  // refuses settings that leave none, even if no method would look at it
        }
        const Cost own = (is_fast() ? quantity_.fast_cost : quantity_.definition_cost)(call_);
        return {own.steps + making.steps, own.bytes, own.shared_steps + making.shared_steps};
    }

    Cost making_cost() const {
        constexpr double steps_per_cell = 30;  // for the condition of a shape
        constexpr double steps_per_hole = 50;
        constexpr double cells_per_step = 20;  // where a word of them is copied and counted
        const Context& context = call_.context;
        if (quantity_.subject != Subject::board) {
            return {};
        }
        const double area = std::max(0.0, call_.area());
        const double holes = std::min(area, static_cast<double>(context.holes));
        return {holes > 0 ? area / cells_per_step + holes * steps_per_hole : 0, 0,
                context.shape.empty() ? 0 : area * steps_per_cell};
    }

    Value value() const {
        const Cost needed = cost();
        const double steps = needed.steps + needed.shared_steps;
        if (may_use_model()) {
            // A graph that does not fit is no rival, however few its steps.
            const double rival_steps = needed.bytes > memory_budget() ? max_steps : steps;
            if (auto known = proof::model_value(quantity_.model, call_.piece(), call_.arguments,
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
        return quantity_.model && call_.control().method == Method::automatic && call_.is_plain() &&
               !call_.is_up_to_symmetry();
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
        if (call_.has_holes()) {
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

bool with_call(Overload overload, std::span<const std::int64_t> arguments, const Context& context,
               Cache& cache, const std::function<void(const Call&)>& use) {
    const Case one(overload, arguments, context, cache, nullptr);
    if (!one.is_defined()) {
        return false;
    }
    use(one.call());
    return true;
}

Cost estimate(Overload overload, std::span<const std::int64_t> arguments, const Context& context,
              Cache& cache, const LocalRule* rule) {
    const Case one(overload, arguments, context, cache, rule);
    // An estimate must be quick, so a board that is slow to make is charged for that alone.
    constexpr double quick_steps = 1e8;
    if (const Cost making = one.making_cost(); making.steps + making.shared_steps > quick_steps) {
        return making;
    }
    return one.is_defined() ? one.cost() : Cost{};
}

}  // namespace knightgraph::detail
