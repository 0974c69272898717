// Placements of a few pieces on a board of any size, from power series.
//
// Let I(G) be the sum of x^|S| over the independent sets S of G, and q(G,v) = I(G-v)/I(G). If v has
// the neighbours u1, u2, ..., then splitting the sets by whether they hold v gives Weitz's
// recursion (2006, doi:10.1145/1132516.1132538)
//
//     1/q(G,v) = 1 + x * q(G-v, u1) * q(G-v-u1, u2) * ...
//
// Each level costs a power of x, so q up to x^k depends only on the squares within k-1 moves of v,
// and one square of each class of like squares will do. The sum of 1 - q over all squares is
// x*I'/I, from which the coefficients of I follow one by one. Time is exponential in k alone.
#pragma once

#include <cstdint>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

/// The most pieces for which the series is sure to fit 64 bits: 13 knights on a wide board.
std::int64_t most_series_pieces(const Board& board, const Piece& piece);

/// For at least one piece; infinite past most_series_pieces.
Cost placement_series_cost(const Board& board, std::int64_t pieces, const Piece& piece);

/// For 1 to most_series_pieces pieces.
Integer placements_by_series(const Board& board, std::int64_t pieces, const Piece& piece,
                             const Control& control);

}  // namespace knightgraph::detail
