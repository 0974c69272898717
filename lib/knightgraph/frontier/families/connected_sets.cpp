// Sets of vertices that induce a connected graph. The members behind hold which of them are joined
// already. When a group leaves the frontier it must be the only one, and the shared bit then says
// that the set is complete.
#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include "knightgraph/frontier/families/renumbering.hpp"
#include "knightgraph/frontier/sets.hpp"

namespace knightgraph::frontier {
namespace {

class ConnectedSets : public SetFamily {
public:
    explicit ConnectedSets(bool dominating)
        : SetFamily(dominating ? "connected dominating sets" : "connected sets", Choice::label),
          dominating_(dominating) {}

    Layout layout(Width width) const override {
        return {.behind_bits = static_cast<std::uint32_t>(std::bit_width(width.behind + 1)),
                .shared_bits = 1};
    }

    Step pass(const Stage& stage) const override {
        return [this, &stage](const State& state, Successors& out) {
            Word touched = 0;
            for (const Place& place : stage.earlier) {
                touched |= Word{1} << state.get(place.field);
            }
            touched &= groups;
            settle(stage, state, dominating_ && touched == 0 ? unattacked : outside, 0, out);
            if (state.get(stage.shared) == 0) {
                State next = state;
                for (const Place& place : stage.earlier) {
                    if (state.get(place.field) == unattacked) {
                        next.set(place.field, outside);
                    }
                }
                settle(stage, next, unused_group, touched, out);
            }
        };
    }

    bool accepts(Word complete) const override { return complete == 1; }

    double states(const Stage& stage, double before) const override {
        const double per_place = dominating_ ? 2.85 : 2.6;  // fitted to the knight
        return std::min(2 * before, std::pow(per_place, stage.behind.size()));
    }

private:
    // What a vertex behind holds. The groups are numbered from first_group.
    static constexpr Word outside = 0;
    static constexpr Word unattacked = 1;  // outside, and still to be dominated
    static constexpr std::uint8_t first_group = 2;
    static constexpr Word unused_group = 63;
    static constexpr Word groups = ~Word{0} << first_group;

    /// Adds the state in which the stage's vertex holds `own`, as do the groups that it has joined.
    static void settle(const Stage& stage, State state, Word own, Word joined, Successors& out) {
        const auto held = [&](const Place& place) {
            const Word value = state.get(place.field);
            return (joined >> value & 1U) != 0 ? own : value;
        };
        Word leaving = stage.later.empty() ? Word{1} << own : 0;
        for (const Place& place : stage.earlier) {
            leaving |= place.moves_left == 0 ? Word{1} << held(place) : 0;
        }
        Renumbering renumber(first_group);
        for (const Place& place : stage.behind) {
            const bool is_own = !stage.later.empty() && &place == &stage.behind.back();
            const Word value = is_own ? own : held(place);
            state.set(place.field, value < first_group ? value : renumber(value));
        }
        const Word ended = leaving & groups & ~renumber.met();
        const bool is_alone = std::has_single_bit(ended) && renumber.met() == 0;
        if ((leaving >> unattacked & 1U) == 0 && (ended == 0 || is_alone)) {
            const std::uint32_t member = own == unused_group ? 1 : 0;
            out.add(ended == 0 ? state : state.with(stage.shared, 1), member, member);
        }
    }

    bool dominating_;
};

}  // namespace

SharedFamily connected_sets() { return std::make_shared<ConnectedSets>(false); }
SharedFamily connected_dominating_sets() { return std::make_shared<ConnectedSets>(true); }

}  // namespace knightgraph::frontier
