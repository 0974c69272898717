// The sets of a family that one symmetry of the graph maps to themselves.
//
// The vertices of each orbit are passed one after another. The first chooses freely, the shared
// field remembers its choice, and the others must make the images of that choice. The frontier is
// wider than usual, but its parts repeat each other, so there are fewer states.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "knightgraph/frontier/set_problem.hpp"

namespace knightgraph::frontier {

/// Empty if the symmetry keeps no set. `candidates` are orders of the graph.
std::optional<SetProblem::Part> fixed_sets(const std::shared_ptr<const CompactGraph>& graph,
                                           const SharedFamily& family,
                                           const std::vector<Order>& candidates,
                                           const Permutation& symmetry);

}  // namespace knightgraph::frontier
