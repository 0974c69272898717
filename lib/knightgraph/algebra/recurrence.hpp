// Linear recurrences with constant coefficients, and the shortest one that some terms obey.
//
// The Berlekamp-Massey algorithm (Massey, doi:10.1109/TIT.1969.1054260) finds a recurrence of order
// r from 2r terms in r^2 steps. Over the rationals its fractions grow huge, so it runs modulo
// primes, until the coefficients that the residues suggest pass an exact test on every term.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "knightgraph/algebra/series.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph::detail::algebra {

/// a(n) = c1 a(n-1) + ... + cr a(n-r).
struct Recurrence {
    /// 1, -c1, ..., -cr: the bottom of the generating function. The last ones may be 0.
    std::vector<Rational> taps{Rational(1)};

    std::size_t order() const { return taps.size() - 1; }
    /// By how much terms[index] misses the recurrence. The index is at least the order.
    Rational miss(std::span<const Rational> terms, std::size_t index) const;
    /// a(index) for the sequence that starts with `terms`, at least order() of them.
    Rational term(std::span<const Rational> terms, std::int64_t index,
                  const Control& control = {}) const;
    /// Of the sequence that starts with `terms`, at least order() of them, and goes on by this.
    Series series(std::span<const Rational> terms) const;
};

/// Entry k is the order of the shortest recurrence of the first k terms modulo one large prime:
/// quick, and almost surely the true order.
std::vector<std::size_t> likely_orders(std::span<const Rational> terms);

/// The shortest recurrence that holds from index order() to the last term; certain. Empty if its
/// order seems to be over half the number of terms, which then do not determine it.
std::optional<Recurrence> shortest_recurrence(std::span<const Rational> terms,
                                              const Control& control = {});

}  // namespace knightgraph::detail::algebra
