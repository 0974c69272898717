#include "knightgraph/quantity/detail/families/families.hpp"

#include "knightgraph/graph/neighbours.hpp"

namespace knightgraph::detail {

std::shared_ptr<const Graph> graph_of(const Call& call) {
    return call.cache.get(call.key("graph"), graph_cost(call).bytes,
                          [&] { return knight_graph(call.board(), call.piece(), call.control()); });
}

Cost graph_cost(const Call& call) {
    constexpr double steps_per_square = 50;
    constexpr double steps_per_arc = 60;
    if (call.area() > static_cast<double>(Board::max_area) / 2) {
        // No Board is this large, but a cost must not throw: a model may still answer.
        return {call.area() * steps_per_square, call.area() * sizeof(Vertex)};
    }
    const Board board = call.board();
    return {call.area() * (steps_per_square + steps_per_arc * most_moves(board, call.piece())),
            graph_bytes(board, call.piece())};
}

}  // namespace knightgraph::detail
