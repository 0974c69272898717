// Independent sets by a sweep over the vertices, which is the transfer-matrix method taken one
// square at a time.
//
// The frontier is the vertices still to come that have a neighbour already passed. A state is the
// part of the frontier that is attacked, as a 64-bit mask, and carries a tally of the placements
// that lead to it. Time is the vertices times the states, which are exponential in the frontier
// alone, so a long narrow board is cheap.
#pragma once

#include <cstdint>
#include <vector>

#include "knightgraph/graph/graph.hpp"
#include "knightgraph/invariant/estimate.hpp"
#include "knightgraph/invariant/sweep_plan.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

inline constexpr std::int64_t max_sweep_vertices = 50'000;

/// Throws LimitError past max_sweep_vertices.
void require_sweep_size(std::int64_t vertices);

/// The three computations throw LimitError past max_frontier, or the limits of memory and time.
class SetSweep {
public:
    explicit SetSweep(const Graph& graph);

    Integer count_all(const Control& control) const;
    Estimate count_all_estimate() const;

    Integer count_of_size(std::int64_t size, const Control& control) const;
    Estimate count_of_size_estimate(std::int64_t size) const;

    std::vector<Vertex> largest(const Control& control) const;
    Estimate largest_estimate() const;

private:
    Estimate estimate(double words) const;
    void require(double words) const;

    SweepPlan plan_;
};

}  // namespace knightgraph::detail
