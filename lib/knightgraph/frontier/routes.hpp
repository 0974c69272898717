// Paths and cycles as a family of sets of edges. The size of one is its number of moves.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "knightgraph/frontier/frontier.hpp"

namespace knightgraph::frontier {

/// In how many ways an edge or an end can be used, each way being marked even or odd.
struct Marks {
    std::uint8_t even = 0;
    std::uint8_t odd = 0;
};

/// Which routes are counted. They have no direction, and a path has at least one move.
///
/// Marks say all else: a path from v is one whose only odd end is v, and a tour that a rotation
/// keeps is a cycle of the quotient graph whose edges turn an odd number of times.
struct Routes {
    /// Whether a route must have every vertex.
    bool spanning = true;
    /// How a path may end at each vertex, or in one entry at all of them; empty for cycles.
    std::vector<Marks> ends{};
    /// By their vertices, the lesser first. If it is empty, every edge has one even way. An edge
    /// may have two ways only where a route must span at least three vertices.
    std::map<std::pair<std::uint32_t, std::uint32_t>, Marks> edges{};
    /// Whether a route's odd marks must be odd in number, or even.
    bool odd = false;
    /// How often each route is counted: 2 gives a path both its directions.
    Word directions = 1;
};

std::unique_ptr<Family> route_family(Routes routes);
/// The edges of a witness of that family.
std::vector<CompactGraph::Edge> moves_of(const Witness& route);

/// A count of routes, by the best of some orders. Spanning routes of a graph that is not long are
/// counted from both ends at once, and joined in the middle.
class RouteCount {
public:
    RouteCount(CompactGraph graph, Routes routes, std::vector<Order> candidates);

    Cost cost(const Control& control) const;
    Integer count(const Control& control) const;

private:
    CompactGraph graph_;
    Routes routes_;
    Order order_;
    std::size_t cut_ = 0;  // the vertices of the first half; 0 for one pass over them all
};

}  // namespace knightgraph::frontier
