// Also the choice of default ranges: a box that is widened until the next one would cost too much.
#include "knightgraph/claim/detail/trials.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "knightgraph/claim/checker.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::uint64_t samples = 128;
constexpr double steps_per_point = 40;
constexpr double default_bytes = 200e6;
constexpr std::int64_t max_default_width = 1'000'000;

/// 0, 1, ... 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200 and so on.
std::int64_t next_width(std::int64_t width) {
    if (width < 15) {
        return width + 1;
    }
    std::int64_t scale = 1;
    while (width >= 100 * scale) {
        scale *= 10;
    }
    for (const std::int64_t leading : {12, 15, 20, 25, 30, 40, 50, 60, 80}) {
        if (leading * scale > width) {
            return leading * scale;
        }
    }
    return 100 * scale;
}

/// About `width` values from the edge of the extent, or that many either side of 0 if it has none.
Range range_of(const std::string& variable, const Extent& extent, std::int64_t width) {
    const auto far_end = [width](std::int64_t edge) {
        const bool is_near_zero = edge >= -width && edge <= width / 2;
        return is_near_zero ? width : std::min(edge, INT64_MAX - width) + width;
    };
    if (extent.least) {
        return {variable, *extent.least,
                std::min(far_end(*extent.least), extent.most.value_or(INT64_MAX))};
    }
    if (extent.most) {
        return {variable, -far_end(-*extent.most), *extent.most};
    }
    return {variable, -width, width};
}

/// The given ranges whose variables the claim has, and those on which their bounds depend.
std::vector<Range> needed_ranges(const std::vector<Range>& given, std::vector<std::string> needed,
                                 const Scope& scope) {
    std::vector<Range> kept;
    for (auto range = given.rbegin(); range != given.rend(); ++range) {
        if (std::find(needed.begin(), needed.end(), range->variable) == needed.end()) {
            continue;
        }
        kept.insert(kept.begin(), *range);
        for (const Bound* bound : {&range->first, &range->last}) {
            const auto names = free_variables(parse_formula(bound->formula, scope));
            needed.insert(needed.end(), names.begin(), names.end());
        }
    }
    return kept;
}

bool fits(const Trials& trials, const std::vector<Range>& ranges, const Scope& scope,
          double steps) {
    try {
        const Workload load = trials.workload(Grid(ranges, scope));
        return load.steps + load.unseen_steps <= steps && load.bytes <= default_bytes;
    } catch (const LimitError&) {
        return false;
    }
}

}  // namespace

std::uint64_t Workload::chunk_cases() const {
    constexpr double chunk_steps = 2e6;
    constexpr double most_cases = 2048;
    return static_cast<std::uint64_t>(std::clamp(chunk_steps / (case_steps + 1), 1.0, most_cases));
}

Control control_for(const Workload& load, std::string_view work, Control control) {
    require_memory(load.bytes, work);
    require_time(load.steps, work);
    if (load.bytes * worker_count(control) > memory_budget()) {
        control.threads = static_cast<unsigned>(std::max(1.0, memory_budget() / load.bytes));
    }
    return control;
}

Trials::Trials(const Claim& claim, const std::vector<std::string>& variables,
               const Environment& environment)
    : relation_(claim.relation, variables, environment),
      domain_is_cheap_(!contains(claim.domain, Op::quantity) &&
                       !contains(claim.domain, Op::function) && !contains(claim.domain, Op::sum) &&
                       !contains(claim.domain, Op::product)) {
    if (claim.domain) {
        domain_.emplace(claim.domain, variables, environment);
    }
}

Trial Trials::in_domain(Point point) const {
    return domain_ ? domain_->trial(point) : Trial{true, {}, {}};
}

std::optional<Trial> Trials::at(Point point) const {
    Trial open{std::nullopt, {}, {}, false, true};
    try {
        if (!domain_) {
            return relation_.trial(point);
        }
        const Trial inside = domain_->trial(point);
        if (inside.truth == false) {
            return std::nullopt;
        }
        if (!inside.truth && !inside.undecided) {
            return Trial{};
        }
        Trial trial = relation_.trial(point);
        if (!inside.undecided && !inside.within_tolerance) {
            return trial;
        }
        // Whether the point is in the domain rests on the tolerance, which matters only to a
        // failure.
        trial.within_tolerance = true;
        return trial.truth == false ? open : trial;
    } catch (const Undecided&) {
        return open;
    }
}

Workload Trials::workload(const Grid& grid) const {
    Workload load;
    double shared = 0;
    const auto charge = [&](const Cost& cost, double cases) {
        load.steps += cases * cost.steps;
        load.case_steps = std::max(load.case_steps, cost.steps);
        load.bytes = std::max(load.bytes, cost.bytes);
        shared = std::max(shared, cost.shared_steps);
    };
    // One point of each stretch, at random, so that the samples fall in step with no period.
    std::minstd_rand random(1);
    const std::uint64_t stretches = std::min(grid.size(), samples);
    std::vector<std::vector<std::int64_t>> outside;
    Grid::Cursor cursor = grid.at();
    std::uint64_t at = 0;
    for (std::uint64_t i = 0; i < stretches; ++i) {
        const std::uint64_t begin = grid.size() * i / stretches;
        const std::uint64_t length = grid.size() * (i + 1) / stretches - begin;
        const std::uint64_t offset = i + 1 == stretches ? length - 1
                                     : i == 0           ? 0
                                                        : random() % length;
        cursor.skip(begin + offset - std::exchange(at, begin + offset));
        const Point point = cursor.point();
        if (domain_) {
            charge(domain_->cost(point), static_cast<double>(length));
        }
        if (!domain_ || !domain_is_cheap_ || domain_->truth(point) == true) {
            charge(relation_.cost(point), static_cast<double>(length));
        } else {
            outside.emplace_back(point.begin(), point.end());
        }
    }
    load.steps += shared + steps_per_point * static_cast<double>(grid.size());
    if (grid.size() > samples && outside.size() + 8 > samples) {
        load.unseen_steps = unseen_steps(outside) * static_cast<double>(grid.size()) / samples;
    }
    return load;
}

/// The dearest of these points, as if it were in the domain.
double Trials::unseen_steps(const std::vector<std::vector<std::int64_t>>& points) const {
    double most = 0;
    for (const auto& point : points) {
        try {
            const Cost cost = relation_.cost(point);
            most = std::max(most, cost.steps + cost.shared_steps / samples);
        } catch (const LimitError&) {
            return HUGE_VAL;
        } catch (const InputError&) {
            continue;  // outside its domain a claim need make no sense
        }
    }
    return most;
}

std::vector<Range> complete_ranges(const Claim& claim, const std::vector<Range>& given,
                                   const Environment& environment, double steps) {
    const Environment inner = environment.with(claim.settings).without_models();
    Scope scope = inner.scope;
    const Grid given_grid(given, scope);
    given_grid.require_cases();
    std::vector<std::string> variables = given_grid.variables();
    scope.variables.insert(scope.variables.end(), variables.begin(), variables.end());
    const std::vector<std::string> used = variables_of(claim, inner);
    std::vector<Range> kept = needed_ranges(given, used, scope);
    variables.clear();
    for (const auto& range : kept) {
        variables.push_back(range.variable);
    }
    for (const auto& name : used) {
        if (std::find(variables.begin(), variables.end(), name) == variables.end()) {
            variables.push_back(name);
        }
    }
    if (variables.size() == kept.size()) {
        return kept;
    }
    const Trials trials(claim, variables, inner);
    const std::vector<Extent> box = natural_extents(within(claim, kept, scope), variables, inner);
    const auto ranges_at = [&](std::int64_t width) {
        std::vector<Range> ranges = kept;
        for (std::size_t i = kept.size(); i < variables.size(); ++i) {
            ranges.push_back(range_of(variables[i], box[i], width));
        }
        return ranges;
    };
    // Where the first case alone is past the budget, go on to a few times its cost.
    std::vector<Range> best = ranges_at(0);
    steps = std::max(steps, 4 * trials.workload(Grid(best, scope)).steps);
    for (std::int64_t width = 1; width <= max_default_width; width = next_width(width)) {
        std::vector<Range> wider = ranges_at(width);
        if (wider != best && !fits(trials, wider, scope, steps)) {
            break;
        }
        best = std::move(wider);
    }
    return best;
}

}  // namespace knightgraph::detail
