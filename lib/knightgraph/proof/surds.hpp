// Equations with one square root, such as Binet's form, as pairs of equations without it.
//
// If d is no square, a + b*sqrt(d) = 0 for rationals a and b only when both are 0. Both parts of
// the powers of a constant obey a recurrence of order 2, and so are coefficients of rational
// functions.
#pragma once

#include "knightgraph/formula/syntax.hpp"
#include "knightgraph/proof/derivation.hpp"

namespace knightgraph::detail::proof {

/// A condition that is true or false just where this one is, or else is undefined. Null if it has
/// no equation with a square root that can be taken out.
Expr without_surds(const Expr& condition);

/// The step that says so.
SharedDerivation surds_step();

}  // namespace knightgraph::detail::proof
