#include "knightgraph/graph/neighbours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>
#include <utility>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/support/division.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

void sort_by_rows(std::vector<Square>& squares) {
    std::ranges::sort(squares, {}, [](Square square) { return std::pair(square.y, square.x); });
    squares.erase(std::unique(squares.begin(), squares.end()), squares.end());
}

void require_room_for_rides(const Board& board, const Piece& piece) {
    constexpr double bytes_per_move = 100;  // in two lists and a set
    if (piece.is_rider()) {
        require_memory(bytes_per_move * most_moves(board, piece),
                       "the list of moves of " + piece.name() + " on " + board.name());
    }
}

}  // namespace

Neighbours::Neighbours(Board board, const Piece& piece) : board_(std::move(board)) {
    if (board_.is_lattice() && !piece.is_rider()) {
        fixed_ = distinct_moves(board_, piece);
        return;
    }
    if (!board_.is_lattice() && symmetries(Board(), piece).size() < 8) {
        throw InputError(fmt::format(
            "the piece {} lacks some symmetries of the square, so its moves on {} are not defined; "
            "give a leaper or a rider",
            piece.name(), board_.name()));
    }
    require_room_for_rides(board_, piece);
    std::set<Line> lines;
    for (const bool repeats : {false, true}) {
        for (const Square move : repeats ? piece.rides() : piece.jumps()) {
            lines.insert({move, 0, repeats});
            if (board_.layers() > 1) {
                lines.insert({{move.x, 0}, move.y, repeats});
                lines.insert({{0, move.x}, move.y, repeats});
            }
        }
    }
    lines_.assign(lines.begin(), lines.end());
    const auto runs_along = [](const Line& ride, const Line& other) {
        const Square a = ride.move;
        const Square b = other.move;
        return ride.repeats && ride != other && a.x * b.y == a.y * b.x && a.x * b.x + a.y * b.y > 0;
    };
    has_clear_lines_ = board_.is_plain() && std::ranges::none_of(lines_, [&](const Line& ride) {
                           return std::ranges::any_of(
                               lines_, [&](const Line& other) { return runs_along(ride, other); });
                       });
}

std::vector<Square> Neighbours::along_lines(Square from) const {
    std::vector<Square> found;
    found.reserve(lines_.size());
    for (const Line& line : lines_) {
        // A ride ends at a hole, at the edge, or where a wrap brings it back to its start.
        for (std::int64_t times = 1; times == 1 || line.repeats; ++times) {
            const auto to =
                board_.step(from, {times * line.move.x, times * line.move.y}, times * line.climb);
            if (!to) {
                break;
            }
            found.push_back(*to);
        }
    }
    sort_by_rows(found);
    return found;
}

std::int64_t Neighbours::degree(Square from) const {
    std::int64_t count = 0;
    if (!has_clear_lines_) {
        for_each(from, [&count](Square) { ++count; });
        return count;
    }
    const auto room = [](std::int64_t place, std::int64_t step, std::int64_t side) {
        return step == 0 ? INT64_MAX : (step > 0 ? side - 1 - place : -place) / step;
    };
    for (const Line& line : lines_) {
        count += std::min({room(from.x, line.move.x, board_.columns()),
                           room(from.y, line.move.y, board_.rows()), line.repeats ? INT64_MAX : 1});
    }
    return count;
}

bool has_fixed_moves(const Board& board, const Piece& piece) {
    return board.is_lattice() && !(piece.is_rider() && board.has_holes());
}

std::vector<Square> distinct_moves(const Board& board, const Piece& piece) {
    if (!has_fixed_moves(board, piece)) {
        throw InputError(fmt::format(
            "this cannot be done for {} on {}; give a flat board, and no holes with a rider",
            piece.name(), board.name()));
    }
    require_room_for_rides(board, piece);
    std::vector<Square> moves;
    std::set<Square> effects;
    const bool may_coincide = board.repeats_x() || piece.is_rider();
    // Whether the move can be made from some square.
    const auto add = [&](Square move) {
        const Square effect{board.repeats_x() ? floor_mod(move.x, board.columns()) : move.x,
                            board.repeats_y() ? floor_mod(move.y, board.rows()) : move.y};
        const bool fits = effect != Square{} && std::abs(effect.x) < board.columns() &&
                          std::abs(effect.y) < board.rows();
        if (fits && (!may_coincide || effects.insert(effect).second)) {
            moves.push_back(move);
        }
        return fits;
    };
    std::ranges::for_each(piece.jumps(), add);
    for (const Square ride : piece.rides()) {
        for (Square move = ride; add(move);) {
            move = move + ride;
        }
    }
    sort_by_rows(moves);
    return moves;
}

double most_moves(const Board& board, const Piece& piece) {
    const auto squares = static_cast<double>(board.size());
    const auto longest =
        static_cast<double>(std::max({board.layers(), board.layer_rows(), board.columns()}));
    // The leaps that fit along an axis. Round a wrap, a ride is back at its start within `round`.
    const auto round = static_cast<double>(std::lcm(board.rows(), board.columns()));
    const auto leaps = [&](std::int64_t side, std::int64_t length, bool repeats) {
        const std::int64_t fitting = length == 0 ? 0 : (side - 1) / std::abs(length);
        return repeats || length == 0 ? round : static_cast<double>(fitting);
    };
    auto moves = static_cast<double>(piece.jumps().size());
    for (const Square ride : piece.rides()) {
        const double line = std::min(leaps(board.columns(), ride.x, board.repeats_x()),
                                     leaps(board.rows(), ride.y, board.repeats_y()));
        // A ride and its reverse share a line.
        if (board.is_lattice()) {
            moves += (ride.x == 0 || ride.y == 0 ? std::min(line, longest) : line) / 2;
        } else {
            moves += board.wrap() == Wrap::none ? longest / 2 : squares;
        }
    }
    return std::min(board.layers() > 1 ? 3 * moves : moves, squares - 1);
}

double graph_bytes(double vertices, double arcs) {
    // An arc has an entry in its vertex's list, and half a node of the list of edges.
    return 64 * vertices + 44 * arcs;
}

double graph_bytes(const Board& board, const Piece& piece) {
    const auto squares = static_cast<double>(board.size());
    return graph_bytes(squares, squares * most_moves(board, piece));
}

}  // namespace knightgraph::detail
