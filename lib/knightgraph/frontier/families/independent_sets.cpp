// Sets of vertices of which no two are neighbours. A vertex ahead holds whether it is attacked.
#include <algorithm>
#include <cmath>
#include <memory>

#include "knightgraph/frontier/sets.hpp"

namespace knightgraph::frontier {
namespace {

class IndependentSets : public SetFamily {
public:
    IndependentSets() : SetFamily("independent sets", Choice::label) {}

    Layout layout(Width /*width*/) const override { return {.ahead_bits = 1}; }

    Step pass(const Stage& stage) const override {
        State attacked;
        for (const Place& place : stage.later) {
            attacked.set(place.field, 1);
        }
        return [own = stage.own.field, attacked](const State& state, Successors& out) {
            out.add(state);
            if (state.get(own) == 0) {
                out.add(joined(state, attacked), 1, 1);
            }
        };
    }

    double states(const Stage& stage, double before) const override {
        constexpr double per_place = 1.55;  // fitted to the knight
        return std::min(2 * before, std::pow(per_place, stage.ahead.size()));
    }
};

}  // namespace

SharedFamily independent_sets() { return std::make_shared<IndependentSets>(); }

}  // namespace knightgraph::frontier
