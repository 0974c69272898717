// Costs for the families whose estimates need the board itself.
#pragma once

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/invariant/count_methods.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"

namespace knightgraph::detail {

/// The cost of the stored graph, and of this much work on it.
inline Cost with_graph(const Call& call, Cost estimate) {
    const Cost graph = graph_cost(call);
    return estimate.steps == refused.steps
               ? refused
               : Cost{graph.steps + estimate.steps, graph.bytes + estimate.bytes};
}

/// Whether call.board() can be made. A cost must not throw, since a model may still answer.
inline bool has_board(const Call& call) { return call[0] <= Board::max_area / call[1]; }

/// The cost that `estimate(board, piece)` gives for the call's board.
template <typename Estimator>
Cost board_cost(const Call& call, const Estimator& estimate) {
    return has_board(call) ? estimate(call.board(), call.piece()) : refused;
}

/// At least the greatest degree, or 1 if there is no board.
inline double move_count(const Call& call) {
    return has_board(call) ? most_moves(call.board(), call.piece()) : 1;
}

}  // namespace knightgraph::detail
