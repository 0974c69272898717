// The greatest distance, on the infinite board, from 0,0 to the box that reaches to x,y.
//
// It grows evenly in cones, as the distance does: by 1 along each corner of the hull of the moves,
// and by 2 along the sum of two corners that lie across an axis. The threshold is found by trial.
#pragma once

#include "knightgraph/proof/detail/cones.hpp"

namespace knightgraph::detail::proof {

/// The table is of a leaper that reaches every square. The step has an obstacle if no threshold is
/// found.
SharedDerivation derive_box_table(const ConeTable& table, const Control& control);

/// For linear x and y that are at least 1.
Cases farthest_in_box(const Derivation& step, const Polynomial& x, const Polynomial& y,
                      const Region& region);

}  // namespace knightgraph::detail::proof
