// The reflections and rotations that keep a board and a piece, and so are automorphisms of its
// graph.
#pragma once

#include <cstdint>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"

namespace knightgraph::detail {

/// Flips first, then exchanges the axes. In a box, flip_y reverses the layers too.
struct Symmetry {
    bool flip_x = false;
    bool flip_y = false;
    bool transpose = false;

    Square apply(const Board& board, Square square) const {
        const std::int64_t x = flip_x ? board.columns() - 1 - square.x : square.x;
        const std::int64_t y = flip_y ? board.rows() - 1 - square.y : square.y;
        return transpose ? Square{y, x} : Square{x, y};
    }
    /// The image of a move.
    Square apply(Square move) const { return apply(Board(), move); }
    friend bool operator==(const Symmetry&, const Symmetry&) = default;
};

/// The subgroup of the square's eight symmetries that keeps the sides, the wrap, the holes and the
/// piece's moves, with the identity first. On a board one square wide, two of them may act alike.
std::vector<Symmetry> symmetries(const Board& board, const Piece& piece);

/// Entry v is the image of vertex v.
using Permutation = std::vector<std::uint32_t>;

/// Every rotation and reflection that keeps the board and the piece, as distinct permutations of
/// the vertices, with the identity first. They are taken from the 8 of the square, the 48 of the
/// cube for a box, or the 12 of the hexagon for a hexagonal piece on an unwrapped board.
std::vector<Permutation> vertex_symmetries(const Board& board, const Piece& piece);

}  // namespace knightgraph::detail
