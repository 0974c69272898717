// The models that a process has derived, by name.
//
// No lock is held while one is derived, so a proof never waits past its own timeout for another.
// Two threads may then derive the same model, with the same result.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "knightgraph/proof/term_sum.hpp"

namespace knightgraph::detail::proof {

using SharedSum = std::shared_ptr<const TermSum>;

/// Null unless it is at hand.
SharedSum recall(const std::string& name);
SharedSum memoised(const std::string& name, const std::function<TermSum()>& derive);

}  // namespace knightgraph::detail::proof
