// A shortest cycle, by a breadth-first search from each vertex in turn.
//
// A search stops at half the best length so far. Its root is then deleted, and so is every vertex
// left with fewer than two neighbours, since no shorter cycle passes through them. That makes
// forests and long rings as cheap as knight graphs: about one pass over the edges.
#include <cstddef>
#include <vector>

#include "knightgraph/invariant/structure_methods.hpp"

namespace knightgraph {
namespace {

class GirthSearch {
public:
    explicit GirthSearch(const Graph& graph) : graph_(graph), nodes_(boost::num_vertices(graph)) {
        for (Vertex vertex = 0; vertex < nodes_.size(); ++vertex) {
            nodes_[vertex].degree = boost::degree(vertex, graph);
        }
        for (Vertex vertex = 0; vertex < nodes_.size(); ++vertex) {
            if (nodes_[vertex].degree < 2) {
                remove(vertex);
            }
        }
    }

    std::vector<Vertex> run(const Control& control) {
        for (Vertex root = 0; root < nodes_.size() && best_.size() != 3; ++root) {
            if (root % 0x1000 == 0) {
                control.report("finding the girth", root, nodes_.size());
            }
            if (!nodes_[root].removed) {
                search_from(root);
                remove(root);
            }
        }
        return best_;
    }

private:
    struct Node {
        std::size_t degree = 0;
        Vertex parent = 0;
        std::size_t depth = 0;
        bool reached = false;
        bool removed = false;
    };

    void remove(Vertex first) {
        for (queue_.assign(1, first); !queue_.empty();) {
            const Vertex vertex = queue_.back();
            queue_.pop_back();
            if (nodes_[vertex].removed) {
                continue;
            }
            nodes_[vertex].removed = true;
            for (const Vertex next : detail::neighbours_of(vertex, graph_)) {
                if (--nodes_[next].degree < 2) {
                    queue_.push_back(next);
                }
            }
        }
    }

    bool improves(std::size_t length) const { return best_.empty() || length < best_.size(); }

    void search_from(Vertex root) {
        queue_.clear();
        reach(root, root, 0);
        for (std::size_t head = 0; head < queue_.size(); ++head) {
            const Vertex vertex = queue_[head];
            const std::size_t depth = nodes_[vertex].depth;
            if (!improves(2 * depth + 1)) {
                break;
            }
            for (const Vertex next : detail::neighbours_of(vertex, graph_)) {
                if (nodes_[next].removed || next == nodes_[vertex].parent) {
                    continue;
                }
                if (!nodes_[next].reached) {
                    reach(next, vertex, depth + 1);
                } else if (improves(depth + nodes_[next].depth + 1)) {
                    keep_cycle(vertex, next);
                }
            }
        }
        for (const Vertex vertex : queue_) {
            nodes_[vertex].reached = false;
        }
    }

    void reach(Vertex vertex, Vertex parent, std::size_t depth) {
        nodes_[vertex].reached = true;
        nodes_[vertex].parent = parent;
        nodes_[vertex].depth = depth;
        queue_.push_back(vertex);
    }

    // The edge and the tree's paths from its ends to where they meet.
    void keep_cycle(Vertex left, Vertex right) {
        best_.clear();
        std::vector<Vertex> other_side;
        while (left != right) {
            if (nodes_[left].depth >= nodes_[right].depth) {
                best_.push_back(left);
                left = nodes_[left].parent;
            } else {
                other_side.push_back(right);
                right = nodes_[right].parent;
            }
        }
        best_.push_back(left);
        best_.insert(best_.end(), other_side.rbegin(), other_side.rend());
    }

    const Graph& graph_;
    std::vector<Node> nodes_;
    std::vector<Vertex> queue_;
    std::vector<Vertex> best_;
};

}  // namespace

std::vector<Vertex> shortest_cycle(const Graph& graph, const Control& control) {
    return GirthSearch(graph).run(control);
}

}  // namespace knightgraph
