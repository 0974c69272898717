// Polynomials with exact coefficients, as `guess` needs them: interpolation and cyclotomic factors.
#pragma once

#include <boost/math/tools/polynomial.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

/// The constant term comes first; the zero polynomial has no terms.
using RationalPolynomial = boost::math::tools::polynomial<Rational>;

/// The coefficient of x^power, which is 0 past the degree.
Rational coefficient_of(const RationalPolynomial& polynomial, std::size_t power);

Rational value_at(const RationalPolynomial& polynomial, std::int64_t x);

/// The polynomial of least degree that takes `values` at first, first + step, and so on.
RationalPolynomial interpolate_evenly(std::span<const Rational> values, std::int64_t first,
                                      std::int64_t step);

struct PolynomialFactor {
    RationalPolynomial base;
    std::size_t power = 1;
    std::size_t root_order = 0;  ///< k for the kth cyclotomic polynomial, and 0 for any other
};

/// The cyclotomic factors of order at most `max_order`, then what is left unless that is 1. The
/// polynomial and each factor have the constant term 1.
std::vector<PolynomialFactor> cyclotomic_factors(RationalPolynomial polynomial,
                                                 std::size_t max_order);

}  // namespace knightgraph::detail
