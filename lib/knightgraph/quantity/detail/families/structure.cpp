// The structure of a board's graph: its cycles, matchings and cuts.
#include "knightgraph/invariant/structure.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "knightgraph/frontier/sets.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/invariant/structure_methods.hpp"
#include "knightgraph/proof/strips.hpp"
#include "knightgraph/quantity/detail/families/invariant_costs.hpp"

namespace knightgraph::detail {
namespace {

double arcs(const Call& call) { return call.area() * move_count(call); }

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
    return with_graph(call, has_board(call) && call.board().size() <= max_blossom_vertices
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
                },
            .model = strip_model(proof::StripMeasure::greatest, [](const proof::StripCall&) {
                return proof::StripFamily{frontier::matchings()};
            })};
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

}  // namespace

std::vector<Quantity> structure_quantities() {
    return {girth_quantity(),      bipartite_quantity(),         planar_quantity(),
            matching_quantity(),   edge_connectivity_quantity(), bridges_quantity(),
            cut_squares_quantity()};
}

}  // namespace knightgraph::detail
