// A real number as a midpoint of 1024 bits and a bound on its error, so that a comparison or a
// rounding knows whether it is sure.
//
// Where zero or an integer lies within the error, the number is taken to be that. This is allowed
// for an error under 1e-100, or one that comes from the stated tolerance of a measured real; a
// larger one is refused.
#pragma once

#include <cstddef>
#include <optional>

#include "knightgraph/support/value.hpp"

// MPFR declares its functions of GMP's types only if gmp.h comes first.
#include <mpfr.h>

namespace knightgraph::detail {

/// No number in a formula, and no part of a fraction, has more bits: about 315,000 digits.
inline constexpr std::size_t max_number_bits = std::size_t{1} << 20;

/// Throws LimitError if `bits` is past that.
void require_magnitude(double bits);

class Real {
public:
    static Real exact(const Rational& value);
    /// A floating result of a function, trusted to its own error, or else to real_tolerance.
    static Real measured(const Value& value);
    static Real pi();

    Real operator-() const;
    Real operator+(const Real& other) const;
    Real operator*(const Real& other) const;
    /// Needs a sign that is not 0.
    Real inverse() const;
    /// Needs a sign that is not negative.
    Real sqrt() const;
    /// Needs a positive sign.
    Real log() const;
    Real exp() const;
    Real sin() const;
    Real cos() const;

    /// 0 if zero is within the error.
    int sign() const;
    /// The integer within the error, if there is one.
    std::optional<Integer> integer() const;
    /// Of the midpoint.
    Integer floor() const;
    /// Infinite past the range of a double.
    double to_double() const;

private:
    class Float {
    public:
        Float();
        Float(const Float& other);
        Float(Float&& other) noexcept;
        Float& operator=(Float other) noexcept;
        ~Float();
        operator mpfr_ptr() { return value_; }
        operator mpfr_srcptr() const { return value_; }

    private:
        mpfr_t value_;
    };

    static Float apply(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), const Float& a);
    static Float apply(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t),
                       const Float& a, const Float& b);
    /// Adds the error of rounding the midpoint.
    Real(Float middle, Float error, bool measured);
    bool covers(const Float& offset) const;
    Real periodic(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) const;

    Float middle_;
    Float error_;
    bool measured_;
};

}  // namespace knightgraph::detail
