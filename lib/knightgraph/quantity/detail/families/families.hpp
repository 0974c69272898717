// The entries of the registry, a family a file, and what they share.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <string_view>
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

/// The plan that `make` gives for a call of the quantity, made once for its cost and its value.
template <typename Make>
auto kept_plan(const Call& call, std::string_view name, const Make& make) {
    constexpr double bytes_per_square = 1000;
    constexpr double most_planned_squares = 1 << 20;
    return call.cache.get(call.key(fmt::format("{} {}", name, fmt::join(call.arguments, ","))),
                          bytes_per_square * std::min(call.area(), most_planned_squares), make);
}

}  // namespace knightgraph::detail
