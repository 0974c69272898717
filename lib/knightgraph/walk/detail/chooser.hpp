// One move of any rule, by its definition: every candidate is numbered, filtered and weighed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "knightgraph/walk/state.hpp"

namespace knightgraph::detail {

struct Choice {
    std::uint8_t move = 0;  ///< an index into Lattice::moves
    WalkCandidate taken;
    /// What would be taken without a cutoff. Crowding is 0 here if the rule never looks at it.
    WalkCandidate preferred;
};

class Chooser {
public:
    /// Both must outlive it.
    Chooser(const WalkRule& rule, const WalkState& state);

    /// Empty if the piece, which is at `from`, is trapped.
    std::optional<Choice> choose(const WalkStep& from);

private:
    struct Weighed {
        std::uint8_t move = 0;
        WalkCandidate candidate;
        std::int64_t rank = 0;
        std::int64_t divisors = 0;
    };
    void gather(const WalkStep& from);
    bool passes_filter(const WalkStep& from, std::int64_t number) const;
    std::int64_t crowding(Square cell) const;
    bool is_preferred(const Weighed& a, const Weighed& b, const WalkStep& from) const;

    const WalkRule& rule_;
    const WalkState& state_;
    bool needs_crowding_;
    bool needs_divisors_;
    std::vector<Weighed> open_;
};

/// For a number from 1, in about its cube root of divisions.
std::int64_t divisor_count(std::int64_t number);

}  // namespace knightgraph::detail
