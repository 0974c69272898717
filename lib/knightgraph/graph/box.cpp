#include "knightgraph/graph/box.hpp"

#include <fmt/format.h>

#include <vector>

#include "knightgraph/board/sides.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {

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
    const Board& board = origin(graph).board;
    const std::int64_t layers = origin(graph).layers;
    const std::int64_t rows = board.rows() / layers;
    if (!Board(rows, board.columns()).contains({cell.x, cell.y}) || cell.z < 0 ||
        cell.z >= layers) {
        throw InputError(
            fmt::format("the cell {},{},{} is outside the box {}x{}x{}; x runs from 0 to {}, y to "
                        "{} and z to {}",
                        cell.x, cell.y, cell.z, layers, rows, board.columns(), board.columns() - 1,
                        rows - 1, layers - 1));
    }
    return static_cast<Vertex>(board.vertex({cell.x, cell.z * rows + cell.y}));
}

}  // namespace knightgraph
