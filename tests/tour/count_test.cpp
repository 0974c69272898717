#include "knightgraph/tour/count.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "common/boards.hpp"
#include "common/published.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using detail::RouteKind;

Integer count_routes(const Board& board, const Piece& piece, const RouteKind& kind,
                     const Control& control) {
    return detail::plan_route_count(board, piece, kind, control).work(control);
}

TEST(CountTours, ClosedToursMatchThePublishedTerms) {
    const auto three = test::published("A070030").terms;  // past 2^63
    for (std::int64_t n = 1; n <= std::ssize(three); ++n) {
        EXPECT_EQ(count_closed_tours(Board(3, 2 * n)), three[n - 1]) << n;
    }
    const auto five = test::published("A175855").terms;
    for (std::int64_t n = 1; n <= 5; ++n) {
        EXPECT_EQ(count_closed_tours(Board(2 * n, 5)), five[n - 1]) << n;
    }
    const auto six = test::published("A175881").terms;
    for (std::int64_t n = 1; n <= 6; ++n) {
        EXPECT_EQ(count_closed_tours(Board(6, n)), six[n - 1]) << n;
    }
}

TEST(CountTours, PathsMatchThePublishedTerms) {
    const auto terms = test::published("A165134").terms;
    for (std::int64_t n = 1; n <= 5; ++n) {
        EXPECT_EQ(count_hamiltonian_paths(Board(n, n)), terms[n - 1]) << n;
    }
}

// A Hamiltonian cycle of the king's 2 x n board crosses each of its n - 1 gaps straight or
// crosswise. The counts grow through several words.
TEST(CountTours, CountsOfAnySizeAreExact) {
    for (const unsigned n : {3U, 4U, 63U, 64U, 65U, 66U, 300U}) {
        EXPECT_EQ(count_closed_tours(Board(2, n), parse_piece("king")), Integer(1) << (n - 1)) << n;
    }
}

std::vector<RouteKind> kinds_on(const Board& board, std::mt19937_64& random) {
    const auto any = [&] {
        return board.square(static_cast<std::int64_t>(random() % board.size()));
    };
    const auto length = static_cast<std::int64_t>(random() % (board.size() + 2));
    std::vector<RouteKind> kinds{{RouteKind::directed_path, true, any()},
                                 {RouteKind::directed_path, true, any(), any()},
                                 {RouteKind::directed_path, false, any(), any()},
                                 {RouteKind::directed_path, false, any(), {}, length},
                                 {RouteKind::cycle, false},
                                 {RouteKind::path, false}};
    for (const auto form : {RouteKind::cycle, RouteKind::path, RouteKind::directed_path}) {
        kinds.push_back({form});
        kinds.push_back({.form = form, .up_to_symmetry = true});
    }
    return kinds;
}

TEST(CountTours, TheFrontierAgreesWithBacktracking) {
    std::mt19937_64 random(66);
    std::array<int, 12> above_one{};
    const auto compare = [&](const Board& board, const Piece& piece) {
        if (board.size() == 0 ||
            plain_route_cost(board, piece, RouteKind{RouteKind::path}).steps > 5e6) {
            return;
        }
        SCOPED_TRACE(board.name() + " " + piece.name());
        const auto kinds = kinds_on(board, random);
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            const Integer plain = count_routes_plainly(board, piece, kinds[i], {});
            EXPECT_EQ(count_routes_by_frontier(board, piece, kinds[i], {}), plain) << i;
            EXPECT_EQ(count_routes(board, piece, kinds[i], {}), plain) << i;
            above_one.at(i) += plain > 1 ? 1 : 0;
        }
        for (const bool closed : {false, true}) {
            const auto longest = detail::longest_route_plainly(board, piece, closed, {});
            EXPECT_EQ(detail::plan_longest_route(board, piece, closed, {}).work({}), longest);
            const auto moves = detail::longest_route_moves(board, piece, closed, {});
            EXPECT_EQ(std::ssize(moves), longest.value_or(0));
            const Graph graph = knight_graph(board, piece);
            std::map<Vertex, int> degrees;
            for (const auto& [a, b] : moves) {
                EXPECT_TRUE(edge(a, b, graph).second && ++degrees[a] <= 2 && ++degrees[b] <= 2);
            }
            EXPECT_EQ(degrees.size(), moves.size() + (closed || moves.empty() ? 0 : 1));
        }
    };
    for (const Board& board : test::small_boards()) {
        for (const char* piece : {"knight", "wazir", "king"}) {
            compare(board, parse_piece(piece));
        }
    }
    for (int trial = 0; trial < 400; ++trial) {
        const Board board = test::random_board(random, 5);
        compare(board, trial % 2 == 0 ? Piece() : test::random_piece(random));
    }
    EXPECT_GT(std::ranges::min(above_one), 15);
}

TEST(CountTours, ToursUpToSymmetryMatchThePublishedFigures) {
    const auto orbits = [](const Board& board, RouteKind::Form form) {
        return count_routes(board, {}, RouteKind{.form = form, .up_to_symmetry = true}, {});
    };
    EXPECT_EQ(orbits(Board(6, 6), RouteKind::cycle), 1245);  // Duby, 1964
    EXPECT_EQ(orbits(Board(5, 5), RouteKind::path), 112);
    EXPECT_EQ(orbits(Board(3, 12), RouteKind::path), 14350);  // A169777
    EXPECT_EQ(orbits(Board(4, 9), RouteKind::path), 47478);   // A328341
}

TEST(CountTours, ShortPathsSeeOnlyWhatIsNear) {
    const Board vast(1'000'000'000, 2'000'000'000);
    const auto from = [](Square square) {
        return RouteKind{RouteKind::directed_path, false, square, {}, 7};
    };
    EXPECT_EQ(count_routes(vast, {}, from({5000, 777}), {}), 8 * 15805);  // A323559
    EXPECT_EQ(count_routes(vast, {}, from({vast.columns() - 2, 3}), {}),
              count_routes_plainly(Board(20, 20), {}, from({18, 3}), {}));
}

TEST(CountTours, WideBoardsAreRefusedUnlessPlainlyWithoutTours) {
    EXPECT_THROW(count_closed_tours(Board(10, 10)), LimitError);
    EXPECT_THROW(count_hamiltonian_paths(Board(9, 9)), LimitError);
    EXPECT_THROW(count_closed_tours(Board(3, 1'000'000'000)), LimitError);
    EXPECT_EQ(count_closed_tours(Board(11, 11)), 0);
    EXPECT_EQ(count_hamiltonian_paths(Board(20, 20), parse_piece("camel")), 0);
}

}  // namespace
}  // namespace knightgraph
