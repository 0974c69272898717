// A simple undirected graph as sorted lists of neighbours, packed end to end: 8 bytes a vertex and
// 4 an arc, a tenth of the stored Graph. It cannot be edited.
//
// It models the concepts of graph_concepts.hpp, and any Boost.Graph graph converts to it. So a
// function of a CompactGraph takes a user's own graph.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/graph/graph_concepts.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph {

class CompactGraph : public detail::GraphConcepts<CompactGraph> {
public:
    using Index = std::uint32_t;
    using Edge = std::pair<Index, Index>;
    /// No vertex has this index.
    static constexpr Index none = UINT32_MAX;

    /// No vertices.
    CompactGraph() = default;
    /// The vertices are the squares in row order. Throws LimitError if it cannot fit.
    explicit CompactGraph(const Board& board, const Piece& piece = {}, const Control& control = {});
    /// An edge may be given in either direction, or more than once. Throws InputError for a loop,
    /// or for an end that is not under `size`.
    CompactGraph(std::size_t size, std::span<const Edge> edge_list);
    /// From any Boost.Graph VertexListGraph and IncidenceGraph, with its vertices numbered in the
    /// order of `vertices(graph)`. Throws InputError for a loop, for parallel edges, and for an arc
    /// of a directed graph whose reverse is missing.
    template <typename G>
    requires requires(const G& g) { out_edges(*vertices(g).first, g); }
    CompactGraph(
        const G& graph);  // NOLINT(google-explicit-constructor): the conversion is the point

    Index size() const { return static_cast<Index>(starts_.size() - 1); }
    /// Twice the edges.
    std::size_t arcs() const { return targets_.size(); }
    /// In rising order.
    std::span<const Index> neighbours(std::size_t v) const {
        return {targets_.data() + starts_[v], slots(v)};
    }
    bool adjacent(std::size_t a, std::size_t b) const {
        return std::binary_search(neighbours(a).begin(), neighbours(a).end(), b);
    }
    /// 0 if there is no vertex.
    std::size_t largest_degree() const { return largest_degree_; }

    /// The memory of a board's graph, at most.
    static double bytes(const Board& board, const Piece& piece);

private:
    friend GraphConcepts;
    std::size_t slots(std::size_t v) const { return starts_[v + 1] - starts_[v]; }
    std::size_t slot(std::size_t v, std::size_t index) const {
        return targets_[starts_[v] + index];
    }

    static void require_size(std::size_t size);
    /// Makes the targets added since the last call the neighbours of the next vertex.
    void end_vertex();
    void require_simple() const;

    std::vector<std::size_t> starts_{0};
    std::vector<Index> targets_;
    std::size_t largest_degree_ = 0;
};

template <typename G>
requires requires(const G& g) { out_edges(*vertices(g).first, g); }
CompactGraph::CompactGraph(const G& graph) {
    using Theirs = typename boost::graph_traits<G>::vertex_descriptor;
    std::vector<std::pair<Theirs, Index>> numbers;
    for (auto [at, end] = vertices(graph); at != end; ++at) {
        numbers.emplace_back(*at, static_cast<Index>(numbers.size()));
    }
    require_size(numbers.size());
    std::sort(numbers.begin(), numbers.end());
    const auto number = [&](const Theirs& theirs) {
        if constexpr (std::is_integral_v<Theirs>) {
            if (const auto at = static_cast<std::size_t>(theirs);
                at < numbers.size() && numbers[at].first == theirs) {
                return numbers[at].second;
            }
        }
        return std::lower_bound(numbers.begin(), numbers.end(), std::pair(theirs, Index{0}))
            ->second;
    };
    for (auto [at, end] = vertices(graph); at != end; ++at) {
        for (auto [arc, last] = out_edges(*at, graph); arc != last; ++arc) {
            targets_.push_back(number(target(*arc, graph)));
        }
        end_vertex();
    }
    require_simple();
}

}  // namespace knightgraph

template <>
struct boost::property_map<knightgraph::CompactGraph, boost::vertex_index_t>
    : knightgraph::detail::VertexIndexMap {};
template <>
struct boost::property_map<const knightgraph::CompactGraph, boost::vertex_index_t>
    : knightgraph::detail::VertexIndexMap {};
