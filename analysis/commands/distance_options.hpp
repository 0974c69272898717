// The board and the squares that `distance` and `distances` are asked about.
#pragma once

#include "command.hpp"
#include "input_files.hpp"
#include "knightgraph/graph/box.hpp"
#include "knightgraph/support/error.hpp"
#include "stored_graph.hpp"

namespace knight {

inline Board board_or_box(const Invocation& call) {
    if (!names_box(call) || call.has_board_settings()) {
        return call.board();
    }
    const Box box = named_box(call);
    return Board::box(box.layers, box.rows, box.columns);
}

/// By its coordinates, of which a box has three, or by its name in the board's file.
inline Square square_on(const Invocation& call, const Board& board, std::string_view text) {
    return board.layers() > 1 || names_box(call) ? parse_cell(board, text)
                                                 : named_square(call, text);
}

inline Square start_square(const Invocation& call, const Board& board) {
    if (!call.has("--from") && !board.contains({0, 0})) {
        throw InputError("the default start, 0,0, is a hole; name a square with --from");
    }
    return square_on(call, board, call.text("--from").value_or("0,0"));
}

}  // namespace knight
