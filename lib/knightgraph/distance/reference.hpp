// The plain methods, by Boost.Graph's breadth-first search. Every fast method is held to them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "knightgraph/distance/pair_counts.hpp"
#include "knightgraph/graph/graph.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

/// Estimates for one search of a board, a square.
inline constexpr double plain_search_bytes = 16;
double plain_search_steps(const Piece& piece);

/// The distance to each vertex, or -1. A board is searched through its implicit graph.
std::vector<std::int32_t> plain_distances(const Graph& graph, Vertex from, const Control& control);
std::vector<std::int32_t> plain_distances(const Board& board, const Piece& piece, Square from,
                                          const Control& control);

/// The number of shortest paths to each vertex.
std::vector<Integer> plain_path_counts(const Board& board, const Piece& piece, Square from,
                                       const Control& control);

/// Throws LimitError if a search from each of so many squares would take too long.
void require_plain_all_pairs(double squares, const Piece& piece, const std::string& name);
/// A search from every vertex.
PairCounts plain_all_pairs(const Graph& graph, const Control& control);

/// A value a vertex, in the board's shape, with no_value at the holes.
Eigen::MatrixXi board_shaped(const Board& board, const std::vector<std::int32_t>& values);

}  // namespace knightgraph::detail
