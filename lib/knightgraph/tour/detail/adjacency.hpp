#pragma once

#include "knightgraph/tour/detail/obstacles.hpp"

namespace knightgraph::detail {
using Adjacency = CompactGraph;
}
