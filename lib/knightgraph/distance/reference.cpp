#include "knightgraph/distance/reference.hpp"

#include <algorithm>
#include <atomic>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/pending/queue.hpp>
#include <limits>

#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/graph/implicit_graph.hpp"
#include "knightgraph/graph/matrices.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

class DistanceRecorder : public boost::default_bfs_visitor {
public:
    DistanceRecorder(std::vector<std::int32_t>& distances, const Control& control)
        : distances_(&distances), control_(&control) {}

    template <typename Edge, typename AnyGraph>
    void tree_edge(const Edge& edge, const AnyGraph& graph) {
        (*distances_)[target(edge, graph)] = (*distances_)[source(edge, graph)] + 1;
        if (++found_ % (1U << 16) == 0) {
            control_->report("searching", found_, distances_->size());
        }
    }

private:
    std::vector<std::int32_t>* distances_;
    const Control* control_;
    std::uint64_t found_ = 0;
};

template <typename AnyGraph>
std::vector<std::int32_t> search(const AnyGraph& graph, std::size_t from, const Control& control) {
    control.check();
    std::vector<std::int32_t> distances(num_vertices(graph), no_value);
    std::vector<boost::default_color_type> colours(distances.size(), boost::white_color);
    boost::queue<std::size_t> queue;
    distances[from] = 0;
    boost::breadth_first_visit(graph, from, queue, DistanceRecorder(distances, control),
                               colours.data());
    return distances;
}

}  // namespace

Cost plain_search_cost(const Board& board, const Piece& piece) {
    const auto area = static_cast<double>(board.area());
    const bool is_stored = !has_fixed_moves(board, piece);
    return {area * most_moves(board, piece) * (is_stored ? 40 : 12) + 1000,
            16 * area + (is_stored ? CompactGraph::bytes(board, piece) : 0)};
}

double plain_all_pairs_steps(const Board& board, const Piece& piece) {
    const auto squares = static_cast<double>(board.size());
    return squares * (squares * 3 * most_moves(board, piece) + 500);
}

std::vector<std::int32_t> plain_distances(const Graph& graph, Vertex from, const Control& control) {
    return search(graph, from, control);
}

std::vector<std::int32_t> plain_distances(const Board& board, const Piece& piece, Square from,
                                          const Control& control) {
    board.require(from);
    const std::string work = "a plain search of " + board.name();
    require_memory(plain_search_cost(board, piece).bytes, work);
    if (board.size() > std::numeric_limits<std::int32_t>::max()) {
        throw LimitError(work + " is past the limit of 2^31 squares; use the method 'search'");
    }
    const auto start = static_cast<std::size_t>(board.vertex(from));
    return has_fixed_moves(board, piece)
               ? search(ImplicitGraph(board, piece), start, control)
               : search(CompactGraph(board, piece, control), start, control);
}

std::vector<Integer> plain_path_counts(const Board& board, const Piece& piece, Square from,
                                       const Control& control) {
    const std::vector<std::int32_t> distances = plain_distances(board, piece, from, control);
    std::vector<std::vector<std::size_t>> levels(
        static_cast<std::size_t>(*std::max_element(distances.begin(), distances.end())) + 1);
    for (std::size_t vertex = 0; vertex < distances.size(); ++vertex) {
        if (distances[vertex] != no_value) {
            levels[static_cast<std::size_t>(distances[vertex])].push_back(vertex);
        }
    }
    const ImplicitGraph graph(board, piece);
    std::vector<Integer> counts(distances.size());
    counts[levels[0][0]] = 1;
    for (const auto& level : levels) {
        control.check();
        for (const std::size_t vertex : level) {
            for (auto [next, end] = adjacent_vertices(vertex, graph); next != end; ++next) {
                if (distances[*next] == distances[vertex] + 1) {
                    counts[*next] += counts[vertex];
                }
            }
        }
    }
    return counts;
}

PairCounts plain_all_pairs(const Graph& graph, const Control& control) {
    const std::size_t squares = num_vertices(graph);
    require_time(plain_all_pairs_steps(origin(graph).board, origin(graph).piece),
                 "a plain search from every square of this graph");
    std::vector<std::vector<std::uint64_t>> shares(worker_count(control));
    std::vector<std::int32_t> farthest(squares);
    Control quiet = control;
    quiet.progress = {};
    std::atomic<std::uint64_t> done = 0;
    parallel_for(squares, control, [&](std::size_t from, unsigned worker) {
        for (const std::int32_t distance : search(graph, from, quiet)) {
            if (distance > 0) {
                add_pairs(shares[worker], static_cast<std::size_t>(distance), 1);
                farthest[from] = std::max(farthest[from], distance);
            }
        }
        control.report("searching from every square", ++done, squares);
    });
    PairCounts counts{{}, board_shaped(origin(graph).board, farthest)};
    for (const auto& share : shares) {
        add_pairs(counts.ordered, share);
    }
    return counts;
}

Eigen::MatrixXi board_shaped(const Board& board, const std::vector<std::int32_t>& values) {
    Eigen::MatrixXi matrix(board.rows(), board.columns());
    auto next = values.begin();
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        for (std::int64_t x = 0; x < board.columns(); ++x) {
            matrix(y, x) = board.contains({x, y}) ? *next++ : no_value;
        }
    }
    return matrix;
}

}  // namespace knightgraph::detail
