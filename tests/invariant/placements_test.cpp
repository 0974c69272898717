#include "knightgraph/invariant/placements.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <random>
#include <set>
#include <vector>

#include "common/boards.hpp"
#include "common/published.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/invariant/detail/placement_series.hpp"
#include "knightgraph/invariant/placement_methods.hpp"
#include "knightgraph/invariant/structure_methods.hpp"
#include "knightgraph/invariant/sweep.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

std::set<Vertex> attacked_by(const Graph& graph, const std::vector<Vertex>& pieces) {
    std::set<Vertex> attacked;
    for (const Vertex vertex : pieces) {
        const auto around = detail::neighbours_of(vertex, graph);
        attacked.insert(around.begin(), around.end());
    }
    return attacked;
}

bool is_independent(const Graph& graph, const std::vector<Vertex>& pieces) {
    const auto attacked = attacked_by(graph, pieces);
    return std::none_of(pieces.begin(), pieces.end(),
                        [&](Vertex v) { return attacked.contains(v); });
}

bool dominates(const Graph& graph, const std::vector<Vertex>& pieces) {
    auto covered = attacked_by(graph, pieces);
    covered.insert(pieces.begin(), pieces.end());
    return covered.size() == num_vertices(graph);
}

struct AllSubsets {
    std::vector<std::int64_t> independent;  ///< by size
    std::size_t largest_independent = 0;
    std::size_t least_dominating = 0;
};

AllSubsets try_all_subsets(const Graph& graph) {
    const std::size_t size = num_vertices(graph);
    AllSubsets result{std::vector<std::int64_t>(size + 2), 0, size};
    std::vector<std::size_t> attacks(std::size_t{1} << size);
    for (std::size_t set = 0; set < attacks.size(); ++set) {
        if (set != 0) {
            attacks[set] = attacks[set & (set - 1)];
            for (const Vertex next : detail::neighbours_of(std::countr_zero(set), graph)) {
                attacks[set] |= std::size_t{1} << next;
            }
        }
        const auto pieces = static_cast<std::size_t>(std::popcount(set));
        if ((attacks[set] & set) == 0) {
            ++result.independent[pieces];
            result.largest_independent = std::max(result.largest_independent, pieces);
        }
        if ((attacks[set] | set) == attacks.size() - 1) {
            result.least_dominating = std::min(result.least_dominating, pieces);
        }
    }
    return result;
}

void expect_all_methods_match_subsets(const Board& board, const Piece& piece) {
    SCOPED_TRACE(piece.name() + " on " + board.name());
    const Graph graph = knight_graph(board, piece);
    const AllSubsets truth = try_all_subsets(graph);
    Integer total = 0;
    for (std::int64_t pieces = 0; pieces < std::ssize(truth.independent); ++pieces) {
        const std::int64_t expected = truth.independent[pieces];
        total += expected;
        EXPECT_EQ(placement_count(graph, pieces), expected) << pieces;
        EXPECT_EQ(placement_count(board, pieces, piece), expected) << pieces;
        EXPECT_EQ(detail::count_independent_sets_plainly(graph, pieces, {}), expected) << pieces;
        if (pieces >= 1 && pieces <= 6) {
            EXPECT_EQ(detail::placements_by_series(board, pieces, piece, {}), expected) << pieces;
        }
    }
    EXPECT_EQ(independent_set_count(graph), total);
    EXPECT_EQ(detail::count_independent_sets_plainly(graph, {}, {}), total);
    for (const auto& set : {maximum_independent_set(graph), detail::SetSweep(graph).largest({})}) {
        EXPECT_TRUE(is_independent(graph, set));
        EXPECT_EQ(set.size(), truth.largest_independent);
    }
    EXPECT_TRUE(dominates(graph, minimum_dominating_set(graph)));
    EXPECT_EQ(minimum_dominating_set(graph).size(), truth.least_dominating);
    EXPECT_EQ(detail::domination_number_plainly(graph, {}), truth.least_dominating);
}

TEST(Placements, EveryMethodMatchesAListOfAllSubsets) {
    for (const Board& board : test::small_boards()) {
        if (board.size() <= 16) {
            expect_all_methods_match_subsets(board, Piece());
        }
    }
    std::mt19937_64 random(4);
    for (int tried = 0; tried < 150;) {
        const Board board = test::random_board(random, 6);
        if (board.size() <= 16) {
            expect_all_methods_match_subsets(board, test::random_piece(random));
            ++tried;
        }
    }
}

TEST(Placements, TheSeriesMatchesTheSweepOnLongBoards) {
    for (const Board& board :
         {Board(5, 40), Board(40, 4, Wrap::cylinder), Board(3, 30, Wrap::torus)}) {
        const Graph graph = knight_graph(board);
        for (std::int64_t pieces = 1; pieces <= 6; ++pieces) {
            EXPECT_EQ(detail::placements_by_series(board, pieces, {}, {}),
                      placement_count(graph, pieces))
                << board.name() << ", " << pieces;
        }
    }
    const Board strip(2, 200);
    const std::int64_t most = detail::most_series_pieces(strip, {});
    EXPECT_EQ(detail::placements_by_series(strip, most, {}, {}),
              placement_count(knight_graph(strip), most));
}

TEST(Placements, TheSeriesMatchesThePlainCountOnWideBoards) {
    std::mt19937_64 random(5);
    for (int round = 0; round < 40; ++round) {
        const Board board = test::random_board(random, 13);
        const Piece piece = test::random_piece(random);
        EXPECT_EQ(detail::placements_by_series(board, 3, piece, {}),
                  detail::count_independent_sets_plainly(knight_graph(board, piece), 3, {}))
            << piece.name() << " on " << board.name();
    }
}

TEST(Placements, CountsAreExactPastSixtyFourBits) {
    EXPECT_EQ(independent_set_count(knight_graph(Board(1, 128))), Integer(1) << 128);
    const Graph graph = knight_graph(Board(3, 43));
    Integer total = 0;
    for (std::int64_t pieces = 0; pieces <= 65; ++pieces) {
        total += placement_count(graph, pieces);
    }
    EXPECT_EQ(total, independent_set_count(graph));

    const Board huge(1'000'000'000, 1'000'000'000);
    const Integer squares = huge.size();
    EXPECT_EQ(placement_count(huge, 2), squares * (squares - 1) / 2 - edge_count(huge));
}

TEST(Placements, TheSweepAndKoenigsTheoremAgree) {
    std::mt19937_64 random(6);
    for (int round = 0; round < 40; ++round) {
        const Board board = test::random_board(random, 9).with_wrap(Wrap::none);
        const Graph graph = knight_graph(board, Piece(round % 3, 2));
        const auto set = maximum_independent_set(graph);
        EXPECT_TRUE(is_independent(graph, set));
        EXPECT_EQ(set.size(), detail::SetSweep(graph).largest({}).size()) << board.name();
    }
}

TEST(Domination, TheBoundedSearchMatchesThePlainOne) {
    std::mt19937_64 random(7);
    for (int round = 0; round < 100; ++round) {
        const Board board = test::random_board(random, 6);
        const Graph graph = knight_graph(board, test::random_piece(random));
        const auto set = minimum_dominating_set(graph);
        EXPECT_TRUE(dominates(graph, set));
        EXPECT_EQ(set.size(), detail::domination_number_plainly(graph, {})) << board.name();
    }
}

TEST(Domination, TwelveKnightsCoverAChessboard) {
    const Graph graph = knight_graph(Board(8, 8));
    const auto set = minimum_dominating_set(graph);
    EXPECT_TRUE(dominates(graph, set));
    EXPECT_EQ(set.size(), test::published("A006075").terms[7]);
}

TEST(Placements, WorkPastALimitIsRefused) {
    const Graph graph = knight_graph(Board(18, 18));
    EXPECT_THROW(independent_set_count(graph), LimitError);
    EXPECT_THROW(minimum_dominating_set(graph), LimitError);
    EXPECT_THROW(placement_count(Board(18, 18), 14), LimitError);
    EXPECT_THROW(maximum_independent_set(knight_graph(Board(19, 19, Wrap::torus))), LimitError);
    EXPECT_EQ(placement_count(Board(18, 18), INT64_MAX), 0);
    EXPECT_EQ(placement_count(graph, -1), 0);
}

}  // namespace
}  // namespace knightgraph
