// The definitions of the counts of routes: every path of the stored graph is followed, and kept if
// it is the first among its images under rotation, reversal and the board's symmetries.
#include <algorithm>
#include <cmath>
#include <functional>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/tour/count.hpp"

namespace knightgraph::detail {
namespace {

using VertexPath = std::vector<Vertex>;

/// Calls `visit` for each path from `start` of at most `most` vertices, none of them under `least`.
void follow_paths(const Graph& graph, Vertex start, Vertex least, std::size_t most,
                  const Control& control, const std::function<void(const VertexPath&)>& visit) {
    VertexPath path;
    std::vector<Graph::adjacency_iterator> untried;
    std::vector<char> visited(num_vertices(graph), 0);
    std::uint64_t pushes = 0;
    const auto push = [&](Vertex v) {
        path.push_back(v);
        untried.push_back(adjacent_vertices(v, graph).first);
        visited[v] = 1;
        visit(path);
        if (pushes++ % 65536 == 0) {
            control.check();
        }
    };
    for (push(start); !path.empty();) {
        if (path.size() >= most || untried.back() == adjacent_vertices(path.back(), graph).second) {
            visited[path.back()] = 0;
            path.pop_back();
            untried.pop_back();
        } else if (const Vertex v = *untried.back()++; visited[v] == 0 && v >= least) {
            push(v);
        }
    }
}

bool closes(const Graph& graph, const VertexPath& path) {
    return path.size() >= 3 && edge(path.back(), path.front(), graph).second;
}

/// The least way to write a route.
VertexPath least_spelling(VertexPath path, RouteKind::Form form) {
    if (form == RouteKind::cycle) {
        std::ranges::rotate(path, std::ranges::min_element(path));
        if (path[1] > path.back()) {
            std::reverse(path.begin() + 1, path.end());
        }
    } else if (form == RouteKind::path && path.front() > path.back()) {
        std::ranges::reverse(path);
    }
    return path;
}

/// Builds no graph for a large board, which is then taken to have the moves of its middle square.
double mean_degree(const Board& board, const Piece& piece) {
    constexpr std::int64_t most_squares_seen = 10'000;
    const auto squares = static_cast<double>(board.size());
    if (board.size() <= most_squares_seen) {
        return static_cast<double>(CompactGraph(board, piece).arcs()) / squares;
    }
    return static_cast<double>(most_moves(board, piece));
}

}  // namespace

Integer count_routes_plainly(const Board& board, const Piece& piece, const RouteKind& kind,
                             const Control& control) {
    const Graph graph = knight_graph(board, piece, control);
    const std::size_t size = num_vertices(graph);
    const bool is_cycle = kind.form == RouteKind::cycle;
    const auto images =
        kind.up_to_symmetry ? vertex_symmetries(board, piece) : std::vector<Permutation>(1);
    const auto last = static_cast<Vertex>(kind.to ? board.vertex(*kind.to) : 0);
    const std::size_t most = kind.squares ? static_cast<std::size_t>(*kind.squares) : size;
    std::uint64_t found = 0;  // by ones, so it cannot overflow
    const auto visit = [&](const VertexPath& path) {
        if (((kind.is_tour || kind.squares) && path.size() != most) ||
            (kind.to && path.back() != last) || (is_cycle && !closes(graph, path)) ||
            (kind.form == RouteKind::path && path.size() == 1 && !kind.is_tour)) {
            return;
        }
        const auto comes_first = [&](const Permutation& symmetry) {
            VertexPath image = path;
            for (Vertex& v : image) {
                v = symmetry.empty() ? v : symmetry[v];
            }
            return path <= least_spelling(image, kind.form);
        };
        found += std::ranges::all_of(images, comes_first) ? 1 : 0;
    };
    const auto first = static_cast<Vertex>(kind.from ? board.vertex(*kind.from) : 0);
    const Vertex end = kind.from || (is_cycle && kind.is_tour) ? first + 1 : size;
    for (Vertex start = first; start < std::min(end, size); ++start) {
        follow_paths(graph, start, is_cycle ? start : 0, most, control, visit);
    }
    return found;
}

std::optional<std::int64_t> longest_route_plainly(const Board& board, const Piece& piece,
                                                  bool closed, const Control& control) {
    const Graph graph = knight_graph(board, piece, control);
    std::optional<std::int64_t> longest;
    for (Vertex start = 0; start < num_vertices(graph); ++start) {
        follow_paths(graph, start, closed ? start : 0, num_vertices(graph), control,
                     [&](const VertexPath& path) {
                         if (!closed || closes(graph, path)) {
                             longest = std::max<std::int64_t>(longest.value_or(0),
                                                              std::ssize(path) - (closed ? 0 : 1));
                         }
                     });
    }
    return longest;
}

Cost plain_route_cost(const Board& board, const Piece& piece, const RouteKind& kind) {
    const auto squares = static_cast<double>(board.size());
    const double degree = mean_degree(board, piece);
    // The factor by which each square of the board multiplies its paths, fitted to the knight's and
    // the king's. A short path meets itself seldom, and so branches more.
    double paths = squares + std::pow(degree <= 2 ? 1 : 0.62 + 0.31 * degree, squares);
    if (kind.squares) {
        paths = std::min(paths, 2 * std::pow(std::max(1.0, degree - 1), *kind.squares - 1));
    }
    const bool has_one_start = kind.from || (kind.form == RouteKind::cycle && kind.is_tour);
    return {500 * squares + 40 * std::min(paths, 1e200) * (has_one_start ? 1 : squares),
            graph_bytes(board, piece)};
}

}  // namespace knightgraph::detail
