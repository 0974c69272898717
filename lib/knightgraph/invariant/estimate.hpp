// What a computation of this folder will take, known before it starts.
#pragma once

#include <limits>

#include "knightgraph/support/cost.hpp"

namespace knightgraph::detail {

using Estimate = Cost;

/// For work that its function refuses, because it is past a stated limit of size.
inline constexpr Cost refused{std::numeric_limits<double>::infinity(), 0};

}  // namespace knightgraph::detail
