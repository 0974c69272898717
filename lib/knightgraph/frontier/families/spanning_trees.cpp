// Sets of edges that connect every vertex and close no cycle. A vertex ahead holds the tree of the
// forest so far that it is in, or 0 if no other vertex ahead is in that tree. A tree may leave the
// frontier only with the last vertex.
#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "knightgraph/frontier/families/renumbering.hpp"
#include "knightgraph/frontier/sets.hpp"

namespace knightgraph::frontier {
namespace {

class SpanningTrees : public SetFamily {
public:
    SpanningTrees() : SetFamily("spanning trees", Choice::edges) {}

    Layout layout(Width width) const override {
        return {.ahead_bits = static_cast<std::uint32_t>(std::bit_width(width.ahead / 2 + 1))};
    }

    Step pass(const Stage& stage) const override {
        return [&stage](const State& state, Successors& out) {
            choose(stage, state, 0, Word{1} << state.get(stage.own.field) & trees, 0, out);
        };
    }

private:
    static constexpr Word trees = ~Word{1};
    static constexpr Word unused_tree = 63;

    /// Takes or leaves each edge from the later neighbour `next` on. `joined` has a bit for each
    /// tree that the stage's vertex is in by now.
    static void choose(const Stage& stage, const State& state, std::size_t next, Word joined,
                       Word edges, Successors& out) {
        if (next == stage.later.size()) {
            settle(stage, state, joined, edges, out);
            return;
        }
        choose(stage, state, next + 1, joined, edges, out);
        const Word tree = Word{1} << state.get(stage.later[next].field) & trees;
        if ((joined & tree) == 0) {
            choose(stage, state, next + 1, joined | tree, edges | Word{1} << next, out);
        }
    }

    static void settle(const Stage& stage, State state, Word joined, Word edges, Successors& out) {
        const auto tree_of = [&, before = state](const Place& place) {
            const auto edge = std::ranges::find(stage.later, place.vertex, &Place::vertex);
            const Word tree = before.get(place.field);
            const bool is_met =
                edge != stage.later.end() && (edges >> (edge - stage.later.begin()) & 1U) != 0;
            return is_met || (joined >> tree & 1U) != 0 ? unused_tree : tree;
        };
        std::array<std::uint8_t, unused_tree + 1> members{};
        for (const Place& place : stage.ahead) {
            ++members[tree_of(place)];
        }
        if (members[unused_tree] == 0 && !(stage.ahead.empty() && stage.unseen == 0)) {
            return;
        }
        Renumbering renumber(1);
        for (const Place& place : stage.ahead) {
            const Word tree = tree_of(place);
            state.set(place.field, tree == 0 || members[tree] == 1 ? 0 : renumber(tree));
        }
        out.add(state, static_cast<std::uint32_t>(std::popcount(edges)), edges);
    }
};

}  // namespace

SharedFamily spanning_trees() { return std::make_shared<SpanningTrees>(); }

}  // namespace knightgraph::frontier
