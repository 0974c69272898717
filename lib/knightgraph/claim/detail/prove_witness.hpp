// What a reader can check by hand at a counterexample: the value of each quantity, with a path for
// a distance, a set for an optimum, and the list for a few edges.
#pragma once

#include <string>
#include <vector>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/prove.hpp"

namespace knightgraph::detail {

/// Sentences with formulas between backticks; none unless the graph confirmed the counterexample.
/// The environment is already `with(claim.settings)`.
std::vector<std::string> witnesses_at(const Claim& claim, const Environment& environment,
                                      const ProofResult& result);

}  // namespace knightgraph::detail
