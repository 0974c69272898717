// The squares, edges, pairs or neighbours of a board, as the points of regions with more variables.
// A sum over them is then a sum over those variables.
#pragma once

#include "knightgraph/proof/call_site.hpp"

namespace knightgraph::detail::proof {

/// Given a region and the column and row of each square of a member.
using UseMember = std::function<Cases(const Region&, const std::vector<Polynomial>&)>;

/// Joins what `use` makes of the members of a range, such as Op::edges. The site is the call that
/// names the board, and is defined on the region. Each member is one point of one of the regions.
Cases for_members(Op range, const CallSite& site, const Region& region, const UseMember& use);

}  // namespace knightgraph::detail::proof
