// Counts of tours, paths and cycles, and the longest of them.
#include <algorithm>
#include <cmath>

#include "knightgraph/proof/strips.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/tour/count.hpp"
#include "knightgraph/tour/count_paths.hpp"

namespace knightgraph::detail {
namespace {

using RouteArguments = std::span<const std::int64_t>;
/// From the arguments after m,n.
using RouteKindOf = std::function<RouteKind(RouteArguments)>;

/// A cost that needs the board, which a call may be too large to have.
std::function<Cost(const Call&)> if_board_fits(std::function<Cost(const Call&)> cost) {
    return [cost = std::move(cost)](const Call& call) {
        return call.area() > static_cast<double>(Board::max_area) ? graph_cost(call) : cost(call);
    };
}

/// A route of one square has no edge, and so is none of the engine's.
proof::SharedModel routes_on_strips(const RouteKindOf& kind_of, std::size_t squares) {
    const auto family_of = [kind_of](const proof::StripCall& call) -> proof::StripFamily {
        const RouteKind kind = kind_of(call.arguments);
        if ((kind.to && kind.to == kind.from) || kind.squares.value_or(2) < 2) {
            return {};
        }
        return {route_family(call.board, kind),
                kind.squares ? std::optional(*kind.squares - 1) : std::nullopt};
    };
    return strip_model(proof::StripMeasure::count, family_of, squares);
}

Quantity route_count(const char* name, std::vector<Parameter> rest, const char* help,
                     const char* oeis, const RouteKindOf& kind_of) {
    const auto kind = [kind_of](const Call& call) {
        RouteKind routes = kind_of(call.arguments.subspan(2));
        routes.up_to_symmetry = call.is_up_to_symmetry();
        return routes;
    };
    const auto plan = [name, kind](const Call& call) {
        return kept_plan(call, name, [&] {
            return plan_route_count(call.board(), call.piece(), kind(call), call.control());
        });
    };
    const auto squares =
        static_cast<std::size_t>(std::ranges::count(rest, ParameterKind::row, &Parameter::kind));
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
        .fast = [plan](const Call& call) -> Value { return plan(call)->work(call.control()); },
        .fast_cost = if_board_fits([plan](const Call& call) { return plan(call)->cost; }),
        .model = routes_on_strips(kind_of, squares),
        .takes_up_to = squares == 0,
    };
}

Quantity free_routes(const char* name, RouteKind::Form form, bool is_tour, const char* help,
                     const char* oeis) {
    return route_count(name, {}, help, oeis, [=](RouteArguments) {
        return RouteKind{form, is_tour};
    });
}

Quantity routes_between(const char* name, bool is_tour, const char* help) {
    return route_count(name,
                       {{"x", ParameterKind::column},
                        {"y", ParameterKind::row},
                        {"u", ParameterKind::column},
                        {"v", ParameterKind::row}},
                       help, "", [is_tour](RouteArguments ends) {
                           return RouteKind{RouteKind::directed_path, is_tour,
                                            Square{ends[0], ends[1]}, Square{ends[2], ends[3]}};
                       });
}

RouteKind paths_of_length(Square from, std::int64_t squares) {
    return {RouteKind::directed_path, false, from, {}, squares};
}

Integer count_routes_quickly(const Board& board, const Piece& piece, const RouteKind& kind,
                             const Control& control) {
    return plan_route_count(board, piece, kind, control).work(control);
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
    const auto plan = [name, closed](const Call& call) {
        return kept_plan(call, name, [&] {
            return plan_longest_route(call.board(), call.piece(), closed, call.control());
        });
    };
    const auto family_of = [closed](const proof::StripCall& call) {
        return proof::StripFamily{.family = route_family(call.board, any_route(closed)),
                                  .if_none = closed ? std::nullopt : std::optional(0)};
    };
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
        .fast = [plan](const Call& call) -> Value { return plan(call)->work(call.control()); },
        .fast_cost = if_board_fits([plan](const Call& call) { return plan(call)->cost; }),
        .model = strip_model(proof::StripMeasure::greatest, family_of),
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
                    [](RouteArguments from) {
                        return RouteKind{RouteKind::directed_path, true, Square{from[0], from[1]}};
                    }),
        routes_between("tours_between", true, "tours that start at x,y and end at u,v"),
        free_routes("all_cycles", RouteKind::cycle, false, "the undirected cycles of any length",
                    ""),
        free_routes("all_paths", RouteKind::path, false,
                    "the undirected paths of at least one move", "A289204"),
        route_count("paths_from", {{"k"}, x, y},
                    "the paths through k distinct squares that start at x,y", "",
                    [](RouteArguments rest) {
                        return paths_of_length({rest[1], rest[2]}, rest[0]);
                    }),
        {.name = "paths_from",
         .subject = Subject::plane,
         .parameters = {{"k"}},
         .help = "the paths through k distinct squares from 0,0 on the infinite board",
         .oeis = "A323559",
         .definition = paths_in_plane<count_routes_plainly>,
         .definition_cost = paths_in_plane_cost<0>,
         .fast = paths_in_plane<count_routes_quickly>,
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
