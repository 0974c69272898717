// The plain methods and the estimates behind placements.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "knightgraph/graph/graph.hpp"
#include "knightgraph/invariant/estimate.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

/// The independent sets of one size, or of all sizes, found one by one.
Integer count_independent_sets_plainly(const Graph& graph, std::optional<std::int64_t> size,
                                       const Control& control);
Estimate plain_independent_sets_estimate(const Board& board, std::optional<std::int64_t> size,
                                         const Piece& piece);

/// For placement_count of a Board.
Estimate placement_count_estimate(const Board& board, std::int64_t pieces, const Piece& piece);

inline constexpr std::size_t max_dominated_component = 196;
inline constexpr std::int64_t max_dominated_vertices = 50'000;

/// Throws LimitError past max_dominated_vertices.
void require_domination_size(std::int64_t vertices);
Estimate domination_estimate(const Graph& graph);

/// The domination number, by trying ever larger sets.
std::int64_t domination_number_plainly(const Graph& graph, const Control& control);
Estimate plain_domination_estimate(const Graph& graph);

}  // namespace knightgraph::detail
