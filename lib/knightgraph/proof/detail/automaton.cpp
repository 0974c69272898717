// The counts of a transfer matrix. States that are alike are merged first, to make it small.
#include "knightgraph/proof/detail/automaton.hpp"

#include <algorithm>
#include <map>

#include "knightgraph/algebra/krylov.hpp"
#include "knightgraph/proof/detail/series.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

using algebra::Automaton;
using frontier::TransferMatrix;

constexpr double max_arcs = 1e7;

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

}  // namespace

void derive_counts(const TransferMatrix& matrix, std::optional<std::int64_t> size,
                   const Control& control, Derivation& step) {
    const Automaton automaton =
        lumped(reversed(lumped(automaton_of(matrix, size.value_or(0)), control)), control);
    const algebra::Series series = generating_function(automaton, control);
    Sequence sequence{matrix.least_length, algebra::Coefficients(series.lowest_terms())};
    if (auto closed = coefficients_of(sequence.terms.series(), sequence.first)) {
        step.value = std::move(*closed);
        sequence.is_quasi_polynomial = true;
    }
    step.tables = {{"the matrix",
                    {"least length", "states", "merged states"},
                    {{std::to_string(sequence.first), std::to_string(matrix.states),
                      std::to_string(automaton.start.size())}}}};
    step.data = std::move(sequence);
}

}  // namespace knightgraph::detail::proof
