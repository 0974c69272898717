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

/// What a quantity makes of the best size, which is empty where there is no set. It must be linear.
using ValueOfOptimum = std::function<std::int64_t(std::optional<std::int64_t>)>;

/// Gives the step, as its value, that of the least or greatest size.
void derive_optima(const frontier::TransferMatrix& matrix, frontier::Goal goal,
                   const ValueOfOptimum& value_of, const Control& control, Derivation& step);

}  // namespace knightgraph::detail::proof
