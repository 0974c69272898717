// Distances between all pairs of squares, by a search from up to 512 sources at once.
//
// Each cell holds a vector with a bit for each source that has reached it. A level ORs in the
// vectors of the cell's neighbours and counts the new bits. Only cells that some source has reached
// and some has not are visited. In a bipartite component the sources of the second colour start a
// level late, so that a level changes the cells of one colour alone, in place.
//
// There is one source for each orbit of the board's symmetries, and batches run on all cores. A
// full torus is a single orbit, and takes one tile search.
#pragma once

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/distance/pair_counts.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph::detail {

/// What the estimates depend on. The sides are real, so that they cannot overflow.
struct BoardShape {
    double rows = 1;
    double columns = 1;
    Wrap wrap = Wrap::none;
    bool has_holes = false;
};

double all_pairs_steps(const BoardShape& shape, const Piece& piece);
double all_pairs_bytes(const BoardShape& shape, const Piece& piece, unsigned workers);

/// Uses fewer threads than `control` allows if that makes the work fit in memory.
PairCounts all_pairs(const Board& board, const Piece& piece, const Control& control);

}  // namespace knightgraph::detail
