// `prove` for a claim that is already parsed. These apply the claim's settings themselves.
#pragma once

#include <chrono>
#include <string>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/prove.hpp"

namespace knightgraph::detail {

namespace proof {
struct Derivation;
}

/// Thread-safe. Models are derived once in a process, so later claims are quicker. If its cases
/// decide the claim, `derivation` gets those, and the steps that they rest on as its premises.
ProofResult prove(const Claim& claim, const Environment& environment,
                  std::chrono::duration<double> timeout = default_proof_timeout,
                  proof::Derivation* derivation = nullptr);

std::string proof_obligations(const Claim& claim, const Environment& environment);

}  // namespace knightgraph::detail
