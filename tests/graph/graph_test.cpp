#include "knightgraph/graph/graph.hpp"

#include <gtest/gtest.h>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/connected_components.hpp>
#include <boost/graph/graph_concepts.hpp>
#include <boost/graph/grid_graph.hpp>
#include <set>

#include "common/boards.hpp"
#include "knightgraph/graph/implicit_graph.hpp"
#include "knightgraph/graph/matrices.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

template <typename G>
struct Models {
    BOOST_CONCEPT_ASSERT((boost::VertexListGraphConcept<G>));
    BOOST_CONCEPT_ASSERT((boost::EdgeListGraphConcept<G>));
    BOOST_CONCEPT_ASSERT((boost::BidirectionalGraphConcept<G>));
    BOOST_CONCEPT_ASSERT((boost::AdjacencyGraphConcept<G>));
    BOOST_CONCEPT_ASSERT((boost::ReadablePropertyGraphConcept<G, Vertex, boost::vertex_index_t>));
};
template struct Models<Graph>;
template struct Models<ImplicitGraph>;
template struct Models<CompactGraph>;

using Edges = std::multiset<std::pair<Vertex, Vertex>>;

/// Walks every move from every square, with none of the library's geometry.
Edges edges_by_walking(const Board& board, const Piece& piece) {
    using Cell = std::array<std::int64_t, 3>;
    const Cell sides{board.columns(), board.layer_rows(), board.layers()};
    const std::array wraps{board.wrap() != Wrap::none, board.wrap() == Wrap::torus, false};
    std::set<std::pair<Vertex, Vertex>> all;
    const auto walk = [&](Square from, Cell move, std::int64_t times) {
        for (Cell at{from.x, from.y % sides[1], from.y / sides[1]}; times > 0; --times) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                at[axis] += move[axis];
                at[axis] = wraps[axis] ? (at[axis] + 100 * sides[axis]) % sides[axis] : at[axis];
                if (at[axis] < 0 || at[axis] >= sides[axis]) {
                    return;
                }
            }
            const Square to{at[0], at[2] * sides[1] + at[1]};
            if (!board.contains(to)) {
                return;
            }
            if (to != from) {
                all.insert(
                    std::minmax<Vertex>({Vertex(board.vertex(from)), Vertex(board.vertex(to))}));
            }
        }
    };
    for (std::int64_t v = 0; v < board.size(); ++v) {
        for (const bool rides : {false, true}) {
            for (const auto [a, b] : rides ? piece.rides() : piece.jumps()) {
                walk(board.square(v), {a, b, 0}, rides ? board.area() : 1);
                if (board.layers() > 1) {
                    walk(board.square(v), {a, 0, b}, rides ? board.area() : 1);
                    walk(board.square(v), {0, a, b}, rides ? board.area() : 1);
                }
            }
        }
    }
    return {all.begin(), all.end()};
}

template <typename G>
Edges edges_of(const G& graph) {
    Edges all;
    for (const auto edge : boost::make_iterator_range(edges(graph))) {
        all.insert(std::minmax({source(edge, graph), target(edge, graph)}));
    }
    return all;
}

template <typename G>
std::vector<int> searched(const G& graph) {
    std::vector<int> moves(num_vertices(graph));
    boost::breadth_first_search(graph, 0,
                                boost::visitor(boost::make_bfs_visitor(
                                    boost::record_distances(moves.data(), boost::on_tree_edge()))));
    return moves;
}

template <typename G>
std::vector<int> labelled(const G& graph) {
    std::vector<int> labels(num_vertices(graph));
    boost::connected_components(graph, labels.data());
    return labels;
}

void expect_agreement(const Board& board, const Piece& piece) {
    SCOPED_TRACE(board.name() + " " + piece.name());
    const Graph stored = knight_graph(board, piece);
    const ImplicitGraph implicit(board, piece);
    EXPECT_EQ(edges_of(stored), edges_by_walking(board, piece));
    const CompactGraph compact(board, piece);
    EXPECT_EQ(edges_of(compact), edges_of(stored));
    EXPECT_EQ(searched(compact), searched(stored));
    EXPECT_EQ(edges_of(CompactGraph(stored)), edges_of(stored));
    EXPECT_EQ(edges_of(as_graph(compact)), edges_of(stored));
    EXPECT_LE(compact.largest_degree(), detail::most_moves(board, piece));
    EXPECT_EQ(edges_of(implicit), edges_of(stored));
    EXPECT_EQ(num_edges(implicit), num_edges(stored));
    EXPECT_EQ(searched(implicit), searched(stored));
    EXPECT_EQ(labelled(implicit), labelled(stored));
    EXPECT_TRUE(degree_matrix(board, piece) == degree_matrix(stored));
}

TEST(Graphs, JoinExactlyTheSquaresAMoveApart) {
    for (const Board& board : test::small_boards()) {
        for (const Wrap wrap : {Wrap::none, Wrap::cylinder, Wrap::torus}) {
            expect_agreement(board.with_wrap(wrap), {});
        }
    }
    std::mt19937_64 random(3);
    for (int i = 0; i < 300; ++i) {
        const Board board = test::random_board(random, 9);
        expect_agreement(board, test::random_piece(random));
    }
}

TEST(Graphs, ServeEveryKindOfBoardAndPiece) {
    std::mt19937_64 random(5);
    for (int i = 0; i < 400; ++i) {
        const auto [board, piece] = test::random_setting(random, 7);
        expect_agreement(board, piece);
    }
    EXPECT_THROW(knight_graph(Board::box(3, 3, 3), Piece::turn(2, 1)), InputError);
}

TEST(CompactGraph, IsMadeFromAnyBoostGraph) {
    const boost::grid_graph<2> grid(boost::array<std::size_t, 2>{4, 3});
    EXPECT_EQ(edges_of(CompactGraph(grid)), edges_of(knight_graph({3, 4}, {0, 1})));

    const std::vector<CompactGraph::Edge> path{{2, 0}, {0, 1}};
    const Edges expected{{0, 1}, {0, 2}};
    using Listed = boost::adjacency_list<boost::listS, boost::listS, boost::undirectedS>;
    EXPECT_EQ(edges_of(CompactGraph(Listed(path.begin(), path.end(), 4))), expected);

    std::vector<CompactGraph::Edge> both{{2, 0}, {0, 1}, {0, 2}, {1, 0}};
    using Arcs = boost::compressed_sparse_row_graph<>;
    const auto unsorted = boost::edges_are_unsorted_multi_pass;
    EXPECT_EQ(edges_of(CompactGraph(Arcs(unsorted, both.begin(), both.end(), 4))), expected);
    EXPECT_EQ(edges_of(CompactGraph(4, both)), expected);
    EXPECT_EQ(CompactGraph(4, both).size(), 4);

    EXPECT_THROW(CompactGraph(Arcs(unsorted, path.begin(), path.end(), 4)), InputError);
    EXPECT_THROW(CompactGraph(Listed(both.begin(), both.end(), 4)), InputError);
    EXPECT_THROW(CompactGraph(2, path), InputError);
    both.emplace_back(3, 3);
    EXPECT_THROW(CompactGraph(4, both), InputError);
}

TEST(Graphs, AreRefusedOrImplicitWhenHuge) {
    const Board huge(1'000'000'000, 1'000'000'000);
    EXPECT_THROW(knight_graph(huge), LimitError);
    EXPECT_THROW(degree_matrix(huge), LimitError);
    EXPECT_EQ(degree(huge.vertex({5, 999'999'999}), ImplicitGraph(huge)), 4);
}

TEST(Matrices, FollowFromTheAdjacencyMatrix) {
    std::mt19937_64 random(4);
    for (int i = 0; i < 50; ++i) {
        const Graph graph = knight_graph(test::random_board(random, 7));
        const Eigen::MatrixXd adjacency = dense_matrix(graph);
        const Eigen::MatrixXd laplacian = dense_matrix(graph, MatrixKind::laplacian);
        const Eigen::MatrixXd normalized = dense_matrix(graph, MatrixKind::normalized);
        for (Eigen::Index u = 0; u < adjacency.rows(); ++u) {
            for (Eigen::Index v = 0; v < adjacency.rows(); ++v) {
                const double degrees = adjacency.row(u).sum() * adjacency.row(v).sum();
                EXPECT_EQ(adjacency(u, v), boost::edge(u, v, graph).second ? 1 : 0);
                EXPECT_EQ(laplacian(u, v), u == v ? adjacency.row(u).sum() : -adjacency(u, v));
                EXPECT_NEAR(normalized(u, v),
                            degrees > 0 ? laplacian(u, v) / std::sqrt(degrees) : 0, 1e-15);
            }
        }
        EXPECT_TRUE(Eigen::MatrixXd(sparse_matrix(graph)) == adjacency);
        EXPECT_TRUE(Eigen::MatrixXd(sparse_matrix(graph, MatrixKind::normalized)) == normalized);
    }
}

}  // namespace
}  // namespace knightgraph
