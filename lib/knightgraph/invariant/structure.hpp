// Girth, bipartiteness, planarity, matchings and cuts. Each function but is_planar returns the
// squares or edges that show its answer; the invariant is their number.
#pragma once

#include <utility>
#include <vector>

#include "knightgraph/graph/graph.hpp"

namespace knightgraph {

/// The ends of an edge, the lesser first. Lists of them are sorted.
using VertexPair = std::pair<Vertex, Vertex>;

/// The vertices of a shortest cycle, in order; empty if there is no cycle.
std::vector<Vertex> shortest_cycle(const Graph& graph, const Control& control = {});

/// The vertices of some cycle of odd length, in order; empty exactly if the graph is bipartite.
std::vector<Vertex> odd_cycle(const Graph& graph);

bool is_planar(const Graph& graph);

/// The most edges that share no vertex. Throws LimitError for a graph of over 50000 vertices that
/// is not bipartite.
std::vector<VertexPair> maximum_matching(const Graph& graph, const Control& control = {});

/// The edges, and the vertices, whose removal adds to the number of components.
std::vector<VertexPair> bridges(const Graph& graph);
std::vector<Vertex> cut_vertices(const Graph& graph);

/// The fewest edges whose removal disconnects the graph; empty if it is disconnected already, or
/// has a single vertex. Where every degree is 3 or more it runs flows, which cannot be stopped.
std::vector<VertexPair> minimum_edge_cut(const Graph& graph, const Control& control = {});

// The same for any Boost.Graph graph, with its vertices numbered as in CompactGraph.
inline auto odd_cycle(const CompactGraph& graph) { return odd_cycle(as_graph(graph)); }
inline bool is_planar(const CompactGraph& graph) { return is_planar(as_graph(graph)); }
inline auto bridges(const CompactGraph& graph) { return bridges(as_graph(graph)); }
inline auto cut_vertices(const CompactGraph& graph) { return cut_vertices(as_graph(graph)); }
inline auto shortest_cycle(const CompactGraph& graph, const Control& control = {}) {
    return shortest_cycle(as_graph(graph), control);
}
inline auto maximum_matching(const CompactGraph& graph, const Control& control = {}) {
    return maximum_matching(as_graph(graph), control);
}
inline auto minimum_edge_cut(const CompactGraph& graph, const Control& control = {}) {
    return minimum_edge_cut(as_graph(graph), control);
}

}  // namespace knightgraph
