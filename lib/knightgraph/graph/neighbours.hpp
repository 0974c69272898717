// The neighbours of a square, from the board alone.
#pragma once

#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"

namespace knightgraph::detail {

/// The piece's moves less those that can never be made, that make a loop, or that coincide with
/// another on this board. Board::step over these gives each neighbour of a square exactly once.
std::vector<Square> distinct_moves(const Board& board, const Piece& piece);

/// An upper estimate of the bytes in the stored graph.
double graph_bytes(double squares, const Piece& piece);

}  // namespace knightgraph::detail
