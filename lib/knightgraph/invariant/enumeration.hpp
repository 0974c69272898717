// The definitions of the counting quantities: every set is listed, one by one, on the stored graph.
// Nothing here is shared with the quicker methods, which the tests hold to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "knightgraph/graph/graph.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/local_rule.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

/// The ways to give a label to each of some items. A set gives its members 1, and the others 0.
struct Enumeration {
    /// A vertex if `from == to`, or else an edge or an arc.
    struct Item {
        Vertex from = 0;
        Vertex to = 0;
        bool is_counted = true;  ///< whether its label adds to the size
    };
    using Labels = std::vector<int>;
    using Size = std::optional<std::int64_t>;
    using Group = std::vector<std::vector<std::uint32_t>>;

    std::vector<Item> items;
    bool is_directed = false;
    std::int64_t labels = 2;
    /// False only if no labelling begins with the labels up to that item. Later ones are still 0.
    std::function<bool(const Labels&, std::size_t item)> may_begin{};
    /// Whether a whole labelling counts. Without it, all do that `may_begin` lets through, and that
    /// is not asked about a 0.
    std::function<bool(const Labels&)> holds{};

    std::int64_t greatest_size() const { return std::ssize(items) * (labels > 0 ? labels - 1 : 0); }
    /// Of labellings that a permutation of the vertices in `group` maps to each other, only the
    /// first in dictionary order counts.
    Integer count(Size size, const Group& group, const Control& control) const;
    /// Empty if there is no labelling.
    Size optimum(bool greatest, const Control& control) const;
    /// From random branches, with a fixed seed.
    Cost cost(Size size) const;
    /// From the number of subsets, which is close for a small size.
    Cost cost_at_most(std::int64_t size) const;
};

/// Each refers to the graph, and to the rule, which must outlive it.
namespace listed {

Enumeration matchings(const Graph& graph);
Enumeration maximal_matchings(const Graph& graph);
Enumeration edge_covers(const Graph& graph);
Enumeration independent_sets(const Graph& graph);
Enumeration maximal_independent_sets(const Graph& graph);
Enumeration dominating_sets(const Graph& graph);
Enumeration total_dominating_sets(const Graph& graph);
Enumeration minimal_dominating_sets(const Graph& graph);
Enumeration irredundant_sets(const Graph& graph);
Enumeration connected_sets(const Graph& graph);
Enumeration connected_dominating_sets(const Graph& graph);
Enumeration permutations(const Graph& graph);
Enumeration rearrangements(const Graph& graph);
Enumeration colourings(const Graph& graph, std::int64_t colours);
Enumeration labellings(const Graph& graph, std::int64_t labels, const LocalRule& rule);

}  // namespace listed

/// By trying ever more colours.
std::int64_t chromatic_number_plainly(const Graph& graph, const Control& control);
Cost plain_chromatic_cost(const Graph& graph);

/// By trying ever larger sets, a component at a time.
std::int64_t domination_number_plainly(const Graph& graph, const Control& control);
Cost plain_domination_cost(const Graph& graph);

}  // namespace knightgraph::detail
