// `check` for a claim that is already parsed. These apply the claim's settings themselves.
#pragma once

#include <vector>

#include "knightgraph/claim/check.hpp"
#include "knightgraph/claim/evaluator.hpp"

namespace knightgraph::detail {

/// About a second of one core.
inline constexpr double default_check_steps = 1e9;

/// Those of `given` that the claim needs, then a range for each other variable of the claim, such
/// that the estimated work is within `steps`. The same arguments always give the same ranges.
/// Throws InputError if `given` has no case.
std::vector<Range> complete_ranges(const Claim& claim, const std::vector<Range>& given,
                                   const Environment& environment,
                                   double steps = default_check_steps);

/// For a caller that needs the result of complete_ranges before the check starts.
CheckResult check_completed(const Claim& claim, const std::vector<Range>& ranges,
                            const Environment& environment,
                            const CounterexampleOptions& counterexamples);

CheckResult check(const Claim& claim, const std::vector<Range>& ranges,
                  const Environment& environment,
                  const CounterexampleOptions& counterexamples = {});

}  // namespace knightgraph::detail
