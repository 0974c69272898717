// The families of sets of squares and of edges that the engine counts. Each is a small file in
// families/, and works on any graph:
//
//     const Integer count = SetProblem(CompactGraph(any_boost_graph), matchings()).count();
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "knightgraph/frontier/family.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/local_rule.hpp"

namespace knightgraph::frontier {

/// What Successor::choice says. A symmetry of the graph can then be applied to it.
enum class Choice {
    label,   ///< the label of the stage's vertex, which is 1 for a member of a set
    edges,   ///< bit i is the edge to Stage::later[i]
    arcs,    ///< bit 2i is the arc to Stage::later[i], and bit 2i+1 the arc from it
    colour,  ///< nothing, since like colours are taken together
    lumped,  ///< nothing, so that the family cannot be counted up to symmetry
};

/// The bits that are set in either.
inline State joined(State state, const State& other) {
    for (std::size_t i = 0; i < State::max_words; ++i) {
        state.words[i] |= other.words[i];
    }
    return state;
}

class SetFamily;
using SharedFamily = std::shared_ptr<const SetFamily>;

class SetFamily : public Family {
public:
    SetFamily(std::string name, Choice choice, std::uint32_t labels = 2)
        : name_(std::move(name)), choice_(choice), labels_(labels) {}

    std::string name() const override { return name_; }
    Choice choice() const { return choice_; }
    /// A label is less than this, and so is what a vertex adds to a size, unless edges are chosen.
    std::uint32_t labels() const { return labels_; }

    /// A family with the same sets and sizes on the double cover, if there is one. That graph has
    /// an edge from u to `vertices + v` for each neighbour v of u. If the first graph is bipartite
    /// it falls in two, each half with about the square root of the states.
    virtual SharedFamily on_double_cover(std::uint32_t /*vertices*/) const { return nullptr; }
    /// A quicker family with as many sets, but of other sizes, if there is one.
    virtual SharedFamily without_sizes() const { return nullptr; }

private:
    std::string name_;
    Choice choice_;
    std::uint32_t labels_;
};

// Sets of edges. A size is the number of edges.
SharedFamily matchings();
SharedFamily perfect_matchings();
SharedFamily maximal_matchings();
SharedFamily edge_covers();
SharedFamily spanning_trees();

// Sets of vertices. Those that take `most_degree` serve the graphs with no greater degree.
SharedFamily independent_sets();
SharedFamily maximal_independent_sets(std::uint32_t most_degree);
SharedFamily dominating_sets(std::uint32_t most_degree);
SharedFamily total_dominating_sets(std::uint32_t most_degree);
SharedFamily minimal_dominating_sets(std::uint32_t most_degree);
SharedFamily irredundant_sets(std::uint32_t most_degree);
SharedFamily connected_sets();
SharedFamily connected_dominating_sets();

/// Permutations in which each vertex goes to a neighbour. A size is the number that move.
SharedFamily permutations();
/// Those in which each goes to a neighbour or stays. A size is the number that stay.
SharedFamily rearrangements();

/// Proper colourings from so many named colours. Every size is 0.
SharedFamily colourings(std::uint64_t colours);

/// Labellings from 0 to `labels - 1` that obey the rule at every vertex. A size is the sum of the
/// labels. The rule is called here and never again. Throws LimitError if its table is too large.
SharedFamily labellings(const LocalRule& rule, std::int64_t labels, std::uint32_t most_degree,
                        const Control& control = {});

}  // namespace knightgraph::frontier
