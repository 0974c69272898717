#include "knightgraph/distance/plane.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// Up to this reach a leaper's table is made in a few hundredths of a second.
constexpr std::int64_t longest_tabled_leaper = 12;

std::optional<PlaneRoute> table_route(const ConeTable& table, Offset offset) {
    const ConeTable::Reduction parts = table.reduce(offset);
    std::int32_t left = table.core_distance(parts.core);
    if (left < 0) {
        return std::nullopt;
    }
    PlaneRoute route{{parts.cone.u, parts.along_u}, {parts.cone.v, parts.along_v}};
    Square at = parts.core;
    for (const Square move : table.piece().moves()) {
        // Moves commute, so one that does not help now cannot help later.
        Run run{move, 0};
        while (left > 0 && table.distance({at.x - move.x, at.y - move.y}) == Wide{left - 1}) {
            at = at - move;
            --left;
            ++run.count;
        }
        route.push_back(run);
    }
    return route;
}

}  // namespace

Wide route_length(const PlaneRoute& route) {
    Wide length = 0;
    for (const Run& run : route) {
        length += run.count;
    }
    return length;
}

Wide knight_moves(Offset offset) {
    const Wide x = std::max(magnitude(offset.x), magnitude(offset.y));
    const Wide y = std::min(magnitude(offset.x), magnitude(offset.y));
    if (x == 1 && y == 0) {
        return 3;
    }
    if (x == 2 && y == 2) {
        return 4;
    }
    // A move adds at most 2 to x and at most 3 to x + y, and it changes the colour.
    const Wide least = std::max((x + 1) / 2, (x + y + 2) / 3);
    return least + (least + x + y) % 2;
}

PlaneMetric::PlaneMetric(const Piece& piece, const Control& control) : reduced_(piece) {
    if (!piece.is_leaper()) {
        table_ = cone_table(piece, control);
        return;
    }
    scale_ = 0;
    for (const Leap leap : piece.leaps()) {
        scale_ = std::gcd(scale_, std::gcd(leap.a, leap.b));
    }
    std::vector<Leap> leaps;
    for (const Leap leap : piece.leaps()) {
        leaps.push_back({leap.a / scale_, leap.b / scale_});
    }
    reduced_ = Piece(std::move(leaps));
    if (reduced_.leaps().size() > 1 || reduced_.reach() <= longest_tabled_leaper) {
        table_ = cone_table(reduced_, control);
    }
}

std::optional<Offset> PlaneMetric::scaled_down(Offset offset) const {
    if (offset.x % scale_ != 0 || offset.y % scale_ != 0) {
        return std::nullopt;
    }
    return Offset{offset.x / scale_, offset.y / scale_};
}

std::optional<Wide> PlaneMetric::distance(Offset offset) const {
    if (table_) {
        const auto small = scaled_down(offset);
        return small ? table_->distance(*small) : std::nullopt;
    }
    const auto found = route(offset);
    return found ? std::optional(route_length(*found)) : std::nullopt;
}

std::optional<PlaneRoute> PlaneMetric::route(Offset offset) const {
    const auto small = scaled_down(offset);
    if (!small) {
        return std::nullopt;
    }
    auto found = table_ ? table_route(*table_, *small) : leaper_route(reduced_.leaps()[0], *small);
    if (found) {
        std::erase_if(*found, [](const Run& run) { return run.count == 0; });
        for (Run& run : *found) {
            run.move = {run.move.x * scale_, run.move.y * scale_};
        }
    }
    return found;
}

double PlaneMetric::steps() const {
    return table_ ? 100 : 2000 + 100 * static_cast<double>(reduced_.reach());
}

std::optional<PlaneMetric> plane_metric(const Piece& piece, const Control& control) {
    try {
        return PlaneMetric(piece, control);
    } catch (const LimitError&) {
        return std::nullopt;
    }
}

}  // namespace knightgraph::detail
