// The reflections and rotations that keep a board. Each is an automorphism of every piece's graph.
#pragma once

#include <cstdint>
#include <vector>

#include "knightgraph/board/board.hpp"

namespace knightgraph::detail {

/// Flips first, then exchanges the axes.
struct Symmetry {
    bool flip_x = false;
    bool flip_y = false;
    bool transpose = false;

    Square apply(const Board& board, Square square) const {
        const std::int64_t x = flip_x ? board.columns() - 1 - square.x : square.x;
        const std::int64_t y = flip_y ? board.rows() - 1 - square.y : square.y;
        return transpose ? Square{y, x} : Square{x, y};
    }
    friend bool operator==(const Symmetry&, const Symmetry&) = default;
};

/// The subgroup of the square's eight symmetries that keeps the sides, the wrap and the holes, with
/// the identity first. On a board one square wide, two of them may act alike.
std::vector<Symmetry> symmetries(const Board& board);

}  // namespace knightgraph::detail
