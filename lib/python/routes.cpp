// Distances, tours and walks.
#include "bridge.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/picture/picture.hpp"
#include "knightgraph/quantity/context.hpp"
#include "knightgraph/tour/tour.hpp"
#include "knightgraph/walk/walk.hpp"

namespace knightgraph::python {
namespace {

using RuleOptions = std::vector<std::pair<std::string, std::string>>;

WalkRule rule_of(const RuleOptions& options) {
    WalkRule rule;
    for (const auto& [name, value] : options) {
        rule.set(name, value);
    }
    return rule;
}

py::tuple walk_with_terms(const RuleOptions& options, bool keep_terms) {
    const WalkRule rule = rule_of(options);
    std::vector<std::int64_t> terms;
    WalkOptions watch;
    if (keep_terms) {
        watch.on_visit = [&](const WalkStep& step) { terms.push_back(step.number); };
    }
    const WalkResult end =
        released({}, [&](const Control& control) { return run_walk(rule, watch, control); });
    return py::make_tuple(end.steps, end.last_square, end.position, end.trapped,
                          py::array_t<std::int64_t>(std::ssize(terms), terms.data()));
}

}  // namespace

void bind_routes(py::module_& module) {
    module.def("distance", [](const Context& of, Square from, Square to) {
        return released(of.control, [&](const Control& control) {
            return of.board ? Value(distance(*of.board, from, to, of.piece, control))
                            : Value(distance(Unbounded::plane, from, to, of.piece, control));
        });
    });
    module.def("shortest_path", [](const Context& of, Square from, Square to) {
        return released(of.control, [&](const Control& control) {
            return of.board ? shortest_path(*of.board, from, to, of.piece, control)
                            : shortest_path(Unbounded::plane, from, to, of.piece, control);
        });
    });
    module.def("tour", [](const Context& of, bool closed, std::optional<Square> start,
                          std::optional<Square> finish) {
        const TourResult tour = released(of.control, [&](const Control& control) {
            return find_tour(of.board.value(), of.piece,
                             {.closed = closed, .start = start, .finish = finish}, control);
        });
        const char* otherwise =
            tour.verdict == TourVerdict::impossible ? "impossible" : "undecided";
        return py::make_tuple(tour.verdict == TourVerdict::found ? "found" : otherwise,
                              tour.squares, tour.reason);
    });
    module.def("walk", walk_with_terms);
    module.def("draw_walk", [](const RuleOptions& options) {
        return released(
            {}, [&](const Control& control) { return draw_walk(rule_of(options), control); });
    });
}

}  // namespace knightgraph::python
