// Turns a question about routes into counts for the frontier engine, unless colours or degrees
// answer it, or following every path is cheaper.
#include "knightgraph/tour/count.hpp"

#include <algorithm>
#include <limits>

#include "knightgraph/support/limits.hpp"
#include "knightgraph/tour/count_paths.hpp"
#include "knightgraph/tour/detail/count_symmetric.hpp"
#include "knightgraph/tour/detail/obstacles.hpp"

namespace knightgraph::detail {
namespace {

/// Even on the thinnest strip, a count has then hundreds of thousands of digits.
constexpr std::int64_t most_counted_squares = 1 << 20;
constexpr Cost endless{std::numeric_limits<double>::infinity(), 0};

Cost cost_of_looking(const Board& board, const Piece& piece) {
    return {200 * static_cast<double>(board.size()), CompactGraph::bytes(board, piece)};
}

/// The engine's routes for a kind whose symmetries and length are left aside.
frontier::Routes routes_of(const Board& board, const RouteKind& kind) {
    frontier::Routes routes{
        .spanning = kind.is_tour,
        .odd = kind.from.has_value(),
        .directions = kind.form == RouteKind::directed_path && !kind.from ? 2U : 1U};
    if (kind.form != RouteKind::cycle) {
        routes.ends.assign(static_cast<std::size_t>(board.size()), {std::uint8_t{!kind.to}, 0});
    }
    if (kind.to) {
        routes.ends[board.vertex(*kind.to)] = {1, 0};
    }
    if (kind.from) {
        routes.ends[board.vertex(*kind.from)] = {0, 1};
    }
    return routes;
}

/// Where every move changes colour, a tour has both ends on the commoner colour, or one on each.
void restrict_ends(frontier::Routes& routes, const Colouring& colouring) {
    if (!colouring.alternates) {
        return;
    }
    const bool is_balanced = colouring.count[0] == colouring.count[1];
    const bool is_free = !std::exchange(routes.odd, routes.odd || is_balanced);
    for (std::uint32_t v = 0; v < routes.ends.size(); ++v) {
        if (!colouring.may_end(v)) {
            routes.ends[v] = {};
        } else if (is_balanced && is_free && colouring.colour[v] == 0) {
            routes.ends[v] = {0, 1};
        }
    }
}

/// The count is the sum of the parts, over `divisor`.
struct RoutePlan {
    std::vector<frontier::RouteCount> parts{};
    std::size_t divisor = 1;

    Cost cost(const Control& control) const {
        Cost total;
        for (const frontier::RouteCount& part : parts) {
            const Cost one = part.cost(control);
            total = {total.steps + one.steps, std::max(total.bytes, one.bytes)};
        }
        return total;
    }
    Integer count(const Control& control) const {
        Integer total = 0;
        for (const frontier::RouteCount& part : parts) {
            total += part.count(control);
        }
        return total / divisor;
    }
};

/// Empty for what the engine cannot count: a lone square, and some orbits.
std::optional<RoutePlan> plan_routes(const Board& board, const Piece& piece, const RouteKind& kind,
                                     bool uses_colours, const Control& control) {
    if (board.size() == 1 || board.size() > max_search_squares ||
        (kind.to && kind.from == kind.to) ||
        (kind.up_to_symmetry &&
         (!kind.is_tour || static_cast<std::size_t>(board.size()) < least_folded_graph))) {
        return std::nullopt;
    }
    const bool closed = kind.form == RouteKind::cycle;
    const CompactGraph graph(board, piece, control);
    frontier::Routes routes = routes_of(board, kind);
    if (kind.is_tour && uses_colours) {
        const Colouring colouring = colour_graph(graph);
        if (find_obstacle(board, graph, colouring, {.closed = closed, .start = kind.from})) {
            return RoutePlan{};
        }
        if (!closed) {
            restrict_ends(routes, colouring);
        }
    }
    if (board.size() > most_counted_squares) {
        return std::nullopt;
    }
    const auto orders = frontier::orders_of(board);
    RoutePlan plan;
    plan.parts.emplace_back(graph, std::move(routes), orders);
    if (kind.up_to_symmetry) {
        // Burnside's lemma. Only the identity keeps a directed tour.
        const auto group = vertex_symmetries(board, piece);
        plan.divisor = group.size();
        for (std::size_t i = 1; i < group.size() && kind.form != RouteKind::directed_path; ++i) {
            const auto kept = symmetric_tours(graph, orders, group[i], closed);
            if (!kept) {
                return std::nullopt;
            }
            plan.parts.insert(plan.parts.end(), kept->begin(), kept->end());
        }
    }
    return plan;
}

/// The squares of a longest route, if a short search finds one that is as long as colours allow.
std::optional<std::vector<Square>> longest_by_a_tour(const Board& board, const Piece& piece,
                                                     bool closed, const Control& control) {
    if (board.size() < 4 || board.size() > most_counted_squares) {
        return std::nullopt;
    }
    const Colouring colouring = colour_graph(CompactGraph(board, piece, control));
    Board toured = board;
    if (closed && colouring.alternates && colouring.unreached == no_node &&
        colouring.count[0] == colouring.count[1] + 1) {
        toured = board.with_holes(std::array{board.square(0)});
    }
    const TourOptions options{
        .closed = closed, .max_steps = 1'000'000 + 1000 * static_cast<std::uint64_t>(board.size())};
    TourResult tour = find_tour(toured, piece, options, control);
    return tour.verdict == TourVerdict::found ? std::optional(std::move(tour.squares))
                                              : std::nullopt;
}

/// All the routes of a board, for the engine.
struct RoutePass {
    RoutePass(const Board& board, const Piece& piece, const RouteKind& kind, const Control& control)
        : graph(board, piece, control),
          family(route_family(board, kind)),
          order(choose_order(graph, *family, frontier::orders_of(board))) {}

    CompactGraph graph;
    std::unique_ptr<frontier::Family> family;
    frontier::Order order;
};

/// The engine's count of the paths through a given number of squares, which is at least 2.
Integer count_of_length(const RoutePass& pass, std::int64_t squares, const Control& control) {
    const auto moves = static_cast<std::size_t>(squares - 1);
    return count_by_size(pass.graph, pass.order, *pass.family, moves, control)[moves];
}

/// Paths of a given length are followed one at a time, unless the engine is quicker. That must know
/// the whole board, which must be worth looking at.
Plan<Integer> plan_rooted_paths(const Board& board, const Piece& piece, const RouteKind& kind,
                                const Control& control) {
    constexpr double steps_worth_a_look = 1e8;
    const std::int64_t squares = kind.squares.value();
    const Cost followed = rooted_path_cost(board, piece, squares);
    if (followed.steps >= steps_worth_a_look && squares > 1 && squares <= board.size() &&
        board.size() <= most_counted_squares) {
        const auto pass = std::make_shared<const RoutePass>(board, piece, kind, control);
        const Cost cost = estimate(pass->graph, pass->order, *pass->family,
                                   static_cast<std::size_t>(squares), control);
        if (cost.steps < followed.steps && cost.bytes <= memory_budget()) {
            return {cost, [=](const Control& run) { return count_of_length(*pass, squares, run); }};
        }
    }
    return {followed, [=](const Control& run) {
                return count_rooted_paths(board, piece, kind.from.value(), squares, run);
            }};
}

Plan<Integer> plan_plain_count(const Board& board, const Piece& piece, const RouteKind& kind) {
    return {plain_route_cost(board, piece, kind),
            [=](const Control& run) { return count_routes_plainly(board, piece, kind, run); }};
}

Integer count_within_limits(const Board& board, const Piece& piece, const RouteKind& kind,
                            const Control& control) {
    const Plan<Integer> plan = control.method == Method::reference
                                   ? plan_plain_count(board, piece, kind)
                                   : plan_route_count(board, piece, kind, control);
    return plan.run("counting the tours of " + board.name(), control);
}

}  // namespace

Plan<Integer> plan_route_count(const Board& board, const Piece& piece, const RouteKind& kind,
                               const Control& control) {
    if (kind.squares) {
        return plan_rooted_paths(board, piece, kind, control);
    }
    if (kind.to && kind.from == kind.to) {
        const Integer lone = !kind.is_tour || board.size() == 1 ? 1 : 0;
        return {{}, [lone](const Control&) { return Integer(lone); }};
    }
    Plan<Integer> plain = plan_plain_count(board, piece, kind);
    std::optional<RoutePlan> parts = plan_routes(board, piece, kind, true, control);
    if (!parts) {
        return plain;
    }
    const Cost cost = parts->parts.empty() ? cost_of_looking(board, piece) : parts->cost(control);
    if (!parts->parts.empty() &&
        (plain.cost.steps < cost.steps ||
         (cost.bytes > memory_budget() && plain.cost.steps <= max_steps))) {
        return plain;
    }
    return {cost, [all = std::move(*parts)](const Control& run) { return all.count(run); }};
}

Integer count_routes_by_frontier(const Board& board, const Piece& piece, const RouteKind& kind,
                                 const Control& control) {
    if (kind.squares > 1) {
        return count_of_length(RoutePass(board, piece, kind, control), *kind.squares, control);
    }
    const auto plan = kind.squares ? std::nullopt : plan_routes(board, piece, kind, false, control);
    return plan ? plan->count(control) : count_routes_plainly(board, piece, kind, control);
}

Plan<std::optional<std::int64_t>> plan_longest_route(const Board& board, const Piece& piece,
                                                     bool closed, const Control& control) {
    if (const auto squares = longest_by_a_tour(board, piece, closed, control)) {
        const std::int64_t moves = std::ssize(*squares) - (closed ? 0 : 1);
        return {cost_of_looking(board, piece), [moves](const Control&) { return moves; }};
    }
    const auto longest = [closed](const RoutePass& pass, const Control& run) {
        const auto moves =
            optimum(pass.graph, pass.order, *pass.family, frontier::Goal::greatest, run);
        return closed ? moves : moves.value_or(0);
    };
    if (board.size() > most_counted_squares) {
        return {endless, [=](const Control& run) {
                    return longest(RoutePass(board, piece, any_route(closed), run), run);
                }};
    }
    const auto pass = std::make_shared<const RoutePass>(board, piece, any_route(closed), control);
    return {estimate(pass->graph, pass->order, *pass->family, 1, control),
            [=](const Control& run) { return longest(*pass, run); }};
}

std::vector<std::pair<Vertex, Vertex>> longest_route_moves(const Board& board, const Piece& piece,
                                                           bool closed, const Control& control) {
    std::vector<std::pair<Vertex, Vertex>> moves;
    if (const auto squares = longest_by_a_tour(board, piece, closed, control)) {
        for (std::size_t i = closed ? 0 : 1; i < squares->size(); ++i) {
            moves.emplace_back(board.vertex(i == 0 ? squares->back() : (*squares)[i - 1]),
                               board.vertex((*squares)[i]));
        }
        return moves;
    }
    const RoutePass pass(board, piece, any_route(closed), control);
    if (const auto route =
            find_optimum(pass.graph, pass.order, *pass.family, frontier::Goal::greatest, control)) {
        const auto edges = frontier::moves_of(*route);
        moves.assign(edges.begin(), edges.end());
    }
    return moves;
}

std::unique_ptr<frontier::Family> route_family(const Board& board, const RouteKind& kind) {
    return frontier::route_family(routes_of(board, kind));
}

RouteKind any_route(bool closed) { return {closed ? RouteKind::cycle : RouteKind::path, false}; }

}  // namespace knightgraph::detail

namespace knightgraph {

Integer count_closed_tours(const Board& board, const Piece& piece, const Control& control) {
    return detail::count_within_limits(board, piece, {detail::RouteKind::cycle}, control);
}

Integer count_hamiltonian_paths(const Board& board, const Piece& piece, const Control& control) {
    return detail::count_within_limits(board, piece, {detail::RouteKind::directed_path}, control);
}

}  // namespace knightgraph
