// The quantities of a box, by the plain methods on its stored graph.
#include <fmt/format.h>

#include <memory>
#include <vector>

#include "knightgraph/distance/distance.hpp"
#include "knightgraph/graph/box.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"

namespace knightgraph::detail {
namespace {

double cells(const Call& call) { return call.area() * static_cast<double>(call[2]); }

// A piece moves in each of three planes.
double box_arcs(const Call& call) {
    return cells(call) * 3 * static_cast<double>(call.piece().moves().size());
}

Cost box_cost(const Call& call) {
    return {50 * cells(call) + 40 * box_arcs(call), graph_bytes(3 * cells(call), call.piece())};
}

Cost box_pairs_cost(const Call& call) {
    Cost cost = box_cost(call);
    cost.steps += 3 * cells(call) * box_arcs(call);
    return cost;
}

std::shared_ptr<const Graph> box_of(const Call& call) {
    const auto key = fmt::format("box|{}x{}x{}|{}", call[0], call[1], call[2], call.piece().name());
    return call.cache.get(key, box_cost(call).bytes, [&] {
        return box_graph({call[0], call[1], call[2]}, call.piece(), call.control());
    });
}

std::vector<Parameter> box_parameters() {
    return {{"l", ParameterKind::side}, {"m", ParameterKind::side}, {"n", ParameterKind::side}};
}

Quantity box_edges_quantity() {
    return {.name = "box_edges",
            .subject = Subject::box,
            .parameters = box_parameters(),
            .help = "the edges of the graph of the l x m x n box",
            .definition = [](const Call& call) -> Value { return boost::num_edges(*box_of(call)); },
            .definition_cost = box_cost};
}

Quantity box_diameter_quantity() {
    return {.name = "box_diameter",
            .subject = Subject::box,
            .parameters = box_parameters(),
            .help = "the greatest distance in the l x m x n box; undefined if it is disconnected",
            .oeis = "A359740",
            .definition = [](const Call& call) -> Value {
                return distance_summary(*box_of(call), call.control()).diameter;
            },
            .definition_cost = box_pairs_cost};
}

}  // namespace

std::vector<Quantity> box_quantities() { return {box_edges_quantity(), box_diameter_quantity()}; }

}  // namespace knightgraph::detail
