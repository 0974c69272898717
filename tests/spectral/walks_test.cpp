// Counts of walks and the random knight, each against its definition on the stored graph.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "cases.hpp"
#include "knightgraph/spectral/random_walk.hpp"
#include "knightgraph/spectral/walk_counts.hpp"

namespace knightgraph::test {
namespace {

using namespace detail::spectral;

Square any_square(const Board& board, std::mt19937_64& random) {
    return board.square(static_cast<std::int64_t>(random() % board.size()));
}

/// The walks from `from`, or from anywhere, that end at each vertex.
std::vector<Integer> walk_ends(const Graph& graph, std::optional<Square> from,
                               std::int64_t length) {
    std::vector<Integer> counts(num_vertices(graph));
    for (Vertex vertex = 0; vertex < counts.size(); ++vertex) {
        counts[vertex] = from.value_or(graph[vertex]) == graph[vertex] ? 1 : 0;
    }
    for (; length > 0; --length) {
        std::vector<Integer> next(counts.size());
        for (Vertex vertex = 0; vertex < counts.size(); ++vertex) {
            for (const Vertex to : boost::make_iterator_range(adjacent_vertices(vertex, graph))) {
                next[to] += counts[vertex];
            }
        }
        counts = next;
    }
    return counts;
}

void expect_plain_counts(const Case& one, std::int64_t length, std::mt19937_64& random) {
    SCOPED_TRACE(one.name() + ", length " + std::to_string(length));
    const Graph graph = knight_graph(one.board, one.piece);
    const auto total = [](const std::vector<Integer>& counts) {
        return std::accumulate(counts.begin(), counts.end(), Integer(0));
    };
    const Square from = any_square(one.board, random);
    const std::vector<Integer> counts = walk_ends(graph, from, length);
    EXPECT_EQ(walk_count(one.board, one.piece, length, {}), total(walk_ends(graph, {}, length)));
    EXPECT_EQ(walk_count(one.board, one.piece, length, {from}), total(counts));
    const auto most = std::ranges::max_element(counts) - counts.begin();
    for (const Square to : {from, any_square(one.board, random), one.board.square(most)}) {
        EXPECT_EQ(walk_count(one.board, one.piece, length, {from, to}),
                  counts[one.board.vertex(to)]);
    }
}

TEST(WalkCounts, MatchSingleMovesOnTheGraph) {
    std::mt19937_64 random(1);
    for (const Case& one : cases(8, 150, 9)) {
        if (one.board.size() > 0) {
            expect_plain_counts(one, static_cast<std::int64_t>(random() % 9), random);
        }
    }
}

TEST(WalkCounts, OnACutDownBoardAreThoseOfTheWhole) {
    std::mt19937_64 random(2);
    for (const Wrap wrap : {Wrap::none, Wrap::cylinder, Wrap::torus}) {
        for (const char* piece : {"knight", "king", "turn(2,1)", "step(1,3)+step(1,0)"}) {
            for (std::int64_t length = 0; length <= 5; ++length) {
                expect_plain_counts({Board(20 + length % 2, 23, wrap), parse_piece(piece)}, length,
                                    random);
            }
        }
    }
}

TEST(WalkCounts, LongOnesComeFromTheirRecurrence) {
    std::mt19937_64 random(3);
    for (const Case& one : cases(9, 20, 4)) {
        if (one.board.size() > 0 && one.board.size() <= 16) {
            expect_plain_counts(one, 1000 + static_cast<std::int64_t>(random() % 2), random);
        }
    }
    // Each square of 3x3 but the centre has two moves, and each of these has at most one.
    EXPECT_EQ(walk_count(Board(3, 3), {}, 1'000'000, {}), pow(Integer(2), 1'000'003));
    EXPECT_EQ(walk_count(Board(2, 3), {}, INT64_MAX, {}), 4);
    EXPECT_EQ(walk_count(Board(2, 3), {}, INT64_MAX, {Square{0, 0}, Square{2, 1}}), 1);
}

TEST(WalkCounts, OnThePlaneAreThoseOfALargeBoard) {
    constexpr Square middle{15, 15};
    const auto is_square = [](Square square) { return square.y >= 0 && square.x <= square.y + 1; };
    const Board wedge =
        Board(31, 31).with_shape([&](Square square) { return is_square(square - middle); });
    for (const Piece& piece : {Piece(), Piece::turn(2, 1), parse_piece("hex_knight")}) {
        for (std::int64_t length = 0; length <= 5; ++length) {
            const auto counts = walk_ends(knight_graph(wedge, piece), middle, length);
            EXPECT_EQ(plane_walk_count(piece, is_square, length, {}),
                      std::accumulate(counts.begin(), counts.end(), Integer(0)));
            for (const Square to : {Square{0, 0}, {-1, 2}, {2, 1}, {-3, 1}}) {
                EXPECT_EQ(plane_walk_count(piece, is_square, length, to),
                          counts[wedge.vertex(middle + to)]);
            }
        }
    }
    EXPECT_EQ(plane_walk_count({}, {}, 4, Square{INT64_MIN, INT64_MAX}), 0);
}

TEST(RandomKnight, PotentialsSolveTheirEquations) {
    std::mt19937_64 random(4);
    int joined = 0;
    for (const Case& one : cases(10, 200, 9)) {
        if (one.board.size() == 0) {
            continue;
        }
        const Square from = any_square(one.board, random);
        for (const Square to : {from, any_square(one.board, random)}) {
            SCOPED_TRACE(one.name() + ", " + to_string(from) + " to " + to_string(to));
            const auto time = hitting_time(one.board, one.piece, from, to, plain);
            ASSERT_TRUE(hitting_time(one.board, one.piece, from, to) == time);
            ASSERT_TRUE(resistance(one.board, one.piece, from, to) ==
                        resistance(one.board, one.piece, from, to, plain));
            joined += time && from != to ? 1 : 0;
        }
    }
    EXPECT_GT(joined, 100);
}

TEST(RandomKnight, KemenyIsTheMeanHittingTime) {
    int connected = 0;
    for (const Case& one : cases(11, 120, 7)) {
        if (one.board.size() <= 50) {
            const auto expected = kemeny(one.board, one.piece, plain);
            ASSERT_TRUE(kemeny(one.board, one.piece) == expected) << one.name();
            connected += expected > Rational(0) ? 1 : 0;
        }
    }
    EXPECT_GT(connected, 40);
}

TEST(RandomKnight, KemenyIsTheSumOfReciprocalEigenvalues) {
    for (const Board& board : {Board(30, 30), Board(3, 200), pinwheel(21)}) {
        double sum = 0;
        for (const Eigenvalue& each : spectrum(board, {}, {MatrixKind::normalized})) {
            sum += each.value == 0 ? 0 : static_cast<double>(each.multiplicity) / each.value;
        }
        EXPECT_NEAR(kemeny(board, {})->convert_to<double>(), sum, 1e-10 * sum) << board.name();
    }
}

}  // namespace
}  // namespace knightgraph::test
