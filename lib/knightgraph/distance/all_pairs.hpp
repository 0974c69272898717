// Distances between all pairs of squares, by a search from up to 512 sources at once.
//
// Each cell holds a vector with a bit for each source that has reached it. A level ORs in the
// vectors of the cell's neighbours and counts the new bits. Only cells that some source has reached
// and some has not are visited. In a bipartite component the sources of the second colour start a
// level late, so that a level changes the cells of one colour alone, in place.
//
// There is one source for each class of like squares, and batches run on all cores. A full torus is
// a single class, and takes one search. The idea is that of Then et al., "The more the merrier:
// efficient multi-source graph traversal" (2014), doi:10.14778/2735496.2735507.
#pragma once

#include "knightgraph/distance/pair_counts.hpp"
#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/support/cost.hpp"

namespace knightgraph::detail {

/// The steps are those of all workers together.
Cost all_pairs_cost(const Board& board, const Piece& piece, unsigned workers = 1);

/// These use fewer threads than `control` allows if that makes the work fit in memory.
PairCounts all_pairs(const Board& board, const Piece& piece, const Control& control);
/// Vertex v is the square v,0.
PairCounts all_pairs(const CompactGraph& graph, const Control& control);

/// Each vertex has a kind under `kinds`, such as the rank of its degree. Squares that a symmetry or
/// a shift of the board exchanges must be of one kind.
PairsByKind pairs_by_kind(const Board& board, const Piece& piece,
                          std::span<const std::uint32_t> kind_of_vertex, std::size_t kinds,
                          const Control& control);

}  // namespace knightgraph::detail
