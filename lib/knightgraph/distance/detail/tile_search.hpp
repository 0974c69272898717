// Breadth-first search from one square, with a bit a square and a shift a move.
//
// The board is cut into strips 32 columns wide. A row of a strip is one word and its rows follow
// each other in memory, so a move is an offset and a shift of two neighbouring strips. Sixteen rows
// make a tile, one cache line. A level visits only the unfinished tiles that are a move from a tile
// that has just grown, so the cost follows the area. A border of empty tiles spares short moves any
// test of bounds, and a move across a wrapped edge is a long move on the unwrapped board.
//
// Distances are kept as bit planes of the same layout: plane k has bit k of every distance.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/distance/detail/kernels.hpp"
#include "knightgraph/distance/detail/zeroed_words.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/cost.hpp"

namespace knightgraph::detail {

class TileSearch {
public:
    /// The number of planes. A path needs two, as neighbours' distances differ by at most 1.
    enum class Keep { nothing = 0, paths = 2, distances = 31 };

    /// Searches until `goal` is reached, or else as far as it can. It needs has_fixed_moves.
    TileSearch(const Board& board, const Piece& piece, Square from, std::optional<Square> goal,
               Keep keep, const Control& control);

    static Cost cost(const Board& board, const Piece& piece, Keep keep);

    /// The distance of the goal if it was reached, and otherwise the greatest distance found.
    std::int64_t last_level() const { return level_; }
    std::int64_t reached_count() const;
    /// The square lies in the board's rectangle, here and below.
    bool reached(Square square) const { return bit(reached_, square) != 0; }
    /// The bits of the distance that were kept, or -1 if the square was not reached.
    std::int32_t at(Square square) const;
    /// The same for a whole row. The result lies in `buffer`.
    std::span<const std::int32_t> row(std::int64_t y, std::vector<std::int32_t>& buffer) const;

private:
    std::size_t word_of(Square square) const {
        return grid_.tile(square.x / tile_columns, 0) * tile_rows +
               static_cast<std::size_t>(square.y);
    }
    std::uint32_t bit(const ZeroedWords& plane, Square square) const {
        return (plane.data()[word_of(square)] >> (square.x % tile_columns)) & 1U;
    }
    ZeroedWords blocked_cells(const Board& board) const;
    void planes_of_level(std::int64_t level, Keep keep, std::vector<std::uint32_t*>& planes);
    void run(const Board& board, const Piece& piece, Square from, std::optional<Square> goal,
             Keep keep, const Control& control);

    std::int64_t columns_;
    TileGrid grid_;
    ZeroedWords reached_;
    std::vector<ZeroedWords> planes_;
    std::int64_t level_ = 0;
};

}  // namespace knightgraph::detail
