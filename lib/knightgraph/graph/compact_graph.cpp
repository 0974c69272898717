#include "knightgraph/graph/compact_graph.hpp"

#include <fmt/format.h>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {

double CompactGraph::bytes(const Board& board, const Piece& piece) {
    return static_cast<double>(board.size()) *
           (sizeof(std::size_t) + sizeof(Index) * detail::most_moves(board, piece));
}

CompactGraph::CompactGraph(const Board& board, const Piece& piece, const Control& control) {
    const auto squares = static_cast<std::size_t>(board.size());
    detail::require_memory(bytes(board, piece), "the graph of " + board.name());
    require_size(squares);
    starts_.reserve(squares + 1);
    targets_.reserve(squares * static_cast<std::size_t>(detail::most_moves(board, piece)));
    const detail::Neighbours near(board, piece);
    for (Square from; from.y < board.rows(); ++from.y) {
        for (from.x = 0; from.x < board.columns(); ++from.x) {
            if (!board.contains(from)) {
                continue;
            }
            near.for_each(
                from, [&](Square to) { targets_.push_back(static_cast<Index>(board.vertex(to))); });
            end_vertex();
            if (size() % 4096 == 0) {
                control.report("building the graph", size(), squares);
            }
        }
    }
}

CompactGraph::CompactGraph(std::size_t size, std::span<const Edge> edge_list) {
    require_size(size);
    std::vector<Edge> both_ways;
    for (const auto& [a, b] : edge_list) {
        if (std::max(a, b) >= size) {
            throw InputError(
                fmt::format("the edge {},{} is outside a graph of {} vertices; number them from 0",
                            a, b, size));
        }
        both_ways.insert(both_ways.end(), {{a, b}, {b, a}});
    }
    std::sort(both_ways.begin(), both_ways.end());
    const auto end = std::unique(both_ways.begin(), both_ways.end());
    for (auto arc = both_ways.begin(); starts_.size() <= size; end_vertex()) {
        for (; arc != end && arc->first == starts_.size() - 1; ++arc) {
            targets_.push_back(arc->second);
        }
    }
    require_simple();
}

void CompactGraph::require_size(std::size_t size) {
    if (size >= none) {
        throw LimitError(
            fmt::format("a graph of {} vertices is too large; keep it under 2^32 - 1", size));
    }
}

void CompactGraph::end_vertex() {
    std::sort(targets_.begin() + static_cast<std::ptrdiff_t>(starts_.back()), targets_.end());
    largest_degree_ = std::max(largest_degree_, targets_.size() - starts_.back());
    starts_.push_back(targets_.size());
}

void CompactGraph::require_simple() const {
    for (Index v = 0; v < size(); ++v) {
        Index last = none;
        for (const Index w : neighbours(v)) {
            if (w == v || w == last) {
                throw InputError(fmt::format("the graph has {} at vertex {}; give a simple graph",
                                             w == v ? "a loop" : "parallel edges", v));
            }
            if (!adjacent(w, v)) {
                throw InputError(fmt::format(
                    "the graph has an arc from {} to {} but none back; give an undirected graph", v,
                    w));
            }
            last = w;
        }
    }
}

}  // namespace knightgraph
