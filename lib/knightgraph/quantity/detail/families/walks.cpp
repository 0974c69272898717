// The steps and the last square of a trapped walk, whose rule comes from the context.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/walk/state.hpp"
#include "knightgraph/walk/walk.hpp"

namespace knightgraph::detail {
namespace {

/// Empty for the cutoff 0, at which the quantities are undefined.
std::optional<WalkRule> rule_of(const Call& call) {
    WalkRule rule;
    const auto& options = call.context.walk;
    if (const auto oeis = options.find("oeis"); oeis != options.end()) {
        rule.set(oeis->first, oeis->second);
    }
    if (!call.piece().is_knight()) {
        rule.piece = call.piece();
    }
    for (const auto& [name, value] : options) {
        if (name != "oeis") {
            rule.set(name, value);
        }
    }
    if (call.arguments.empty()) {
        return rule;
    }
    if (rule.cutoff) {
        throw InputError(
            "the walk has a cutoff both as an argument and in its rule; leave the brackets empty");
    }
    // Every cutoff past the number of moves gives one walk, so they share one entry of the cache.
    rule.cutoff = std::min<std::int64_t>(call[0], std::ssize(rule.piece.moves()));
    return call[0] > 0 ? std::optional(rule) : std::nullopt;
}

Value measure(const Call& call, std::int64_t WalkResult::*field, Method method) {
    const std::optional<WalkRule> rule = rule_of(call);
    if (!rule) {
        return {};
    }
    Control control = call.control();
    control.method = method;
    const std::string key =
        fmt::format("walk {} {} {} {}", to_string(*rule), rule->max_steps.value_or(-1),
                    rule->max_traps.value_or(0), static_cast<int>(method));
    const auto end = call.cache.get(key, 200, [&] { return run_walk(*rule, {}, control); });
    return end->trapped ? Value((*end).*field) : Value();
}

/// Nothing foretells the length of a walk. This is the knight's, roughly, as visits grow.
Cost fast_cost(const Call& call) {
    const std::optional<WalkRule> rule = rule_of(call);
    if (!rule) {
        return {};
    }
    const auto visits = static_cast<double>(rule->visits);
    const double usual = has_cutoff(*rule) ? 1e6 : 1e4 * std::pow(visits, 6);
    return {5 * std::min(usual, static_cast<double>(step_bound(*rule))), 1e7};
}

Cost definition_cost(const Call& call) {
    const Cost fast = fast_cost(call);
    return {20 * fast.steps, fast.bytes};
}

Quantity walk_entry(std::string name, std::vector<Parameter> parameters, std::string help,
                    std::string oeis, std::int64_t WalkResult::*field) {
    return {
        .name = std::move(name),
        .subject = Subject::walk,
        .parameters = std::move(parameters),
        .help = std::move(help),
        .oeis = std::move(oeis),
        .definition = [field](const Call& call) { return measure(call, field, Method::reference); },
        .definition_cost = definition_cost,
        .fast = [field](const Call& call) { return measure(call, field, Method::search); },
        .fast_cost = fast_cost};
}

}  // namespace

std::vector<Quantity> walk_quantities() {
    const std::vector<Parameter> cutoff{{"c", ParameterKind::count}};
    return {
        walk_entry("walk_steps", cutoff, "moves until the walk with crowding cutoff c is trapped",
                   "A329520", &WalkResult::steps),
        walk_entry("walk_steps", {}, "moves until the walk is trapped; its rule follows `with`", "",
                   &WalkResult::steps),
        walk_entry("walk_end", cutoff,
                   "the square on which the walk with crowding cutoff c is trapped", "",
                   &WalkResult::last_square),
        walk_entry("walk_end", {},
                   "the square on which the walk is trapped; its rule follows `with`", "A306421",
                   &WalkResult::last_square),
    };
}

}  // namespace knightgraph::detail
