#include "knightgraph/graph/neighbours.hpp"

#include <algorithm>
#include <cstdlib>

namespace knightgraph::detail {

std::vector<Square> distinct_moves(const Board& board, const Piece& piece) {
    const auto reduced = [&](Square move) {
        if (board.wrap() != Wrap::none) {
            move.x = (move.x % board.columns() + board.columns()) % board.columns();
        }
        if (board.wrap() == Wrap::torus) {
            move.y = (move.y % board.rows() + board.rows()) % board.rows();
        }
        return move;
    };
    std::vector<Square> moves;
    std::vector<Square> effects{Square{}};
    for (const Square move : piece.moves()) {
        const Square effect = reduced(move);
        if (std::abs(effect.x) < board.columns() && std::abs(effect.y) < board.rows() &&
            std::ranges::find(effects, effect) == effects.end()) {
            effects.push_back(effect);
            moves.push_back(move);
        }
    }
    return moves;
}

double graph_bytes(double squares, const Piece& piece) {
    // A vertex; and for each move, an entry in its list and half a node of the list of edges.
    return squares * (64 + 44 * static_cast<double>(piece.moves().size()));
}

}  // namespace knightgraph::detail
