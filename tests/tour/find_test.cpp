#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "common/boards.hpp"
#include "knightgraph/graph/matrices.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/tour/detail/rectangle.hpp"
#include "knightgraph/tour/detail/search.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knightgraph {
namespace {

using testing::HasSubstr;

// Plain backtracking on the stored graph.
bool extends(const Graph& graph, std::vector<Vertex>& path, std::vector<char>& used, bool closed) {
    if (path.size() == num_vertices(graph)) {
        return !closed || (path.size() > 2 && edge(path.back(), path[0], graph).second);
    }
    for (const Vertex v : boost::make_iterator_range(adjacent_vertices(path.back(), graph))) {
        if (used[v] == 0) {
            used[v] = 1;
            path.push_back(v);
            if (extends(graph, path, used, closed)) {
                return true;
            }
            path.pop_back();
            used[v] = 0;
        }
    }
    return false;
}

bool has_tour_from(const Graph& graph, Vertex start, bool closed) {
    std::vector<Vertex> path{start};
    std::vector<char> used(num_vertices(graph), 0);
    used[start] = 1;
    return extends(graph, path, used, closed);
}

// Expects a verdict either way, and checks the tour if there is one.
bool finds(const Board& board, const Piece& piece, const TourOptions& options) {
    SCOPED_TRACE(board.name() + " " + piece.name() + (options.closed ? " closed" : " open") +
                 (options.start ? " from " + to_string(*options.start) : ""));
    const TourResult result = find_tour(board, piece, options);
    EXPECT_NE(result.verdict, TourVerdict::undecided);
    if (result.verdict != TourVerdict::found) {
        EXPECT_NE(result.reason, "");
        return false;
    }
    const TourCheck check = verify_tour(result.squares, board, piece);
    EXPECT_EQ(check.fault, "");
    EXPECT_EQ(std::ssize(result.squares), board.size());
    EXPECT_TRUE(check.closed || !options.closed);
    EXPECT_EQ(result.squares[0], options.start.value_or(result.squares[0]));
    EXPECT_EQ(result.squares.back(), options.finish.value_or(result.squares.back()));
    if (!options.closed && !options.finish && piece.is_knight() &&
        board == Board(board.rows(), board.columns())) {
        // Beside two squares with two moves each, a start is always next to the end.
        const Eigen::MatrixXi degrees = degree_matrix(board);
        const auto cramped =
            std::count_if(piece.moves().begin(), piece.moves().end(), [&](Square move) {
                const auto to = board.step(result.squares[0], move);
                return to && degrees(to->y, to->x) == 2;
            });
        EXPECT_EQ(check.closed, cramped >= 2);
    }
    return true;
}

void expect_backtracking_agrees(const Board& board, const Piece& piece) {
    const Graph graph = knight_graph(board, piece);
    bool any = false;
    for (Vertex v = 0; v < num_vertices(graph); ++v) {
        const bool exists = has_tour_from(graph, v, false);
        any = any || exists;
        EXPECT_EQ(finds(board, piece, {false, graph[v]}), exists)
            << board.name() << " " << graph[v];
    }
    EXPECT_EQ(finds(board, piece, {false}), any) << board.name() << " " << piece.name();
    EXPECT_EQ(finds(board, piece, {true, graph[num_vertices(graph) - 1]}),
              has_tour_from(graph, 0, true))
        << board.name() << " " << piece.name();
}

TEST(FindTour, EveryRectangleUpTo40x40GetsATourOrTheRightRefusal) {
    for (std::int64_t rows = 1; rows <= 40; ++rows) {
        for (std::int64_t columns = 1; columns <= 40; ++columns) {
            const auto [m, n] = std::minmax(rows, columns);
            const bool closed =
                (m * n) % 2 == 0 && m != 1 && m != 2 && m != 4 && (m != 3 || n >= 10);
            const bool open = n == 1 || (m == 3 && (n == 4 || n >= 7)) || (m >= 4 && n >= 5);
            const Board board(rows, columns);
            ASSERT_EQ(finds(board, {}, {true}), closed) << board.name();
            ASSERT_EQ(finds(board, {}, {false}), open) << board.name();
        }
    }
}

TEST(FindTour, AClosedTourStartsAnywhere) {
    for (const Board& board : {Board(3, 14), Board(6, 5), Board(8, 8), Board(13, 12)}) {
        for (std::int64_t v = 0; v < board.size(); ++v) {
            EXPECT_TRUE(finds(board, {}, {true, board.square(v)}));
            EXPECT_TRUE(finds(board, {}, {false, board.square(v)}));
        }
    }
}

// These sides reach every size of the block that holds the start, with and without a seam at each
// of its ends, so that longer boards bring no new block.
TEST(FindTour, EveryStartThatNoTheoremExcludesIsBuiltWithoutSearchingTheBoard) {
    std::vector<Board> boards;
    for (std::int64_t n = 5; n <= 23; ++n) {
        boards.emplace_back(4, n);
        if (n % 2 == 1 && n >= 9) {
            boards.emplace_back(3, n);
        }
        for (std::int64_t m = 5; n % 2 == 1 && m <= n; m += 2) {
            if (m <= 7 || m == n || n == 23) {
                boards.emplace_back(m, n);
            }
        }
    }
    for (const Board& board : boards) {
        for (std::int64_t v = 0; v < board.size(); ++v) {
            const TourOptions options{false, board.square(v)};
            if (!detail::rectangle_obstacle(board, options)) {
                const auto squares = detail::build_rectangle_tour(board, options, {});
                ASSERT_EQ(verify_tour(squares, board).fault, "")
                    << board.name() << " from " << *options.start;
                ASSERT_EQ(squares[0], *options.start);
            }
        }
    }
}

TEST(FindTour, AgreesWithBacktrackingOnSmallRectangles) {
    for (std::int64_t rows = 1; rows <= 8; ++rows) {
        for (std::int64_t columns = 1; columns <= 8 && rows * columns <= 24; ++columns) {
            expect_backtracking_agrees(Board(rows, columns), {});
        }
    }
}

TEST(FindTour, AgreesWithBacktrackingWithHolesWrapsAndOtherPieces) {
    std::mt19937_64 random(6);
    for (int trial = 0; trial < 600; ++trial) {
        const Board board = test::random_board(random, 5);
        const Piece piece = trial % 2 == 0 ? Piece() : test::random_piece(random);
        if (board.size() > 0 && board.size() <= (piece.is_knight() ? 15 : 10)) {
            expect_backtracking_agrees(board, piece);
        }
    }
}

TEST(FindTour, EachSearchAloneAgreesWithBacktracking) {
    std::mt19937_64 random(7);
    const Control control;
    std::array<int, 3> patched{};
    for (int trial = 0; trial < 3000; ++trial) {
        const Board board = test::random_board(random, 5);
        const Piece piece = trial % 2 == 0 ? Piece() : Piece(0, 1);
        const CompactGraph graph(board, piece, control);
        const detail::Colouring colouring = detail::colour_graph(graph);
        if (board.size() < 3 || board.size() > 18 || colouring.unreached != detail::no_node) {
            continue;
        }
        const bool exists = has_tour_from(knight_graph(board, piece), 0, true);
        const TourVerdict right = exists ? TourVerdict::found : TourVerdict::impossible;
        EXPECT_EQ(
            detail::search_exhaustively({graph, colouring}, {100'000'000, control}, 1).verdict,
            right);
        const TourVerdict verdict =
            detail::search_by_patching({graph, colouring}, {20'000, control}, 1).verdict;
        EXPECT_THAT(verdict, testing::AnyOf(right, TourVerdict::undecided));
        ++patched.at(static_cast<std::size_t>(verdict));
    }
    EXPECT_GT(patched[0], 20);
    EXPECT_GT(patched[1], 20);
}

// Where the tours from the path so far can end.
void collect_ends(const Graph& graph, Vertex last, std::vector<char>& used, std::size_t left,
                  std::set<Vertex>& ends) {
    used[last] = 1;
    if (left == 0) {
        ends.insert(last);
    }
    for (const Vertex v : boost::make_iterator_range(adjacent_vertices(last, graph))) {
        if (used[v] == 0) {
            collect_ends(graph, v, used, left - 1, ends);
        }
    }
    used[last] = 0;
}

void expect_right_ends(const Board& board, const Piece& piece, Vertex start) {
    const Graph graph = knight_graph(board, piece);
    std::vector<char> used(num_vertices(graph), 0);
    std::set<Vertex> ends;
    collect_ends(graph, start, used, used.size() - 1, ends);
    for (Vertex v = 0; v < used.size(); ++v) {
        const bool closes = ends.contains(v) && used.size() > 2 && edge(start, v, graph).second;
        EXPECT_EQ(finds(board, piece, {.closed = false, .start = graph[start], .finish = graph[v]}),
                  ends.contains(v));
        EXPECT_EQ(finds(board, piece, {.start = graph[start], .finish = graph[v]}), closes);
    }
    EXPECT_EQ(finds(board, piece, {.closed = false, .finish = graph[start]}), !ends.empty());
}

TEST(FindTour, EndsWhereItIsToldOnEveryKindOfBoardAndPiece) {
    for (const Board& board : {Board(1, 1), Board(3, 4), Board(4, 5), Board(3, 7), Board(3, 8)}) {
        for (Vertex start = 0; start < std::min<Vertex>(board.size(), 8); ++start) {
            expect_right_ends(board, {}, start);
        }
    }
    std::mt19937_64 random(14);
    for (int trial = 0; trial < 700; ++trial) {
        const auto [board, piece] = test::random_setting(random, 4);
        if (board.size() <= 8) {
            expect_right_ends(board, piece, random() % board.size());
            expect_backtracking_agrees(board, piece);
        }
    }
}

TEST(FindTour, JoinsTheEndsOfLargeBoards) {
    for (const Board& board : {Board(8, 8), Board(100, 100), Board(3, 60), Board(4, 40)}) {
        EXPECT_TRUE(finds(board, {}, {.closed = false, .start = Square(), .finish = Square{7, 0}}));
    }
}

TEST(FindTour, TheThreeSearchesAgreeOnBoardsWithHoles) {
    const Control control;
    std::array<int, 2> verdicts{};
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        const Board board = Board(5, 6).with_random_holes(static_cast<int>(seed % 9), seed);
        const Piece piece = seed % 5 == 0 ? Piece(0, 1) + Piece::step(1, 1) : Piece();
        const CompactGraph graph(board, piece);
        const detail::Colouring colouring = detail::colour_graph(graph);
        const bool closed = seed % 2 == 0;
        if (colouring.unreached != detail::no_node ||
            (colouring.alternates &&
             std::abs(colouring.count[0] - colouring.count[1]) > (closed ? 0 : 1))) {
            continue;
        }
        const detail::SearchProblem problem{graph, colouring, closed};
        const auto solved = detail::search_by_sat(problem, {UINT64_MAX, control}, 0);
        ASSERT_EQ(solved.verdict,
                  detail::search_exhaustively(problem, {UINT64_MAX, control}, 1).verdict);
        EXPECT_THAT(detail::search_by_patching(problem, {20'000, control}, 1).verdict,
                    testing::AnyOf(solved.verdict, TourVerdict::undecided));
        std::vector<Square> squares;
        squares.reserve(solved.order.size());
        for (const auto v : solved.order) {
            squares.push_back(board.square(v));
        }
        const TourCheck check = verify_tour(squares, board, piece);
        EXPECT_EQ(check.fault.empty() && (check.closed || !closed),
                  solved.verdict == TourVerdict::found);
        ++verdicts.at(static_cast<std::size_t>(solved.verdict));
    }
    EXPECT_GT(std::min(verdicts[0], verdicts[1]), 100);
}

TEST(FindTour, ARoomWithOneDoorHoldsAnEnd) {
    const Board rooms =
        Board(7, 20).with_shape([](Square at) { return at.x % 7 != 6 || at.y == 3; });
    const Piece king = parse_piece("king");
    EXPECT_THAT(find_tour(rooms, king).reason, HasSubstr("only way"));
    EXPECT_THAT(find_tour(rooms, king, {false, Square{9, 0}}).reason, HasSubstr("only way"));
    int obstacles = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const Board board = Board(3, 4).with_random_holes(4, seed);
        const CompactGraph graph(board, king);
        if (detail::colour_graph(graph).unreached != detail::no_node) {
            continue;
        }
        const auto start = static_cast<detail::SquareIndex>(seed % graph.size());
        if (detail::cut_obstacle(board, graph, false, {start, detail::no_node})) {
            EXPECT_FALSE(has_tour_from(knight_graph(board, king), start, false));
            ++obstacles;
        }
    }
    EXPECT_GT(obstacles, 20);
}

TEST(HasTour, NeverTurnsAnOpenQuestionIntoNo) {
    EXPECT_THROW(has_tour(Board(10, 10), parse_piece("zebra"), {true, {}, 100}), Undecided);
    for (std::int64_t rows = 1; rows <= 6; ++rows) {
        for (std::int64_t columns = 1; columns <= 13; ++columns) {
            for (const bool closed : {true, false}) {
                EXPECT_EQ(has_tour({rows, columns}, {}, {closed}),
                          has_tour({rows, columns}, {}, {closed}, {.method = Method::search}));
            }
        }
    }
}

TEST(FindTour, SearchesLargerBoards) {
    const std::vector<Square> holes{{20, 20}, {20, 21}, {40, 7}, {41, 7}};
    for (const bool closed : {true, false}) {
        EXPECT_TRUE(finds(Board(60, 60).with_holes(holes), {}, {closed}));
        EXPECT_TRUE(finds(Board(10, 10), parse_piece("zebra"), {closed}));
        EXPECT_TRUE(finds(Board(9, 10), parse_piece("giraffe"), {closed}));
        EXPECT_TRUE(finds(Board(31, 31), parse_piece("king"), {closed}));
        EXPECT_TRUE(finds(Board(30, 30), parse_piece("wazir"), {closed}));
        EXPECT_TRUE(finds(Board(21, 21, Wrap::torus), {}, {closed}));
        EXPECT_TRUE(finds(Board(4, 4, Wrap::torus), {}, {closed}));
    }
}

TEST(FindTour, GivesTheReason) {
    const std::vector<Square> corners{{0, 0}, {7, 7}};
    EXPECT_THAT(find_tour(Board(999'999'999, 999'999'999)).reason, HasSubstr("both sides are odd"));
    EXPECT_THAT(find_tour(Board(4, 1'000'000'000)).reason, HasSubstr("shorter side is 4"));
    EXPECT_THAT(find_tour(Board(7, 7), {}, {false, Square{0, 1}}).reason, HasSubstr("minority"));
    EXPECT_THAT(find_tour(Board(9, 4), {}, {false, Square{1, 0}}).reason, HasSubstr("outer lines"));
    EXPECT_THAT(find_tour(Board(8, 8).with_holes(corners)).reason, HasSubstr("32 and 30"));
    EXPECT_THAT(find_tour(Board(4, 30, Wrap::cylinder)).reason, HasSubstr("outer lines"));
    EXPECT_THAT(find_tour(Board(8, 8), parse_piece("camel")).reason,
                HasSubstr("cannot be reached"));
}

TEST(FindTour, ASearchThatRunsOutIsUndecided) {
    const TourResult result = find_tour(Board(10, 10), parse_piece("zebra"), {true, {}, 100});
    EXPECT_EQ(result.verdict, TourVerdict::undecided);
    EXPECT_TRUE(result.squares.empty());
}

TEST(FindTour, RefusesAndStops) {
    EXPECT_THROW(find_tour(Board(8, 8), {}, {true, Square{8, 0}}), InputError);
    EXPECT_THROW(find_tour(Board(1'000'000'000, 1'000'000'000)), LimitError);
    EXPECT_THROW(find_tour(Board(100'000, 100'000), Piece(2, 3)), LimitError);
    std::stop_source source;
    source.request_stop();
    EXPECT_THROW(find_tour(Board(8, 8), {}, {}, {.stop = source.get_token()}), Stopped);
}

}  // namespace
}  // namespace knightgraph
