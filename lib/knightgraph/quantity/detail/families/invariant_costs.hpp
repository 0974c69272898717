// Costs for the families whose methods are in invariant/.
#pragma once

#include <cmath>

#include "knightgraph/invariant/estimate.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {

/// Work past a stated limit gets the highest cost that is let through. No default range then holds
/// it, and the refusal that the user sees is the method's own, which names the limit.
inline Cost to_cost(Estimate estimate) {
    return std::isinf(estimate.steps) ? Cost{max_steps, 0} : Cost{estimate.steps, estimate.bytes};
}

/// The cost of the stored graph, and of this much work on it.
inline Cost with_graph(const Call& call, Estimate estimate) {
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

}  // namespace knightgraph::detail
