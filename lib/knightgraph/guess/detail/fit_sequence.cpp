// Fitting in one variable.
//
// Every form is a linear recurrence, so one test judges them all. Candidates come from two sources:
// (1 - x^p)^(d+1), which is a quasi-polynomial of period p and degree d and needs the fewest terms,
// and the shortest recurrence of the last terms, which early exceptions cannot mislead.
// Cost: quadratic in the number of terms.
#include <algorithm>
#include <functional>
#include <utility>

#include "knightgraph/guess/detail/fit.hpp"

namespace knightgraph::detail {
namespace {

using algebra::Recurrence;

/// The terms since the last undefined one, of which a fit may see the first `seen`.
struct Sample {
    std::vector<Rational> terms;
    std::size_t seen = 0;
};

/// Whether it predicts the held-back terms, and holds on the later half of all the terms.
bool is_fit(const Recurrence& recurrence, const Sample& sample) {
    const std::size_t from = std::min(sample.seen, sample.terms.size() / 2 + recurrence.order());
    // Most candidates miss the last term, which spares the product.
    return recurrence.miss(sample.terms, sample.terms.size() - 1) == 0 &&
           recurrence.series(sample.terms).top().size() <= from;
}

std::optional<Recurrence> periodic_recurrence(const Sample& sample) {
    // Two held-back terms of every residue class, so that no class goes untested.
    const std::size_t periods = std::min(max_fit_period, (sample.terms.size() - sample.seen) / 2);
    for (std::size_t order = 1; order <= sample.seen; ++order) {
        for (std::size_t period = 1; period <= periods; ++period) {
            const std::size_t power = order / period;
            if (order % period != 0 || power > max_fit_degree + 1) {
                continue;
            }
            Recurrence recurrence;
            std::vector<Rational>& taps = recurrence.taps;
            taps.resize(order + 1);
            for (std::size_t k = 1; k <= power; ++k) {
                taps[k * period] = -taps[(k - 1) * period] * (power - k + 1) / k;
            }
            if (is_fit(recurrence, sample)) {
                return recurrence;
            }
        }
    }
    return std::nullopt;
}

/// A recurrence of order r comes from the last 2r terms that are seen.
std::optional<Recurrence> any_recurrence(const Sample& sample, const Control& control) {
    const std::span terms(sample.terms);
    const auto orders = algebra::likely_orders(std::vector(terms.rbegin(), terms.rend()));
    const std::size_t held_back = terms.size() - sample.seen;
    std::size_t tried = 0;
    for (std::size_t length = terms.size() - terms.size() / 2; length <= terms.size(); ++length) {
        if (2 * orders[length] + held_back <= length &&
            std::exchange(tried, orders[length]) != orders[length]) {
            auto found = algebra::shortest_recurrence(
                terms.first(sample.seen).last(2 * orders[length]), control);
            if (found && is_fit(*found, sample)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

/// A run of equal terms is no test of a form that varies: a sparse sequence passes it by chance.
bool is_tested(const SequenceFit& fit, const Sample& sample) {
    const auto held_back = std::span(sample.terms).subspan(sample.seen);
    const bool varies =
        std::ranges::adjacent_find(held_back, std::not_equal_to<>()) != held_back.end();
    return varies || fit.order() <= 1;
}

std::vector<std::int64_t> exceptions_of(std::span<const FitTerm> terms, std::int64_t first,
                                        const SequenceFit& fit) {
    std::vector<std::int64_t> exceptions;
    if (fit.closed) {
        for (std::int64_t n = first; n < fit.threshold; ++n) {
            if (terms[n - first] != fit.closed->at(n)) {
                exceptions.push_back(n);
            }
        }
        return exceptions;
    }
    // The top of the generating function lists by how much each term misses the recurrence.
    for (std::size_t index = fit.order(); index < fit.series.top().size(); ++index) {
        if (fit.series.top()[index] != 0) {
            exceptions.push_back(fit.defined_from + static_cast<std::int64_t>(index));
        }
    }
    return exceptions;
}

SequenceFit describe(std::span<const FitTerm> terms, std::int64_t first, const Sample& sample,
                     const Recurrence& recurrence) {
    SequenceFit fit;
    fit.series = recurrence.series(sample.terms).lowest_terms();
    fit.defined_from = first + static_cast<std::int64_t>(terms.size() - sample.terms.size());
    fit.threshold = fit.defined_from + static_cast<std::int64_t>(fit.series.threshold());
    fit.confirmed = sample.terms.size() - sample.seen;
    fit.closed = fit.series.quasi_polynomial(max_fit_period, fit.order(), fit.defined_from);
    fit.exceptions = exceptions_of(terms, first, fit);
    return fit;
}

}  // namespace

std::optional<SequenceFit> fit_sequence(std::span<const FitTerm> terms, std::int64_t first,
                                        const Control& control) {
    Sample sample;
    for (const FitTerm& term : terms) {
        if (term) {
            sample.terms.push_back(*term);
        } else {
            sample = {};
        }
    }
    const std::size_t count = sample.terms.size();
    if (count < min_fit_terms || 2 * count < terms.size()) {
        return std::nullopt;
    }
    for (const std::size_t held_back : {count / 3, std::size_t{0}}) {
        control.check();
        sample.seen = count - std::max(held_back, fewest_held_back(count));
        auto recurrence = periodic_recurrence(sample);
        if (!recurrence) {
            recurrence = any_recurrence(sample, control);
        }
        if (!recurrence) {
            continue;
        }
        SequenceFit fit = describe(terms, first, sample, *recurrence);
        if (is_tested(fit, sample)) {
            return fit;
        }
    }
    return std::nullopt;
}

}  // namespace knightgraph::detail
