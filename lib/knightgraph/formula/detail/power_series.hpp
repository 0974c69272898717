// The first terms of a Laurent series whose coefficients are any numbers of the language, for the
// generating functions that are no quotient of polynomials over the rationals.
//
// Each function of a series comes from a differential equation that it obeys, which gives a term
// from those before it (Knuth, The Art of Computer Programming, section 4.7).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "knightgraph/formula/detail/scalar.hpp"

namespace knightgraph::detail {

/// An empty result means that the function has no such series about 0, or that too few terms are
/// known to tell.
class PowerSeries {
public:
    /// x^shift times the constant, to so many terms. The arithmetic must outlive it.
    PowerSeries(Arithmetic& arithmetic, const Scalar& constant, std::int64_t shift,
                std::size_t terms);

    PowerSeries operator+(const PowerSeries& other) const;
    PowerSeries operator*(const PowerSeries& other) const;
    std::optional<PowerSeries> power(const Scalar& exponent) const;
    /// For exp, log, sqrt, sin, cos and tan.
    std::optional<PowerSeries> apply(Op op) const;

    /// Empty if it is past the known terms.
    std::optional<Scalar> coefficient(std::int64_t index) const;

private:
    /// Drops the leading terms that are 0.
    PowerSeries(Arithmetic& arithmetic, std::int64_t shift, std::vector<Scalar> terms);

    std::int64_t end() const { return shift_ + std::ssize(terms_); }
    Scalar combined(Op op, const Scalar& a, const Scalar& b) const;
    /// The sum over k in 1..n of weight(k) * a[k] * b[n-k], where a is 0 but at `places`.
    template <typename Weight>
    Scalar convolved(const std::vector<Scalar>& a, const std::vector<std::size_t>& places,
                     const std::vector<Scalar>& b, std::size_t n, const Weight& weight) const;
    std::optional<PowerSeries> logarithm() const;

    Arithmetic* arithmetic_;
    std::int64_t shift_;  // the power of x of the first term
    std::vector<Scalar> terms_;
};

}  // namespace knightgraph::detail
