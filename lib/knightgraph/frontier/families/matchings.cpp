// Sets of edges that share no vertex. A vertex ahead holds whether it is matched already, or, in a
// maximal matching, whether it must be because a neighbour was left alone.
#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>

#include "knightgraph/frontier/sets.hpp"

namespace knightgraph::frontier {
namespace {

class Matchings : public SetFamily {
public:
    /// When a vertex may be left without a partner.
    enum class Alone { freely, never, if_no_neighbour_is };

    Matchings(std::string name, Alone alone)
        : SetFamily(std::move(name), Choice::edges), alone_(alone) {}

    Layout layout(Width /*width*/) const override {
        return {.ahead_bits = alone_ == Alone::if_no_neighbour_is ? 2U : 1U};
    }

    Step pass(const Stage& stage) const override {
        return [&stage, alone = alone_](const State& state, Successors& out) {
            const Word own = state.get(stage.own.field);
            if (own == matched) {
                out.add(state);
                return;
            }
            State left_alone = state;
            Word edge = 1;
            for (const Place& place : stage.later) {
                if (state.get(place.field) != matched) {
                    out.add(state.with(place.field, matched), 1, edge);
                    if (alone == Alone::if_no_neighbour_is) {
                        left_alone.set(place.field, obliged);
                    }
                }
                edge <<= 1;
            }
            if (own != obliged && alone != Alone::never) {
                out.add(left_alone);
            }
        };
    }

    // The powers are fitted to the knight.
    double states(const Stage& stage, double before) const override {
        const double per_place = alone_ == Alone::freely ? 2 : alone_ == Alone::never ? 1.8 : 2.4;
        return std::min(before * static_cast<double>(1 + stage.later.size()),
                        std::pow(per_place, stage.ahead.size()));
    }

private:
    static constexpr Word matched = 1;
    static constexpr Word obliged = 2;

    Alone alone_;
};

}  // namespace

SharedFamily matchings() {
    return std::make_shared<Matchings>("matchings", Matchings::Alone::freely);
}

SharedFamily perfect_matchings() {
    return std::make_shared<Matchings>("perfect matchings", Matchings::Alone::never);
}

SharedFamily maximal_matchings() {
    return std::make_shared<Matchings>("maximal matchings", Matchings::Alone::if_no_neighbour_is);
}

}  // namespace knightgraph::frontier
