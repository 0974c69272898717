#include "knightgraph/walk/state.hpp"

#include <fmt/format.h>

#include <string_view>

#include "knightgraph/support/error.hpp"
#include "knightgraph/walk/detail/kernels.hpp"

namespace knightgraph::detail {
namespace {

void require_range(std::string_view name, std::int64_t value, std::int64_t least,
                   std::int64_t most = INT64_MAX) {
    if (value < least) {
        throw InputError(
            fmt::format("a walk's {} must be at least {}, not {}", name, least, value));
    }
    if (value > most) {
        throw LimitError(fmt::format("a walk's {} can be at most {}, not {}", name, most, value));
    }
}

}  // namespace

WalkState::WalkState(const WalkRule& rule)
    : lattice(rule),
      tiles(lattice, tile_shape(rule, lattice), static_cast<std::uint8_t>(rule.visits)) {
    tiles.use_visits();
}

void validate(const WalkRule& rule) {
    if (rule.piece.is_rider()) {
        throw InputError(
            fmt::format("{} rides without end on the infinite board; walk a piece that leaps",
                        rule.piece.name()));
    }
    require_range("start", rule.start, 1, WalkRule::max_start);
    require_range("visits", rule.visits, 1, WalkRule::max_visits);
    require_range("cutoff", rule.cutoff.value_or(1), 1);
    require_range("max-steps", rule.max_steps.value_or(0), 0);
    require_range("max-traps", rule.max_traps.value_or(1), 1);
}

std::int64_t step_bound(const WalkRule& rule) {
    // A piece that steps back is not expected to stop, and keeps a byte for every step.
    const bool steps_back = rule.when_trapped == WhenTrapped::back;
    return rule.max_steps.value_or(steps_back ? 10'000'000 : 1'000'000'000 * rule.visits);
}

bool has_cutoff(const WalkRule& rule) {
    return rule.cutoff && *rule.cutoff < static_cast<std::int64_t>(rule.piece.moves().size());
}

bool keeps_trail(const WalkRule& rule) {
    // With one visit and no cutoff, an attempt repeats the last one up to its final move, and has
    // no crowded moves to count again, so taking that move back does as well as starting again.
    // A rank may look at the step, which differs from one attempt to the next.
    const bool takes_back = rule.when_trapped == WhenTrapped::block && rule.visits == 1 &&
                            !has_cutoff(rule) && !rule.rank;
    return rule.when_trapped == WhenTrapped::back || takes_back;
}

}  // namespace knightgraph::detail
