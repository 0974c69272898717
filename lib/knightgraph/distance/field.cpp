#include "knightgraph/distance/field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "knightgraph/distance/detail/tile_search.hpp"
#include "knightgraph/distance/reference.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {

DistanceField::DistanceField(Board board, Piece piece, Square from, const Control& control)
    : board_(std::move(board)), piece_(std::move(piece)) {
    if (searches_by_tiles(board_, piece_, control.method)) {
        tiles_ = std::make_shared<const TileSearch>(board_, piece_, from, std::nullopt,
                                                    TileSearch::Keep::distances, control);
    } else {
        by_vertex_ = plain_distances(board_, piece_, from, control);
    }
}

Cost DistanceField::cost(const Board& board, const Piece& piece, Method method) {
    return searches_by_tiles(board, piece, method)
               ? TileSearch::cost(board, piece, TileSearch::Keep::distances)
               : plain_search_cost(board, piece);
}

std::int32_t DistanceField::at(Square square) const {
    if (tiles_) {
        return tiles_->at(square);
    }
    return board_.contains(square) ? by_vertex_[static_cast<std::size_t>(board_.vertex(square))]
                                   : -1;
}

std::span<const std::int32_t> DistanceField::row(std::int64_t y,
                                                 std::vector<std::int32_t>& buffer) const {
    if (tiles_) {
        return tiles_->row(y, buffer);
    }
    buffer.clear();
    for (std::int64_t x = 0; x < board_.columns(); ++x) {
        buffer.push_back(at({x, y}));
    }
    return buffer;
}

std::vector<std::int32_t> DistanceField::by_vertex() const {
    std::vector<std::int32_t> all = by_vertex_;
    all.reserve(static_cast<std::size_t>(board_.size()));
    std::vector<std::int32_t> buffer;
    for (std::int64_t y = 0; tiles_ && y < board_.rows(); ++y) {
        const auto distances = row(y, buffer);
        for (std::int64_t x = 0; x < board_.columns(); ++x) {
            if (board_.contains({x, y})) {
                all.push_back(distances[static_cast<std::size_t>(x)]);
            }
        }
    }
    return all;
}

std::optional<std::int64_t> DistanceField::eccentricity() const {
    if (tiles_) {
        return tiles_->reached_count() == board_.size() ? std::optional(tiles_->last_level())
                                                        : std::nullopt;
    }
    const auto [least, most] = std::minmax_element(by_vertex_.begin(), by_vertex_.end());
    return *least >= 0 ? std::optional<std::int64_t>(*most) : std::nullopt;
}

std::vector<Square> DistanceField::path_to(Square to) const {
    if (at(to) < 0) {
        return {};
    }
    return trace_back(board_, piece_, to, at(to),
                      [this](Square square, std::int64_t level) { return at(square) == level; });
}

Integer DistanceField::paths_to(Square to, const Control& control) const {
    if (at(to) < 0) {
        return 0;
    }
    const Neighbours neighbours(board_, piece_);
    std::map<Square, Integer> onward{{to, 1}};
    for (std::int32_t level = at(to) - 1; level >= 0; --level) {
        control.check();
        std::map<Square, Integer> nearer;
        for (const auto& counted : onward) {
            neighbours.for_each(counted.first, [&](Square earlier) {
                if (at(earlier) == level) {
                    nearer[earlier] += counted.second;
                }
            });
        }
        onward.swap(nearer);
    }
    return onward.begin()->second;
}

void require_path(double moves) {
    require_memory((moves + 1) * sizeof(Square), fmt::format("a path of {:.12g} moves", moves));
}

}  // namespace knightgraph::detail
