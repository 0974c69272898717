#include "knightgraph/board/board.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "common/boards.hpp"
#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(ParseBoard, ReadsEverySpelling) {
    for (const char* text : {"8x8", "8X8", "8×8", "8 x 8", "8", " 8*8 ", "8 by 8"}) {
        EXPECT_EQ(parse_board(text), Board(8, 8)) << text;
    }
    EXPECT_EQ(parse_board("2x10").rows(), 2);
    for (const char* text : {"0x5", "8y8", "", "8x", "-1x3", "2x2x2", "2.5"}) {
        EXPECT_THROW(parse_board(text), InputError) << text;
    }
    EXPECT_THROW(parse_board("4000000000x4000000000"), LimitError);
}

TEST(ParseSquare, ReadsEverySpelling) {
    for (const char* text : {"4,3", "(4, 3)", "e4", "E4", "[4;3]", "4 3"}) {
        EXPECT_EQ(parse_square(text), (Square{4, 3})) << text;
    }
    EXPECT_EQ(parse_square("−4,–3"), (Square{-4, -3}));
    for (const char* text : {"4", "e0", "4,3,2", "(", "", "9223372036854775808,0"}) {
        EXPECT_THROW(parse_square(text), InputError) << text;
    }
}

TEST(Piece, HasOneNameThatReadsBack) {
    EXPECT_EQ(parse_piece("2,1"), Piece());
    EXPECT_EQ(parse_piece("Knight + KING").name(), "king+knight");
    EXPECT_EQ(parse_piece("king+knight").moves().size(), 16);
    EXPECT_EQ(parse_piece("(3,4)-leaper").name(), "3,4");
    EXPECT_EQ(Piece(0, 2).moves().size(), 4);
    std::mt19937_64 random(1);
    for (int i = 0; i < 100; ++i) {
        const Piece piece = test::random_piece(random);
        EXPECT_TRUE(std::ranges::equal(parse_piece(piece.name()).moves(), piece.moves()));
    }
    for (const char* text : {"0,0", "-1,2", "pawn", "", "knight+", "1,2,3"}) {
        EXPECT_THROW(parse_piece(text), InputError) << text;
    }
}

TEST(Piece, OfEveryKindHasOneNameThatReadsBack) {
    const std::vector<std::pair<std::string, std::string>> names{
        {"turn(2,1)+turn(1,2)", "knight"},
        {"Turn( -1, 2 )", "turn(2,1)"},
        {"step(2,1)+step(1,-2)", "turn(2,1)"},
        {"step(-2,1)", "step(2,-1)"},
        {"turn(1,0)", "wazir"},
        {"rider(2,1)", "nightrider"},
        {"rook+bishop", "queen"},
        {"knight+rook+wazir", "empress"},
        {"queen+knight", "amazon"},
        {"rook+king", "rook+ferz"},
        {"rider(3,1)", "rider(1,3)"},
        {"knight+camel+zebra", "knight+camel+zebra"},
        {"step(3,1)+step(3,2)+step(2,3)+step(1,3)+step(1,-2)+step(2,-1)", "hex_knight"}};
    for (const auto& [typed, name] : names) {
        EXPECT_EQ(parse_piece(typed).name(), name);
    }
    std::mt19937_64 random(3);
    for (int i = 0; i < 300; ++i) {
        const Piece piece = test::random_setting(random, 2).second;
        const Piece read = parse_piece(piece.name());
        EXPECT_TRUE(std::ranges::equal(read.jumps(), piece.jumps())) << piece.name();
        EXPECT_TRUE(std::ranges::equal(read.rides(), piece.rides())) << piece.name();
    }
    for (const char* text : {"turn(0,0)", "step(0,0)", "rider(0,0)", "turn(1)", "spin(1,2)"}) {
        EXPECT_THROW(parse_piece(text), InputError) << text;
    }
    EXPECT_THROW(Piece::step(INT64_MIN, 1), LimitError);
}

TEST(Piece, GivesNoListOfMovesThatWouldMislead) {
    const std::vector<Square> turns{{1, -2}, {-2, -1}, {2, 1}, {-1, 2}};
    EXPECT_TRUE(std::ranges::equal(Piece::turn(2, 1).moves(), turns));
    EXPECT_THROW(Piece::turn(2, 1).leaps(), InputError);
    EXPECT_THROW(parse_piece("empress").moves(), InputError);
    EXPECT_FALSE(parse_piece("empress").is_knight());
    EXPECT_TRUE(parse_piece("hex_knight").is_hexagonal());
    EXPECT_FALSE(Piece().is_hexagonal());
}

TEST(Board, TakesShapes) {
    EXPECT_EQ(triangle(Board(3, 3)), parse_board_drawing(".##\n..#\n..."));
    EXPECT_EQ(hexagon(Board(11, 11)).size(), 91);
    EXPECT_EQ(triangle(Board::box(2, 3, 3)).size(), 12);
    EXPECT_TRUE(Board(4, 4).with_shape([](Square) { return true; }).is_plain());
    EXPECT_THROW(Board(4, 4).with_shape([](Square) { return false; }), InputError);
    EXPECT_THROW(hexagon(Board(4, 4)), InputError);
    EXPECT_THROW(hexagon(Board(5, 7)), InputError);
    EXPECT_THROW(Board::box(2, 3, 3).with_wrap(Wrap::torus), InputError);
    EXPECT_EQ(parse_board_or_box("2 x 3 x 4").name(), "2x3x4");
}

// Users publish seeds. SplitMix64 from 1234567 gives 6457827717110365317, 3203168211198807973,
// 9817491932198370423, 4593380528125082431 and 16408922859458223821, which name these squares.
TEST(Board, RandomHolesNeverChange) {
    const std::vector<Square> holes{{17, 3}, {73, 9}, {23, 4}, {31, 4}, {21, 8}};
    for (std::size_t count = 0; count <= holes.size(); ++count) {
        EXPECT_EQ(Board(10, 100).with_random_holes(static_cast<std::int64_t>(count), 1234567),
                  Board(10, 100).with_holes(std::span(holes).first(count)));
    }
    EXPECT_EQ(triangle(Board(4, 4)).with_random_holes(9, 1).size(), 1);
    EXPECT_THROW(triangle(Board(4, 4)).with_random_holes(10, 1), InputError);
    EXPECT_THROW(Board(4, 4).with_random_holes(-1, 1), InputError);
}

TEST(Board, RandomHolesAreUniformOverConsecutiveSeeds) {
    std::map<std::uint64_t, int> seen;
    for (std::uint64_t seed = 1; seed <= 20'000; ++seed) {
        ++seen[Board(2, 3).with_random_holes(3, seed).hole_bits()[0]];
    }
    ASSERT_EQ(seen.size(), 20);
    for (const auto& [holes, times] : seen) {
        EXPECT_NEAR(times, 1000, 125) << holes;  // four standard deviations
    }
}

TEST(Board, NumbersItsSquaresInRowOrder) {
    std::mt19937_64 random(2);
    for (int i = 0; i < 200; ++i) {
        const Board board = test::random_board(random, 20);
        std::int64_t vertex = 0;
        for (std::int64_t cell = 0; cell < board.area(); ++cell) {
            const Square square{cell % board.columns(), cell / board.columns()};
            if (board.contains(square)) {
                ASSERT_EQ(board.vertex(square), vertex);
                ASSERT_EQ(board.square(vertex++), square);
            }
        }
        EXPECT_EQ(board.size(), vertex);
    }
}

TEST(Board, FindsSquaresPastAWordOfHoles) {
    const Board board = parse_board_drawing("." + std::string(200, '#') + ".");
    EXPECT_EQ(board.square(1), (Square{201, 0}));
}

TEST(Symmetries, KeepSidesWrapAndHoles) {
    EXPECT_EQ(detail::symmetries({4, 4}, {}).size(), 8);
    EXPECT_EQ(detail::symmetries({4, 5}, {}).size(), 4);
    EXPECT_EQ(detail::symmetries({4, 4, Wrap::cylinder}, {}).size(), 4);
    EXPECT_EQ(detail::symmetries(parse_board_drawing("#..\n...\n..."), {}).size(), 2);
}

TEST(Symmetries, KeepThePiece) {
    const auto order = [](const Board& board, const char* piece) {
        return detail::vertex_symmetries(board, parse_piece(piece)).size();
    };
    EXPECT_EQ(order({5, 5}, "queen"), 8);
    EXPECT_EQ(order({1, 5}, "knight"), 2);
    EXPECT_EQ(order({5, 5}, "turn(2,1)"), 4);
    EXPECT_EQ(order({5, 5}, "step(2,1)"), 2);
    EXPECT_EQ(order(hexagon({5, 5}), "hex_knight"), 12);
    EXPECT_EQ(order(triangle({5, 5}), "hex_knight"), 6);
    EXPECT_EQ(order(Board::box(3, 3, 3), "knight"), 48);
    EXPECT_EQ(order(Board::box(4, 3, 4), "knight"), 16);
}

TEST(Symmetries, AreAutomorphisms) {
    std::mt19937_64 random(4);
    for (int i = 0; i < 400; ++i) {
        const auto [board, piece] = test::random_setting(random, 6);
        const CompactGraph graph(board, piece);
        for (const detail::Permutation& image : detail::vertex_symmetries(board, piece)) {
            ASSERT_EQ(std::set(image.begin(), image.end()).size(), graph.size());
            for (std::uint32_t v = 0; v < graph.size(); ++v) {
                for (const std::uint32_t w : graph.neighbours(v)) {
                    ASSERT_TRUE(graph.adjacent(image[v], image[w]))
                        << piece.name() << " on " << board.name();
                }
            }
        }
    }
}

TEST(BoardFile, IsTheSameHoweverItIsSaved) {
    const Board expected = Board(2, 3).with_holes(std::vector<Square>{{0, 0}, {2, 1}});
    for (const char* text :
         {"#..\n..#", "\xEF\xBB\xBF#..\r\n..#\r\n", " # . .\n\n . . # \n", "0,1,1\n1,1,0",
          "My board\n0;1;1\n;;\n1;1;0", "a\tb\tc\n0\t1\t1\n1\t1\t0", "011\n110",
          "0.00e+00 1.00e+00 1.00e+00\n1.00e+00 1.00e+00 0.00e+00", "Board 1\n```\n#..\n..#\n```",
          "0,1,2\n0,1,1\n1,1,0", "\"0\",\"1\",\"1\"\n1.0, 1.0, 0.0",
          "FALSE,TRUE,TRUE\ntrue,true,false", "# two holes\n#..\n..#", "0,1,1,\n1,1,0,",
          "0,0;1,0;1,0\n1,0;1,0;0,0"}) {
        EXPECT_EQ(parse_board_drawing(text), expected) << text;
    }
}

TEST(BoardFile, NamesTheLineAtFault) {
    const std::vector<std::pair<std::string, std::string>> faults{{"...\n..", "line 2"},
                                                                  {"..x\n...", "line 1"},
                                                                  {"1,1\n1,2", "line 2"},
                                                                  {"xox\n...", "line 1"},
                                                                  {"1,,1\n1,1,1", "line 1"},
                                                                  {"", "no row"},
                                                                  {"NaN,1,1\n1,1,1", "line 1"},
                                                                  {"nan 1 1\n1 1 1", "line 1"},
                                                                  {"##", "all holes"},
                                                                  {",1,1\n1,1,", "line 1 starts"},
                                                                  {",1,1\n1,1,1", "line 1 starts"},
                                                                  {"1,1,1\n,1,1", "line 2 starts"}};
    for (const auto& fault : faults) {
        EXPECT_THAT([&] { parse_board_drawing(fault.first); },
                    ThrowsMessage<InputError>(HasSubstr(fault.second)));
    }
}

}  // namespace
}  // namespace knightgraph
