#include "knightgraph/graph/box.hpp"

#include <fmt/format.h>

#include <string>
#include <vector>

#include "knightgraph/board/sides.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

Square square_of_cell(const Board& board, BoxCell cell) {
    const std::int64_t rows = board.layer_rows();
    if (!Board(rows, board.columns()).contains({cell.x, cell.y}) || cell.z < 0 ||
        cell.z >= board.layers()) {
        throw InputError(
            fmt::format("the cell {},{},{} is outside the box {}x{}x{}; x runs from 0 to {}, y to "
                        "{} and z to {}",
                        cell.x, cell.y, cell.z, board.layers(), rows, board.columns(),
                        board.columns() - 1, rows - 1, board.layers() - 1));
    }
    return {cell.x, cell.z * rows + cell.y};
}

}  // namespace

Box parse_box(std::string_view text) {
    const std::vector<std::int64_t> sides = detail::parse_sides(text);
    if (sides.size() != 3) {
        throw InputError(
            fmt::format("{} is not a box; give three sides, such as 4x4x4", detail::quote(text)));
    }
    return {sides[0], sides[1], sides[2]};
}

Graph box_graph(const Box& box, const Piece& piece, const Control& control) {
    control.check();
    return knight_graph(Board::box(box.layers, box.rows, box.columns), piece, control);
}

BoxCell box_cell(const Graph& graph, Vertex vertex) {
    const std::int64_t rows = origin(graph).board.rows() / origin(graph).layers;
    return {graph[vertex].x, graph[vertex].y % rows, graph[vertex].y / rows};
}

Vertex box_vertex(const Graph& graph, BoxCell cell) {
    const Board board = origin(graph).board.with_layers(origin(graph).layers);
    return static_cast<Vertex>(board.vertex(square_of_cell(board, cell)));
}

Square parse_cell(const Board& board, std::string_view text) {
    const std::string plain = detail::plain_signs(text);
    std::string_view inner = detail::trim(plain);
    if (inner.starts_with('(') && inner.ends_with(')')) {
        inner = inner.substr(1, inner.size() - 2);
    }
    const auto parts = detail::split(inner, ',');
    if (parts.size() < 3) {
        const Square square = parse_square(text);
        return board.layers() == 1 ? square : square_of_cell(board, {square.x, square.y, 0});
    }
    const auto x = detail::parse_int64(parts[0]);
    const auto y = detail::parse_int64(parts[1]);
    const auto z = detail::parse_int64(parts[2]);
    if (parts.size() > 3 || !x || !y || !z) {
        throw InputError(detail::quote(text) + " is not a cell; give x,y,z, such as 2,1,0");
    }
    return square_of_cell(board, {*x, *y, *z});
}

}  // namespace knightgraph
