// Where the edges of a board make a leaper's distance longer than on the infinite board.
//
// On boards that are not narrow, that happens at finitely many offsets. They are found by searching
// the least boards that hold each offset, out to a ring of the cone table on which none needs a
// detour: docs/methods/boards.md.
#pragma once

#include <memory>
#include <vector>

#include "knightgraph/distance/cone_table.hpp"
#include "knightgraph/proof/derivation.hpp"

namespace knightgraph::detail::proof {

/// What the step of derive_detours holds.
struct Detours {
    std::shared_ptr<const ConeTable> plane;
    std::int64_t least_side = 0;
    /// Those with x,y >= 0 that need a detour somewhere on such a board.
    std::vector<Square> offsets{};
    /// The most moves of any pair that needs one; 0 if none does.
    std::int64_t longest = 0;

    /// No shortest path of such an offset goes further than this from both of its ends.
    std::int64_t margin() const { return plane->piece().reach() * (longest / 2); }
};

/// The step has an obstacle if they are too many to find.
SharedDerivation derive_detours(const Piece& leaper, const Control& control);

}  // namespace knightgraph::detail::proof
