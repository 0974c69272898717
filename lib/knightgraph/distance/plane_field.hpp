// Distances from the origin of the infinite board by search, with no formula and no model.
//
// A leaper has the square's eight symmetries, so a square is first reflected into 0 <= y <= x. The
// search covers the rectangle from the origin to a far corner, and round it the margin that
// margin.hpp shows to be enough.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "knightgraph/distance/field.hpp"
#include "knightgraph/distance/margin.hpp"

namespace knightgraph::detail {

/// Rounds a size up coarsely, so that a growing range of cases needs only a few searches.
inline std::int64_t coarsely_rounded(std::int64_t size) {
    const auto power = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(size)));
    const std::int64_t unit = power <= 4096 ? power : power / 8;
    return (std::max<std::int64_t>(size, 1) + unit - 1) / unit * unit;
}

class PlaneField {
public:
    /// Coordinates are cut off here, far past any search that can fit, so that sums cannot
    /// overflow.
    static constexpr std::int64_t farthest = std::int64_t{1} << 60;

    /// The image of a square in 0 <= y <= x.
    static Square folded(Square square) {
        const std::int64_t x = std::abs(std::clamp(square.x, -farthest, farthest));
        const std::int64_t y = std::abs(std::clamp(square.y, -farthest, farthest));
        return {std::max(x, y), std::min(x, y)};
    }

    /// The board that is searched for a folded far corner. The origin is at margin,margin on it.
    static Square sides(Square corner, const Piece& piece) {
        const std::int64_t extra = 2 * plane_margin(piece) + 1;
        return {corner.x + extra, corner.y + extra};
    }

    PlaneField(Square corner, const Piece& piece, const Control& control)
        : corner_(corner),
          origin_{plane_margin(piece), plane_margin(piece)},
          field_(Board(sides(corner, piece).y, sides(corner, piece).x), piece, origin_, control) {}

    /// These two take a folded square.
    bool covers(Square square) const { return square.x <= corner_.x && square.y <= corner_.y; }
    std::int32_t at(Square square) const { return field_.at(square + origin_); }

    /// The squares of the whole plane at each distance up to `moves`, all of which it must cover.
    std::vector<std::int64_t> spheres(std::int64_t moves, const Control& control) const {
        std::vector<std::int64_t> sizes(static_cast<std::size_t>(moves) + 1);
        std::vector<std::int32_t> buffer;
        for (std::int64_t y = 0; y <= corner_.y; ++y) {
            control.check();
            const auto row = field_.row(y + origin_.y, buffer).begin() + origin_.x;
            for (std::int64_t x = 0; x <= corner_.x; ++x) {
                if (row[x] >= 0 && row[x] <= moves) {
                    sizes[static_cast<std::size_t>(row[x])] += (x > 0 ? 2 : 1) * (y > 0 ? 2 : 1);
                }
            }
        }
        return sizes;
    }

private:
    Square corner_;
    Square origin_;
    DistanceField field_;
};

}  // namespace knightgraph::detail
