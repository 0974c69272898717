// A line as the OEIS writes it: one sentence or several, each a relation with its domain, a
// generating function, or the first terms of a recurrence. Together they are one claim.
#pragma once

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/formula/source.hpp"

namespace knightgraph::detail {

/// The claim as it was written, with no `text` yet. A sentence binds only in its own domain.
Claim read_sentences(const Source& source, const Scope& scope, bool needs_relation);

}  // namespace knightgraph::detail
