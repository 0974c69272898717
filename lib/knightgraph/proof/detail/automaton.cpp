// With N states, the counts obey a recurrence of order N (Cayley-Hamilton). So a shorter one, of
// order r, holds for ever if it holds on N + r terms. States are merged first, to make N small.
//
// For optima the products are taken with (min, +). Once the vector of all states repeats but for a
// constant, so does everything after it.
#include "knightgraph/proof/detail/automaton.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "knightgraph/proof/detail/series.hpp"
#include "knightgraph/proof/detail/strip.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

using frontier::TransferMatrix;

constexpr double max_term_steps = 4e10;
constexpr double max_arcs = 1e7;
constexpr std::size_t max_kept_sizes = 20'000'000;
constexpr std::size_t max_transient = 500;

struct Automaton {
    struct Arc {
        std::size_t from = 0;
        std::size_t to = 0;
        Integer ways;
    };
    Vector start;
    Vector finish;
    std::vector<Arc> arcs{};
};

/// Each state is paired with the size so far, of which only the last may finish.
Automaton automaton_of(const TransferMatrix& matrix, std::int64_t size) {
    if (static_cast<double>(matrix.steps.size() + matrix.states) * (static_cast<double>(size) + 1) >
        max_arcs) {
        throw LimitError("its transfer matrix is too large");
    }
    const auto state = [size](std::uint32_t index, std::int64_t so_far) {
        return static_cast<std::size_t>(index * (size + 1) + so_far);
    };
    Automaton result{Vector(state(matrix.states, 0)), Vector(state(matrix.states, 0))};
    for (const auto& term : matrix.start) {
        if (term.size <= size) {
            result.start[state(term.to, term.size)] += term.ways;
        }
    }
    for (const auto& term : matrix.finish) {
        if (term.size <= size) {
            result.finish[state(term.from, size - term.size)] += term.ways;
        }
    }
    for (const auto& term : matrix.steps) {
        for (std::int64_t so_far = 0; so_far + term.size <= size; ++so_far) {
            result.arcs.push_back(
                {state(term.from, so_far), state(term.to, so_far + term.size), term.ways});
        }
    }
    return result;
}

Automaton reversed(Automaton automaton) {
    std::swap(automaton.start, automaton.finish);
    for (Automaton::Arc& arc : automaton.arcs) {
        std::swap(arc.from, arc.to);
    }
    return automaton;
}

/// Merges the states that finish alike and have as many ways into each class of merged states.
Automaton lumped(const Automaton& automaton, const Control& control) {
    using Future = std::pair<Integer, std::map<std::size_t, Integer>>;
    std::vector<std::size_t> class_of(automaton.start.size());
    std::map<std::pair<std::size_t, Future>, std::size_t> classes;
    for (bool has_split = true; has_split;) {
        control.check();
        std::vector<Future> futures(class_of.size());
        for (const Automaton::Arc& arc : automaton.arcs) {
            futures[arc.from].second[class_of[arc.to]] += arc.ways;
        }
        classes.clear();
        has_split = false;
        // Classes are numbered as they are first met, so the numbers stay once none splits.
        for (std::size_t state = 0; state < class_of.size(); ++state) {
            futures[state].first = automaton.finish[state];
            const std::size_t number =
                classes.try_emplace({class_of[state], std::move(futures[state])}, classes.size())
                    .first->second;
            has_split = has_split || number != class_of[state];
            class_of[state] = number;
        }
    }
    Automaton result{Vector(classes.size()), Vector(classes.size())};
    for (std::size_t state = 0; state < class_of.size(); ++state) {
        result.start[class_of[state]] += automaton.start[state];
    }
    for (const auto& [key, number] : classes) {
        result.finish[number] = key.second.first;
        for (const auto& [to, ways] : key.second.second) {
            result.arcs.push_back({number, to, ways});
        }
    }
    return result;
}

/// Appends terms until there are `count`, and leaves in `start` the vector for the next.
void extend_terms(Automaton& automaton, std::size_t count, std::vector<Rational>& terms,
                  const Control& control) {
    // An arc takes about 20 ns, and a term's numbers grow by a word every 16 columns or so.
    const auto many = static_cast<double>(count);
    if (many * static_cast<double>(automaton.arcs.size()) * (20 + many / 16) > max_term_steps) {
        throw LimitError(fmt::format("its transfer matrix has {} states, which need too many terms",
                                     automaton.start.size()));
    }
    const auto add_product = [](Integer& total, const Integer& a, const Integer& b) {
        mpz_addmul(total.backend().data(), a.backend().data(), b.backend().data());
    };
    Vector next(automaton.start.size());
    while (terms.size() < count) {
        control.report("counting on a strip", terms.size(), count);
        Integer term;
        for (std::size_t state = 0; state < next.size(); ++state) {
            add_product(term, automaton.start[state], automaton.finish[state]);
            next[state] = 0;
        }
        terms.emplace_back(term);
        for (const Automaton::Arc& arc : automaton.arcs) {
            add_product(next[arc.to], automaton.start[arc.from], arc.ways);
        }
        std::swap(automaton.start, next);
    }
}

constexpr std::int64_t unreached = INT64_MAX;

/// The least cost of each state after the terms, each of which costs `sign` times its size.
std::vector<std::int64_t> cheapest(const std::vector<std::int64_t>& before,
                                   const std::vector<TransferMatrix::Term>& terms,
                                   std::size_t states, int sign) {
    std::vector<std::int64_t> after(states, unreached);
    for (const auto& term : terms) {
        if (before[term.from] != unreached) {
            after[term.to] = std::min(after[term.to], before[term.from] + sign * term.size);
        }
    }
    return after;
}

}  // namespace

void derive_counts(const TransferMatrix& matrix, std::optional<std::int64_t> size,
                   const Control& control, Derivation& step) {
    Automaton automaton = reversed(
        lumped(reversed(lumped(automaton_of(matrix, size.value_or(0)), control)), control));
    const std::size_t states = automaton.start.size();
    Sequence sequence{.first = matrix.least_length};
    // The order is often far below the states, so fewer than twice as many terms are tried first.
    for (const std::size_t count : {states + states / 4 + 2, 2 * states + 2}) {
        extend_terms(automaton, count, sequence.terms, control);
        const auto recurrence = algebra::shortest_recurrence(sequence.terms, control);
        if (!recurrence || states + recurrence->order() > count) {
            continue;
        }
        sequence.recurrence = *recurrence;
        if (auto closed = coefficients_of(recurrence->series(sequence.terms).lowest_terms(),
                                          sequence.first)) {
            step.value = std::move(*closed);
            sequence.is_quasi_polynomial = true;
        }
        step.tables = {{"the matrix",
                        {"least length", "states", "merged states", "terms compared"},
                        {{std::to_string(sequence.first), std::to_string(matrix.states),
                          std::to_string(states), std::to_string(count)}}}};
        step.data = std::move(sequence);
        return;
    }
    throw LimitError("no recurrence was found for its transfer matrix");
}

void derive_optima(const TransferMatrix& matrix, frontier::Goal goal, const Control& control,
                   Derivation& step) {
    const int sign = goal == frontier::Goal::least ? 1 : -1;
    // Each vector, less its least entry, with its place and the sum of what was taken off so far.
    std::map<std::vector<std::int64_t>, std::pair<std::size_t, std::int64_t>> seen;
    std::vector<Rational> terms;
    std::int64_t offset = 0;
    const std::size_t states = std::max<std::size_t>(matrix.states, 1);
    for (auto costs = cheapest({0}, matrix.start, states, sign);
         terms.size() < max_transient && terms.size() * states < max_kept_sizes;
         costs = cheapest(costs, matrix.steps, states, sign)) {
        control.check();
        const std::int64_t least = std::ranges::min(costs);
        offset += least == unreached ? 0 : least;
        for (std::int64_t& cost : costs) {
            cost -= cost == unreached ? 0 : least;
        }
        const auto [place, is_new] = seen.try_emplace(costs, terms.size(), offset);
        if (is_new) {
            const std::int64_t best = cheapest(costs, matrix.finish, 1, sign)[0];
            terms.emplace_back(best == unreached ? no_value : sign * (best + offset));
            continue;
        }
        const std::size_t transient = place->second.first;
        const std::size_t period = terms.size() - transient;
        const std::int64_t gain = sign * (offset - place->second.second);
        for (std::size_t i = transient; i < transient + period; ++i) {
            const Rational later = terms[i] + (terms[i] == no_value ? 0 : gain);
            terms.push_back(later);
        }
        step.value = eventually(matrix.least_length, terms, transient, period);
        step.tables = {
            {"the matrix",
             {"least length", "states", "columns before it repeats", "period", "gain"},
             {{std::to_string(matrix.least_length), std::to_string(matrix.states),
               std::to_string(transient), std::to_string(period), std::to_string(gain)}}}};
        return;
    }
    throw LimitError("the optima of its transfer matrix were not found to repeat");
}

}  // namespace knightgraph::detail::proof
