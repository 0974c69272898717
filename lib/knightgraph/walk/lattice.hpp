// The cells that a walk can reach, and the order of its moves among them.
//
// A piece whose leaps share a factor g stays on every g-th row and column, so the engine works on
// cells: cell c is the square start + g*c. Away from the spiral's diagonals the moves, sorted by
// the number that they land on, come in one order for each of its four sides; on the quadrant there
// is one order everywhere. That is what lets the kernels walk without computing a number.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/board/numbering.hpp"
#include "knightgraph/walk/walk.hpp"

namespace knightgraph::detail {

/// The next `clear_steps` moves from a cell, wherever they go, all have the order of `side`.
struct Zone {
    int side = 0;
    std::int64_t clear_steps = 0;
};

class Lattice {
public:
    /// Right, top, left, bottom.
    static constexpr int sides = 4;

    explicit Lattice(const WalkRule& rule);

    /// In cells, and in the order of Piece::moves, so that move i undoes move size-1-i.
    std::span<const Square> moves() const { return moves_; }
    /// In cells, the lowest number first.
    std::span<const Square> order(int side) const { return orders_[side]; }
    std::int64_t reach() const { return reach_; }
    /// Whether every move keeps the colour of the cell, so that half of the cells are out of reach.
    bool keeps_colour() const { return keeps_colour_; }

    Square square(Square cell) const {
        return {start_.x + scale_ * cell.x, start_.y + scale_ * cell.y};
    }
    /// Empty for a square that the piece can never reach.
    std::optional<Square> cell(Square square) const;
    bool on_board(Square square) const { return is_spiral_ || (square.x >= 0 && square.y >= 0); }
    /// Whether the cell is on the board, of the piece's colour, and near enough to have a number.
    bool holds(Square cell) const;
    /// Throws LimitError past max_numbered_coordinate.
    std::int64_t number(Square square) const {
        if (std::abs(square.x) > max_numbered_coordinate ||
            std::abs(square.y) > max_numbered_coordinate) {
            refuse_distance();
        }
        return is_spiral_ ? spiral_number(square) : antidiagonal_number(square);
    }

    /// The cells of a side with clear_steps > 0 form a convex set.
    Zone zone(Square cell) const;

private:
    [[noreturn]] static void refuse_distance();

    bool is_spiral_;
    Square start_;
    std::int64_t scale_ = 0;
    std::int64_t reach_ = 0;
    std::int64_t stride_ = 0;  // the longest move in squares, by the taxicab norm
    bool keeps_colour_ = true;
    std::vector<Square> moves_;
    std::array<std::vector<Square>, sides> orders_;
};

}  // namespace knightgraph::detail
