// The largest eigenpairs of a sparse block, one at a time from the top.
//
// A Krylov space holds only one vector of each eigenspace, so Lanczos asked for several eigenvalues
// loses repeats. Here each run has a fresh start, works at right angles to the vectors found so
// far, and is asked for one pair: so no eigenvalue that is still missing exceeds the latest.
//
// The top of a large board's spectrum is crowded. Lanczos therefore runs on a function of the
// matrix that spreads it out: a Chebyshev polynomial, or for a long thin board a shifted inverse.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <optional>

#include "knightgraph/spectral/detail/refine.hpp"
#include "knightgraph/spectral/detail/solvers.hpp"

namespace knightgraph::detail::spectral {

class Descent {
public:
    /// It gives up once it has spent `budget` steps.
    Descent(const Block& block, const Bounds& bounds, double budget, Meter& meter);
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;

    /// No eigenvalue outside `found` is above this.
    double ceiling(const Modes& found) const {
        return found.values.empty() ? top_ : found.values.back();
    }
    /// Adds the next pair to `found`, which holds those before it. False if it gave up.
    bool extend(Modes& found);

private:
    struct Filter {
        std::function<void(Eigen::VectorXd&)> apply;
        double steps = 0;
    };
    void factor_inverse();
    Filter inverse_filter();
    Filter polynomial_filter(const Modes& found, const Eigen::VectorXd& start);
    double estimate_next(const Modes& found, Eigen::VectorXd vector);
    void recur(const Eigen::VectorXd& current, double centre, double scale,
               Eigen::VectorXd& other) const;

    const Block& block_;
    Bounds bounds_;
    double budget_;
    Meter& meter_;
    SparseRows matrix_;
    std::optional<ShiftedBand> inverse_;
    double top_;  // no eigenvalue is above it
};

}  // namespace knightgraph::detail::spectral
