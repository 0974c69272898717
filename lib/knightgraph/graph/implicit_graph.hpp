// The graph of a piece on a board, with no edge stored: neighbours are computed when asked for.
//
// It models Boost.Graph's VertexListGraph, IncidenceGraph, BidirectionalGraph, AdjacencyGraph and
// EdgeListGraph, with a vertex index. Vertices are those of the stored graph. `degree` takes a step
// a move, and `num_edges` passes over the board. In a box, and for a rider among holes, finding one
// neighbour costs as much as finding them all: prefer a CompactGraph there.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/graph/graph_concepts.hpp"

namespace knightgraph {

class ImplicitGraph : public detail::GraphConcepts<ImplicitGraph> {
public:
    explicit ImplicitGraph(Board board, const Piece& piece = {});

    const Board& board() const { return board_; }
    std::size_t size() const { return static_cast<std::size_t>(board_.size()); }
    Square operator[](vertex_descriptor v) const {
        return board_.square(static_cast<std::int64_t>(v));
    }

private:
    friend GraphConcepts;
    std::size_t slots(vertex_descriptor) const { return slots_; }
    vertex_descriptor slot(vertex_descriptor v, std::size_t index) const;

    Board board_;
    std::size_t slots_ = 0;
    std::function<std::optional<Square>(Square from, std::size_t index)> target_;
};

}  // namespace knightgraph

template <>
struct boost::property_map<knightgraph::ImplicitGraph, boost::vertex_index_t>
    : knightgraph::detail::VertexIndexMap {};
template <>
struct boost::property_map<const knightgraph::ImplicitGraph, boost::vertex_index_t>
    : knightgraph::detail::VertexIndexMap {};
