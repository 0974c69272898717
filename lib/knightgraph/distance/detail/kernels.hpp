// The vector loops of the two bit-parallel searches. Highway picks their instructions at run time.
//
// tile_search.hpp and all_pairs.hpp describe the data. Every array of words is 64-byte aligned.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "knightgraph/graph/compact_graph.hpp"

namespace knightgraph::detail {

inline constexpr std::int64_t tile_columns = 32;
inline constexpr std::int64_t tile_rows = 16;

enum class TileState : std::uint8_t { idle, queued, closed };

/// The part of one move that reads one strip.
struct TileShift {
    std::ptrdiff_t words = 0;  ///< from the tile's first word to the first that is read
    int bits = 0;              ///< to the right; to the left if negative
    std::int64_t strips = 0;
    std::int64_t rows = 0;
};

struct TileGrid {
    std::int64_t strips = 0;
    std::int64_t bands = 0;
    std::int64_t stride = 0;  ///< tiles from one strip to the next, padding included

    std::size_t tile(std::int64_t strip, std::int64_t band) const {
        return static_cast<std::size_t>((strip + 1) * stride + band + 1);
    }
    std::int64_t strip_of(std::uint32_t tile) const { return tile / stride - 1; }
    std::int64_t band_of(std::uint32_t tile) const { return tile % stride - 1; }
    std::size_t size() const { return tile(strips + 1, 0); }
};

struct TileLevel {
    TileGrid grid;
    /// These stay within the padding.
    std::span<const TileShift> right_shifts;
    std::span<const TileShift> left_shifts;
    /// These are tested against the grid.
    std::span<const TileShift> far_shifts;
    std::uint32_t* reached = nullptr;
    const std::uint32_t* blocked = nullptr;
    TileState* states = nullptr;
    /// The planes in which this level's number has a 1.
    std::span<std::uint32_t* const> planes;
    /// Scratch space of one tile a candidate.
    std::uint32_t* fresh = nullptr;
};

/// Reaches every open square of the candidate tiles that is one move from a reached square. Moves
/// the tiles that grew to the front and returns their number; each candidate ends idle or closed.
std::size_t advance_tiles(const TileLevel& level, std::span<std::uint32_t> candidates);

/// Writes tile_columns numbers for each of `strips` words, `step` words apart from `first` on: the
/// number that the planes spell, or -1 for a square that was not reached.
void decode_row(const std::uint32_t* reached, std::span<const std::uint32_t* const> planes,
                std::size_t first, std::size_t step, std::size_t strips, std::int32_t* out);

inline constexpr std::size_t max_set_words = 16;

/// The 32-bit words in a set of sources: as many as one vector holds.
std::size_t set_words();

struct SetLevel {
    /// As in CellLayout.
    const CompactGraph* graph = nullptr;
    std::span<const std::int32_t> hops;
    /// A set a cell. They may be one array if no two active cells are neighbours.
    const std::uint32_t* before = nullptr;
    std::uint32_t* after = nullptr;
    const std::uint32_t* full = nullptr;
    /// Out, a word of the set each: how many bits all the cells gained, and which.
    std::uint32_t* gained_count = nullptr;
    std::uint32_t* gained_bits = nullptr;
};

/// Adds its neighbours' sets to that of each active cell. Moves the cells whose sets are not yet
/// full to the front, and returns their number.
std::size_t advance_sets(const SetLevel& level, std::span<std::uint32_t> active);

}  // namespace knightgraph::detail
