// Permutations of the vertices along edges. A vertex ahead holds two bits: whether it has been
// given somewhere to go, and whether another vertex goes to it.
#include <algorithm>
#include <cmath>
#include <memory>

#include "knightgraph/frontier/sets.hpp"

namespace knightgraph::frontier {
namespace {

class Permutations : public SetFamily {
public:
    explicit Permutations(bool may_stay)
        : SetFamily(may_stay ? "rearrangements" : "permutations", Choice::arcs),
          may_stay_(may_stay) {}

    Layout layout(Width /*width*/) const override { return {.ahead_bits = 2}; }

    Step pass(const Stage& stage) const override {
        return [&stage, may_stay = may_stay_](const State& state, Successors& out) {
            const Word own = state.get(stage.own.field);
            if (own == 0 && may_stay) {
                out.add(state, 1);
            }
            const std::uint32_t size = may_stay ? 0 : 1;
            join(stage, state, (own & goes) != 0, filled, [&](const State& sent, Word to) {
                join(stage, sent, (own & filled) != 0, goes,
                     [&](const State& next, Word from) { out.add(next, size, to | from << 1); });
            });
        };
    }

    double states(const Stage& stage, double before) const override {
        constexpr double per_place = 3;  // fitted to the knight
        const auto later = static_cast<double>(stage.later.size());
        return std::min(before * (1 + later * later), std::pow(per_place, stage.ahead.size()));
    }

    SharedFamily on_double_cover(std::uint32_t /*vertices*/) const override {
        return may_stay_ ? nullptr : perfect_matchings();
    }

private:
    static constexpr Word goes = 1;
    static constexpr Word filled = 2;

    /// Unless the vertex has that arc already, gives it to each later neighbour that lacks `end`.
    template <typename Then>
    static void join(const Stage& stage, const State& state, bool has_arc, Word end,
                     const Then& then) {
        if (has_arc) {
            then(state, 0);
            return;
        }
        Word arc = 1;
        for (const Place& place : stage.later) {
            if (const Word held = state.get(place.field); (held & end) == 0) {
                then(state.with(place.field, held | end), arc);
            }
            arc <<= 2;
        }
    }

    bool may_stay_;
};

}  // namespace

SharedFamily permutations() { return std::make_shared<Permutations>(false); }
SharedFamily rearrangements() { return std::make_shared<Permutations>(true); }

}  // namespace knightgraph::frontier
