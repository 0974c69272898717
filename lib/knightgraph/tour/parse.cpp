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

// Moves written from-to give each inner square twice. False for any other list.
bool join_moves(const Listing& listing, SavedTour& tour) {
    const std::vector<Square>& ends = listing.squares;
    std::size_t joints = 0;
    for (std::size_t i = 2; i < ends.size(); i += 2) {
        joints += ends[i] == ends[i - 1] ? 1 : 0;
    }
    if (4 * joints < ends.size() || ends.size() % 2 == 1) {
        return false;
    }
    tour.squares = {ends[0]};
    for (std::size_t i = 0; i < ends.size() && tour.fault.empty(); i += 2) {
        if (ends[i] == tour.squares.back()) {
            tour.squares.push_back(ends[i + 1]);
        } else {
            tour.fault =
                fmt::format("line {}: the move starts at {}, but the last ended at {}",
                            listing.lines[i], to_string(ends[i]), to_string(tour.squares.back()));
        }
    }
    return true;
}

void put_in_order(const Listing& listing, SavedTour& tour) {
    if (listing.steps.empty()) {
        if (!join_moves(listing, tour)) {
            tour.squares = listing.squares;
        }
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

SavedTour tour_of(Listing& listing, const std::optional<Board>& board) {
    SavedTour tour{.line = listing.lines[0], .notes = std::move(listing.notes)};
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

}  // namespace

std::vector<SavedTour> parse_tours(std::string_view bytes, const std::optional<Board>& board) {
    constexpr double bytes_for_a_byte = 40;  // a digit and its comma become a field and an entry
    detail::require_memory(bytes_for_a_byte * static_cast<double>(bytes.size()),
                           "reading this tour");
    std::vector<SavedTour> tours;
    for (Listing& listing : detail::read_listings(detail::decode_text(bytes), board)) {
        tours.push_back(tour_of(listing, board));
    }
    if (tours.empty()) {
        throw InputError(
            "no tour found: list its squares, as in step,x,y or a1 b3, or give a matrix "
            "of step numbers");
    }
    return tours;
}

SavedTour parse_tour(std::string_view bytes, const std::optional<Board>& board) {
    std::vector<SavedTour> tours = parse_tours(bytes, board);
    if (tours.size() > 1 && tours[0].fault.empty()) {
        tours[0].fault = fmt::format("line {} starts another tour", tours[1].line);
    }
    return std::move(tours[0]);
}

}  // namespace knightgraph
