#include "knightgraph/board/numbering.hpp"

#include <cmath>

namespace knightgraph::detail {
namespace {

/// Rounded down. The floating root is only a first guess.
std::uint64_t square_root(std::uint64_t value) {
    auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(value)));
    while (root > 0 && root > value / root) {
        --root;
    }
    while (root + 1 <= value / (root + 1)) {
        ++root;
    }
    return root;
}

}  // namespace

Square spiral_square(std::int64_t number) {
    if (number == 1) {
        return {};
    }
    const auto ring = static_cast<std::int64_t>((square_root(number - 1) + 1) / 2);
    const std::int64_t place = number - 1 - (2 * ring - 1) * (2 * ring - 1);
    const std::int64_t along = place % (2 * ring) + 1 - ring;
    switch (place / (2 * ring)) {
        case 0:
            return {ring, along};
        case 1:
            return {-along, ring};
        case 2:
            return {-ring, -along};
        default:
            return {along, -ring};
    }
}

Square antidiagonal_square(std::int64_t number) {
    const auto before = static_cast<std::uint64_t>(number - 1);
    std::uint64_t diagonal = square_root(2 * before);
    if (diagonal * (diagonal + 1) / 2 > before) {
        --diagonal;
    }
    const auto y = static_cast<std::int64_t>(before - diagonal * (diagonal + 1) / 2);
    return {static_cast<std::int64_t>(diagonal) - y, y};
}

}  // namespace knightgraph::detail
