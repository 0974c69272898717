// Edges, degrees and components from a Board, with no graph stored.
//
// Degrees are found by trying every move from one square of each class of like squares. Components
// are flooded a ring at a time, with one bit a cell and time in proportion to the area.
#include <algorithm>
#include <span>
#include <vector>

#include "knightgraph/board/square_classes.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/invariant/count_methods.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

/// The steps to try a square's moves. Along lines they are listed and sorted, at ten times the
/// cost.
double steps_per_square(const Board& board, const Piece& piece) {
    return 20 +
           detail::most_moves(board, piece) * (board.is_lattice() && !piece.is_rider() ? 6 : 60);
}

// Sums `entries` numbers over the squares, which `write` writes from a square's degree.
template <typename Write>
std::vector<Integer> sum_by_degree(const Board& board, const Piece& piece, std::size_t entries,
                                   const Control& control, const Write& write) {
    const double steps = detail::degree_counts_estimate(board, piece).steps;
    detail::require_time(steps, "counting degrees");
    const detail::Neighbours neighbours(board, piece);
    return detail::SquareClasses(board, piece, 1)
        .sum(entries, steps, control, [&](Square square, std::span<std::int64_t> numbers) {
            write(neighbours.degree(square), numbers);
        });
}

class Flood {
public:
    Flood(const Board& board, const Piece& piece, const Control& control)
        : neighbours_(board, piece), control_(control) {
        const Cost cost = detail::component_count_estimate(board, piece);
        detail::require_memory(cost.bytes, "counting components");
        detail::require_time(cost.steps, "counting components");
        seen_.resize(static_cast<std::size_t>(board.area()));
    }

    /// How many squares can be reached from `start`; 0 if an earlier flood reached them.
    std::int64_t from(Square start) {
        const std::int64_t before = reached_;
        for (reach(start); !next_ring_.empty(); ring_.clear()) {
            ring_.swap(next_ring_);
            for (const Square square : ring_) {
                neighbours_.for_each(square, [this](Square next) { reach(next); });
            }
        }
        return reached_ - before;
    }

private:
    void reach(Square square) {
        const Board& board = neighbours_.board();
        auto was_seen = seen_[square.y * board.columns() + square.x];
        if (!was_seen) {
            was_seen = true;
            next_ring_.push_back(square);
            if (++reached_ % 0x1000 == 0) {
                control_.report("counting components", reached_, board.size());
            }
        }
    }

    detail::Neighbours neighbours_;
    const Control& control_;
    std::vector<bool> seen_;
    std::vector<Square> ring_;
    std::vector<Square> next_ring_;
    std::int64_t reached_ = 0;
};

}  // namespace

Cost detail::degree_counts_estimate(const Board& board, const Piece& piece) {
    const double classes = SquareClasses(board, piece, 1).class_count();
    return {500 + classes * steps_per_square(board, piece), 0};
}

Cost detail::component_count_estimate(const Board& board, const Piece& piece) {
    const auto area = static_cast<double>(board.area());
    const double ring = piece.is_rider() || !board.is_lattice()
                            ? area
                            : 8 * static_cast<double>(piece.reach()) *
                                  static_cast<double>(std::min(board.rows(), board.columns()));
    return {500 + area * steps_per_square(board, piece),
            area / 8 + 2 * sizeof(Square) * std::min(area, ring)};
}

Integer edge_count(const Board& board, const Piece& piece, const Control& control) {
    const auto ends = [](std::int64_t degree, std::span<std::int64_t> sum) { sum[0] = degree; };
    return sum_by_degree(board, piece, 1, control, ends).front() / 2;
}

std::vector<std::int64_t> degree_counts(const Board& board, const Piece& piece,
                                        const Control& control) {
    const auto mark = [](std::int64_t degree, std::span<std::int64_t> sums) { sums[degree] = 1; };
    const double degrees = detail::most_moves(board, piece) + 1;
    detail::require_memory(100 * degrees, "counting degrees");
    const auto sums = sum_by_degree(board, piece, static_cast<std::size_t>(degrees), control, mark);
    std::vector<std::int64_t> counts(sums.size());
    std::transform(sums.begin(), sums.end(), counts.begin(),
                   [](const Integer& sum) { return sum.convert_to<std::int64_t>(); });
    while (!counts.empty() && counts.back() == 0) {
        counts.pop_back();
    }
    return counts;
}

std::int64_t component_count(const Board& board, const Piece& piece, const Control& control) {
    Flood flood(board, piece, control);
    std::int64_t count = 0;
    for (Square start; start.y < board.rows(); ++start.y) {
        for (start.x = 0; start.x < board.columns(); ++start.x) {
            count += board.contains(start) && flood.from(start) > 0 ? 1 : 0;
        }
    }
    return count;
}

std::int64_t component_size(const Board& board, Square square, const Piece& piece,
                            const Control& control) {
    board.require(square);
    return Flood(board, piece, control).from(square);
}

}  // namespace knightgraph
