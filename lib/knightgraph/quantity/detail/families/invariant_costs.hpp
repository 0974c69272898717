// Costs for the families whose estimates need the board itself.
#pragma once

#include <cmath>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/invariant/estimate.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {

/// Work past a stated limit gets the highest cost that is let through. No default range then holds
/// it, and the refusal that the user sees is the method's own, which names the limit.
inline Cost to_cost(Cost estimate) {
    return std::isinf(estimate.steps) ? Cost{max_steps, 0} : estimate;
}

/// The cost of the stored graph, and of this much work on it.
inline Cost with_graph(const Call& call, Cost estimate) {
    if (std::isinf(estimate.steps)) {
        return to_cost(estimate);
    }
    Cost cost = graph_cost(call);
    cost.steps += estimate.steps;
    cost.bytes += estimate.bytes;
    return cost;
}

/// Whether call.board() can be made. A cost must not throw, since a model may still answer.
inline bool has_board(const Call& call) { return call[0] <= Board::max_area / call[1]; }

/// The cost that `estimate(board, piece)` gives for the call's board.
template <typename Estimator>
Cost board_cost(const Call& call, const Estimator& estimate) {
    return to_cost(has_board(call) ? estimate(call.board(), call.piece()) : refused);
}

/// At least the greatest degree, or 1 if there is no board.
inline double move_count(const Call& call) {
    return has_board(call) ? most_moves(call.board(), call.piece()) : 1;
}

}  // namespace knightgraph::detail
