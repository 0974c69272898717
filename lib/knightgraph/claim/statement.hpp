// The text of a claim in a result, which must mean the same without the command line beside it.
#pragma once

#include <string>
#include <vector>

#include "knightgraph/claim/evaluator.hpp"

namespace knightgraph::detail {

/// The claim's own settings, then those of the environment that they do not override.
std::vector<Setting> settings_of(const Claim& claim, const Environment& environment);

/// The claim with those settings, and with `condition`, unless that is null, after its domain.
std::string statement_of(const Claim& claim, const Environment& environment,
                         const Expr& condition = nullptr);

}  // namespace knightgraph::detail
