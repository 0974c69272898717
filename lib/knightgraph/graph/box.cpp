#include "knightgraph/graph/box.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "knightgraph/board/sides.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

std::string name_of(const Box& box) {
    return fmt::format("{}x{}x{}", box.layers, box.rows, box.columns);
}

bool contains(const Box& box, BoxCell cell) {
    return cell.x >= 0 && cell.x < box.columns && cell.y >= 0 && cell.y < box.rows && cell.z >= 0 &&
           cell.z < box.layers;
}

Box box_of(const Graph& graph) {
    const GraphOrigin& made = origin(graph);
    return {made.layers, made.board.rows() / made.layers, made.board.columns()};
}

// The piece's moves in each of the three planes, as z,y,x; only those that lead to a later vertex.
std::vector<std::array<std::int64_t, 3>> forward_moves(const Piece& piece) {
    using Move = std::array<std::int64_t, 3>;
    std::vector<Move> moves;
    for (const Square flat : piece.moves()) {
        for (const Move& move :
             {Move{0, flat.y, flat.x}, Move{flat.y, 0, flat.x}, Move{flat.y, flat.x, 0}}) {
            if (move > Move{}) {
                moves.push_back(move);
            }
        }
    }
    std::sort(moves.begin(), moves.end());
    moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
    return moves;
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
    if (std::min({box.layers, box.rows, box.columns}) < 1) {
        throw InputError(
            fmt::format("the box {} has a side under 1; give one such as 4x4x4", name_of(box)));
    }
    const double cells = static_cast<double>(box.layers) * static_cast<double>(box.rows) *
                         static_cast<double>(box.columns);
    detail::require_memory(3 * detail::graph_bytes(cells, piece), "the graph of " + name_of(box));

    const Board layers(box.layers * box.rows, box.columns);
    Graph graph(static_cast<std::size_t>(layers.size()));
    graph[boost::graph_bundle] = {layers, piece, box.layers};
    const auto moves = forward_moves(piece);
    for (Vertex vertex = 0; vertex < boost::num_vertices(graph); ++vertex) {
        if (vertex % 0x4000 == 0) {
            control.report("building the graph", vertex, boost::num_vertices(graph));
        }
        graph[vertex] = layers.square(static_cast<std::int64_t>(vertex));
        const BoxCell from = box_cell(graph, vertex);
        for (const auto& move : moves) {
            const BoxCell to{from.x + move[2], from.y + move[1], from.z + move[0]};
            if (contains(box, to)) {
                boost::add_edge(vertex, box_vertex(graph, to), graph);
            }
        }
    }
    return graph;
}

BoxCell box_cell(const Graph& graph, Vertex vertex) {
    const std::int64_t rows = box_of(graph).rows;
    return {graph[vertex].x, graph[vertex].y % rows, graph[vertex].y / rows};
}

Vertex box_vertex(const Graph& graph, BoxCell cell) {
    const Box box = box_of(graph);
    if (!contains(box, cell)) {
        throw InputError(fmt::format(
            "the cell {},{},{} is outside the box {}; x runs from 0 to {}, y to {} and z to {}",
            cell.x, cell.y, cell.z, name_of(box), box.columns - 1, box.rows - 1, box.layers - 1));
    }
    return static_cast<Vertex>(origin(graph).board.vertex({cell.x, cell.z * box.rows + cell.y}));
}

}  // namespace knightgraph
