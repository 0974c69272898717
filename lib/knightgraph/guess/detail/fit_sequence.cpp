// Fitting in one variable.
//
// Every form is a linear recurrence, so one test judges them all. Candidates come from two sources:
// (1 - x^p)^(d+1), which is a quasi-polynomial of period p and degree d and needs the fewest terms,
// and the Berlekamp-Massey algorithm, which finds any recurrence of order r from 2r terms. That is
// run backwards from the last term that it may see, so that early exceptions cannot mislead it, and
// first modulo a prime, since its fractions grow huge on a sequence that has no recurrence.
// Cost: quadratic in the number of terms.
#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "knightgraph/guess/detail/fit.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t min_held_back = 4;

/// An integer modulo a prime. A chance agreement here costs only time, as fits are tested exactly.
class Residue {
public:
    explicit Residue(std::uint64_t value = 0) : value_(value % prime) {}
    explicit Residue(const Rational& value)
        : Residue(of(numerator(value)) / of(denominator(value))) {}

    friend bool operator==(Residue, Residue) = default;
    friend Residue operator+(Residue a, Residue b) { return Residue(a.value_ + b.value_); }
    friend Residue operator-(Residue a, Residue b) { return Residue(a.value_ + prime - b.value_); }
    friend Residue operator*(Residue a, Residue b) { return Residue(a.value_ * b.value_); }
    friend Residue operator/(Residue a, Residue b) {
        for (std::uint64_t power = prime - 2; power > 0; power /= 2, b = b * b) {
            a = power % 2 == 1 ? a * b : a;
        }
        return a;
    }

private:
    static constexpr std::uint64_t prime = 4'294'967'291;
    static Residue of(const Integer& value) {
        return Residue(mpz_fdiv_ui(value.backend().data(), prime));
    }

    std::uint64_t value_;
};

/// By how much terms[index] misses the recurrence whose denominator is `taps`.
template <typename Field>
Field miss(const std::vector<Field>& taps, const std::vector<Field>& terms, std::size_t index) {
    const Field zero{};
    Field sum{};
    for (std::size_t lag = 0; lag < taps.size(); ++lag) {
        if (taps[lag] != zero) {
            sum = sum + taps[lag] * terms[index - lag];
        }
    }
    return sum;
}

template <typename Field>
bool holds_between(const std::vector<Field>& taps, const std::vector<Field>& terms,
                   std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
        if (miss(taps, terms, index) != Field{}) {
            return false;
        }
    }
    return true;
}

/// Berlekamp-Massey: the shortest recurrence of the terms so far.
template <typename Field>
class ShortestRecurrence {
public:
    void add(const Field& term) {
        terms_.push_back(term);
        ++shift_;
        const Field missed = miss(taps_, terms_, terms_.size() - 1);
        if (missed == Field{}) {
            return;
        }
        std::vector<Field> before = taps_;
        const bool grows = 2 * order() < terms_.size();
        if (grows) {
            taps_.resize(terms_.size() - order() + 1);
        }
        const Field scale = missed / earlier_miss_;
        for (std::size_t i = 0; i < earlier_.size(); ++i) {
            taps_[i + shift_] = taps_[i + shift_] - scale * earlier_[i];
        }
        if (grows) {
            earlier_ = std::move(before);
            earlier_miss_ = missed;
            shift_ = 0;
        }
    }
    std::size_t order() const { return taps_.size() - 1; }
    const std::vector<Field>& taps() const { return taps_; }

private:
    std::vector<Field> terms_;
    std::vector<Field> taps_{Field(1)};
    std::vector<Field> earlier_{Field(1)};
    Field earlier_miss_{1};
    std::size_t shift_ = 0;
};

/// The terms since the last undefined one, of which a fit may see the first `seen`.
struct Sample {
    std::vector<Rational> exact;
    std::vector<Residue> residues;
    std::size_t seen = 0;
};

/// Where in the sample the form starts, if it predicts the held-back terms and covers half.
std::optional<std::size_t> start_of(const std::vector<Rational>& taps, const Sample& sample) {
    const std::size_t order = taps.size() - 1;
    if (!holds_between(taps, sample.exact, sample.seen, sample.exact.size())) {
        return std::nullopt;
    }
    std::size_t start = sample.seen - order;
    while (start > 0 && miss(taps, sample.exact, start - 1 + order) == 0) {
        --start;
    }
    const bool covers_half = 2 * start <= sample.exact.size();
    return covers_half ? std::optional(start) : std::nullopt;
}

std::optional<std::vector<Rational>> quasi_polynomial_taps(const Sample& sample) {
    // Two held-back terms of every residue class, so that no class goes untested.
    const std::size_t periods = std::min(max_fit_period, (sample.exact.size() - sample.seen) / 2);
    for (std::size_t order = 1; order <= sample.seen; ++order) {
        for (std::size_t period = 1; period <= periods; ++period) {
            const std::size_t power = order / period;
            if (order % period != 0 || power > max_fit_degree + 1) {
                continue;
            }
            std::vector<Rational> taps(order + 1);
            taps[0] = 1;
            for (std::size_t k = 1; k <= power; ++k) {
                taps[k * period] = -taps[(k - 1) * period] * (power - k + 1) / k;
            }
            if (start_of(taps, sample)) {
                return taps;
            }
        }
    }
    return std::nullopt;
}

/// A recurrence of the reversed terms, turned to run forwards. Its last tap is not 0.
template <typename Field>
std::vector<Field> turned(const std::vector<Field>& taps) {
    std::vector<Field> result(taps.rbegin(), taps.rend());
    const Field scale = Field(1) / taps.back();
    for (Field& tap : result) {
        tap = tap * scale;
    }
    return result;
}

std::optional<std::vector<Rational>> recurrence_taps(const Sample& sample, const Control& control) {
    ShortestRecurrence<Residue> screen;
    ShortestRecurrence<Rational> exact;
    std::size_t exact_used = 0;
    for (std::size_t used = 1; used <= sample.seen; ++used) {
        screen.add(sample.residues[sample.seen - used]);
        if (2 * screen.order() != used || screen.taps().back() == Residue{} ||
            !holds_between(turned(screen.taps()), sample.residues, sample.seen,
                           sample.residues.size())) {
            continue;
        }
        while (exact_used < used) {
            control.check();
            exact.add(sample.exact[sample.seen - ++exact_used]);
        }
        if (exact.taps().back() != 0 && start_of(turned(exact.taps()), sample)) {
            return turned(exact.taps());
        }
    }
    return std::nullopt;
}

/// A run of equal terms is no test of a form that varies: a sparse sequence passes it by chance.
bool is_tested(const SequenceFit& fit, const Sample& sample) {
    const auto held_back = std::span(sample.exact).subspan(sample.seen);
    const bool varies =
        std::ranges::adjacent_find(held_back, std::not_equal_to<>()) != held_back.end();
    return varies || fit.order() <= 1;
}

/// Continues `terms` by the recurrence until there are `count`.
void extend(std::vector<Rational>& terms, const std::vector<Rational>& taps, std::size_t count) {
    while (terms.size() < count) {
        terms.emplace_back(0);
        terms.back() = -miss(taps, terms, terms.size() - 1);
    }
}

/// The least recurrence of the sequence that starts with `tail` and goes on by `taps`.
std::vector<Rational> least_taps(std::vector<Rational> tail, const std::vector<Rational>& taps) {
    const std::size_t enough = 2 * (taps.size() - 1);
    extend(tail, taps, enough);
    ShortestRecurrence<Rational> least;
    for (std::size_t index = 0; index < enough; ++index) {
        least.add(tail[index]);
    }
    return least.taps();
}

/// The polynomial of each residue class, if every root of the denominator is a root of unity.
std::vector<RationalPolynomial> residue_polynomials(std::vector<Rational> tail,
                                                    const SequenceFit& fit) {
    std::size_t period = 1;
    std::size_t points = 0;
    for (const PolynomialFactor& factor : cyclotomic_factors(fit.denominator, max_fit_period)) {
        period = std::lcm(period, factor.root_order);
        points = std::max(points, factor.power);
        if (period == 0 || period > max_fit_period) {
            return {};
        }
    }
    extend(tail, fit.denominator.data(), period * points);
    std::vector<RationalPolynomial> residues(period);
    const auto step = static_cast<std::int64_t>(period);
    for (std::int64_t offset = 0; offset < step; ++offset) {
        std::vector<Rational> values(points);
        for (std::size_t point = 0; point < points; ++point) {
            values[point] = tail[offset + point * period];
        }
        const std::int64_t first = fit.threshold + offset;
        residues[residue_of(first, step)] = interpolate_evenly(values, first, step);
    }
    return residues;
}

std::vector<std::int64_t> exceptions_of(std::span<const FitTerm> terms, std::int64_t first,
                                        const Sample& sample, const SequenceFit& fit) {
    std::vector<std::int64_t> exceptions;
    if (fit.residues.empty()) {
        const auto order = static_cast<std::int64_t>(fit.order());
        for (std::int64_t n = fit.defined_from + order; n < fit.threshold + order; ++n) {
            if (miss(fit.denominator.data(), sample.exact, n - fit.defined_from) != 0) {
                exceptions.push_back(n);
            }
        }
        return exceptions;
    }
    for (std::int64_t n = first; n < fit.threshold; ++n) {
        const FitTerm& term = terms[n - first];
        if (!term || *term != value_at(fit.residues[residue_of(n, std::ssize(fit.residues))], n)) {
            exceptions.push_back(n);
        }
    }
    return exceptions;
}

SequenceFit describe(std::span<const FitTerm> terms, std::int64_t first, const Sample& sample,
                     const std::vector<Rational>& taps) {
    const auto start = static_cast<std::ptrdiff_t>(*start_of(taps, sample));
    const std::vector<Rational> tail(sample.exact.begin() + start, sample.exact.end());
    SequenceFit fit;
    fit.denominator = RationalPolynomial(least_taps(tail, taps));
    fit.defined_from = first + static_cast<std::int64_t>(terms.size() - sample.exact.size());
    fit.threshold = fit.defined_from + start;
    fit.confirmed = sample.exact.size() - sample.seen;
    fit.residues = residue_polynomials(tail, fit);
    fit.exceptions = exceptions_of(terms, first, sample, fit);

    const std::size_t length = start + fit.order();
    std::vector<Rational> product(length);
    for (std::size_t index = 0; index < length; ++index) {
        for (std::size_t lag = 0; lag <= std::min(index, fit.order()); ++lag) {
            product[index] += fit.denominator[lag] * sample.exact[index - lag];
        }
    }
    fit.numerator = RationalPolynomial(std::move(product));
    return fit;
}

}  // namespace

std::optional<SequenceFit> fit_sequence(std::span<const FitTerm> terms, std::int64_t first,
                                        const Control& control) {
    Sample sample;
    for (const FitTerm& term : terms) {
        if (term) {
            sample.exact.push_back(*term);
            sample.residues.emplace_back(*term);
        } else {
            sample = {};
        }
    }
    const std::size_t count = sample.exact.size();
    if (count < min_fit_terms || 2 * count < terms.size()) {
        return std::nullopt;
    }
    // A third is held back if the form allows it; a long recurrence may need more of the terms.
    for (const std::size_t share : {3, 8}) {
        control.check();
        sample.seen = count - std::max(min_held_back, count / share);
        auto taps = quasi_polynomial_taps(sample);
        if (!taps) {
            taps = recurrence_taps(sample, control);
        }
        if (!taps) {
            continue;
        }
        SequenceFit fit = describe(terms, first, sample, *taps);
        if (is_tested(fit, sample)) {
            return fit;
        }
    }
    return std::nullopt;
}

}  // namespace knightgraph::detail
