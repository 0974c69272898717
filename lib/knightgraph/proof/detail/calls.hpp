// A call of a quantity on a region: by its model where that applies, and else on the graph, for
// arguments that take few values.
#pragma once

#include <span>

#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail::proof {

/// The arguments are integers on the whole region.
Cases expand_call(const Callable& callable, std::span<const Polynomial> arguments,
                  const Region& region, Account& account);

}  // namespace knightgraph::detail::proof
