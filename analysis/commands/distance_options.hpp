// The board and the squares that `distance` and `distances` are asked about.
#pragma once

#include "command.hpp"
#include "knightgraph/graph/box.hpp"
#include "knightgraph/support/error.hpp"
#include "stored_graph.hpp"

namespace knight {

inline Board board_or_box(const Invocation& call) {
    if (!names_box(call)) {
        return call.board();
    }
    const Box box = named_box(call);
    return Board::box(box.layers, box.rows, box.columns);
}

inline Square start_square(const Invocation& call, const Board& board) {
    if (!call.has("--from") && !board.contains({0, 0})) {
        throw InputError("the default start, 0,0, is a hole; name a square with --from");
    }
    return parse_cell(board, call.text("--from").value_or("0,0"));
}

}  // namespace knight
