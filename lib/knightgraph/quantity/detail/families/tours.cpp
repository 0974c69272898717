// Counts of tours, paths and cycles, and the longest of them.
#include <cmath>

#include "knightgraph/proof/strips.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/tour/count.hpp"
#include "knightgraph/tour/count_paths.hpp"

namespace knightgraph::detail {
namespace {

using RouteKindOf = std::function<RouteKind(const Call&)>;

/// A cost that needs the board, which a call may be too large to have.
std::function<Cost(const Call&)> if_board_fits(std::function<Cost(const Call&)> cost) {
    return [cost = std::move(cost)](const Call& call) {
        return call.area() > static_cast<double>(Board::max_area) ? graph_cost(call) : cost(call);
    };
}

Quantity route_count(const char* name, std::vector<Parameter> rest, const char* help,
                     const char* oeis, const RouteKindOf& kind) {
    return {
        .name = name,
        .parameters = board_parameters(std::move(rest)),
        .help = help,
        .oeis = oeis,
        .definition = [kind](const Call& call) -> Value {
            return count_routes_plainly(call.board(), call.piece(), kind(call), call.control());
        },
        .definition_cost = if_board_fits([kind](const Call& call) {
            return plain_route_cost(call.board(), call.piece(), kind(call));
        }),
        .fast = [kind](const Call& call) -> Value {
            return count_routes(call.board(), call.piece(), kind(call), call.control());
        },
        .fast_cost = if_board_fits([kind](const Call& call) {
            return route_count_cost(call.board(), call.piece(), kind(call), call.control());
        }),
    };
}

proof::FamilyOf routes_on_strips(RouteKind::Form form, bool is_tour) {
    return [=](const Piece&, std::span<const std::int64_t>, const LocalRule*) {
        return proof::StripFamily{free_route_family(form, is_tour)};
    };
}

Quantity free_routes(const char* name, RouteKind::Form form, bool is_tour, const char* help,
                     const char* oeis) {
    Quantity quantity = route_count(name, {}, help, oeis, [=](const Call& call) {
        return RouteKind{form, is_tour, {}, {}, {}, call.is_up_to_symmetry()};
    });
    quantity.model = proof::strip_count_model(routes_on_strips(form, is_tour));
    quantity.takes_up_to = true;
    return quantity;
}

Quantity routes_between(const char* name, bool is_tour, const char* help) {
    return route_count(name,
                       {{"x", ParameterKind::column},
                        {"y", ParameterKind::row},
                        {"u", ParameterKind::column},
                        {"v", ParameterKind::row}},
                       help, "", [is_tour](const Call& call) {
                           return RouteKind{RouteKind::directed_path, is_tour,
                                            Square{call[2], call[3]}, Square{call[4], call[5]}};
                       });
}

RouteKind paths_of_length(Square from, std::int64_t squares) {
    return {RouteKind::directed_path, false, from, {}, squares};
}

/// A method of `paths_from(k)` from that for a finite board. Undefined if 0,0 is not in the shape.
template <auto count>
Value paths_in_plane(const Call& call) {
    const auto shape = call.plane_shape();
    if (shape && !shape({})) {
        return {};
    }
    const Board board = plane_within_reach(call.piece(), call[0], shape);
    return count(board, call.piece(),
                 paths_of_length({board.columns() / 2, board.rows() / 2}, call[0]), call.control());
}

/// The last `counted` squares of each path are not visited.
template <int counted>
Cost paths_in_plane_cost(const Call& call) {
    const auto squares = static_cast<double>(call[0]);
    const auto moves = static_cast<double>(call.piece().moves().size());
    const double cells = std::pow(2 * static_cast<double>(call.piece().reach()) * squares + 1, 2);
    const double paths = std::pow(std::max(1.0, moves - 1), squares - 1 - counted);
    return {500 * cells + (counted == 0 ? 40 : 5) * paths,
            (counted == 0 ? 100 : 10) * moves * cells};
}

Quantity longest(const char* name, bool closed, const char* help, const char* oeis) {
    return {
        .name = name,
        .parameters = board_parameters(),
        .help = help,
        .oeis = oeis,
        .definition = [closed](const Call& call) -> Value {
            return longest_route_plainly(call.board(), call.piece(), closed, call.control());
        },
        .definition_cost = if_board_fits([](const Call& call) {
            return plain_route_cost(call.board(), call.piece(), {RouteKind::path, false});
        }),
        .fast = [closed](const Call& call) -> Value {
            return longest_route(call.board(), call.piece(), closed, call.control());
        },
        .fast_cost = if_board_fits([closed](const Call& call) {
            return longest_route_cost(call.board(), call.piece(), closed, call.control());
        }),
    };
}

}  // namespace

std::vector<Quantity> tour_quantities() {
    const Parameter x{"x", ParameterKind::column};
    const Parameter y{"y", ParameterKind::row};
    return {
        free_routes("closed_tours", RouteKind::cycle, true,
                    "closed tours, each counted once whatever its start and direction", "A001230"),
        free_routes("hamiltonian_paths", RouteKind::directed_path, true,
                    "tours, open or closed, counted from each start in each direction", "A165134"),
        free_routes("undirected_tours", RouteKind::path, true,
                    "tours, open or closed, with a tour and its reverse counted once",
                    "A169696 A079137 A083386"),
        route_count("tours_from", {x, y}, "tours, open or closed, that start at x,y", "",
                    [](const Call& call) {
                        return RouteKind{RouteKind::directed_path, true, Square{call[2], call[3]}};
                    }),
        routes_between("tours_between", true, "tours that start at x,y and end at u,v"),
        free_routes("all_cycles", RouteKind::cycle, false, "the undirected cycles of any length",
                    ""),
        free_routes("all_paths", RouteKind::path, false,
                    "the undirected paths of at least one move", "A289204"),
        route_count("paths_from", {{"k"}, x, y},
                    "the paths through k distinct squares that start at x,y", "",
                    [](const Call& call) {
                        return paths_of_length({call[3], call[4]}, call[2]);
                    }),
        {.name = "paths_from",
         .subject = Subject::plane,
         .parameters = {{"k"}},
         .help = "the paths through k distinct squares from 0,0 on the infinite board",
         .oeis = "A323559",
         .definition = paths_in_plane<count_routes_plainly>,
         .definition_cost = paths_in_plane_cost<0>,
         .fast = paths_in_plane<count_routes>,
         .fast_cost = paths_in_plane_cost<2>,
         .takes_shape = true},
        routes_between("paths_between", false,
                       "the paths from x,y to u,v that repeat no square; 1 if the two are one"),
        longest("longest_path", false, "the most moves in a path that repeats no square",
                "A307459"),
        longest("longest_cycle", true, "the most moves in a cycle; undefined if there is none",
                "A248427"),
    };
}

}  // namespace knightgraph::detail
