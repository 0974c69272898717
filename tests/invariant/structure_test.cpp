// Each witness is checked to be what it claims, and its size is held to a second method.
#include "knightgraph/invariant/structure.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>
#include <set>
#include <vector>

#include "common/boards.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/invariant/structure_methods.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

void for_many_graphs(const std::function<void(const Graph&)>& test_one) {
    const auto run = [&](const Board& board, const Piece& piece) {
        SCOPED_TRACE(piece.name() + " on " + board.name());
        test_one(knight_graph(board, piece));
    };
    for (const Board& board : test::small_boards()) {
        run(board, Piece());
    }
    std::mt19937_64 random(2);
    for (int round = 0; round < 150; ++round) {
        const Board board = test::random_board(random, 7);
        run(board, test::random_piece(random));
    }
}

void expect_cycle(const Graph& graph, const std::vector<Vertex>& cycle) {
    EXPECT_EQ(std::set(cycle.begin(), cycle.end()).size(), cycle.size());
    for (std::size_t i = 0; i < cycle.size(); ++i) {
        EXPECT_TRUE(boost::edge(cycle[i], cycle[(i + 1) % cycle.size()], graph).second);
    }
}

std::size_t components_without(const Graph& graph, const std::vector<VertexPair>& removed) {
    Graph rest = graph;
    for (const VertexPair& edge : removed) {
        boost::remove_edge(edge.first, edge.second, rest);
    }
    return components(rest).count;
}

TEST(Structure, TheShortestCycleIsShortest) {
    for_many_graphs([](const Graph& graph) {
        const auto cycle = shortest_cycle(graph);
        expect_cycle(graph, cycle);
        EXPECT_EQ(cycle.empty(), num_edges(graph) + components(graph).count == num_vertices(graph));
        EXPECT_TRUE(cycle.empty() || cycle.size() >= 3);
        for (std::int64_t length = 3; length < std::ssize(cycle); ++length) {
            EXPECT_EQ(cycle_count(graph, length), 0);
        }
    });
    EXPECT_EQ(shortest_cycle(knight_graph(Board(3, 3))).size(), 8);
    EXPECT_EQ(shortest_cycle(knight_graph(Board(2, 40000, Wrap::cylinder))).size(), 20000);
}

TEST(Structure, ThereIsATwoColouringOrAnOddCycle) {
    for_many_graphs([](const Graph& graph) {
        const auto cycle = odd_cycle(graph);
        const auto sides = detail::two_colouring(graph);
        expect_cycle(graph, cycle);
        ASSERT_EQ(sides.has_value(), cycle.empty());
        EXPECT_TRUE(sides || cycle.size() % 2 == 1);
        for (const auto edge : boost::make_iterator_range(boost::edges(graph))) {
            EXPECT_TRUE(!sides || (*sides)[source(edge, graph)] != (*sides)[target(edge, graph)]);
        }
    });
}

TEST(Structure, AChequeredBoardIsBipartite) {
    for (const char* name : {"knight", "camel", "dabbaba", "alfil", "2,4", "0,3", "2,6", "king",
                             "knight+wazir", "camel+ferz", "dabbaba+alfil", "wazir+dabbaba"}) {
        const Piece piece = parse_piece(name);
        for (int sides = 0; sides < 144; ++sides) {
            for (const Wrap wrap : {Wrap::none, Wrap::cylinder, Wrap::torus}) {
                const Board board(sides / 12 + 1, sides % 12 + 1, wrap);
                if (detail::is_chequered(board, piece)) {
                    EXPECT_TRUE(odd_cycle(knight_graph(board, piece)).empty())
                        << name << " on " << board.name();
                }
            }
        }
        EXPECT_TRUE(piece.leaps().size() > 1 || detail::is_chequered(Board(9, 9), piece));
    }
    std::mt19937_64 random(11);
    int chequered = 0;
    for (int round = 0; round < 1500; ++round) {
        const auto [board, piece] = test::random_setting(random, 8);
        if (detail::is_chequered(board, piece)) {
            ++chequered;
            EXPECT_TRUE(odd_cycle(knight_graph(board, piece)).empty())
                << piece.name() << " on " << board.name();
        }
    }
    EXPECT_GT(chequered, 300);
}

TEST(Structure, Planarity) {
    EXPECT_TRUE(is_planar(knight_graph(Board(1, 1))));
    EXPECT_TRUE(is_planar(knight_graph(Board(2, 50))));
    EXPECT_TRUE(is_planar(knight_graph(Board(20, 20), Piece(0, 1))));
    EXPECT_FALSE(is_planar(knight_graph(Board(3, 3, Wrap::torus), Piece(0, 1))));
    EXPECT_FALSE(is_planar(knight_graph(Board(8, 8))));
}

TEST(Structure, MatchingsAreAsLargeAsBoosts) {
    const auto check = [](const Graph& graph) {
        const auto matching = maximum_matching(graph);
        std::set<Vertex> ends;
        for (const VertexPair& edge : matching) {
            EXPECT_TRUE(boost::edge(edge.first, edge.second, graph).second);
            ends.insert({edge.first, edge.second});
        }
        EXPECT_EQ(ends.size(), 2 * matching.size());
        EXPECT_EQ(matching.size(), detail::blossom_matching(graph, {}).size());
    };
    for_many_graphs(check);
    std::mt19937_64 random(3);
    for (int round = 0; round < 30; ++round) {
        check(knight_graph(test::random_board(random, 30), Piece(round % 4, 4)));
    }
}

TEST(Structure, TheBlossomMethodStatesItsLimit) {
    EXPECT_THROW(maximum_matching(knight_graph(Board(1, 50001, Wrap::cylinder), Piece(0, 1))),
                 LimitError);
}

TEST(Structure, BridgesAndCutVerticesAreThoseThatDisconnect) {
    for_many_graphs([](const Graph& graph) {
        const std::size_t parts = components(graph).count;
        std::vector<VertexPair> expected_bridges;
        std::vector<Vertex> expected_vertices;
        for (Vertex vertex = 0; vertex < num_vertices(graph); ++vertex) {
            std::vector<VertexPair> star;
            for (const Vertex next : detail::neighbours_of(vertex, graph)) {
                star.emplace_back(vertex, next);
                if (vertex < next && components_without(graph, {star.back()}) > parts) {
                    expected_bridges.push_back(star.back());
                }
            }
            if (components_without(graph, star) > parts + 1) {
                expected_vertices.push_back(vertex);
            }
        }
        std::sort(expected_bridges.begin(), expected_bridges.end());
        EXPECT_EQ(bridges(graph), expected_bridges);
        EXPECT_EQ(cut_vertices(graph), expected_vertices);
    });
}

TEST(Structure, MinimumCutsDisconnectAndMatchTheFlows) {
    for_many_graphs([](const Graph& graph) {
        const auto cut = minimum_edge_cut(graph);
        const auto by_flows = detail::flow_edge_cut(graph);
        EXPECT_EQ(cut.size(), by_flows.size());
        if (num_vertices(graph) > 1) {
            EXPECT_GT(components_without(graph, cut), 1);
            EXPECT_GT(components_without(graph, by_flows), 1);
        }
    });
}

TEST(Structure, ACutMayBeSmallerThanEveryDegree) {
    // Two complete graphs of four squares, joined at one corner, and on the cylinder at two.
    const Board board = parse_board_drawing("..##\n..##\n##..\n##..\n");
    const Piece king = parse_piece("king");
    EXPECT_EQ(minimum_edge_cut(knight_graph(board, king)), (std::vector<VertexPair>{{3, 4}}));
    EXPECT_EQ(minimum_edge_cut(knight_graph(board.with_wrap(Wrap::cylinder), king)),
              (std::vector<VertexPair>{{2, 5}, {3, 4}}));
}

}  // namespace
}  // namespace knightgraph
