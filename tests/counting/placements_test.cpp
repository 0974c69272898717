#include "knightgraph/invariant/placements.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <boost/range/iterator_range.hpp>
#include <numeric>
#include <random>
#include <set>
#include <vector>

#include "common/boards.hpp"
#include "common/published.hpp"
#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/invariant/detail/domination_search.hpp"
#include "knightgraph/invariant/detail/placement_search.hpp"
#include "knightgraph/invariant/detail/placement_series.hpp"
#include "knightgraph/invariant/enumeration.hpp"
#include "knightgraph/invariant/placement_methods.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

auto around(const Graph& graph, Vertex vertex) {
    return boost::make_iterator_range(adjacent_vertices(vertex, graph));
}

Integer listed_placements(const Graph& graph, detail::Size pieces,
                          const detail::Enumeration::Group& group = {}) {
    return detail::listed::independent_sets(graph).count(pieces, group, {});
}

std::vector<Vertex> largest_by_engine(const Graph& graph) {
    return detail::plan_optimum(detail::Arena(graph), frontier::independent_sets(),
                                frontier::Goal::greatest, true, {})
        .work({})
        .members;
}

std::set<Vertex> attacked_by(const Graph& graph, const std::vector<Vertex>& pieces) {
    std::set<Vertex> attacked;
    for (const Vertex vertex : pieces) {
        const auto near = around(graph, vertex);
        attacked.insert(near.begin(), near.end());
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
            for (const Vertex next : around(graph, std::countr_zero(set))) {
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
    const detail::PlacementSearch search(graph);
    Integer total = 0;
    for (std::int64_t pieces = 0; pieces < std::ssize(truth.independent); ++pieces) {
        const std::int64_t expected = truth.independent[pieces];
        total += expected;
        EXPECT_EQ(placement_count(graph, pieces), expected) << pieces;
        EXPECT_EQ(placement_count(board, pieces, piece), expected) << pieces;
        EXPECT_EQ(listed_placements(graph, pieces), expected) << pieces;
        EXPECT_EQ(search.count(pieces, {}), expected) << pieces;
        EXPECT_EQ(search.find(pieces, UINT64_MAX, {}).has_value(), expected > 0) << pieces;
        if (pieces >= 1 && pieces <= 6) {
            EXPECT_EQ(detail::placements_by_series(board, pieces, piece, {}), expected) << pieces;
        }
    }
    EXPECT_EQ(independent_set_count(graph), total);
    EXPECT_EQ(listed_placements(graph, {}), total);
    for (const auto& set : {maximum_independent_set(graph), largest_by_engine(graph)}) {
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
    for (int tried = 0; tried < 100;) {
        const auto [board, piece] = test::random_setting(random, 6);
        if (board.size() <= 16) {
            expect_all_methods_match_subsets(board, piece);
            ++tried;
        }
    }
}

TEST(Placements, TheSeriesMatchesTheOtherMethodsOnLongBoards) {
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
        const auto [board, piece] = test::random_setting(random, 11);
        SCOPED_TRACE(piece.name() + " on " + board.name());
        const Graph graph = knight_graph(board, piece);
        const std::int64_t pieces = board.size() > 130 ? 2 : 3;
        const Integer expected = listed_placements(graph, pieces);
        EXPECT_EQ(detail::placements_by_series(board, pieces, piece, {}), expected);
        EXPECT_EQ(detail::PlacementSearch(graph).count(pieces, {}), expected);
    }
}

TEST(Placements, UpToSymmetryTheyMatchTheListOfOrbits) {
    std::mt19937_64 random(8);
    for (int round = 0; round < 60; ++round) {
        const auto [board, piece] = test::random_setting(random, 6);
        const std::int64_t pieces = board.size() > 40 ? 2 : 1 + round % 4;
        EXPECT_EQ(detail::plan_placements(board, piece, pieces, true, {}).work({}),
                  listed_placements(knight_graph(board, piece), pieces,
                                    detail::vertex_symmetries(board, piece)))
            << pieces << " of " << piece.name() << " on " << board.name();
    }
}

TEST(Placements, RidersGiveTheKnownCounts) {
    const Piece queen = parse_piece("queen");
    EXPECT_EQ(placement_count(Board(8, 8), 8, queen), 92);
    EXPECT_EQ(detail::plan_placements(Board(8, 8), queen, 8, true, {}).work({}), 12);
    EXPECT_EQ(placement_count(Board(11, 11), 11, queen), 2680);
    EXPECT_EQ(placement_count(Board(10, 10), 10, parse_piece("rook")), 3628800);
    EXPECT_EQ(maximum_independent_set(knight_graph(Board(18, 18), queen)).size(), 18);
}

TEST(Placements, TheCheapWayIsTakenForManyLongLeaps) {
    const Piece piece = parse_piece("1,2+0,1+0,2+0,3+0,4+0,5+0,6+0,7+0,8");
    const auto plan = detail::plan_placements(Board(9, 9), piece, 9, false, {});
    EXPECT_LT(plan.cost.steps, 1e8);
    EXPECT_EQ(plan.work({}), 19480);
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

TEST(Placements, TheEngineAndKoenigsTheoremAgree) {
    std::mt19937_64 random(6);
    for (int round = 0; round < 40; ++round) {
        const Board board = test::random_board(random, 9).with_wrap(Wrap::none);
        const Graph graph = knight_graph(board, Piece(round % 3, 2));
        const auto set = maximum_independent_set(graph);
        EXPECT_TRUE(is_independent(graph, set));
        EXPECT_EQ(set.size(), largest_by_engine(graph).size()) << board.name();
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

detail::Enumeration listed_dominating(const Graph& graph, Domination kind) {
    namespace listed = detail::listed;
    return kind == Domination::plain         ? listed::dominating_sets(graph)
           : kind == Domination::total       ? listed::total_dominating_sets(graph)
           : kind == Domination::independent ? listed::maximal_independent_sets(graph)
                                             : listed::connected_dominating_sets(graph);
}

// The search that lists the covers of each size gives the counts of the engine, and the least size
// with a cover is the optimum.
void expect_search_matches_engine(const Board& board, const Piece& piece, Domination kind) {
    SCOPED_TRACE(piece.name() + " on " + board.name() + ", kind " +
                 std::to_string(static_cast<int>(kind)));
    const Graph graph = knight_graph(board, piece);
    const detail::Arena arena(graph);
    const auto family = detail::dominating_family(kind, arena.graph.largest_degree());
    const frontier::SetProblem problem(arena.graph, family, arena.orders);
    const auto least = problem.optimum(frontier::Goal::least);
    const auto set = minimum_dominating_set(graph, kind);
    ASSERT_EQ(set.has_value(), least.has_value());
    if (set) {
        EXPECT_EQ(std::ssize(*set), *least);
        std::vector<int> labels(board.size());
        for (const Vertex vertex : *set) {
            labels[vertex] = 1;
        }
        EXPECT_TRUE(listed_dominating(graph, kind).holds(labels));
        EXPECT_TRUE(kind != Domination::independent || is_independent(graph, *set));
    }
    std::vector<Vertex> all(board.size());
    std::iota(all.begin(), all.end(), Vertex{0});
    const auto first = static_cast<std::int32_t>(std::max<std::int64_t>(least.value_or(2), 2));
    for (std::int32_t pieces = first; pieces <= first + 1; ++pieces) {
        const Control control;
        std::int64_t covers = 0;
        detail::CoverSearch(arena.graph, {all, all}, kind, control)
            .list_covers(pieces, [&](const std::vector<Vertex>&) { ++covers; });
        EXPECT_EQ(covers, problem.count(pieces)) << pieces;
    }
}

TEST(Domination, EachKindOfSearchMatchesTheEngine) {
    using enum Domination;
    std::mt19937_64 random(9);
    for (const Domination kind : {plain, total, independent, connected}) {
        for (const Board& board :
             {Board(1, 1), Board(2, 7), Board(3, 3), Board(4, 4), Board(5, 5)}) {
            expect_search_matches_engine(board, Piece(), kind);
        }
        for (int tried = 0; tried < 40;) {
            if (const auto [board, piece] = test::random_setting(random, 5); board.size() <= 18) {
                expect_search_matches_engine(board, piece, kind);
                ++tried;
            }
        }
    }
}

TEST(Domination, TheEngineFindsTheSetsOfLongBoards) {
    const Graph graph = knight_graph(Board(3, 100));
    const auto set = minimum_dominating_set(graph);
    EXPECT_TRUE(dominates(graph, set));
    const auto counts = frontier::SetProblem(graph, frontier::dominating_sets(8),
                                             frontier::orders_of(origin(graph).board));
    EXPECT_EQ(counts.count(std::ssize(set) - 1), 0);
}

TEST(Colouring, TheSolverMatchesBacktracking) {
    std::mt19937_64 random(10);
    for (int tried = 0; tried < 100;) {
        const auto [board, piece] = test::random_setting(random, 5);
        if (board.size() > 16 || (piece.is_rider() && board.size() > 9)) {
            continue;
        }
        ++tried;
        SCOPED_TRACE(piece.name() + " on " + board.name());
        const Graph graph = knight_graph(board, piece);
        const std::vector<int> colours = minimum_colouring(graph);
        EXPECT_TRUE(detail::listed::colourings(graph, board.size()).holds(colours));
        EXPECT_EQ(std::ranges::max(colours) + 1, detail::chromatic_number_plainly(graph, {}));
    }
    // No clique of the queen's graph of 6x6 has more than 6 squares, so the solver must refute.
    const CompactGraph queens(Board(6, 6), parse_piece("queen"));
    EXPECT_EQ(std::ranges::max(minimum_colouring(queens)) + 1, 7);
}

TEST(Domination, TwelveKnightsCoverAChessboard) {
    const Graph graph = knight_graph(Board(8, 8));
    const auto set = minimum_dominating_set(graph);
    EXPECT_TRUE(dominates(graph, set));
    EXPECT_EQ(set.size(), test::published("A006075").terms[7]);
}

TEST(Placements, WorkPastALimitIsRefused) {
    const Graph graph = knight_graph(Board(28, 28));
    EXPECT_THROW(independent_set_count(graph), LimitError);
    EXPECT_THROW(minimum_dominating_set(graph), LimitError);
    EXPECT_THROW(placement_count(Board(28, 28), 14), LimitError);
    EXPECT_THROW(maximum_independent_set(knight_graph(Board(19, 19, Wrap::torus))), LimitError);
    EXPECT_EQ(placement_count(Board(28, 28), INT64_MAX), 0);
    EXPECT_EQ(placement_count(graph, -1), 0);
}

}  // namespace
}  // namespace knightgraph
