// The counting engine: counts, counts by size, residues and optima of a family of sets on a graph.
//
//     const CompactGraph graph(any_boost_graph);
//     const Integer sets = count(graph, choose_order(graph, family), family);
//
// Time is the vertices times the states, which grow exponentially with the frontier and not at all
// with the length of the graph. Every function throws LimitError if a state needs more than 256
// bits or memory runs short, and Stopped if the control asks.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/frontier/family.hpp"
#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::frontier {

/// Every vertex once.
using Order = std::vector<std::uint32_t>;

/// A board's squares along each of its sides and diagonals.
std::vector<Order> orders_of(const Board& board);

/// The order for which the family expects the fewest states, among `candidates`, the vertices' own
/// order and some greedy ones. It takes one component after another.
Order choose_order(const CompactGraph& graph, const Family& family,
                   std::vector<Order> candidates = {});

Integer count(const CompactGraph& graph, const Order& order, const Family& family,
              const Control& control = {});

/// The counts of the sets of sizes 0 to `most`.
std::vector<Integer> count_by_size(const CompactGraph& graph, const Order& order,
                                   const Family& family, std::size_t most,
                                   const Control& control = {});

/// The count modulo a number from 1 to 2^63.
Word count_modulo(const CompactGraph& graph, const Order& order, const Family& family, Word modulus,
                  const Control& control = {});

enum class Goal { least, greatest };

/// The least or greatest size of a set; empty if the family has none.
std::optional<std::int64_t> optimum(const CompactGraph& graph, const Order& order,
                                    const Family& family, Goal goal, const Control& control = {});

struct Witness {
    std::int64_t size = 0;
    std::vector<Word> choices;  ///< Successor::choice, by vertex
};

/// A set of that size. It keeps the states of every stage, and so takes more memory.
std::optional<Witness> find_optimum(const CompactGraph& graph, const Order& order,
                                    const Family& family, Goal goal, const Control& control = {});

/// The cost of `count`, or of `count_by_size` for that many sizes, from Family::states. Where that
/// is past the limits, a short trial run is made, and believed if it finishes. Infinite if a state
/// does not fit. It is the share of one machine among the control's ranks.
Cost estimate(const CompactGraph& graph, const Order& order, const Family& family,
              std::size_t sizes = 1, const Control& control = {});

/// The true number of states after each stage, to which Family::states can be fitted.
std::vector<std::size_t> measure_states(const CompactGraph& graph, const Order& order,
                                        const Family& family, const Control& control = {});

}  // namespace knightgraph::frontier
