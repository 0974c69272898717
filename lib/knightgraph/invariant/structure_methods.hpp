// The methods behind structure.hpp, for callers that need a particular one.
#pragma once

#include <boost/range/iterator_range.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "knightgraph/invariant/structure.hpp"

namespace knightgraph::detail {

inline auto neighbours_of(Vertex vertex, const Graph& graph) {
    return boost::make_iterator_range(boost::adjacent_vertices(vertex, graph));
}

/// Each vertex's side, if the graph is bipartite.
std::optional<std::vector<bool>> two_colouring(const Graph& graph);

/// True if one of the usual chequerings shows that the graph is bipartite, without building it.
/// False says nothing.
bool is_chequered(const Board& board, const Piece& piece);

/// Boost's blossom algorithm recurses along augmenting paths, so the stack bounds its graphs.
inline constexpr std::int64_t max_blossom_vertices = 50'000;
void require_blossom_size(std::int64_t vertices);
std::vector<VertexPair> blossom_matching(const Graph& graph, const Control& control);

struct BipartiteSolution {
    std::vector<VertexPair> matching;
    std::vector<Vertex> independent_set;
};

/// A maximum matching and a maximum independent set. Their sizes add up to the number of vertices,
/// which shows that each is the largest.
BipartiteSolution solve_bipartite(const Graph& graph, const std::vector<bool>& sides,
                                  const Control& control);

/// minimum_edge_cut by Boost's maximum flows alone.
std::vector<VertexPair> flow_edge_cut(const Graph& graph);

}  // namespace knightgraph::detail
