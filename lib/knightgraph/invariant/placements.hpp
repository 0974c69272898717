// Ways to place pieces: so that none attacks another, so that all squares are held or attacked, or
// under a rule of one's own. frontier/sets.hpp counts further families.
//
// Most of this takes exponential time. A function throws LimitError, before it starts, past the
// limits in docs/counting.md. Lists of vertices are sorted.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/graph/graph.hpp"
#include "knightgraph/support/local_rule.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph {

/// The most vertices of which no two are adjacent. Quick at any size on a bipartite graph.
std::vector<Vertex> maximum_independent_set(const Graph& graph, const Control& control = {});
std::vector<Vertex> maximum_independent_set(const CompactGraph& graph, const Control& control = {});

/// The sets of vertices of which no two are adjacent, the empty set included.
Integer independent_set_count(const Graph& graph, const Control& control = {});
Integer independent_set_count(const CompactGraph& graph, const Control& control = {});

/// Those of exactly `pieces` vertices.
Integer placement_count(const Graph& graph, std::int64_t pieces, const Control& control = {});
Integer placement_count(const CompactGraph& graph, std::int64_t pieces,
                        const Control& control = {});
/// The same, and for a few pieces it is quick on a board of any size.
Integer placement_count(const Board& board, std::int64_t pieces, const Piece& piece = {},
                        const Control& control = {});

enum class Domination {
    plain,        ///< every vertex is a member or has one as a neighbour
    total,        ///< every vertex, members too, has one as a neighbour
    independent,  ///< plain, and no two members are adjacent
    connected,    ///< plain, and the members induce a connected graph
};

/// The fewest vertices that, with their neighbours, make up the graph.
std::vector<Vertex> minimum_dominating_set(const Graph& graph, const Control& control = {});
/// Empty if no set is of that kind.
std::optional<std::vector<Vertex>> minimum_dominating_set(const Graph& graph, Domination kind,
                                                          const Control& control = {});
std::optional<std::vector<Vertex>> minimum_dominating_set(const CompactGraph& graph,
                                                          Domination kind,
                                                          const Control& control = {});

/// A colour for each vertex, from 0 and as few as can be, so that neighbours differ.
std::vector<int> minimum_colouring(const CompactGraph& graph, const Control& control = {});

/// A label from 0 to `labels - 1` for each vertex, such that the rule holds at every vertex and the
/// sum is the least, or the greatest. Empty if there is no such labelling.
std::optional<std::vector<int>> best_labelling(const Graph& graph, std::int64_t labels,
                                               const LocalRule& rule, bool greatest,
                                               const Control& control = {});

}  // namespace knightgraph
