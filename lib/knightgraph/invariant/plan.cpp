// The plans that hand a family to the frontier engine.
#include <fmt/format.h>

#include <memory>
#include <utility>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/invariant/placement_methods.hpp"

namespace knightgraph {
namespace detail {
namespace {

constexpr double max_counted_edges = 6e6;

bool is_usual_setting(const Board& board, const Piece& piece) {
    return piece.is_knight() && board.is_lattice() && !board.repeats_x();
}

}  // namespace

Arena::Arena(CompactGraph any) : graph(std::move(any)) {}

Arena::Arena(const Graph& stored) : graph(stored) {
    const GraphOrigin& made = origin(stored);
    if (made.board.size() == graph.size()) {  // or else the graph was edited
        orders = frontier::orders_of(made.board);
        is_usual = is_usual_setting(made.board, made.piece);
    }
}

Arena::Arena(const Board& board, const Piece& piece, bool up_to_symmetry)
    : is_usual(is_usual_setting(board, piece)) {
    frontier::SetProblem::require_size(board.size());
    if (static_cast<double>(board.size()) * most_moves(board, piece) > 2 * max_counted_edges) {
        throw LimitError(
            fmt::format("counting sets is limited to about {:.0f} edges, and {} on {} has more; "
                        "choose a smaller board",
                        max_counted_edges, piece.name(), board.name()));
    }
    graph = CompactGraph(board, piece);
    orders = frontier::orders_of(board);
    if (up_to_symmetry) {
        symmetries = vertex_symmetries(board, piece);
    }
}

Plan<Integer> plan_count(const Arena& arena, frontier::SharedFamily family, Size size,
                         const Control& control) {
    const auto quicker = size ? nullptr : family->without_sizes();
    if (quicker && (arena.symmetries.empty() || quicker->choice() != frontier::Choice::lumped)) {
        family = quicker;
    }
    const auto problem = std::make_shared<const frontier::SetProblem>(
        arena.graph, std::move(family), arena.orders, arena.symmetries);
    return {problem->cost(size, control),
            [problem, size](const Control& run) { return problem->count(size, run); }};
}

Plan<BestSet> plan_optimum(const Arena& arena, frontier::SharedFamily family, frontier::Goal goal,
                           bool with_witness, const Control& control) {
    const auto problem =
        std::make_shared<const frontier::SetProblem>(arena.graph, std::move(family), arena.orders);
    const auto work = [problem, goal, with_witness](const Control& run) -> BestSet {
        if (!with_witness) {
            return {problem->optimum(goal, run)};
        }
        const auto labels = problem->best_labels(goal, run);
        if (!labels) {
            return {};
        }
        std::vector<Vertex> members;
        for (Vertex vertex = 0; vertex < labels->size(); ++vertex) {
            if ((*labels)[vertex] == 1) {
                members.push_back(vertex);
            }
        }
        return {std::ssize(members), members};
    };
    return {problem->cost({}, control), work};
}

}  // namespace detail

std::optional<std::vector<int>> best_labelling(const Graph& graph, std::int64_t labels,
                                               const LocalRule& rule, bool greatest,
                                               const Control& control) {
    const detail::Arena arena(graph);
    const frontier::SetProblem problem(
        arena.graph, frontier::labellings(rule, labels, arena.graph.largest_degree(), control),
        arena.orders);
    const auto goal = greatest ? frontier::Goal::greatest : frontier::Goal::least;
    const detail::Plan<std::optional<std::vector<int>>> plan{
        problem.cost({}, control),
        [&](const Control& run) { return problem.best_labels(goal, run); }};
    return plan.run("the search for a labelling", control);
}

}  // namespace knightgraph
