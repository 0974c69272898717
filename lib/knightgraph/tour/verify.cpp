// Checks a tour from the board and the piece alone, sharing nothing with the code that finds tours.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knightgraph {
namespace {

// A bit a cell, unless the board is far larger than the list that claims to cover it.
class Visited {
public:
    Visited(const Board& board, std::size_t steps)
        : columns_(board.columns()),
          dense_(static_cast<std::size_t>(board.area()) / 256 <= steps ? board.area() : 0) {}

    bool contains(Square square) const {
        return dense_.empty() ? sparse_.contains(square) : dense_[cell(square)];
    }
    void insert(Square square) {
        if (dense_.empty()) {
            sparse_.insert(square);
        } else {
            dense_[cell(square)] = true;
        }
    }

private:
    std::size_t cell(Square s) const { return static_cast<std::size_t>(s.y * columns_ + s.x); }

    std::int64_t columns_;
    std::vector<bool> dense_;
    std::set<Square> sparse_;
};

bool is_move(const detail::Neighbours& neighbours, Square from, Square to) {
    bool found = false;
    neighbours.for_each(from, [&](Square near) { found = found || near == to; });
    return found;
}

// `unreadable` is a fault that follows the last of the squares.
TourCheck check(std::span<const Square> squares, const Board& board, const Piece& piece,
                std::int64_t first_step, const std::string& unreadable) {
    const auto size = static_cast<std::size_t>(board.size());
    const auto step = [first_step](std::size_t index) {
        return first_step + static_cast<std::int64_t>(index);
    };
    const detail::Neighbours neighbours(board, piece);
    Visited visited(board, squares.size());
    for (std::size_t i = 0; i < squares.size(); ++i) {
        const Square at = squares[i];
        if (!board.contains(at)) {
            return {fmt::format("step {}: {} is not a square of {}", step(i), to_string(at),
                                board.name())};
        }
        const bool returns = i == size && i + 1 == squares.size() && i > 2 && at == squares[0];
        if (visited.contains(at) && !returns) {
            const auto earlier = std::find(squares.begin(), squares.end(), at) - squares.begin();
            return {fmt::format("step {}: {} was already visited at step {}", step(i),
                                to_string(at), step(static_cast<std::size_t>(earlier)))};
        }
        if (i > 0 && !is_move(neighbours, squares[i - 1], at)) {
            return {fmt::format("step {}: {} to {} is not a {} move", step(i),
                                to_string(squares[i - 1]), to_string(at), piece.name())};
        }
        visited.insert(at);
    }
    if (!unreadable.empty()) {
        return {unreadable};
    }
    if (squares.size() < size) {
        std::int64_t missed = 0;
        while (visited.contains(board.square(missed))) {
            ++missed;
        }
        return {fmt::format("square {} is never visited: the tour has {} of the {} squares of {}",
                            to_string(board.square(missed)), squares.size(), size, board.name())};
    }
    return {"", size > 2 && is_move(neighbours, squares[size - 1], squares[0])};
}

}  // namespace

TourCheck verify_tour(std::span<const Square> squares, const Board& board, const Piece& piece) {
    return check(squares, board, piece, 1, "");
}

TourCheck verify_tour(const SavedTour& tour, const Piece& piece) {
    return check(tour.squares, tour.board, piece, tour.first_step, tour.fault);
}

}  // namespace knightgraph
