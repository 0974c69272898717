// Factorisation of polynomials over the rationals, by FLINT.
#pragma once

#include <vector>

#include "knightgraph/proof/polynomial.hpp"

namespace knightgraph::detail::proof {

/// The distinct irreducible factors; none if the polynomial is itself irreducible, or is too large
/// to factor at once.
std::vector<Polynomial> proper_factors(const Polynomial& polynomial);

}  // namespace knightgraph::detail::proof
