#include "knightgraph/spectral/detail/placed_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::spectral {

PlacedGraph::PlacedGraph(const Board& on, const Piece& piece, const Control& control)
    : CompactGraph(on, piece, control), board(on), group(symmetries(on, piece)) {
    keep_within_limits();
    squares.reserve(size());
    for (Square square; square.y < board.rows(); ++square.y) {
        for (square.x = 0; square.x < board.columns(); ++square.x) {
            if (board.contains(square)) {
                squares.push_back(square);
            }
        }
    }
}

PlacedGraph::PlacedGraph(const Graph& stored) : CompactGraph(stored), board(origin(stored).board) {
    keep_within_limits();
    for (Vertex vertex = 0; vertex < num_vertices(stored); ++vertex) {
        squares.push_back(stored[vertex]);
    }
}

void PlacedGraph::keep_within_limits() {
    constexpr Index max_size = INT_MAX / 4 - 1;
    if (CompactGraph::size() > max_size || largest_degree() > max_degree) {
        throw LimitError(
            fmt::format("spectra take up to {} squares, of degree up to {}; choose a smaller board",
                        max_size, max_degree));
    }
    if (largest_degree() * group.size() > max_degree) {
        group.resize(1);
    }
}

int PlacedGraph::image(const Symmetry& symmetry, int vertex) const {
    return symmetry == Symmetry{}
               ? vertex
               : static_cast<int>(board.vertex(symmetry.apply(board, squares[vertex])));
}

Survey::Survey(const CompactGraph& graph) {
    std::vector<char> seen(graph.size());
    std::vector<CompactGraph::Index> queue;
    for (CompactGraph::Index root = 0; root < graph.size(); ++root) {
        if (std::exchange(seen[root], 1) != 0) {
            continue;
        }
        ++components;
        queue = {root};
        for (std::size_t head = 0; head < queue.size(); ++head) {
            for (const CompactGraph::Index to : graph.neighbours(queue[head])) {
                if (std::exchange(seen[to], 1) == 0) {
                    queue.push_back(to);
                }
            }
            bandwidth = std::max(bandwidth, queue.size() - 1 - head);
        }
    }
}

}  // namespace knightgraph::detail::spectral
