#include "knightgraph/graph/graph.hpp"

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {

Graph knight_graph(const Board& board, const Piece& piece, const Control& control) {
    detail::require_memory(detail::graph_bytes(board, piece), "the graph of " + board.name());
    const detail::Neighbours neighbours(board, piece);
    const auto size = static_cast<Vertex>(board.size());
    Graph graph(size);
    graph[boost::graph_bundle] = {board, piece, board.layers()};
    for (Vertex vertex = 0; vertex < size; ++vertex) {
        if (vertex % 4096 == 4095) {
            control.report("building the graph", vertex, size);
        }
        const Square square = board.square(static_cast<std::int64_t>(vertex));
        graph[vertex] = square;
        neighbours.for_each(square, [&](Square to) {
            if (const auto other = static_cast<Vertex>(board.vertex(to)); other > vertex) {
                boost::add_edge(vertex, other, graph);
            }
        });
    }
    return graph;
}

Graph as_graph(const CompactGraph& graph) {
    detail::require_memory(detail::graph_bytes(graph.size(), static_cast<double>(graph.arcs())),
                           "a copy of this graph");
    Graph copy(graph.size());
    copy[boost::graph_bundle].board = Board(1, std::max(graph.size(), 1U));
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        copy[vertex] = {static_cast<std::int64_t>(vertex), 0};
        for (const Vertex other : graph.neighbours(vertex)) {
            if (other > vertex) {
                boost::add_edge(vertex, other, copy);
            }
        }
    }
    return copy;
}

}  // namespace knightgraph
