// A proof for a machine: the claim, and the tables that analysis/recheck verifies and proves it
// from. docs/certificates.md has the format.
#pragma once

#include <string>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/proof/derivation.hpp"

namespace knightgraph::detail {

/// JSON, for a claim that `prove` has proved with this derivation. Throws InputError, with the
/// cause, if recheck does not cover it.
std::string certificate_of(const Claim& claim, const Environment& environment,
                           const proof::Derivation& derivation);

}  // namespace knightgraph::detail
