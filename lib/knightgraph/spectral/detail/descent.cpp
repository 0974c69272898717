#include "knightgraph/spectral/detail/descent.hpp"

#include <algorithm>
#include <cmath>

#include "knightgraph/spectral/detail/libraries.hpp"

namespace knightgraph::detail::spectral {
namespace {

void project_out(const Modes& found, Eigen::VectorXd& vector) {
    for (const Eigen::VectorXd& known : found.vectors) {
        vector -= known.dot(vector) * known;
    }
}

}  // namespace

Descent::Descent(const Block& block, const Bounds& bounds, double budget, Meter& meter)
    : block_(block),
      bounds_(bounds),
      budget_(budget),
      meter_(meter),
      matrix_(symmetric_matrix(block)),
      top_(bounds.high) {
    if (prefers_inverse(block.size(), block.bandwidth)) {
        factor_inverse();
    }
}

bool Descent::extend(Modes& found) {
    const auto known = static_cast<double>(found.vectors.size());
    const double size = block_.size();
    if (budget_ <= 0 || 2 * (known + krylov_size) > size) {
        return false;
    }
    Eigen::VectorXd start = random_vector(block_.size(), found.vectors.size());
    project_out(found, start);
    const Filter filter = inverse_ ? inverse_filter() : polynomial_filter(found, start);
    const double steps = filter.steps + size * (2 * known + 2 * krylov_size);
    const auto apply = [&](Eigen::VectorXd& vector) {
        project_out(found, vector);
        filter.apply(vector);
        project_out(found, vector);
        budget_ -= steps;
        meter_.advance(steps);
    };
    std::optional<Eigen::VectorXd> vector = leading_vector(apply, start, budget_ / steps);
    if (!vector) {
        return false;
    }
    project_out(found, *vector);
    *vector /= vector->norm();
    const double value = rayleigh_quotient(block_, *vector);
    Eigen::VectorXd residual = Eigen::VectorXd::Zero(block_.size());
    recur(*vector, value, 1, residual);
    constexpr double max_residual = 1e-11;
    if (!(residual.norm() <= max_residual * bounds_.norm())) {
        return false;
    }
    found.values.push_back(value);
    found.vectors.push_back(std::move(*vector));
    return true;
}

/// other = scale (M - centre) current - other.
void Descent::recur(const Eigen::VectorXd& current, double centre, double scale,
                    Eigen::VectorXd& other) const {
    for (Eigen::Index row = 0; row < matrix_.rows(); ++row) {
        double sum = -centre * current[row];
        for (SparseRows::InnerIterator entry(matrix_, row); entry; ++entry) {
            sum += entry.value() * current[entry.col()];
        }
        other[row] = scale * sum - other[row];
    }
}

/// Finds a shift about as near the top as the eigenvalues there are to each other.
void Descent::factor_inverse() {
    const double size = block_.size();
    const double width = block_.bandwidth;
    const double gap = std::max(0.1 * bounds_.norm() * std::pow(width / size, 2), bounds_.margin());
    inverse_.emplace(matrix_, block_.bandwidth);
    for (double low = bounds_.low; top_ - low > gap;) {
        const double middle = (low + top_) / 2;
        (inverse_->factor_definite(middle) ? top_ : low) = middle;
        meter_.advance(size * width * width / 2);
    }
    top_ += gap;
    if (!inverse_->factor_definite(top_)) {
        budget_ = 0;
    }
}

Descent::Filter Descent::inverse_filter() {
    return {[this](Eigen::VectorXd& vector) { inverse_->solve(vector); },
            2.0 * block_.size() * block_.bandwidth};
}

/// A lower bound on the largest eigenvalue that is left, from a few plain Lanczos steps.
double Descent::estimate_next(const Modes& found, Eigen::VectorXd vector) {
    constexpr int steps = 40;
    Tridiagonal projected;
    Eigen::VectorXd other = Eigen::VectorXd::Zero(vector.size());
    vector.normalize();
    for (double length = 0; projected.size() < steps;) {
        other *= length;
        recur(vector, 0, 1, other);
        projected.below.push_back(length);
        projected.diagonal.push_back(vector.dot(other));
        other -= projected.diagonal.back() * vector;
        project_out(found, other);
        length = other.norm();
        if (length < 1e-6) {  // the Krylov space has ended
            break;
        }
        other /= length;
        vector.swap(other);
    }
    return projected.largest(1, bounds_.norm(), meter_).front();
}

/// The polynomial stays within [-1, 1] up to a cut just under the wanted eigenvalue, and rises from
/// there, so the wanted one is still the largest.
Descent::Filter Descent::polynomial_filter(const Modes& found, const Eigen::VectorXd& start) {
    constexpr double full_degree = 24;
    const double range = bounds_.high - bounds_.low;
    const double cut = estimate_next(found, start) - range / (2 * full_degree * full_degree);
    // A hundredth to spare below, so that rounding leaves no eigenvalue outside.
    const double radius = (cut - bounds_.low + range / 100) / 2;
    const double centre = cut - radius;
    int degree = full_degree;
    if (!found.values.empty()) {
        // Rounding errors along the vectors found must not grow by more than e^8.
        const double growth = std::acosh(std::max((found.values[0] - centre) / radius, 1.001));
        degree = static_cast<int>(std::clamp(8 / growth, 1.0, full_degree));
    }
    const auto apply = [this, degree, centre, radius](Eigen::VectorXd& vector) {
        Eigen::VectorXd other = Eigen::VectorXd::Zero(vector.size());
        for (int power = 1; power <= degree; ++power) {
            recur(vector, centre, (power == 1 ? 1 : 2) / radius, other);
            vector.swap(other);
        }
    };
    return {apply, 0.6 * degree * static_cast<double>(matrix_.nonZeros())};
}

}  // namespace knightgraph::detail::spectral
