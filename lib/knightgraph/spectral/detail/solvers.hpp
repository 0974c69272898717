// The eigensolvers for one block.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "knightgraph/spectral/detail/block_costs.hpp"
#include "knightgraph/spectral/detail/blocks.hpp"
#include "knightgraph/spectral/detail/meter.hpp"
#include "knightgraph/spectral/estimates.hpp"

namespace knightgraph::detail::spectral {

/// An interval that holds every eigenvalue.
struct Bounds {
    double low = 0;
    double high = 0;

    double norm() const { return std::max({-low, high, 1.0}); }
    /// The band solver's error on a block of this size: three times the worst that has been seen.
    double error(double size) const { return (12 + std::sqrt(size) * 0.6) * 0x1p-52 * norm(); }
    /// Values further apart than this surely differ, and one this near 0 counts as 0.
    double margin() const { return 1e-13 * norm(); }
    /// Refined values this close count as one.
    double tolerance() const { return 1e-15 * norm(); }
};

/// Eigenvalues of a block, and perhaps unit eigenvectors of symmetric_matrix(block) to match.
struct Modes {
    std::vector<double> values;
    std::vector<Eigen::VectorXd> vectors;
};

/// All the eigenpairs, by Eigen. `matrix` is symmetric_matrix(block).
Modes dense_modes(const Block& block, const Eigen::MatrixXd& matrix);

/// All the eigenvalues: by band reduction and bisection, or with vectors by dense_modes. Throws
/// LimitError, which names the work `name`, if that does not fit.
Modes all_modes(const Block& block, const Bounds& bounds, bool with_vectors, std::string_view name,
                Meter& meter);

/// One of the values of all_modes, correct to its last place.
double refined(const Block& block, double value, const Bounds& bounds);

Cost all_modes_cost(const Block& block, bool with_vectors);

}  // namespace knightgraph::detail::spectral
