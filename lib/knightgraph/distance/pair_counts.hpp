// What a method for all pairs finds, before it is summed up.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace knightgraph::detail {

struct PairCounts {
    /// The ordered pairs at each distance; entry 0 is not used.
    std::vector<std::uint64_t> ordered;
    /// The greatest distance from each square within its component; -1 at a hole.
    Eigen::MatrixXi farthest;
};

inline void add_pairs(std::vector<std::uint64_t>& ordered, std::size_t distance,
                      std::uint64_t count) {
    if (count != 0) {
        ordered.resize(std::max(ordered.size(), distance + 1));
        ordered[distance] += count;
    }
}

inline void add_pairs(std::vector<std::uint64_t>& ordered, const std::vector<std::uint64_t>& more) {
    for (std::size_t distance = more.size(); distance-- > 0;) {
        add_pairs(ordered, distance, more[distance]);
    }
}

}  // namespace knightgraph::detail
