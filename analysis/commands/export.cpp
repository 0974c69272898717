// knight export: the graph, in a format that other programs read.
#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

#include "command.hpp"
#include "knightgraph/graph/formats.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

GraphFormat chosen_format(const Invocation& call) {
    if (const auto name = call.text("--format")) {
        return parse_graph_format(*name);
    }
    const std::string extension =
        std::filesystem::path(call.text("--out").value_or("")).extension().string();
    try {
        return extension.empty() ? GraphFormat::csv : parse_graph_format(extension.substr(1));
    } catch (const InputError&) {
        throw InputError(
            "the extension of --out names no graph format; add --format with csv, edgelist, "
            "graph6, "
            "sparse6, graphml, dot, dimacs or mtx");
    }
}

void warn_of_isolated_squares(const std::vector<std::int64_t>& counts) {
    if (!counts.empty() && counts[0] > 0) {
        say(fmt::format(
            "an edge list leaves out the {} no move; graphml and the like keep {}",
            counts[0] == 1 ? "square that has" : fmt::format("{} squares that have", counts[0]),
            counts[0] == 1 ? "it" : "them"));
    }
}

Exit run_export(const Invocation& call) {
    const GraphFormat format = chosen_format(call);
    const Control control = call.control();
    const Board board = call.board();
    const Piece piece = call.piece();
    call.write([&](std::ostream& out) { write_graph(out, format, board, piece, control); });
    if (format == GraphFormat::csv || format == GraphFormat::edge_list) {
        warn_of_isolated_squares(degree_counts(board, piece, control));
    }
    return Exit::done;
}

Command export_command() {
    return {
        .name = "export",
        .summary = "The graph, in a format that other programs read",
        .examples = {"knight export --board 8x8 --format graph6",
                     "knight export --board 5x5 --piece camel --out camel.graphml",
                     "knight export --board 3x3x3 --format dimacs"},
        .options = {options::board("rows x columns, such as 8x8, or a box, such as 4x4x4"),
                    options::board_file(), options::wrap(), options::piece(), options::threads(),
                    options::format("csv|edgelist|graph6|sparse6|graphml|dot|dimacs|mtx"),
                    options::out()},
        .run = run_export};
}

const Registration export_registration(export_command);

}  // namespace
}  // namespace knight
