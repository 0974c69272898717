#include "knightgraph/invariant/detail/placement_series.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>
#include <span>
#include <vector>

#include "knightgraph/board/square_classes.hpp"
#include "knightgraph/graph/neighbours.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t most_terms = 32;
using Series = std::array<std::int64_t, most_terms>;

class Recursion {
public:
    Recursion(const Neighbours& neighbours, const Control& control)
        : neighbours_(neighbours), control_(control) {}

    /// Writes q up to x^order, and leaves the square deleted.
    void vacancy(Square square, std::size_t order, Series& q) {
        if (++calls_ % 0x10000 == 0) {
            control_.check();
        }
        deleted_.push_back(square);
        Series product;
        std::fill_n(product.begin(), order, 0);
        product[0] = 1;
        if (order > 1) {
            multiply_by_neighbours(square, order - 1, product);
        }
        q[0] = 1;
        for (std::size_t power = 1; power <= order; ++power) {
            q[power] = 0;
            for (std::size_t part = 0; part < power; ++part) {
                q[power] -= product[part] * q[power - 1 - part];
            }
        }
    }

private:
    void multiply_by_neighbours(Square square, std::size_t order, Series& product) {
        const std::size_t kept = deleted_.size();
        Series factor;
        neighbours_.for_each(square, [&](Square next) {
            // Those deleted since are other neighbours.
            if (const auto end = deleted_.begin() + kept;
                std::find(deleted_.begin(), end, next) != end) {
                return;
            }
            vacancy(next, order, factor);
            for (std::size_t power = order; power > 0; --power) {
                for (std::size_t part = 0; part < power; ++part) {
                    product[power] += product[part] * factor[power - part];
                }
            }
        });
        deleted_.resize(kept);
    }

    const Neighbours& neighbours_;
    const Control& control_;
    std::vector<Square> deleted_;
    std::uint64_t calls_ = 0;
};

double move_count(const Board& board, const Piece& piece) {
    return std::max(most_moves(board, piece), 2.0);
}

}  // namespace

// Signs alternate, so no partial sum is larger than its total. With d moves, the coefficients are
// at most those of the infinite d-ary tree, where q = 1 + x*q^(d+1) gives at most (e(d+1))^k.
std::int64_t most_series_pieces(const Board& board, const Piece& piece) {
    const double growth = std::numbers::e * (move_count(board, piece) + 1);
    return std::min<std::int64_t>(static_cast<std::int64_t>(63 / std::log2(growth)),
                                  most_terms - 1);
}

Cost placement_series_cost(const Board& board, std::int64_t pieces, const Piece& piece) {
    if (pieces > most_series_pieces(board, piece)) {
        return {std::numeric_limits<double>::infinity()};
    }
    const double moves = move_count(board, piece);
    const auto depth = static_cast<double>(pieces - 1);
    const double classes = SquareClasses(board, piece, pieces - 1).class_count();
    // Deleted squares prune the recursion to about three quarters of the moves a level. Each
    // call looks through the squares that the levels above have deleted.
    const double calls = std::pow(0.75 * moves, depth);
    return {2000 + classes * calls * (100 + 2 * moves * std::max(depth - 1, 0.0)), 0};
}

Integer placements_by_series(const Board& board, std::int64_t pieces, const Piece& piece,
                             const Control& control) {
    const double steps = placement_series_cost(board, pieces, piece).steps;
    const auto order = static_cast<std::size_t>(pieces);
    const Neighbours neighbours(board, piece);
    const std::vector<Integer> vacancies =
        SquareClasses(board, piece, pieces - 1)
            .sum(order + 1, steps, control, [&](Square square, std::span<std::int64_t> terms) {
                Series q;
                Recursion(neighbours, control).vacancy(square, order, q);
                std::copy_n(q.begin(), terms.size(), terms.begin());
            });

    std::vector<Integer> counts(order + 1);
    counts[0] = 1;
    for (std::size_t size = 1; size <= order; ++size) {
        for (std::size_t part = 1; part <= size; ++part) {
            counts[size] -= vacancies[part] * counts[size - part];
        }
        counts[size] /= size;
    }
    return counts.back();
}

}  // namespace knightgraph::detail
