// 128-bit integers: the difference of two 64-bit squares, and a distance, can pass 64 bits.
#pragma once

#include <cstdint>

#include "knightgraph/board/square.hpp"
#include "knightgraph/support/division.hpp"

namespace knightgraph::detail {

using Wide = __int128_t;

/// A displacement. Its coordinates stay under 2^80, so products with a move cannot overflow.
struct Offset {
    Wide x = 0;
    Wide y = 0;
};

inline Offset offset_between(Square from, Square to) {
    return {Wide{to.x} - from.x, Wide{to.y} - from.y};
}

inline Wide magnitude(Wide value) { return value < 0 ? -value : value; }

inline Integer to_integer(Wide value) {
    return Integer(static_cast<std::int64_t>(value >> 64)) * (Integer(1) << 64) +
           Integer(static_cast<std::uint64_t>(value));
}

}  // namespace knightgraph::detail
