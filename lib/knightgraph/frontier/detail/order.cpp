// Orders of the vertices. The states grow exponentially with the frontier, so the order matters
// more than all else. Straight lines suit most boards; a greedy order suits the sparse graphs of
// long leapers and of boards with many holes.
#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "knightgraph/frontier/detail/stages.hpp"

namespace knightgraph::frontier {
namespace {

/// Greedy orders take the vertices times the frontier, and larger graphs are strips anyway.
constexpr std::size_t most_greedy_vertices = 2000;
/// A count of fewer states than this is over before another order could be tried.
constexpr double states_worth_a_search = 2000;

Order natural_order(std::size_t size) {
    Order order(size);
    std::iota(order.begin(), order.end(), 0U);
    return order;
}

/// The same order within each component, with the components one after another.
Order by_components(const CompactGraph& graph, Order order) {
    std::vector<std::uint32_t> component(graph.size(), 0);
    std::vector<std::uint32_t> stack;
    std::uint32_t found = 0;
    for (const std::uint32_t root : order) {
        if (component[root] != 0) {
            continue;
        }
        component[root] = ++found;
        for (stack = {root}; !stack.empty();) {
            const std::uint32_t v = stack.back();
            stack.pop_back();
            for (const std::uint32_t w : graph.neighbours(v)) {
                if (std::exchange(component[w], found) == 0) {
                    stack.push_back(w);
                }
            }
        }
    }
    std::ranges::stable_sort(order, {}, [&](std::uint32_t v) { return component[v]; });
    return order;
}

/// Always takes the vertex ahead that brings the fewest new ones, the longest waiting among equals.
Order greedy_order(const CompactGraph& graph, const Order& roots) {
    std::vector<char> seen(graph.size(), 0);
    std::vector<std::size_t> unseen_near(graph.size());
    for (std::uint32_t v = 0; v < graph.size(); ++v) {
        unseen_near[v] = graph.neighbours(v).size();
    }
    Order ahead;
    const auto see = [&](std::uint32_t v) {
        if (std::exchange(seen[v], 1) == 0) {
            ahead.push_back(v);
            for (const std::uint32_t w : graph.neighbours(v)) {
                --unseen_near[w];
            }
        }
    };
    Order order;
    for (const std::uint32_t root : roots) {
        for (see(root); !ahead.empty();) {
            const auto best = std::ranges::min_element(
                ahead, {}, [&](std::uint32_t v) { return unseen_near[v]; });
            order.push_back(*best);
            ahead.erase(best);
            std::ranges::for_each(graph.neighbours(order.back()), see);
        }
    }
    return order;
}

}  // namespace

std::vector<Order> orders_of(const Board& board) {
    std::vector<Square> squares;
    squares.reserve(static_cast<std::size_t>(board.size()));
    for (std::int64_t v = 0; v < board.size(); ++v) {
        squares.push_back(board.square(v));
    }
    std::vector<Order> orders;
    for (const Square along : {Square{0, 1}, Square{1, 0}, Square{1, 1}, Square{-1, 1}}) {
        Order order = natural_order(squares.size());
        std::ranges::stable_sort(order, {}, [&](std::uint32_t v) {
            return along.x * squares[v].x + along.y * squares[v].y;
        });
        orders.push_back(std::move(order));
    }
    return orders;
}

Order choose_order(const CompactGraph& graph, const Family& family, std::vector<Order> candidates) {
    Order natural = natural_order(graph.size());
    if (std::ranges::find(candidates, natural) == candidates.end()) {
        candidates.push_back(std::move(natural));
    }
    Order best;
    double fewest = std::numeric_limits<double>::infinity();
    // A forecast is rough, so a newcomer must win by `margin` to displace a straight order.
    const auto consider = [&](const Order& order, double margin) {
        Stages stages(graph, order, family);
        const double states = forecast(stages, family, std::min(fewest, 1e200)).total;
        if (best.empty() || states * margin < fewest) {
            best = order;
            fewest = states;
        }
    };
    for (Order& candidate : candidates) {
        require_whole(graph, candidate);
        candidate = by_components(graph, std::move(candidate));
        consider(candidate, 1);
    }
    if (graph.size() <= most_greedy_vertices && fewest > states_worth_a_search) {
        for (const Order& candidate : candidates) {
            Order greedy = greedy_order(graph, candidate);
            consider(greedy, 2);
            std::ranges::reverse(greedy);
            consider(greedy, 2);
        }
    }
    return best;
}

}  // namespace knightgraph::frontier
