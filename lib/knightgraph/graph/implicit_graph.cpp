#include "knightgraph/graph/implicit_graph.hpp"

#include <cmath>
#include <vector>

#include "knightgraph/graph/neighbours.hpp"

namespace knightgraph {

ImplicitGraph::ImplicitGraph(Board board, const Piece& piece) : board_(std::move(board)) {
    if (detail::has_fixed_moves(board_, piece)) {
        const std::vector<Square> moves = detail::distinct_moves(board_, piece);
        slots_ = moves.size();
        target_ = [on = board_, moves](Square from, std::size_t index) {
            return on.step(from, moves[index]);
        };
        return;
    }
    slots_ = static_cast<std::size_t>(std::ceil(detail::most_moves(board_, piece)));
    target_ = [all = detail::Neighbours(board_, piece)](Square from, std::size_t index) {
        std::optional<Square> found;
        all.for_each(from, [&](Square to) { found = index-- == 0 ? to : found; });
        return found;
    };
}

std::size_t ImplicitGraph::slot(vertex_descriptor v, std::size_t index) const {
    const auto to = target_((*this)[v], index);
    return to ? static_cast<vertex_descriptor>(board_.vertex(*to)) : null_vertex();
}

}  // namespace knightgraph
