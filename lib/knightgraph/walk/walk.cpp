// The driver of a walk. A kernel makes what moves it can, the chooser makes the rest, and traps,
// callbacks, progress and checkpoints are dealt with here, between slices of a few milliseconds.
#include "knightgraph/walk/walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "knightgraph/board/numbering.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/walk/detail/checkpoint.hpp"
#include "knightgraph/walk/detail/chooser.hpp"
#include "knightgraph/walk/detail/kernels.hpp"
#include "knightgraph/walk/state.hpp"

namespace knightgraph {
namespace {

using detail::Choice;
using detail::WalkState;

class Walker {
public:
    Walker(const WalkRule& rule, const WalkOptions& options, Method method, WalkState& state)
        : rule_(rule),
          options_(options),
          state_(state),
          chooser_(rule, state),
          bound_(detail::step_bound(rule)),
          may_skip_repeats_(method != Method::reference && !options.on_visit) {
        if (method != Method::reference && state.tiles.shape().halo > 0) {
            kernel_.emplace(rule, state, static_cast<bool>(options.on_crowded));
        }
    }

    WalkStep here() const {
        const Square square = state_.lattice.square(state_.tiles.position());
        return {state_.steps, square, state_.lattice.number(square)};
    }

    void announce() const {
        if (options_.on_visit) {
            options_.on_visit(here());
        }
    }

    /// Walks for a few milliseconds. Returns the result if the walk has ended.
    std::optional<WalkResult> slice() {
        std::int64_t kernel_budget = std::int64_t{1} << 20;
        for (int turn = 0; turn < 512 && kernel_budget > 0; ++turn) {
            if (kernel_) {
                kernel_budget -= run_kernel(std::min(steps_to_audit(), bound_ - state_.steps));
            }
            const WalkStep from = here();
            const std::optional<Choice> choice = chooser_.choose(from);
            const bool is_last_trap = !choice && !can_escape();
            if (!is_last_trap && (state_.steps >= bound_ || has_sprawled())) {
                return result(false);
            }
            if (choice) {
                take(*choice, from);
                continue;
            }
            if (options_.on_trap) {
                options_.on_trap(from);
            }
            if (is_last_trap) {
                return result(true);
            }
            escape();
        }
        return std::nullopt;
    }

private:
    std::int64_t run_kernel(std::int64_t budget) {
        if (!options_.on_visit) {
            return kernel_->run(budget);
        }
        std::int64_t made = 0;
        for (; made < budget && kernel_->run(1) == 1; ++made) {
            announce();
        }
        return made;
    }

    /// Memory is looked at on fixed steps, so that where a walk is left depends on its rule alone.
    std::int64_t steps_to_audit() const { return -state_.steps & 0x3FFF; }

    /// A walk that runs off in a line would fill any memory long before the default bound.
    bool has_sprawled() const {
        return !rule_.max_steps && steps_to_audit() == 0 && state_.tiles.bytes() > 256'000'000;
    }

    WalkResult result(bool trapped) const {
        const WalkStep last = here();
        return {last.step,
                last.number,
                last.square,
                trapped,
                state_.crowded,
                state_.forced,
                state_.escapes + (trapped ? 1 : 0)};
    }

    void move(std::uint8_t index) {
        state_.tiles.move_to(state_.tiles.position() + state_.lattice.moves()[index]);
        ++state_.steps;
        if (detail::keeps_trail(rule_)) {
            std::vector<std::uint8_t>& trail = state_.trail;
            if (trail.size() == trail.capacity() && trail.size() >= (std::size_t{1} << 24)) {
                detail::require_memory(3.0 * trail.size(), "following this walk any further");
            }
            trail.push_back(index);
        }
    }

    void take(const Choice& choice, const WalkStep& from) {
        if (rule_.cutoff && choice.preferred.crowding > *rule_.cutoff) {
            const bool forced = choice.taken.crowding > *rule_.cutoff;
            ++state_.crowded;
            state_.forced += forced ? 1 : 0;
            if (options_.on_crowded) {
                options_.on_crowded({from, choice.preferred, choice.taken, forced});
            }
        }
        move(choice.move);
        state_.tiles.use_visits();
        ++state_.visits_made;
        state_.retreat = 0;
        announce();
    }

    /// The moves that are left to retrace. Each move back also lengthens the trail.
    std::int64_t unretraced() const {
        return static_cast<std::int64_t>(state_.trail.size()) - 2 * state_.retreat;
    }

    bool can_escape() const {
        if (rule_.when_trapped == WhenTrapped::stop ||
            state_.escapes + 1 >= rule_.max_traps.value_or(INT64_MAX)) {
            return false;
        }
        return rule_.when_trapped == WhenTrapped::back ? unretraced() > 0
                                                       : state_.tiles.position() != Square{};
    }

    std::uint8_t opposite(std::uint8_t index) const {
        return static_cast<std::uint8_t>(state_.lattice.moves().size() - 1 - index);
    }

    void escape() {
        ++state_.escapes;
        if (rule_.when_trapped == WhenTrapped::back) {
            move(opposite(state_.trail[unretraced() - 1]));
            ++state_.retreat;
        } else {
            state_.blocked.insert(state_.tiles.position());
            const auto repeated = static_cast<std::int64_t>(state_.trail.size()) - 1;
            if (may_skip_repeats_ && repeated >= 0 && repeated <= bound_ - state_.steps) {
                take_back();
            } else {
                start_again();
            }
        }
        announce();
    }

    /// Has the effect of start_again and of the moves that would then repeat: see keeps_trail.
    void take_back() {
        state_.tiles.move_to(state_.tiles.position() - state_.lattice.moves()[state_.trail.back()]);
        state_.trail.pop_back();
        --state_.visits_made;
        state_.steps += static_cast<std::int64_t>(state_.trail.size());
    }

    void start_again() {
        detail::Tiles& tiles = state_.tiles;
        tiles.clear();
        for (const Square& cell : state_.blocked) {
            tiles.move_to(cell);
            tiles.use_visits(static_cast<std::uint8_t>(rule_.visits));
        }
        tiles.move_to({});
        tiles.use_visits();
        state_.trail.clear();
        state_.visits_made = 1;
    }

    const WalkRule& rule_;
    const WalkOptions& options_;
    WalkState& state_;
    detail::Chooser chooser_;
    std::optional<detail::Kernel> kernel_;
    std::int64_t bound_;
    bool may_skip_repeats_;
};

/// Saves a walk to its checkpoint, if it has one.
class Saver {
public:
    Saver(const WalkRule& rule, const WalkOptions& options, const WalkState& state)
        : rule_(rule), options_(options), state_(state) {}

    void save() {
        if (!options_.checkpoint.empty()) {
            detail::save_checkpoint(options_.checkpoint, rule_, state_);
            saved_ = Clock::now();
        }
    }

    void save_if_due() {
        const std::chrono::duration<double> waited = Clock::now() - saved_;
        if (waited.count() >= options_.checkpoint_seconds) {
            save();
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    const WalkRule& rule_;
    const WalkOptions& options_;
    const WalkState& state_;
    Clock::time_point saved_ = Clock::now();
};

void list_unvisited(const WalkRule& rule, const WalkState& state, const WalkOptions& options,
                    const Control& control) {
    for (std::int64_t number = 1;; ++number) {
        if (number % 65536 == 0) {
            control.report("unvisited squares", number, 0);
        }
        const std::optional<Square> cell =
            state.lattice.cell(numbered_square(number, rule.numbering));
        const bool is_visited =
            cell && state.tiles.visits_left(*cell) != rule.visits && !state.blocked.contains(*cell);
        if (!is_visited && !options.on_unvisited(number)) {
            return;
        }
    }
}

}  // namespace

std::int64_t square_number(Square square, Numbering numbering) {
    constexpr std::int64_t most = detail::max_numbered_coordinate;
    if (std::max(square.x, square.y) > most || std::min(square.x, square.y) < -most) {
        throw LimitError(fmt::format("square {} has no number: keep both coordinates within 10^9",
                                     to_string(square)));
    }
    if (numbering == Numbering::spiral) {
        return detail::spiral_number(square);
    }
    if (square.x < 0 || square.y < 0) {
        throw InputError(fmt::format("square {} is off the quadrant, whose coordinates start at 0",
                                     to_string(square)));
    }
    return detail::antidiagonal_number(square);
}

Square numbered_square(std::int64_t number, Numbering numbering) {
    if (number < 1) {
        throw InputError(fmt::format("there is no square {}: numbers start at 1", number));
    }
    return numbering == Numbering::spiral ? detail::spiral_square(number)
                                          : detail::antidiagonal_square(number);
}

WalkResult run_walk(const WalkRule& rule, const WalkOptions& options, const Control& control) {
    detail::validate(rule);
    WalkState state(rule);
    Walker walker(rule, options, control.method, state);
    Saver saver(rule, options, state);
    if (options.checkpoint.empty() || !detail::load_checkpoint(options.checkpoint, rule, state)) {
        // A file that cannot be written is found now, not after the first interval.
        saver.save();
        walker.announce();
    }
    std::optional<WalkResult> result = walker.slice();
    for (; !result; result = walker.slice()) {
        try {
            control.report("walk", state.steps, rule.max_steps.value_or(0));
        } catch (const Stopped&) {
            if (options.checkpoint.empty()) {
                throw;
            }
            saver.save();
            throw Stopped(fmt::format("stopped after {} steps, and saved in {}", state.steps,
                                      detail::quote_path(options.checkpoint)));
        }
        saver.save_if_due();
    }
    saver.save();
    if (options.on_unvisited) {
        list_unvisited(rule, state, options, control);
    }
    return *result;
}

}  // namespace knightgraph
