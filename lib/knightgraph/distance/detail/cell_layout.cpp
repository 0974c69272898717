#include "knightgraph/distance/detail/cell_layout.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "knightgraph/graph/neighbours.hpp"

namespace knightgraph::detail {

CellLayout::CellLayout(const Board& board, const Piece& piece, const Control& control)
    : board_(board) {
    if (!has_fixed_moves(board, piece) || !lay_out_with_margin(distinct_moves(board, piece))) {
        graph_.emplace(board, piece, control);
    }
    find_components(control);
}

CellLayout::CellLayout(CompactGraph graph, const Control& control)
    : board_(1, graph.size()), graph_(std::move(graph)) {
    find_components(control);
}

void CellLayout::find_components(const Control& control) {
    order_.resize(static_cast<std::size_t>(board_.size()));
    if (stride_ == 0) {
        marks_.assign(order_.size(), unseen);
    }
    std::uint32_t listed = 0;
    for (std::uint32_t root = 0; listed < order_.size(); ++root) {
        if (marks_[root] == unseen) {
            components_.push_back(explore(root, listed, control));
            listed += components_.back().size;
        }
    }
}

bool CellLayout::lay_out_with_margin(std::span<const Square> moves) {
    Square reach{0, 0};
    for (const Square move : moves) {
        reach = {std::max(reach.x, std::abs(move.x)), std::max(reach.y, std::abs(move.y))};
    }
    // The gap after a row also catches the moves off the start of the next.
    const std::int64_t stride = board_.columns() + reach.x;
    const std::int64_t cells = reach.x + (board_.rows() + 2 * reach.y) * stride;
    if (static_cast<double>(cells) > most_cells(static_cast<double>(board_.area()))) {
        return false;
    }
    stride_ = stride;
    origin_ = reach.y * stride + reach.x;
    marks_.assign(static_cast<std::size_t>(cells), absent);
    for (const Square move : moves) {
        hops_.push_back(static_cast<std::int32_t>(move.y * stride + move.x));
    }
    for (std::int64_t y = 0; y < board_.rows(); ++y) {
        for (std::int64_t x = 0; x < board_.columns(); ++x) {
            marks_[cell({x, y})] = board_.contains({x, y}) ? unseen : absent;
        }
    }
    if (board_.wrap() != Wrap::none) {
        store_wrapped_edges(moves);
    }
    return true;
}

void CellLayout::store_wrapped_edges(std::span<const Square> moves) {
    std::vector<CompactGraph::Edge> crossing;
    for (Square from; from.y < board_.rows(); ++from.y) {
        for (from.x = 0; from.x < board_.columns(); ++from.x) {
            for (const Square move : moves) {
                if (board_.contains(from + move) || !board_.contains(from)) {
                    continue;
                }
                if (const auto to = board_.step(from, move)) {
                    crossing.emplace_back(cell(from), cell(*to));
                }
            }
        }
    }
    graph_.emplace(marks_.size(), crossing);
}

CellLayout::Component CellLayout::explore(std::uint32_t root, std::uint32_t first,
                                          const Control& control) {
    std::uint8_t* marks = marks_.data();
    std::uint32_t* order = order_.data();
    std::uint32_t end = first;
    unsigned clashes = 0;
    order[end++] = root;
    marks[root] = even;
    for (std::uint32_t next = first; next < end; ++next) {
        if (next % (1U << 16) == 0) {
            control.check();
        }
        const std::uint32_t from = order[next];
        const std::uint8_t own = marks[from];
        for_each_near(from, [&](std::uint32_t other) {
            const std::uint8_t mark = marks[other];
            clashes |= mark & own;
            if (mark == unseen) {
                order[end++] = other;
                marks[other] = static_cast<std::uint8_t>(own ^ (even | odd));
            }
        });
    }
    return {first, end - first, clashes == 0};
}

}  // namespace knightgraph::detail
