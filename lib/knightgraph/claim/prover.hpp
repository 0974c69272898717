// `prove` for a claim that is already parsed. These apply the claim's settings themselves.
#pragma once

#include <chrono>
#include <string>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/prove.hpp"

namespace knightgraph::detail {

/// Thread-safe. Models are derived once in a process, so later claims are quicker.
ProofResult prove(const Claim& claim, const Environment& environment,
                  std::chrono::duration<double> timeout = default_proof_timeout);

std::string proof_obligations(const Claim& claim, const Environment& environment);

}  // namespace knightgraph::detail
