// Minimum dominating sets, a component at a time, by branch and bound.
//
// The search asks whether 1, 2, 3, ... pieces are enough. It branches on the ways to cover the
// square that has the fewest. Its bound is Lagrange's: give each uncovered square any price, and
// let each place for a piece earn the prices of the squares that it covers. Then a cover needs at
// least the sum of the prices, less all that places earn above the cost of a piece. Subgradient
// steps improve the prices. They are integers, so the bound is exact whatever the steps achieve.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/invariant/placement_methods.hpp"
#include "knightgraph/invariant/placements.hpp"
#include "knightgraph/invariant/structure_methods.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

using detail::max_dominated_component;
using Members = std::vector<Vertex>;
using Set = std::bitset<max_dominated_component>;
using Amounts = std::array<std::int32_t, max_dominated_component>;

constexpr std::int32_t piece_cost = 1 << 14;

std::vector<Members> component_members(const Graph& graph) {
    const Components parts = components(graph);
    std::vector<Members> members(parts.count);
    for (Vertex vertex = 0; vertex < parts.labels.size(); ++vertex) {
        members[parts.labels[vertex]].push_back(vertex);
    }
    return members;
}

std::vector<Members> components_within_limits(const Graph& graph) {
    detail::require_domination_size(static_cast<std::int64_t>(boost::num_vertices(graph)));
    std::vector<Members> parts = component_members(graph);
    for (const Members& part : parts) {
        if (part.size() > max_dominated_component) {
            throw LimitError(fmt::format(
                "the domination number is limited to components of {} squares, and this graph has "
                "one of {}; choose a smaller board",
                max_dominated_component, part.size()));
        }
    }
    return parts;
}

// A component, with its vertices numbered from 0.
struct Coverage {
    Coverage(const Graph& graph, const Members& members)
        : lists(members.size()), sets(members.size()) {
        for (std::size_t place = 0; place < members.size(); ++place) {
            lists[place].push_back(place);
            for (const Vertex next : detail::neighbours_of(members[place], graph)) {
                lists[place].push_back(static_cast<std::size_t>(
                    std::lower_bound(members.begin(), members.end(), next) - members.begin()));
            }
            for (const std::size_t square : lists[place]) {
                sets[place].set(square);
            }
            all.set(place);
        }
    }

    /// Each vertex with its neighbours: the squares that it covers, and the places that cover it.
    std::vector<std::vector<std::size_t>> lists;
    std::vector<Set> sets;
    Set all;
};

class CoverSearch {
public:
    CoverSearch(const Coverage& coverage, const Control& control)
        : cover_(coverage), size_(coverage.lists.size()), control_(control) {}

    std::vector<std::size_t> smallest_cover() {
        Node root{cover_.all, cover_.all, {}, {}, 0};
        for (std::int32_t pieces = 1;; ++pieces) {
            control_.report("pieces tried for domination", pieces, 0);
            if (improve_prices(root, pieces, 100) && search(root, pieces)) {
                return chosen_;
            }
        }
    }

private:
    struct Node {
        Set uncovered;
        Set allowed;
        Amounts prices;
        Amounts losses;  ///< the cost of a piece less what a place earns
        std::int32_t bound;
    };

    bool search(Node node, std::int32_t pieces) {
        if (node.uncovered.none()) {
            return true;
        }
        if (++nodes_ % 0x400 == 0) {
            control_.check();
        }
        if (pieces == 0 || !improve_prices(node, pieces, 12)) {
            return false;
        }
        const std::int32_t slack = pieces * piece_cost - node.bound;
        for (std::size_t place = 0; place < size_; ++place) {
            if (node.allowed[place] && node.losses[place] > slack) {
                node.allowed.reset(place);
            }
        }
        for (const std::size_t place : fewest_ways(node)) {
            node.allowed.reset(place);  // for this branch, and for those that follow it
            Node next = node;
            next.uncovered &= ~cover_.sets[place];
            for (const std::size_t square : cover_.lists[place]) {
                next.prices[square] = 0;
            }
            chosen_.push_back(place);
            if (search(next, pieces - 1)) {
                return true;
            }
            chosen_.pop_back();
        }
        return false;
    }

    // The allowed places that cover the square that has the fewest, the most promising first.
    std::vector<std::size_t> fewest_ways(const Node& node) const {
        std::size_t hardest = 0;
        std::pair<std::size_t, std::int32_t> least{size_ + 1, 0};
        for (std::size_t square = 0; square < size_; ++square) {
            if (node.uncovered[square]) {
                const std::pair rank((cover_.sets[square] & node.allowed).count(),
                                     -node.prices[square]);
                if (rank < least) {
                    least = rank;
                    hardest = square;
                }
            }
        }
        std::vector<std::size_t> ways = cover_.lists[hardest];
        std::erase_if(ways, [&](std::size_t place) { return !node.allowed[place]; });
        std::sort(ways.begin(), ways.end(), [&](std::size_t a, std::size_t b) {
            return std::pair(node.losses[a], a) < std::pair(node.losses[b], b);
        });
        return ways;
    }

    // False once the prices show that so many pieces are too few. Otherwise the node keeps the
    // best.
    bool improve_prices(Node& node, std::int32_t pieces, int rounds) const {
        Node trial = node;
        Amounts shortfalls{};
        node.bound = INT32_MIN;
        std::int64_t caution = 1;
        for (int round = 0; round < rounds; ++round) {
            evaluate(trial, shortfalls);
            if (trial.bound > pieces * piece_cost) {
                node = trial;
                return false;
            }
            if (trial.bound > node.bound) {
                node = trial;
            } else {
                ++caution;
            }
            const std::int64_t gap = pieces * piece_cost + piece_cost / 4 - trial.bound;
            if (!move_prices(trial, shortfalls, 4 * gap / (3 + caution))) {
                break;
            }
        }
        return true;
    }

    // A square's shortfall is 1 less the places that cover it at a profit.
    void evaluate(Node& node, Amounts& shortfalls) const {
        node.bound = 0;
        shortfalls.fill(1);
        for (std::size_t place = 0; place < size_; ++place) {
            node.bound += node.prices[place];
            if (!node.allowed[place]) {
                continue;
            }
            std::int32_t loss = piece_cost;
            for (const std::size_t square : cover_.lists[place]) {
                loss -= node.prices[square];
            }
            node.losses[place] = loss;
            if (loss < 0) {
                node.bound += loss;
                for (const std::size_t square : cover_.lists[place]) {
                    --shortfalls[square];
                }
            }
        }
    }

    // Prices stay between 0 and the cost of a piece, which keeps every sum within 32 bits.
    bool move_prices(Node& node, Amounts& shortfalls, std::int64_t gain) const {
        std::int64_t norm = 0;
        for (std::size_t square = 0; square < size_; ++square) {
            if (!node.uncovered[square] || (node.prices[square] == 0 && shortfalls[square] < 0)) {
                shortfalls[square] = 0;
            }
            norm += shortfalls[square] * shortfalls[square];
        }
        if (norm == 0) {
            return false;
        }
        const auto step =
            static_cast<std::int32_t>(std::min<std::int64_t>(gain / norm, piece_cost));
        for (std::size_t square = 0; square < size_; ++square) {
            node.prices[square] =
                std::clamp(node.prices[square] + step * shortfalls[square], 0, piece_cost);
        }
        return true;
    }

    const Coverage& cover_;
    std::size_t size_;
    const Control& control_;
    std::vector<std::size_t> chosen_;
    std::uint64_t nodes_ = 0;
};

// Some piece must cover the first uncovered square: try each.
bool can_cover(const Coverage& cover, const Set& uncovered, std::size_t pieces,
               std::size_t most_covered, const Control& control) {
    if (uncovered.none() || uncovered.count() > pieces * most_covered) {
        return uncovered.none();
    }
    control.check();
    std::size_t first = 0;
    while (!uncovered[first]) {
        ++first;
    }
    return std::any_of(cover.lists[first].begin(), cover.lists[first].end(),
                       [&](std::size_t place) {
                           return can_cover(cover, uncovered & ~cover.sets[place], pieces - 1,
                                            most_covered, control);
                       });
}

// Both searches take about `base` steps a square, times `growth` to the power of the squares.
detail::Estimate exponential_estimate(const Graph& graph, double base, double growth) {
    detail::Estimate estimate;
    for (const Members& part : component_members(graph)) {
        if (part.size() > max_dominated_component) {
            return detail::refused;
        }
        const auto size = static_cast<double>(part.size());
        const bool branches = std::any_of(part.begin(), part.end(), [&](Vertex vertex) {
            return boost::degree(vertex, graph) > 2;
        });
        estimate.steps += base * size * (branches ? std::pow(growth, size) : size);
    }
    return estimate;
}

}  // namespace

void detail::require_domination_size(std::int64_t vertices) {
    if (vertices > max_dominated_vertices) {
        throw LimitError(
            fmt::format("the domination number is limited to {} squares, in components of at most "
                        "{}; choose a smaller board",
                        max_dominated_vertices, max_dominated_component));
    }
}

detail::Estimate detail::domination_estimate(const Graph& graph) {
    // The search is long where the prices leave a wide gap. Corners and edges narrow it, and more
    // for the knight than for most pieces. The rates are fitted to runs on square boards.
    const GraphOrigin& made = origin(graph);
    if (made.board.wrap() == Wrap::torus) {
        return exponential_estimate(graph, 100, 1.12);
    }
    const bool is_easy = made.piece.is_knight() && made.board.wrap() == Wrap::none;
    return exponential_estimate(graph, 100, is_easy ? 1.06 : 1.09);
}

detail::Estimate detail::plain_domination_estimate(const Graph& graph) {
    return exponential_estimate(graph, 20, 1.19);
}

std::int64_t detail::domination_number_plainly(const Graph& graph, const Control& control) {
    std::int64_t total = 0;
    for (const Members& part : components_within_limits(graph)) {
        const Coverage cover(graph, part);
        std::size_t most_covered = 0;
        for (const auto& list : cover.lists) {
            most_covered = std::max(most_covered, list.size());
        }
        std::size_t pieces = 1;
        while (!can_cover(cover, cover.all, pieces, most_covered, control)) {
            ++pieces;
        }
        total += static_cast<std::int64_t>(pieces);
    }
    return total;
}

std::vector<Vertex> minimum_dominating_set(const Graph& graph, const Control& control) {
    const std::vector<Members> parts = components_within_limits(graph);
    detail::require_time(detail::domination_estimate(graph).steps,
                         "the search for a dominating set");
    std::vector<Vertex> chosen;
    for (const Members& part : parts) {
        const Coverage cover(graph, part);
        for (const std::size_t place : CoverSearch(cover, control).smallest_cover()) {
            chosen.push_back(part[place]);
        }
    }
    std::sort(chosen.begin(), chosen.end());
    return chosen;
}

}  // namespace knightgraph
