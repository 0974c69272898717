#include "knightgraph/claim/against.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "knightgraph/claim/detail/tally.hpp"
#include "knightgraph/claim/detail/trials.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/statement.hpp"
#include "knightgraph/claim/terms.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

/// Fewer agreeing terms than this could be chance.
constexpr std::uint64_t least_shifted_cases = 3;
/// What a double loses, as when a spreadsheet or pandas has held the value.
constexpr double double_tolerance = 1e-15;

Trial trial_of(const Value& value, const Term& term) {
    if (!value.is_defined() || !term.value.is_defined()) {
        return {};
    }
    Trial trial{value == term.value, value, term.value};
    if (term.rounding > 0 && !term.value.is_integer()) {
        trial.right = Value::real(term.value.to_double());
    }
    if (*trial.truth || (value.is_exact() && term.rounding == 0)) {
        return trial;
    }
    const double size = std::abs(value.to_double());
    const double slack =
        value.is_real() ? real_tolerance * std::max(1.0, size) : double_tolerance * size;
    trial.truth = std::abs(value.to_double() - term.value.to_double()) <= term.rounding + slack;
    trial.within_tolerance = *trial.truth;
    if (*trial.truth && value.is_integer()) {
        if (term.rounding >= 1) {
            throw InputError(fmt::format(
                "the value on line {} has lost its last digits, as in a spreadsheet; save the "
                "column as text",
                term.line));
        }
        trial = {false, trial.left, trial.right};
    }
    return trial;
}

std::vector<Value> values_at(const std::vector<Term>& terms, const Evaluator& evaluator,
                             const Control& given) {
    Workload load;
    for (const auto& term : terms) {
        const Cost cost = evaluator.cost(term.point);
        load.steps += cost.steps;
        load.bytes = std::max(load.bytes, cost.bytes);
    }
    const Control control = control_for(load, "the comparison with every row (see --for)", given);
    std::vector<Value> values(terms.size());
    parallel_for(terms.size(), control, [&](std::size_t index, unsigned) {
        control.report("comparing", index, terms.size());
        values[index] = evaluator.value(terms[index].point);
    });
    return values;
}

/// Tries shifts of the one variable. Values beyond the file's indices are computed only once the
/// known ones agree.
class ShiftFinder {
public:
    ShiftFinder(const std::vector<Term>& terms, const std::vector<Value>& values,
                const Evaluator& evaluator)
        : terms_(terms), evaluator_(evaluator) {
        for (std::size_t i = 0; i < terms.size(); ++i) {
            known_.emplace(terms[i].point[0], values[i]);
        }
    }

    /// How many terms agree under this shift; 0 if one disagrees, or if they prove nothing.
    std::uint64_t agreeing(std::int64_t shift) {
        std::uint64_t cases = 0;
        std::uint64_t filled = 0;
        bool varies = false;
        const Value* first = nullptr;
        for (const bool computes : {false, true}) {
            for (const auto& term : terms_) {
                std::int64_t index = 0;
                if (!term.value.is_defined() ||
                    __builtin_add_overflow(term.point[0], shift, &index) ||
                    known_.contains(index) == computes) {
                    continue;
                }
                ++filled;
                const auto truth =
                    trial_of(computes ? beyond(index) : known_.at(index), term).truth;
                if (truth == false) {
                    return 0;
                }
                if (truth) {
                    ++cases;
                    first = first == nullptr ? &term.value : first;
                    varies = varies || *first != term.value;
                }
            }
        }
        return varies && cases >= least_shifted_cases && 2 * cases > filled ? cases : 0;
    }

private:
    /// Undefined where it would take much longer than the comparison did.
    Value beyond(std::int64_t index) {
        if (const auto found = extra_.find(index); found != extra_.end()) {
            return found->second;
        }
        const auto steps = [this](std::int64_t at) {
            const Cost cost = evaluator_.cost({&at, 1});
            return cost.steps + cost.shared_steps;
        };
        try {
            const bool is_dear = steps(index) > std::max(1e9, 4 * steps(known_.rbegin()->first));
            return extra_[index] = is_dear ? Value() : evaluator_.value({&index, 1});
        } catch (const LimitError&) {
            return extra_[index];
        }
    }

    const std::vector<Term>& terms_;
    const Evaluator& evaluator_;
    std::map<std::int64_t, Value> known_;
    std::map<std::int64_t, Value> extra_;
};

std::vector<Range> ranges_of(const std::vector<Term>& terms,
                             const std::vector<std::string>& variables) {
    std::vector<Range> ranges;
    for (std::size_t i = 0; i < variables.size() && !terms.empty(); ++i) {
        const auto ends = std::minmax_element(
            terms.begin(), terms.end(),
            [i](const Term& a, const Term& b) { return a.point[i] < b.point[i]; });
        ranges.push_back({variables[i], ends.first->point[i], ends.second->point[i]});
    }
    return ranges;
}

std::string with_shift(const Claim& formula, const std::string& variable, std::int64_t shift) {
    const std::map<std::string, Expr> moved{
        {variable, make_node(shift > 0 ? Op::add : Op::subtract,
                             {make_variable(variable), make_number(std::abs(shift))})}};
    Claim result{substitute(formula.relation, moved), nullptr, formula.settings};
    for (auto& setting : result.settings) {
        for (auto& part : setting.parts) {
            part.formula = substitute(part.formula, moved);
        }
    }
    return to_text(result);
}

std::vector<Term> read_rows(const Claim& formula, const std::vector<Range>& ranges,
                            TermsLayout layout, const TermsFile& file, const Environment& inner) {
    const Claim bounded = within(formula, ranges, inner.scope);
    layout.first_index = natural_extents(formula, layout.variables, inner)[0].least.value_or(1);
    std::vector<Term> terms = parse_terms(file.bytes, layout, file.name);
    if (bounded.domain) {
        const Evaluator domain(bounded.domain, layout.variables, inner);
        std::erase_if(terms, [&](const Term& term) { return domain.truth(term.point) != true; });
    }
    if (terms.empty()) {
        Grid(ranges, inner.scope).require_cases();
    }
    return terms;
}

}  // namespace

Comparison compare(const Claim& formula, const std::vector<Range>& ranges, const TermsFile& file,
                   const Environment& environment, const CounterexampleOptions& counterexamples) {
    const Environment inner = environment.with(formula.settings).without_models();
    const std::vector<std::string> variables = variables_of(formula, inner);
    if (variables.empty() || is_condition(formula.relation->op)) {
        throw InputError("a file is compared with a formula of its index, such as edges(n,n)");
    }
    const Evaluator evaluator(formula.relation, variables, inner);
    const std::vector<Term> terms = read_rows(formula, ranges,
                                              {variables, file.column, to_text(formula.relation),
                                               evaluator.result() == ResultKind::integer},
                                              file, inner);
    const std::vector<Value> values = values_at(terms, evaluator, inner.context.control);

    Tally tally(variables.size(), counterexamples.keep);
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const Trial trial = trial_of(values[i], terms[i]);
        tally.add(terms[i].point, trial);
        if (counterexamples.each && trial.truth == false) {
            counterexamples.each({terms[i].point, trial.left, trial.right});
        }
    }
    Comparison comparison;
    comparison.result.claim =
        fmt::format("{} agrees with {}", statement_of(formula, environment), file.name);
    comparison.result.ranges = ranges_of(terms, variables);
    tally.conclude(comparison.result);
    if (comparison.result.holds() || variables.size() > 1 || terms.empty()) {
        return comparison;
    }
    ShiftFinder finder(terms, values, evaluator);
    for (std::int64_t shift = 1; shift <= max_shift; shift = shift > 0 ? -shift : 1 - shift) {
        if (const std::uint64_t cases = finder.agreeing(shift); cases > 0) {
            return {comparison.result, shift, cases, with_shift(formula, variables[0], shift)};
        }
    }
    return comparison;
}

}  // namespace knightgraph::detail
