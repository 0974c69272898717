#include "knightgraph/tour/count.hpp"

#include <gtest/gtest.h>

#include <random>

#include "common/boards.hpp"
#include "common/published.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using detail::Counted;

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

TEST(CountTours, TheFrontierAgreesWithBacktracking) {
    std::mt19937_64 random(66);
    int with_tours = 0;
    const auto compare = [&](const Board& board, const Piece& piece) {
        for (const Counted what : {Counted::cycles, Counted::paths}) {
            if (board.size() == 0 || backtracking_cost(board, piece, what).steps > 2e7) {
                continue;
            }
            const Integer plain = count_by_backtracking(knight_graph(board, piece), what, {});
            EXPECT_EQ(count_by_frontier(board, piece, what, {}), plain)
                << board.name() << " " << piece.name();
            EXPECT_EQ(count_tours(board, piece, what, {}), plain)
                << board.name() << " " << piece.name();
            with_tours += plain > 1 ? 1 : 0;
        }
    };
    for (const Board& board : test::small_boards()) {
        compare(board, {});
    }
    for (int trial = 0; trial < 600; ++trial) {
        const Board board = test::random_board(random, 5);
        compare(board, trial % 2 == 0 ? Piece() : test::random_piece(random));
    }
    EXPECT_GT(with_tours, 100);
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
