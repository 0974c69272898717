// The one place where work is shared among threads (oneTBB).
#pragma once

#include <cstddef>
#include <functional>

#include "knightgraph/support/control.hpp"

namespace knightgraph::detail {

/// The number of workers that `control` allows; at least 1.
unsigned worker_count(const Control& control);

/// Calls body(index, worker) for every index below count. Indices are handed out one at a time in
/// rising order, and worker < worker_count(control) names the caller's scratch space. After an
/// exception or a stop no more are handed out, and the exception of the lowest index is rethrown.
void parallel_for(std::size_t count, const Control& control,
                  const std::function<void(std::size_t index, unsigned worker)>& body);

}  // namespace knightgraph::detail
