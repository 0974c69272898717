// The coefficients of a rational generating function whose poles are all roots of unity.
//
// If N/D is in lowest terms and D divides (1 - x^P)^k, then from the index deg N - deg D + 1 on the
// coefficients are a polynomial of degree under k on each residue class modulo P. So k values
// determine each class.
#pragma once

#include <optional>
#include <string>

#include "knightgraph/formula/syntax.hpp"
#include "knightgraph/proof/term_sum.hpp"

namespace knightgraph::detail::proof {

/// The coefficient as a function of its index, which is 0 below 0. Empty for any other kind of
/// series, for one that divides by a multiple of its variable, and for a very large one.
/// The series must call no function.
std::optional<TermSum> coefficients_of(const Expr& series, const std::string& variable,
                                       const Control& control);

}  // namespace knightgraph::detail::proof
