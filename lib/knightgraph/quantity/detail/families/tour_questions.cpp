// Whether a board has a tour: by plain backtracking as the definition, and otherwise by has_tour.
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/proof/strips.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/tour/count.hpp"

namespace knightgraph::detail {
namespace {

bool backtracking_finds_tour(const Graph& graph, bool closed, const Control& control) {
    const std::size_t size = num_vertices(graph);
    std::vector<std::pair<Vertex, Graph::adjacency_iterator>> path;  // with the next move to try
    std::vector<bool> is_visited(size, false);
    const auto completes_tour = [&](Vertex v) {
        control.check();
        path.emplace_back(v, adjacent_vertices(v, graph).first);
        is_visited[v] = true;
        return path.size() == size && (!closed || (size > 2 && edge(v, 0, graph).second));
    };
    for (Vertex start = 0; start < (closed ? 1 : size); ++start) {
        if (completes_tour(start)) {
            return true;
        }
        while (!path.empty()) {
            auto& [last, next] = path.back();
            if (next == adjacent_vertices(last, graph).second) {
                is_visited[last] = false;
                path.pop_back();
            } else if (const Vertex v = *next++; !is_visited[v] && completes_tour(v)) {
                return true;
            }
        }
    }
    return false;
}

/// At worst every path is followed.
Cost backtracking_for_tour_cost(const Call& call, const RouteKind& tours) {
    constexpr double most_squares = 10'000;
    constexpr double beyond_reach = 1e200;
    return call.area() > most_squares ? Cost{beyond_reach, 0}
                                      : plain_route_cost(call.board(), call.piece(), tours);
}

/// A board that is easy, as most are, takes a few passes over its moves.
Cost tour_question_cost(const Call& call) {
    if (call.area() > static_cast<double>(Board::max_area)) {
        return {call.area(), call.area()};
    }
    if (call.control().method == Method::automatic && call.is_plain() && call.piece().is_knight()) {
        return {100, 0};
    }
    const double arcs = call.area() * most_moves(call.board(), call.piece());
    return {1000 + 100 * arcs, 64 * call.area() + 4 * arcs};
}

Quantity tour_question(const char* name, const char* help, bool closed) {
    const RouteKind tours{closed ? RouteKind::cycle : RouteKind::path};
    const auto family_of = [tours](const proof::StripCall& call) {
        return proof::StripFamily{route_family(call.board, tours)};
    };
    return {
        .name = name,
        .parameters = board_parameters(),
        .help = help,
        .definition = [closed](const Call& call) -> Value {
            return backtracking_finds_tour(*graph_of(call), closed, call.control()) ? 1 : 0;
        },
        .definition_cost =
            [tours](const Call& call) { return backtracking_for_tour_cost(call, tours); },
        .fast = [closed](const Call& call) -> Value {
            return has_tour(call.board(), call.piece(), {closed}, call.control()) ? 1 : 0;
        },
        .fast_cost = tour_question_cost,
        .model = strip_model(proof::StripMeasure::existence, family_of),
    };
}

}  // namespace

std::vector<Quantity> tour_question_quantities() {
    return {tour_question("hamiltonian", "1 if there is a closed tour, else 0", true),
            tour_question("traceable", "1 if there is a tour, open or closed, else 0", false)};
}

}  // namespace knightgraph::detail
