// The fast moves of a rule that takes the lowest number, with or without a cutoff.
//
// A kernel makes only the moves that it is sure of. It stops next to a diagonal or an edge, and
// where the piece is trapped, and leaves those to the chooser.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "knightgraph/walk/state.hpp"

namespace knightgraph::detail {

/// With a halo if the rule has a kernel, and small and bare if not.
TileShape tile_shape(const WalkRule& rule, const Lattice& lattice);

class Kernel {
public:
    /// For a state whose tiles have a halo. `stops_when_crowded` leaves crowded moves to the
    /// caller.
    Kernel(const WalkRule& rule, WalkState& state, bool stops_when_crowded);

    /// Makes up to `budget` moves, and returns how many.
    std::int64_t run(std::int64_t budget);

private:
    struct Cursor;
    template <typename Offsets>
    void take_lowest(Cursor& cursor, const Offsets& offsets);
    template <typename Offsets>
    void avoid_crowds(Cursor& cursor, const Offsets& offsets);
    template <typename Offsets>
    void run_in_tile(Cursor& cursor, const Offsets& offsets);

    WalkState& state_;
    int cutoff_ = 0;  // 0 for none
    bool takes_fewest_;
    bool stops_when_crowded_;
    /// The moves in bytes, lowest number first, by side and by whether the tile is transposed.
    std::array<std::array<std::vector<std::ptrdiff_t>, 2>, Lattice::sides> offsets_;
};

}  // namespace knightgraph::detail
