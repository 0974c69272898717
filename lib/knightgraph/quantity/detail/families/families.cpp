#include "knightgraph/quantity/detail/families/families.hpp"

#include "knightgraph/graph/neighbours.hpp"

namespace knightgraph::detail {

std::shared_ptr<const Graph> graph_of(const Call& call) {
    return call.cache.get(call.key("graph"), graph_cost(call).bytes,
                          [&] { return knight_graph(call.board(), call.piece(), call.control()); });
}

Cost graph_cost(const Call& call) {
    const auto moves = static_cast<double>(call.piece().moves().size());
    return {call.area() * (50 + 60 * moves), graph_bytes(call.area(), call.piece())};
}

}  // namespace knightgraph::detail
