// A guess takes terms in rounds of rising cost, and stops at the first form that enough unseen
// terms confirm and that `prove` does not refute. A form that is refuted is never returned.
#include "knightgraph/claim/guess.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "knightgraph/claim/prover.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/guess/detail/guess_claims.hpp"
#include "knightgraph/guess/detail/guess_terms.hpp"
#include "knightgraph/guess/guesser.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace detail {
namespace {

struct Round {
    double steps;        ///< on all the terms together
    std::int64_t terms;  ///< at most, in one variable
    std::int64_t side;   ///< at most, in each of two
    /// It is held only if there are so many terms already.
    std::int64_t needed = 0;
};

/// The fourth adds terms only to a formula so costly that it has too few for any form. The last two
/// seek a long recurrence among terms that stay cheap.
constexpr std::array<Round, 6> rounds = {{{2e8, 96, 24},
                                          {1e9, 192, 32},
                                          {4e9, 384, 48},
                                          {1e10, 10, 10},
                                          {4e9, 960, 0, 384},
                                          {2e10, max_guess_terms, 0, 960}}};

constexpr std::int64_t max_strip_terms = 6000;

/// Twice the order, the eighth that is held back, and room for the short strips that come first.
std::int64_t terms_for_order(std::size_t order) {
    return static_cast<std::int64_t>(2 * order + 96) * 8 / 7;
}

/// A form that fewer unseen terms confirm must also stand the next round, unless it is proved.
constexpr std::uint64_t ample_confirmation = 12;

struct Candidate {
    GuessResult result;
    std::optional<Claim> claim{};
};

FitTerm exact_term(const Value& value) {
    return value.is_defined() ? FitTerm(value.to_rational()) : std::nullopt;
}

void fit_one_variable(const GuessTerms& terms, const GuessWriter& writer, const Control& control,
                      Candidate& candidate) {
    std::vector<FitTerm> sequence(terms.sides()[0]);
    for (std::int64_t index = 0; index < terms.sides()[0]; ++index) {
        sequence[index] = exact_term(terms.at({index, 0}));
    }
    const std::int64_t first = terms.first()[0];
    GuessResult& result = candidate.result;
    const auto record = [&](const SequenceFit& fit) {
        result.confirmed = fit.confirmed;
        for (const std::int64_t n : fit.exceptions) {
            if (n < result.threshold.front()) {
                result.exceptions.push_back({{n}, terms.at({n - first, 0})});
            }
        }
    };
    if (const auto fit = fit_sequence(sequence, first, control)) {
        candidate.claim = writer.write(*fit, result);
        record(*fit);
    } else if (const auto quotient = fit_quotient(sequence, first, control)) {
        candidate.claim = writer.write(*quotient, result);
        record(quotient->top);
    }
}

void fit_two_variables(const GuessTerms& terms, const GuessWriter& writer, const Control& control,
                       Candidate& candidate) {
    std::vector<std::vector<FitTerm>> grid(terms.sides()[0]);
    for (std::int64_t i = 0; i < terms.sides()[0]; ++i) {
        for (std::int64_t j = 0; j < terms.sides()[1]; ++j) {
            grid[i].push_back(exact_term(terms.at({i, j})));
        }
    }
    const GridPoint first = terms.first();
    const auto in_domain = [&](GridPoint at) { return terms.is_in_domain(at); };
    const auto record = [&](const auto& fit) {
        candidate.claim = writer.write(fit, candidate.result);
        candidate.result.confirmed = fit.confirmed;
        for (const GridPoint& at : fit.exceptions) {
            if (in_domain(at)) {
                candidate.result.exceptions.push_back(
                    {{at[0], at[1]}, terms.at({at[0] - first[0], at[1] - first[1]})});
            }
        }
    };
    if (const auto fit = fit_grid(grid, first, control)) {
        record(*fit);
    } else if (const auto pieces = fit_piecewise(grid, first, in_domain, control)) {
        record(*pieces);
    }
}

/// The result that finds nothing in these terms.
GuessResult no_form(const GuessTerms& terms) {
    GuessResult result;
    result.ranges = terms.ranges();
    const auto [rows, columns] = terms.sides();
    result.terms = static_cast<std::uint64_t>(rows * columns);
    const bool is_sequence = terms.variables().size() == 1;
    if ((is_sequence ? rows : std::min(rows, columns)) < std::int64_t{min_fit_terms}) {
        result.reason = fmt::format(
            "a guess needs {} values of each variable, but has only {}; give a longer range with "
            "--for",
            min_fit_terms, to_string(result.ranges));
    } else if (!terms.at({rows - 1, columns - 1}).is_defined()) {
        result.reason = fmt::format("no form fits {}, since the last term is undefined",
                                    to_string(result.ranges));
    } else {
        result.reason =
            fmt::format("no {} fits the {} terms at {}",
                        is_sequence ? "polynomial, quasi-polynomial, quotient or linear recurrence"
                                    : "polynomial, quasi-polynomial or piecewise linear form",
                        result.terms, to_string(result.ranges));
    }
    return result;
}

std::string as_conjectures(std::string_view lines) {
    std::string marked;
    for (const std::string_view line : split(trim(lines), '\n')) {
        marked += fmt::format("Conjecture: {}\n", line);
    }
    return marked;
}

GuessResult guess_from(const GuessTerms& terms, const GuessWriter& writer,
                       const Environment& environment, std::chrono::duration<double> timeout) {
    Candidate candidate{no_form(terms)};
    const auto fit = terms.variables().size() == 1 ? fit_one_variable : fit_two_variables;
    fit(terms, writer, environment.context.control, candidate);
    GuessResult& result = candidate.result;
    if (!result.found()) {
        return std::move(result);
    }
    result.reason =
        "the recurrence is past the limits of a claim, so check and prove cannot read it";
    if (candidate.claim) {
        result.claim = candidate.claim->text;
        result.latex = to_latex(*candidate.claim->written);
        result.reason = "no proof was tried";
    }
    if (candidate.claim && timeout.count() > 0) {
        const ProofResult proof = prove(*candidate.claim, environment, timeout);
        if (proof.verdict == ProofVerdict::refuted) {
            GuessResult refuted = no_form(terms);
            refuted.reason =
                fmt::format("{} fits the terms at {}, but is false at {}", result.claim,
                            to_string(result.ranges), proof.describe_counterexample());
            return refuted;
        }
        result.proved = proof.proved();
        result.method = proof.method;
        result.reason = proof.reason;
    }
    if (!result.proved) {
        result.oeis = as_conjectures(result.oeis);
    }
    return std::move(result);
}

/// The rounds of one guess.
class Guesser {
public:
    Guesser(const Claim& formula, const std::vector<Range>& ranges, const Environment& environment,
            std::chrono::duration<double> timeout)
        : formula_(formula),
          environment_(environment),
          timeout_(timeout),
          terms_(formula, ranges, environment.with(formula.settings)),
          writer_(formula, terms_.variables(), environment),
          result_(no_form(terms_)) {}

    GuessResult run() {
        if (!by_graph(rounds.front()) && !by_matrices()) {
            for (std::size_t i = 1; i < rounds.size() && !by_graph(rounds[i]);) {
                ++i;
            }
        }
        if (!result_.found() && !obstacle_.empty()) {
            result_.reason += "; " + obstacle_;
        }
        return result_;
    }

private:
    // Each of these returns whether the guess is over.
    bool fit() {
        result_ = guess_from(terms_, writer_, environment_, timeout_);
        result_.is_edgeless = terms_.is_edgeless();
        const auto ample = std::max<std::uint64_t>(ample_confirmation, result_.order);
        return result_.proved || (result_.confirmed >= ample && !result_.is_edgeless);
    }

    bool by_graph(const Round& round) {
        return terms_.sides()[0] >= round.needed && (round.needed == 0 || !result_.is_edgeless) &&
               terms_.grow(terms_.variables().size() == 1 ? round.terms : round.side,
                           round.steps) &&
               fit();
    }

    /// The orders of the counts bound that of their sum. A product may need more terms.
    bool by_matrices() {
        if (!terms_.is_open_sequence()) {
            return false;
        }
        const StripTerms source(formula_.relation, terms_.variables()[0], terms_.first()[0],
                                environment_.with(formula_.settings));
        obstacle_ = source.obstacle();
        const auto order = source.order();
        if (!order) {
            return false;
        }
        std::int64_t count = std::min(terms_for_order(*order), max_strip_terms);
        while (
            !(terms_.grow(count, source) && (fit() || result_.confirmed >= ample_confirmation)) &&
            terms_.sides()[0] >= count && count < max_guess_terms) {
            count = std::min(2 * count, max_guess_terms);
        }
        return result_.found() || terms_.sides()[0] >= count;
    }

    const Claim& formula_;
    const Environment& environment_;
    std::chrono::duration<double> timeout_;
    GuessTerms terms_;
    GuessWriter writer_;
    GuessResult result_;
    std::string obstacle_;
};

}  // namespace

GuessResult guess(const Claim& formula, const std::vector<Range>& ranges,
                  const Environment& environment, std::chrono::duration<double> proof_timeout) {
    if (is_condition(formula.relation->op)) {
        throw InputError(
            "guess takes a formula, such as edges(n,n); a claim is for check or prove");
    }
    return Guesser(formula, ranges, environment, proof_timeout).run();
}

}  // namespace detail

GuessResult guess(std::string_view formula, const std::vector<Range>& ranges,
                  const FormulaOptions& options, std::chrono::duration<double> proof_timeout) {
    const detail::Environment environment(options, ranges);
    detail::Claim expanded = detail::parse_qualified(formula, environment.scope);
    expanded.written = nullptr;
    return detail::guess(expanded, ranges, environment, proof_timeout);
}

std::string to_string(GuessForm form) {
    constexpr std::array names = {"none",       "polynomial", "quasi-polynomial",
                                  "recurrence", "quotient",   "piecewise linear"};
    return names[static_cast<std::size_t>(form)];
}

}  // namespace knightgraph
