// The obligations of a proof about the knight's distance, as an SMT-LIB 2 script.
//
// The script is translated from the syntax trees, and shares none of the prover's reasoning. It is
// in linear integer arithmetic: a fraction is an integer term over a constant denominator.
#pragma once

#include <string>
#include <vector>

#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail::proof {

/// The domain may be null. Throws InputError unless the claim is one of Presburger arithmetic over
/// the knight's `distance`, and perhaps `degree` and `diameter`.
std::string smtlib_script(const Expr& relation, const Expr& domain, const Expander::Link& link);

}  // namespace knightgraph::detail::proof
