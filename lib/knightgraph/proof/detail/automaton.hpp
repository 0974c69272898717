// What a transfer matrix says of every length: a recurrence for its counts, a period for its
// optima.
#pragma once

#include "knightgraph/frontier/transfer.hpp"
#include "knightgraph/proof/derivation.hpp"

namespace knightgraph::detail::proof {

/// Gives the step the Sequence of the counts, of all sets or of those of one size. Its value is set
/// too if that is a quasi-polynomial. Both functions throw LimitError if the work is too large.
void derive_counts(const frontier::TransferMatrix& matrix, std::optional<std::int64_t> size,
                   const Control& control, Derivation& step);

/// Gives the step, as its value, the least or greatest size; no_value where there is no set.
void derive_optima(const frontier::TransferMatrix& matrix, frontier::Goal goal,
                   const Control& control, Derivation& step);

}  // namespace knightgraph::detail::proof
