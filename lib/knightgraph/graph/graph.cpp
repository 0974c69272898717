#include "knightgraph/graph/graph.hpp"

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {

Graph knight_graph(const Board& board, const Piece& piece, const Control& control) {
    detail::require_memory(detail::graph_bytes(static_cast<double>(board.size()), piece),
                           "the graph of " + board.name());
    const auto moves = detail::distinct_moves(board, piece);
    const auto size = static_cast<Vertex>(board.size());
    Graph graph(size);
    graph[boost::graph_bundle] = {board, piece};
    for (Vertex vertex = 0; vertex < size; ++vertex) {
        if (vertex % 65536 == 65535) {
            control.report("building the graph", vertex, size);
        }
        const Square square = board.square(static_cast<std::int64_t>(vertex));
        graph[vertex] = square;
        for (const Square move : moves) {
            const auto to = board.step(square, move);
            if (const auto other = to ? static_cast<Vertex>(board.vertex(*to)) : 0;
                other > vertex) {
                boost::add_edge(vertex, other, graph);
            }
        }
    }
    return graph;
}

}  // namespace knightgraph
