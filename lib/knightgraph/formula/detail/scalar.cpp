#include "knightgraph/formula/detail/scalar.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "knightgraph/formula/program.hpp"
#include "knightgraph/support/division.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// Of a binomial coefficient whose top is no integer, which is a product taken factor by factor.
constexpr long max_binomial_factors = 2000;

// Rough nanoseconds, for estimates. A product of w words takes about w^1.5 steps of a word.
constexpr double allocation_steps = 300;
constexpr double word_steps = 10;
constexpr double comparison_steps = 100;
constexpr double rounding_steps = 1000;
/// A surd or a real takes about so many operations on its parts.
constexpr double parts_of_irrational = 8;
/// A logarithm or the like takes about so many products.
constexpr double products_per_function = 30;

double product_steps(double bits) {
    const double words = bits / 64;
    return allocation_steps + word_steps * words * std::sqrt(words);
}

double transcendental_steps() {
    return products_per_function * product_steps(static_cast<double>(WorkingPrecision::bits()));
}

double length(mpz_srcptr integer) { return static_cast<double>(mpz_sizeinbase(integer, 2)); }

double length(const Rational& fraction) {
    const auto* data = fraction.backend().data();
    return std::max(length(mpq_numref(data)), length(mpq_denref(data)));
}

/// Of the absolute value; 0 for 0.
double log2_of(const Integer& integer) {
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, integer.backend().data());
    return integer == 0 ? 0 : static_cast<double>(exponent) + std::log2(std::abs(mantissa));
}

std::optional<Integer> exact_root(const Integer& value, unsigned long degree) {
    Integer root;
    const bool is_exact = mpz_root(root.backend().data(), value.backend().data(), degree) != 0;
    return is_exact ? std::optional(root) : std::nullopt;
}

std::optional<Rational> exact_root(const Rational& value, unsigned long degree) {
    const auto top = exact_root(Integer(numerator(value)), degree);
    const auto bottom = top ? exact_root(Integer(denominator(value)), degree) : std::nullopt;
    return bottom ? std::optional(Rational(*top) / Rational(*bottom)) : std::nullopt;
}

Scalar surd(Rational a, Rational b, const Integer& d) {
    return b == 0 ? Scalar(std::move(a)) : Scalar(Surd{std::move(a), std::move(b), d});
}

Rational norm(const Surd& x) { return x.a * x.a - x.b * x.b * Rational(x.d); }

Real to_real(const Scalar& number) {
    if (const auto* fraction = std::get_if<Rational>(&number)) {
        return Real::exact(*fraction);
    }
    const auto* x = std::get_if<Surd>(&number);
    if (x == nullptr) {
        return std::get<Real>(number);
    }
    const Real root = Real::exact(x->b) * Real::exact(Rational(x->d)).sqrt();
    if (x->a.sign() * x->b.sign() >= 0) {
        return Real::exact(x->a) + root;
    }
    // The two terms might cancel; those of the conjugate do not.
    return Real::exact(norm(*x)) * (Real::exact(x->a) + -root).inverse();
}

/// The number as a + b*sqrt(d), where b may be 0, if it has that form.
std::optional<Surd> in_field(const Scalar& number, const Integer& d) {
    if (const auto* fraction = std::get_if<Rational>(&number)) {
        return Surd{*fraction, 0, d};
    }
    const auto* x = std::get_if<Surd>(&number);
    if (x == nullptr || x->d == d) {
        return x == nullptr ? std::nullopt : std::optional(*x);
    }
    const auto root = exact_root(x->d * d, 2);
    return root ? std::optional(Surd{x->a, x->b * Rational(*root) / Rational(d), d}) : std::nullopt;
}

/// Both numbers over one square root, if at least one is a surd and they have that form.
std::optional<std::pair<Surd, Surd>> in_one_field(const Scalar& a, const Scalar& b) {
    const auto* some = std::get_if<Surd>(std::holds_alternative<Surd>(a) ? &a : &b);
    if (some == nullptr) {
        return std::nullopt;
    }
    auto x = in_field(a, some->d);
    auto y = in_field(b, some->d);
    return x && y ? std::optional(std::pair(std::move(*x), std::move(*y))) : std::nullopt;
}

Scalar negated(const Scalar& number) {
    if (const auto* x = std::get_if<Surd>(&number)) {
        return Surd{-x->a, -x->b, x->d};
    }
    const auto* fraction = std::get_if<Rational>(&number);
    return fraction != nullptr ? Scalar(-*fraction) : Scalar(-std::get<Real>(number));
}

/// Over a common denominator the surd is (p + q*sqrt(d))/r, and only q*sqrt(d) has a fraction.
Integer floor_of(const Surd& x) {
    const Integer r = denominator(x.a) * denominator(x.b);
    const Integer p = numerator(x.a) * denominator(x.b);
    const Integer q = numerator(x.b) * denominator(x.a);
    const Integer root = sqrt(Integer(q * q * x.d));
    return floor_div(q > 0 ? Integer(p + root) : Integer(p - root - 1), r);
}

/// Whether a fraction is a measured real to within real_tolerance, as a decimal that was copied
/// from a table is, even though the real's own error tells the two apart.
bool is_rounding_of(const Scalar& decimal, const Scalar& measured) {
    const auto* fraction = std::get_if<Rational>(&decimal);
    const auto* real = std::get_if<Real>(&measured);
    if (fraction == nullptr || real == nullptr || denominator(*fraction) == 1 ||
        !real->is_measured()) {
        return false;
    }
    const double value = real->to_double();
    return std::abs(value - fraction->convert_to<double>()) <=
           real_tolerance * std::max(1.0, std::abs(value));
}

Integer whole_binomial(const Integer& n, Integer k) {
    if (n < 0) {
        const Integer mirrored = whole_binomial(k - n - 1, k);
        return k % 2 == 0 ? mirrored : -mirrored;
    }
    if (k > n) {
        return 0;
    }
    k = std::min(k, Integer(n - k));
    require_magnitude(k.convert_to<double>() * (log2_of(n) - log2_of(k)));
    Integer result;
    const auto count = k.convert_to<unsigned long>();
    if (mpz_fits_ulong_p(n.backend().data()) != 0) {
        mpz_bin_uiui(result.backend().data(), n.convert_to<unsigned long>(), count);
    } else {
        mpz_bin_ui(result.backend().data(), n.backend().data(), count);
    }
    return result;
}

}  // namespace

Value to_value(const Scalar& number) {
    const auto* fraction = std::get_if<Rational>(&number);
    if (fraction != nullptr) {
        return *fraction;
    }
    const Real real = to_real(number);
    const double nearest = real.to_double();
    const bool is_lost = !std::isnormal(nearest) && real.sign() != 0;
    return is_lost ? Value() : Value::real(nearest);
}

double bits_of(const Scalar& number) {
    if (const auto* x = std::get_if<Surd>(&number)) {
        return std::max({length(x->a), length(x->b), length(x->d.backend().data())});
    }
    const auto* fraction = std::get_if<Rational>(&number);
    return fraction != nullptr ? length(*fraction) : 0;
}

Scalar Arithmetic::counted(Scalar result) {
    const double bits = bits_of(result);
    require_magnitude(bits);
    steps +=
        product_steps(bits) * (std::holds_alternative<Rational>(result) ? 1 : parts_of_irrational);
    return result;
}

void Arithmetic::take_as(const Real& real, const Integer& value) {
    if (!real.is_surely(value)) {
        ++doubts;
        wanted_bits = std::max(wanted_bits, real.wanted_bits());
    }
}

/// Of two reals too close to order, the greater is (a + b + |a - b|)/2, which leaves no doubt.
Scalar Arithmetic::extreme(Op op, const Scalar& a, const Scalar& b) {
    if (std::holds_alternative<Rational>(a) && std::holds_alternative<Rational>(b)) {
        return (compare(a, b) <= 0) == (op == Op::min) ? a : b;
    }
    const Scalar difference = add(a, negated(b));
    const auto* real = std::get_if<Real>(&difference);
    if (real == nullptr || real->sign() != 0 || real->is_surely(0)) {
        return (sign(difference) <= 0) == (op == Op::min) ? a : b;
    }
    return multiply(add(add(a, b), op == Op::min ? -real->abs() : real->abs()), Rational(1) / 2);
}

Scalar Arithmetic::add(const Scalar& a, const Scalar& b) {
    if (std::holds_alternative<Rational>(a) && std::holds_alternative<Rational>(b)) {
        return counted(std::get<Rational>(a) + std::get<Rational>(b));
    }
    if (const auto both = in_one_field(a, b)) {
        const auto& [x, y] = *both;
        return counted(surd(x.a + y.a, x.b + y.b, x.d));
    }
    return counted(to_real(a) + to_real(b));
}

Scalar Arithmetic::multiply(const Scalar& a, const Scalar& b) {
    if (std::holds_alternative<Rational>(a) && std::holds_alternative<Rational>(b)) {
        return counted(std::get<Rational>(a) * std::get<Rational>(b));
    }
    if (const auto both = in_one_field(a, b)) {
        const auto& [x, y] = *both;
        return counted(surd(x.a * y.a + x.b * y.b * Rational(x.d), x.a * y.b + x.b * y.a, x.d));
    }
    const auto* x = std::get_if<Surd>(&a);
    const auto* y = std::get_if<Surd>(&b);
    if (x != nullptr && y != nullptr && x->a == 0 && y->a == 0) {
        return counted(Surd{0, x->b * y->b, x->d * y->d});
    }
    return counted(to_real(a) * to_real(b));
}

std::optional<Scalar> Arithmetic::divide(const Scalar& a, const Scalar& b) {
    if (sign(b) == 0) {
        return std::nullopt;
    }
    if (const auto* fraction = std::get_if<Rational>(&b)) {
        return multiply(a, Rational(1) / *fraction);
    }
    if (const auto* x = std::get_if<Surd>(&b)) {
        const Rational scale = norm(*x);
        return multiply(a, Surd{x->a / scale, -x->b / scale, x->d});
    }
    return multiply(a, std::get<Real>(b).inverse());
}

int Arithmetic::sign(const Scalar& a) {
    if (const auto* fraction = std::get_if<Rational>(&a)) {
        return fraction->sign();
    }
    if (const auto* x = std::get_if<Surd>(&a)) {
        return x->a.sign() != x->b.sign() && norm(*x) > 0 ? x->a.sign() : x->b.sign();
    }
    const int result = std::get<Real>(a).sign();
    if (result == 0) {
        take_as(std::get<Real>(a), 0);
    }
    return result;
}

int Arithmetic::compare(const Scalar& a, const Scalar& b) {
    if (std::holds_alternative<Rational>(a) && std::holds_alternative<Rational>(b)) {
        steps += comparison_steps;
        return std::get<Rational>(a).compare(std::get<Rational>(b));
    }
    return sign(add(a, negated(b)));
}

std::optional<Integer> Arithmetic::integer(const Scalar& a) {
    if (const auto* real = std::get_if<Real>(&a)) {
        auto result = real->integer();
        if (result) {
            take_as(*real, *result);
        }
        return result;
    }
    const auto* fraction = std::get_if<Rational>(&a);
    if (fraction == nullptr || denominator(*fraction) != 1) {
        return std::nullopt;
    }
    return Integer(numerator(*fraction));
}

Integer Arithmetic::floor(const Scalar& a) {
    steps += rounding_steps;
    if (const auto* fraction = std::get_if<Rational>(&a)) {
        return floor_div(numerator(*fraction), denominator(*fraction));
    }
    if (const auto* x = std::get_if<Surd>(&a)) {
        return floor_of(*x);
    }
    const auto whole = integer(a);
    return whole ? *whole : std::get<Real>(a).floor();
}

std::optional<Scalar> Arithmetic::square_root(const Scalar& a) {
    if (sign(a) < 0) {
        return std::nullopt;
    }
    const auto* fraction = std::get_if<Rational>(&a);
    if (fraction == nullptr) {
        return counted(to_real(a).sqrt());
    }
    if (auto root = exact_root(*fraction, 2)) {
        return counted(std::move(*root));
    }
    const Integer bottom = denominator(*fraction);
    return counted(Surd{0, Rational(1) / Rational(bottom), numerator(*fraction) * bottom});
}

std::optional<Scalar> Arithmetic::transcendental(Op op, const Scalar& a) {
    const auto* fraction = std::get_if<Rational>(&a);
    if (fraction != nullptr && *fraction == (op == Op::log ? 1 : 0)) {
        return Rational(op == Op::exp || op == Op::cos ? 1 : 0);
    }
    steps += transcendental_steps();
    const Real x = to_real(a);
    switch (op) {
        case Op::exp:
            return x.exp();
        case Op::log:
            return sign(a) > 0 ? std::optional<Scalar>(x.log()) : std::nullopt;
        case Op::sin:
            return x.sin();
        case Op::cos:
            return x.cos();
        default:
            return divide(x.sin(), x.cos());
    }
}

std::optional<Scalar> Arithmetic::whole_power(const Scalar& base, const Integer& exponent) {
    if (exponent < 0) {
        const auto inverse = divide(Rational(1), base);
        return inverse ? whole_power(*inverse, -exponent) : std::nullopt;
    }
    const auto* fraction = std::get_if<Rational>(&base);
    if (exponent == 0) {
        return Rational(1);
    }
    if (fraction != nullptr && (*fraction == 0 || abs(*fraction) == 1)) {
        return exponent % 2 == 0 ? Rational(abs(*fraction)) : *fraction;
    }
    if (log2_of(exponent) > 62) {
        require_magnitude(HUGE_VAL);
    }
    auto count = exponent.convert_to<unsigned long>();
    if (fraction != nullptr) {
        require_magnitude(static_cast<double>(count) *
                          std::max(log2_of(numerator(*fraction)), log2_of(denominator(*fraction))));
        Rational result;
        const auto* from = fraction->backend().data();
        mpz_pow_ui(mpq_numref(result.backend().data()), mpq_numref(from), count);
        mpz_pow_ui(mpq_denref(result.backend().data()), mpq_denref(from), count);
        return counted(std::move(result));
    }
    Scalar result = Rational(1);
    for (Scalar square = base;; square = multiply(square, square)) {
        if (count % 2 == 1) {
            result = multiply(result, square);
        }
        count /= 2;
        if (count == 0) {
            return result;
        }
    }
}

std::optional<Scalar> Arithmetic::power(const Scalar& base, const Scalar& exponent) {
    if (const auto whole = integer(exponent)) {
        return whole_power(base, *whole);
    }
    if (const int base_sign = sign(base); base_sign <= 0) {
        const bool is_zero = base_sign == 0 && sign(exponent) > 0;
        return is_zero ? std::optional<Scalar>(Rational(0)) : std::nullopt;
    }
    const auto* fraction = std::get_if<Rational>(&base);
    const auto* ratio = std::get_if<Rational>(&exponent);
    if (ratio != nullptr && denominator(*ratio) == 2) {
        return whole_power(*square_root(base), numerator(*ratio));
    }
    if (ratio != nullptr && fraction != nullptr && denominator(*ratio) <= max_number_bits) {
        const auto degree = Integer(denominator(*ratio)).convert_to<unsigned long>();
        if (const auto root = exact_root(*fraction, degree)) {
            return whole_power(*root, numerator(*ratio));
        }
    }
    if (ratio != nullptr) {
        steps += 2 * transcendental_steps();
        return to_real(base).power(*ratio);
    }
    return transcendental(Op::exp, multiply(exponent, *transcendental(Op::log, base)));
}

std::optional<Scalar> Arithmetic::factorial(const Scalar& a) {
    const auto n = integer(a);
    if (!n || *n < 0) {
        return std::nullopt;
    }
    require_magnitude(n->convert_to<double>() * (log2_of(*n) - std::numbers::log2e));
    Integer result;
    mpz_fac_ui(result.backend().data(), n->convert_to<unsigned long>());
    return counted(Rational(result));
}

std::optional<Scalar> Arithmetic::binomial(const Scalar& a, const Scalar& b) {
    const auto k = integer(b);
    if (!k || *k < 0) {
        return k ? std::optional<Scalar>(Rational(0)) : std::nullopt;
    }
    if (const auto n = integer(a)) {
        return counted(Rational(whole_binomial(*n, *k)));
    }
    if (*k > max_binomial_factors) {
        throw LimitError("binomial(a,k) takes k up to 2000 where a is no integer");
    }
    require_magnitude(bits_of(a) * k->convert_to<double>());
    Scalar result = Rational(1);
    for (long i = 0; i < *k; ++i) {
        result = multiply(result, multiply(add(a, Rational(-i)), Rational(1) / Rational(i + 1)));
    }
    return result;
}

std::optional<Scalar> Arithmetic::apply(Op op, const Scalar& a) {
    switch (op) {
        case Op::negate:
            return counted(negated(a));
        case Op::floor:
            return Rational(floor(a));
        case Op::ceil:
            return Rational(-floor(negated(a)));
        case Op::round:
            return Rational(floor(add(a, Rational(1) / 2)));
        case Op::abs:
            if (const auto* real = std::get_if<Real>(&a)) {
                return counted(real->abs());
            }
            return counted(sign(a) < 0 ? negated(a) : a);
        case Op::sign:
            return Rational(sign(a));
        case Op::logical_not:
            return Rational(sign(a) == 0 ? 1 : 0);
        case Op::sqrt:
            return square_root(a);
        case Op::factorial:
            return factorial(a);
        default:
            return transcendental(op, a);
    }
}

std::optional<Scalar> Arithmetic::apply(Op op, const Scalar& a, const Scalar& b) {
    switch (op) {
        case Op::add:
            return add(a, b);
        case Op::subtract:
            return add(a, negated(b));
        case Op::multiply:
            return multiply(a, b);
        case Op::divide:
            return divide(a, b);
        case Op::floor_divide:
        case Op::modulo: {
            const auto quotient = divide(a, b);
            if (!quotient) {
                return std::nullopt;
            }
            const Rational whole(floor(*quotient));
            return op == Op::modulo ? add(a, multiply(b, -whole)) : Scalar(whole);
        }
        case Op::power:
            return power(a, b);
        case Op::binomial:
            return binomial(a, b);
        case Op::bit_and:
        case Op::gcd:
        case Op::lcm: {
            const auto x = integer(a);
            const auto y = integer(b);
            if (!x || !y) {
                return std::nullopt;
            }
            if (op == Op::bit_and) {
                return counted(Rational(*x & *y));
            }
            return counted(Rational(op == Op::gcd ? Integer(gcd(*x, *y)) : Integer(lcm(*x, *y))));
        }
        case Op::min:
        case Op::max:
            return extreme(op, a, b);
        default:
            if (op == Op::equal && (is_rounding_of(a, b) || is_rounding_of(b, a))) {
                ++doubts;
                return Rational(1);
            }
            return Rational(satisfies(op, compare(a, b)) ? 1 : 0);
    }
}

}  // namespace knightgraph::detail
