// How much of the infinite board a search must cover.
#pragma once

#include <cstdint>

#include "knightgraph/board/piece.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {

inline void require_no_rider(const Piece& piece) {
    if (piece.is_rider()) {
        throw InputError(
            "the piece " + piece.name() +
            " rides without end on the infinite board; give a finite one, such as 8x8");
    }
}

/// If q can be reached from p, some shortest path stays this near the rectangle that they span.
///
/// Take the k moves of any shortest path, and subtract (q - p)/k from each. The results sum to zero
/// and have no coordinate beyond 2*reach. By the Steinitz lemma, whose constant in the plane is at
/// most 2 for every norm (Grinberg and Sevastyanov, 1980), they can be ordered so that no partial
/// sum has a coordinate beyond 4*reach. Moves commute, so that order is a shortest path too, and
/// it stays within 4*reach of the segment from p to q.
inline std::int64_t plane_margin(const Piece& piece) { return 4 * piece.reach(); }

}  // namespace knightgraph::detail
