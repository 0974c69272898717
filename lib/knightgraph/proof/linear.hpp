// Affine forms with integer coefficients, in variables numbered from 0.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "knightgraph/algebra/multivariate.hpp"
#include "knightgraph/support/division.hpp"

namespace knightgraph::detail::proof {

using Vector = std::vector<Integer>;
using Polynomial = algebra::MultiPolynomial;
using algebra::max_degree, algebra::max_variables, algebra::ratio;

struct Linear {
    Vector slopes;  ///< the last is never 0
    Integer constant = 0;

    static Linear variable(std::size_t index);
    /// Restores the rule for `slopes` after they are edited.
    void trim();

    bool is_constant() const { return slopes.empty(); }
    Integer slope(std::size_t index) const;
    /// The first slope that is not 0. The form must not be constant.
    const Integer& leading() const;
    /// The greatest common divisor of the slopes.
    Integer content() const;
    /// The growth along a direction, and the value at a point.
    Integer along(std::span<const Integer> direction) const;
    Integer at(std::span<const Integer> point) const { return along(point) + constant; }

    friend bool operator==(const Linear& left, const Linear& right) = default;
};

bool operator<(const Linear& left, const Linear& right);
Linear operator+(Linear left, const Linear& right);
Linear operator-(const Linear& left, const Linear& right);
Linear operator+(Linear form, const Integer& constant);
Linear operator-(Linear form, const Integer& constant);
Linear operator*(Linear form, const Integer& factor);
Linear operator-(Linear form);

/// A linear polynomial times its denominator.
Linear scaled_linear(const Polynomial& polynomial);
std::vector<Linear> scaled_linear(const std::vector<Polynomial>& polynomials);
/// The form with coprime slopes that is at least 0 at the same integer points.
Linear tightened(Linear bound);
/// The form that is at least 0 at exactly the other integer points.
Linear opposite(const Linear& bound);
/// Whether the slopes of one are those of the other with their signs changed.
bool are_opposed(const Linear& left, const Linear& right);

/// `form` is a multiple of `modulus`; so a modulus of 0 makes an equation.
struct Congruence {
    Linear form;
    Integer modulus = 0;

    bool holds_at(std::span<const Integer> point) const;
};

}  // namespace knightgraph::detail::proof
