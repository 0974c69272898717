// The two searches for a tour. Both count their work instead of reading a clock, and draw from a
// seeded generator, so that a result never depends on the machine.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "knightgraph/tour/detail/obstacles.hpp"

namespace knightgraph::detail {

struct SearchProblem {
    const CompactGraph& graph;  ///< connected, with at least three vertices
    const Colouring& colouring;
    bool closed = true;
    /// Where an open tour must begin. A closed tour comes back from any vertex.
    SquareIndex start = no_node;
    /// These two are only for search_exhaustively: where a tour from `start` must end, and the
    /// moves that it must use.
    SquareIndex finish = no_node;
    std::vector<std::pair<SquareIndex, SquareIndex>> required{};
};

struct SearchResult {
    TourVerdict verdict = TourVerdict::undecided;
    std::vector<SquareIndex> order{};
};

class Budget {
public:
    Budget(std::uint64_t steps, const Control& control) : left_(steps), control_(control) {}

    void spend(std::uint64_t steps) { left_ -= std::min(steps, left_); }
    /// Whether any steps are left. Throws Stopped.
    bool lasts() const {
        control_.check();
        return left_ > 0;
    }

private:
    std::uint64_t left_;
    const Control& control_;
};

/// Backtracking, which decides every case if the budget lasts.
SearchResult search_exhaustively(const SearchProblem& problem, Budget budget, std::uint64_t seed);

/// Patching cycles together, which is nearly linear on roomy boards. It says `impossible` only
/// where the squares cannot be covered by cycles at all.
SearchResult search_by_patching(const SearchProblem& problem, Budget budget, std::uint64_t seed);

/// The path or cycle through `first`, where links[v] holds v's neighbours on it, or no_node.
inline std::vector<SquareIndex> follow_links(const std::vector<std::array<SquareIndex, 2>>& links,
                                             SquareIndex first) {
    std::vector<SquareIndex> order;
    SquareIndex previous = no_node;
    SquareIndex at = first;
    do {
        order.push_back(at);
        previous = std::exchange(at, links[at][links[at][0] == previous ? 1 : 0]);
    } while (at != first && at != no_node);
    return order;
}

}  // namespace knightgraph::detail
