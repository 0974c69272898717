// The placements of k pieces with none attacking another, from counts of patterns.
//
// Let I(x) be the generating function of a graph's independent sets, and p_j the coefficient of x^j
// in x I'(x) / I(x). That is additive over components, so by Moebius inversion it is a sum of one
// weight for each connected set of at most j squares: a pattern count. Newton's identities then
// give the coefficients of I.
#pragma once

#include <cstdint>
#include <vector>

#include "knightgraph/proof/detail/patterns.hpp"
#include "knightgraph/proof/linear.hpp"

namespace knightgraph::detail::proof {

/// Those of p_j.
extern const PatternKind cluster_patterns;

/// The placements of k pieces, from p_1 to p_k.
Polynomial placements_from(const std::vector<Polynomial>& coefficients);

}  // namespace knightgraph::detail::proof
