// Graphs in the file formats that other programs read.
#pragma once

#include <iosfwd>
#include <string_view>

#include "knightgraph/graph/graph.hpp"

namespace knightgraph {

/// Vertices are the squares in row order, numbered from 0, or from 1 where the format says so.
enum class GraphFormat {
    csv,            ///< an edge a row, with a header and coordinates; it shows no isolated square
    graph6,         ///< nauty's dense format
    sparse6,        ///< nauty's sparse format
    graphml,        ///< with coordinates
    dot,            ///< with positions
    dimacs,         ///< numbered from 1
    matrix_market,  ///< the adjacency matrix's lower triangle, numbered from 1
    edge_list,      ///< the two ends of an edge on each line; it shows no isolated square either
};

/// Reads `csv`, `edgelist`, `graph6`, `sparse6`, `graphml`, `dot`, `dimacs` or `mtx`, or a usual
/// file extension such as `g6`, in any letter case. Throws InputError.
GraphFormat parse_graph_format(std::string_view text);

/// Writes a board's graph without storing it. Throws LimitError, before it writes, past 258047
/// squares in graph6 and past 2^36 - 1 in the others, and FileError if the stream fails.
void write_graph(std::ostream& out, GraphFormat format, const Board& board, const Piece& piece = {},
                 const Control& control = {});
/// The same bytes from a stored graph, which may be a box's.
void write_graph(std::ostream& out, GraphFormat format, const Graph& graph,
                 const Control& control = {});

}  // namespace knightgraph
