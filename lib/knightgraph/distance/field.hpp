// The distances from one square to all, by the search that `control.method` asks for.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

class TileSearch;

/// Whether the bit-parallel search is allowed, and can move this piece on this board.
inline bool searches_by_tiles(const Board& board, const Piece& piece, Method method) {
    return method != Method::reference && has_fixed_moves(board, piece);
}

class DistanceField {
public:
    DistanceField(Board board, Piece piece, Square from, const Control& control);

    static Cost cost(const Board& board, const Piece& piece, Method method);

    /// -1 at a hole, and for a square that cannot be reached. The square lies in the rectangle.
    std::int32_t at(Square square) const;
    /// The same for a whole row. The result lies in `buffer`.
    std::span<const std::int32_t> row(std::int64_t y, std::vector<std::int32_t>& buffer) const;
    /// The same for every square, by its vertex.
    std::vector<std::int32_t> by_vertex() const;
    /// The greatest distance; empty unless every square is reached.
    std::optional<std::int64_t> eccentricity() const;

    /// A shortest path from the source; empty if there is none.
    std::vector<Square> path_to(Square to) const;
    /// The number of shortest paths. It visits only the squares that lie on one.
    Integer paths_to(Square to, const Control& control) const;

private:
    Board board_;
    Piece piece_;
    std::shared_ptr<const TileSearch> tiles_;
    std::vector<std::int32_t> by_vertex_;
};

/// Throws LimitError if a path of so many moves cannot fit in memory.
void require_path(double moves);

/// The path of `length` moves that ends at `to`, found backwards: is_at(square, d) tells whether a
/// neighbour of a square at distance d + 1 is at distance d.
template <typename IsAt>
std::vector<Square> trace_back(const Board& board, const Piece& piece, Square to,
                               std::int64_t length, const IsAt& is_at) {
    require_path(static_cast<double>(length));
    std::vector<Square> path(static_cast<std::size_t>(length) + 1, to);
    const Neighbours neighbours(board, piece);
    for (auto level = static_cast<std::size_t>(length); level-- > 0;) {
        std::optional<Square> found;
        neighbours.for_each(path[level + 1], [&](Square earlier) {
            found = !found && is_at(earlier, static_cast<std::int64_t>(level)) ? earlier : found;
        });
        path[level] = found.value();
    }
    return path;
}

}  // namespace knightgraph::detail
