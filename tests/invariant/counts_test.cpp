#include "knightgraph/invariant/counts.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>
#include <stop_token>
#include <vector>

#include "common/boards.hpp"
#include "common/published.hpp"
#include "knightgraph/graph/matrices.hpp"
#include "knightgraph/invariant/structure.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using testing::ElementsAre;

void expect_board_counts_match_graph(const Board& board, const Piece& piece) {
    SCOPED_TRACE(piece.name() + " on " + board.name());
    const Graph graph = knight_graph(board, piece);
    EXPECT_EQ(edge_count(board, piece), boost::num_edges(graph));
    EXPECT_EQ(degree_counts(board, piece), degree_counts(graph));
    EXPECT_EQ(component_count(board, piece), components(graph).count);
    const auto labels = components(graph).labels;
    EXPECT_EQ(component_size(board, graph[labels.size() / 2], piece),
              std::ranges::count(labels, labels[labels.size() / 2]));
    const auto degrees = degree_counts(graph).size();
    const std::int64_t longest = degrees <= 9 ? 5 : degrees <= 17 ? 4 : 3;
    for (std::int64_t length = 0; length <= longest; ++length) {
        EXPECT_EQ(path_count(board, length, piece), path_count(graph, length)) << length;
        EXPECT_EQ(cycle_count(board, length, piece), cycle_count(graph, length)) << length;
    }
}

TEST(Counts, BoardMethodsMatchTheGraph) {
    for (const Board& board : test::small_boards()) {
        expect_board_counts_match_graph(board, Piece());
    }
    std::mt19937_64 random(1);
    for (int round = 0; round < 120; ++round) {
        const Board board = test::random_board(random, 9);
        expect_board_counts_match_graph(board, test::random_piece(random));
    }
}

TEST(Counts, BoardMethodsServeEveryKindOfBoardAndPiece) {
    std::mt19937_64 random(2);
    for (int round = 0; round < 150; ++round) {
        const auto [board, piece] = test::random_setting(random, 8);
        expect_board_counts_match_graph(board, piece);
    }
    for (const char* piece :
         {"turn(2,1)", "step(1,0)+step(1,1)+step(0,1)", "step(1,0)+step(0,2)"}) {
        expect_board_counts_match_graph(Board(18, 18), parse_piece(piece));
        expect_board_counts_match_graph(Board(19, 12, Wrap::cylinder), parse_piece(piece));
    }
    expect_board_counts_match_graph(Board::box(9, 6, 7), Piece(0, 1));
}

TEST(Counts, AnyBoostGraphIsServed) {
    boost::adjacency_list<boost::setS, boost::vecS, boost::undirectedS> petersen(10);
    for (std::size_t i = 0; i < 5; ++i) {
        add_edge(i, (i + 1) % 5, petersen);
        add_edge(i, i + 5, petersen);
        add_edge(i + 5, (i + 2) % 5 + 5, petersen);
    }
    EXPECT_THAT(degree_counts(petersen), ElementsAre(0, 0, 0, 10));
    EXPECT_EQ(components(petersen).count, 1);
    EXPECT_EQ(path_count(petersen, 3), 60);
    EXPECT_EQ(cycle_count(petersen, 5), 12);
    EXPECT_EQ(list_cycles(petersen, 6).size(), 10);
    EXPECT_EQ(shortest_cycle(petersen).size(), 5);
    EXPECT_EQ(odd_cycle(petersen).size() % 2, 1);
    EXPECT_EQ(maximum_matching(petersen).size(), 5);
    EXPECT_EQ(minimum_edge_cut(petersen).size(), 3);
    EXPECT_FALSE(is_planar(petersen));
    add_edge(3, 10, petersen);
    EXPECT_THAT(bridges(petersen), ElementsAre(VertexPair{3, 10}));
    EXPECT_THAT(cut_vertices(petersen), ElementsAre(3));
}

// On these, many squares share a class, and cells share the bits of a search's filter.
TEST(Counts, BoardMethodsMatchTheGraphOnLargerBoards) {
    for (const Wrap wrap : {Wrap::none, Wrap::cylinder, Wrap::torus}) {
        expect_board_counts_match_graph(Board(20, 20, wrap), Piece());
        expect_board_counts_match_graph(Board(19, 22, wrap), Piece(1, 1));
        expect_board_counts_match_graph(Board(3, 64, wrap), parse_piece("king"));
    }
}

TEST(Counts, LongCyclesMatchTheGraph) {
    for (const Board& board : {Board(3, 7), Board(4, 5), Board(3, 4, Wrap::cylinder)}) {
        const Graph graph = knight_graph(board);
        for (std::int64_t length = 6; length <= board.size() + 1; ++length) {
            EXPECT_EQ(cycle_count(board, length), cycle_count(graph, length)) << length;
        }
    }
}

TEST(Counts, ThreadsChangeNothing) {
    EXPECT_EQ(path_count(Board(16, 17), 7, {}, {.threads = 1}),
              path_count(Board(16, 17), 7, {}, {.threads = 2}));
}

TEST(EdgeClaims, TheFormulaFailsOnlyOnStrips) {
    for (std::int64_t m = 1; m <= 14; ++m) {
        for (std::int64_t n = 1; n <= 14; ++n) {
            const auto edges = static_cast<std::int64_t>(num_edges(knight_graph(Board(m, n))));
            const bool is_strip = (m == 1) != (n == 1);
            EXPECT_EQ(edges == (2 * m - 3) * (2 * n - 3) - 1, !is_strip) << m << "x" << n;
            EXPECT_TRUE(!is_strip || edges == 0);
        }
        const auto triangle = [](std::int64_t k) { return k * (k + 1) / 2; };
        EXPECT_EQ(num_edges(knight_graph(Board(m, m))), 4 * (m - 2) * (m - 1));
        EXPECT_EQ(edge_count(Board(m, m)), 8 * triangle(m - 2));
    }
}

TEST(EdgeClaims, TwoByThreeHasMoves) { EXPECT_EQ(edge_count(Board(2, 3)), 2); }

TEST(EdgeClaims, TwoByTenIsFourPathsOfFive) {
    const Graph graph = knight_graph(Board(2, 10));
    const Components strands = components(graph);
    ASSERT_EQ(strands.count, 4);
    for (std::size_t label = 0; label < 4; ++label) {
        std::multiset<std::size_t> degrees;
        for (Vertex vertex = 0; vertex < 20; ++vertex) {
            if (strands.labels[vertex] == label) {
                degrees.insert(boost::degree(vertex, graph));
            }
        }
        EXPECT_THAT(degrees, ElementsAre(1, 1, 2, 2, 2));
    }
}

TEST(EdgeClaims, ThreeByThreeIsARingRoundAnIsolatedCentre) {
    const Graph graph = knight_graph(Board(3, 3));
    EXPECT_THAT(components(graph).labels, ElementsAre(0, 0, 0, 0, 1, 0, 0, 0, 0));
    EXPECT_EQ(boost::num_edges(graph), 8);
    EXPECT_THAT(list_cycles(graph, 8), ElementsAre(ElementsAre(0, 5, 6, 1, 8, 3, 2, 7)));
}

TEST(EdgeClaims, EightOfTheFourCyclesOfFiveByFiveAreSquares) {
    const Graph graph = knight_graph(Board(5, 5));
    const auto cycles = list_cycles(graph, 4);
    EXPECT_EQ(cycles.size(), 22);
    // All four sides are knight's moves, so one right angle makes a square.
    const auto is_square = [&](const std::vector<Vertex>& cycle) {
        const Square a = graph[cycle[1]] - graph[cycle[0]];
        const Square b = graph[cycle[3]] - graph[cycle[0]];
        return a.x * b.x + a.y * b.y == 0;
    };
    EXPECT_EQ(std::count_if(cycles.begin(), cycles.end(), is_square), 8);
}

TEST(EdgeClaims, FourCycles) {
    std::vector<Integer> counts;
    for (std::int64_t n = 3; n <= 9; ++n) {
        counts.push_back(cycle_count(knight_graph(Board(n, n)), 4));
    }
    EXPECT_THAT(counts, ElementsAre(0, 4, 22, 52, 94, 148, 214));
}

TEST(DegreeClaims, SmallMatrices) {
    const auto entries = [](std::int64_t n) {
        const Eigen::MatrixXi degrees = degree_matrix(knight_graph(Board(n, n)));
        return std::vector<int>(degrees.data(), degrees.data() + degrees.size());
    };
    EXPECT_EQ(entries(3), (std::vector{2, 2, 2, 2, 0, 2, 2, 2, 2}));
    EXPECT_EQ(entries(4), (std::vector{2, 3, 3, 2, 3, 4, 4, 3, 3, 4, 4, 3, 2, 3, 3, 2}));
}

TEST(DegreeClaims, TheRimAndTheCentralPatternNeverChange) {
    const std::vector<std::vector<int>> corner{{2, 3, 4}, {3, 4, 6}, {4, 6, 8}};
    const auto depth = [](int place, int side) { return std::min({place, side - 1 - place, 2}); };
    for (int m = 5; m <= 12; ++m) {
        for (int n = 5; n <= 12; ++n) {
            const Eigen::MatrixXi degrees = degree_matrix(knight_graph(Board(m, n)));
            for (int cell = 0; cell < m * n; ++cell) {
                ASSERT_EQ(degrees(cell / n, cell % n),
                          corner[depth(cell / n, m)][depth(cell % n, n)]);
            }
        }
    }
}

TEST(DegreeClaims, SquaresOfEachDegree) {
    for (std::int64_t n = 4; n <= 20; ++n) {
        auto counts = degree_counts(knight_graph(Board(n, n)));
        counts.resize(9);
        EXPECT_THAT(counts,
                    ElementsAre(0, 0, 4, 8, 4 * (n - 3), 0, 4 * (n - 4), 0, (n - 4) * (n - 4)));
    }
}

TEST(Counts, CoincidingMovesMakeOneEdge) {
    EXPECT_EQ(edge_count(Board(4, 4, Wrap::torus)), 32);
    EXPECT_EQ(edge_count(Board(1, 1, Wrap::torus)), 0);
}

TEST(Counts, TheLargestBoardsAreExact) {
    const std::int64_t side = std::int64_t{1} << 31;
    const Integer n = side;
    EXPECT_EQ(edge_count(Board(side, side)), 4 * (n - 1) * (n - 2));
    EXPECT_EQ(edge_count(Board(side, side, Wrap::torus)), 4 * n * n);
    EXPECT_EQ(path_count(Board(side, side, Wrap::torus), 3), 56 * n * n);
    EXPECT_EQ(edge_count(Board(1, Board::max_area, Wrap::torus)), 2 * n * n);
}

TEST(Counts, PathsThroughEverySquareAreTours) {
    EXPECT_EQ(path_count(Board(5, 5), 25), test::published("A165134").terms[4]);
    EXPECT_EQ(cycle_count(Board(3, 10), 30), test::published("A070030").terms[4]);
}

TEST(Counts, WorkPastALimitIsRefused) {
    EXPECT_THROW(path_count(Board(100, 100), 40), LimitError);
    EXPECT_THROW(cycle_count(Board(100, 100), 60), LimitError);
    EXPECT_THROW(path_count(Board(2, 1000), max_path_length + 1), LimitError);
    EXPECT_THROW(component_count(Board(1'000'000'000, 1'000'000'000)), LimitError);
    EXPECT_EQ(path_count(Board(2, 512), max_path_length), 8);
    EXPECT_EQ(path_count(Board(8, 8), INT64_MAX), 0);
    EXPECT_EQ(cycle_count(Board(8, 8), INT64_MIN), 0);
}

TEST(Counts, AStopIsHeeded) {
    std::stop_source source;
    source.request_stop();
    const Control control{.stop = source.get_token()};
    EXPECT_THROW(path_count(Board(8, 8), 14, {}, control), Stopped);
    EXPECT_THROW(path_count(knight_graph(Board(8, 8)), 14, control), Stopped);
    EXPECT_THROW(component_count(Board(1000, 1000), {}, control), Stopped);
}

}  // namespace
}  // namespace knightgraph
