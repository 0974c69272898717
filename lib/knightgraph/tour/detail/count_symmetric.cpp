#include "knightgraph/tour/detail/count_symmetric.hpp"

#include <numeric>
#include <utility>

namespace knightgraph::detail {
namespace {

class Quotient {
public:
    Quotient(const CompactGraph& graph, const Permutation& symmetry)
        : graph_(graph), orbit_(graph.size(), CompactGraph::none), turns_(graph.size()) {
        for (std::uint32_t first = 0; first < graph.size(); ++first) {
            std::uint32_t size = 0;
            for (std::uint32_t v = first; orbit_[v] == CompactGraph::none; v = symmetry[v]) {
                orbit_[v] = static_cast<std::uint32_t>(firsts.size());
                turns_[v] = size++;
            }
            if (size > 0) {
                firsts.push_back(first);
                sizes.push_back(size);
                order = std::lcm(order, size);
            }
        }
    }

    /// Counts its routes. An edge is marked by its turns, or as even if these do not matter.
    frontier::RouteCount count(frontier::Routes routes, bool marks_turns,
                               const std::vector<frontier::Order>& orders) const {
        std::vector<CompactGraph::Edge> edges;
        for (std::uint32_t a = 0; a < firsts.size(); ++a) {
            for (const std::uint32_t w : graph_.neighbours(firsts[a])) {
                if (const std::uint32_t b = orbit_[w]; a < b) {
                    edges.emplace_back(a, b);
                    frontier::Marks& marks = routes.edges[{a, b}];
                    ++(marks_turns && turns_[w] % 2 == 1 ? marks.odd : marks.even);
                    // The two edges from a fixed square to an orbit are one orbit of edges.
                    marks.even = sizes[a] == 1 ? 1 : marks.even;
                }
            }
        }
        std::vector<frontier::Order> folded;
        for (const frontier::Order& whole : orders) {
            std::vector<char> taken(firsts.size(), 0);
            folded.emplace_back();
            for (const std::uint32_t v : whole) {
                if (std::exchange(taken[orbit_[v]], 1) == 0) {
                    folded.back().push_back(orbit_[v]);
                }
            }
        }
        return {CompactGraph(firsts.size(), edges), std::move(routes), std::move(folded)};
    }

    std::vector<std::uint32_t> firsts;  ///< a vertex of each orbit
    std::vector<std::uint32_t> sizes;
    std::uint32_t order = 1;

private:
    const CompactGraph& graph_;
    std::vector<std::uint32_t> orbit_;
    std::vector<std::uint32_t> turns_;  // from the first of its orbit
};

}  // namespace

std::optional<std::vector<frontier::RouteCount>> symmetric_tours(
    const CompactGraph& graph, const std::vector<frontier::Order>& orders,
    const Permutation& symmetry, bool closed) {
    const Quotient quotient(graph, symmetry);
    if (closed && quotient.order != 2 && quotient.order != 4) {
        return std::nullopt;
    }
    std::vector<frontier::RouteCount> counts;
    if (closed && std::ranges::min(quotient.sizes) == quotient.order) {
        counts.push_back(quotient.count({.odd = true}, true, orders));
    }
    const auto fixed = std::ranges::count(quotient.sizes, 1U);
    if (quotient.order != 2 || fixed > (closed ? 2 : 1)) {
        return counts;
    }
    // An end that must be used is the one odd end.
    frontier::Routes halves{.odd = !closed || fixed == 1};
    for (const std::uint32_t v : quotient.firsts) {
        const bool is_fixed = symmetry[v] == v;
        const bool is_reversed = graph.adjacent(v, symmetry[v]);
        const bool is_even = closed ? (fixed == 2 ? is_fixed : is_reversed) : !is_fixed;
        const bool is_odd = fixed == 1 ? is_fixed : !closed && is_reversed;
        halves.ends.push_back({std::uint8_t{is_even}, std::uint8_t{is_odd}});
    }
    counts.push_back(quotient.count(std::move(halves), false, orders));
    return counts;
}

}  // namespace knightgraph::detail
