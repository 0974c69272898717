#include "stored_graph.hpp"

#include <string>

#include "knightgraph/board/sides.hpp"
#include "knightgraph/io/text.hpp"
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

Vertex parse_vertex(const Graph& graph, std::string_view text) {
    const std::string plain = detail::plain_signs(text);
    std::string_view inner = detail::trim(plain);
    if (inner.starts_with('(') && inner.ends_with(')')) {
        inner = inner.substr(1, inner.size() - 2);
    }
    const auto parts = detail::split(inner, ',');
    if (parts.size() < 3) {
        const Square square = parse_square(text);
        return origin(graph).layers == 1 ? static_cast<Vertex>(origin(graph).board.vertex(square))
                                         : box_vertex(graph, {square.x, square.y, 0});
    }
    const auto x = detail::parse_int64(parts[0]);
    const auto y = detail::parse_int64(parts[1]);
    const auto z = detail::parse_int64(parts[2]);
    if (parts.size() > 3 || !x || !y || !z) {
        throw InputError(detail::quote(text) + " is not a cell; give x,y,z, such as 2,1,0");
    }
    return box_vertex(graph, {*x, *y, *z});
}

}  // namespace knight
