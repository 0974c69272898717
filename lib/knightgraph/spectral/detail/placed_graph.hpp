// A compact graph whose vertices lie on a board, with the symmetries that are known to keep it.
#pragma once

#include <vector>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/graph/graph.hpp"

namespace knightgraph::detail::spectral {

/// The constructors throw LimitError past max_degree, or if the vertices do not fit an int.
struct PlacedGraph : CompactGraph {
    /// The sum along a row of a block, times a residue of 50 bits, must fit 63: see charpoly.cpp.
    /// That sum is at most twice the degree times the size of the group.
    static constexpr int max_degree = 4000;

    PlacedGraph() = default;
    PlacedGraph(const Board& on, const Piece& piece, const Control& control);
    /// A stored graph may have been edited, so its group is taken to be the identity alone.
    explicit PlacedGraph(const Graph& stored);

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the same, as an index
    int size() const { return static_cast<int>(CompactGraph::size()); }
    int degree(int vertex) const { return static_cast<int>(neighbours(vertex).size()); }
    int image(const Symmetry& symmetry, int vertex) const;

    Board board;
    std::vector<Symmetry> group{Symmetry{}};
    std::vector<Square> squares;

private:
    void keep_within_limits();
};

/// What a breadth-first search of each component shows.
struct Survey {
    explicit Survey(const CompactGraph& graph);

    bool is_connected() const { return components == 1; }
    int components = 0;
    /// Of the graph's matrices, with their rows in the order of the search.
    std::size_t bandwidth = 0;
};

}  // namespace knightgraph::detail::spectral
