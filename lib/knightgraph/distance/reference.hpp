// The plain methods, by Boost.Graph's breadth-first search. Every fast method is held to them.
#pragma once

#include <cstdint>
#include <vector>

#include "knightgraph/distance/pair_counts.hpp"
#include "knightgraph/graph/graph.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

/// Of one search, and of a search from every square once the graph is stored.
Cost plain_search_cost(const Board& board, const Piece& piece);
double plain_all_pairs_steps(const Board& board, const Piece& piece);

/// The distance to each vertex, or -1. A board's graph is implicit where that is quick, else
/// compact.
std::vector<std::int32_t> plain_distances(const Graph& graph, Vertex from, const Control& control);
std::vector<std::int32_t> plain_distances(const Board& board, const Piece& piece, Square from,
                                          const Control& control);

/// The number of shortest paths to each vertex.
std::vector<Integer> plain_path_counts(const Board& board, const Piece& piece, Square from,
                                       const Control& control);

/// A search from every vertex.
PairCounts plain_all_pairs(const Graph& graph, const Control& control);

/// A value a vertex, in the board's shape, with no_value at the holes.
Eigen::MatrixXi board_shaped(const Board& board, const std::vector<std::int32_t>& values);

}  // namespace knightgraph::detail
