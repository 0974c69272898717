// What a method for all pairs finds, before it is summed up.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace knightgraph::detail {

/// Entry [a * kinds + b][d] counts the ordered pairs from a square of kind a to one of kind b at
/// distance d >= 1. A list ends with its last entry that is not 0.
using PairsByKind = std::vector<std::vector<std::uint64_t>>;

struct PairCounts {
    /// The ordered pairs at each distance; entry 0 is not used.
    std::vector<std::uint64_t> ordered;
    /// The greatest distance from each square within its component; -1 at a hole.
    Eigen::MatrixXi farthest;
    PairsByKind by_kind{};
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
