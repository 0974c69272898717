// Dominating sets of a given size, by branch and bound.
//
// The search branches on the ways to cover the square that has the fewest. Its bound is Lagrange's:
// give each uncovered square any price, and let each place for a piece earn the prices of the
// squares that it covers. Then a cover needs at least the sum of the prices, less all that places
// earn above the cost of a piece. Subgradient steps improve the prices. They are integers, so the
// bound is exact whatever the steps achieve. See Fisher (1981), doi:10.1287/mnsc.27.1.1.
//
// For an independent set, a piece forbids its neighbours. A connected set of two or more pieces is
// a total one in which each group of pieces must be joined by a further piece until one is left.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "knightgraph/invariant/placements.hpp"

namespace knightgraph::detail {

/// Some squares to cover, and all the places that cover them. Both lists are sorted.
struct CoverTask {
    std::vector<Vertex> squares;
    std::vector<Vertex> places;
};

/// The tasks that share no place. One with no place cannot be done.
std::vector<CoverTask> cover_tasks(const CompactGraph& graph, Domination kind);

class CoverSearch {
public:
    static constexpr std::size_t max_squares = 256;
    /// Throws LimitError past max_squares.
    static void require_size(const CoverTask& task);

    /// For a connected set, the task must be the whole graph, and the sets of two pieces or more.
    CoverSearch(const CompactGraph& graph, const CoverTask& task, Domination kind,
                const Control& control);

    /// The task must have a cover.
    std::vector<Vertex> smallest_cover();
    /// Gives each cover of exactly so many pieces, in no order.
    void list_covers(std::int32_t pieces, std::function<void(const std::vector<Vertex>&)> visit);
    /// An estimate for list_covers, from random branches with a fixed seed.
    double listing_steps(std::int32_t pieces);

private:
    using Set = std::bitset<max_squares>;
    using List = std::vector<std::uint8_t>;
    using Amounts = std::array<std::int32_t, max_squares>;

    struct Node {
        Set uncovered;
        Set allowed;
        Set chosen{};
        std::array<std::int16_t, max_squares> prices{};
    };
    struct Bound {
        std::int32_t value = 0;
        Amounts losses{};  ///< the cost of a piece less what a place earns
    };

    bool search(Node node, std::int32_t pieces);
    bool is_cover(const Node& node) const;
    List branches(Node& node, std::int32_t pieces) const;
    Node with_piece(Node node, std::size_t place) const;
    std::vector<Set> borders(const Set& chosen) const;
    bool improve_prices(Node& node, Bound& best, std::int32_t pieces, int rounds) const;
    void evaluate(const Node& node, Bound& bound, Amounts& shortfalls) const;
    bool move_prices(Node& node, Amounts& shortfalls, std::int64_t gain) const;

    Domination kind_;
    const Control& control_;
    std::vector<Vertex> places_;
    std::vector<List> covered_by_;   // for each place, its squares
    std::vector<Set> covered_sets_;  // the same
    std::vector<Set> covering_;      // for each square, its places
    Node root_;
    std::vector<Vertex> chosen_;
    std::function<void(const std::vector<Vertex>&)> visit_;
    std::uint64_t nodes_ = 0;
};

}  // namespace knightgraph::detail
