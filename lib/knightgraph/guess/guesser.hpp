// `guess` for a formula that is already parsed.
#pragma once

#include <chrono>
#include <vector>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/guess.hpp"

namespace knightgraph::detail {

/// Applies the formula's settings itself. The claims keep the names of `formula.written`, if any.
GuessResult guess(const Claim& formula, const std::vector<Range>& ranges,
                  const Environment& environment,
                  std::chrono::duration<double> proof_timeout = default_guess_proof_timeout);

}  // namespace knightgraph::detail
