// Families that are stated as a rule.
#pragma once

#include <cstdint>
#include <vector>

#include "knightgraph/frontier/sets.hpp"

namespace knightgraph::frontier {

/// The labellings from 0 to `sizes.size() - 1` that obey the rule, where a vertex adds its label's
/// entry to the size. A set can so be given further labels, if the set determines them. The rule's
/// key is the family's name.
SharedFamily weighted_labellings(const LocalRule& rule, std::vector<std::uint32_t> sizes,
                                 std::uint32_t most_degree);

}  // namespace knightgraph::frontier
