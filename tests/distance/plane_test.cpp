// Closed forms, cone tables and routes, held to searches and, far out, to each other.
#include "knightgraph/distance/plane.hpp"

#include <numeric>

#include "common/boards.hpp"
#include "distance/oracle.hpp"
#include "knightgraph/distance/detail/region.hpp"
#include "knightgraph/distance/plane_field.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::test {
namespace {

using detail::ConeTable;
using detail::Offset;
using detail::PlaneField;
using detail::Wide;

Integer shown(std::optional<Wide> moves) { return detail::to_integer(moves.value_or(-1)); }

Square any_square(std::mt19937_64& random) {
    const auto coordinate = [&] { return static_cast<std::int64_t>(random()) >> (random() % 64); };
    const std::int64_t x = coordinate();
    return {x, coordinate()};
}

/// The length of a route, after checking that it is made of the piece's moves and ends at `offset`.
std::optional<Wide> checked_length(const std::optional<detail::PlaneRoute>& route,
                                   const Piece& piece, Offset offset) {
    if (!route) {
        return std::nullopt;
    }
    for (const detail::Run& run : *route) {
        EXPECT_TRUE(run.count >= 0 && std::ranges::count(piece.moves(), run.move) == 1);
        offset = {offset.x - run.count * run.move.x, offset.y - run.count * run.move.y};
    }
    EXPECT_TRUE(offset.x == 0 && offset.y == 0);
    return detail::route_length(*route);
}

TEST(KnightDistance, AgreesWithThePlainSearch) {
    const Eigen::MatrixXi expected = true_distances(Board(141, 141), {70, 70}, {});
    for (std::int64_t y = -60; y <= 60; ++y) {
        for (std::int64_t x = -60; x <= 60; ++x) {
            ASSERT_EQ(knight_distance({0, 0}, {x, y}), expected(70 + y, 70 + x)) << x << "," << y;
        }
    }
}

TEST(KnightDistance, AgreesWithTheConeTableAtAnySquares) {
    const ConeTable table{Piece()};
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 5000; ++trial) {
        const Square from = any_square(random);
        const Square to = any_square(random);
        ASSERT_EQ(knight_distance(from, to),
                  shown(table.distance(detail::offset_between(from, to))));
    }
    // 2^64 - 1 is a multiple of 3, and two moves gain 3,3.
    EXPECT_EQ(knight_distance({INT64_MIN, INT64_MIN}, {INT64_MAX, INT64_MAX}), UINT64_MAX / 3 * 2);
}

TEST(ConeTable, HoldsForEveryLeaperUpToTwelve) {
    std::mt19937_64 random(2);
    int leapers = 0;
    for (std::int64_t b = 2; b <= 12; ++b) {
        for (std::int64_t a = 1; a < b; ++a) {
            if (std::gcd(a, b) != 1) {
                continue;
            }
            ++leapers;
            const Piece piece(a, b);
            SCOPED_TRACE(piece.name());
            const ConeTable table(piece);
            const PlaneField searched({700, 700}, piece, {});
            for (int trial = 0; trial < 300; ++trial) {
                const std::int64_t range = trial % 2 == 0 ? 30 : 700;
                const Square near{between(random, -range, range), between(random, -range, range)};
                const int expected = searched.at(PlaneField::folded(near));
                ASSERT_EQ(shown(table.distance({near.x, near.y})), expected) << near;
                for (const Square square : {near, any_square(random)}) {
                    const Offset p{square.x, square.y};
                    ASSERT_EQ(shown(checked_length(detail::leaper_route({a, b}, p), piece, p)),
                              shown(table.distance(p)))
                        << square;
                }
            }
        }
    }
    EXPECT_EQ(leapers, 45);
}

TEST(ConeTable, HasTheLeastThresholdAndRejectsASmallerOne) {
    for (const char* name : {"knight", "camel", "zebra", "3,4", "king+knight", "2,4"}) {
        SCOPED_TRACE(name);
        const ConeTable table(parse_piece(name));
        const std::int64_t threshold = table.threshold();
        EXPECT_TRUE(table.extends_from(threshold));
        EXPECT_TRUE(threshold == 0 || !table.extends_from(threshold - 1));

        const PlaneField searched({128, 128}, table.piece(), {});
        std::int64_t needed = 0;
        for (const detail::Cone& cone : table.cones()) {
            for (std::int64_t cell = 0; cell < 201 * 201; ++cell) {
                const Square p{cell % 201 - 100, cell / 201 - 100};
                const int here = searched.at(PlaneField::folded(p));
                if (cone.scaled_alpha(p) >= 0 && cone.scaled_beta(p) >= 0 && here >= 0 &&
                    searched.at(PlaneField::folded(p + cone.u)) != here + 1) {
                    needed = std::max(needed, cone.scaled_alpha(p) / cone.determinant() + 1);
                }
            }
        }
        EXPECT_EQ(threshold, needed);
    }
}

TEST(ConeTable, RefusesAPieceThatIsTooLong) {
    EXPECT_THROW(ConeTable(Piece(999'999, 1'000'000)), LimitError);
    EXPECT_THROW(ConeTable(Piece(30, 31)), LimitError);
}

TEST(PlaneMetric, AgreesWithSearchForAnyPiece) {
    std::mt19937_64 random(3);
    std::vector<Piece> pieces{{0, 1},  {1, 1},   {0, 3},   {4, 6},
                              {1, 13}, {20, 21}, {15, 37}, {26, 40}};
    for (int trial = 0; trial < 40; ++trial) {
        pieces.push_back(random_piece(random));
    }
    for (const Piece& piece : pieces) {
        SCOPED_TRACE(piece.name());
        const detail::PlaneMetric metric(piece);
        const PlaneField searched({300, 300}, piece, {});
        for (int trial = 0; trial < 300; ++trial) {
            const std::int64_t range = trial % 2 == 0 ? 12 : 300;
            const Square p{between(random, -range, range), between(random, -range, range)};
            const int expected = searched.at(PlaneField::folded(p));
            ASSERT_EQ(shown(metric.distance({p.x, p.y})), expected) << p;
            ASSERT_EQ(shown(checked_length(metric.route({p.x, p.y}), piece, {p.x, p.y})), expected);
        }
    }
}

TEST(PlaneMetric, MeetsTheConditionsOfADistanceForALongLeaper) {
    const Piece piece(1009, 2500);
    const detail::PlaneMetric metric(piece);
    std::mt19937_64 random(4);
    for (int trial = 0; trial < 20; ++trial) {
        const Square p = any_square(random);
        const Wide here = checked_length(metric.route({p.x, p.y}), piece, {p.x, p.y}).value();
        for (const Square move : piece.moves()) {
            const Wide there = metric.distance({Wide{p.x} + move.x, Wide{p.y} + move.y}).value();
            ASSERT_EQ(shown(detail::magnitude(here - there)), 1) << p;
        }
    }
}

TEST(PlaneField, HasAWideEnoughMargin) {
    for (const Piece& piece : {Piece(), Piece(3, 4), Piece(1, 8), Piece(7, 8)}) {
        const Eigen::MatrixXi expected = true_distances(Board(201, 201), {100, 100}, piece);
        for (std::int64_t x = 0; x <= 6; ++x) {
            for (std::int64_t y = 0; y <= x; ++y) {
                EXPECT_EQ(PlaneField({x, y}, piece, {}).at({x, y}), expected(100 + y, 100 + x));
            }
        }
    }
}

TEST(Unbounded, EveryMethodAgreesWithALargeBoard) {
    std::mt19937_64 random(5);
    const Board board(130, 130);
    for (int trial = 0; trial < 60; ++trial) {
        const Piece piece = random_piece(random);
        const Unbounded kind = trial % 3 == 0 ? Unbounded::plane : Unbounded::quadrant;
        const Square shift = kind == Unbounded::plane ? Square{55, 55} : Square{0, 0};
        const Square from{between(random, 0, 3), between(random, 0, 3)};
        const Eigen::MatrixXi expected = true_distances(board, from + shift, piece);
        for (const std::int64_t range : {2, 2, 4, 4, 20, 20}) {
            const Square to{between(random, 0, range), between(random, 0, range)};
            SCOPED_TRACE(piece.name() + " " + to_string(from) + " " + to_string(to));
            const int length = expected(to.y + shift.y, to.x + shift.x);
            for (const Method method : {Method::automatic, Method::search, Method::reference}) {
                ASSERT_EQ(distance(kind, to, from, piece, {.method = method}).value_or(-1), length);
                auto path = shortest_path(kind, from, to, piece, {.method = method});
                for (Square& square : path) {
                    square = square + shift;
                }
                expect_path(path, board, piece, from + shift, to + shift, length);
            }
        }
    }
}

TEST(Region, DecidesOnlyWhatIsTrue) {
    std::mt19937_64 random(6);
    int decided = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Board board(between(random, 1, 40), between(random, 1, 40));
        const Piece piece = random_piece(random);
        const Square from = trial % 2 == 0 ? Square{0, 0} : random_square(random, board);
        const Square to = random_square(random, board);
        const auto found = detail::route_within(detail::Region::of(board), from, to, piece, {});
        decided += found.is_decided ? 1 : 0;
        if (found.is_decided) {
            expect_path(
                found.route ? detail::squares_of(*found.route, from) : std::vector<Square>{}, board,
                piece, from, to, true_distances(board, from, piece)(to.y, to.x));
        }
    }
    EXPECT_EQ(decided, 300);
}

TEST(Region, AnswersOnVastBoards) {
    const Piece zebra(2, 3);
    const Board large(2100, 2100);
    for (const Square to : {Square{1, 1}, {2099, 2099}, {2099, 0}, {0, 2098}}) {
        const auto length = distance(large, {0, 0}, to, zebra, {.method = Method::search});
        expect_path(shortest_path(large, {0, 0}, to, zebra), large, zebra, {0, 0}, to, *length);
    }
    // Two moves gain 5,5, and no move gains more than 5 in all.
    const std::int64_t far = 1'000'000'000;
    EXPECT_EQ(distance(Board(far + 1, far + 1), {0, 0}, {far, far}, zebra), far / 5 * 2);
    EXPECT_EQ(distance(Unbounded::quadrant, {0, 0}, {1, 1}), Integer(4));
    for (const Square to : {Square{INT64_MAX, 0}, {1, INT64_MAX}, {INT64_MAX, INT64_MAX}}) {
        EXPECT_EQ(distance(Unbounded::quadrant, {0, 0}, to), Integer(knight_distance({0, 0}, to)));
    }
}

TEST(Unbounded, HandlesTheEndsOfSixtyFourBits) {
    const Square least{INT64_MIN, INT64_MIN};
    const Square most{INT64_MAX, INT64_MAX};
    EXPECT_EQ(distance(Unbounded::plane, least, most, Piece(0, 1)), 2 * Integer(UINT64_MAX));
    EXPECT_EQ(distance(Unbounded::plane, least, {INT64_MAX, 0}, Piece(1, 3)), std::nullopt);
    EXPECT_EQ(shortest_path(Unbounded::plane, most, most - Square{4, 3}).size(), 4U);
    for (const Method method : {Method::automatic, Method::search}) {
        const Control control{.method = method};
        EXPECT_EQ(distance(Unbounded::plane, most, most - Square{1, 1}, {}, control), Integer(2));
        EXPECT_THROW(shortest_path(Unbounded::plane, most, most - Square{1, 1}, {}, control),
                     LimitError);
    }
}

}  // namespace
}  // namespace knightgraph::test
