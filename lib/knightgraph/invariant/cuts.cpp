// Bridges, cut vertices and minimum edge cuts, by Boost's algorithms.
//
// The flows behind a minimum cut take time in the square of the graph's size. They are needed only
// where every square has three moves or more, which a corner usually rules out.
#include <algorithm>
#include <boost/graph/adjacency_list.hpp>  // edge_connectivity.hpp needs it, and does not say so
#include <boost/graph/biconnected_components.hpp>
#include <boost/graph/edge_connectivity.hpp>
#include <iterator>
#include <vector>

#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/invariant/structure_methods.hpp"

namespace knightgraph {
namespace {

VertexPair ordered(Vertex a, Vertex b) { return {std::min(a, b), std::max(a, b)}; }

struct Block {
    VertexPair an_edge;
    bool has_more = false;
    bool has_any = false;
};

// A property map from edges to blocks that keeps only what shows a bridge: a block of one edge.
struct BlockRecorder {
    using key_type = Graph::edge_descriptor;
    using value_type = std::size_t;
    using reference = void;
    using category = boost::writable_property_map_tag;

    const Graph* graph = nullptr;
    std::vector<Block>* blocks = nullptr;

    friend void put(const BlockRecorder& map, const key_type& edge, std::size_t index) {
        map.blocks->resize(std::max(map.blocks->size(), index + 1));
        Block& block = (*map.blocks)[index];
        block = {ordered(boost::source(edge, *map.graph), boost::target(edge, *map.graph)),
                 block.has_any, true};
    }
};

struct WeakPoints {
    std::vector<VertexPair> bridges;
    std::vector<Vertex> cut_vertices;
};

WeakPoints weak_points(const Graph& graph) {
    WeakPoints found;
    std::vector<Block> blocks;
    boost::biconnected_components(graph, BlockRecorder{&graph, &blocks},
                                  std::back_inserter(found.cut_vertices));
    for (const Block& block : blocks) {
        if (block.has_any && !block.has_more) {
            found.bridges.push_back(block.an_edge);
        }
    }
    std::sort(found.bridges.begin(), found.bridges.end());
    std::sort(found.cut_vertices.begin(), found.cut_vertices.end());
    return found;
}

}  // namespace

std::vector<VertexPair> bridges(const Graph& graph) { return weak_points(graph).bridges; }

std::vector<Vertex> cut_vertices(const Graph& graph) { return weak_points(graph).cut_vertices; }

std::vector<VertexPair> detail::flow_edge_cut(const Graph& graph) {
    std::vector<Graph::edge_descriptor> edges;
    if (boost::num_vertices(graph) > 1) {
        boost::edge_connectivity(graph, std::back_inserter(edges));
    }
    std::vector<VertexPair> cut;
    cut.reserve(edges.size());
    for (const auto& edge : edges) {
        cut.push_back(ordered(boost::source(edge, graph), boost::target(edge, graph)));
    }
    std::sort(cut.begin(), cut.end());
    return cut;
}

std::vector<VertexPair> minimum_edge_cut(const Graph& graph, const Control& control) {
    if (components(graph).count != 1) {
        return {};
    }
    if (const auto single = bridges(graph); !single.empty()) {
        return {single.front()};
    }
    for (Vertex vertex = 0; vertex < boost::num_vertices(graph); ++vertex) {
        if (boost::degree(vertex, graph) == 2) {
            const auto ends = detail::neighbours_of(vertex, graph);
            std::vector<VertexPair> cut{ordered(vertex, ends.front()),
                                        ordered(vertex, *std::next(ends.begin()))};
            std::sort(cut.begin(), cut.end());
            return cut;
        }
    }
    control.check();
    return detail::flow_edge_cut(graph);
}

}  // namespace knightgraph
