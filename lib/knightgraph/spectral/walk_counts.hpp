// The numbers of walks of a given length, which may repeat squares.
//
// Squares must be on the board, and the length not negative. A cost past the limits is a
// LimitError.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "knightgraph/spectral/estimates.hpp"

namespace knightgraph::detail::spectral {

struct WalkEnds {
    /// Empty for any square. Only a walk with a `from` may have a `to`.
    std::optional<Square> from{};
    std::optional<Square> to{};
};

Integer walk_count(const Board& board, const Piece& piece, std::int64_t length,
                   const WalkEnds& ends, const Control& control = {});
Cost walk_count_cost(const Board& board, const Piece& piece, std::int64_t length,
                     const WalkEnds& ends);

/// The same from 0,0 on the infinite board, or on those of its cells for which `is_square`, if it
/// is given, is true.
Integer plane_walk_count(const Piece& piece, const std::function<bool(Square)>& is_square,
                         std::int64_t length, std::optional<Square> to,
                         const Control& control = {});
Cost plane_walk_count_cost(const Piece& piece, std::int64_t length, bool has_end);

}  // namespace knightgraph::detail::spectral
