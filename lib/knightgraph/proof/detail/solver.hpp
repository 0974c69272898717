// The one question that proofs put to isl.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "knightgraph/proof/linear.hpp"

namespace knightgraph::detail::proof {

/// An integer point at which every form is at least 0, or nothing if there is none. Exact, for
/// unbounded sets too. Throws LimitError if isl gives up.
std::optional<Vector> integer_point(std::size_t dimension, const std::vector<Linear>& bounds);

}  // namespace knightgraph::detail::proof
