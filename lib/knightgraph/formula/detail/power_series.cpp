#include "knightgraph/formula/detail/power_series.hpp"

#include <algorithm>
#include <utility>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::int64_t most_terms = 2000;
constexpr std::int64_t max_series_shift = 1'000'000'000;

bool is_plain_zero(const Scalar& number) {
    const auto* fraction = std::get_if<Rational>(&number);
    return fraction != nullptr && fraction->is_zero();
}

/// Most series here are polynomials of few terms, so products go by these.
std::vector<std::size_t> places_of_terms(const std::vector<Scalar>& terms) {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < terms.size(); ++place) {
        if (!is_plain_zero(terms[place])) {
            places.push_back(place);
        }
    }
    return places;
}

void require_shift(const Integer& shift) {
    if (abs(shift) > max_series_shift) {
        throw LimitError("a power in the generating function is over 10^9; use smaller powers");
    }
}

}  // namespace

PowerSeries::PowerSeries(Arithmetic& arithmetic, std::int64_t shift, std::vector<Scalar> terms)
    : arithmetic_(&arithmetic), shift_(shift), terms_(std::move(terms)) {
    const auto first = std::ranges::find_if_not(terms_, is_plain_zero);
    shift_ += first - terms_.begin();
    terms_.erase(terms_.begin(), first);
    require_shift(shift_);
}

PowerSeries::PowerSeries(Arithmetic& arithmetic, const Scalar& constant, std::int64_t shift,
                         std::size_t terms)
    : PowerSeries(arithmetic, shift, [&] {
          std::vector<Scalar> all(terms);
          all[0] = constant;
          return all;
      }()) {}

Scalar PowerSeries::combined(Op op, const Scalar& a, const Scalar& b) const {
    if (is_plain_zero(a)) {
        return op == Op::add ? b : a;
    }
    return op == Op::add && is_plain_zero(b) ? a : arithmetic_->apply(op, a, b).value();
}

template <typename Weight>
Scalar PowerSeries::convolved(const std::vector<Scalar>& a, const std::vector<std::size_t>& places,
                              const std::vector<Scalar>& b, std::size_t n,
                              const Weight& weight) const {
    Scalar total;
    for (const std::size_t k : places) {
        if (k >= 1 && k <= n && !is_plain_zero(b[n - k])) {
            total =
                combined(Op::add, total,
                         combined(Op::multiply, weight(k), combined(Op::multiply, a[k], b[n - k])));
        }
    }
    return total;
}

std::optional<Scalar> PowerSeries::coefficient(std::int64_t index) const {
    if (index >= end()) {
        return std::nullopt;
    }
    return index < shift_ ? Scalar() : terms_[static_cast<std::size_t>(index - shift_)];
}

PowerSeries PowerSeries::operator+(const PowerSeries& other) const {
    const std::int64_t first = std::min(shift_, other.shift_);
    std::vector<Scalar> sum;
    for (std::int64_t index = first; index < std::min(end(), other.end()); ++index) {
        sum.push_back(combined(Op::add, *coefficient(index), *other.coefficient(index)));
    }
    return {*arithmetic_, first, std::move(sum)};
}

PowerSeries PowerSeries::operator*(const PowerSeries& other) const {
    std::vector<Scalar> product(std::min(terms_.size(), other.terms_.size()));
    const std::vector<std::size_t> others = places_of_terms(other.terms_);
    for (const std::size_t i : places_of_terms(terms_)) {
        for (const std::size_t j : others) {
            if (i + j < product.size()) {
                product[i + j] = combined(Op::add, product[i + j],
                                          combined(Op::multiply, terms_[i], other.terms_[j]));
            }
        }
    }
    return {*arithmetic_, shift_ + other.shift_, std::move(product)};
}

/// f = g^r obeys g f' = r g' f.
std::optional<PowerSeries> PowerSeries::power(const Scalar& exponent) const {
    const auto shift = arithmetic_->integer(combined(Op::multiply, Rational(shift_), exponent));
    if (!shift || (terms_.empty() && arithmetic_->sign(exponent) <= 0)) {
        return std::nullopt;
    }
    require_shift(*shift);
    std::vector<Scalar> result;
    if (!terms_.empty()) {
        auto first = arithmetic_->apply(Op::power, terms_[0], exponent);
        if (!first || arithmetic_->sign(terms_[0]) == 0) {
            return std::nullopt;
        }
        result.push_back(std::move(*first));
    }
    const std::vector<std::size_t> places = places_of_terms(terms_);
    for (std::size_t n = 1; n < terms_.size(); ++n) {
        const Scalar total = convolved(terms_, places, result, n, [&](std::size_t k) {
            return combined(Op::add, combined(Op::multiply, exponent, Rational(k)),
                            -Rational(n - k));
        });
        result.push_back(
            combined(Op::divide, total, combined(Op::multiply, terms_[0], Rational(n))));
    }
    return PowerSeries(*arithmetic_, shift->convert_to<std::int64_t>(), std::move(result));
}

/// f = log g obeys g f' = g'.
std::optional<PowerSeries> PowerSeries::logarithm() const {
    const auto first =
        shift_ != 0 || terms_.empty() ? std::nullopt : arithmetic_->apply(Op::log, terms_[0]);
    if (!first) {
        return std::nullopt;
    }
    std::vector<Scalar> result{*first};
    const std::vector<std::size_t> places = places_of_terms(terms_);
    for (std::size_t n = 1; n < terms_.size(); ++n) {
        const Scalar earlier = convolved(terms_, places, result, n,
                                         [n](std::size_t k) { return -Rational(n - k) / n; });
        result.push_back(combined(Op::divide, combined(Op::add, terms_[n], earlier), terms_[0]));
    }
    return PowerSeries(*arithmetic_, 0, std::move(result));
}

/// (exp g)' = g' exp g, (sin g)' = g' cos g and (cos g)' = -g' sin g.
std::optional<PowerSeries> PowerSeries::apply(Op op) const {
    if (op == Op::sqrt || op == Op::log) {
        return op == Op::log ? logarithm() : power(Rational(1) / 2);
    }
    if (op == Op::tan) {
        const auto sine = apply(Op::sin);
        const auto secant = sine ? apply(Op::cos)->power(Rational(-1)) : std::nullopt;
        return secant ? std::optional(*sine * *secant) : std::nullopt;
    }
    if (shift_ < 0 || end() == 0) {
        return std::nullopt;
    }
    // Of a high power of x, far more terms are known than are wanted.
    std::vector<Scalar> inner;
    for (std::int64_t index = 0; index < std::min(end(), most_terms); ++index) {
        inner.push_back(*coefficient(index));
    }
    std::vector<Scalar> result{*arithmetic_->apply(op, inner[0])};
    std::vector<Scalar> partner{*arithmetic_->apply(op == Op::sin ? Op::cos : Op::sin, inner[0])};
    const std::vector<std::size_t> places = places_of_terms(inner);
    for (std::size_t n = 1; n < inner.size(); ++n) {
        const auto next = [&](const std::vector<Scalar>& derivative, int sign) {
            return convolved(inner, places, derivative, n,
                             [&](std::size_t k) { return Rational(k) * sign / n; });
        };
        const int sign = op == Op::cos ? -1 : 1;
        result.push_back(next(op == Op::exp ? result : partner, sign));
        partner.push_back(op == Op::exp ? Scalar() : next(result, -sign));
    }
    return PowerSeries(*arithmetic_, 0, std::move(result));
}

}  // namespace knightgraph::detail
