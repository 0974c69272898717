// One case of a quantity: whether it is defined, which method serves it, and whether it is refused.
#include "knightgraph/quantity/quantity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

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
            whole_[0] = Board::box(context.layers, whole_[0], 1).rows();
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

    bool is_defined() const { return is_defined(call_); }
    const Call& call() const { return call_; }

    /// Blank where the case is undefined.
    Cost cost() const {
        if (const auto bare = cost_of_bare_board()) {
            return *bare;
        }
        return is_defined() ? choose().cost : Cost{};
    }

    Value value() const {
        if (const auto bare = cost_of_bare_board()) {
            require(*bare);
        }
        if (!is_defined()) {
            return {};
        }
        const Choice chosen = choose();
        if (may_use_model()) {
            // A graph that does not fit is no rival, however few its steps.
            const double rival_steps =
                chosen.cost.bytes > memory_budget() ? max_steps : all_steps(chosen.cost);
            if (auto known = proof::model_value(quantity_.model, call_.piece(), call_.arguments,
                                                rival_steps, call_.control())) {
                return std::move(*known);
            }
        }
        require(chosen.cost);
        return (chosen.is_fast ? quantity_.fast : quantity_.definition)(call_);
    }

private:
    struct Choice {
        bool is_fast = false;
        Cost cost;
    };

    static double all_steps(const Cost& cost) { return cost.steps + cost.shared_steps; }

    bool may_be_fast() const {
        return quantity_.fast && call_.control().method != Method::reference;
    }

    /// The fast method, unless it is past the limits where the definition is cheap.
    Choice choose() const {
        constexpr double cheap_steps = 1e10;
        if (all_steps(with_making({})) > 0) {
            call_.board();  // refuses settings that leave none, even if no method would look at it
        }
        if (!may_be_fast()) {
            return {false, with_making(quantity_.definition_cost(call_))};
        }
        const Cost fast = quantity_.fast_cost(call_);
        if (all_steps(fast) >= max_steps || fast.bytes > memory_budget()) {
            const Cost defined = quantity_.definition_cost(call_);
            if (all_steps(defined) <= cheap_steps && defined.bytes <= memory_budget()) {
                return {false, with_making(defined)};
            }
        }
        return {true, with_making(fast)};
    }

    /// Adds the work of cutting a shape and drawing random holes.
    Cost with_making(Cost cost) const {
        constexpr double steps_per_cell = 30;    // for the condition of a shape
        constexpr double steps_per_draw = 3000;  // for a context and a board of its own
        constexpr double steps_per_hole = 50;
        constexpr double cells_per_step = 20;  // where a word of them is copied and counted
        if (quantity_.subject == Subject::board && call_[0] > 0 && call_[1] > 0) {
            const double holes = std::min(call_.area(), static_cast<double>(call_.context.holes));
            cost.steps +=
                holes > 0 ? steps_per_draw + call_.area() / cells_per_step + holes * steps_per_hole
                          : 0;
            cost.shared_steps += call_.context.shape.empty() ? 0 : call_.area() * steps_per_cell;
        }
        return cost;
    }

    /// Estimates and refusals must be quick. So where the board itself is slow to make, they go by
    /// the same case without its shape and holes. Empty where it is not.
    std::optional<Cost> cost_of_bare_board() const {
        constexpr double quick_steps = 1e8;
        if (all_steps(with_making({})) <= quick_steps) {
            return std::nullopt;
        }
        Context bare = call_.context;
        bare.shape.clear();
        bare.holes = 0;
        const Call call{bare, call_.cache, call_.arguments, call_.of_given_board, call_.rule};
        if (!is_defined(call)) {
            return Cost{};
        }
        return with_making((may_be_fast() ? quantity_.fast_cost : quantity_.definition_cost)(call));
    }

    void require(const Cost& cost) const {
        if (all_steps(cost) <= max_steps && cost.bytes <= memory_budget()) {
            return;
        }
        std::vector<std::string> shown;
        for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
            const Parameter& parameter = quantity_.parameters[i];
            shown.push_back(parameter.kind == ParameterKind::rule
                                ? parameter.name
                                : std::to_string(call_[i] / (i == 0 ? call_.context.layers : 1)));
        }
        const auto work = fmt::format("{}({})", quantity_.name, fmt::join(shown, ","));
        require_memory(cost.bytes, work);
        require_time(all_steps(cost), work);
    }

    bool may_use_model() const {
        return quantity_.model && call_.control().method == Method::automatic && call_.is_plain() &&
               !call_.is_up_to_symmetry();
    }

    bool is_defined(const Call& call) const {
        for (std::size_t i = 0; i < call.arguments.size(); ++i) {
            const ParameterKind kind = quantity_.parameters[i].kind;
            if ((kind == ParameterKind::side && call[i] < 1) ||
                (kind == ParameterKind::count && call[i] < 0) ||
                (kind == ParameterKind::column && !is_on_board(call, {call[i], call[i + 1]}))) {
                return false;
            }
        }
        return true;
    }

    static bool is_on_board(const Call& call, Square square) {
        if (call.has_holes()) {
            return call.board().contains(square);
        }
        return square.x >= 0 && square.y >= 0 && square.x < call[1] && square.y < call[0];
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
    return Case(overload, arguments, context, cache, rule).value();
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
    return Case(overload, arguments, context, cache, rule).cost();
}

}  // namespace knightgraph::detail
