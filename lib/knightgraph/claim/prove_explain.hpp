// A verdict and its derivation as a theorem and a proof that a person can read.
#pragma once

#include <string>
#include <string_view>

#include "knightgraph/claim/prover.hpp"
#include "knightgraph/proof/derivation.hpp"

namespace knightgraph::detail {

/// One section, for what `prove` gave for this claim. The title may be empty.
std::string proof_section(const Claim& claim, const Environment& environment,
                          const ProofResult& result, const proof::Derivation& derivation,
                          ProofFormat format, std::string_view title = {});

/// Sections as a whole file.
std::string proof_document(const std::string& proofs, ProofFormat format);

}  // namespace knightgraph::detail
