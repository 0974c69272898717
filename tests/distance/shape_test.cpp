// The infinite board in other shapes and for pieces with fewer symmetries, held to a plain search
// of a finite board that is far wider than any of the paths.
#include "distance/oracle.hpp"
#include "knightgraph/claim/evaluate.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::test {
namespace {

struct NamedShape {
    const char* text;
    bool (*holds)(Square);
};

constexpr std::array<NamedShape, 6> shapes{
    {{"", [](Square) { return true; }},
     {"row >= 0", [](Square s) { return s.y >= 0; }},
     {"row >= 0 and row <= column", [](Square s) { return s.y >= 0 && s.y <= s.x; }},
     {"abs(column) + abs(row) <= 5", [](Square s) { return std::abs(s.x) + std::abs(s.y) <= 5; }},
     {"column * row >= 0", [](Square s) { return s.x * s.y >= 0; }},
     // A wall, round whose end a path leaves the first window that is searched.
     {"column < 1 or column > 4 or abs(row) > 36",
      [](Square s) { return s.x < 1 || s.x > 4 || std::abs(s.y) > 36; }}}};

constexpr Square centre{60, 60};

Board wide_board(bool (*holds)(Square)) {
    return Board(121, 121).with_shape([&](Square square) { return holds(square - centre); });
}

TEST(ShapedPlane, PathsAgreeWithAWideBoard) {
    std::mt19937_64 random(1);
    for (const NamedShape& shape : shapes) {
        const Board board = wide_board(shape.holds);
        for (const char* name : {"knight", "camel", "turn(2,1)", "hex_knight"}) {
            const Piece piece = parse_piece(name);
            const Eigen::MatrixXi moves =
                distance_matrix(board, centre, piece, {Method::reference});
            for (int trial = 0; trial < 12; ++trial) {
                const Square to{between(random, -8, 8), between(random, -8, 8)};
                SCOPED_TRACE(std::string(shape.text) + " " + name + " " + to_string(to));
                const Control control{trial % 2 == 0 ? Method::automatic : Method::search};
                if (!shape.holds(to)) {
                    EXPECT_THROW(distance(InfiniteShape{shape.holds}, {}, to, piece), InputError);
                    continue;
                }
                auto path = shortest_path(InfiniteShape{shape.holds}, {}, to, piece, control);
                for (Square& square : path) {
                    square = square + centre;
                }
                expect_path(path, board, piece, centre, centre + to,
                            moves(centre.y + to.y, centre.x + to.x));
            }
        }
    }
}

TEST(ShapedPlane, QuantitiesAgreeWithAWideBoard) {
    for (const NamedShape& shape : shapes) {
        for (const char* name : {"knight", "turn(2,1)", "step(1,0)+step(1,2)"}) {
            SCOPED_TRACE(std::string(shape.text) + " " + name);
            Context context{.piece = parse_piece(name)};
            context.shape = shape.text;
            const Board board = wide_board(shape.holds);
            const Eigen::MatrixXi moves =
                distance_matrix(board, centre, context.piece, {Method::reference});
            const auto value = [&](const std::string& formula) {
                return evaluate(formula, {context}).to_int64().value_or(-1);
            };
            EXPECT_EQ(value("sphere(7)"), (moves.array() == 7).count());
            EXPECT_EQ(value("ball(4)"), (moves.array() >= 0 && moves.array() <= 4).count());
            for (const Square to : {Square{5, 0}, Square{-3, 1}, Square{2, -4}, Square{1, 1}}) {
                EXPECT_EQ(value("distance(" + to_string(to) + ")"),
                          moves(centre.y + to.y, centre.x + to.x));
            }
        }
    }
}

TEST(ShapedPlane, FarSquaresAreRoutedAndOpenQuestionsRefused) {
    const InfiniteShape upper{shapes[1].holds};
    EXPECT_EQ(distance(upper, {}, {40'000, 0}), 20'000);
    EXPECT_THROW(distance(upper, {}, {1'000'000'000, 0}), LimitError);
    EXPECT_THROW(distance(upper, {}, {1, 2}, parse_piece("rook")), InputError);
    EXPECT_THROW(distance(Unbounded::plane, {}, {1, 2}, parse_piece("empress")), InputError);
}

TEST(FewerSymmetries, ConeTablesAgreeWithTheSearch) {
    std::mt19937_64 random(2);
    for (const char* name :
         {"turn(2,1)", "turn(3,2)+step(1,0)", "hex_knight", "step(2,1)", "step(2,-1)+step(1,-2)",
          "step(1,0)+step(3,1)+step(0,2)", "knight+step(3,1)", "step(2,0)+step(3,0)"}) {
        const Piece piece = parse_piece(name);
        const Eigen::MatrixXi plane = distance_matrix(Board(241, 241), {120, 120}, piece);
        for (int trial = 0; trial < 300; ++trial) {
            const Square to{between(random, -100, 100),
                            trial % 9 == 0 ? 0 : between(random, -100, 100)};
            ASSERT_EQ(distance(Unbounded::plane, {}, to, piece).value_or(-1),
                      plane(120 + to.y, 120 + to.x))
                << name << " " << to;
        }
        const Eigen::MatrixXi corner = distance_matrix(Board(80, 80), {1, 0}, piece);
        for (int trial = 0; trial < 30; ++trial) {
            const Square to{between(random, 0, 9), between(random, 0, 9)};
            const Control control{trial % 2 == 0 ? Method::automatic : Method::search};
            ASSERT_EQ(distance(Unbounded::quadrant, {1, 0}, to, piece, control).value_or(-1),
                      corner(to.y, to.x))
                << name << " " << to;
        }
    }
    // The one-handed knight's moves are the axes of a square lattice.
    const std::int64_t far = 1'000'000'000'000;
    EXPECT_EQ(distance(Unbounded::plane, {}, {2 * far - 7, far + 14}, Piece::turn(2, 1)), far + 7);
}

}  // namespace
}  // namespace knightgraph::test
