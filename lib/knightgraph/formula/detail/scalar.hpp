// The numbers that do not fit a register: big fractions, quadratic surds, and reals.
//
// Arithmetic stays exact for as long as it can. Sums, products, quotients and whole powers of
// a + b*sqrt(d) keep that form, and its sign and floor are exact, so Binet's formula and
// floor(n*sqrt(2)) are right at any size.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "knightgraph/formula/comparison.hpp"
#include "knightgraph/formula/detail/real.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

/// a + b*sqrt(d), where b is not 0 and d is positive and no square.
struct Surd {
    Rational a;
    Rational b;
    Integer d;
};

using Scalar = std::variant<Rational, Surd, Real>;

/// Undefined for a real past the range of a double.
Value to_value(const Scalar& number);
/// The longer of the numerator and the denominator; 0 for a real.
double bits_of(const Scalar& number);

/// The operations of the language. An empty result is undefined. They throw LimitError for a result
/// that is too large, before they compute it where that would be slow.
class Arithmetic {
public:
    std::optional<Scalar> apply(Op op, const Scalar& a);
    std::optional<Scalar> apply(Op op, const Scalar& a, const Scalar& b);
    int sign(const Scalar& a);
    std::optional<Integer> integer(const Scalar& a);

    /// How often a real was taken as zero, or as an integer, for being close to it.
    std::int64_t doubts = 0;
    /// The precision that might settle those doubts.
    long wanted_bits = 0;
    /// An estimate of the nanoseconds spent so far.
    double steps = 0;

private:
    Scalar counted(Scalar result);
    void take_as(const Real& real, const Integer& value);
    Scalar extreme(Op op, const Scalar& a, const Scalar& b);
    Scalar add(const Scalar& a, const Scalar& b);
    Scalar multiply(const Scalar& a, const Scalar& b);
    Integer floor(const Scalar& a);
    int compare(const Scalar& a, const Scalar& b);
    std::optional<Scalar> divide(const Scalar& a, const Scalar& b);
    std::optional<Scalar> square_root(const Scalar& a);
    std::optional<Scalar> transcendental(Op op, const Scalar& a);
    std::optional<Scalar> power(const Scalar& base, const Scalar& exponent);
    std::optional<Scalar> whole_power(const Scalar& base, const Integer& exponent);
    std::optional<Scalar> factorial(const Scalar& a);
    std::optional<Scalar> binomial(const Scalar& a, const Scalar& b);
};

}  // namespace knightgraph::detail
