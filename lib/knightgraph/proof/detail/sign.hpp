// Where a polynomial is at least 0.
//
// The answer is complete for a linear polynomial and for one in a single variable. For the rest no
// method can be (it would solve Hilbert's tenth problem), and some cases may be unknown.
#pragma once

#include "knightgraph/proof/cases.hpp"

namespace knightgraph::detail::proof {

/// Cases of the conditions `polynomial >= 0` and `polynomial = 0`.
Cases is_nonnegative(const Polynomial& polynomial, const Region& region);
Cases is_zero(const Polynomial& polynomial, const Region& region);
Cases all_nonnegative(const std::vector<Polynomial>& bounds, const Region& region);

}  // namespace knightgraph::detail::proof
