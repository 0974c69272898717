// What a computation of this folder will take, known before it starts.
#pragma once

#include <limits>

namespace knightgraph::detail {

/// Steps are about a nanosecond each.
struct Estimate {
    double steps = 0;
    double bytes = 0;
};

/// For work that its function refuses, because it is past a stated limit of size.
inline constexpr Estimate refused{std::numeric_limits<double>::infinity(), 0};

}  // namespace knightgraph::detail
