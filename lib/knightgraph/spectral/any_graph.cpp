// A user's own graph has no squares, so it is stored as the graph of one row of a board.
#include <algorithm>

#include "knightgraph/spectral/spectrum.hpp"

namespace knightgraph {
namespace {

Graph in_one_row(const CompactGraph& graph) {
    Graph stored(graph.size());
    stored[boost::graph_bundle].board = Board(1, std::max<std::int64_t>(graph.size(), 1));
    for (CompactGraph::Index from = 0; from < graph.size(); ++from) {
        stored[from] = {from, 0};
        for (const CompactGraph::Index to : graph.neighbours(from)) {
            if (from < to) {
                boost::add_edge(from, to, stored);
            }
        }
    }
    return stored;
}

}  // namespace

std::vector<Eigenvalue> spectrum(const CompactGraph& graph, const SpectrumOptions& options,
                                 const Control& control) {
    return spectrum(in_one_row(graph), options, control);
}

std::vector<Eigenvector> eigenvectors(const CompactGraph& graph, const SpectrumOptions& options,
                                      const Control& control) {
    return eigenvectors(in_one_row(graph), options, control);
}

std::vector<Factor> characteristic_polynomial(const CompactGraph& graph, MatrixKind matrix,
                                              const Control& control) {
    return characteristic_polynomial(in_one_row(graph), matrix, control);
}

std::int64_t nullity(const CompactGraph& graph, const Control& control) {
    return nullity(in_one_row(graph), control);
}

Integer spanning_trees(const CompactGraph& graph, const Control& control) {
    return spanning_trees(in_one_row(graph), control);
}

Integer closed_walks(const CompactGraph& graph, std::int64_t length, const Control& control) {
    return closed_walks(in_one_row(graph), length, control);
}

}  // namespace knightgraph
