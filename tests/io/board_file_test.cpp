#include "knightgraph/board/board_file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/published.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using testing::Contains;
using testing::HasSubstr;
using Pairs = std::vector<std::pair<std::string, std::string>>;

Board notched() { return Board(3, 4).with_holes(std::vector<Square>{{1, 1}, {3, 2}}); }

TEST(BoardForms, AllGiveOneBoard) {
    for (const char* text :
         {"S.E.\n.#..\n...#",
          "….\n.*..\n…*",
          "4 3\n....\n.#..\n...#",
          "3x4\nK..H\n.#..\n...#",
          "3,4\n1,1,1,1\n1,0,1,1\n1,1,1,0",
          "[[1,1,1,1],[1,0,1,1],[1,1,1,0]]",
          "grid = np.array([[1., 1., 1., 1.],\n  [1., 0., 1., 1.],\n  [1., 1., 1., 0.]])\n",
          "array([[1, 1, 1, 1],\n [1, 0, 1, 1],\n [1, 1, 1, 0]], dtype=int8)",
          "[[1 1\n  1 1]\n [1 0\n  1 1]\n [1 1\n  1 0]]",
          "[1 1 1 1; 1 0 1 1; 1 1 1 0]",
          "int b[3][4] = {\n {1,1,1,1},\n {1,0,1,1},\n {1,1,1,0},\n};",
          "[1, 1, 1, 1]\n[1, 0, 1, 1]\n[1, 1, 1, 0]",
          "[\"....\", \".#..\", \"...#\"]",
          "[['.','.','.','.'],\n['.','#','.','.'],\n['.','.','.','#']]",
          "[\n [\n  1,\n  1,\n  1,\n  1\n ],\n [1,0,1,1],[1,1,1,0]\n]",
          "Maze\n....\n.#..\n...#",
          "a b c d\nS . . .\n. # . .\n. . . #",
          "A,B,C,D\nS,1,1,1\n1,0,1,1\n1,1,1,0",
          ",0,1,2,3\n0,1,1,1,1\n1,1,0,1,1\n2,1,1,1,0",
          "(draft)\nMy map\n....\n.#..\n...#",
          "|.|.|.|.|\n|.|#|.|.|\n|.|.|.|#|",
          "map:\n....\n.#..\n...#",
          "Доска\n....\n.#..\n...#"}) {
        SCOPED_TRACE(text);
        EXPECT_NO_THROW(EXPECT_EQ(parse_board_drawing(text), notched()));
    }
}

TEST(BoardForms, TakeTheHolesFromTheMarksGiven) {
    for (const auto& [text, marks] : Pairs{{"oooo\no oo\nooo", " "},
                                           {"oooo  \no oo \nooo   ", " "},
                                           {"My map\n3 4\noooo\no oo\nooo \n\n", " "},
                                           {"1,1,1,1\n1,,1,1\n1,1,1,", " "},
                                           {"1111\n1 11\n111", " "},
                                           {"□□□□\n□■□□\n□□□■", "■"},
                                           {"Level one\n3 4\n0000\n0100\n0001", "1"},
                                           {"a,b,c,d\n0,0,0,0\n0,1.0,0,0\n0,0,0,1", "1"},
                                           {"{{1,1,1,1},{1,-1,1,1},{1,1,1,-1}}", "-1"},
                                           {"1 2 3 4\n5 * 6 7\n8 9 10 #", "*#"},
                                           {"ABCD\nE#FG\nHIJ#", "#"},
                                           {"rnbq\n.X..\n...X", "X"},
                                           {"####\n#.##\n###.", "."}}) {
        SCOPED_TRACE(text);
        const std::string& saved = text;
        const std::string& holes = marks;
        EXPECT_NO_THROW(EXPECT_EQ(parse_board_file(saved, holes).board, notched()));
    }
    EXPECT_THROW(parse_board_file(".X.\n...", "x"), InputError);
}

TEST(BoardForms, NameTheirSquares) {
    const BoardFile file = parse_board_file("..E\nS#.");
    EXPECT_EQ(file.square("S"), (Square{0, 1}));
    EXPECT_EQ(file.square("e"), (Square{2, 0}));
    EXPECT_EQ(file.square("b1"), (Square{1, 0}));
    EXPECT_THROW(file.square("K"), InputError);
    EXPECT_EQ(parse_board_file("OSO\nO#O", "#").names.size(), 1U);
    EXPECT_EQ(parse_board_file("ABC\nDEF").board, Board(2, 3));
}

TEST(BoardForms, NeverLoseARowAsATitle) {
    for (const auto& fault : Pairs{{"□□□□\n....", "--hole-marks"},
                                   {"s..e\n....", "line 1"},
                                   {"S.E\n....", "line 2 has 4 cells"},
                                   {"oooo\n....", "--hole-marks"},
                                   {"rnbqk\n.....", "line 1"},
                                   {"MAZE\n....", "a title or a row"},
                                   {"X..X\n....", "stands twice"},
                                   {"x,o,x\n1,1,1", "line 1"},
                                   {"1,,1\n1,,1", "empty cell in column 2"},
                                   {"3 4\n....\n....", "not the size of the 2x4 board"},
                                   {"[[1,1],\n oops\n [1,1]]", "line 2"},
                                   {"[[1,1],\n [1,1]", "line 1"},
                                   {"[.][#][.]", "line 1"},
                                   {"..\n..\nThe end", "line 3"}}) {
        EXPECT_THAT([&] { parse_board_drawing(fault.first); },
                    testing::ThrowsMessage<InputError>(HasSubstr(fault.second)))
            << fault.first;
    }
}

TEST(BoardForms, SayWhatTheySkipped) {
    for (const auto& note : Pairs{{"My board\n..\n..", "line 1 'My board'"},
                                  {"..\n..\n\n..\n..", "line 3 is blank"},
                                  {"1,1\n,\n1,1", "empty row on line 2"},
                                  {",1,1\n,1,1", "columns at the left"},
                                  {"1,1,\n1,1,", "columns at the right"}}) {
        EXPECT_THAT(parse_board_file(note.first).notes, Contains(HasSubstr(note.second)));
    }
    EXPECT_THAT(parse_board_file("\n..\n..\n\n").notes, testing::IsEmpty());
}

TEST(BoardForms, ArePartedByBlankLinesAndTitles) {
    const test::TemporaryDirectory folder;
    detail::write_file(folder.path() / "b", [](std::ostream& out) {
        out << "First\n\n..\n..\n\n....\n.#..\n...#\nBoard 3\n...\n2 1\n.\n.\n";
    });
    const std::vector<BoardFile> boards = read_boards(folder.path() / "b");
    ASSERT_EQ(boards.size(), 4U);
    EXPECT_EQ(boards[0].title, "First");
    EXPECT_EQ(boards[1].board, notched());
    EXPECT_EQ(boards[1].line, 6U);
    EXPECT_EQ(boards[2].board, Board(1, 3));
    EXPECT_EQ(boards[3].board, Board(2, 1));
}

}  // namespace
}  // namespace knightgraph
