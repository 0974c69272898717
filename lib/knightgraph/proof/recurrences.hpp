// Equations between sequences that obey linear recurrences, decided by finitely many terms.
//
// A sequence in a space of dimension d that shifting keeps obeys a recurrence of order d, and so is
// 0 for ever if it is 0 at d places in a row. Such spaces are closed under sums and products, and
// hold polynomials, powers c^n, coefficients of rational functions and the counts on a strip. See
// Kauers and Paule, The Concrete Tetrahedron, chapter 4 (doi:10.1007/978-3-7091-0445-3).
#pragma once

#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail::proof {

/// Cases of the condition for an unknown case of it, where that lies along a few rays. The frame
/// names all the variables of the claim. What cannot be decided stays unknown.
Cases by_recurrence(Expander& expander, const Expr& condition, const Frame& frame, const Case& open,
                    Account& account);

}  // namespace knightgraph::detail::proof
