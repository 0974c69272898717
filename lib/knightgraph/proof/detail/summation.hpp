// Exact sums of polynomials over the points of regions, one variable at a time.
//
// Along the last variable a region is an arithmetic progression between its greatest lower bound
// and its least upper bound, so the sum telescopes. Each end is a linear function of the other
// variables once the bound that sets it, and one residue, are fixed.
#pragma once

#include <cstddef>

#include "knightgraph/proof/term_sum.hpp"

namespace knightgraph::detail::proof {

/// For each value of the first `kept` variables, the sum of each case's value over the points of
/// its region. The cases may overlap. Throws LimitError if the other variables are unbounded.
TermSum sum_over(const Cases& cases, std::size_t kept);

}  // namespace knightgraph::detail::proof
