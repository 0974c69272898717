#include "knightgraph/claim/against.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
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

/// Terms are compared so many at a time, and the values of the first batch are kept.
constexpr std::size_t terms_in_a_batch = 1 << 16;

/// How a sequence lists a function of two variables.
struct Unfolding {
    bool is_triangle = false;
    bool is_transposed = false;
    std::array<std::int64_t, 2> origin{};

    std::vector<std::int64_t> point(std::uint64_t place) const {
        auto line =
            static_cast<std::uint64_t>((std::sqrt(8.0 * static_cast<double>(place) + 1) - 1) / 2);
        line -= line * (line + 1) / 2 > place ? 1 : 0;
        const auto along = static_cast<std::int64_t>(place - line * (line + 1) / 2);
        const auto other = static_cast<std::int64_t>(line) - (is_triangle ? 0 : along);
        const bool runs_first = is_transposed == is_triangle;
        return {origin[0] + (runs_first ? along : other), origin[1] + (runs_first ? other : along)};
    }
};

/// The terms of a file that lie in the domain, each at its point.
class FileCases {
public:
    FileCases(const Terms& terms, std::optional<Unfolding> unfolding, const Evaluator* domain,
              std::size_t most = SIZE_MAX)
        : terms_(terms), unfolding_(unfolding) {
        for (std::size_t i = 0; i < std::min(terms.size(), most); ++i) {
            kept_.push_back(static_cast<std::uint32_t>(i));
            if (domain != nullptr && domain->truth(point(size() - 1)) != true) {
                kept_.pop_back();
            }
        }
    }

    std::size_t size() const { return kept_.size(); }
    Term term(std::size_t i) const { return terms_[kept_[i]]; }
    std::vector<std::int64_t> point(std::size_t i) const {
        const auto given = terms_.point(kept_[i]);
        return unfolding_
                   ? unfolding_->point(static_cast<std::uint64_t>(given[0] - terms_.point(0)[0]))
                   : std::vector(given.begin(), given.end());
    }

private:
    const Terms& terms_;
    std::optional<Unfolding> unfolding_;
    std::vector<std::uint32_t> kept_;
};

/// Of the antidiagonals either way and the rows of a triangle, from the formula's first case or
/// from 1,1, 0,0 or the file's offset: the first under which most of the early terms agree.
Unfolding best_unfolding(const Terms& terms, const std::vector<Extent>& extents,
                         const Evaluator& evaluator, const Evaluator* domain) {
    constexpr std::size_t early_terms = 45;                   // nine antidiagonals
    constexpr std::int64_t farthest = std::int64_t{1} << 50;  // a double holds it exactly
    constexpr double quick_steps = 1e9;
    const std::array<std::int64_t, 2> natural{extents[0].least.value_or(0),
                                              extents[1].least.value_or(0)};
    for (const std::int64_t number :
         {natural[0], natural[1], terms.point(0)[0], terms.point(terms.size() - 1)[0]}) {
        if (number < -farthest || number > farthest) {
            throw InputError(
                "the indices are too large for an array; give a column for each variable");
        }
    }
    const std::int64_t offset = terms.point(0)[0];
    std::pair<Unfolding, int> best{{false, false, natural}, 0};
    for (const auto& origin : {natural, {1, 1}, {0, 0}, {offset, offset}}) {
        for (const int order : {0, 1, 2, 3}) {
            const Unfolding unfolding{order >= 2, order % 2 == 1, origin};
            const FileCases cases(terms, unfolding, domain, early_terms);
            int lead = 0;
            for (std::size_t i = 0; i < cases.size(); ++i) {
                if (evaluator.cost(cases.point(i)).steps <= quick_steps) {
                    const auto truth =
                        trial_of(evaluator.value(cases.point(i)), cases.term(i)).truth;
                    lead += !truth ? 0 : (*truth ? 1 : -1);
                }
            }
            best = lead > best.second ? std::pair(unfolding, lead) : best;
        }
    }
    return best.first;
}

std::string describe_unfolding(const Unfolding& unfolding,
                               const std::vector<std::string>& variables) {
    std::string points;
    for (std::uint64_t place = 0; place < 4; ++place) {
        points += fmt::format("{},{}; ", unfolding.point(place)[0], unfolding.point(place)[1]);
    }
    return fmt::format("read as {}: {},{} = {}...",
                       unfolding.is_triangle ? "a triangle by rows" : "an array by antidiagonals",
                       variables[0], variables[1], points);
}

/// Refuses work past the limits, and finds the range of each variable.
Control control_for_cases(const FileCases& cases, const Evaluator& evaluator, const Control& given,
                          const std::vector<std::string>& variables, std::vector<Range>& ranges) {
    Workload load;
    std::vector<std::pair<std::int64_t, std::int64_t>> ends(variables.size(),
                                                            {INT64_MAX, INT64_MIN});
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const std::vector<std::int64_t> point = cases.point(i);
        const Cost cost = evaluator.cost(point);
        load.steps += cost.steps;
        load.bytes = std::max(load.bytes, cost.bytes);
        for (std::size_t v = 0; v < point.size(); ++v) {
            ends[v] = {std::min(ends[v].first, point[v]), std::max(ends[v].second, point[v])};
        }
    }
    for (std::size_t v = 0; v < variables.size() && cases.size() > 0; ++v) {
        ranges.push_back({variables[v], ends[v].first, ends[v].second});
    }
    return control_for(load, "the comparison with every row (see --for)", given);
}

/// Tries shifts of the one variable. Values beyond the file's indices are computed only once the
/// known ones agree.
class ShiftFinder {
public:
    ShiftFinder(const FileCases& cases, std::map<std::int64_t, Value> known,
                const Evaluator& evaluator)
        : cases_(cases), evaluator_(evaluator), known_(std::move(known)) {}

    /// How many terms agree under this shift; 0 if one disagrees, or if they prove nothing.
    std::uint64_t agreeing(std::int64_t shift) {
        std::uint64_t cases = 0;
        std::uint64_t filled = 0;
        bool varies = false;
        Value first;
        for (const bool computes : {false, true}) {
            for (std::size_t i = 0; i < cases_.size(); ++i) {
                const Term term = cases_.term(i);
                std::int64_t index = 0;
                if (!term.value.is_defined() ||
                    __builtin_add_overflow(cases_.point(i)[0], shift, &index) ||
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
                    first = first.is_defined() ? first : term.value;
                    varies = varies || first != term.value;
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
            if (extra_.size() > terms_in_a_batch) {
                extra_.clear();
            }
            const bool is_dear =
                steps(index) > std::max(1e9, 4 * steps(cases_.point(cases_.size() - 1)[0]));
            return extra_[index] = is_dear ? Value() : evaluator_.value({&index, 1});
        } catch (const LimitError&) {
            return extra_[index];
        }
    }

    const FileCases& cases_;
    const Evaluator& evaluator_;
    std::map<std::int64_t, Value> known_;
    std::map<std::int64_t, Value> extra_;
};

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

}  // namespace

Comparison compare(const Claim& formula, const std::vector<Range>& ranges, const TermsFile& file,
                   const Environment& environment, const CounterexampleOptions& counterexamples) {
    const Environment inner = environment.with(formula.settings).without_models();
    const std::vector<std::string> variables = variables_of(formula, inner);
    if (variables.empty() || is_condition(formula.relation->op)) {
        throw InputError("a file is compared with a formula of its index, such as edges(n,n)");
    }
    const Evaluator evaluator(formula.relation, variables, inner);
    const std::vector<Extent> extents = natural_extents(formula, variables, inner);
    const Terms terms =
        parse_terms(file.bytes,
                    {variables, file.column, to_text(formula.relation),
                     evaluator.result() == ResultKind::integer, extents[0].least.value_or(1)},
                    file.name);
    std::unique_ptr<Evaluator> domain;
    if (const Expr condition = within(formula, ranges, inner.scope).domain) {
        domain = std::make_unique<Evaluator>(condition, variables, inner);
    }
    Comparison comparison;
    comparison.notes = terms.notes;
    std::optional<Unfolding> unfolding;
    if (terms.indices() < variables.size()) {
        unfolding = best_unfolding(terms, extents, evaluator, domain.get());
        comparison.notes.push_back(describe_unfolding(*unfolding, variables));
    }
    const FileCases cases(terms, unfolding, domain.get());
    if (cases.size() == 0) {
        Grid(ranges, inner.scope).require_cases();
    }
    const Control control = control_for_cases(cases, evaluator, inner.context.control, variables,
                                              comparison.result.ranges);

    Tally tally(variables.size(), counterexamples.keep);
    std::map<std::int64_t, Value> known;
    for (std::size_t first = 0; first < cases.size(); first += terms_in_a_batch) {
        std::vector<Value> values(std::min(terms_in_a_batch, cases.size() - first));
        parallel_for(values.size(), control, [&](std::size_t i, unsigned) {
            control.report("comparing", first + i, cases.size());
            values[i] = evaluator.value(cases.point(first + i));
        });
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::vector<std::int64_t> point = cases.point(first + i);
            const Trial trial = trial_of(values[i], cases.term(first + i));
            tally.add(point, trial);
            if (counterexamples.each && trial.truth == false) {
                counterexamples.each({point, trial.left, trial.right});
            }
            if (first == 0) {
                known.emplace(point[0], values[i]);
            }
        }
    }
    comparison.result.claim =
        fmt::format("{} agrees with {}", statement_of(formula, environment), file.name);
    tally.conclude(comparison.result);
    if (comparison.result.holds() || variables.size() > 1 || cases.size() == 0) {
        return comparison;
    }
    ShiftFinder finder(cases, std::move(known), evaluator);
    for (std::int64_t shift = 1; shift <= max_shift; shift = shift > 0 ? -shift : 1 - shift) {
        if (const std::uint64_t agreeing = finder.agreeing(shift); agreeing > 0) {
            return {comparison.result, shift, agreeing, with_shift(formula, variables[0], shift),
                    comparison.notes};
        }
    }
    return comparison;
}

}  // namespace knightgraph::detail
