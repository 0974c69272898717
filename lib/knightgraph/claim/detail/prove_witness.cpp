#include "knightgraph/claim/detail/prove_witness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/invariant/placements.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t max_witnesses = 8;
constexpr std::int64_t max_listed = 24;
constexpr double witness_steps = 1e8;

/// A call with numbers for its arguments, which may be changed.
class FixedCall {
public:
    FixedCall(const Node& call, std::vector<std::int64_t> arguments, const Environment& environment)
        : call_(call), arguments_(std::move(arguments)), environment_(environment) {}

    std::string sentence() const {
        const Value value = value_with(arguments_);
        if (!value.is_defined()) {
            return {};
        }
        const std::int64_t count = value.to_int64().value_or(0);
        std::string shown;
        if (count > 0 && count <= max_listed) {
            shown = call_.name == "distance" ? path(count) : on_small_board();
        }
        return fmt::format("There, `{}` is {}{}.", to_text(formula_with(arguments_)),
                           value.to_string(), shown);
    }

private:
    Expr formula_with(const std::vector<std::int64_t>& arguments) const {
        std::vector<Expr> operands = call_.operands;
        for (std::size_t i = 0; i < operands.size(); ++i) {
            operands[i] = operands[i]->op == Op::rule ? operands[i] : make_number(arguments[i]);
        }
        return make_node(call_.op, std::move(operands), call_.name);
    }

    Value value_with(const std::vector<std::int64_t>& arguments) const {
        const Evaluator evaluator(formula_with(arguments), {}, environment_.without_models());
        const Cost cost = evaluator.cost({});
        return cost.steps + cost.shared_steps <= witness_steps ? evaluator.value({}) : Value();
    }

    /// Walks back from the end, which is the last two arguments. It may fail on a wrapped board.
    std::string path(std::int64_t moves) const {
        std::vector<std::int64_t> at = arguments_;
        const std::size_t x = at.size() - 2;
        std::string text = fmt::format("({},{})", at[x], at[x + 1]);
        for (; moves > 0; --moves) {
            const auto jumps = environment_.context.piece.jumps();
            const auto back = std::ranges::find_if(jumps, [&](Square move) {
                std::vector<std::int64_t> next = at;
                next[x] += move.x;
                next[x + 1] += move.y;
                return value_with(next) == Value(moves - 1);
            });
            if (back == jumps.end()) {
                return {};
            }
            at[x] += back->x;
            at[x + 1] += back->y;
            text.insert(0, fmt::format("({},{}), ", at[x], at[x + 1]));
        }
        return ". A shortest path is " + text;
    }

    std::string on_small_board() const {
        static const std::map<std::string, Domination> dominations{
            {"domination_number", Domination::plain},
            {"total_domination_number", Domination::total},
            {"independent_domination_number", Domination::independent},
            {"connected_domination_number", Domination::connected}};
        const bool is_set = dominations.contains(call_.name) || call_.name == "independence_number";
        const Call call{environment_.context, *environment_.cache, arguments_};
        if ((!is_set && call_.name != "edges") || arguments_.size() != 2 || !call.is_plain() ||
            call.area() > 4 * max_listed) {
            return {};
        }
        const Board board = call.board();
        const CompactGraph graph(board, call.piece(), call.control());
        const auto name = [&board](std::size_t vertex) {
            return "(" + to_string(board.square(static_cast<std::int64_t>(vertex))) + ")";
        };
        std::vector<std::string> parts;
        if (is_set) {
            const auto set =
                call_.name == "independence_number"
                    ? maximum_independent_set(graph, call.control())
                    : minimum_dominating_set(graph, dominations.at(call_.name), call.control())
                          .value();
            std::ranges::transform(set, std::back_inserter(parts), name);
        }
        for (std::uint32_t from = 0; from < graph.size() && !is_set; ++from) {
            for (const std::uint32_t to : graph.neighbours(from)) {
                if (from < to) {
                    parts.push_back(name(from) + " to " + name(to));
                }
            }
        }
        return fmt::format(". {} {}", is_set ? "One such set is" : "They join",
                           fmt::join(parts, ", "));
    }

    const Node& call_;
    std::vector<std::int64_t> arguments_;
    const Environment& environment_;
};

/// The calls that no sum's variable can reach.
void gather_outer_calls(const Node& node, std::vector<const Node*>& calls) {
    if (node.op == Op::quantity) {
        calls.push_back(&node);
    } else if (!is_binder(node.op)) {
        for (const Expr& operand : node.operands) {
            gather_outer_calls(*operand, calls);
        }
    }
}

}  // namespace

std::vector<std::string> witnesses_at(const Claim& claim, const Environment& environment,
                                      const ProofResult& result) {
    if (!result.confirmed || !environment.swept.empty()) {
        return {};
    }
    std::map<std::string, Expr> point;
    for (std::size_t i = 0; i < result.variables.size(); ++i) {
        point[result.variables[i]] = make_number(Rational(result.counterexample[i]));
    }
    const Expr relation = substitute(claim.relation, point);
    std::vector<const Node*> calls;
    gather_outer_calls(*relation, calls);
    std::vector<std::string> sentences;
    for (const Node* call : std::span(calls).first(std::min(calls.size(), max_witnesses))) {
        std::vector<std::int64_t> arguments;
        for (const Expr& operand : call->operands) {
            if (const auto value = operand->op == Op::rule ? std::optional<std::int64_t>(0)
                                                           : constant_value(operand).to_int64()) {
                arguments.push_back(*value);
            }
        }
        try {
            const std::string sentence = arguments.size() == call->operands.size()
                                             ? FixedCall(*call, arguments, environment).sentence()
                                             : "";
            if (!sentence.empty() && !has(sentences, sentence)) {
                sentences.push_back(sentence);
            }
        } catch (const LimitError&) {
            break;  // in a branch that the claim does not take; the counterexample stands without
                    // it
        }
    }
    return sentences;
}

}  // namespace knightgraph::detail
