#include "knightgraph/formula/detail/real.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "knightgraph/formula/program.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr long usual_precision = 1024;
/// Numbers of b bits can be 2^-b apart, and their differences can cancel a few times over.
constexpr long bits_per_length = 4;
constexpr long spare_bits = 400;
constexpr long max_precision = static_cast<long>(max_number_bits) + 4 * usual_precision;
thread_local long precision = usual_precision;
constexpr double negligible_error = 1e-100;
/// The sine of a measured real that is vaguer than this says too little to be worth giving.
constexpr double greatest_angle_error = 1e-3;

/// MPFR keeps constants for each thread, and does not free them when the thread ends.
struct ConstantsOfThread {
    ~ConstantsOfThread() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

}  // namespace

Imprecise::Imprecise(long bits)
    : LimitError(
          "a real number in the formula is not known to enough digits to round or compare; use "
          "smaller values, or an exact form"),
      wanted_bits(bits) {}

WorkingPrecision::WorkingPrecision(long bits) : outer_(std::exchange(precision, bits)) {}
WorkingPrecision::~WorkingPrecision() { precision = outer_; }
long WorkingPrecision::bits() { return precision; }

void require_magnitude(double bits) {
    if (!(bits <= static_cast<double>(max_number_bits))) {
        throw LimitError(fmt::format(
            "a number in the formula would be too large: the limit is {} bits (about 315,000 "
            "digits); use smaller values",
            max_number_bits));
    }
}

Real::Float::Float() {
    thread_local const ConstantsOfThread constants;
    mpfr_init2(value_, precision);
    mpfr_set_zero(value_, 1);
}
Real::Float::Float(const Float& other) : Float() { mpfr_set(value_, other, MPFR_RNDN); }
Real::Float::Float(Float&& other) noexcept : Float() { mpfr_swap(value_, other.value_); }
Real::Float& Real::Float::operator=(Float other) noexcept {
    mpfr_swap(value_, other.value_);
    return *this;
}
Real::Float::~Float() { mpfr_clear(value_); }

Real::Float Real::apply(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), const Float& a) {
    Float result;
    function(result, a, MPFR_RNDN);
    return result;
}

Real::Float Real::apply(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t),
                        const Float& a, const Float& b) {
    Float result;
    function(result, a, b, MPFR_RNDN);
    return result;
}

Real::Origin Real::origin_of(ExactForm form, const Real& other) const {
    return {std::move(form), is_measured() || other.is_measured(),
            std::max(origin_.length, other.origin_.length)};
}

long Real::wanted_bits() const {
    if (is_measured()) {
        return 0;
    }
    const long first_try = origin_.length + spare_bits;
    return std::min(
        precision < first_try ? first_try : bits_per_length * origin_.length + spare_bits,
        max_precision);
}

Real::Real(Float middle, Float error, Origin origin)
    : middle_(std::move(middle)), error_(std::move(error)), origin_(std::move(origin)) {
    Float rounding = apply(mpfr_abs, middle_);
    mpfr_div_2ui(rounding, rounding, precision - 4, MPFR_RNDU);
    mpfr_abs(error_, error_, MPFR_RNDU);
    mpfr_add(error_, error_, rounding, MPFR_RNDU);
    if (mpfr_number_p(error_) == 0) {
        require_magnitude(HUGE_VAL);
    }
    if (mpfr_zero_p(middle_) == 0) {
        require_magnitude(std::abs(static_cast<double>(mpfr_get_exp(middle_))));
    }
    if (mpfr_cmpabs(middle_, error_) > 0) {
        origin_.length = std::max(origin_.length, std::abs(mpfr_get_exp(middle_)));
    }
}

Real Real::exact(const Rational& value) {
    Float middle;
    const auto* data = value.backend().data();
    mpfr_set_q(middle, data, MPFR_RNDN);
    const auto length =
        std::max(mpz_sizeinbase(mpq_numref(data), 2), mpz_sizeinbase(mpq_denref(data), 2));
    return {std::move(middle), {}, {ExactForm(value), false, static_cast<long>(length)}};
}

Real Real::measured(const Value& value) {
    if (value.error() == 0.0) {
        return exact(Rational(value.to_double()));
    }
    const double usual = real_tolerance * std::max(1.0, std::abs(value.to_double()));
    Float middle;
    Float error;
    mpfr_set_d(middle, value.to_double(), MPFR_RNDN);
    mpfr_set_d(error, value.error().value_or(usual), MPFR_RNDU);
    return {std::move(middle), std::move(error), {{}, true}};
}

Real Real::pi() {
    Float middle;
    mpfr_const_pi(middle, MPFR_RNDN);
    return {std::move(middle), {}, {}};
}

Real Real::operator-() const {
    return {apply(mpfr_neg, middle_), error_,
            origin_of(origin_.form * ExactForm(Rational(-1)), *this)};
}

Real Real::abs() const {
    // Where the sign is unsure, the same error holds about the midpoint's absolute value.
    if (mpfr_cmpabs(middle_, error_) > 0) {
        return mpfr_sgn(middle_) < 0 ? -*this : *this;
    }
    return is_surely(0) ? *this : Real(apply(mpfr_abs, middle_), error_, origin_of({}, *this));
}

Real Real::operator+(const Real& other) const {
    return {apply(mpfr_add, middle_, other.middle_), apply(mpfr_add, error_, other.error_),
            origin_of(origin_.form + other.origin_.form, other)};
}

Real Real::operator*(const Real& other) const {
    const Float reach = apply(mpfr_add, apply(mpfr_abs, middle_), error_);
    return {apply(mpfr_mul, middle_, other.middle_),
            apply(mpfr_add, apply(mpfr_mul, reach, other.error_),
                  apply(mpfr_mul, apply(mpfr_abs, other.middle_), error_)),
            origin_of(origin_.form * other.origin_.form, other)};
}

Real Real::inverse() const {
    Float middle;
    mpfr_ui_div(middle, 1, middle_, MPFR_RNDN);
    const Float least = apply(mpfr_sub, apply(mpfr_abs, middle_), error_);
    return {middle, apply(mpfr_mul, middle, apply(mpfr_div, error_, least)),
            origin_of(origin_.form.power(-1), *this)};
}

Real Real::sqrt() const {
    if (sign() == 0) {
        return {{}, apply(mpfr_sqrt, apply(mpfr_add, error_, error_)), origin_of({}, *this)};
    }
    const Float root = apply(mpfr_sqrt, middle_);
    return {root, apply(mpfr_div, error_, root),
            origin_of(origin_.form.power(Rational(1) / 2), *this)};
}

Real Real::log() const {
    return {apply(mpfr_log, middle_), apply(mpfr_div, error_, apply(mpfr_sub, middle_, error_)),
            origin_of(origin_.form.log(), *this)};
}

Real Real::power(const Rational& exponent) const {
    Real result = (exact(exponent) * log()).exp();
    result.origin_.form = origin_.form.power(exponent);
    return result;
}

Real Real::exp() const {
    require_magnitude(std::abs(mpfr_get_d(middle_, MPFR_RNDN)) + mpfr_get_d(error_, MPFR_RNDU));
    const Float power = apply(mpfr_exp, middle_);
    return {power, apply(mpfr_mul, power, apply(mpfr_expm1, error_)), origin_of({}, *this)};
}

Real Real::periodic(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) const {
    if (mpfr_cmp_d(error_, is_measured() ? greatest_angle_error : negligible_error) > 0) {
        throw Imprecise(wanted_bits());
    }
    return {apply(function, middle_), error_, origin_of({}, *this)};
}

Real Real::sin() const { return periodic(mpfr_sin); }
Real Real::cos() const { return periodic(mpfr_cos); }

bool Real::covers(const Float& offset) const {
    if (mpfr_cmpabs(offset, error_) > 0) {
        return false;
    }
    if (!is_measured() && mpfr_cmp_d(error_, negligible_error) > 0) {
        throw Imprecise(wanted_bits());
    }
    return true;
}

int Real::sign() const {
    if (covers(middle_)) {
        return 0;
    }
    return mpfr_sgn(middle_) > 0 ? 1 : -1;
}

std::optional<Integer> Real::integer() const {
    if (mpfr_cmp_d(error_, 0.25) > 0) {
        throw Imprecise(wanted_bits());
    }
    const Float nearest = apply(mpfr_rint, middle_);
    if (!covers(apply(mpfr_sub, middle_, nearest))) {
        return std::nullopt;
    }
    Integer result;
    mpfr_get_z(result.backend().data(), nearest, MPFR_RNDN);
    return result;
}

Integer Real::floor() const {
    Integer result;
    mpfr_get_z(result.backend().data(), middle_, MPFR_RNDD);
    return result;
}

double Real::to_double() const {
    if (!is_measured()) {
        if (sign() == 0) {
            return 0;
        }
        // Every digit that is written must be right.
        Float margin;
        mpfr_mul_2ui(margin, error_, 53, MPFR_RNDU);
        if (mpfr_cmpabs(margin, middle_) > 0) {
            throw Imprecise(wanted_bits());
        }
    }
    return mpfr_get_d(middle_, MPFR_RNDN);
}

}  // namespace knightgraph::detail
