#include "knightgraph/algebra/recurrence.hpp"

#include <algorithm>
#include <utility>

#include "knightgraph/algebra/modular.hpp"

namespace knightgraph::detail::algebra {
namespace {

/// Of the next prime that divides no denominator.
Field field_for(std::span<const Rational> terms, Primes& primes, std::vector<Residue>& residues) {
    while (true) {
        const Field field(primes.take(1).front());
        residues.clear();
        for (const Rational& term : terms) {
            if (const Residue bottom = field.of(denominator(term)); bottom != 0) {
                residues.push_back(field.times(field.of(numerator(term)), field.inverse(bottom)));
            }
        }
        if (residues.size() == terms.size()) {
            return field;
        }
    }
}

}  // namespace

Rational Recurrence::miss(std::span<const Rational> terms, std::size_t index) const {
    Rational sum = 0;
    for (std::size_t lag = 0; lag < taps.size(); ++lag) {
        if (taps[lag] != 0) {
            sum += taps[lag] * terms[index - lag];
        }
    }
    return sum;
}

// Write x^i for a(i). Multiples of the characteristic polynomial are then 0, so the remainder of
// x^index, which repeated squaring finds, gives a(index) from the first terms.
Rational Recurrence::term(std::span<const Rational> terms, std::int64_t index,
                          const Control& control) const {
    const Polynomial characteristic(std::vector(taps.rbegin(), taps.rend()));
    Polynomial power{1};
    for (int bit = 62; bit >= 0; --bit) {
        control.check();
        power = power * power;
        power = ((index >> bit) % 2 == 0 ? power : power * Polynomial{0, 1}) % characteristic;
    }
    Rational sum = 0;
    for (std::size_t i = 0; i < power.size(); ++i) {
        sum += power[i] * terms[i];
    }
    return sum;
}

Series Recurrence::series(std::span<const Rational> terms) const {
    const Polynomial bottom(taps);
    return {Polynomial(terms).times(bottom, terms.size()), bottom};
}

std::vector<std::size_t> likely_orders(std::span<const Rational> terms) {
    Primes primes;
    std::vector<Residue> residues;
    const Field field = field_for(terms, primes, residues);
    return berlekamp_massey(residues, field).orders;
}

// No shorter recurrence holds: an order of r modulo a prime, from 2r terms or more, shows that the
// Hankel matrix of r rows is regular.
std::optional<Recurrence> shortest_recurrence(std::span<const Rational> terms,
                                              const Control& control) {
    Primes primes;
    std::vector<Residue> residues;
    Remainders taps;
    for (std::size_t count = 1, next_trial = 1;; ++count) {
        control.check();
        const Field field = field_for(terms, primes, residues);
        const ModularRecurrence found = berlekamp_massey(residues, field);
        if (2 * found.orders.back() > terms.size()) {
            return std::nullopt;
        }
        if (found.taps.size() != taps.size()) {
            taps = {};  // One of the primes was unlucky.
        }
        taps.add(field, found.taps);
        if (count == next_trial) {
            next_trial += count / 2 + 1;
            if (auto fractions = taps.fractions()) {
                Recurrence recurrence{std::move(*fractions)};
                if (recurrence.series(terms).top().size() <= recurrence.order()) {
                    return recurrence;
                }
            }
        }
    }
}

}  // namespace knightgraph::detail::algebra
