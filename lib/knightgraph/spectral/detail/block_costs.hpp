// The cost of each method on one block, from its rows (`size`) and its bandwidth (`width`).
//
// Each formula is the method's count of operations. Its numbers are nanoseconds, or bytes, fitted
// to runs of the knight on one x86-64 core. They choose among methods and never change a result.
#pragma once

#include <algorithm>
#include <cmath>

#include "knightgraph/spectral/detail/libraries.hpp"
#include "knightgraph/support/cost.hpp"

namespace knightgraph::detail::spectral {

/// GMP holds no number of more than 2^31 words, which this is well short of.
inline constexpr double max_number_bytes = 0x1p33;

/// size^2 / width reflections of width^2 entries each, and the overhead of a narrow one.
inline double reduction_steps(double size, double width) { return size * size * (width + 16) / 3; }

/// Some fifty halvings for each of `count` eigenvalues, each a pass of a quarter step a row.
inline double bisection_steps(double size, double count) { return 12 * size * count; }

/// For each row, the steps to carry one eigenvector back through the reduction's reflections.
inline double restoring_steps(double size) { return size / 14 + 60; }

/// Whether that is cheaper than elimination on the band, which takes width^2 a row.
inline bool keeps_reflections(double size, double width) {
    return width * width > restoring_steps(size);
}

/// One eigenvector by the cheaper way, and 60 a row for its Rayleigh quotient.
inline double refinement_steps(double size, double width) {
    return size * (60 + std::min(width * width, restoring_steps(size)));
}

/// All the eigenvalues. The memory is ten copies of the band, and a batch of vectors to refine.
inline Cost band_cost(double size, double width, bool bipartite) {
    constexpr double setup_steps = 5000;
    constexpr double share_refined = 1.0 / 8;
    const double needed = bipartite ? size / 2 : size;
    const double reflection_bytes = keeps_reflections(size, width) ? 5 * size * needed : 0;
    return {setup_steps + reduction_steps(needed, width) + bisection_steps(size, needed) +
                share_refined * needed * refinement_steps(size, width),
            size * (80 * width + 1500) + reflection_bytes};
}

/// Eigen's solver, with vectors: a step for each of size^3, in four matrices of doubles.
inline Cost dense_cost(double size) {
    return {1000 + size * size * (size + 100), 32 * size * size};
}

/// One eigenpair by the Chebyshev filter. Its products grow with the length, size / width.
inline double polynomial_run_steps(double size, double width, double degree) {
    constexpr double steps_an_entry = 0.7;
    const double products = 500 + 8 * size / std::max(width, 1.0);
    return products * size * degree * steps_an_entry;
}

/// One eigenpair by the shifted inverse: two triangular solves and Lanczos's own work each time.
inline double inverse_run_steps(double size, double width) {
    return 2 * krylov_size * size * (2 * width + 50);
}

/// The factorisations that bisect for a good shift.
inline double inverse_setup_steps(double size, double width) {
    constexpr double halvings = 30;
    return halvings * size * (width * width / 2 + 20);
}

/// Judged on two eigenpairs of a knight's graph.
inline bool prefers_inverse(double size, double width) {
    return inverse_setup_steps(size, width) + 2 * inverse_run_steps(size, width) <
           2 * polynomial_run_steps(size, width, 8);
}

/// The largest `pairs` eigenpairs. Each run is kept at right angles to those before it.
inline Cost descent_cost(double size, double width, double degree, double pairs) {
    const double deflation = 100 * size * pairs * pairs;
    const double bytes = size * (8 * (pairs + 2 * krylov_size) + 16 * degree);
    if (prefers_inverse(size, width)) {
        return {
            inverse_setup_steps(size, width) + pairs * inverse_run_steps(size, width) + deflation,
            bytes + 24 * size * width};
    }
    return {pairs * polynomial_run_steps(size, width, degree) + deflation, bytes};
}

/// Modulo one prime: for each row an inverse, `width` reductions and width^2 / 2 products.
inline double elimination_steps(double size, double width) {
    return size * (200 + width * (10 + width / 2));
}

/// Modulo one prime: `size` sparse products. The root stands for restarts at repeated eigenvalues.
inline double recurrence_steps(double size, double degree) {
    return size * size * (10 + degree + std::sqrt(size) / 4);
}

/// How many primes, of 50 bits, a minor or a coefficient of such a block needs.
inline double prime_count(double size, double degree) {
    return 1 + size * std::log2(degree + 1) / 50;
}

}  // namespace knightgraph::detail::spectral
