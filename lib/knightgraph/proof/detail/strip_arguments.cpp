#include "knightgraph/proof/detail/strip_arguments.hpp"

#include <fmt/format.h>

#include "knightgraph/io/text.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr std::size_t max_shown_order = 64;
constexpr std::int64_t shown_terms = 6;

std::string matrix_paragraph(const std::string& least_length, const std::string& states) {
    return fmt::format(
        "Build the objects one line across the strip at a time. What may follow depends only on a "
        "state: what has been chosen at those squares near the cut that a move joins across it. "
        "Away from the two ends every line is alike, so one matrix `M` gives the ways in which a "
        "state leads to the next. The computer listed the states that occur in some object; there "
        "are {1}. With vectors `u` and `v` for the two ends, the objects on a strip of length `n "
        ">= {0}` correspond to the terms of `u*M^(n-{0})*v`.",
        least_length, states);
}

std::string recurrence_text(const algebra::Recurrence& recurrence) {
    std::string text;
    for (std::size_t i = 1; i <= recurrence.order(); ++i) {
        if (const Rational& tap = recurrence.taps[i]; tap != 0) {
            const Rational size = abs(tap);
            text += fmt::format("{}{}c(n-{})", tap > 0 ? " - " : (text.empty() ? " " : " + "),
                                size == 1 ? "" : size.str() + "*", i);
        }
    }
    return "$ c(n) =" + (text.empty() ? " 0" : text);
}

}  // namespace

void argue_counts(const std::string& subject, Derivation& step) {
    const auto& sequence = std::any_cast<const Sequence&>(step.data);
    const auto& numbers = step.tables.at(0).rows.at(0);
    const std::size_t order = sequence.terms.recurrence().order();
    std::string terms;
    for (std::int64_t i = 0; i < shown_terms; ++i) {
        terms += sequence.terms.at(i).str() + ", ";
    }
    step.lemma = {fmt::format(
        "Let `c(n)` be `{}`. From `n = {}` on its terms are {}and so on, and for `n >= {}` they "
        "obey a linear recurrence with constant coefficients, of order {}{}",
        subject, sequence.first, terms, sequence.first + static_cast<std::int64_t>(order), order,
        order <= max_shown_order ? ":" : ".")};
    if (order <= max_shown_order) {
        step.lemma.push_back(recurrence_text(sequence.terms.recurrence()));
    }
    step.argument = {
        matrix_paragraph(numbers[0], numbers[1]),
        fmt::format(
            "Merging the states that have the same future, and those that have the same past, "
            "keeps these counts and leaves a matrix of size {}. The computer found a polynomial "
            "`p` such that `p(M)*v` or `u*p(M)` is 0, and verified that in exact integers. So the "
            "counts obey the recurrence that has the coefficients of `p`. That and the first terms "
            "give their generating function, whose denominator in lowest terms gives the "
            "recurrence above.",
            numbers[2])};
    if (sequence.is_quasi_polynomial) {
        step.variable = {"n", sequence.first};
        step.lemma.insert(step.lemma.end(), {"Its values are:", "@value"});
        step.argument.emplace_back(
            "The poles of the generating function are roots of unity, so the first terms fix a "
            "polynomial on each residue class.");
    }
}

void argue_optima(const std::string& subject, StripMeasure measure, Derivation& step) {
    const auto& numbers = step.tables.at(0).rows.at(0);
    step.variable = {"n", std::stoll(numbers[0]), true};
    step.lemma = {fmt::format("For `n >= {}`, the value of `{}` is:", numbers[0], subject),
                  "@value"};
    const std::string kept = fmt::format(
        "For each state, keep the {} size with which it can be reached. Each such vector follows "
        "from the one before. The computer found that the vector after {} + {} lines is the vector "
        "after {} lines with ",
        measure == StripMeasure::least ? "least" : "greatest", numbers[2], numbers[3], numbers[2]);
    std::string why;
    if (measure == StripMeasure::existence) {
        why = fmt::format(
            "The states that can be reached after one line determine those after the next. The "
            "computer found them to be the same after {0} + {1} lines as after {0}. So from there "
            "on, whether there is an object repeats with the period {1}.",
            numbers[2], numbers[3]);
    } else if (parse_int64(numbers[4])) {
        why = kept + fmt::format(
                         "{0} added to each entry. Adding a constant to one vector adds it to the "
                         "next. So from there on, each {1} lines more add {0} to the optimum.",
                         numbers[4], numbers[3]);
    } else {
        why = kept + fmt::format(
                         "a gain of its own added to each entry. Add these gains `k` times, and "
                         "take up to {0} lines more. Each entry, and the optimum, is then the best "
                         "of some linear functions of `k`. The computer verified that the function "
                         "that is best for large `k` is best for `k = 0` too, and so for every `k "
                         ">= 0`; and that after {0} lines it is the entry with `k + 1` gains. By "
                         "induction the optimum is linear on each class of lengths modulo {0}.",
                         numbers[3]);
    }
    step.argument = {matrix_paragraph(numbers[0], numbers[1]),
                     why + " The values up to there were read from the states."};
}

void argue_table(const std::string& strips, Derivation& step) {
    const auto& numbers = step.tables.at(0).rows.at(0);
    step.lemma = {fmt::format(
        "On {0} the distance between two squares depends only on their rows, on the gap between "
        "their columns, and on the numbers of columns to the left and to the right of both, each "
        "counted only up to {1}. If the gap is at least {2}, widening it by {3} adds {4} to the "
        "distance, or leaves it infinite. So a finite table gives every distance. The same holds "
        "with rows and columns exchanged, for the piece that is mirrored likewise.",
        strips, numbers[0], numbers[1], numbers[2], numbers[3])};
    step.argument = {
        fmt::format("Fill the table by breadth-first search on short strips, and extend it by "
                    "these rules to a function on all strips. The computer searched from every "
                    "square of every strip of up to {0} columns, and found that the function is "
                    "the distance there. So it meets the conditions of the criterion there.",
                    numbers[4]),
        fmt::format(
            "Those conditions compare a square with its neighbours, which are at most `r = {0}` "
            "columns away. On a longer strip, there are more than {1} + `r` columns on one side of "
            "the pair, or the gap is at least {2} + {3} + `r`. Remove one column from that side, "
            "or {3} from the gap. The values at the square and at all its neighbours then stay as "
            "they are, or all fall by {4}, so the conditions hold if they hold on the shorter "
            "strip. By induction they hold on every strip.",
            numbers[5], numbers[0], numbers[1], numbers[2], numbers[3])};
}

void argue_measure(const StripLaw& law, const std::string& strips, Derivation& step) {
    step.variable = {"n", law.least, true};
    step.lemma = {fmt::format("On {} with `n` columns, the {} is:", strips, law.name), "@value"};
    step.argument = {fmt::format(
        "{} So for `n >= {}` it is, on each class modulo {}, either undefined or a polynomial of "
        "degree at most {}. The computer found it from the table for every `n < {}`, which gives "
        "{} values in each class, and so fixes the polynomials.",
        law.why, law.settled, law.period, law.degree, law.settled + (law.degree + 1) * law.period,
        law.degree + 1)};
}

}  // namespace knightgraph::detail::proof
