// Quantities of distance. Each is written once, over a Method: `reference` gives its definition, by
// Boost.Graph's search, and `search` its fast method, by bit-parallel search. Neither uses a closed
// form, because these values are what closed forms are checked against.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "knightgraph/distance/all_pairs.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/distance/plane_field.hpp"
#include "knightgraph/distance/reference.hpp"
#include "knightgraph/proof/models.hpp"
#include "knightgraph/quantity/detail/families/invariant_costs.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

constexpr double lookup_steps = 50;
constexpr double cached_lookup_steps = 500;

Control control_for(const Call& call, Method method) {
    Control control = call.control();
    control.method = method;
    return control;
}

Value unless_unreached(std::int32_t distance) { return distance < 0 ? Value() : Value(distance); }

/// One search of a board with these columns and rows, which may be too many to make a Board.
Cost search_cost(const Call& call, Square sides, Method method) {
    const double area = static_cast<double>(sides.x) * static_cast<double>(sides.y);
    return area >= static_cast<double>(Board::max_area)
               ? Cost{area, area}
               : DistanceField::cost({sides.y, sides.x}, call.piece(), method);
}

/// Counting paths over `area` squares, with counts of about `length` bits.
Cost path_counts_cost(double area, double moves, double length, Method method) {
    const double steps = area * moves * (30 + length / 100);
    // The fast method holds one level at a time, and visits only squares on a shortest path.
    return method == Method::reference ? Cost{steps, area * (80 + length / 4)}
                                       : Cost{steps / 8, std::sqrt(area) * (1000 + 2 * length)};
}

template <Method By>
std::shared_ptr<const DistanceField> field_on(const Call& call, const Board& board, Square from,
                                              const std::string& key) {
    return call.cache.get(
        fmt::format("field {}|{}|{}", static_cast<int>(By), to_string(from), key),
        DistanceField::cost(board, call.piece(), By).bytes,
        [&] { return DistanceField(board, call.piece(), from, control_for(call, By)); });
}

// The infinite board in any shape and for any piece: a finite board with 0,0 at its centre.

/// The greater coordinate's size, cut off where no search could fit.
std::int64_t ring_of(const Call& call) { return PlaneField::folded({call[0], call[1]}).x; }

bool is_outside_shape(const Call& call, Square square) {
    const auto shape = call.plane_shape();
    return shape && !(shape({0, 0}) && shape(square));
}

Cost window_cost(const Call& call, double extent, Method method) {
    constexpr double steps_to_test_a_cell = 100;
    const auto side =
        static_cast<std::int64_t>(std::min<double>(2 * extent + 1, PlaneField::farthest));
    Cost cost = search_cost(call, {side, side}, method);
    cost.steps += call.context.shape.empty() ? 0 : steps_to_test_a_cell * std::pow(side, 2);
    return cost;
}

struct Window {
    Board board;
    Square centre;
    std::string key;
};

/// The squares with no coordinate beyond `extent`. The shape must hold 0,0.
Window window_of(const Call& call, std::int64_t extent, bool is_shaped) {
    const Square centre{extent, extent};
    const Board whole(2 * extent + 1, 2 * extent + 1);
    const std::string shape = is_shaped ? call.context.shape : "";
    const auto key = fmt::format("window {}|{}|{}", extent, shape, call.piece().name());
    if (shape.empty()) {
        return {whole, centre, key};
    }
    const auto cut = call.cache.get(key, static_cast<double>(whole.area()) / 5, [&] {
        const auto is_square = call.plane_shape();
        return whole.with_shape([&](Square square) {
            if (square.x == 0) {
                call.control().check();
            }
            return is_square(square - centre);
        });
    });
    return {*cut, centre, key};
}

/// Far squares are routed one by one, where that is allowed; near ones share a search.
template <Method By>
bool is_routed(const Call& call) {
    constexpr std::int64_t near = 200;
    return By != Method::reference && call.control().method == Method::automatic &&
           ring_of(call) > near;
}

template <Method By>
Cost window_distance_cost(const Call& call) {
    const auto ring = static_cast<double>(ring_of(call));
    if (is_routed<By>(call)) {
        constexpr double longest_route = 1e6;  // past this, one within a shape is refused at once
        return {call.context.shape.empty() ? 1000 : 2000 * std::min(ring, longest_route), 0};
    }
    const Cost search =
        window_cost(call, 1.5 * ring + 8 * static_cast<double>(call.piece().reach()), By);
    return {4 * cached_lookup_steps, search.bytes, search.steps};
}

template <Method By>
Value window_distance(const Call& call) {
    const Square to{call[0], call[1]};
    const bool is_shaped = !call.context.shape.empty();
    const auto route = [&](const Control& control) {
        return is_shaped ? Value(distance(InfiniteShape{call.plane_shape()}, {}, to, call.piece(),
                                          control))
                         : Value(distance(Unbounded::plane, {}, to, call.piece(), control));
    };
    const auto within = [&](std::int64_t extent, bool in_shape) {
        const Window window = window_of(call, extent, in_shape);
        return field_on<By>(call, window.board, window.centre, window.key)->at(window.centre + to);
    };
    if (is_outside_shape(call, to)) {
        return {};
    }
    if (is_routed<By>(call)) {
        return route(call.control());
    }
    const std::int64_t ring = ring_of(call);
    const std::int64_t reach = call.piece().reach();
    const std::int32_t on_plane =
        within(coarsely_rounded(ring + plane_margin(call.piece())), false);
    if (!is_shaped || on_plane < 0) {
        return unless_unreached(on_plane);
    }
    // A path that leaves the window and comes back covers more than 2 * extent - ring.
    const std::int64_t extent = coarsely_rounded((ring + on_plane * reach) / 2 + 8 * reach);
    const std::int32_t moves = within(extent, true);
    return moves >= 0 && moves * reach <= 2 * extent - ring ? Value(moves) : route(call.control());
}

/// The squares at each distance up to `moves`.
template <Method By>
std::vector<std::int64_t> window_spheres(const Call& call, std::int64_t moves) {
    const Window window = window_of(call, moves * call.piece().reach(), true);
    const DistanceField field(window.board, call.piece(), window.centre, control_for(call, By));
    std::vector<std::int64_t> sizes(static_cast<std::size_t>(moves) + 1);
    std::vector<std::int32_t> buffer;
    for (std::int64_t y = 0; y < window.board.rows(); ++y) {
        for (const std::int32_t away : field.row(y, buffer)) {
            if (away >= 0 && away <= moves) {
                ++sizes[static_cast<std::size_t>(away)];
            }
        }
    }
    return sizes;
}

// The whole infinite board, of which a leaper needs only an octant.

Square far_corner(Square folded) {
    constexpr std::int64_t least = 16;
    return {coarsely_rounded(std::max(folded.x, least)),
            coarsely_rounded(std::max(folded.y, least))};
}

template <Method By>
Cost plane_distance_cost(const Call& call) {
    require_no_rider(call.piece());
    if (!call.is_plain()) {
        return window_distance_cost<By>(call);
    }
    const Square corner = far_corner(PlaneField::folded({call[0], call[1]}));
    const Cost search = search_cost(call, PlaneField::sides(corner, call.piece()), By);
    return {lookup_steps, search.bytes, search.steps};
}

template <Method By>
Value plane_distance(const Call& call) {
    if (!call.is_plain()) {
        return window_distance<By>(call);
    }
    // A range makes millions of these calls from every core, so each thread keeps the last search
    // at hand, past the cache's lock. It depends on the piece alone, and only a small one is kept.
    constexpr double most_kept_bytes = 64e6;
    thread_local std::shared_ptr<const PlaneField> kept;
    thread_local std::string kept_piece;

    const Square square = PlaneField::folded({call[0], call[1]});
    if (kept && kept->covers(square) && kept_piece == call.piece().name()) {
        return unless_unreached(kept->at(square));
    }
    const Square corner = far_corner(square);
    const double bytes = plane_distance_cost<By>(call).bytes;
    const auto field = call.cache.get(
        fmt::format("plane {}|{}|{}", static_cast<int>(By), to_string(corner), call.piece().name()),
        bytes, [&] { return PlaneField(corner, call.piece(), control_for(call, By)); });
    kept = bytes <= most_kept_bytes ? field : nullptr;
    kept_piece = call.piece().name();
    return unless_unreached(field->at(square));
}

/// No square that is `moves` away lies beyond this corner.
Square corner_of_ball(std::int64_t moves, const Piece& piece) {
    const std::int64_t extent =
        std::min(moves, PlaneField::farthest / piece.reach()) * piece.reach();
    return {extent, extent};
}

std::int64_t moves_covered(const Call& call) {
    return coarsely_rounded(std::min(call[0], PlaneField::farthest));
}

template <Method By>
Cost sphere_cost(const Call& call) {
    require_no_rider(call.piece());
    const Square corner = corner_of_ball(moves_covered(call), call.piece());
    const Cost search = call.is_plain()
                            ? search_cost(call, PlaneField::sides(corner, call.piece()), By)
                            : window_cost(call, static_cast<double>(corner.x), By);
    return {cached_lookup_steps, search.bytes, 2 * search.steps};
}

/// The squares within `moves` moves, which is at most the call's k.
template <Method By>
std::int64_t ball_size(const Call& call, std::int64_t moves) {
    const std::int64_t covered = moves_covered(call);
    const auto balls =
        call.cache.get(fmt::format("balls {}|{}|{}|{}", static_cast<int>(By), covered,
                                   call.context.shape, call.piece().name()),
                       8 * static_cast<double>(covered), [&] {
                           std::vector<std::int64_t> sizes =
                               call.is_plain() ? PlaneField(corner_of_ball(covered, call.piece()),
                                                            call.piece(), control_for(call, By))
                                                     .spheres(covered, call.control())
                                               : window_spheres<By>(call, covered);
                           std::partial_sum(sizes.begin(), sizes.end(), sizes.begin());
                           return sizes;
                       });
    return moves < 0 ? 0 : (*balls)[static_cast<std::size_t>(moves)];
}

template <Method By>
Value ball(const Call& call) {
    return is_outside_shape(call, {}) ? Value() : ball_size<By>(call, call[0]);
}

template <Method By>
Value sphere(const Call& call) {
    return is_outside_shape(call, {})
               ? Value()
               : ball_size<By>(call, call[0]) - ball_size<By>(call, call[0] - 1);
}

// Finite boards.

template <Method By>
Value count_paths(const Call& call, const Board& board, Square from, Square to,
                  const std::string& key) {
    if (By == Method::search) {
        return field_on<By>(call, board, from, key)->paths_to(to, call.control());
    }
    const auto area = static_cast<double>(board.area());
    const auto counts = call.cache.get(
        "path counts|" + key, path_counts_cost(area, 0, std::sqrt(area), By).bytes,
        [&] { return plain_path_counts(board, call.piece(), from, call.control()); });
    return (*counts)[static_cast<std::size_t>(board.vertex(to))];
}

template <Method By>
Cost board_search_cost(const Call& call) {
    const Cost search = has_board(call) ? DistanceField::cost(call.board(), call.piece(), By)
                                        : search_cost(call, {call[1], call[0]}, By);
    return {search.steps + cached_lookup_steps, search.bytes};
}

/// Cases share the search from 0,0 only where they cannot differ in the board.
template <Method By>
Cost corner_search_cost(const Call& call) {
    const Cost own = board_search_cost<By>(call);
    return call.of_given_board ? Cost{cached_lookup_steps, own.bytes, own.steps} : own;
}

template <Method By>
Value board_distance(const Call& call) {
    const Board board = call.board();
    const std::size_t last = call.arguments.size() - 1;
    const Square from = last == 5 ? Square{call[2], call[3]} : Square{0, 0};
    if (!board.contains(from)) {
        return {};
    }
    return unless_unreached(
        field_on<By>(call, board, from, call.key(""))->at({call[last - 1], call[last]}));
}

template <Method By>
Value eccentricity(const Call& call) {
    return field_on<By>(call, call.board(), {call[2], call[3]}, call.key(""))->eccentricity();
}

template <Method By>
Cost board_paths_cost(const Call& call) {
    const Cost search = board_search_cost<By>(call);
    const Cost counting = path_counts_cost(call.area(), move_count(call),
                                           static_cast<double>(std::max(call[0], call[1])), By);
    return {search.steps + counting.steps, search.bytes + counting.bytes};
}

template <Method By>
Value board_paths(const Call& call) {
    const Board board = call.board();
    if (!board.contains({0, 0})) {
        return {};
    }
    return count_paths<By>(call, board, {0, 0}, {call[2], call[3]}, call.key(""));
}

// Shortest paths of the infinite board, on a finite one that holds them all.

Cost centred_paths_cost(const Call& call, double extent, Method method) {
    const Cost search = window_cost(call, extent, method);
    const Cost counting =
        path_counts_cost(std::pow(2 * extent + 1, 2),
                         static_cast<double>(call.piece().moves().size()), extent, method);
    return {counting.steps / (method == Method::reference ? 1 : 4), counting.bytes + search.bytes,
            search.steps};
}

template <Method By>
Cost plane_paths_cost(const Call& call) {
    require_no_rider(call.piece());
    const auto reach = static_cast<double>(call.piece().reach());
    const auto x = static_cast<double>(ring_of(call));
    return centred_paths_cost(call, 1.5 * (x + reach * reach), By);
}

template <Method By>
Value plane_paths(const Call& call) {
    if (is_outside_shape(call, {call[0], call[1]})) {
        return {};
    }
    const auto moves = plane_distance<By>(call).to_int64();
    if (!moves) {
        return 0;
    }
    // To pass a coordinate of `extent` and come back to x takes more than `moves` moves.
    const Square to =
        call.is_plain() ? PlaneField::folded({call[0], call[1]}) : Square{call[0], call[1]};
    const std::int64_t extent =
        coarsely_rounded((ring_of(call) + *moves * call.piece().reach()) / 2);
    const Cost cost = centred_paths_cost(call, static_cast<double>(extent), By);
    const std::string work = "counting the shortest paths to " + to_string(to);
    require_memory(cost.bytes, work);
    require_time(cost.steps, work);
    const Window window = window_of(call, extent, true);
    return count_paths<By>(call, window.board, window.centre, window.centre + to, window.key);
}

// All pairs.

template <Method By>
Cost summary_cost(const Call& call) {
    return board_cost(call, [&](const Board& board, const Piece& piece) {
        return By == Method::reference ? with_graph(call, {plain_all_pairs_steps(board, piece), 0})
                                       : all_pairs_cost(board, piece);
    });
}

template <Method By>
DistanceSummary summarise(const Call& call) {
    if (By == Method::reference) {
        return distance_summary(*graph_of(call), call.control());
    }
    // All that is wanted of a disconnected board is that it is so, which one search shows.
    const Board board = call.board();
    const Control control = control_for(call, By);
    if (board.size() > 1000 &&
        !DistanceField(board, call.piece(), board.square(0), control).eccentricity()) {
        return {};
    }
    return distance_summary(board, call.piece(), control);
}

template <Method By, auto Member>
Value of_all_pairs(const Call& call) {
    const auto summary = call.cache.get(call.key(By == Method::reference ? "plain pairs" : "pairs"),
                                        4 * call.area() + 500, [&] { return summarise<By>(call); });
    return (*summary).*Member;
}

// The entries.

constexpr Method plain = Method::reference;
constexpr Method quick = Method::search;

template <auto Member>
Quantity all_pairs_quantity(std::string name, ResultKind result, std::string help, std::string oeis,
                            proof::SharedModel model) {
    return {std::move(name),
            Subject::board,
            board_parameters(),
            result,
            std::move(help),
            std::move(oeis),
            of_all_pairs<plain, Member>,
            summary_cost<plain>,
            of_all_pairs<quick, Member>,
            summary_cost<quick>,
            std::move(model)};
}

}  // namespace

std::vector<Quantity> distance_quantities() {
    using Kind = ParameterKind;
    constexpr ResultKind integer = ResultKind::integer;
    const std::vector<Parameter> anywhere{{"x", Kind::coordinate}, {"y", Kind::coordinate}};
    const std::vector<Parameter> moves{{"k", Kind::count}};
    const auto one_square = board_parameters({{"x", Kind::column}, {"y", Kind::row}});
    const auto two_squares = board_parameters(
        {{"x", Kind::column}, {"y", Kind::row}, {"u", Kind::column}, {"v", Kind::row}});
    std::vector<Quantity> all{
        {"distance", Subject::plane, anywhere, integer,
         "moves from 0,0 to x,y on the infinite board", "", plane_distance<plain>,
         plane_distance_cost<plain>, plane_distance<quick>, plane_distance_cost<quick>,
         proof::plane_distance_model()},
        {"distance", Subject::board, one_square, integer, "moves from 0,0 to x,y", "",
         board_distance<plain>, corner_search_cost<plain>, board_distance<quick>,
         corner_search_cost<quick>, proof::board_distance_model()},
        {"distance", Subject::board, two_squares, integer, "moves from x,y to u,v", "",
         board_distance<plain>, board_search_cost<plain>, board_distance<quick>,
         board_search_cost<quick>, proof::board_distance_model()},
        {"sphere", Subject::plane, moves, integer,
         "squares exactly k moves from 0,0 on the infinite board", "A018842", sphere<plain>,
         sphere_cost<plain>, sphere<quick>, sphere_cost<quick>, proof::sphere_model()},
        {"ball", Subject::plane, moves, integer,
         "squares at most k moves from 0,0 on the infinite board", "A018836", ball<plain>,
         sphere_cost<plain>, ball<quick>, sphere_cost<quick>, proof::ball_model()},
        {"shortest_paths", Subject::plane, anywhere, integer,
         "shortest paths from 0,0 to x,y on the infinite board", "A242591", plane_paths<plain>,
         plane_paths_cost<plain>, plane_paths<quick>, plane_paths_cost<quick>},
        {"shortest_paths", Subject::board, one_square, integer,
         "shortest paths from 0,0 to x,y; 0 if there is none", "A120399", board_paths<plain>,
         board_paths_cost<plain>, board_paths<quick>, board_paths_cost<quick>},
        {"eccentricity", Subject::board, one_square, integer,
         "the greatest distance from x,y; undefined on a disconnected board", "",
         eccentricity<plain>, board_search_cost<plain>, eccentricity<quick>,
         board_search_cost<quick>, proof::eccentricity_model()},
        all_pairs_quantity<&DistanceSummary::diameter>(
            "diameter", integer, "the greatest distance; undefined on a disconnected board",
            "A232007", proof::diameter_model()),
        all_pairs_quantity<&DistanceSummary::radius>(
            "radius", integer, "the least eccentricity; undefined on a disconnected board", "",
            proof::radius_model()),
        all_pairs_quantity<&DistanceSummary::wiener>(
            "wiener", integer,
            "the sum of distances over unordered pairs; undefined on a disconnected board",
            "A292054", proof::wiener_model()),
        all_pairs_quantity<&DistanceSummary::mean_distance>(
            "mean_distance", ResultKind::rational,
            "the mean distance between two distinct squares; undefined on a disconnected board", "",
            proof::mean_distance_model()),
    };
    for (Quantity& quantity : all) {
        quantity.takes_shape = quantity.subject == Subject::plane;
    }
    return all;
}

}  // namespace knightgraph::detail
