// Sets of edges that touch every vertex. A vertex ahead holds whether it is touched already.
//
// An edge to such a vertex changes no state. So where only the number of sets is wanted, all ways
// to take those edges are one choice.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "knightgraph/frontier/sets.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::frontier {
namespace {

class EdgeCovers : public SetFamily {
public:
    explicit EdgeCovers(bool lumps)
        : SetFamily(lumps ? "edge covers, lumped" : "edge covers",
                    lumps ? Choice::lumped : Choice::edges),
          lumps_(lumps) {}

    Layout layout(Width /*width*/) const override {
        return {.ahead_bits = 1, .most_ways = lumps_ ? Word{1} << most_later : 1};
    }

    Step pass(const Stage& stage) const override {
        if (stage.later.size() > most_later) {
            throw LimitError(fmt::format(
                "edge covers are limited to {} moves from a square to later ones, not {}; choose "
                "a smaller board",
                most_later, stage.later.size()));
        }
        // Entry e is for the edges that the bits of e name.
        std::vector<Successor> subsets(1);
        for (const Place& place : stage.later) {
            for (std::size_t i = 0, without = subsets.size(); i < without; ++i) {
                subsets.push_back({subsets[i].state.with(place.field, 1), subsets[i].size + 1});
            }
        }
        return [&stage, subsets, lumps = lumps_](const State& state, Successors& out) {
            Word idle = 0;
            for (std::size_t i = 0; lumps && i < stage.later.size(); ++i) {
                idle |= state.get(stage.later[i].field) << i;
            }
            const Word open = (subsets.size() - 1) & ~idle;
            const Word ways = Word{1} << subsets[idle].size;
            for (Word edges = open; edges != 0; edges = (edges - 1) & open) {
                out.add(joined(state, subsets[edges].state), subsets[edges].size, edges, ways);
            }
            // If it takes no other edge, a vertex that is not touched must take an idle one.
            if (const Word bare = ways - 1 + state.get(stage.own.field); bare > 0) {
                out.add(state, 0, 0, bare);
            }
        };
    }

    double states(const Stage& stage, double before) const override {
        return std::min(before * std::exp2(stage.later.size()), std::exp2(stage.ahead.size()));
    }

    SharedFamily without_sizes() const override { return std::make_shared<EdgeCovers>(true); }

private:
    static constexpr std::size_t most_later = 16;  // every subset of them is a choice

    bool lumps_;
};

}  // namespace

SharedFamily edge_covers() { return std::make_shared<EdgeCovers>(false); }

}  // namespace knightgraph::frontier
