// The stored graph of a piece in a box, where an (a,b)-leaper moves a along one axis, b along
// another, and stays level along the third.
//
// A box is a Board like any other (see Board::box), with its layers one below the other. So a
// matrix in the board's shape lists the layers in turn. This header adds three coordinates for a
// cell.
#pragma once

#include <cstdint>
#include <string_view>

#include "knightgraph/graph/graph.hpp"

namespace knightgraph {

/// `LxMxN` is L layers, each a board of M rows and N columns.
struct Box {
    std::int64_t layers = 1;
    std::int64_t rows = 1;
    std::int64_t columns = 1;

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// Column, row and layer, from 0.
struct BoxCell {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;

    friend constexpr bool operator==(const BoxCell&, const BoxCell&) = default;
};

/// Reads three sides, spelt as for parse_board: `4x4x4`. Throws InputError.
Box parse_box(std::string_view text);

/// Cell x,y,z is vertex `(z*rows + y)*columns + x`. Throws InputError for a side under 1, and
/// LimitError if the graph cannot fit in memory.
Graph box_graph(const Box& box, const Piece& piece = {}, const Control& control = {});

/// Where a vertex lies. On a flat board z is 0.
BoxCell box_cell(const Graph& graph, Vertex vertex);
/// The inverse of box_cell. Throws InputError for a cell that the graph does not have.
Vertex box_vertex(const Graph& graph, BoxCell cell);

/// The board's square for `x,y,z`, or for a square in any spelling, which in a box is in layer 0.
/// Throws InputError.
Square parse_cell(const Board& board, std::string_view text);

}  // namespace knightgraph
