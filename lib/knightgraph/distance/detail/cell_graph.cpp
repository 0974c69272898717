#include "knightgraph/distance/detail/cell_graph.hpp"

#include <algorithm>
#include <cstdlib>

#include "knightgraph/graph/neighbours.hpp"

namespace knightgraph::detail {

CellGraph::CellGraph(const Board& board, const Piece& piece, const Control& control)
    : order_(static_cast<std::size_t>(board.size())) {
    const std::vector<Square> moves = distinct_moves(board, piece);
    degree_ = moves.size();
    if (!lay_out_with_margin(board, moves)) {
        lay_out_as_table(board, moves, control);
    }
    mark_squares(board);
    std::uint32_t listed = 0;
    for (std::uint32_t root = 0; listed < order_.size(); ++root) {
        if (marks_[root] == unseen) {
            components_.push_back(explore(root, listed, control));
            listed += components_.back().size;
        }
    }
}

bool CellGraph::lay_out_with_margin(const Board& board, std::span<const Square> moves) {
    Square reach{0, 0};
    for (const Square move : moves) {
        reach = {std::max(reach.x, std::abs(move.x)), std::max(reach.y, std::abs(move.y))};
    }
    // The gap after a row also catches the moves off the start of the next.
    const std::int64_t stride = board.columns() + reach.x;
    const std::int64_t cells = reach.x + (board.rows() + 2 * reach.y) * stride;
    if (board.wrap() != Wrap::none ||
        static_cast<double>(cells) > most_cells(static_cast<double>(board.area()))) {
        return false;
    }
    stride_ = stride;
    origin_ = reach.y * stride + reach.x;
    marks_.assign(static_cast<std::size_t>(cells), absent);
    for (const Square move : moves) {
        hops_.push_back(static_cast<std::int32_t>(move.y * stride + move.x));
    }
    return true;
}

void CellGraph::lay_out_as_table(const Board& board, std::span<const Square> moves,
                                 const Control& control) {
    const std::int64_t spare = board.area();
    stride_ = board.columns();
    hops_stride_ = degree_;
    marks_.assign(static_cast<std::size_t>(spare) + 1, absent);
    hops_.resize(static_cast<std::size_t>(spare) * degree_);
    const std::int64_t rows = board.rows();
    const std::int64_t columns = board.columns();
    std::int32_t* next = hops_.data();
    for (std::int64_t y = 0; y < rows; ++y) {
        control.check();
        for (std::int64_t x = 0; x < columns; ++x) {
            for (const Square move : moves) {
                std::int64_t hop = move.y * columns + move.x;
                const Square to = Square{x, y} + move;
                if (to.x < 0 || to.x >= columns || to.y < 0 || to.y >= rows) {
                    const auto end = board.step({x, y}, move);
                    hop = (end ? cell(*end) : spare) - cell({x, y});
                }
                *next++ = static_cast<std::int32_t>(hop);
            }
        }
    }
}

void CellGraph::mark_squares(const Board& board) {
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        for (std::int64_t x = 0; x < board.columns(); ++x) {
            marks_[cell({x, y})] = board.contains({x, y}) ? unseen : absent;
        }
    }
}

CellGraph::Component CellGraph::explore(std::uint32_t root, std::uint32_t first,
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
        for (const std::int32_t hop : std::span(hops() + from * hops_stride_, degree_)) {
            const std::uint32_t other = from + static_cast<std::uint32_t>(hop);
            const std::uint8_t mark = marks[other];
            clashes |= mark & own;
            if (mark == unseen) {
                order[end++] = other;
                marks[other] = static_cast<std::uint8_t>(own ^ (even | odd));
            }
        }
    }
    return {first, end - first, clashes == 0};
}

}  // namespace knightgraph::detail
