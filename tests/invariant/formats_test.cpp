// Other programs read the formats back in tests/cli/test_export.py.
#include "knightgraph/graph/formats.hpp"

#include <gtest/gtest.h>

#include <random>
#include <sstream>

#include "common/boards.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

TEST(GraphFormats, AStreamedBoardAndItsStoredGraphGiveTheSameBytes) {
    std::mt19937_64 random(9);
    for (int round = 0; round < 60; ++round) {
        const auto [board, piece] = test::random_setting(random, 8);
        for (const char* name : {"csv", "graph6", "sparse6", "graphml", "dot", "dimacs", "mtx"}) {
            std::ostringstream streamed;
            std::ostringstream stored;
            write_graph(streamed, parse_graph_format(name), board, piece);
            write_graph(stored, parse_graph_format(name), knight_graph(board, piece));
            ASSERT_EQ(streamed.str(), stored.str()) << name << " " << board.name();
        }
    }
}

TEST(GraphFormats, NamesAreReadInAnySpelling) {
    EXPECT_EQ(parse_graph_format("Matrix Market"), GraphFormat::matrix_market);
    EXPECT_EQ(parse_graph_format("edge-list"), GraphFormat::edge_list);
    EXPECT_EQ(parse_graph_format("G6"), GraphFormat::graph6);
    EXPECT_THROW(parse_graph_format("gml"), InputError);
    EXPECT_THROW(parse_graph_format(""), InputError);
}

TEST(GraphFormats, NothingIsWrittenPastALimit) {
    std::ostringstream out;
    EXPECT_THROW(write_graph(out, GraphFormat::graph6, Board(1, 258048)), LimitError);
    EXPECT_THROW(write_graph(out, GraphFormat::csv, Board(1 << 18, 1 << 18)), LimitError);
    EXPECT_EQ(out.str(), "");
}

TEST(GraphFormats, AFailedStreamIsReported) {
    std::ostringstream out;
    out.setstate(std::ios::badbit);
    EXPECT_THROW(write_graph(out, GraphFormat::dot, Board(3, 3)), FileError);
}

}  // namespace
}  // namespace knightgraph
