// The stored graph of a piece on a board: a plain undirected Boost.Graph adjacency list.
//
// Vertices are the squares in row order, and `graph[v]` is the square of vertex v. Graphs are
// simple: moves that coincide on a wrapped board make one edge, and none makes a loop.
#pragma once

#include <boost/graph/adjacency_list.hpp>
#include <cstdint>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph {

/// What made a graph: `graph[boost::graph_bundle]`.
struct GraphOrigin {
    /// For a box, its layers one below the other, so row y lies in layer y / (rows / layers).
    Board board;
    Piece piece;
    std::int64_t layers = 1;
};

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, Square,
                                    boost::no_property, GraphOrigin>;
using Vertex = Graph::vertex_descriptor;

/// Throws LimitError if the graph cannot fit in memory; a knight's takes about 400 bytes a square.
Graph knight_graph(const Board& board, const Piece& piece = {}, const Control& control = {});

/// Any Boost.Graph graph as a Graph, whose board is one row with the square v,0 for vertex v.
Graph as_graph(const CompactGraph& graph);

inline const GraphOrigin& origin(const Graph& graph) { return graph[boost::graph_bundle]; }

}  // namespace knightgraph
