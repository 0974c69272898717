// The board and the squares that `distance` and `distances` are asked about.
#pragma once

#include "command.hpp"
#include "input_files.hpp"
#include "knightgraph/board/sides.hpp"
#include "knightgraph/graph/box.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {

/// Whether squares have a third coordinate, as they do even in a box of one layer.
inline bool is_box(const Invocation& call, const Board& board) {
    return board.layers() > 1 ||
           detail::parse_sides(call.text("--board").value_or("1")).size() == 3;
}

/// By its coordinates, of which a box has three, or by its name in the board's file.
inline Square square_on(const Invocation& call, const Board& board, std::string_view text) {
    return is_box(call, board) ? parse_cell(board, text) : named_square(call, text);
}

inline Square start_square(const Invocation& call, const Board& board) {
    if (!call.has("--from") && !board.contains({0, 0})) {
        throw InputError("the default start, 0,0, is a hole; name a square with --from");
    }
    return square_on(call, board, call.text("--from").value_or("0,0"));
}

}  // namespace knight
