// Translations keep a torus without holes, so its eigenvectors are waves. The wave with frequencies
// j along a row and k along a column has the adjacency eigenvalue
//
//     sum over the moves (a,b) of cos(2 pi a j / columns) cos(2 pi b k / rows),
//
// since the moves come with their reflections. Each cosine is kept as 1 - cos, which makes the
// Laplacian's small eigenvalues sums of positive terms. The cost is that of one pass over a quarter
// of the board; with `top` or `bottom`, only the best values so far are held.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/spectral/detail/eigenvalues.hpp"
#include "knightgraph/spectral/detail/refine.hpp"

namespace knightgraph::detail::spectral {
namespace {

// Its extra digits, where the platform has them, part the eigenvalues of a very large torus.
using Real = long double;

class Axis {
public:
    explicit Axis(std::int64_t side) : side_(side), versines_(side / 2 + 1) {
        for (std::int64_t turn = 0; turn <= side / 2; ++turn) {
            const Real sine = std::sin(std::numbers::pi_v<Real> * turn / side);
            versines_[turn] = 2 * sine * sine;
        }
    }

    std::int64_t frequencies() const { return side_ / 2 + 1; }
    /// A frequency stands for its negative too.
    std::int64_t copies(std::int64_t frequency) const { return 2 * frequency % side_ == 0 ? 1 : 2; }
    Real versine(std::int64_t step, std::int64_t frequency) const {
        const std::int64_t turn = std::abs(step) % side_ * frequency % side_;
        return versines_[std::min(turn, side_ - turn)];
    }

private:
    std::int64_t side_;
    std::vector<Real> versines_;
};

/// Keeps the `count` largest values that it is given (all, for 0), with equal ones merged.
class Collector {
public:
    struct Level {
        Real value = 0;
        std::int64_t multiplicity = 0;
    };

    Collector(std::int64_t count, Real tolerance) : count_(count), tolerance_(tolerance) {}

    void add(Real value, std::int64_t multiplicity) {
        if (value >= floor_) {
            levels_.push_back({std::abs(value) <= tolerance_ ? 0 : value, multiplicity});
            if (count_ > 0 && levels_.size() > 2 * merged_ + 1024) {
                merge();
            }
        }
    }

    const std::vector<Level>& merge() {
        std::ranges::sort(levels_, std::ranges::greater(), &Level::value);
        merged_ = 0;
        std::int64_t total = 0;
        for (std::size_t next = 0; next < levels_.size() && (count_ == 0 || total < count_);) {
            Level level{levels_[next].value, 0};
            for (; next < levels_.size() && levels_[next].value >= level.value - tolerance_;
                 ++next) {
                level.multiplicity += levels_[next].multiplicity;
            }
            levels_[merged_++] = level;
            total += level.multiplicity;
        }
        levels_.resize(merged_);
        if (count_ > 0 && total >= count_) {
            floor_ = levels_.back().value - tolerance_;
        }
        return levels_;
    }

private:
    std::int64_t count_;
    Real tolerance_;
    Real floor_ = std::numeric_limits<Real>::lowest();
    std::size_t merged_ = 0;
    std::vector<Level> levels_;
};

}  // namespace

std::vector<Eigenvalue> torus_spectrum(const Board& board, const Piece& piece,
                                       const SpectrumOptions& options, const Control& control) {
    const std::vector<Square> moves = distinct_moves(board, piece);
    const auto degree = static_cast<Real>(moves.size());
    const Real scale = options.matrix == MatrixKind::normalized && !moves.empty() ? 1 / degree : 1;
    const Real sign = options.bottom > 0 ? -1 : 1;
    Collector collector(std::max(options.top, options.bottom),
                        64 * std::numeric_limits<Real>::epsilon() * degree * scale);
    const Axis across(board.columns());
    const Axis down(board.rows());
    std::vector<Real> fixed(moves.size());
    for (std::int64_t k = 0; k < down.frequencies(); ++k) {
        control.report("eigenvalues", k, down.frequencies());
        std::ranges::transform(moves, fixed.begin(),
                               [&](Square move) { return down.versine(move.y, k); });
        for (std::int64_t j = 0; j < across.frequencies(); ++j) {
            Real sum = 0;
            for (std::size_t move = 0; move < moves.size(); ++move) {
                sum += fixed[move] + across.versine(moves[move].x, j) * (1 - fixed[move]);
            }
            const Real value = options.matrix == MatrixKind::adjacency ? degree - sum : sum * scale;
            collector.add(sign * value, across.copies(j) * down.copies(k));
        }
    }
    std::vector<Eigenvalue> result;
    for (const Collector::Level& level : collector.merge()) {
        const Real value = sign * level.value;
        const auto high = static_cast<double>(value);
        result.push_back(
            {sum_for_print(high, static_cast<double>(value - high)), level.multiplicity});
    }
    if (options.bottom > 0) {
        std::ranges::reverse(result);
    }
    return result;
}

}  // namespace knightgraph::detail::spectral
