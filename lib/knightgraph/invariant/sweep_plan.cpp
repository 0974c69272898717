#include "knightgraph/invariant/sweep_plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <tuple>
#include <utility>

#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/invariant/structure_methods.hpp"

namespace knightgraph::detail {
namespace {

// A state is fixed by the pieces that attack the frontier, so there are no more states than
// independent sets among the passed vertices that still have a neighbour to come. Many of those
// attack the same squares: runs show about a quarter as many states.
double estimate_states(const Graph& graph, const std::vector<std::size_t>& places,
                       std::size_t passed) {
    const auto attacks_frontier = [&](Vertex vertex) {
        const auto around = neighbours_of(vertex, graph);
        return places[vertex] < passed &&
               std::any_of(around.begin(), around.end(),
                           [&](Vertex next) { return places[next] >= passed; });
    };
    double states = 1;
    for (Vertex vertex = 0; vertex < places.size(); ++vertex) {
        if (attacks_frontier(vertex)) {
            const auto around = neighbours_of(vertex, graph);
            const auto rivals = std::count_if(around.begin(), around.end(), attacks_frontier);
            states *= independent_sets_per_vertex(static_cast<double>(rivals));
        }
    }
    return 1 + states / 4;
}

// Looks at the widest stage, and at a few others spread over the sweep.
double estimate_most_states(const Graph& graph, const std::vector<std::size_t>& places,
                            const std::vector<int>& widths) {
    const auto widest =
        static_cast<std::size_t>(std::max_element(widths.begin(), widths.end()) - widths.begin());
    double most = 1;
    for (std::size_t sample = 0; sample < 7 && !widths.empty(); ++sample) {
        const std::size_t stage = sample == 0 ? widest : sample * widths.size() / 7;
        const double states = estimate_states(graph, places, stage + 1);
        most = std::max(most, std::min(states, std::exp2(widths[stage])));
    }
    return most;
}

std::vector<Vertex> line_order(const Graph& graph, const std::vector<std::size_t>& labels,
                               bool by_columns) {
    std::vector<Vertex> order(labels.size());
    std::iota(order.begin(), order.end(), Vertex{0});
    const auto key = [&](Vertex v) {
        return std::tuple(labels[v], by_columns ? graph[v].x : 0, v);
    };
    std::sort(order.begin(), order.end(), [&](Vertex a, Vertex b) { return key(a) < key(b); });
    return order;
}

// Always takes the vertex of the frontier that widens it least, and of those the oldest. It gives
// up, with an empty order, once the frontier is too wide.
std::vector<Vertex> greedy_order(const Graph& graph) {
    std::vector<Vertex> order;
    std::vector<Vertex> frontier;
    std::vector<bool> met(boost::num_vertices(graph));
    std::vector<std::size_t> met_neighbours(met.size());
    const auto meet = [&](Vertex vertex) {
        if (!met[vertex]) {
            met[vertex] = true;
            frontier.push_back(vertex);
            for (const Vertex next : neighbours_of(vertex, graph)) {
                ++met_neighbours[next];
            }
        }
    };
    const auto widening = [&](Vertex v) { return boost::degree(v, graph) - met_neighbours[v]; };
    for (Vertex start = 0; start < met.size(); ++start) {
        for (meet(start); !frontier.empty();) {
            if (std::ssize(frontier) > max_frontier) {
                return {};
            }
            const auto best =
                std::min_element(frontier.begin(), frontier.end(),
                                 [&](Vertex a, Vertex b) { return widening(a) < widening(b); });
            order.push_back(*best);
            frontier.erase(best);
            for (const Vertex next : neighbours_of(order.back(), graph)) {
                meet(next);
            }
        }
    }
    return order;
}

SweepPlan make_plan(const Graph& graph, const std::vector<Vertex>& order) {
    std::vector<std::size_t> places(order.size());
    for (std::size_t place = 0; place < order.size(); ++place) {
        places[order[place]] = place;
    }

    SweepPlan plan;
    std::vector<std::uint64_t> bits(order.size());
    std::uint64_t frontier = 0;
    std::vector<int> widths;
    for (const Vertex vertex : order) {
        SweepStage stage{vertex, bits[vertex], 0};
        frontier &= ~stage.own;
        for (const Vertex next : neighbours_of(vertex, graph)) {
            if (places[next] < places[vertex]) {
                continue;
            }
            if (bits[next] == 0) {
                if (std::popcount(frontier) == max_frontier) {
                    plan.too_wide = true;
                    return plan;
                }
                bits[next] = ~frontier & (frontier + 1);
                frontier |= bits[next];
            }
            stage.attacks |= bits[next];
        }
        plan.stages.push_back(stage);
        widths.push_back(std::popcount(frontier));
    }
    plan.most_states = estimate_most_states(graph, places, widths);
    return plan;
}

}  // namespace

double independent_sets_per_vertex(double degree) {
    return degree < 1e-3 ? 2 : std::pow(std::exp2(degree + 1) - 1, 0.5 / degree);
}

SweepPlan plan_sweep(const Graph& graph) {
    const std::vector<std::size_t> labels = components(graph).labels;
    SweepPlan best = make_plan(graph, line_order(graph, labels, false));
    for (const auto& order : {line_order(graph, labels, true), greedy_order(graph)}) {
        if (order.empty()) {
            continue;
        }
        SweepPlan other = make_plan(graph, order);
        if (!other.too_wide && (best.too_wide || other.most_states < best.most_states)) {
            best = std::move(other);
        }
    }
    return best;
}

}  // namespace knightgraph::detail
