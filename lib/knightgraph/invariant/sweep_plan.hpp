// The order in which a sweep takes the vertices, and the bit that each has in a state.
//
// Components come one after another. Three orders are tried: by rows, by columns, and a greedy one,
// which wins on the sparse graphs of long leapers. The one that promises the fewest states is kept.
#pragma once

#include <cstdint>
#include <vector>

#include "knightgraph/graph/graph.hpp"

namespace knightgraph::detail {

inline constexpr int max_frontier = 36;

struct SweepStage {
    Vertex vertex = 0;
    std::uint64_t own = 0;      ///< its bit in a state; none if it was never on the frontier
    std::uint64_t attacks = 0;  ///< the bits of its neighbours still to come
};

struct SweepPlan {
    std::vector<SweepStage> stages;
    bool too_wide = false;   ///< if so, the stages are incomplete
    double most_states = 1;  ///< estimated
};

SweepPlan plan_sweep(const Graph& graph);

/// A vertex's factor in an estimate of the number of independent sets: Kahn's bound for a regular
/// graph of that degree.
double independent_sets_per_vertex(double degree);

}  // namespace knightgraph::detail
