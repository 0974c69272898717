// The generating function of u M^j v, for a large sparse matrix of integers.
//
// The least polynomial c with c(M) v = 0 is found modulo primes, from one weighted sum of the
// entries of each M^j v (Wiedemann, doi:10.1109/TIT.1986.1057137). Horner's rule then evaluates
// c(M) v exactly. If that is 0, c is a denominator whatever the luck with the primes, and the
// vectors on the way give the numerator. No number is much longer than a coefficient of c.
//
// Cost: for a degree d and coefficients of b bits, about 2d products with M for each 50 of b.
#pragma once

#include <cstddef>
#include <vector>

#include "knightgraph/algebra/series.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph::detail::algebra {

inline constexpr std::size_t max_automaton_order = 2500;

/// u, v and the entries of M.
struct Automaton {
    struct Arc {
        std::size_t from = 0;
        std::size_t to = 0;
        Integer ways;
    };
    std::vector<Integer> start;
    std::vector<Integer> finish;
    std::vector<Arc> arcs{};
};

/// The same counts, from the transposed matrix.
Automaton reversed(Automaton automaton);

/// Certain, but perhaps not in lowest terms. Throws LimitError if the degree would be past
/// max_automaton_order, or the work past about two minutes of one core.
Series generating_function(const Automaton& automaton, const Control& control = {});

}  // namespace knightgraph::detail::algebra
