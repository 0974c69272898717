#include <gtest/gtest.h>

#include <cmath>

#include "cases.hpp"
#include "knightgraph/graph/box.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::test {
namespace {

/// The sign of a polynomial at numerator / denominator.
int sign_at(const Factor& factor, const Integer& numerator, const Integer& denominator) {
    Integer sum = 0;
    Integer scale = 1;
    for (auto next = factor.coefficients.rbegin(); next != factor.coefficients.rend(); ++next) {
        sum = sum * numerator + *next * scale;
        scale *= denominator;
    }
    return sum.sign();
}

/// How many roots round to the same 12 digits as `value`, if each factor has at most one there.
std::int64_t roots_printed_as(const std::vector<Factor>& factors, double value) {
    const int decimals =
        value == 0 ? 40 : 11 - static_cast<int>(std::floor(std::log10(std::abs(value))));
    const Integer scale = pow(Integer(10), decimals);
    const Rational scaled = Rational(value) * scale + Rational(value < 0 ? -1 : 1, 2);
    const Integer digits = numerator(scaled) / denominator(scaled);
    std::int64_t roots = 0;
    for (const Factor& factor : factors) {
        if (sign_at(factor, 2 * digits - 1, 2 * scale) !=
            sign_at(factor, 2 * digits + 1, 2 * scale)) {
            roots += factor.multiplicity;
        }
    }
    return roots;
}

TEST(Charpoly, IsWrittenInFactors) {
    EXPECT_EQ(to_string(characteristic_polynomial(Board(3, 3))),
              "x^3 * (x - 2) * (x + 2) * (x^2 - 2)^2");
    EXPECT_EQ(to_string(characteristic_polynomial(Board(1, 1))), "x");
    EXPECT_EQ(to_string(characteristic_polynomial(Graph())), "1");
    EXPECT_EQ(polynomial_text(std::vector<Integer>{1, 0, -3, 1, -1}), "-x^4 + x^3 - 3*x^2 + 1");
    EXPECT_EQ(polynomial_text({}), "0");
}

TEST(Charpoly, BlocksMatchFlint) {
    for (const Case& one : cases(4, 150, 10)) {
        for (const MatrixKind kind : {MatrixKind::adjacency, MatrixKind::laplacian}) {
            SCOPED_TRACE(one.name());
            const auto expected = characteristic_polynomial(one.board, one.piece, kind, plain);
            ASSERT_EQ(characteristic_polynomial(one.board, one.piece, kind), expected);
            ASSERT_EQ(characteristic_polynomial(knight_graph(one.board, one.piece), kind),
                      expected);
        }
    }
}

/// The roots so found number as many as the degree, so none is missed or merged.
TEST(Charpoly, ConfirmsEveryPrintedDigitAndMultiplicity) {
    for (const Board& board : {Board(8, 8), Board(30, 30), Board(27, 27), Board(16, 21)}) {
        for (const MatrixKind kind : {MatrixKind::adjacency, MatrixKind::laplacian}) {
            const std::vector<Factor> factors = characteristic_polynomial(board, {}, kind);
            std::int64_t total = 0;
            for (const Eigenvalue& eigenvalue : spectrum(board, {}, {kind})) {
                ASSERT_EQ(roots_printed_as(factors, eigenvalue.value), eigenvalue.multiplicity)
                    << eigenvalue.value << " on " << board.name();
                total += eigenvalue.multiplicity;
            }
            EXPECT_EQ(total, board.size());
        }
    }
}

/// Two modes at the far ends of this strip differ by less than 1e-12.
TEST(Charpoly, HasAsManyDistinctRootsAsTheSpectrumHasRows) {
    const Board strip(5, 100);
    std::size_t roots = 0;
    for (const Factor& factor : characteristic_polynomial(strip, {}, MatrixKind::laplacian)) {
        roots += factor.coefficients.size() - 1;
    }
    EXPECT_EQ(spectrum(strip, {}, {MatrixKind::laplacian}).size(), roots);
}

TEST(Nullity, BlocksMatchFlint) {
    for (const Case& one : cases(5, 300, 12)) {
        SCOPED_TRACE(one.name());
        const std::int64_t expected = nullity(one.board, one.piece, plain);
        ASSERT_EQ(nullity(one.board, one.piece), expected);
        ASSERT_EQ(nullity(knight_graph(one.board, one.piece)), expected);
    }
}

TEST(Nullity, OfSquareBoardsIsTheSideOrTwoMore) {
    for (std::int64_t side = 1; side <= 40; ++side) {
        EXPECT_EQ(nullity(Board(side, side)), side + (side % 4 == 2 ? 2 : 0)) << side;
    }
}

TEST(SpanningTrees, BlocksMatchFlint) {
    int connected = 0;
    for (const Case& one : cases(6, 400, 12)) {
        SCOPED_TRACE(one.name());
        const Integer expected = spanning_trees(one.board, one.piece, plain);
        ASSERT_EQ(spanning_trees(one.board, one.piece), expected);
        ASSERT_EQ(spanning_trees(knight_graph(one.board, one.piece)), expected);
        connected += expected > 1 ? 1 : 0;
    }
    EXPECT_GT(connected, 80);
    EXPECT_EQ(spanning_trees(Board(24, 24)), spanning_trees(Board(24, 24), {}, plain));
}

TEST(SpanningTrees, OfKnownGraphs) {
    const std::vector<Square> centre{{1, 1}};
    EXPECT_EQ(spanning_trees(Board(1, 1)), 1);
    EXPECT_EQ(spanning_trees(Board(3, 3)), 0);
    EXPECT_EQ(spanning_trees(Board(3, 3).with_holes(centre)), 8);
    EXPECT_EQ(spanning_trees(Board(4, 4, Wrap::torus)), 42467328);  // the 4-cube
    // The king's graph on this torus is complete, so Cayley's formula applies.
    EXPECT_EQ(spanning_trees(Board(3, 3, Wrap::torus), parse_piece("king")), pow(Integer(9), 7));
}

TEST(ClosedWalks, MatchThePlainTrace) {
    std::int64_t length = 0;
    for (const Case& one : cases(7, 250, 14)) {
        length = (length + 1) % 8;
        SCOPED_TRACE(one.name() + ", length " + std::to_string(length));
        const Integer expected = closed_walks(one.board, one.piece, length, plain);
        ASSERT_EQ(closed_walks(one.board, one.piece, length), expected);
        ASSERT_EQ(closed_walks(knight_graph(one.board, one.piece), length), expected);
    }
}

TEST(ClosedWalks, OnACutDownBoardAreThoseOfTheWhole) {
    for (const Wrap wrap : {Wrap::none, Wrap::cylinder, Wrap::torus}) {
        for (const Piece& piece : {Piece(), parse_piece("king"), parse_piece("wazir+camel"),
                                   Piece::turn(2, 1), parse_piece("hex_knight")}) {
            for (std::int64_t length = 0; length <= 6; ++length) {
                const Board board(20 + length % 2, 23, wrap);
                ASSERT_EQ(closed_walks(board, piece, length),
                          closed_walks(knight_graph(board, piece), length))
                    << piece.name() << " on " << board.name() << ", length " << length;
            }
        }
    }
    const Integer side = 1'000'000'000;
    EXPECT_EQ(closed_walks(Board(1'000'000'000, 1'000'000'000), {}, 2),
              8 * (side - 1) * (side - 2));
}

TEST(ClosedWalks, PassSixtyFourBits) {
    for (const Case& one :
         {Case{Board(6, 7), Piece()}, {Board(7, 7, Wrap::torus), parse_piece("king")}}) {
        for (const std::int64_t length : {40, 41, 42, 43, 44, 70, 501, 502}) {
            ASSERT_EQ(closed_walks(one.board, one.piece, length),
                      closed_walks(one.board, one.piece, length, plain))
                << one.name() << ", length " << length;
        }
    }
    // From the eigenvalues of the 8-cycle.
    EXPECT_EQ(closed_walks(Board(3, 3), {}, 1'000'000),
              2 * pow(Integer(2), 1'000'000) + 4 * pow(Integer(2), 500'000));
    EXPECT_EQ(closed_walks(Board(1, 9), {}, INT64_MAX), 0);
}

TEST(ExactAlgebra, ServesABox) {
    const Graph box = box_graph({3, 4, 4});
    EXPECT_EQ(nullity(box), nullity(box, plain));
    EXPECT_EQ(spanning_trees(box), spanning_trees(box, plain));
    EXPECT_EQ(closed_walks(box, 6), closed_walks(box, 6, plain));
}

TEST(ExactAlgebra, RefusesBadAndOversizedRequests) {
    const Board huge(1'000'000'000, 1'000'000'000);
    EXPECT_THROW(characteristic_polynomial(Board(4, 4), {}, MatrixKind::normalized), InputError);
    EXPECT_THROW(closed_walks(Board(4, 4), {}, -1), InputError);
    EXPECT_THROW(closed_walks(Board(4, 4), {}, INT64_MAX), LimitError);
    EXPECT_THROW(closed_walks(huge, {}, 100'000), LimitError);
    for (const Board& board : {huge, Board(2000, 2000)}) {
        EXPECT_THROW(characteristic_polynomial(board), LimitError);
        EXPECT_THROW(nullity(board), LimitError);
        EXPECT_THROW(spanning_trees(board), LimitError);
    }
}

/// The Petersen graph, in a kind of graph that the library itself never makes.
TEST(ExactAlgebra, ServesAnyBoostGraph) {
    boost::adjacency_list<boost::setS, boost::vecS, boost::undirectedS> petersen;
    for (std::size_t v = 0; v < 5; ++v) {
        add_edge(v, (v + 1) % 5, petersen);
        add_edge(v, v + 5, petersen);
        add_edge(v + 5, (v + 2) % 5 + 5, petersen);
    }
    EXPECT_EQ(to_string(characteristic_polynomial(petersen)), "(x - 1)^5 * (x + 2)^4 * (x - 3)");
    EXPECT_EQ(spanning_trees(petersen), 2000);
    EXPECT_EQ(nullity(petersen), 0);
    EXPECT_EQ(closed_walks(petersen, 5), 120);
    EXPECT_EQ(spectrum(petersen)[1].multiplicity, 5);
    EXPECT_NEAR(eigenvectors(petersen, {.top = 1})[0].entries(0, 9), std::sqrt(0.1), 1e-12);
}

}  // namespace
}  // namespace knightgraph::test
