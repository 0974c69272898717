// A graph as bare neighbour lists, with the symmetries that are known to keep it.
//
// It takes 24 bytes a vertex and 4 an arc, a seventh of the stored graph.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/graph/graph.hpp"

namespace knightgraph::detail::spectral {

/// Lists packed end to end.
template <typename T>
struct Rows {
    std::vector<std::size_t> start{0};
    std::vector<T> items;

    int size() const { return static_cast<int>(start.size() - 1); }
    std::span<const T> operator[](int row) const {
        return {items.data() + start[row], start[row + 1] - start[row]};
    }
    void end_row() { start.push_back(items.size()); }
};

struct Network {
    /// Sums along a row of a block must leave room in a word: see charpoly.cpp and refine.cpp.
    static constexpr int max_degree = 2000;

    Board board;
    std::vector<Symmetry> group;
    std::vector<Square> squares;
    Rows<int> neighbours;
    int largest_degree = 0;

    int size() const { return neighbours.size(); }
    int image(const Symmetry& symmetry, int vertex) const;
};

Network make_network(const Board& board, const Piece& piece, const Control& control);
/// A stored graph may have been edited, so its group is taken to be the identity alone.
Network make_network(const Graph& graph);

bool is_connected(const Network& network);

}  // namespace knightgraph::detail::spectral
