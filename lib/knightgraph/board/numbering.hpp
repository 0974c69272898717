// Numberings of the plane and of the quadrant, each with 1 at 0,0, in constant time.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "knightgraph/board/square.hpp"

namespace knightgraph::detail {

/// Up to this coordinate every number, and every squared norm, fits 64 bits.
inline constexpr std::int64_t max_numbered_coordinate = 1'000'000'000;

/// Ring r runs anticlockwise from r,1-r and ends with (2r+1)^2 at r,-r.
inline std::int64_t spiral_number(Square square) {
    const std::int64_t x = square.x;
    const std::int64_t y = square.y;
    if (std::abs(y) >= std::abs(x)) {
        return 1 + (y > 0 ? 4 * y * y - y - x : 4 * y * y - 3 * y + x);
    }
    return 1 + (x > 0 ? 4 * x * x - 3 * x + y : 4 * x * x - x - y);
}

/// For x,y >= 0. Antidiagonal d runs from d,0 to 0,d.
inline std::int64_t antidiagonal_number(Square square) {
    const std::int64_t diagonal = square.x + square.y;
    return diagonal * (diagonal + 1) / 2 + square.y + 1;
}

/// The inverses, for every number from 1.
Square spiral_square(std::int64_t number);
Square antidiagonal_square(std::int64_t number);

}  // namespace knightgraph::detail
