#include "common/boards.hpp"

#include <set>

#include "knightgraph/board/symmetry.hpp"

namespace knightgraph::test {
namespace {

/// Not a standard distribution, whose values differ between standard libraries.
std::int64_t below(std::mt19937_64& random, std::int64_t bound) {
    return static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(bound));
}

Leap random_leap(std::mt19937_64& random) {
    const std::int64_t b = 1 + below(random, 4);
    return {below(random, b + 1), b};
}

}  // namespace

std::vector<Board> small_boards() {
    return {{1, 1},  {1, 2}, {1, 7}, {6, 1}, {2, 2}, {2, 3}, {3, 2}, {2, 5},
            {2, 10}, {9, 2}, {3, 3}, {3, 4}, {3, 5}, {7, 3}, {4, 4}, {4, 5},
            {6, 4},  {5, 5}, {5, 6}, {6, 6}, {7, 5}, {7, 7}, {8, 8}};
}

Board random_board(std::mt19937_64& random, int max_side) {
    const std::int64_t rows = 1 + below(random, max_side);
    const std::int64_t columns = below(random, 3) == 0 ? rows : 1 + below(random, max_side);
    Board full(rows, columns,
               below(random, 2) == 0 ? Wrap::none : static_cast<Wrap>(1 + below(random, 2)));
    if (below(random, 2) == 0) {
        return full;
    }
    const auto symmetries = detail::symmetries(full, {});
    std::vector<detail::Symmetry> kept;
    for (std::int64_t count = below(random, 3); count > 0; --count) {
        kept.push_back(symmetries[random() % symmetries.size()]);
    }
    std::set<Square> holes;
    for (std::int64_t count = 1 + below(random, 1 + full.area() / 6); count > 0; --count) {
        holes.insert(full.square(below(random, full.area())));
    }
    for (std::size_t before = 0; before != holes.size();) {
        before = holes.size();
        for (const Square hole : std::set(holes)) {
            for (const auto& symmetry : kept) {
                holes.insert(symmetry.apply(full, hole));
            }
        }
    }
    if (std::ssize(holes) == full.area()) {
        return full;
    }
    return full.with_holes(std::vector(holes.begin(), holes.end()));
}

Piece random_piece(std::mt19937_64& random) {
    std::vector<Leap> leaps{below(random, 3) == 0 ? Leap{1, 2} : random_leap(random)};
    if (below(random, 4) == 0) {
        leaps.push_back(random_leap(random));
    }
    return Piece(leaps);
}

std::pair<Board, Piece> random_setting(std::mt19937_64& random, int max_side) {
    const auto part = [&] {
        const Square move{1 + below(random, 3), below(random, 7) - 3};
        switch (below(random, 6)) {
            case 0:
                return Piece::turn(move.x, move.y);
            case 1:
                return Piece::step(move.x, move.y);
            case 2:
                return Piece::step(move.y, move.x);
            case 3:
                return Piece::rider(below(random, 2), move.x / 2 + 1);
            case 4:
                return below(random, 2) == 0 ? parse_piece("hex_knight") : Piece();
            default:
                return random_piece(random);
        }
    };
    Piece piece = part();
    while (below(random, 3) == 0) {
        piece = piece + part();
    }
    Board board = random_board(random, max_side);
    const std::int64_t kind = below(random, 6);
    if (kind == 0 && board.contains({0, 0})) {
        board = triangle(board);
    } else if (kind == 1 && detail::symmetries(Board(), piece).size() == 8) {
        const std::int64_t layers = board.rows() % 2 == 0 ? 2 : board.rows();
        board = board.with_wrap(Wrap::none).with_layers(layers);
    }
    return {board, piece};
}

}  // namespace knightgraph::test
