// The tours that a symmetry keeps, as routes of the quotient graph, whose vertices are its orbits.
//
// A symmetry acts on a closed tour as a turn or as a reflection of a polygon. Under a turn, the
// tour is a closed tour of the quotient that does not lead back to its start on the board until it
// has gone round as often as the symmetry's order; for orders 2 and 4, that is one whose edges turn
// an odd number of times in all. Under a reflection it is a path of the quotient, with at each end
// a square that is fixed or an edge that is reversed. An open tour has one such end, and one free.
#pragma once

#include <optional>
#include <vector>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/frontier/routes.hpp"

namespace knightgraph::detail {

/// Smaller graphs have quotients of under three vertices.
inline constexpr std::size_t least_folded_graph = 9;

/// Counts that add up to the undirected tours kept by a symmetry other than the identity. Empty for
/// closed tours and a symmetry whose order is not 2 or 4.
std::optional<std::vector<frontier::RouteCount>> symmetric_tours(
    const CompactGraph& graph, const std::vector<frontier::Order>& orders,
    const Permutation& symmetry, bool closed);

}  // namespace knightgraph::detail
