#include "knightgraph/claim/detail/probe.hpp"

#include <algorithm>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr double steps_a_point = 1000;
constexpr int max_skipped = 20;
constexpr std::int64_t max_shell = 2000;

Expr domain_or_true(const Claim& claim, const Environment& environment) {
    const Expr domain = full_domain(claim, environment);
    return domain ? domain : make_number(1);
}

/// The values of an extent from its closed end, or else 0, 1, -1, 2 and so on.
std::optional<std::int64_t> nth_value(const Extent& extent, std::int64_t n) {
    std::int64_t value = n % 2 == 0 ? -n / 2 : n / 2 + 1;
    if (extent.least ? __builtin_add_overflow(*extent.least, n, &value)
                     : extent.most && __builtin_sub_overflow(*extent.most, n, &value)) {
        return std::nullopt;
    }
    return extent.most && value > *extent.most ? std::nullopt : std::optional(value);
}

/// Moves to the next list of indices whose greatest is `shell`, or to the first of the next shell.
void advance(std::vector<std::int64_t>& indices, std::int64_t& shell) {
    std::size_t axis = indices.size();
    while (axis > 0 && indices[axis - 1] == shell) {
        indices[--axis] = 0;
    }
    ++(axis > 0 ? indices[axis - 1] : shell);
    if (*std::max_element(indices.begin(), indices.end()) < shell) {
        indices.back() = shell;
    }
}

}  // namespace

Probe::Probe(const Claim& claim, const std::vector<std::string>& variables,
             const Environment& environment)
    : domain_(domain_or_true(claim, environment), variables, environment.without_models()),
      relation_(claim.relation, variables, environment.without_models()),
      extents_(natural_extents(claim, variables, environment)) {}

std::optional<Trial> Probe::trial(Point point, double steps) const { return spend(point, steps); }

std::optional<Trial> Probe::spend(Point point, double& steps) const {
    const auto pays_for = [&](const Evaluator& formula) {
        const Cost cost = formula.effort(point, steps);
        if (!(cost.steps + cost.shared_steps <= steps)) {
            return false;
        }
        // Estimating costs as much as the arithmetic, and most shared work is done already.
        steps -= 2 * cost.steps + cost.shared_steps / 8;
        return true;
    };
    try {
        if (!pays_for(domain_)) {
            return std::nullopt;
        }
        const Trial inside = domain_.trial(point);
        if (inside.truth != true || inside.within_tolerance) {
            return Trial();
        }
        return pays_for(relation_) ? std::optional(relation_.trial(point)) : std::nullopt;
    } catch (const LimitError&) {
        return std::nullopt;
    }
}

std::optional<std::vector<std::int64_t>> Probe::counterexample(double steps) const {
    std::vector<std::int64_t> indices(extents_.size());
    std::vector<std::int64_t> point;
    std::int64_t shell = 0;
    for (int skipped = 0; steps > 0 && skipped < max_skipped && shell <= max_shell;
         advance(indices, shell)) {
        steps -= steps_a_point;
        point.clear();
        for (std::size_t i = 0; i < indices.size(); ++i) {
            if (const auto value = nth_value(extents_[i], indices[i])) {
                point.push_back(*value);
            }
        }
        if (point.size() < indices.size()) {
            continue;
        }
        const auto found = spend(point, steps);
        if (found && found->truth == false && !found->within_tolerance) {
            return point;
        }
        if (indices.empty()) {
            break;
        }
        skipped += found ? 0 : 1;
    }
    return std::nullopt;
}

}  // namespace knightgraph::detail
