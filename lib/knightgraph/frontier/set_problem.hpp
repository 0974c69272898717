// A family of sets on one graph, made ready for the engine: its order chosen, split by colour where
// it can be, and with a further count for each symmetry.
//
// The sets that differ under a group are as many as the mean, over the group, of the sets that one
// symmetry keeps (Burnside's lemma).
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "knightgraph/frontier/frontier.hpp"
#include "knightgraph/frontier/sets.hpp"

namespace knightgraph::frontier {

/// The image of each vertex under a symmetry of the graph.
using Permutation = std::vector<std::uint32_t>;

/// The graph whose vertices are the orbits of one symmetry.
struct Quotient {
    Quotient(const CompactGraph& whole, const Permutation& symmetry);

    std::vector<Order> orbits;  ///< each a vertex, its image, and so on
    std::vector<std::uint32_t> orbit_of;
    std::vector<bool> has_loop;  ///< whether an orbit holds an edge
    CompactGraph graph;
};

class SetProblem {
public:
    static constexpr std::int64_t max_vertices = 50'000;
    /// Throws LimitError past max_vertices.
    static void require_size(std::int64_t vertices);

    /// `candidates` are orders worth trying, such as orders_of(board). If `symmetries` are given,
    /// they must be a group, and sets that one of them maps to each other are counted once.
    SetProblem(CompactGraph graph, SharedFamily family, std::vector<Order> candidates = {},
               const std::vector<Permutation>& symmetries = {});

    /// The number of sets, or of those of one size.
    Integer count(std::optional<std::int64_t> size = {}, const Control& control = {}) const;
    Cost cost(std::optional<std::int64_t> size = {}, const Control& control = {}) const;

    /// The least or greatest size; empty if there is no set. It costs about as much as `count`.
    std::optional<std::int64_t> optimum(Goal goal, const Control& control = {}) const;
    /// The label of each vertex in a set of that size, for a family that chooses labels.
    std::optional<std::vector<int>> best_labels(Goal goal, const Control& control = {}) const;

    /// One run of the engine.
    struct Part {
        std::shared_ptr<const CompactGraph> graph;
        Order order;
        std::shared_ptr<const Family> family;
    };

private:
    bool is_possible(std::optional<std::int64_t> size) const;

    std::vector<Part> parts_;  // all sets first, then those that each other symmetry keeps
    std::size_t vertices_ = 0;
    std::size_t group_size_ = 1;
    std::int64_t greatest_size_ = 0;  // a bound
};

}  // namespace knightgraph::frontier
