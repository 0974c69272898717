// The entries of the registry, a family a file, and what they share.
#pragma once

#include <memory>
#include <vector>

#include "knightgraph/graph/graph.hpp"
#include "knightgraph/quantity/quantity.hpp"

namespace knightgraph::detail {

std::vector<Quantity> count_quantities();
std::vector<Quantity> distance_quantities();
std::vector<Quantity> spectral_quantities();
std::vector<Quantity> structure_quantities();
std::vector<Quantity> counting_quantities();
std::vector<Quantity> box_quantities();
std::vector<Quantity> random_walk_quantities();
std::vector<Quantity> tour_quantities();
std::vector<Quantity> tour_question_quantities();
std::vector<Quantity> walk_quantities();

/// The stored graph of a call's board, from the cache.
std::shared_ptr<const Graph> graph_of(const Call& call);

/// The cost of building that graph and passing over it once.
Cost graph_cost(const Call& call);

}  // namespace knightgraph::detail
