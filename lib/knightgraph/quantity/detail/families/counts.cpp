// The counts: squares, edges, degrees, components, cycles and paths.
#include "knightgraph/invariant/counts.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/invariant/count_methods.hpp"
#include "knightgraph/proof/models.hpp"
#include "knightgraph/quantity/detail/families/invariant_costs.hpp"

namespace knightgraph::detail {
namespace {

Cost degrees_cost(const Call& call) { return board_cost(call, degree_counts_estimate); }
Cost flood_cost(const Call& call) { return board_cost(call, component_count_estimate); }

Cost one_square_cost(const Call& call) {
    return has_board(call) ? Cost{200 + 20 * move_count(call), 0} : refused;
}

template <Route Kind>
Cost route_cost(const Call& call) {
    return board_cost(call, [&](const Board& board, const Piece& piece) {
        return route_count_estimate(Kind, board, call[2], piece);
    });
}

template <Route Kind>
Cost stored_route_cost(const Call& call) {
    return has_board(call) ? with_graph(call, stored_route_count_estimate(Kind, call.board(),
                                                                          call[2], call.piece()))
                           : graph_cost(call);
}

template <Route Kind>
Value stored_route_count(const Call& call) {
    needs_search(Kind, call[2], call.board().size());  // refuses before the graph is built
    const auto graph = graph_of(call);
    return Kind == Route::cycle ? cycle_count(*graph, call[2], call.control())
                                : path_count(*graph, call[2], call.control());
}

Value count_entry(const std::vector<std::int64_t>& counts, std::int64_t index) {
    return index < std::ssize(counts) ? counts[index] : 0;
}

Quantity squares_quantity() {
    return {.name = "squares",
            .parameters = board_parameters(),
            .help = "the squares, which are the vertices; a hole is none",
            .definition = [](const Call& call) -> Value {
                return boost::num_vertices(*graph_of(call));
            },
            .definition_cost = graph_cost,
            .fast = [](const Call& call) -> Value { return call.board().size(); },
            .fast_cost = one_square_cost,
            .model = proof::squares_model()};
}

Quantity edges_quantity() {
    return {
        .name = "edges",
        .parameters = board_parameters(),
        .help = "the pairs of squares that are one move apart",
        .oeis = "A033996",
        .definition = [](const Call& call) -> Value { return boost::num_edges(*graph_of(call)); },
        .definition_cost = graph_cost,
        .fast = [](const Call& call) -> Value {
            return edge_count(call.board(), call.piece(), call.control());
        },
        .fast_cost = degrees_cost,
        .model = proof::edges_model()};
}

Quantity components_quantity() {
    return {
        .name = "components",
        .parameters = board_parameters(),
        .help = "the connected components; an isolated square is one",
        .definition = [](const Call& call) -> Value { return components(*graph_of(call)).count; },
        .definition_cost = graph_cost,
        .fast = [](const Call& call) -> Value {
            return component_count(call.board(), call.piece(), call.control());
        },
        .fast_cost = flood_cost,
        .model = proof::components_model()};
}

Quantity component_size_quantity() {
    return {
        .name = "component_size",
        .parameters = board_parameters({{"x", ParameterKind::column}, {"y", ParameterKind::row}}),
        .help = "the squares that x,y can reach, itself included",
        .definition = [](const Call& call) -> Value {
            const auto labels = components(*graph_of(call)).labels;
            return std::ranges::count(labels, labels[call.board().vertex({call[2], call[3]})]);
        },
        .definition_cost = graph_cost,
        .fast = [](const Call& call) -> Value {
            return component_size(call.board(), {call[2], call[3]}, call.piece(), call.control());
        },
        .fast_cost = flood_cost};
}

Quantity degree_quantity() {
    return {
        .name = "degree",
        .parameters = board_parameters({{"x", ParameterKind::column}, {"y", ParameterKind::row}}),
        .help = "the squares that are one move from x,y",
        .definition = [](const Call& call) -> Value {
            const auto vertex = static_cast<Vertex>(call.board().vertex({call[2], call[3]}));
            return boost::degree(vertex, *graph_of(call));
        },
        .definition_cost = graph_cost,
        .fast = [](const Call& call) -> Value {
            return Neighbours(call.board(), call.piece()).degree({call[2], call[3]});
        },
        .fast_cost = one_square_cost,
        .model = proof::degree_model()};
}

Quantity degree_count_quantity() {
    return {
        .name = "degree_count",
        .parameters = board_parameters({{"d", ParameterKind::count}}),
        .help = "the squares of degree d",
        .definition =
            [](const Call& call) { return count_entry(degree_counts(*graph_of(call)), call[2]); },
        .definition_cost = graph_cost,
        .fast =
            [](const Call& call) {
                return count_entry(degree_counts(call.board(), call.piece(), call.control()),
                                   call[2]);
            },
        .fast_cost = degrees_cost,
        .model = proof::degree_count_model()};
}

Quantity cycles_quantity() {
    return {.name = "cycles",
            .parameters = board_parameters({{"k", ParameterKind::count}}),
            .help = "the undirected cycles of length k",
            .oeis = "A163433 A289181",
            .definition = stored_route_count<Route::cycle>,
            .definition_cost = stored_route_cost<Route::cycle>,
            .fast = [](const Call& call) -> Value {
                return cycle_count(call.board(), call[2], call.piece(), call.control());
            },
            .fast_cost = route_cost<Route::cycle>,
            .model = proof::cycles_model()};
}

Quantity paths_quantity() {
    return {.name = "paths",
            .parameters = board_parameters({{"k", ParameterKind::count}}),
            .help = "the directed paths through k distinct squares",
            .oeis = "A186852 A186853",
            .definition = stored_route_count<Route::path>,
            .definition_cost = stored_route_cost<Route::path>,
            .fast = [](const Call& call) -> Value {
                return path_count(call.board(), call[2], call.piece(), call.control());
            },
            .fast_cost = route_cost<Route::path>,
            .model = proof::paths_model()};
}

}  // namespace

std::vector<Quantity> count_quantities() {
    return {squares_quantity(),        edges_quantity(),  components_quantity(),
            component_size_quantity(), degree_quantity(), degree_count_quantity(),
            cycles_quantity(),         paths_quantity()};
}

}  // namespace knightgraph::detail
