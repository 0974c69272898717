// Edges, degrees, components, paths and cycles.
//
// A function of a Graph is the plain computation. A function of a Board gives the same number
// without storing the graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "knightgraph/graph/graph.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph {

Integer edge_count(const Board& board, const Piece& piece = {}, const Control& control = {});

/// Entry d is the number of squares of degree d. The last entry is never 0.
std::vector<std::int64_t> degree_counts(const Graph& graph);
std::vector<std::int64_t> degree_counts(const Board& board, const Piece& piece = {},
                                        const Control& control = {});

struct Components {
    std::size_t count = 0;
    /// Each vertex's component. Components are numbered from 0 in the order of their first vertex.
    std::vector<std::size_t> labels;
};

Components components(const Graph& graph);
std::int64_t component_count(const Board& board, const Piece& piece = {},
                             const Control& control = {});
/// The squares that can be reached from this one, itself included. Throws InputError off the board.
std::int64_t component_size(const Board& board, Square square, const Piece& piece = {},
                            const Control& control = {});

/// The functions below throw LimitError for a longer path or cycle, unless the graph has too few
/// squares to hold one. Those of a Board also refuse a search of more than about a day.
inline constexpr std::int64_t max_path_length = 256;

/// Directed paths through `length` distinct squares: 0 for length 0, and the squares for length 1.
Integer path_count(const Graph& graph, std::int64_t length, const Control& control = {});
Integer path_count(const Board& board, std::int64_t length, const Piece& piece = {},
                   const Control& control = {});

/// Undirected cycles through `length` squares; 0 for a length under 3.
Integer cycle_count(const Graph& graph, std::int64_t length, const Control& control = {});
Integer cycle_count(const Board& board, std::int64_t length, const Piece& piece = {},
                    const Control& control = {});

/// Those cycles, in lexicographic order. Each starts at its least vertex and goes on to the lesser
/// of that vertex's two neighbours; the start is not repeated at the end.
std::vector<std::vector<Vertex>> list_cycles(const Graph& graph, std::int64_t length,
                                             const Control& control = {});

// The same for any Boost.Graph graph, with its vertices numbered as in CompactGraph.
inline auto degree_counts(const CompactGraph& graph) { return degree_counts(as_graph(graph)); }
inline auto components(const CompactGraph& graph) { return components(as_graph(graph)); }
inline auto path_count(const CompactGraph& graph, std::int64_t length,
                       const Control& control = {}) {
    return path_count(as_graph(graph), length, control);
}
inline auto cycle_count(const CompactGraph& graph, std::int64_t length,
                        const Control& control = {}) {
    return cycle_count(as_graph(graph), length, control);
}
inline auto list_cycles(const CompactGraph& graph, std::int64_t length,
                        const Control& control = {}) {
    return list_cycles(as_graph(graph), length, control);
}

}  // namespace knightgraph
