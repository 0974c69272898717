// Short paths from one square, counted one at a time. They stay near their start, so the time
// depends on their length and not on the board.
#pragma once

#include <functional>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

/// The paths through so many distinct squares that start at `from`.
Integer count_rooted_paths(const Board& board, const Piece& piece, Square from,
                           std::int64_t squares, const Control& control);
Cost rooted_path_cost(const Board& board, const Piece& piece, std::int64_t squares);

/// The part of the infinite board that a path of so many squares can reach from 0,0, which is its
/// middle. `is_square` may be empty. Throws InputError for a rider.
Board plane_within_reach(const Piece& piece, std::int64_t squares,
                         const std::function<bool(Square)>& is_square);

}  // namespace knightgraph::detail
