// Shortest routes inside a rectangle that is too large to search: the quadrant, or a vast board.
//
// No route in a region is shorter than the shortest on the plane, so a plane route whose moves can
// be ordered to stay inside is a shortest one. Where a corner is in the way, a search of a small
// window round one end gives a better lower bound, and the same test is made from the window's rim.
#pragma once

#include <optional>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/distance/plane.hpp"

namespace knightgraph::detail {

/// The squares from `least` to `most`, both included.
struct Region {
    Offset least;
    Offset most;

    static Region plane();
    static Region quadrant();
    static Region of(const Board& board);

    bool contains(Offset p) const {
        return p.x >= least.x && p.y >= least.y && p.x <= most.x && p.y <= most.y;
    }
    /// The part whose coordinates fit 64 bits.
    Region within_64_bits() const;
    /// The part within `margin` of the rectangle that two squares span.
    Region around(Square a, Square b, Wide margin) const;

    /// As a board, whose square 0,0 is `least`. Throws LimitError if it is too large to be one.
    Board board() const;
    Square on_board(Square square) const;
    /// The inverse; throws LimitError if the result does not fit 64 bits.
    Square off_board(Square square) const;
};

struct Routing {
    bool is_decided = false;
    /// In order; empty if it is decided that there is none.
    std::optional<PlaneRoute> route;
};

/// Undecided if the piece has no PlaneMetric, or if no small window settles the matter.
Routing route_within(const Region& region, Square from, Square to, const Piece& piece,
                     const Control& control);

/// The squares of a route that stays within 64 bits. Throws LimitError if they cannot fit.
std::vector<Square> squares_of(const PlaneRoute& route, Square from);

[[noreturn]] void refuse_path_past_64_bits();

}  // namespace knightgraph::detail
