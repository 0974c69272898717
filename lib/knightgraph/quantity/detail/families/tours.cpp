// Counts of tours: by backtracking as the definition, and by the frontier sweep as the fast method.
#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/tour/count.hpp"

namespace knightgraph::detail {
namespace {

template <auto estimate_count, Counted what>
Cost cost(const Call& call) {
    if (call.area() > static_cast<double>(Board::max_area)) {
        return graph_cost(call);
    }
    const CountCost estimated = estimate_count(call.board(), call.piece(), what);
    return {estimated.steps, estimated.bytes};
}

template <Counted what>
Quantity tour_count(const char* name, const char* help, const char* oeis) {
    return {
        .name = name,
        .parameters = board_parameters(),
        .help = help,
        .oeis = oeis,
        .definition = [](const Call& call) -> Value {
            return count_by_backtracking(*graph_of(call), what, call.control());
        },
        .definition_cost = cost<backtracking_cost, what>,
        .fast = [](const Call& call) -> Value {
            return count_tours(call.board(), call.piece(), what, call.control());
        },
        .fast_cost = cost<counting_cost, what>,
    };
}

}  // namespace

std::vector<Quantity> tour_quantities() {
    return {
        tour_count<Counted::cycles>(
            "closed_tours", "closed tours, each counted once whatever its start and direction",
            "A001230"),
        tour_count<Counted::paths>(
            "hamiltonian_paths", "tours, open or closed, counted from each start in each direction",
            "A165134"),
    };
}

}  // namespace knightgraph::detail
