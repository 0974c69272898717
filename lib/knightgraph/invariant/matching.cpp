// Two-colourings and maximum matchings.
//
// Boost's blossom algorithm matches any graph, but passes over every vertex for each edge that it
// gains. On a bipartite graph one breadth-first pass from all free vertices gains many edges at
// once, and the last pass, which gains none, marks a maximum independent set (König's theorem).
#include <fmt/format.h>

#include <algorithm>
#include <boost/graph/bipartite.hpp>
#include <boost/graph/max_cardinality_matching.hpp>
#include <iterator>
#include <limits>
#include <numeric>
#include <utility>

#include "knightgraph/invariant/structure_methods.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

constexpr Vertex none = std::numeric_limits<Vertex>::max();

std::vector<VertexPair> pairs_of(const std::vector<Vertex>& mates) {
    std::vector<VertexPair> pairs;
    for (Vertex vertex = 0; vertex < mates.size(); ++vertex) {
        if (mates[vertex] != none && vertex < mates[vertex]) {
            pairs.emplace_back(vertex, mates[vertex]);
        }
    }
    return pairs;
}

// A forest of alternating paths, with a tree for each free vertex of the first side.
class AlternatingForest {
public:
    AlternatingForest(const Graph& graph, const std::vector<bool>& sides)
        : graph_(graph), sides_(sides), mates_(sides.size(), none) {}

    /// Grows the trees side by side, each until it finds an augmenting path. True if any did.
    bool augment() {
        links_.assign(sides_.size(), none);
        queue_.clear();
        for (Vertex vertex = 0; vertex < sides_.size(); ++vertex) {
            if (!sides_[vertex] && mates_[vertex] == none) {
                links_[vertex] = vertex;
                queue_.push_back(vertex);
            }
        }
        bool gained = false;
        for (std::size_t head = 0; head < queue_.size(); ++head) {
            gained = grow(queue_[head]) || gained;
        }
        return gained;
    }

    detail::BipartiteSolution solution() const {
        detail::BipartiteSolution result{pairs_of(mates_), {}};
        for (Vertex vertex = 0; vertex < sides_.size(); ++vertex) {
            if ((links_[vertex] == none) == sides_[vertex]) {
                result.independent_set.push_back(vertex);
            }
        }
        return result;
    }

private:
    bool grow(Vertex vertex) {
        const Vertex root = links_[vertex];
        if (mates_[root] != none) {
            return false;
        }
        for (const Vertex next : detail::neighbours_of(vertex, graph_)) {
            if (links_[next] != none) {
                continue;
            }
            links_[next] = vertex;
            if (mates_[next] == none) {
                flip_path(next);
                return true;
            }
            links_[mates_[next]] = root;
            queue_.push_back(mates_[next]);
        }
        return false;
    }

    void flip_path(Vertex end) {
        while (end != none) {
            const Vertex parent = links_[end];
            mates_[end] = parent;
            end = std::exchange(mates_[parent], end);
        }
    }

    const Graph& graph_;
    const std::vector<bool>& sides_;
    std::vector<Vertex> mates_;
    /// For a vertex in the forest: on the first side its root, and on the second its parent.
    std::vector<Vertex> links_;
    std::vector<Vertex> queue_;
};

}  // namespace

std::vector<Vertex> odd_cycle(const Graph& graph) {
    std::vector<Vertex> cycle;
    boost::find_odd_cycle(graph, std::back_inserter(cycle));
    return cycle;
}

std::optional<std::vector<bool>> detail::two_colouring(const Graph& graph) {
    std::vector<boost::default_color_type> colours(boost::num_vertices(graph));
    if (!boost::is_bipartite(graph, boost::get(boost::vertex_index, graph), colours.data())) {
        return std::nullopt;
    }
    std::vector<bool> sides(colours.size());
    std::transform(colours.begin(), colours.end(), sides.begin(),
                   [](boost::default_color_type colour) { return colour != boost::white_color; });
    return sides;
}

// In blocks as wide as the moves' common divisor, colour by x + y (+ z), by x alone or by y alone.
bool detail::is_chequered(const Board& board, const Piece& piece) {
    if (piece.is_rider() || (!board.is_lattice() && board.wrap() != Wrap::none)) {
        return false;
    }
    std::int64_t block = 0;
    for (const Square move : piece.moves()) {
        block = std::gcd(block, std::gcd(move.x, move.y));
    }
    const auto alternates = [&](bool by_x, bool by_y) {
        const auto spoils = [&](std::int64_t side) {
            return side / std::gcd(side, block) % 2 != 0;
        };
        return !(by_x && board.repeats_x() && spoils(board.columns())) &&
               !(by_y && board.repeats_y() && spoils(board.rows())) &&
               std::ranges::all_of(piece.moves(), [&](Square move) {
                   return ((by_x ? move.x : 0) + (by_y ? move.y : 0)) / block % 2 != 0;
               });
    };
    return alternates(true, true) ||
           (board.layers() == 1 && (alternates(true, false) || alternates(false, true)));
}

void detail::require_blossom_size(std::int64_t vertices) {
    if (vertices > max_blossom_vertices) {
        throw LimitError(fmt::format(
            "the general method for matchings is limited to {} squares, not {}; choose a smaller "
            "board, or a bipartite one and the default method",
            max_blossom_vertices, vertices));
    }
}

std::vector<VertexPair> detail::blossom_matching(const Graph& graph, const Control& control) {
    require_blossom_size(static_cast<std::int64_t>(boost::num_vertices(graph)));
    std::vector<Vertex> mates(boost::num_vertices(graph));
    boost::greedy_matching<Graph, Vertex*>::find_matching(graph, mates.data());
    using Index = boost::property_map<Graph, boost::vertex_index_t>::const_type;
    boost::edmonds_augmenting_path_finder<Graph, Vertex*, Index> finder(
        graph, mates.data(), boost::get(boost::vertex_index, graph));
    while (finder.augment_matching()) {
        control.check();
    }
    finder.get_current_matching(mates.data());
    return pairs_of(mates);
}

detail::BipartiteSolution detail::solve_bipartite(const Graph& graph,
                                                  const std::vector<bool>& sides,
                                                  const Control& control) {
    AlternatingForest forest(graph, sides);
    while (forest.augment()) {
        control.check();
    }
    return forest.solution();
}

std::vector<VertexPair> maximum_matching(const Graph& graph, const Control& control) {
    const auto sides = detail::two_colouring(graph);
    return sides ? detail::solve_bipartite(graph, *sides, control).matching
                 : detail::blossom_matching(graph, control);
}

}  // namespace knightgraph
