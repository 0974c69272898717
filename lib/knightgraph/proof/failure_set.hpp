// A union of regions as a short condition in the formula language.
//
// Each region is widened, by dropping or loosening its conditions, for as long as it meets none of
// the other regions. So the text always describes exactly the union; only its length depends on how
// far the widening gets.
#pragma once

#include <string>
#include <vector>

#include "knightgraph/proof/derivation.hpp"

namespace knightgraph::detail::proof {

/// `x-2y = 1 and x >= 3`. Together `inside` and `outside` partition the points of the variables.
/// Empty if the description would be very long.
std::string describe_union(const std::vector<Region>& inside, const std::vector<Region>& outside,
                           const std::vector<std::string>& variables);

/// One region, with every condition that defines it.
std::string describe_region(const Region& region, const std::vector<std::string>& variables);

/// The value of a case, such as `2*x/3 + 1`, or `undefined`.
std::string describe_value(const Case& each, const std::vector<std::string>& variables);
/// The cases of a step's value, with single points that follow one another in one row.
Derivation::Table table_of_values(const Derivation& step, const Control& control);

}  // namespace knightgraph::detail::proof
