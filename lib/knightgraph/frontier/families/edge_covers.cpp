// Sets of edges that touch every vertex. A vertex ahead holds whether it is touched already.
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
    EdgeCovers() : SetFamily("edge covers", Choice::edges) {}

    Layout layout(Width /*width*/) const override { return {.ahead_bits = 1}; }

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
                subsets.push_back(
                    {subsets[i].state.with(place.field, 1), subsets[i].size + 1, without + i});
            }
        }
        return [own = stage.own.field, subsets](const State& state, Successors& out) {
            for (std::size_t edges = 1 - state.get(own); edges < subsets.size(); ++edges) {
                State next = state;
                for (std::size_t i = 0; i < State::max_words; ++i) {
                    next.words[i] |= subsets[edges].state.words[i];
                }
                out.add(next, subsets[edges].size, edges);
            }
        };
    }

    double states(const Stage& stage, double before) const override {
        return std::min(before * std::exp2(stage.later.size()), std::exp2(stage.ahead.size()));
    }

private:
    static constexpr std::size_t most_later = 16;  // every subset of them is a choice
};

}  // namespace

SharedFamily edge_covers() { return std::make_shared<EdgeCovers>(); }

}  // namespace knightgraph::frontier
