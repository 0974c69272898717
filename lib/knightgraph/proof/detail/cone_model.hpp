// Models of any piece on the infinite board, from its cone table.
//
// The origin and the half-open cones (alpha > 0, beta >= 0) partition the plane. In each, a square
// of the table's core stands for itself, for a ray or for a quadrant of squares, along which the
// distance grows by 1 a step.
#pragma once

#include "knightgraph/distance/cone_table.hpp"
#include "knightgraph/proof/detail/memo.hpp"

namespace knightgraph::detail::proof {

/// The distance to (x,y), which are integers; undefined where the square cannot be reached.
Cases cone_distance(const ConeTable& table, const Polynomial& x, const Polynomial& y,
                    const Region& region);

/// sphere(k) and ball(k). These throw LimitError for a piece whose table is too large.
SharedSum sphere_sum(const Piece& piece, const Control& control);
SharedSum ball_sum(const Piece& piece, const Control& control);

}  // namespace knightgraph::detail::proof
