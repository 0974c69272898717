// A real number as a midpoint and a bound on its error, so that a comparison or a rounding knows
// whether it is sure.
//
// Where zero or an integer lies within the error, the number is taken to be that: for certain if
// its exact form shows it, and else in doubt. A doubt is allowed for an error under 1e-100, or one
// that comes from the tolerance of a measured real; a larger one is refused. Before either is
// final, the evaluation is repeated with the bits that the number asks for.
#pragma once

#include <cstddef>
#include <optional>

#include "knightgraph/formula/detail/exact_form.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/value.hpp"

// MPFR declares its functions of GMP's types only if gmp.h comes first.
#include <mpfr.h>

namespace knightgraph::detail {

/// No number in a formula, and no part of a fraction, has more bits: about 315,000 digits.
inline constexpr std::size_t max_number_bits = std::size_t{1} << 20;

/// Throws LimitError if `bits` is past that.
void require_magnitude(double bits);

/// The refusal of a real that is not known well enough.
class Imprecise : public LimitError {
public:
    explicit Imprecise(long bits);

    long wanted_bits;
};

/// Sets the bits of the midpoints that this thread makes, for as long as it lives.
class WorkingPrecision {
public:
    explicit WorkingPrecision(long bits);
    ~WorkingPrecision();
    WorkingPrecision(const WorkingPrecision&) = delete;
    WorkingPrecision& operator=(const WorkingPrecision&) = delete;

    static long bits();

private:
    long outer_;
};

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
    Real power(const Rational& exponent) const;
    /// The rest take any sign.
    Real abs() const;
    Real exp() const;
    Real sin() const;
    Real cos() const;

    /// 0 if zero is within the error.
    int sign() const;
    /// The integer within the error, if there is one.
    std::optional<Integer> integer() const;
    /// Whether it is known to be exactly that.
    bool is_surely(const Integer& value) const { return origin_.form.is_surely(value); }
    bool is_measured() const { return origin_.is_measured; }
    /// The precision at which a doubt about it is worth another try; 0 if none would help.
    long wanted_bits() const;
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

    struct Origin {
        ExactForm form{};
        bool is_measured = false;
        long length = 0;  // the bits of the longest, largest or smallest number on the way to it
    };
    Origin origin_of(ExactForm form, const Real& other) const;

    static Float apply(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), const Float& a);
    static Float apply(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t),
                       const Float& a, const Float& b);
    /// Adds the error of rounding the midpoint.
    Real(Float middle, Float error, Origin origin);
    bool covers(const Float& offset) const;
    Real periodic(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) const;

    Float middle_;
    Float error_;
    Origin origin_;
};

}  // namespace knightgraph::detail
