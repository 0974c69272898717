// The plans behind placements.hpp and the counting quantities. Each weighs the frontier engine
// against the searches that suit its question.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "knightgraph/frontier/set_problem.hpp"
#include "knightgraph/invariant/placements.hpp"
#include "knightgraph/invariant/plan.hpp"

namespace knightgraph::detail {

/// A graph, with what its board says of it.
struct Arena {
    explicit Arena(CompactGraph any);
    explicit Arena(const Graph& stored);
    /// Throws LimitError, before the graph is built, if it has too many squares or edges.
    Arena(const Board& board, const Piece& piece, bool up_to_symmetry);

    CompactGraph graph;
    std::vector<frontier::Order> orders{};
    /// The group up to which sets are counted; empty if each counts.
    std::vector<frontier::Permutation> symmetries{};
    /// Whether it is the knight's, on a flat unwrapped board.
    bool is_usual = false;
};

using Size = std::optional<std::int64_t>;

/// The least or greatest size of a set, and its members if a witness was asked for.
struct BestSet {
    Size size{};  ///< empty if there is no set
    std::vector<Vertex> members{};
};

// By the frontier engine alone. Only a count heeds the arena's symmetries.
Plan<Integer> plan_count(const Arena& arena, frontier::SharedFamily family, Size size,
                         const Control& control);
Plan<BestSet> plan_optimum(const Arena& arena, frontier::SharedFamily family, frontier::Goal goal,
                           bool with_witness, const Control& control);

Plan<Integer> plan_placements(const Arena& arena, std::int64_t pieces, const Control& control);
Plan<Integer> plan_placements(const Board& board, const Piece& piece, std::int64_t pieces,
                              bool up_to_symmetry, const Control& control);
/// It makes no use of a graph's being bipartite.
Plan<BestSet> plan_independence(const Arena& arena, bool with_witness, const Control& control);

frontier::SharedFamily dominating_family(Domination kind, std::uint32_t most_degree);
Plan<BestSet> plan_domination(const Arena& arena, Domination kind, bool with_witness,
                              const Control& control);
Plan<Integer> plan_dominating_sets(const Arena& arena, Domination kind, Size size,
                                   const Control& control);

Cost colouring_cost(const CompactGraph& graph);

}  // namespace knightgraph::detail
