#include "knightgraph/board/board.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/boards.hpp"
#include "knightgraph/board/symmetry.hpp"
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
    EXPECT_EQ(detail::symmetries({4, 4}).size(), 8);
    EXPECT_EQ(detail::symmetries({4, 5}).size(), 4);
    EXPECT_EQ(detail::symmetries({4, 4, Wrap::cylinder}).size(), 4);
    EXPECT_EQ(detail::symmetries(parse_board_drawing("#..\n...\n...")).size(), 2);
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
