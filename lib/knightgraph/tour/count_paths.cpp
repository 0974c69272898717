// Each vertex keeps its number of unvisited neighbours, so that the last two squares of a path are
// counted rather than visited. First moves that a symmetry exchanges are followed once.
#include "knightgraph/tour/count_paths.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/support/parallel.hpp"
#include "knightgraph/tour/count.hpp"

namespace knightgraph::detail {
namespace {

class PathCounter {
public:
    PathCounter(const CompactGraph& graph, const Control& control)
        : graph_(graph), control_(control), visited_(graph.size(), 0) {
        for (std::uint32_t v = 0; v < graph.size(); ++v) {
            free_.push_back(static_cast<std::uint32_t>(graph.neighbours(v).size()));
        }
    }

    /// The paths that begin with `start` and have `more` squares after it, at least one.
    std::uint64_t count(std::span<const std::uint32_t> start, std::size_t more) {
        std::ranges::for_each(start, [this](std::uint32_t v) { push(v); });
        const std::size_t whole = start.size() + more;
        std::uint64_t found = 0;  // by a few at a step, so it cannot overflow
        for (std::uint64_t steps = 1; path_.size() >= start.size(); ++steps) {
            Frame& top = path_.back();
            if (path_.size() + 2 >= whole) {
                found += path_.size() + 1 == whole ? free_[top.vertex] : two_more(top.vertex);
                pop();
            } else if (top.tried == graph_.neighbours(top.vertex).size()) {
                pop();
            } else if (const auto v = graph_.neighbours(top.vertex)[top.tried++];
                       visited_[v] == 0) {
                push(v);
            }
            if (steps % 65536 == 0) {
                control_.check();
            }
        }
        return found;
    }

private:
    struct Frame {
        std::uint32_t vertex;
        std::uint32_t tried;
    };
    void push(std::uint32_t v) {
        path_.push_back({v, 0});
        visited_[v] = 1;
        for (const std::uint32_t w : graph_.neighbours(v)) {
            --free_[w];
        }
    }
    void pop() {
        visited_[path_.back().vertex] = 0;
        for (const std::uint32_t w : graph_.neighbours(path_.back().vertex)) {
            ++free_[w];
        }
        path_.pop_back();
    }
    std::uint64_t two_more(std::uint32_t v) const {
        std::uint64_t found = 0;
        for (const std::uint32_t w : graph_.neighbours(v)) {
            found += visited_[w] == 0 ? free_[w] : 0;
        }
        return found;
    }

    const CompactGraph& graph_;
    const Control& control_;
    std::vector<std::uint8_t> visited_;
    std::vector<std::uint32_t> free_;
    std::vector<Frame> path_;
};

/// The side of the square that holds every path; the whole board's where it is not flat and bare.
std::int64_t side_within_reach(std::int64_t side, const Board& board, const Piece& piece,
                               std::int64_t squares) {
    const bool is_local = board.is_plain() && !piece.is_rider() && squares < side / piece.reach();
    return is_local ? std::min(side, 2 * piece.reach() * squares + 1) : side;
}

}  // namespace

Integer count_rooted_paths(const Board& whole, const Piece& piece, Square from,
                           std::int64_t squares, const Control& control) {
    if (squares <= 1 || squares > whole.size()) {
        return squares == 1 ? 1 : 0;
    }
    const std::int64_t rows = side_within_reach(whole.rows(), whole, piece, squares);
    const std::int64_t columns = side_within_reach(whole.columns(), whole, piece, squares);
    const Board board = whole.is_plain() ? Board(rows, columns) : whole;
    const Square corner{
        std::clamp<std::int64_t>(from.x - columns / 2, 0, whole.columns() - columns),
        std::clamp<std::int64_t>(from.y - rows / 2, 0, whole.rows() - rows)};
    const CompactGraph graph(board, piece, control);
    const auto root = static_cast<std::uint32_t>(board.vertex(from - corner));

    // The first few squares, each start standing for its images, are the threads' tasks.
    const auto group = vertex_symmetries(board, piece);
    const auto shared = static_cast<std::size_t>(std::min<std::int64_t>(3, squares - 1));
    std::vector<std::vector<std::uint32_t>> starts{{root}};
    std::map<std::vector<std::uint32_t>, std::uint64_t> images;
    while (!starts.empty()) {
        const std::vector<std::uint32_t> start = std::move(starts.back());
        starts.pop_back();
        if (start.size() == shared) {
            std::vector<std::uint32_t> least = start;
            for (const Permutation& symmetry : group) {
                std::vector<std::uint32_t> image(start.size());
                std::ranges::transform(start, image.begin(), [&](auto v) { return symmetry[v]; });
                least = symmetry[root] == root ? std::min(least, image) : least;
            }
            ++images[least];
            continue;
        }
        for (const std::uint32_t v : graph.neighbours(start.back())) {
            if (std::ranges::count(start, v) == 0) {
                starts.emplace_back(start).push_back(v);
            }
        }
    }
    const std::vector tasks(images.begin(), images.end());
    std::vector<Integer> sums(worker_count(control));
    parallel_for(tasks.size(), control, [&](std::size_t task, unsigned worker) {
        const auto more = static_cast<std::size_t>(squares) - shared;
        sums[worker] += Integer(PathCounter(graph, control).count(tasks[task].first, more)) *
                        tasks[task].second;
    });
    Integer total = 0;
    for (const Integer& sum : sums) {
        total += sum;
    }
    return total;
}

Cost rooted_path_cost(const Board& board, const Piece& piece, std::int64_t squares) {
    if (squares <= 1 || squares > board.size()) {
        return {};
    }
    const Board part = board.is_plain()
                           ? Board(side_within_reach(board.rows(), board, piece, squares),
                                   side_within_reach(board.columns(), board, piece, squares))
                           : board;
    const double bytes = 2 * CompactGraph::bytes(part, piece);
    // The plain way takes every path; this takes those two squares shorter, at a like price.
    const RouteKind shorter{.form = RouteKind::directed_path,
                            .is_tour = false,
                            .from = Square{},
                            .squares = std::max<std::int64_t>(1, squares - 2)};
    return {plain_route_cost(part, piece, shorter).steps / 4, bytes};
}

Board plane_within_reach(const Piece& piece, std::int64_t squares,
                         const std::function<bool(Square)>& is_square) {
    const std::int64_t radius = piece.reach() * std::max<std::int64_t>(0, squares - 1);
    Board board(2 * radius + 1, 2 * radius + 1);
    if (!is_square) {
        return board;
    }
    return board.with_shape([&](Square cell) { return is_square(cell - Square{radius, radius}); });
}

}  // namespace knightgraph::detail
