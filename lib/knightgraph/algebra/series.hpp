// A generating function: the quotient of two polynomials.
//
// One coefficient comes from the method of Bostan and Mori (doi:10.1137/1.9781611976496.14), which
// halves the index with two products of polynomials, so one far down the series costs no more than
// its own digits demand.
//
// If N/D is in lowest terms and D divides (1 - x^P)^k, then from the index deg N - deg D + 1 on the
// coefficients are a polynomial of degree under k on each residue class modulo P. So k values
// determine each class.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "knightgraph/algebra/polynomial.hpp"

namespace knightgraph::detail::algebra {

/// Arithmetic throws LimitError before it makes a polynomial that is too large.
class Series {
public:
    explicit Series(const Rational& constant)
        : Series({Rational(numerator(constant))}, {Rational(denominator(constant))}) {}
    /// `bottom` must not be 0.
    Series(Polynomial top, Polynomial bottom) : top_(std::move(top)), bottom_(std::move(bottom)) {}
    /// The series x.
    static Series variable() { return {{0, 1}, {1}}; }

    const Polynomial& top() const { return top_; }
    const Polynomial& bottom() const { return bottom_; }
    /// With no common factor, and 1 as the lowest coefficient of the bottom.
    Series lowest_terms() const;

    Series operator+(const Series& other) const;
    Series operator*(const Series& other) const;
    /// Empty for the series 0.
    std::optional<Series> inverse() const;
    /// Empty for a negative power of 0.
    std::optional<Series> power(std::int64_t exponent) const;

    /// Of x^index in the Laurent series about 0. Adds an estimate of its nanoseconds to `steps`.
    Rational coefficient(std::int64_t index, double& steps) const;

    // The rest are for a power series: bottom()[0] must not be 0.
    std::vector<Rational> first_terms(std::size_t count) const;
    /// The index from which the coefficients have no part from a polynomial.
    std::size_t threshold() const;
    /// a(n) for n >= first + threshold(), where a(first) is the constant term. Empty unless the
    /// poles are roots of unity, and the period and the degree are within the limits.
    std::optional<QuasiPolynomial> quasi_polynomial(std::size_t max_period,
                                                    std::size_t highest_degree,
                                                    std::int64_t first = 0) const;

private:
    Polynomial top_;
    Polynomial bottom_;
};

}  // namespace knightgraph::detail::algebra
