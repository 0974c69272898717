// The two quantities that name a box by its three sides. Any other takes one by `layers`.
#include <vector>

#include "knightgraph/distance/all_pairs.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/distance/reference.hpp"
#include "knightgraph/invariant/count_methods.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/quantity/detail/families/invariant_costs.hpp"

namespace knightgraph::detail {
namespace {

Board box_of(const Call& call) { return Board::box(call[0], call[1], call[2]); }

Graph graph_of_box(const Call& call) {
    return knight_graph(box_of(call), call.piece(), call.control());
}

Cost stored_box_cost(const Call& call, double more_steps = 0) {
    const double bytes = graph_bytes(box_of(call), call.piece());
    return {bytes + more_steps, bytes};  // building takes about a step a byte
}

}  // namespace

std::vector<Quantity> box_quantities() {
    const std::vector<Parameter> sides{
        {"l", ParameterKind::side}, {"m", ParameterKind::side}, {"n", ParameterKind::side}};
    return {
        {"box_edges", Subject::box, sides, ResultKind::integer,
         "the edges of the graph of the l x m x n box", "",
         [](const Call& call) -> Value { return boost::num_edges(graph_of_box(call)); },
         [](const Call& call) { return stored_box_cost(call); },
         [](const Call& call) -> Value {
             return edge_count(box_of(call), call.piece(), call.control());
         },
         [](const Call& call) { return degree_counts_estimate(box_of(call), call.piece()); }},
        {"box_diameter", Subject::box, sides, ResultKind::integer,
         "the greatest distance in the l x m x n box; undefined if it is disconnected", "A359740",
         [](const Call& call) -> Value {
             return distance_summary(graph_of_box(call), call.control()).diameter;
         },
         [](const Call& call) {
             return stored_box_cost(call, plain_all_pairs_steps(box_of(call), call.piece()));
         },
         [](const Call& call) -> Value {
             return distance_summary(box_of(call), call.piece(), call.control()).diameter;
         },
         [](const Call& call) { return all_pairs_cost(box_of(call), call.piece()); }}};
}

}  // namespace knightgraph::detail
