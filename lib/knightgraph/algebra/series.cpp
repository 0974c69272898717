#include "knightgraph/algebra/series.hpp"

#include <algorithm>
#include <numeric>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::algebra {
namespace {

/// A product takes several times its own size in scratch space, and cannot be stopped.
constexpr double max_polynomial_bits = 32e6;
constexpr double max_coefficient_width = 1 << 21;

/// The terms of the product up to degree `most`.
Polynomial bounded_product(const Polynomial& a, const Polynomial& b,
                           std::int64_t most = INT64_MAX) {
    const std::size_t terms = std::min<std::size_t>(a.size() + b.size(), most) + 1;
    const double width = a.bits() + b.bits();
    if (width > max_coefficient_width ||
        static_cast<double>(terms) * (width + 64) > max_polynomial_bits) {
        throw LimitError(
            "the generating function or the index of its coefficient is too large: a "
            "polynomial may take up to 4 MB, and a number 2^21 bits; use smaller powers");
    }
    return a.times(b, terms);
}

}  // namespace

Series Series::lowest_terms() const {
    Polynomial common = top_.gcd(bottom_);
    common = common * (bottom_[bottom_.valuation()] / common[common.valuation()]);
    return {top_ / common, bottom_ / common};
}

Series Series::operator+(const Series& other) const {
    if (bottom_ == other.bottom_) {
        return {top_ + other.top_, bottom_};
    }
    return {bounded_product(top_, other.bottom_) + bounded_product(other.top_, bottom_),
            bounded_product(bottom_, other.bottom_)};
}

Series Series::operator*(const Series& other) const {
    return {bounded_product(top_, other.top_), bounded_product(bottom_, other.bottom_)};
}

std::optional<Series> Series::inverse() const {
    return top_.is_zero() ? std::nullopt : std::optional(Series(bottom_, top_));
}

std::optional<Series> Series::power(std::int64_t exponent) const {
    std::optional<Series> square = exponent < 0 ? inverse() : *this;
    if (!square) {
        return std::nullopt;
    }
    Series result(1);
    for (; exponent != 0; exponent /= 2) {
        if (exponent % 2 != 0) {
            result = result * *square;
        }
        if (exponent / 2 != 0) {
            square = *square * *square;
        }
    }
    return result;
}

Rational Series::coefficient(std::int64_t index, double& steps) const {
    const auto pole = static_cast<std::int64_t>(bottom_.valuation());
    if (index > INT64_MAX - pole - 1) {
        throw LimitError("the index of a coefficient must be under 2^63");
    }
    index += pole;
    if (index < 0) {
        return 0;
    }
    Polynomial top = top_;
    Polynomial bottom = bottom_.sampled(pole, 1);
    // p(x)/q(x) = p(x)q(-x) / q(x)q(-x), whose denominator is even: keep the terms of one parity.
    for (; index > 0; index /= 2) {
        if (const Rational content = bottom.content(); content != 1) {
            top = top * (1 / content);
            bottom = bottom * (1 / content);
        }
        const Polynomial mirror = bottom.mirrored();
        top = bounded_product(top, mirror, index).sampled(index % 2, 2);
        bottom = bounded_product(bottom, mirror, index).sampled(0, 2);
        // Measured: a microsecond a round, and for each coefficient 100 ns and 5 ns a bit.
        steps += 1000 + static_cast<double>(top.size() + bottom.size()) *
                            (100 + 5 * (top.bits() + bottom.bits()));
    }
    return top[0] / bottom[0];
}

std::vector<Rational> Series::first_terms(std::size_t count) const {
    std::vector<Rational> terms = top_.over(bottom_, count).coefficients();
    terms.resize(count);
    return terms;
}

std::size_t Series::threshold() const {
    return top_.size() < bottom_.size() ? 0 : top_.size() - bottom_.size() + 1;
}

std::optional<QuasiPolynomial> Series::quasi_polynomial(std::size_t max_period,
                                                        std::size_t highest_degree,
                                                        std::int64_t first) const {
    std::size_t period = 1;
    std::size_t points = 0;
    for (const Polynomial::Factor& factor : lowest_terms().bottom_.cyclotomic_factors(max_period)) {
        period = std::lcm(period, factor.root_order);
        points = std::max(points, factor.power);
        if (period == 0 || period > max_period || points > highest_degree + 1) {
            return std::nullopt;
        }
    }
    const std::vector<Rational> terms = first_terms(threshold() + period * points);
    QuasiPolynomial result{std::vector<Polynomial>(period)};
    std::vector<Rational> values(points);
    for (std::size_t start = threshold(); start < threshold() + period; ++start) {
        for (std::size_t point = 0; point < points; ++point) {
            values[point] = terms[start + point * period];
        }
        const std::int64_t n = first + static_cast<std::int64_t>(start);
        result.residues[result.residue_of(n)] =
            Polynomial::through(values, n, static_cast<std::int64_t>(period));
    }
    return result;
}

}  // namespace knightgraph::detail::algebra
