#include "stored_graph.hpp"

#include <string>

#include "knightgraph/board/sides.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {

bool names_box(const Invocation& call) {
    const auto board = call.text("--board");
    return board && !call.unbounded_board() && detail::parse_sides(*board).size() == 3;
}

Box named_box(const Invocation& call) {
    if (call.has("--board-file")) {
        throw InputError("--board and --board-file both name a board; give only one of them");
    }
    if (parse_wrap(call.text("--wrap").value_or("none")) != Wrap::none) {
        throw InputError("a box cannot be wrapped; leave out --wrap, or give a board such as 8x8");
    }
    return parse_box(call.required("--board", "--board 4x4x4"));
}

Graph stored_graph(const Invocation& call) {
    return names_box(call) ? box_graph(named_box(call), call.piece(), call.control())
                           : knight_graph(call.board(), call.piece(), call.control());
}

}  // namespace knight
