// A saved tour: its board, and its squares in the order of their steps.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/tour/detail/listing.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knightgraph {
namespace {

using detail::Listing;

void put_in_order(const Listing& listing, SavedTour& tour) {
    if (listing.steps.empty()) {
        tour.squares = listing.squares;
        return;
    }
    std::vector<std::size_t> order(listing.steps.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return listing.steps[a] < listing.steps[b];
    });
    const std::int64_t least = listing.steps[order[0]];
    tour.first_step = least == 0 ? 0 : 1;
    if (least < 0) {
        tour.fault = fmt::format("step {} is negative", least);
    }
    for (std::size_t i = 0; i < order.size() && tour.fault.empty(); ++i) {
        const std::int64_t step = tour.first_step + static_cast<std::int64_t>(i);
        if (listing.steps[order[i]] != step) {
            tour.fault = fmt::format("step {} is missing", step);
        } else if (i + 1 < order.size() && listing.steps[order[i + 1]] == step) {
            tour.fault = fmt::format("step {} is given to both {} and {}", step,
                                     to_string(listing.squares[order[i]]),
                                     to_string(listing.squares[order[i + 1]]));
        } else {
            tour.squares.push_back(listing.squares[order[i]]);
        }
    }
}

// The board of a list. Moves its squares to count from 0 if they plainly count from 1.
void place_list(Listing& listing, const std::optional<Board>& board, SavedTour& tour) {
    Square low = listing.squares[0];
    Square high;
    for (const Square square : listing.squares) {
        low = {std::min(low.x, square.x), std::min(low.y, square.y)};
        high = {std::max(high.x, square.x), std::max(high.y, square.y)};
    }
    tour.counts_from_one = listing.has_coordinates && low == Square{1, 1} &&
                           (!board || high == Square{board->columns(), board->rows()});
    const Square origin = tour.counts_from_one ? Square{1, 1} : Square();
    for (Square& square : listing.squares) {
        square = square - origin;
    }
    if (!board && std::max(high.x, high.y) >= INT32_MAX) {
        throw InputError(
            fmt::format("the tour has a coordinate of {}; correct it, or give the board",
                        std::max(high.x, high.y)));
    }
    tour.board = board ? *board : Board(high.y - origin.y + 1, high.x - origin.x + 1);
}

}  // namespace

SavedTour parse_tour(std::string_view bytes, const std::optional<Board>& board) {
    detail::require_memory(40.0 * static_cast<double>(bytes.size()), "reading this tour");
    Listing listing = detail::read_listing(detail::decode_text(bytes), board);
    if (listing.squares.empty()) {
        throw InputError(
            "no tour found: list its squares, as in step,x,y or a1 b3, or give a matrix "
            "of step numbers");
    }
    SavedTour tour;
    if (!listing.shape) {
        place_list(listing, board, tour);
    } else if (board && (board->rows() != listing.shape->rows() ||
                         board->columns() != listing.shape->columns())) {
        throw InputError(
            fmt::format("the matrix of steps is {} but the board is {}; a board is rows "
                        "x columns",
                        listing.shape->name(), board->name()));
    } else {
        tour.board = board.value_or(*listing.shape);
    }
    put_in_order(listing, tour);
    return tour;
}

}  // namespace knightgraph
