// The bit-parallel searches, held to the plain one on every instruction set that this machine has.
#include <hwy/targets.h>

#include "common/boards.hpp"
#include "distance/oracle.hpp"
#include "knightgraph/distance/all_pairs.hpp"
#include "knightgraph/distance/field.hpp"
#include "knightgraph/distance/reference.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::test {
namespace {

constexpr std::array methods{Method::automatic, Method::search, Method::reference};

void compare_searches(const Board& board, const Piece& piece, std::mt19937_64& random) {
    const Square from = random_square(random, board);
    const Square to = random_square(random, board);
    SCOPED_TRACE(board.name() + " " + piece.name() + " " + to_string(from) + " " + to_string(to));
    const Eigen::MatrixXi expected = true_distances(board, from, piece);
    for (const Method method : methods) {
        const Control control{.method = method};
        ASSERT_EQ(distance_matrix(board, from, piece, control), expected);
        EXPECT_EQ(distance(board, from, to, piece, control).value_or(-1), expected(to.y, to.x));
        expect_path(shortest_path(board, from, to, piece, control), board, piece, from, to,
                    expected(to.y, to.x));
    }
}

void compare_summaries(const Board& board, const Piece& piece, unsigned threads = 0) {
    SCOPED_TRACE(board.name() + " " + piece.name());
    const DistanceSummary expected = distance_summary(knight_graph(board, piece));
    const DistanceSummary found = distance_summary(board, piece, {.threads = threads});
    ASSERT_EQ(found.pairs, expected.pairs);
    EXPECT_EQ(found.unreachable_pairs, expected.unreachable_pairs);
    EXPECT_EQ(found.eccentricities, expected.eccentricities);
    EXPECT_EQ(found.radius, expected.radius);
}

TEST(Search, AgreesOnSmallBoardsFromEverySquare) {
    for (const Board& board : small_boards()) {
        for (std::int64_t from = 0; from < board.size(); ++from) {
            const Eigen::MatrixXi expected = true_distances(board, board.square(from), {});
            ASSERT_EQ(distance_matrix(board, board.square(from)), expected) << board.name();
            for (std::int64_t vertex = 0; vertex < board.size(); ++vertex) {
                const Square to = board.square(vertex);
                ASSERT_EQ(distance(board, board.square(from), to).value_or(-1),
                          expected(to.y, to.x))
                    << board.name() << " " << board.square(from) << " " << to;
            }
        }
    }
}

TEST(Search, AgreesOnRandomBoards) {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 400; ++trial) {
        const Board board = random_board(random, trial % 4 == 0 ? 100 : 12);
        compare_searches(board, random_piece(random), random);
    }
}

TEST(Search, AgreesOnEveryKindOfBoardAndPiece) {
    std::mt19937_64 random(8);
    for (int trial = 0; trial < 500; ++trial) {
        const auto [board, piece] = random_setting(random, trial % 25 == 0 ? 24 : 9);
        compare_searches(board, piece, random);
        compare_summaries(board, piece);
        const Square from = random_square(random, board);
        const detail::DistanceField field(board, piece, from, {});
        EXPECT_EQ(field.by_vertex(), detail::plain_distances(board, piece, from, {}));
    }
    compare_summaries(Board::box(7, 7, 7), {});
}

TEST(Search, AgreesForLeapsLongerThanATile) {
    std::mt19937_64 random(2);
    for (const std::int64_t b : {15, 16, 17, 31, 32, 33, 47, 64, 65, 150}) {
        for (int trial = 0; trial < 8; ++trial) {
            const Piece piece({{between(random, 0, b), b}, {trial % 2, trial % 4 == 0 ? 1 : b}});
            compare_searches(random_board(random, 110), piece, random);
        }
    }
}

TEST(Search, AgreesWhereSidesMeetTheEdgeOfATile) {
    std::mt19937_64 random(3);
    for (const Wrap wrap : {Wrap::none, Wrap::cylinder, Wrap::torus}) {
        for (const std::int64_t rows : {1, 15, 16, 17, 32}) {
            for (const std::int64_t columns : {1, 31, 32, 33, 64}) {
                compare_searches({rows, columns, wrap}, {}, random);
            }
        }
    }
}

TEST(Search, KeepsDistancesPastSixteenBits) {
    const Eigen::MatrixXi row = distance_matrix(Board(1, 70000), {0, 0}, Piece(0, 1));
    EXPECT_EQ(row, Eigen::RowVectorXi::LinSpaced(70000, 0, 69999));
}

TEST(Search, FindsPathsInAStoredGraph) {
    std::mt19937_64 random(4);
    for (int trial = 0; trial < 60; ++trial) {
        const Board board = random_board(random, 9);
        const Piece piece = random_piece(random);
        const Graph graph = knight_graph(board, piece);
        const Vertex from = random() % num_vertices(graph);
        const Vertex to = random() % num_vertices(graph);
        std::vector<Square> path;
        for (const Vertex vertex : shortest_path(graph, from, to)) {
            path.push_back(graph[vertex]);
        }
        const auto length = distance(board, graph[from], graph[to], piece);
        EXPECT_EQ(distance(graph, from, to), length);
        expect_path(path, board, piece, graph[from], graph[to], length.value_or(-1));
    }
}

TEST(Search, CountsShortestPaths) {
    std::mt19937_64 random(5);
    for (int trial = 0; trial < 100; ++trial) {
        const Board board = random_board(random, 14);
        const Piece piece = random_piece(random);
        const Square from = random_square(random, board);
        const Square to = random_square(random, board);
        // A shortest path is a walk of the least length, and powers of the matrix count walks.
        const Eigen::SparseMatrix<double> matrix = sparse_matrix(knight_graph(board, piece));
        Eigen::VectorXd walks = Eigen::VectorXd::Unit(board.size(), board.vertex(from));
        for (int step = 0; step < 40 && walks(board.vertex(to)) == 0; ++step) {
            walks = matrix * walks;
        }
        const Integer expected(walks(board.vertex(to)));
        EXPECT_EQ(detail::DistanceField(board, piece, from, {}).paths_to(to, {}), expected);
        const auto counts = detail::plain_path_counts(board, piece, from, {});
        EXPECT_EQ(counts[static_cast<std::size_t>(board.vertex(to))], expected);
    }
}

TEST(AllPairs, AgreesOnSmallBoards) {
    for (const Board& board : small_boards()) {
        for (const Wrap wrap : {Wrap::none, Wrap::cylinder, Wrap::torus}) {
            for (const char* piece : {"knight", "camel", "king", "wazir"}) {
                compare_summaries(board.with_wrap(wrap), parse_piece(piece));
            }
        }
    }
}

TEST(AllPairs, AgreesOnRandomBoards) {
    std::mt19937_64 random(6);
    for (int trial = 0; trial < 400; ++trial) {
        const Board board = random_board(random, trial % 10 == 0 ? 36 : 11);
        compare_summaries(board, random_piece(random), 1 + trial % 2);
    }
}

TEST(AllPairs, AgreesOverSeveralBatches) {
    const std::vector<Square> holes{{1, 0}, {17, 9}, {30, 31}};
    compare_summaries(Board(34, 37).with_holes(holes), {});
    compare_summaries(Board(33, 33, Wrap::torus).with_holes(holes), {});
    compare_summaries(Board(40, 36).with_holes(holes), parse_piece("camel"));
    compare_summaries(Board(3, 700), {});
}

TEST(AllPairs, AgreesWhereAMarginWouldOutgrowTheBoard) {
    const std::vector<Square> holes{{1, 0}, {17, 9}};
    compare_summaries(Board(40, 45).with_holes(holes), parse_piece("knight+1,38"));
}

TEST(AllPairs, CountsThePairsOfEachTwoDegrees) {
    std::mt19937_64 random(10);
    for (int trial = 0; trial < 200; ++trial) {
        const auto [board, piece] = random_setting(random, trial % 20 == 0 ? 20 : 8);
        const Graph graph = knight_graph(board, piece);
        std::vector<std::uint32_t> kinds(num_vertices(graph));
        for (Vertex v = 0; v < num_vertices(graph); ++v) {
            kinds[v] = static_cast<std::uint32_t>(degree(v, graph) % 5);
        }
        detail::PairsByKind expected(25);
        for (Vertex from = 0; from < kinds.size(); ++from) {
            const auto distances = detail::plain_distances(graph, from, {});
            for (Vertex to = 0; to < kinds.size(); ++to) {
                if (distances[to] > 0) {
                    detail::add_pairs(expected[kinds[from] * 5 + kinds[to]], distances[to], 1);
                }
            }
        }
        ASSERT_EQ(detail::pairs_by_kind(board, piece, kinds, 5, {}), expected)
            << piece.name() << " on " << board.name();
    }
}

TEST(AllPairs, TakesAnyBoostGraph) {
    std::mt19937_64 random(9);
    for (const std::size_t size : {0, 1, 2, 10, 40, 700}) {
        boost::adjacency_list<boost::setS, boost::vecS, boost::undirectedS> graph(size);
        for (std::size_t v = 1; v < size; ++v) {
            add_edge(v, random() % v, graph);
            if (size % 20 == 0) {
                add_edge(v, random() % v, graph);
            }
        }
        const DistanceSummary found = distance_summary(graph);
        const DistanceSummary expected = distance_summary(graph, {.method = Method::reference});
        EXPECT_EQ(found.pairs, expected.pairs);
        EXPECT_EQ(found.eccentricities, expected.eccentricities);
        EXPECT_EQ(found.wiener.has_value(), size > 0);
    }
}

TEST(AllPairs, SumsUpTheFourByFourBoard) {
    const DistanceSummary summary = distance_summary(Board(4, 4));
    EXPECT_EQ(summary.pairs[1], 24U);
    EXPECT_EQ(summary.diameter, 5);
    EXPECT_EQ(summary.radius, 4);
    EXPECT_EQ(summary.wiener, Integer(288));
    EXPECT_EQ(summary.mean_distance, Rational(12) / 5);
    EXPECT_EQ(eccentricity_matrix(Board(4, 4))(0, 0), 5);
}

TEST(AllPairs, LeavesADisconnectedBoardUndefined) {
    const DistanceSummary summary = distance_summary(Board(3, 3));
    EXPECT_EQ(summary.pairs, (std::vector<std::uint64_t>{0, 8, 8, 8, 4}));
    EXPECT_EQ(summary.unreachable_pairs, 8U);
    EXPECT_FALSE(summary.diameter || summary.radius || summary.wiener || summary.mean_distance);
    EXPECT_EQ(summary.eccentricities.maxCoeff(), no_value);
}

TEST(AllPairs, GivesOneSquareNoMean) {
    const DistanceSummary summary = distance_summary(Board(1, 1));
    EXPECT_EQ(summary.diameter, 0);
    EXPECT_EQ(summary.radius, 0);
    EXPECT_EQ(summary.wiener, Integer(0));
    EXPECT_FALSE(summary.mean_distance);
}

TEST(Vectors, EveryInstructionSetAgrees) {
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        hwy::SetSupportedTargetsForTest(left & -left);
        SCOPED_TRACE(hwy::TargetName(left & -left));
        std::mt19937_64 random(7);
        for (int trial = 0; trial < 15; ++trial) {
            const Piece piece = random_piece(random);
            compare_searches(random_board(random, 70), piece, random);
            compare_summaries(random_board(random, 20), piece);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Limits, BadSquaresAndVastWorkAreRefused) {
    const Board vast(1'000'000'000, 1'000'000'000);
    EXPECT_THROW(distance(Board(8, 8), {0, 0}, {8, 0}), InputError);
    EXPECT_THROW(distance_matrix(Board(8, 8), {-1, 0}), InputError);
    EXPECT_THROW(distance(knight_graph(Board(2, 2)), 0, 4), InputError);
    EXPECT_THROW(distance(Unbounded::quadrant, {0, 0}, {-1, 2}), InputError);
    EXPECT_THROW(distance_matrix(vast, {0, 0}), LimitError);
    EXPECT_THROW(shortest_path(Unbounded::plane, {0, 0}, {INT64_MAX, 0}), LimitError);
    for (const Method method : {Method::search, Method::reference}) {
        const Control control{.method = method};
        EXPECT_THROW(distance(vast, {0, 0}, {5, 5}, {}, control), LimitError);
        EXPECT_THROW(distance(Unbounded::plane, {INT64_MIN, 0}, {INT64_MAX, 0}, {}, control),
                     LimitError);
        EXPECT_THROW(distance_summary(vast, {}, control), LimitError);
    }
}

TEST(Limits, WorkStopsWhenAsked) {
    for (const Method method : {Method::search, Method::reference}) {
        std::stop_source source;
        int reports = 0;
        const Control control{method, 1, source.get_token(), [&](const Progress&) {
                                  ++reports;
                                  source.request_stop();
                              }};
        EXPECT_THROW(distance_summary(Board(90, 90), {}, control), Stopped);
        EXPECT_EQ(reports, 1);
        EXPECT_THROW(distance_matrix(Board(90, 90), {0, 0}, {}, control), Stopped);
    }
}

}  // namespace
}  // namespace knightgraph::test
