// Choosing and computing the terms of a guess. Estimates alone choose them, so a guess is the same
// on every machine.
#include "knightgraph/guess/detail/guess_terms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>

#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/grid.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

using Pair = GuessTerms::Pair;

/// Of one term that nobody asked for by name.
constexpr double max_chosen_bytes = 1e9;

std::vector<std::string> guess_variables(const Claim& formula, const Environment& environment) {
    std::vector<std::string> variables = variables_of(formula, environment);
    if (variables.empty()) {
        throw InputError("a guess needs a formula with a variable, such as 'edges(n,n)'");
    }
    if (variables.size() > 2) {
        throw InputError(
            fmt::format("a guess takes one or two variables, but the formula has {}; put numbers "
                        "for the others",
                        fmt::join(variables, ", ")));
    }
    return variables;
}

/// A guess holds from some point on, so no other condition on one variable could be kept.
void require_lower_bounds(const Expr& domain) {
    for (const Expr& part : conjuncts(domain)) {
        const std::vector<std::string> variables = free_variables(part);
        const bool is_bound = variables.size() == 1 && is_comparison(part->op);
        const Extent extent = is_bound ? extents(part, variables).front() : Extent{};
        if (variables.size() != 2 && (!extent.least || extent.most)) {
            throw InputError(fmt::format(
                "a guess takes only lower bounds after `for`, and conditions between two "
                "variables, not {}; use --for to choose the terms, or write 2*n for every second "
                "one",
                quote(to_text(part))));
        }
    }
}

/// The places of the box `outer` that are not in the box `inner`.
std::vector<Pair> places_between(Pair inner, Pair outer) {
    std::vector<Pair> places;
    for (std::int64_t i = 0; i < outer[0]; ++i) {
        for (std::int64_t j = i < inner[0] ? inner[1] : 0; j < outer[1]; ++j) {
            places.push_back({i, j});
        }
    }
    return places;
}

/// The estimates of many terms together.
struct Bill {
    void add(const Cost& cost) {
        own += cost.steps;
        shared = std::max(shared, cost.shared_steps);
        bytes = std::max(bytes, cost.bytes);
    }
    double steps() const { return own + shared; }

    double own = 0;
    double shared = 0;
    double bytes = 0;
};

Environment quiet(Environment environment) {
    environment.context.control.progress = nullptr;
    return environment;
}

/// The edges of the boards that a formula's quantities are of. None if it has any other quantity,
/// or a board whose sides are a sum's own variables.
std::vector<Evaluator> edge_counts(const Expr& formula, const std::vector<std::string>& variables,
                                   Environment environment) {
    std::vector<Expr> counts;
    for (const Node* call : quantity_calls(formula)) {
        const Overload overload = resolve(call->name, call->operands.size(), environment.context);
        if (overload.quantity->subject != Subject::board) {
            return {};
        }
        const auto sides = call->operands.begin();
        counts.push_back(
            make_node(Op::quantity, {sides, sides + (overload.of_given_board ? 0 : 2)}, "edges"));
        if (!std::ranges::all_of(free_variables(counts.back()),
                                 [&](const std::string& name) { return has(variables, name); })) {
            return {};
        }
    }
    environment.context.up_to = UpTo::nothing;
    std::vector<Evaluator> evaluators;
    evaluators.reserve(counts.size());
    for (const Expr& count : counts) {
        evaluators.emplace_back(count, variables, environment);
    }
    return evaluators;
}

}  // namespace

Expr joining_conditions(const Expr& domain) {
    Expr joined;
    for (const Expr& part : conjuncts(domain)) {
        joined = free_variables(part).size() == 2 ? make_and(joined, part) : joined;
    }
    return joined;
}

GuessTerms::GuessTerms(const Claim& formula, const std::vector<Range>& ranges,
                       const Environment& environment)
    : variables_(guess_variables(formula, environment)),
      evaluator_(formula.relation, variables_, quiet(environment.without_models())),
      edges_(edge_counts(formula.relation, variables_, quiet(environment))),
      control_(environment.context.control) {
    require_lower_bounds(formula.domain);
    if (const Expr joining = joining_conditions(formula.domain)) {
        domain_.emplace(joining, variables_, quiet(environment));
    }
    start(formula, ranges, environment);
}

bool GuessTerms::is_in_domain(Pair at) const {
    if (!domain_) {
        return true;
    }
    const Value truth = domain_->value(at);
    return truth.is_defined() && truth != Value(0);
}

bool GuessTerms::is_edgeless() const {
    std::vector<Pair> places = places_between({}, sides_);
    std::ranges::reverse(places);
    for (const Pair place : places) {
        for (const Evaluator& edges : edges_) {
            if (const Value count = edges.value(point(place));
                count.is_defined() && count != Value(0)) {
                return false;
            }
        }
    }
    return !edges_.empty() && !places.empty();
}

void GuessTerms::start(const Claim& formula, const std::vector<Range>& ranges,
                       const Environment& environment) {
    const std::vector<Extent> natural = natural_extents(formula, variables_, environment);
    for (std::size_t axis = 0; axis < variables_.size(); ++axis) {
        first_[axis] = natural[axis].least.value_or(0);
        fixed_[axis] = 0;
    }
    const std::vector<Extent> stated = extents(formula.domain, variables_);
    const std::int64_t limit = variables_.size() == 1 ? max_guess_terms : max_guess_side;
    for (const Range& range : ranges) {
        const std::size_t axis = std::ranges::find(variables_, range.variable) - variables_.begin();
        if (axis == variables_.size() || fixed_[axis] != 0) {
            throw InputError(fmt::format("{} has a range too many; give at most one each to {}",
                                         range.variable, fmt::join(variables_, " and ")));
        }
        const auto is_fixed = [&](const Bound& bound) {
            return free_variables(parse_formula(bound.formula, environment.scope)).empty();
        };
        if (range.step != 1 || !is_fixed(range.first) || !is_fixed(range.last)) {
            throw InputError(fmt::format(
                "a guess needs consecutive terms between fixed ends, not {}; put any step into the "
                "formula, as in 'edges(2n,2n)'",
                quote(to_string(std::vector{range}))));
        }
        const Grid grid({range}, environment.scope);
        if (grid.size() > static_cast<std::uint64_t>(limit)) {
            throw LimitError(fmt::format("a guess takes at most {} values of {}; narrow its range",
                                         limit, range.variable));
        }
        const auto count = static_cast<std::int64_t>(grid.size());
        const std::int64_t first = count == 0 ? 0 : grid.at().point()[0];
        first_[axis] = std::max(first, stated[axis].least.value_or(first));
        if (count == 0 || first_[axis] > first + (count - 1)) {
            throw InputError(
                fmt::format("{} leaves no term; widen it", quote(to_string(std::vector{range}))));
        }
        fixed_[axis] = count - (first_[axis] - first);
    }
    if (std::max(first_[0], first_[1]) > max_guess_index ||
        std::min(first_[0], first_[1]) < -max_guess_index) {
        throw LimitError("a guess must start within 10^15 of 0; shift the variable in the formula");
    }
}

std::vector<Range> GuessTerms::ranges() const {
    std::vector<Range> result;
    result.reserve(variables_.size());
    for (std::size_t axis = 0; axis < variables_.size(); ++axis) {
        result.push_back({variables_[axis], first_[axis], first_[axis] + sides_[axis] - 1});
    }
    return result;
}

std::vector<std::int64_t> GuessTerms::point(Pair place) const {
    std::vector<std::int64_t> result{first_[0] + place[0], first_[1] + place[1]};
    result.resize(variables_.size());
    return result;
}

Pair GuessTerms::sides_at(std::int64_t length) const {
    return {fixed_[0] != 0 ? fixed_[0] : length, fixed_[1] != 0 ? fixed_[1] : length};
}

Pair GuessTerms::affordable_sides(std::int64_t longest, double steps) const {
    const bool is_given = fixed_[0] != 0 && fixed_[1] != 0;
    Bill bill;
    Pair sides{};
    for (std::int64_t length = 1; length <= longest; ++length) {
        for (const Pair place : places_between(sides, sides_at(length))) {
            control_.check();
            bill.add(evaluator_.cost(point(place)));
            if (is_given) {
                require_memory(bill.bytes, "a term of this guess");
                require_time(bill.steps(), "this guess");
            } else if (!(bill.steps() <= steps && bill.bytes <= max_chosen_bytes)) {
                return sides;
            }
        }
        sides = sides_at(length);
    }
    return sides;
}

bool GuessTerms::grow(std::int64_t longest, double steps) {
    const Pair before = sides_;
    const Pair sides = affordable_sides(longest, steps);
    if (sides[0] * sides[1] > before[0] * before[1]) {
        compute(sides);
    }
    return sides_ != before;
}

bool GuessTerms::grow(std::int64_t longest, const StripTerms& source) {
    const std::int64_t before = sides_[0];
    while (sides_[0] < longest) {
        control_.report("terms", sides_[0], longest);
        const auto value = source.at(first_[0] + sides_[0]);
        if (!value) {
            break;
        }
        values_[{sides_[0], 0}] = *value;
        sides_ = {sides_[0] + 1, 1};
    }
    return sides_[0] > before;
}

void GuessTerms::compute(Pair sides) {
    // The largest first: they balance the threads best, and their searches serve all the others.
    std::vector<Pair> places = places_between(sides_, sides);
    std::ranges::reverse(places);
    std::vector<Value> values(places.size());
    std::atomic<std::uint64_t> done = 0;
    const bool is_given = fixed_[0] != 0 && fixed_[1] != 0;
    // A term may be refused whatever its estimate; a range that was not asked for ends there.
    std::vector<char> refused(places.size());
    parallel_for(places.size(), control_, [&](std::size_t index, unsigned) {
        try {
            values[index] = evaluator_.value(point(places[index]));
        } catch (const LimitError&) {
            if (is_given) {
                throw;
            }
            refused[index] = 1;
        }
        if (values[index].is_real()) {
            throw InputError(
                "a guess needs exact values, and this formula has real ones; try an "
                "exact quantity, or round it with floor");
        }
        control_.report("terms", ++done, places.size());
    });
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Pair place = places[index];
        values_[place] = values[index];
        if (refused[index] != 0) {
            const Pair within =
                sides_at(std::max(fixed_[0] == 0 ? place[0] : 0, fixed_[1] == 0 ? place[1] : 0));
            sides = {std::min(sides[0], within[0]), std::min(sides[1], within[1])};
        }
    }
    sides_ = sides;
}

}  // namespace knightgraph::detail
