// Two pairings of the same ends make one cycle or several. This sums, over all pairs from two
// weighted lists that make one cycle, the product of their weights, without trying the pairs.
//
// A pairing is numbered by the partner of its first end, then by the pairing of the rest. So the
// second list, once sorted, is a tree. Each branch of it joins two ends, which shortens every
// pairing of the first list by one pair, and those that become equal are merged.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "knightgraph/frontier/family.hpp"

namespace knightgraph::frontier {

inline constexpr int max_paired_ends = 16;

/// Entry e is the partner of end e.
using Partners = std::array<std::uint8_t, 32>;

/// The number of the pairing of those ends whose bits are set.
std::uint32_t number_of_pairing(const Partners& partners, std::uint32_t ends);

struct WeightedPairing {
    std::uint32_t number = 0;
    Word weight = 0;
};

/// One thread's scratch space.
class CycleSummer {
public:
    __extension__ using Sum = unsigned __int128;

    /// `second` is sorted by number. The weights of each list add up to less than 2^64.
    Sum sum(int ends, std::span<const WeightedPairing> first,
            std::span<const WeightedPairing> second);

private:
    // By the number of pairs: the shortened first list, and its weights by number while it is made.
    std::array<std::vector<WeightedPairing>, max_paired_ends / 2> lists_;
    std::array<std::vector<Word>, max_paired_ends / 2> weights_;
};

}  // namespace knightgraph::frontier
