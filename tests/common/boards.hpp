// The boards and pieces on which fast methods are held to plain ones.
#pragma once

#include <random>
#include <utility>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"

namespace knightgraph::test {

/// Full, unwrapped boards up to 8x8, and longer strips, both ways round.
std::vector<Board> small_boards();

/// Any wrap; often square; with no holes, scattered holes, or holes that keep some symmetry.
Board random_board(std::mt19937_64& random, int max_side);

/// The knight, another leaper of reach up to 4, or a compound.
Piece random_piece(std::mt19937_64& random);

/// A random board that may also be a triangle or a box, with a piece of any kind that it allows.
std::pair<Board, Piece> random_setting(std::mt19937_64& random, int max_side);

}  // namespace knightgraph::test
