// Distances on the plane and the quadrant: from a proved model, or by searching a finite window.
#include <utility>

#include "knightgraph/distance/detail/region.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/distance/margin.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using detail::Region;
using detail::Wide;

Region region_of(Unbounded board, Square from, Square to, const Piece& piece) {
    detail::require_no_rider(piece);
    if (board == Unbounded::plane) {
        return Region::plane();
    }
    for (const Square square : {from, to}) {
        if (square.x < 0 || square.y < 0) {
            throw InputError("the square " + to_string(square) +
                             " is not in the quadrant, whose coordinates start at 0");
        }
    }
    return Region::quadrant();
}

/// Only a leaper is sure to get out of the corner, so for other pieces the quadrant is a shape.
std::optional<InfiniteShape> as_shape(Unbounded board, const Piece& piece) {
    if (board == Unbounded::plane || piece.is_leaper()) {
        return std::nullopt;
    }
    return InfiniteShape{[](Square square) { return square.x >= 0 && square.y >= 0; }};
}

/// The distance, and a window that holds a shortest path.
struct Searched {
    std::optional<std::int64_t> length;
    Region window;
};

Control searching(Control control) {
    if (control.method == Method::automatic) {
        control.method = Method::search;
    }
    return control;
}

Searched search_window(const Region& window, Square from, Square to, const Piece& piece,
                       const Control& control) {
    try {
        return {distance(window.board(), window.on_board(from), window.on_board(to), piece,
                         searching(control)),
                window};
    } catch (const LimitError& error) {
        if (control.method != Method::automatic) {
            throw;
        }
        throw LimitError("no cone table or formula settles this for the piece " + piece.name() +
                         ", and " + error.what());
    }
}

Searched search_window(Unbounded board, Square from, Square to, const Piece& piece,
                       const Control& control) {
    const Wide least_margin = detail::plane_margin(piece);
    const Searched on_plane =
        search_window(Region::plane().around(from, to, least_margin), from, to, piece, control);
    if (board == Unbounded::plane || !on_plane.length) {
        return on_plane;
    }
    // Any leaper can walk away from both edges, so what it reaches on the plane it reaches here
    // too, and the loop ends. A path that leaves the window crosses the margin twice.
    for (Wide margin = least_margin;; margin *= 2) {
        const Searched found =
            search_window(Region::quadrant().around(from, to, margin), from, to, piece, control);
        if (found.length == on_plane.length ||
            (found.length && Wide{*found.length} * piece.reach() <= 2 * margin)) {
            return found;
        }
    }
}

detail::Routing route_by_model(const Region& region, Square from, Square to, const Piece& piece,
                               const Control& control) {
    return control.method == Method::automatic
               ? detail::route_within(region, from, to, piece, control)
               : detail::Routing{};
}

}  // namespace

std::uint64_t knight_distance(Square from, Square to) {
    return static_cast<std::uint64_t>(detail::knight_moves(detail::offset_between(from, to)));
}

std::optional<Integer> distance(Unbounded board, Square from, Square to, const Piece& piece,
                                const Control& control) {
    const Region region = region_of(board, from, to, piece);
    if (board == Unbounded::plane && piece.is_knight() && control.method == Method::automatic) {
        return Integer(knight_distance(from, to));
    }
    if (const auto found = route_by_model(region, from, to, piece, control); found.is_decided) {
        if (!found.route) {
            return std::nullopt;
        }
        return detail::to_integer(detail::route_length(*found.route));
    }
    const auto shape = as_shape(board, piece);
    const auto length = shape ? distance(*shape, from, to, piece, control)
                              : search_window(board, from, to, piece, control).length;
    return length ? std::optional(Integer(*length)) : std::nullopt;
}

std::vector<Square> shortest_path(Unbounded board, Square from, Square to, const Piece& piece,
                                  const Control& control) {
    const Region region = region_of(board, from, to, piece).within_64_bits();
    if (const auto found = route_by_model(region, from, to, piece, control); found.is_decided) {
        if (!found.route) {
            return {};
        }
        if (detail::to_integer(detail::route_length(*found.route)) !=
            distance(board, from, to, piece, control)) {
            detail::refuse_path_past_64_bits();
        }
        return detail::squares_of(*found.route, from);
    }
    if (const auto shape = as_shape(board, piece)) {
        return shortest_path(*shape, from, to, piece, control);
    }
    const Region window = search_window(board, from, to, piece, control).window;
    std::vector<Square> path = shortest_path(window.board(), window.on_board(from),
                                             window.on_board(to), piece, searching(control));
    for (Square& square : path) {
        square = window.off_board(square);
    }
    return path;
}

}  // namespace knightgraph
