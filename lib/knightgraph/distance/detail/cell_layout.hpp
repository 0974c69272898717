// Where the search from many sources keeps each vertex, and the components that it must cover.
//
// In general a cell is a vertex of a CompactGraph. But a flat board is laid out in row order, with
// a margin that catches every move off it. A move then adds the same hop to every cell's number,
// and only the edges that cross a wrap are stored. Margins and holes belong to no component.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/graph/compact_graph.hpp"

namespace knightgraph::detail {

class CellLayout {
public:
    struct Component {
        std::uint32_t first = 0;
        std::uint32_t size = 0;
        bool is_bipartite = true;
    };

    CellLayout(const Board& board, const Piece& piece, const Control& control);
    /// Vertex v is the square v,0. There must be at least one.
    CellLayout(CompactGraph graph, const Control& control);

    /// The most cells that a board of this area takes; a wider margin is not worth its memory.
    static double most_cells(double area) { return 1.125 * area + 4096; }

    const Board& board() const { return board_; }
    std::size_t cell_count() const { return marks_.size(); }
    std::uint32_t cell(Square square) const {
        return static_cast<std::uint32_t>(stride_ == 0 ? board_.vertex(square)
                                                       : origin_ + square.y * stride_ + square.x);
    }
    Square square(std::uint32_t cell) const {
        return stride_ == 0 ? board_.square(cell)
                            : Square{(cell - origin_) % stride_, (cell - origin_) / stride_};
    }

    /// The edges that are not hops; null if there are none.
    const CompactGraph* graph() const { return graph_ ? &*graph_ : nullptr; }
    std::span<const std::int32_t> hops() const { return hops_; }
    template <typename Visit>
    void for_each_near(std::uint32_t cell, const Visit& visit) const {
        if (graph_) {
            std::ranges::for_each(graph_->neighbours(cell), visit);
        }
#pragma GCC unroll 8
        for (const std::int32_t hop : hops()) {
            visit(cell + static_cast<std::uint32_t>(hop));
        }
    }

    std::span<const Component> components() const { return components_; }
    std::span<const std::uint32_t> cells(const Component& component) const {
        return {order_.data() + component.first, component.size};
    }
    /// 0 or 1. In a bipartite component, neighbours differ.
    unsigned colour(std::uint32_t cell) const { return marks_[cell] == odd ? 1 : 0; }

private:
    static constexpr std::uint8_t unseen = 0;
    static constexpr std::uint8_t even = 1;
    static constexpr std::uint8_t odd = 2;
    static constexpr std::uint8_t absent = 4;

    /// False if the board cannot have a margin.
    bool lay_out_with_margin(std::span<const Square> moves);
    void store_wrapped_edges(std::span<const Square> moves);
    void find_components(const Control& control);
    Component explore(std::uint32_t root, std::uint32_t first, const Control& control);

    Board board_;
    std::optional<CompactGraph> graph_;
    std::int64_t origin_ = 0;  // the cell of square 0,0
    std::int64_t stride_ = 0;  // cells from one row to the next; 0 where cells are vertices
    std::vector<std::int32_t> hops_;
    std::vector<std::uint8_t> marks_;
    std::vector<std::uint32_t> order_;  // a component after another
    std::vector<Component> components_;
};

}  // namespace knightgraph::detail
