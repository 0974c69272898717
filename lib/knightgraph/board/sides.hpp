// The sides of a board or a box, as they are typed.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace knightgraph::detail {

/// Two or three sides, each at least 1: `8` gives {8, 8}, and `2x3x4` gives {2, 3, 4}.
std::vector<std::int64_t> parse_sides(std::string_view text);

}  // namespace knightgraph::detail
