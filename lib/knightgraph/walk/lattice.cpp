#include "knightgraph/walk/lattice.hpp"

#include <algorithm>
#include <numeric>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {

Lattice::Lattice(const WalkRule& rule)
    : is_spiral_(rule.numbering == Numbering::spiral),
      start_(numbered_square(rule.start, rule.numbering)) {
    for (const Square& move : rule.piece.moves()) {
        scale_ = std::gcd(scale_, std::gcd(move.x, move.y));
        stride_ = std::max(stride_, std::abs(move.x) + std::abs(move.y));
    }
    reach_ = rule.piece.reach() / scale_;
    for (const Square& move : rule.piece.moves()) {
        moves_.push_back({move.x / scale_, move.y / scale_});
        keeps_colour_ = keeps_colour_ && (moves_.back().x + moves_.back().y) % 2 == 0;
    }
    const std::int64_t far = 4 * reach_;
    const std::array<Square, sides> samples{{{far, 0}, {0, far}, {-far, 0}, {0, -far}}};
    for (int side = 0; side < sides; ++side) {
        const Square from = is_spiral_ ? samples[side] : Square{far, far};
        orders_[side] = moves_;
        std::sort(orders_[side].begin(), orders_[side].end(),
                  [&](Square a, Square b) { return number(from + a) < number(from + b); });
    }
}

std::optional<Square> Lattice::cell(Square square) const {
    const Square offset = square - start_;
    if (offset.x % scale_ != 0 || offset.y % scale_ != 0) {
        return std::nullopt;
    }
    const Square found{offset.x / scale_, offset.y / scale_};
    return holds(found) ? std::optional(found) : std::nullopt;
}

bool Lattice::holds(Square cell) const {
    const auto within = [](Square at, std::int64_t bound) {
        return at.x >= -bound && at.x <= bound && at.y >= -bound && at.y <= bound;
    };
    return within(cell, 2 * max_numbered_coordinate) &&
           within(square(cell), max_numbered_coordinate) && on_board(square(cell)) &&
           (!keeps_colour_ || (cell.x + cell.y) % 2 == 0);
}

Zone Lattice::zone(Square cell) const {
    const Square at = square(cell);
    const std::int64_t across = std::abs(at.x);
    const std::int64_t up = std::abs(at.y);
    int side = 0;
    // How far the square is from a diagonal or an edge. A move changes that by stride_ at most.
    std::int64_t margin = std::min(at.x, at.y);
    if (is_spiral_) {
        side = across > up ? (at.x > 0 ? 0 : 2) : (at.y > 0 ? 1 : 3);
        margin = std::abs(across - up) - 1;
    }
    margin = std::min(margin, max_numbered_coordinate - std::max(across, up));
    return {side, std::max<std::int64_t>(margin, 0) / stride_};
}

void Lattice::refuse_distance() {
    throw LimitError(
        "the walk goes past 10^9 rows or columns from square 1, where numbers end; "
        "follow it for fewer steps");
}

}  // namespace knightgraph::detail
