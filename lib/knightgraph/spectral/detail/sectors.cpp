// The sectors of each subgroup of the square's symmetries.
#include <algorithm>
#include <utility>

#include "knightgraph/spectral/detail/blocks.hpp"

namespace knightgraph::detail::spectral {
namespace {

/// The action about the board's centre.
Square turn(const Symmetry& symmetry, Square point) {
    const std::int64_t x = symmetry.flip_x ? -point.x : point.x;
    const std::int64_t y = symmetry.flip_y ? -point.y : point.y;
    return symmetry.transpose ? Square{y, x} : Square{x, y};
}

bool is_multiplicative(std::span<const Symmetry> group, std::span<const int> signs) {
    constexpr Square probe{1, 2};  // its eight images differ
    for (std::size_t a = 0; a < group.size(); ++a) {
        for (std::size_t b = 0; b < group.size(); ++b) {
            const Square image = turn(group[a], turn(group[b], probe));
            const auto product = std::ranges::find_if(
                group, [&](const Symmetry& element) { return turn(element, probe) == image; });
            if (signs[product - group.begin()] != signs[a] * signs[b]) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace

std::vector<Sector> sectors_of(std::span<const Symmetry> group) {
    std::vector<Sector> sectors;
    std::vector<int> signs(group.size());
    for (unsigned negative = 0; negative < 1U << group.size(); negative += 2) {
        for (std::size_t index = 0; index < group.size(); ++index) {
            signs[index] = ((negative >> index) & 1U) != 0 ? -1 : 1;
        }
        if (is_multiplicative(group, signs)) {
            sectors.push_back({{group.begin(), group.end()}, signs});
        }
    }
    // In a group with a quarter turn, those miss the vectors that the half turn negates.
    constexpr Symmetry half_turn{true, true, false};
    if (group.size() == 8) {
        // The diagonals split them in two, as the axes would, and also keep a square's colour.
        constexpr Symmetry diagonal{false, false, true};
        constexpr Symmetry antidiagonal{true, true, true};
        sectors.push_back({{Symmetry{}, diagonal, antidiagonal, half_turn},
                           {1, 1, -1, -1},
                           Symmetry{true, false, false}});
    } else if (sectors.size() < group.size()) {
        sectors.push_back({{Symmetry{}, half_turn}, {1, -1}});
    }
    return sectors;
}

}  // namespace knightgraph::detail::spectral
