#include "knightgraph/tour/detail/search.hpp"

namespace knightgraph::detail {

std::vector<CompactGraph::Edge> cycle_edges(const SearchProblem& problem) {
    const SquareIndex squares = problem.graph.size();
    std::vector<CompactGraph::Edge> edges;
    for (SquareIndex v = 0; v < squares; ++v) {
        for (const SquareIndex w : problem.graph.neighbours(v)) {
            if (v < w) {
                edges.emplace_back(v, w);
            }
        }
    }
    if (problem.closed) {
        return edges;
    }
    // Where moves change colour, the colour of one end fixes that of the other.
    const Colouring& colouring = problem.colouring;
    const bool given = problem.start != no_node;
    const unsigned first_colour =
        given ? colouring.colour[problem.start] : (colouring.may_end(0) ? 0 : 1);
    const unsigned last_colour = (first_colour + squares - 1) % 2;
    for (SquareIndex v = 0; v < squares; ++v) {
        const unsigned colour = colouring.colour[v];
        if (given ? v == problem.start : (!colouring.alternates || colour == first_colour)) {
            edges.emplace_back(squares, v);
        }
        if (problem.finish != no_node ? v == problem.finish
                                      : (!colouring.alternates || colour == last_colour)) {
            edges.emplace_back(squares + 1, v);
        }
    }
    edges.emplace_back(squares, squares + 1);
    return edges;
}

LinkPairs links_of(const std::vector<CompactGraph::Edge>& edges, std::size_t vertices) {
    LinkPairs links(vertices, {no_node, no_node});
    for (const auto& [a, b] : edges) {
        if (a < vertices && b < vertices) {
            links[a][links[a][0] == no_node ? 0 : 1] = b;
            links[b][links[b][0] == no_node ? 0 : 1] = a;
        }
    }
    return links;
}

std::vector<SquareIndex> follow_links(const LinkPairs& links, SquareIndex first) {
    std::vector<SquareIndex> order;
    SquareIndex previous = no_node;
    SquareIndex at = first;
    do {
        order.push_back(at);
        previous = std::exchange(at, links[at][links[at][0] == previous ? 1 : 0]);
    } while (at != first && at != no_node);
    return order;
}

std::vector<SquareIndex> tour_of_cycle(const std::vector<CompactGraph::Edge>& taken,
                                       SquareIndex squares) {
    const auto start = std::ranges::find_if(taken, [squares](CompactGraph::Edge edge) {
        return edge.first == squares && edge.second < squares;
    });
    return follow_links(links_of(taken, squares), start == taken.end() ? 0 : start->second);
}

}  // namespace knightgraph::detail
