// All that a walk needs in order to go on: what a checkpoint saves.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "knightgraph/walk/lattice.hpp"
#include "knightgraph/walk/tiles.hpp"
#include "knightgraph/walk/walk.hpp"

namespace knightgraph::detail {

struct WalkState {
    /// The piece on its first square, which counts as visited. The rule must be valid.
    explicit WalkState(const WalkRule& rule);
    WalkState(const WalkState&) = delete;
    WalkState& operator=(const WalkState&) = delete;

    Lattice lattice;
    Tiles tiles;
    std::int64_t steps = 0;
    std::int64_t visits_made = 1;  ///< in this attempt, the start included
    std::int64_t crowded = 0;
    std::int64_t forced = 0;
    std::int64_t escapes = 0;  ///< traps that the piece has left
    /// If keeps_trail: the moves from the start to the piece, as indices into Lattice::moves.
    std::vector<std::uint8_t> trail;
    /// How many moves back the piece has just made, in a row.
    std::int64_t retreat = 0;
    /// Cells taken off the board. The tiles show them as closed.
    std::set<Square> blocked;
};

/// Throws InputError or LimitError unless every part is in its range.
void validate(const WalkRule& rule);

std::int64_t step_bound(const WalkRule& rule);
/// Whether the rule has a cutoff that some square could be past.
bool has_cutoff(const WalkRule& rule);
bool keeps_trail(const WalkRule& rule);

}  // namespace knightgraph::detail
