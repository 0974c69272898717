// Numbers that only tell groups apart, made the same for all states with the same groups.
#pragma once

#include <array>
#include <cstdint>

#include "knightgraph/frontier/family.hpp"

namespace knightgraph::frontier {

/// Numbers groups from `first`, in the order in which they are asked for. A frontier of 64 groups
/// would not fit a state, so a set of them fits a Word.
class Renumbering {
public:
    explicit Renumbering(std::uint8_t first) : next_(first) {}

    Word operator()(Word group) {
        if ((met_ >> group & 1U) == 0) {
            met_ |= Word{1} << group;
            numbers_[group] = next_++;
        }
        return numbers_[group];
    }

    /// A bit for each group that was asked for.
    Word met() const { return met_; }

private:
    std::array<std::uint8_t, 64> numbers_{};
    Word met_ = 0;
    std::uint8_t next_;
};

}  // namespace knightgraph::frontier
