// A match is a shift at which the formula and a sequence agree wherever both have a term, and on
// enough different terms that chance is unlikely.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "catalogue.hpp"
#include "formula_options.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

/// Without --for, so many terms are computed, or those that take about three seconds.
constexpr std::int64_t default_identify_terms = 30;
constexpr double default_identify_steps = 3e9;
constexpr std::size_t most_identify_terms = 10'000;
constexpr std::size_t least_different_terms = 3;
constexpr std::int64_t least_matched_terms = 4;

using IndexedTerms = std::map<std::int64_t, Integer>;

IndexedTerms terms_to_identify(const detail::Claim& formula, const std::string& variable,
                               const FormulaInput& input, const detail::Environment& environment) {
    const std::vector variables{variable};
    const detail::Evaluator value(formula.relation, variables, environment);
    const detail::Evaluator domain(formula.domain ? formula.domain : detail::make_number(1),
                                   variables, environment);
    std::int64_t first =
        detail::natural_extents(formula, variables, environment)[0].least.value_or(0);
    std::int64_t last = first + default_identify_terms - 1;
    std::int64_t step = 1;
    if (!input.ranges.empty()) {
        const auto end = [&](const Bound& bound) {
            const auto number = detail::evaluate_text(bound.formula, input.environment).to_int64();
            if (!number || input.ranges.size() > 1 || input.ranges[0].variable != variable) {
                throw InputError(
                    fmt::format("give one range of integers, as in --for {}=1..12", variable));
            }
            return *number;
        };
        first = end(input.ranges[0].first);
        last = end(input.ranges[0].last);
        step = input.ranges[0].step;
    }
    IndexedTerms terms;
    double steps = 0;
    for (Integer n = first; n <= last && n < first + Integer(step) * most_identify_terms;
         n += step) {
        const std::array point{n.convert_to<std::int64_t>()};
        if (domain.truth(point) != true) {
            continue;
        }
        steps += input.ranges.empty() ? value.cost(point).steps : 0;
        if (steps > default_identify_steps) {
            break;
        }
        if (const Value term = value.value(point); term.is_integer()) {
            terms[point[0]] = term.to_integer();
        } else if (term.is_defined()) {
            throw InputError(fmt::format("the term at {} = {} is {}; give a formula for integers",
                                         variable, point[0], term.to_string()));
        }
    }
    return terms;
}

/// How many terms agree if term n is entry n + `shift` of the list; 0 if that is no match.
std::int64_t matched_terms(const IndexedTerms& terms, const std::vector<Integer>& list,
                           const Integer& shift) {
    std::set<Integer> different;
    std::int64_t matched = 0;
    for (const auto& [n, term] : terms) {
        if (const Integer at = shift + n; at >= 0 && at < list.size()) {
            if (list[at.convert_to<std::size_t>()] != term) {
                return 0;
            }
            different.insert(term);
            ++matched;
        }
    }
    return different.size() >= least_different_terms && matched >= least_matched_terms ? matched
                                                                                       : 0;
}

Exit run_identify(const Invocation& call) {
    const std::string text = call.required("formula", "knight identify 'matchings(n,n)'");
    call.choice("--format", {"csv", "text", "latex"});
    const FormulaInput input = read_formula_input(call);
    const detail::Claim formula = detail::parse_qualified(text, input.environment.scope);
    const detail::Environment environment = input.environment.with(formula.settings);
    require_board_used(formula, input.environment);
    const auto variables = detail::variables_of(formula, environment);
    if (variables.size() != 1) {
        throw InputError("a sequence has one variable; give a formula such as 'matchings(3,n)'");
    }
    const IndexedTerms terms = terms_to_identify(formula, variables[0], input, environment);

    bool is_found = false;
    const auto write_matches = [&](detail::TableWriter& table) {
        for (const PublishedSequence& sequence : catalogue()) {
            std::set<Integer> shifts;
            for (const auto& [n, term] : terms) {
                for (std::size_t i = 0; i < sequence.terms.size(); ++i) {
                    if (sequence.terms[i] == term) {
                        shifts.insert(Integer(i) - n);
                    }
                }
            }
            const auto matched = [&](const Integer& shift) {
                return matched_terms(terms, sequence.terms, shift);
            };
            const auto best = std::ranges::max_element(shifts, {}, matched);
            // A few terms at one end of a long list agree with too much.
            if (best != shifts.end() && matched(*best) > 0 &&
                2 * matched(*best) >= std::min(std::ssize(terms), std::ssize(sequence.terms))) {
                is_found = true;
                table.row({sequence.oeis, Value(Integer(*best + sequence.offset)),
                           Value(matched(*best)), sequence.author, sequence.description});
            }
        }
    };
    call.write_table({"oeis", "shift", "terms", "author", "description"}, write_matches);
    if (!is_found) {
        say(fmt::format("none of the {} sequences kept here has these {} terms; oeis.org has more",
                        catalogue().size(), terms.size()));
    }
    return is_found ? Exit::done : Exit::refuted;
}

Command identify_command() {
    return {"identify",
            "The published sequences whose terms a formula matches",
            {"knight identify 'edges(n,n)'", "knight identify 'closed_tours(3,2n)' --for n=5..12"},
            options::with_formula_options({{"formula", "FORMULA", "in one variable"},
                                           options::ranges(),
                                           options::format(),
                                           options::out()}),
            run_identify};
}

const Registration identify_registration(identify_command);

}  // namespace
}  // namespace knight
