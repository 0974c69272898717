// Orthogonal reduction of a block to a tridiagonal matrix, without leaving its band.
//
// Each Householder reflection clears one column and makes a bulge lower down, which the next
// reflections chase off the end. With n rows and bandwidth b that takes 8 n^2 b operations on data
// that stays in cache, against 4 n^3 / 3 for a dense matrix. A bipartite block [0 B; B' 0] has the
// singular values of B and their negatives as eigenvalues, so B alone is made bidiagonal, for a
// quarter of the work. B'B is never formed: that would halve the digits of small eigenvalues.
#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/spectral/detail/blocks.hpp"
#include "knightgraph/spectral/detail/meter.hpp"

namespace knightgraph::detail::spectral {

using SparseRows = Eigen::SparseMatrix<double, Eigen::RowMajor, std::ptrdiff_t>;

/// W^(-1/2) K W^(-1/2), which is symmetric and has the block's eigenvalues.
SparseRows symmetric_matrix(const Block& block);

struct Tridiagonal {
    std::vector<double> diagonal;
    /// Entry (i, i-1); the first is 0.
    std::vector<double> below;

    std::size_t size() const { return diagonal.size(); }
    SparseRows matrix() const;
    /// The `count` largest eigenvalues, largest first. The norm must be at most `bound`.
    std::vector<double> largest(std::size_t count, double bound, Meter& meter) const;
};

/// Where a block's rows lie in the band matrix that is reduced.
struct BandLayout {
    explicit BandLayout(const Block& block);

    /// If so the band holds B, padded with zeros to be square and lower triangular.
    bool bipartite = false;
    std::size_t size = 0;
    std::size_t bandwidth = 0;
    /// For each row of the block, a row of the band, or else `size` plus a column of B.
    std::vector<std::size_t> place;
    /// How many eigenvalues, from the largest down, fix the rest.
    std::size_t needed = 0;

    /// The size of the tridiagonal matrix.
    std::size_t order() const { return bipartite ? 2 * size : size; }
};

class Reduction {
public:
    /// Keeping the reflections takes size * order * 4 bytes.
    Reduction(const Block& block, const BandLayout& layout, bool keep_reflections, Meter& meter);

    const Tridiagonal& tridiagonal() const { return tridiagonal_; }
    /// Turns eigenvectors of the tridiagonal matrix into those of symmetric_matrix(block).
    void restore(std::span<Eigen::VectorXd> vectors) const;

private:
    struct Reflection {
        std::size_t first = 0;
        std::size_t length = 0;
        double tau = 0;
    };
    class Band;
    void clear_column(Band& band, std::size_t column);
    void keep(const Reflection& reflection);

    const BandLayout& layout_;
    bool keeps_;
    std::vector<double> direction_;  // of the present reflection, padded with zeros
    std::vector<Reflection> reflections_;
    std::vector<double> directions_;  // of all the reflections, end to end
    Tridiagonal tridiagonal_;
};

}  // namespace knightgraph::detail::spectral
