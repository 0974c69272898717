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

constexpr double steps_per_move = 6;

// Sums `entries` numbers over the squares, which `tally` writes from a square's degree.
template <typename Tally>
std::vector<Integer> sum_by_degree(const Board& board, const Piece& piece, std::size_t entries,
                                   const Control& control, const Tally& tally) {
    const double steps = detail::degree_counts_estimate(board, piece).steps;
    detail::require_time(steps, "counting degrees");
    const detail::Neighbours neighbours(board, piece);
    return detail::SquareClasses(board, piece, 1)
        .sum(entries, steps, control, [&](Square square, std::span<std::int64_t> numbers) {
            tally(neighbours.degree(square), numbers);
        });
}

}  // namespace

Cost detail::degree_counts_estimate(const Board& board, const Piece& piece) {
    const double moves = most_moves(board, piece);
    const double classes = SquareClasses(board, piece, 1).class_count();
    return {500 + classes * (20 + steps_per_move * moves), 0};
}

Cost detail::component_count_estimate(const Board& board, const Piece& piece) {
    const auto area = static_cast<double>(board.area());
    const double moves = most_moves(board, piece);
    const double ring = piece.is_rider() || !board.is_lattice()
                            ? area
                            : 8 * static_cast<double>(piece.reach()) *
                                  static_cast<double>(std::min(board.rows(), board.columns()));
    return {500 + area * (10 + steps_per_move * moves),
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
    const Cost estimate = detail::component_count_estimate(board, piece);
    detail::require_memory(estimate.bytes, "counting components");
    detail::require_time(estimate.steps, "counting components");

    const detail::Neighbours neighbours(board, piece);
    std::vector<bool> seen(board.area());
    std::vector<Square> ring;
    std::vector<Square> next_ring;
    std::uint64_t reached = 0;
    const auto reach = [&](Square square) {
        auto was_seen = seen[square.y * board.columns() + square.x];
        if (!was_seen) {
            was_seen = true;
            next_ring.push_back(square);
            if (++reached % 0x10000 == 0) {
                control.report("counting components", reached, board.size());
            }
        }
    };

    std::int64_t count = 0;
    for (std::int64_t cell = 0; cell < board.area(); ++cell) {
        if (seen[cell]) {
            continue;
        }
        const Square start{cell % board.columns(), cell / board.columns()};
        if (!board.contains(start)) {
            continue;
        }
        ++count;
        for (reach(start); !next_ring.empty(); ring.clear()) {
            ring.swap(next_ring);
            for (const Square square : ring) {
                neighbours.for_each(square, reach);
            }
        }
    }
    return count;
}

}  // namespace knightgraph
