#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "knightgraph/support/error.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knightgraph {
namespace {

using testing::HasSubstr;

const std::vector<Square> tour_3x4{{0, 0}, {2, 1}, {0, 2}, {1, 0}, {3, 1}, {1, 2},
                                   {2, 0}, {3, 2}, {1, 1}, {3, 0}, {2, 2}, {0, 1}};

// The tour a square at a time, with S, X and Y in `pattern` replaced.
std::string listed(const std::string& pattern, std::int64_t first_step = 1,
                   std::int64_t origin = 0) {
    std::string text;
    for (const Square square : tour_3x4) {
        for (const char c : pattern) {
            const std::int64_t value =
                c == 'S' ? first_step : (c == 'X' ? square.x : square.y) + origin;
            text += c == 'S' || c == 'X' || c == 'Y' ? std::to_string(value) : std::string(1, c);
        }
        ++first_step;
    }
    return text;
}

std::string fault_of(const std::string& text) { return verify_tour(parse_tour(text)).fault; }

TEST(ParseTour, ReadsEveryForm) {
    const std::string chess = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2";
    for (const std::string& text : std::vector<std::string>{
             "step,x,y\n" + listed("S,X,Y\n"),
             "\xEF\xBB\xBFMy tour, 3x4\r\n\r\n Row ; Column ; Step \r\n" + listed("Y;X;S\r\n", 0),
             "x\ty\n" + listed("X.0\tY.0\n") + "made in 2020\n",
             listed("S,X,Y\n"),
             listed("X.000000e+00 Y.000000e+00\n"),
             listed("X Y S\n", 0),
             listed("X,Y\n"),
             listed("X,Y "),
             listed("X Y\n", 1, 1),
             "step,square\n" + listed("S,\"X,Y\"\n"),
             "tour = [" + listed("(X, Y), ") + "]\n",
             "{" + listed("{X, Y},\n", 1, 1) + "}\n",
             "Tour from (0, 0)\n" + listed("step S: (X, Y)\n"),
             chess,
             "From a1\nA1-C2-A3-B1-D2-B3\nC1-D3-B2-D1-C3-A2\n",
             "1. Na1 Nc2 2. Na3 Nb1 3. Nd2 Nb3 4. Nc1 Nd3 5. Nb2 Nd1 6. Nc3 Na2",
             "1,4,7,10\n12,9,2,5\n3,6,11,8\n",
             "Steps\n 0  3  6  9\n11  8  1  4\n\n 2  5 10  7\n",
             "[[ 1  4  7 10]\n [12  9  2  5]\n [ 3  6 11  8]]\n",
             "[[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]",
             ",0,1,2,3\n0,1,4,7,10\n1,12,9,2,5\n2,3,6,11,8\n",
             ";a;b;c;d\n1;1;4;7;10\n2;12;9;2;5\n3;3;6;11;8\n",
             "+--+--+--+--+\n| 1| 4| 7|10|\n+--+--+--+--+\n|12| 9| 2| 5|\n| 3| 6|11| 8|\n",
             "1,4,7,10,,\n12,9,2,5,,\n3,6,11,8,,\n"}) {
        SCOPED_TRACE(text);
        SavedTour tour;
        EXPECT_NO_THROW(tour = parse_tour(text));
        EXPECT_EQ(tour.squares, tour_3x4);
        EXPECT_EQ(tour.board, Board(3, 4));
        EXPECT_EQ(verify_tour(tour).fault, "");
    }
}

// The tour a move at a time: A and B in `pattern` are its ends, as `name` spells them.
template <typename Name>
std::string moves(const std::string& pattern, const Name& name) {
    std::string text;
    for (std::size_t i = 1; i < tour_3x4.size(); ++i) {
        for (const char c : pattern) {
            text += c == 'A' || c == 'B' ? name(tour_3x4[i - (c == 'A' ? 1 : 0)])
                                         : (c == 'S' ? std::to_string(i) : std::string(1, c));
        }
    }
    return text;
}

std::string chess_name(Square at) {
    return {static_cast<char>('a' + at.x), static_cast<char>('1' + at.y)};
}
std::string pair_name(Square at) { return to_string(at); }
std::string number_name(Square at) { return std::to_string(4 * at.y + at.x); }

TEST(ParseTour, ReadsLabelsMovesNumbersAndDiagrams) {
    for (const std::string& text : std::vector<std::string>{
             "Start: a1\nPath: a1 c2 a3 b1 \\\nd2 b3 c1 d3 \\\nb2 d1 c3 a2",
             "Tour 1: a1 → c2 → a3 → b1 → d2 → b3 → c1 → d3 → b2 → d1 → c3 → a2",
             "Route a1 c2 a3 b1 d2 b3\nc1 d3 b2 d1 c3 a2",
             "tour = ['a1', 'c2', 'a3', 'b1', 'd2', 'b3', 'c1', 'd3', 'b2', 'd1', 'c3', 'a2']",
             "Path: " + listed("(X, Y) -> "),
             "[" + listed("(X,\nY), ") + "]",
             moves("A-B\n", chess_name),
             moves("AB ", chess_name),
             moves("S. NA-B\n", chess_name),
             moves("Move S: from A to B\n", chess_name),
             "from,to\n" + moves("A,B\n", chess_name),
             moves("(A) -> (B)\n", pair_name),
             moves("A,B\n", pair_name),
             moves("A-B\n", number_name),
             moves("A B\n", number_name),
             "0 6 8 1 7 9 2 11 5 3 10 4",
             "Path: 1 -> 7 -> 9 -> 2 -> 8 -> 10 -> 3 -> 12 -> 6 -> 4 -> 11 -> 5",
             "[0, 6, 8, 1, 7, 9, 2,\n 11, 5, 3, 10, 4]",
             "0\n" + moves("B\n", number_name),
             "step,square\n0,0\n" + moves("S,B\n", number_name),
             "   a b c d\n3 | 3 6 11 8| 3\n2 |12 9 2 5| 2\n1 | 1 4 7 10| 1\n   a b c d",
             "3 6 11 8 3\n12 9 2 5 2\n1 4 7 10 1\n1 2 3 4",
             "  0 1 2 3\n0 1 4 7 10\n1 12 9 2 5\n2 3 6 11 8\n  0 1 2 3",
             "d c b a\n1 10 7 4 1\n2 5 2 9 12\n3 8 11 6 3",
             "V1,V2,V3,V4\n1,4,7,10\n12,9,2,5\n3,6,11,8",
             "1 4 7 10 A\n12 9 2 5 B\n3 6 11 8 C",
             "| |a|b|c|d|\n|-|-|-|-|-|\n|3|3|6|11|8|\n|2|12|9|2|5|\n|1|1|4|7|10|",
             "1: 0 6 8 1 7 9 2 11 5 3 10 4",
             "A 1 4 7 10\nB 12 9 2 5\nC 3 6 11 8",
             "┌──┬──┐\n3│3│6│11│8│\n├──┼──┤\n2│12│9│2│5│\n1│1│4│7│10│\n└──┴──┘\n a b c d",
             "1 & 4 & 7 & 10 \\\\\n12 & 9 & 2 & 5 \\\\\n3 & 6 & 11 & 8"}) {
        SCOPED_TRACE(text);
        SavedTour tour;
        EXPECT_NO_THROW(tour = parse_tour(text, Board(3, 4)));
        EXPECT_EQ(tour.squares, tour_3x4);
        EXPECT_EQ(verify_tour(tour).fault, "");
    }
}

TEST(ParseTour, PartsSeveralTours) {
    const std::string chess = "a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2\n";
    const std::string matrix = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";
    for (const std::string& one : std::vector<std::string>{
             chess, "Path: " + chess, matrix, matrix + "\n", "Solution 1\n" + matrix,
             "0 1 2 3\n" + matrix + "\n", "1 12 3\n4 9 6\n7 2 11\n10 5 8\n\n", listed("S,X,Y\n"),
             "step,x,y\n" + listed("S,X,Y\n"), listed("X Y\n") + "\n", listed("X Y\n"),
             listed("(X,Y) ") + "\n", moves("A-B\n", chess_name) + "\n",
             "[[1,4,7,10],[12,9,2,5],[3,6,11,8]]\n"}) {
        SCOPED_TRACE(one);
        std::vector<SavedTour> tours;
        EXPECT_NO_THROW(tours = parse_tours(std::string(one).append(one).append(one)));
        EXPECT_EQ(tours.size(), 3U);
        for (const SavedTour& tour : tours) {
            EXPECT_EQ(verify_tour(tour).fault, "");
        }
    }
    const auto tours = parse_tours("a1 c2 a3 b1 d2 b3 c1 d3\n" + chess);
    ASSERT_EQ(tours.size(), 2U);
    EXPECT_THAT(verify_tour(tours[0]).fault, HasSubstr("never visited"));
    EXPECT_EQ(fault_of(chess + chess), "line 2 starts another tour");
}

TEST(ParseTour, TellsSquareNumbersInTheBoardsShapeFromSteps) {
    const std::vector<Square> tour = find_tour(Board(8, 8)).squares;
    std::string text;
    for (std::size_t i = 0; i < tour.size(); ++i) {
        text += std::to_string(8 * tour[i].y + tour[i].x) + (i % 8 == 7 ? "\n" : " ");
    }
    EXPECT_EQ(parse_tour(text).squares, tour);
}

TEST(ParseTour, SkipsNothingInSilence) {
    EXPECT_THAT(parse_tour("Start: a1\na1 c2 a3").notes, testing::Contains(HasSubstr("line 1")));
    for (const char* text : {"a1 c2 a3 b1 d2 ?\nb3 c1 d3", "a1 c2 a3\nb1 d2 b3 and c1",
                             "(0,0) (2,1) (0,2?) (1,0)", "0 6 8 1 7 9 2 11 5 3 10 4"}) {
        EXPECT_THROW(parse_tour(text), InputError) << text;
    }
    EXPECT_EQ(fault_of("a1-c2\nc2-a3\na3-b1\nd2-b3\nb3-c1"),
              "line 4: the move starts at 3,1, but the last ended at 1,0");
}

TEST(ParseTour, AMatrixThreeWideIsNoList) {
    const SavedTour tour = parse_tour("1,12,3\n4,9,6\n7,2,11\n10,5,8\n");
    EXPECT_EQ(tour.board, Board(4, 3));
    EXPECT_EQ(verify_tour(tour).fault, "");
}

TEST(ParseTour, AnEmptyCellIsAHoleOnlyIfTheBoardSaysSo) {
    const std::string ring = "1,4,7\n6,,2\n3,8,5\n";
    const std::vector<Square> centre{{1, 1}};
    EXPECT_THAT(fault_of(ring), HasSubstr("square 1,1 is never visited"));
    EXPECT_TRUE(verify_tour(parse_tour(ring, Board(3, 3).with_holes(centre))).closed);
}

TEST(ParseTour, NamesWhatItCannotRead) {
    const auto refused = [](const std::string& text, const std::string& cause) {
        EXPECT_THAT([&] { parse_tour(text); },
                    testing::ThrowsMessage<InputError>(HasSubstr(cause)));
    };
    refused("", "no tour found");
    refused("step,y\n1,0\n2,1\n", "no column x");
    refused("nan,4,7,10\n12,9,2,5\n3,6,11,8\n", "line 1");
    refused("step,x,y\n", "no tour found");
    refused("step,x,y\n1,0,0\n2,two,1\n", "line 3");
    refused("1,4,7,10\n12,9,2\n3,6,11,8\n", "line 2");
    refused("1,4,7,10\n12,9,2,5\n3,6,l1,8\n", "'l1'");
    refused("x,y\n0,0\n9223372036854775807,1\n", "coordinate");
    EXPECT_THROW(parse_tour("1,4,7,10\n12,9,2,5\n3,6,11,8\n", Board(4, 3)), InputError);
}

TEST(VerifyTour, NamesTheFirstFault) {
    EXPECT_EQ(fault_of("1,4,7,10\n12,9,2,5\n6,3,11,8\n"),
              "step 3: 2,1 to 1,2 is not a knight move");
    EXPECT_EQ(fault_of("1,4,7,10\n12,9,2,5\n3,6,13,8\n"), "step 11 is missing");
    EXPECT_EQ(fault_of("1,4,7,10\n5,9,2,5\n3,6,11,8\n"), "step 5 is given to both 0,1 and 3,1");
    EXPECT_EQ(fault_of("0,3,6,9\n9,8,1,4\n5,2,10,7\n"), "step 2: 2,1 to 1,2 is not a knight move");
    EXPECT_EQ(fault_of("a1 c2 a3 c2"), "step 4: 2,1 was already visited at step 2");
    EXPECT_EQ(verify_tour(tour_3x4, Board(3, 3)).fault, "step 5: 3,1 is not a square of 3x3");
    EXPECT_THAT(verify_tour(tour_3x4, Board(1'000'000'000, 1'000'000'000)).fault,
                HasSubstr("square 4,0 is never visited"));
}

TEST(VerifyTour, AClosedTourMayRepeatItsStart) {
    std::vector<Square> squares = find_tour(Board(6, 6)).squares;
    squares.push_back(squares[0]);
    EXPECT_TRUE(verify_tour(squares, Board(6, 6)).closed);
    squares = tour_3x4;
    EXPECT_FALSE(verify_tour(squares, Board(3, 4)).closed);
    squares.push_back(squares[0]);
    EXPECT_THAT(verify_tour(squares, Board(3, 4)).fault, HasSubstr("step 13"));
}

TEST(VerifyTour, ChangingOneSquareIsAlwaysCaught) {
    std::mt19937_64 random(8);
    const Board board(8, 8);
    const std::vector<Square> tour = find_tour(board).squares;
    for (int trial = 0; trial < 500; ++trial) {
        std::vector<Square> changed = tour;
        changed[random() % 64] = board.square(static_cast<std::int64_t>(random() % 64));
        EXPECT_EQ(verify_tour(changed, board).fault.empty(), changed == tour);
    }
}

}  // namespace
}  // namespace knightgraph
