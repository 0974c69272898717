// The board of a walk: a byte a cell, holding the visits that it has left, in square tiles.
//
// A tile is made when the piece first enters it, and is dropped for one bit when the piece leaves
// it full, so memory follows the frontier. Round its own cells it has a halo, which shows the
// nearby cells of other tiles as 1 (open) or 0 (closed): a kernel looks at its candidates through
// fixed offsets and never tests for an edge, and only closing a cell has to be passed on.
//
// A walk runs along the frontier, so the tiles on the spiral's left and right are stored
// transposed, and a run reads consecutive bytes on all four sides.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "knightgraph/walk/lattice.hpp"

namespace knightgraph::detail {

struct TileShape {
    int shift = 5;  ///< a row, halo included, has 2^shift bytes
    int halo = 0;

    int stride() const { return 1 << shift; }
    /// Of the tile's own cells. Always even.
    int side() const { return stride() - 2 * halo; }
};

struct Tile {
    static constexpr int mixed = -1;

    std::vector<std::uint8_t> cells;
    int open = 0;      ///< own cells, of the piece's colour, with a visit left
    int side = mixed;  ///< the side whose move order holds on the whole tile
    bool transposed = false;
    Square key;     ///< its column and row among the tiles
    Square corner;  ///< the cell at the start of the halo
    /// The tiles that exist round it, by rows.
    std::array<Tile*, 9> around{};
};

class Tiles {
public:
    /// Bit 8*y + x of the word at key k stands for the tile 8*k + (x,y).
    using FullTiles = std::map<Square, std::uint64_t>;

    /// Empty, with the piece on cell 0,0. The lattice must outlive it.
    Tiles(const Lattice& lattice, TileShape shape, std::uint8_t visits);
    void clear();

    const TileShape& shape() const { return shape_; }
    /// Of the cells of the tiles that exist.
    std::size_t bytes() const { return live_.size() << (2 * shape_.shift); }
    /// The piece is on tile().cells[index()].
    Tile& tile() { return *tile_; }
    int index() const { return index_; }
    Square position() const { return tile_->corner + place(*tile_, index_); }

    std::uint8_t visits_left(Square cell) const {
        const Square at = cell - tile_->corner;
        return is_own(at) ? tile_->cells[index_of(*tile_, at)] : visits_left_elsewhere(cell);
    }
    /// Throws LimitError if a new tile does not fit the memory.
    void move_to(Square cell);
    /// The same for a byte of the present tile, which may be in the halo.
    void move_to_index(int index);
    /// Takes `count` of the visits that the present cell has left.
    void use_visits(std::uint8_t count = 1);
    /// For a kernel that has set one of the present tile's own cells to 0.
    void note_closed(int index);

    // For checkpoints.
    const std::map<Square, std::unique_ptr<Tile>>& live() const { return live_; }
    const FullTiles& full() const { return full_; }
    /// A tile's own cells in row order.
    std::vector<std::uint8_t> own_cells(const Tile& tile) const;
    Square key_of(Square cell) const;
    /// Starts afresh from `full`. Follow it by restore_tile for each live tile, then restore_piece.
    void restore_full(FullTiles full);
    void restore_tile(Square key, std::span<const std::uint8_t> own_cells);
    void restore_piece(Square cell);

private:
    /// Places count from the tile's corner.
    int index_of(const Tile& tile, Square at) const {
        return static_cast<int>(tile.transposed ? (at.x << shape_.shift) + at.y
                                                : (at.y << shape_.shift) + at.x);
    }
    Square place(const Tile& tile, int index) const {
        const Square stored{index & (shape_.stride() - 1), index >> shape_.shift};
        return tile.transposed ? Square{stored.y, stored.x} : stored;
    }
    bool is_own(Square at) const {
        const auto side = static_cast<std::uint64_t>(shape_.side());
        return static_cast<std::uint64_t>(at.x - shape_.halo) < side &&
               static_cast<std::uint64_t>(at.y - shape_.halo) < side;
    }
    std::uint8_t visits_left_elsewhere(Square cell) const;
    Tile* find(Square cell) const;
    bool is_full(Square key) const;
    Tile& create(Square key);
    void orient(Tile& tile) const;
    void fill_halo(Tile& tile) const;
    void retire(Tile& tile);

    const Lattice& lattice_;
    TileShape shape_;
    std::uint8_t visits_;
    std::map<Square, std::unique_ptr<Tile>> live_;
    FullTiles full_;
    std::size_t tiles_allowed_ = 0;
    Tile* tile_ = nullptr;
    int index_ = 0;
};

}  // namespace knightgraph::detail
