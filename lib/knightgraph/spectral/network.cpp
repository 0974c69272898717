#include "knightgraph/spectral/network.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::spectral {
namespace {

void reserve(Network& network, std::size_t vertices, std::size_t arcs) {
    if (vertices >= INT_MAX / 4) {
        throw LimitError(fmt::format("spectra take at most {} squares; choose a smaller board",
                                     INT_MAX / 4 - 1));
    }
    network.squares.reserve(vertices);
    network.neighbours.start.reserve(vertices + 1);
    network.neighbours.items.reserve(arcs);
}

void end_vertex(Network& network, Square square) {
    network.squares.push_back(square);
    network.neighbours.end_row();
    const std::size_t degree = network.neighbours[network.size() - 1].size();
    if (degree > Network::max_degree) {
        throw LimitError(fmt::format("spectra take degrees up to {}; choose a sparser graph",
                                     Network::max_degree));
    }
    network.largest_degree = std::max(network.largest_degree, static_cast<int>(degree));
}

}  // namespace

int Network::image(const Symmetry& symmetry, int vertex) const {
    return symmetry == Symmetry{}
               ? vertex
               : static_cast<int>(board.vertex(symmetry.apply(board, squares[vertex])));
}

Network make_network(const Board& board, const Piece& piece, const Control& control) {
    const std::vector<Square> moves = distinct_moves(board, piece);
    const auto size = static_cast<std::size_t>(board.size());
    Network network;
    network.board = board;
    reserve(network, size, size * moves.size());
    network.group = symmetries(board);
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        control.check();
        for (std::int64_t x = 0; x < board.columns(); ++x) {
            if (!board.contains({x, y})) {
                continue;
            }
            for (const Square move : moves) {
                if (const auto to = board.step({x, y}, move)) {
                    network.neighbours.items.push_back(static_cast<int>(board.vertex(*to)));
                }
            }
            end_vertex(network, {x, y});
        }
    }
    return network;
}

Network make_network(const Graph& graph) {
    Network network;
    network.board = origin(graph).board;
    network.group = {Symmetry{}};
    reserve(network, num_vertices(graph), 2 * num_edges(graph));
    for (Vertex vertex = 0; vertex < num_vertices(graph); ++vertex) {
        for (const Vertex to : boost::make_iterator_range(adjacent_vertices(vertex, graph))) {
            network.neighbours.items.push_back(static_cast<int>(to));
        }
        end_vertex(network, graph[vertex]);
    }
    return network;
}

bool is_connected(const Network& network) {
    if (network.size() == 0) {
        return false;
    }
    std::vector<char> seen(network.size());
    std::vector<int> queue{0};
    seen[0] = 1;
    for (std::size_t head = 0; head < queue.size(); ++head) {
        for (const int to : network.neighbours[queue[head]]) {
            if (seen[to] == 0) {
                seen[to] = 1;
                queue.push_back(to);
            }
        }
    }
    return queue.size() == seen.size();
}

}  // namespace knightgraph::detail::spectral
