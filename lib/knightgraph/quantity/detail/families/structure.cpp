// The structure of a board's graph, and the ways to place pieces on it.
#include "knightgraph/invariant/structure.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>

#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/invariant/placement_methods.hpp"
#include "knightgraph/invariant/placements.hpp"
#include "knightgraph/invariant/structure_methods.hpp"
#include "knightgraph/invariant/sweep.hpp"
#include "knightgraph/proof/models.hpp"
#include "knightgraph/quantity/detail/families/invariant_costs.hpp"

namespace knightgraph::detail {
namespace {

double arcs(const Call& call) { return call.area() * move_count(call); }

bool has_at_most(const Call& call, std::int64_t squares) {
    return has_board(call) && call.board().size() <= squares;
}

bool has_chequering(const Call& call) {
    return has_board(call) && is_chequered(call.board(), call.piece());
}

template <int StepsPerArc, int BytesPerSquare>
Cost linear_cost(const Call& call) {
    return with_graph(call, {StepsPerArc * arcs(call), BytesPerSquare * call.area()});
}

// Boost's test is slowest on a wide planar grid, which only a piece with four moves makes.
Cost planarity_cost(const Call& call) {
    const auto width = static_cast<double>(std::min(call[0], call[1]));
    const double per_arc = move_count(call) <= 4 ? 100 + 14 * width : 100;
    return with_graph(call, {per_arc * arcs(call), 800 * call.area()});
}

Cost bipartite_matching_cost(const Call& call) {
    return with_graph(call, {arcs(call) * (20 + std::sqrt(call.area()) / 20), 50 * call.area()});
}

Cost blossom_cost(const Call& call) {
    return with_graph(call, has_at_most(call, max_blossom_vertices)
                                ? Cost{arcs(call) * (100 + call.area() / 100), 70 * arcs(call)}
                                : refused);
}

Value blossom_matching_number(const Call& call) {
    require_blossom_size(call.board().size());
    return blossom_matching(*graph_of(call), call.control()).size();
}

Cost flow_cost(const Call& call) {
    return with_graph(call, {arcs(call) * (200 + arcs(call)), 100 * arcs(call)});
}

Cost edge_cut_cost(const Call& call) {
    const Cost linear = linear_cost<60, 300>(call);
    if (linear.bytes > memory_budget()) {
        return linear;
    }
    auto counts = degree_counts(call.board(), call.piece(), call.control());
    counts.resize(3);
    return counts[0] + counts[1] + counts[2] > 0 ? linear : flow_cost(call);
}

// The exponential methods are limited to graphs that are quick to build, so their estimates may
// look at the graph itself.
std::shared_ptr<const SetSweep> sweep_of(const Call& call) {
    require_sweep_size(call.board().size());
    const auto graph = graph_of(call);
    const auto bytes = static_cast<double>(sizeof(SweepStage) * boost::num_vertices(*graph));
    return call.cache.get(call.key("sweep"), bytes, [&] { return SetSweep(*graph); });
}

bool is_bipartite(const Call& call) {
    if (has_chequering(call)) {
        return true;
    }
    return has_at_most(call, max_sweep_vertices) && two_colouring(*graph_of(call)).has_value();
}

template <Cost (*BipartiteCost)(const Call&)>
Cost independence_cost(const Call& call) {
    if (is_bipartite(call)) {
        return BipartiteCost(call);
    }
    return with_graph(
        call, has_at_most(call, max_sweep_vertices) ? sweep_of(call)->largest_estimate() : refused);
}

template <Cost (*Estimator)(const Graph&)>
Cost domination_cost(const Call& call) {
    return with_graph(
        call, has_at_most(call, max_dominated_vertices) ? Estimator(*graph_of(call)) : refused);
}

std::shared_ptr<const Graph> graph_to_dominate(const Call& call) {
    require_domination_size(call.board().size());
    return graph_of(call);
}

Cost plain_sets_cost(const Call& call, std::optional<std::int64_t> size) {
    return has_board(call)
               ? with_graph(call, plain_independent_sets_estimate(call.board(), size, call.piece()))
               : graph_cost(call);
}

Quantity girth_quantity() {
    return {.name = "girth",
            .parameters = board_parameters(),
            .help = "the length of a shortest cycle; undefined if there is none",
            .definition = [](const Call& call) -> Value {
                const auto cycle = shortest_cycle(*graph_of(call), call.control());
                return cycle.empty() ? Value() : Value(cycle.size());
            },
            .definition_cost = linear_cost<30, 40>};
}

Quantity bipartite_quantity() {
    return {.name = "bipartite",
            .parameters = board_parameters(),
            .help = "1 if the graph has no cycle of odd length, else 0",
            .definition = [](const Call& call) -> Value {
                return two_colouring(*graph_of(call)) ? 1 : 0;
            },
            .definition_cost = linear_cost<15, 200>};
}

Quantity planar_quantity() {
    return {
        .name = "planar",
        .parameters = board_parameters(),
        .help = "1 if the graph can be drawn in the plane without crossings, else 0",
        .definition = [](const Call& call) -> Value { return is_planar(*graph_of(call)) ? 1 : 0; },
        .definition_cost = planarity_cost};
}

Quantity matching_quantity() {
    return {.name = "matching_number",
            .parameters = board_parameters(),
            .help = "the most edges that share no square",
            .oeis = "A286040",
            .definition = blossom_matching_number,
            .definition_cost = blossom_cost,
            .fast = [](const Call& call) -> Value {
                if (!has_chequering(call)) {
                    require_blossom_size(call.board().size());
                }
                return maximum_matching(*graph_of(call), call.control()).size();
            },
            .fast_cost =
                [](const Call& call) {
                    return has_chequering(call) ? bipartite_matching_cost(call)
                                                : blossom_cost(call);
                }};
}

Quantity independence_quantity() {
    return {.name = "independence_number",
            .parameters = board_parameters(),
            .help = "the most pieces that can be placed with none attacking another",
            .oeis = "A030978",
            .definition = [](const Call& call) -> Value {
                if (!is_bipartite(call)) {
                    return sweep_of(call)->largest(call.control()).size();
                }
                // König's theorem.
                return call.board().size() - *blossom_matching_number(call).to_int64();
            },
            .definition_cost = independence_cost<blossom_cost>,
            .fast = [](const Call& call) -> Value {
                if (!has_chequering(call)) {
                    require_sweep_size(call.board().size());
                }
                return maximum_independent_set(*graph_of(call), call.control()).size();
            },
            .fast_cost = independence_cost<bipartite_matching_cost>};
}

Quantity edge_connectivity_quantity() {
    return {.name = "edge_connectivity",
            .parameters = board_parameters(),
            .help = "the fewest edges whose removal disconnects the graph; 0 for a single square",
            .definition = [](const Call& call) -> Value {
                return flow_edge_cut(*graph_of(call)).size();
            },
            .definition_cost = flow_cost,
            .fast = [](const Call& call) -> Value {
                return minimum_edge_cut(*graph_of(call), call.control()).size();
            },
            .fast_cost = edge_cut_cost};
}

Quantity bridges_quantity() {
    return {.name = "bridges",
            .parameters = board_parameters(),
            .help = "the edges whose removal adds a component",
            .definition = [](const Call& call) -> Value { return bridges(*graph_of(call)).size(); },
            .definition_cost = linear_cost<40, 300>};
}

Quantity cut_squares_quantity() {
    return {.name = "cut_squares",
            .parameters = board_parameters(),
            .help = "the squares whose removal adds a component",
            .definition = [](const Call& call) -> Value {
                return cut_vertices(*graph_of(call)).size();
            },
            .definition_cost = linear_cost<40, 300>};
}

Quantity placements_quantity() {
    return {.name = "placements",
            .parameters = board_parameters({{"k", ParameterKind::count}}),
            .help = "the ways to place k like pieces with none attacking another",
            .oeis = "A172132 A172134 A172135",
            .definition = [](const Call& call) -> Value {
                return count_independent_sets_plainly(*graph_of(call), call[2], call.control());
            },
            .definition_cost = [](const Call& call) { return plain_sets_cost(call, call[2]); },
            .fast = [](const Call& call) -> Value {
                return placement_count(call.board(), call[2], call.piece(), call.control());
            },
            .fast_cost =
                [](const Call& call) {
                    return has_board(call) ? to_cost(placement_count_estimate(call.board(), call[2],
                                                                              call.piece()))
                                           : to_cost(refused);
                },
            .model = proof::placements_model()};
}

Quantity independent_sets_quantity() {
    return {
        .name = "independent_sets",
        .parameters = board_parameters(),
        .help = "the ways to place any number of like pieces, or none, with no attack",
        .oeis = "A141243 A182407",
        .definition = [](const Call& call) -> Value {
            return count_independent_sets_plainly(*graph_of(call), {}, call.control());
        },
        .definition_cost = [](const Call& call) { return plain_sets_cost(call, {}); },
        .fast = [](const Call& call) -> Value { return sweep_of(call)->count_all(call.control()); },
        .fast_cost =
            [](const Call& call) {
                return with_graph(call, has_at_most(call, max_sweep_vertices)
                                            ? sweep_of(call)->count_all_estimate()
                                            : refused);
            }};
}

Quantity domination_quantity() {
    return {.name = "domination_number",
            .parameters = board_parameters(),
            .help = "the fewest pieces that hold or attack every square",
            .oeis = "A006075",
            .definition = [](const Call& call) -> Value {
                return domination_number_plainly(*graph_to_dominate(call), call.control());
            },
            .definition_cost = domination_cost<plain_domination_estimate>,
            .fast = [](const Call& call) -> Value {
                return minimum_dominating_set(*graph_to_dominate(call), call.control()).size();
            },
            .fast_cost = domination_cost<domination_estimate>};
}

}  // namespace

std::vector<Quantity> structure_quantities() {
    return {girth_quantity(),        bipartite_quantity(),
            planar_quantity(),       matching_quantity(),
            independence_quantity(), edge_connectivity_quantity(),
            bridges_quantity(),      cut_squares_quantity(),
            placements_quantity(),   independent_sets_quantity(),
            domination_quantity()};
}

}  // namespace knightgraph::detail
