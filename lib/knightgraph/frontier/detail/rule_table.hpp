// A local rule compiled to the least automaton that reads a vertex's surroundings in any order.
//
// A vertex is *waiting* until it gets its own label, and *placed* after. Either way it has seen the
// labels of some neighbours. Two such histories are of one class if no way to go on tells them
// apart, and a history that no way to go on can save is dead. Classes are found backwards, from the
// rule's verdicts on whole neighbourhoods, and a state of the engine holds only their numbers.
//
// Two labels *clash* if the rule never lets them be neighbours. The later of the two vertices sees
// a clash while it waits, so the earlier is let off remembering it.
#pragma once

#include <cstdint>
#include <vector>

#include "knightgraph/support/control.hpp"
#include "knightgraph/support/local_rule.hpp"

namespace knightgraph::frontier {

class RuleTable {
public:
    static constexpr std::uint32_t dead = UINT32_MAX;

    /// From a class and a label to the next class.
    struct Transitions {
        std::uint32_t classes = 0;          ///< at least 1
        std::vector<std::uint32_t> next{};  ///< at `label * classes + class`

        const std::uint32_t* on(std::uint32_t label) const { return &next[label * classes]; }
    };

    /// For one degree and one number of neighbours that are not yet seen.
    struct Level {
        Transitions waiting;  ///< on a neighbour's label, to a waiting class of the level below
        Transitions placing;  ///< on its own label, to a placed class of this level
        Transitions placed;   ///< on a neighbour's label, to a placed class of the level below
    };

    /// Throws LimitError if the rule has too many cases.
    RuleTable(const LocalRule& rule, std::int64_t labels, std::uint32_t most_degree,
              const Control& control);

    /// Throws InputError past `most_degree`. A vertex that has seen nothing is of class 0.
    const Level& level(std::uint32_t degree, std::uint32_t unseen) const;

    std::uint32_t labels() const { return labels_; }
    std::uint32_t most_waiting_classes() const { return most_waiting_; }
    std::uint32_t most_placed_classes() const { return most_placed_; }
    /// Whether no verdict depends on the vertex's own label.
    bool ignores_own() const { return ignores_own_; }
    /// Whether the rule says just that no neighbour has the vertex's own label.
    bool is_colouring() const { return is_colouring_; }
    /// A hash of all the verdicts.
    std::size_t fingerprint() const { return fingerprint_; }

private:
    std::uint32_t labels_;
    std::vector<std::vector<Level>> levels_;  // by degree, then by neighbours unseen
    std::uint32_t most_waiting_ = 1;
    std::uint32_t most_placed_ = 1;
    bool ignores_own_ = true;
    bool is_colouring_ = true;
    std::size_t fingerprint_ = 0;
};

}  // namespace knightgraph::frontier
