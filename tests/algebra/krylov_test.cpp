#include "knightgraph/algebra/krylov.hpp"

#include <gtest/gtest.h>

#include <random>

#include "knightgraph/algebra/coefficients.hpp"
#include "knightgraph/support/error.hpp"
// The order matters.
#include "knightgraph/algebra/modular.hpp"

namespace knightgraph::detail::algebra {
namespace {

std::vector<Rational> counts_of(Automaton automaton, std::size_t count) {
    std::vector<Rational> terms(count);
    for (Rational& term : terms) {
        std::vector<Integer> next(automaton.start.size());
        for (std::size_t state = 0; state < next.size(); ++state) {
            term += automaton.start[state] * automaton.finish[state];
        }
        for (const Automaton::Arc& arc : automaton.arcs) {
            next[arc.to] += automaton.start[arc.from] * arc.ways;
        }
        automaton.start = next;
    }
    return terms;
}

TEST(Krylov, GivesTheCountsOfRandomMatrices) {
    std::mt19937_64 random(16);
    for (std::size_t states = 0; states < 60; ++states) {
        Automaton automaton;
        for (std::size_t state = 0; state < states; ++state) {
            automaton.start.emplace_back(random() % 3);
            automaton.finish.emplace_back(random() % 2);
            for (std::size_t arcs = random() % 4; arcs > 0; --arcs) {
                automaton.arcs.push_back(
                    {state, random() % states, Integer(1 + random() % 5) << (states % 3 * 40)});
            }
        }
        const std::vector<Rational> counts = counts_of(automaton, 4 * states + 70);
        const Coefficients terms(generating_function(automaton).lowest_terms());
        EXPECT_LE(terms.recurrence().order(), states);
        EXPECT_EQ(terms.at(std::ssize(counts) - 1), counts.back()) << states;
        for (std::int64_t index = 0; index < std::ssize(counts); ++index) {
            EXPECT_EQ(terms.at(index), counts[index]) << states << " at " << index;
        }
    }
}

/// Modulo each of the first primes the two loops are alike, and the polynomial seems to be x - 1.
TEST(Krylov, UnluckyPrimesGiveNoWrongSeries) {
    Integer loop = 1;
    for (const Residue prime : Primes().take(6)) {
        loop *= prime;
    }
    const Automaton automaton{{1, 1}, {1, 1}, {{0, 0, 1}, {1, 1, loop + 1}}};
    EXPECT_EQ(generating_function(automaton).first_terms(9), counts_of(automaton, 9));
}

TEST(Krylov, RefusesTooLongARecurrence) {
    const std::size_t states = max_automaton_order + 1;
    Automaton cycle{std::vector<Integer>(states), std::vector<Integer>(states)};
    cycle.start[0] = cycle.finish[0] = 1;
    for (std::size_t state = 0; state < states; ++state) {
        cycle.arcs.push_back({state, (state + 1) % states, 1});
    }
    EXPECT_THROW(generating_function(cycle), LimitError);
}

}  // namespace
}  // namespace knightgraph::detail::algebra
