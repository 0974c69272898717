// What makes ImplicitGraph and CompactGraph undirected Boost.Graph graphs.
//
// A graph gives its `size()`, the number of `slots(v)` of a vertex, and `slot(v, i)`, which is a
// neighbour or null_vertex(). It then models VertexListGraph, IncidenceGraph, BidirectionalGraph,
// AdjacencyGraph and EdgeListGraph, with a vertex index.
#pragma once

#include <algorithm>
#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

namespace knightgraph::detail {

template <typename G>
class GraphConcepts {
public:
    using vertex_descriptor = std::size_t;
    /// Equal to its reverse, as in Boost's undirected graphs.
    struct edge_descriptor {
        vertex_descriptor from = 0;
        vertex_descriptor to = 0;

        friend bool operator==(const edge_descriptor& a, const edge_descriptor& b) {
            return std::minmax(a.from, a.to) == std::minmax(b.from, b.to);
        }
        friend bool operator<(const edge_descriptor& a, const edge_descriptor& b) {
            return std::minmax(a.from, a.to) < std::minmax(b.from, b.to);
        }
    };

private:
    friend G;
    GraphConcepts() = default;

    enum class Over { out_edges, in_edges, neighbours, all_edges };

    template <Over Range, typename Item = std::conditional_t<Range == Over::neighbours,
                                                             vertex_descriptor, edge_descriptor>>
    class Iterator
        : public boost::iterator_facade<Iterator<Range>, Item, std::forward_iterator_tag, Item> {
    public:
        Iterator() = default;
        Iterator(const G& graph, vertex_descriptor from, std::size_t slot)
            : graph_(&graph), edge_{from, from}, slot_(slot) {
            settle();
        }

    private:
        friend boost::iterator_core_access;

        /// Goes forward to a slot that holds a neighbour, or to the end. Over all edges it goes on
        /// through the vertices, and takes only later neighbours.
        void settle() {
            for (; edge_.from < graph_->size(); ++edge_.from, slot_ = 0) {
                for (; slot_ < slots_of(*graph_, edge_.from); ++slot_) {
                    edge_.to = slot_of(*graph_, edge_.from, slot_);
                    if (edge_.to != null_vertex() &&
                        (Range != Over::all_edges || edge_.to > edge_.from)) {
                        return;
                    }
                }
                if (Range != Over::all_edges) {
                    return;
                }
            }
        }
        void increment() {
            ++slot_;
            settle();
        }
        bool equal(const Iterator& other) const {
            return edge_.from == other.edge_.from && slot_ == other.slot_;
        }
        Item dereference() const {
            if constexpr (Range == Over::neighbours) {
                return edge_.to;
            } else {
                return Range == Over::in_edges ? Item{edge_.to, edge_.from} : edge_;
            }
        }

        const G* graph_ = nullptr;
        edge_descriptor edge_;
        std::size_t slot_ = 0;
    };

    static std::size_t slots_of(const G& g, vertex_descriptor v) { return g.slots(v); }
    static vertex_descriptor slot_of(const G& g, vertex_descriptor v, std::size_t slot) {
        return g.slot(v, slot);
    }
    template <Over Range>
    static std::pair<Iterator<Range>, Iterator<Range>> around(const G& g, vertex_descriptor v) {
        return {{g, v, 0}, {g, v, slots_of(g, v)}};
    }
    template <typename Each>
    static std::size_t length(const std::pair<Each, Each>& range) {
        return static_cast<std::size_t>(std::distance(range.first, range.second));
    }

public:
    using vertex_iterator = boost::counting_iterator<vertex_descriptor>;
    using out_edge_iterator = Iterator<Over::out_edges>;
    using in_edge_iterator = Iterator<Over::in_edges>;
    using adjacency_iterator = Iterator<Over::neighbours>;
    using edge_iterator = Iterator<Over::all_edges>;
    using vertices_size_type = std::size_t;
    using edges_size_type = std::size_t;
    using degree_size_type = std::size_t;
    using directed_category = boost::undirected_tag;
    using edge_parallel_category = boost::disallow_parallel_edge_tag;
    struct traversal_category : virtual boost::bidirectional_graph_tag,
                                virtual boost::adjacency_graph_tag,
                                virtual boost::vertex_list_graph_tag,
                                virtual boost::edge_list_graph_tag {};

    static vertex_descriptor null_vertex() { return static_cast<vertex_descriptor>(-1); }

    friend std::size_t num_vertices(const G& g) { return g.size(); }
    friend std::pair<vertex_iterator, vertex_iterator> vertices(const G& g) {
        return {vertex_iterator(0), vertex_iterator(num_vertices(g))};
    }
    friend vertex_descriptor vertex(std::size_t index, const G&) { return index; }
    friend vertex_descriptor source(edge_descriptor e, const G&) { return e.from; }
    friend vertex_descriptor target(edge_descriptor e, const G&) { return e.to; }
    friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(vertex_descriptor v,
                                                                     const G& g) {
        return around<Over::out_edges>(g, v);
    }
    friend std::pair<in_edge_iterator, in_edge_iterator> in_edges(vertex_descriptor v, const G& g) {
        return around<Over::in_edges>(g, v);
    }
    friend std::pair<adjacency_iterator, adjacency_iterator> adjacent_vertices(vertex_descriptor v,
                                                                               const G& g) {
        return around<Over::neighbours>(g, v);
    }
    friend std::pair<edge_iterator, edge_iterator> edges(const G& g) {
        return {{g, 0, 0}, {g, num_vertices(g), 0}};
    }
    friend std::size_t degree(vertex_descriptor v, const G& g) { return length(out_edges(v, g)); }
    friend std::size_t out_degree(vertex_descriptor v, const G& g) { return degree(v, g); }
    friend std::size_t in_degree(vertex_descriptor v, const G& g) { return degree(v, g); }
    friend std::size_t num_edges(const G& g) { return length(edges(g)); }
    friend boost::identity_property_map get(boost::vertex_index_t, const G&) { return {}; }
    friend std::size_t get(boost::vertex_index_t, const G&, vertex_descriptor v) { return v; }
};

/// The base of the graphs' boost::property_map for the vertex index.
struct VertexIndexMap {
    using type = boost::identity_property_map;
    using const_type = type;
};

}  // namespace knightgraph::detail
