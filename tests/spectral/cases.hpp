// The graphs on which the block methods are held to the plain ones.
#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "common/boards.hpp"
#include "knightgraph/spectral/spectrum.hpp"

namespace knightgraph::test {

inline const Control plain{.method = Method::reference};
inline const Control searching{.method = Method::search};

inline constexpr MatrixKind all_kinds[] = {MatrixKind::adjacency, MatrixKind::laplacian,
                                           MatrixKind::normalized};

struct Case {
    Board board;
    Piece piece;

    std::string name() const { return piece.name() + " on " + board.name(); }
};

/// Holes that keep the quarter turn and no reflection.
inline Board pinwheel(std::int64_t side) {
    const std::vector<Square> holes{{1, 0}, {side - 1, 1}, {side - 2, side - 1}, {0, side - 2}};
    return Board(side, side).with_holes(holes);
}

/// The knight on the small boards, then `count` seeded boards, wraps, holes and leapers, then
/// boxes, shapes, riders and pieces with fewer symmetries.
inline std::vector<Case> cases(std::uint64_t seed, int count, int max_side) {
    std::vector<Case> all{{pinwheel(6), Piece()}, {pinwheel(7), Piece()}};
    for (const Board& board : small_boards()) {
        all.push_back({board, Piece()});
    }
    std::mt19937_64 random(seed);
    for (int index = 0; index < count; ++index) {
        all.push_back({random_board(random, max_side), random_piece(random)});
    }
    for (int index = 0; index < count / 2; ++index) {
        const auto [board, piece] = random_setting(random, std::min(max_side, 8));
        all.push_back({board, piece});
    }
    for (const char* piece : {"turn(2,1)", "step(2,1)", "hex_knight", "queen", "nightrider"}) {
        for (const Wrap wrap : {Wrap::none, Wrap::cylinder, Wrap::torus}) {
            all.push_back({Board(7, 7, wrap), parse_piece(piece)});
        }
    }
    return all;
}

}  // namespace knightgraph::test
