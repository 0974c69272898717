// The three searches for a tour. All count their work instead of reading a clock, and draw from a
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
    /// Where a tour from `start` must end.
    SquareIndex finish = no_node;
    /// Only for search_exhaustively: the moves that it must use.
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
    bool is_over() const { return left_ == 0 || control_.stop.stop_requested(); }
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

/// A SAT solver, which learns from its dead ends, and so decides many boards that backtracking
/// cannot.
SearchResult search_by_sat(const SearchProblem& problem, Budget budget, std::uint64_t seed);

/// The edges of a graph whose Hamiltonian cycles are the tours. For an open tour it has two more
/// vertices, joined to the squares that may be first and last, and by its last edge, which the
/// cycle must take, to each other.
std::vector<CompactGraph::Edge> cycle_edges(const SearchProblem& problem);
/// The tour that such a cycle stands for.
std::vector<SquareIndex> tour_of_cycle(const std::vector<CompactGraph::Edge>& taken,
                                       SquareIndex squares);

/// Each vertex's neighbours on paths and cycles, or no_node.
using LinkPairs = std::vector<std::array<SquareIndex, 2>>;
/// Leaves out the edges to any further vertices.
LinkPairs links_of(const std::vector<CompactGraph::Edge>& edges, std::size_t vertices);
/// The path or cycle through `first`.
std::vector<SquareIndex> follow_links(const LinkPairs& links, SquareIndex first);

}  // namespace knightgraph::detail
