#include "knightgraph/board/symmetry.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <span>

#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

bool keeps_holes(const Board& board, const Symmetry& symmetry) {
    std::int64_t first = 0;
    for (std::uint64_t word : board.hole_bits()) {
        for (; word != 0; word &= word - 1) {
            const std::int64_t cell = first + std::countr_zero(word);
            if (board.contains(
                    symmetry.apply(board, {cell % board.columns(), cell / board.columns()}))) {
                return false;
            }
        }
        first += 64;
    }
    return true;
}

using SquareMap = std::function<Square(Square)>;

bool keeps_moves(std::span<const Square> moves, const SquareMap& image) {
    return std::ranges::all_of(
        moves, [&](Square move) { return std::ranges::find(moves, image(move)) != moves.end(); });
}

/// Each order of a box's axes that keeps its sides, with each choice of axes to reverse.
std::vector<SquareMap> cube_maps(const Board& board) {
    using Cell = std::array<std::int64_t, 3>;
    const Cell sides{board.columns(), board.layer_rows(), board.layers()};
    std::vector<SquareMap> maps;
    std::array<std::size_t, 3> axes{0, 1, 2};
    do {
        const bool fits = sides == Cell{sides[axes[0]], sides[axes[1]], sides[axes[2]]};
        for (unsigned flips = 0; fits && flips < 8; ++flips) {
            maps.emplace_back([=](Square square) {
                Cell at{square.x, square.y % sides[1], square.y / sides[1]};
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    at[axis] = (flips >> axis & 1U) != 0 ? sides[axis] - 1 - at[axis] : at[axis];
                }
                return Square{at[axes[0]], at[axes[2]] * sides[1] + at[axes[1]]};
            });
        }
    } while (std::next_permutation(axes.begin(), axes.end()));
    return maps;
}

/// The hexagon's symmetries that keep the piece. A shape's centre need not be the rectangle's, so
/// each is followed by the one shift that could put the squares back: least square onto least.
std::vector<SquareMap> hexagon_maps(const Board& board, const Piece& piece) {
    std::vector<SquareMap> maps;
    for (int index = 0; index < 12; ++index) {
        const auto turned = [index](Square square) {
            for (int turn = 0; turn < index / 2; ++turn) {
                square = {square.x - square.y, square.x};
            }
            return index % 2 == 0 ? square : Square{square.y, square.x};
        };
        Square least = board.square(0);
        Square least_image = turned(least);
        for (std::int64_t vertex = 1; vertex < board.size(); ++vertex) {
            least = std::min(least, board.square(vertex));
            least_image = std::min(least_image, turned(board.square(vertex)));
        }
        if (keeps_moves(piece.jumps(), turned)) {
            maps.emplace_back([=](Square square) { return turned(square) - least_image + least; });
        }
    }
    return maps;
}

}  // namespace

std::vector<Symmetry> symmetries(const Board& board, const Piece& piece) {
    const bool transposes = board.rows() == board.columns() && board.is_lattice() &&
                            board.repeats_x() == board.repeats_y();
    std::vector<Symmetry> kept{Symmetry{}};
    for (unsigned bits = 1; bits < (transposes ? 8U : 4U); ++bits) {
        const Symmetry symmetry{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
        const auto image = [&](Square move) { return symmetry.apply(move); };
        // Rides always have all eight.
        if ((piece.is_leaper() || keeps_moves(piece.jumps(), image)) &&
            keeps_holes(board, symmetry)) {
            kept.push_back(symmetry);
        }
    }
    return kept;
}

std::vector<Permutation> vertex_symmetries(const Board& board, const Piece& piece) {
    require_memory(48.0 * sizeof(std::uint32_t) * static_cast<double>(board.size()),
                   "the symmetries of " + board.name());
    std::vector<SquareMap> maps;
    if (board.layers() > 1) {
        maps = cube_maps(board);
    } else if (piece.is_hexagonal() && board.wrap() == Wrap::none) {
        maps = hexagon_maps(board, piece);
    } else {
        for (const Symmetry symmetry : symmetries(board, piece)) {
            maps.emplace_back([&board, symmetry](Square at) { return symmetry.apply(board, at); });
        }
    }
    std::vector<Permutation> group;
    for (const SquareMap& map : maps) {
        Permutation images;
        for (std::int64_t vertex = 0; vertex < board.size(); ++vertex) {
            if (const Square image = map(board.square(vertex)); board.contains(image)) {
                images.push_back(static_cast<std::uint32_t>(board.vertex(image)));
            }
        }
        if (std::ssize(images) == board.size() && std::ranges::find(group, images) == group.end()) {
            group.push_back(std::move(images));
        }
    }
    return group;
}

}  // namespace knightgraph::detail
