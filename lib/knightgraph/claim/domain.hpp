// Where the variables of a claim live. Each environment here is already `with(claim.settings)`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "knightgraph/claim/evaluator.hpp"

namespace knightgraph::detail {

/// Those of the relation, the domain and the swept settings, in order of first appearance.
std::vector<std::string> variables_of(const Claim& claim, const Environment& environment);

/// The claim's domain, and `v >= 1` for each variable that is itself a side of a board and that
/// the domain does not bound from below, and `k >= 0` for each that is itself a count and that the
/// domain does not mention. Null if there is no condition at all.
Expr full_domain(const Claim& claim, const Environment& environment);

/// The bounds on sides that full_domain adds and that a reader might not expect: where the domain
/// speaks of a side without plainly keeping it from 0, as in `for n^2 <= 25`. May be null.
Expr sides_to_state(const Claim& claim, const Environment& environment);
/// Those, and the bounds that it adds on counts. A check states its ranges instead.
Expr bounds_to_state(const Claim& claim, const Environment& environment);

/// The claim with these ranges as further conditions of its domain.
Claim within(Claim claim, const std::vector<Range>& ranges, const Scope& scope);

/// The integers from `least` to `most`; an empty end is unbounded.
struct Extent {
    std::optional<std::int64_t> least;
    std::optional<std::int64_t> most;
};

/// For each variable, an extent outside which `condition` (which may be null) is never true. It
/// reads linear comparisons, so it may be wider than need be.
std::vector<Extent> extents(const Expr& condition, const std::vector<std::string>& variables);

/// Where a sweep of each variable should start and end: the extents of the full domain, and, on a
/// side that those leave open, the first value that suits the quantities (0 for `sphere(k)`).
std::vector<Extent> natural_extents(const Claim& claim, const std::vector<std::string>& variables,
                                    const Environment& environment);

}  // namespace knightgraph::detail
