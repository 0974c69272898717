#include "knightgraph/graph/implicit_graph.hpp"

#include "knightgraph/graph/neighbours.hpp"

namespace knightgraph {

ImplicitGraph::ImplicitGraph(Board board, const Piece& piece)
    : board_(std::move(board)), moves_(detail::distinct_moves(board_, piece)) {}

void ImplicitGraph::Cursor::settle() {
    if (move == graph->moves_.size()) {
        return;
    }
    for (const Square from = (*graph)[edge.from]; move < graph->moves_.size(); ++move) {
        if (const auto to = graph->board_.step(from, graph->moves_[move])) {
            edge.to = static_cast<vertex_descriptor>(graph->board_.vertex(*to));
            return;
        }
    }
}

void ImplicitGraph::Cursor::settle_on_edge() {
    for (; edge.from < num_vertices(*graph); ++edge.from, move = 0) {
        for (settle(); move < graph->moves_.size(); ++move, settle()) {
            if (edge.to > edge.from) {
                return;
            }
        }
    }
}

}  // namespace knightgraph
