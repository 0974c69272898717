// Counts of walks, and the random knight. A count is defined by making its moves one at a time.
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/spectral/random_walk.hpp"
#include "knightgraph/spectral/walk_counts.hpp"

namespace knightgraph::detail {
namespace {

std::optional<Square> square_at(const Call& call, std::size_t index) {
    return call.has(index) ? std::optional(Square{call[index], call[index + 1]}) : std::nullopt;
}

/// Of walks(m,n,k), and of the forms with one or two squares after those.
spectral::WalkEnds ends_of(const Call& call) { return {square_at(call, 3), square_at(call, 5)}; }

Value plain_walks(const Call& call) {
    const auto graph = graph_of(call);
    const auto [from, to] = ends_of(call);
    std::vector<Integer> counts(num_vertices(*graph), from ? 0 : 1);
    if (from) {
        counts[call.board().vertex(*from)] = 1;
    }
    for (std::int64_t move = 0; move < call[2]; ++move) {
        call.control().check();
        std::vector<Integer> next(counts.size());
        for (const auto edge : boost::make_iterator_range(edges(*graph))) {
            next[source(edge, *graph)] += counts[target(edge, *graph)];
            next[target(edge, *graph)] += counts[source(edge, *graph)];
        }
        counts = std::move(next);
    }
    return to ? counts[call.board().vertex(*to)]
              : std::accumulate(counts.begin(), counts.end(), Integer(0));
}

/// So many moves over so many squares, at `steps` an arc and 24 bytes a word.
Cost stepping_cost(double squares, double degree, double moves, double steps) {
    const double words = moves * std::log2(degree + 1) / 64;
    return {squares * (moves + 1) * (degree + 1) * (steps + words),
            squares * (200 + 44 * degree + 24 * words)};
}

/// Empty for a board that is past every limit.
std::optional<Board> board_to_cost(const Call& call) {
    return call.area() < static_cast<double>(Board::max_area) ? std::optional(call.board())
                                                              : std::nullopt;
}

Quantity walks_entry(const char* name, std::vector<Parameter> squares, const char* help) {
    squares.insert(squares.begin(), {"k", ParameterKind::count});
    return {.name = name,
            .parameters = board_parameters(std::move(squares)),
            .help = help,
            .definition = plain_walks,
            .definition_cost =
                [](const Call& call) {
                    const auto board = board_to_cost(call);
                    return stepping_cost(call.area(), board ? most_moves(*board, call.piece()) : 0,
                                         static_cast<double>(call[2]), 30);
                },
            .fast = [](const Call& call) -> Value {
                return spectral::walk_count(call.board(), call.piece(), call[2], ends_of(call),
                                            call.control());
            },
            .fast_cost =
                [](const Call& call) {
                    const auto board = board_to_cost(call);
                    return board ? spectral::walk_count_cost(*board, call.piece(), call[2],
                                                             ends_of(call))
                                 : Cost{call.area(), call.area()};
                }};
}

/// Whether 0,0 and the walk's end are squares of the plane's shape.
bool has_both_ends(const Call& call) {
    const auto is_square = call.plane_shape();
    return !is_square || (is_square({0, 0}) && is_square(square_at(call, 1).value_or(Square{})));
}

Value plain_plane_walks(const Call& call) {
    if (!has_both_ends(call)) {
        return {};
    }
    const auto is_square = call.plane_shape();
    std::map<Square, Integer> counts{{Square{}, 1}};
    for (std::int64_t made = 0; made < call[0]; ++made) {
        call.control().check();
        for (const auto& [from, count] : std::exchange(counts, {})) {
            for (const Square move : call.piece().moves()) {
                if (!is_square || is_square(from + move)) {
                    counts[from + move] += count;
                }
            }
        }
    }
    Integer total = 0;
    for (const auto& [end, count] : counts) {
        total += square_at(call, 1).value_or(end) == end ? count : Integer(0);
    }
    return total;
}

Quantity plane_walks_entry(const char* name, std::vector<Parameter> parameters, const char* help) {
    return {.name = name,
            .subject = Subject::plane,
            .parameters = std::move(parameters),
            .help = help,
            .definition = plain_plane_walks,
            .definition_cost =
                [](const Call& call) {
                    // A search of the map takes some ten times a sum's own steps.
                    const Cost one_way =
                        spectral::plane_walk_count_cost(call.piece(), call[0], false);
                    return Cost{10 * one_way.steps, one_way.bytes};
                },
            .fast = [](const Call& call) -> Value {
                if (!has_both_ends(call)) {
                    return {};
                }
                return spectral::plane_walk_count(call.piece(), call.plane_shape(), call[0],
                                                  square_at(call, 1), call.control());
            },
            .fast_cost =
                [](const Call& call) {
                    return spectral::plane_walk_count_cost(call.piece(), call[0], call.has(1));
                },
            .takes_shape = true};
}

Quantity chain_entry(const char* name, std::vector<Parameter> squares, const char* help,
                     Value (*value)(const Call&, const Control&),
                     Cost (*cost)(const spectral::Outline&, Method)) {
    const auto value_by = [value](Method method) {
        return [value, method](const Call& call) {
            Control control = call.control();
            control.method = method;
            return value(call, control);
        };
    };
    const auto cost_by = [cost](Method method) {
        return [cost, method](const Call& call) {
            const auto board = board_to_cost(call);
            return board ? cost(spectral::outline_of(*board, call.piece()), method)
                         : Cost{call.area(), call.area()};
        };
    };
    return {.name = name,
            .parameters = board_parameters(std::move(squares)),
            .result = ResultKind::rational,
            .help = help,
            .definition = value_by(Method::reference),
            .definition_cost = cost_by(Method::reference),
            .fast = value_by(Method::search),
            .fast_cost = cost_by(Method::search)};
}

template <auto potential>
Value potential_of(const Call& call, const Control& control) {
    return potential(call.board(), call.piece(), {call[2], call[3]}, {call[4], call[5]}, control);
}

Value kemeny_of(const Call& call, const Control& control) {
    return spectral::kemeny(call.board(), call.piece(), control);
}

}  // namespace

std::vector<Quantity> random_walk_quantities() {
    const std::vector<Parameter> one{{"x", ParameterKind::column}, {"y", ParameterKind::row}};
    const std::vector<Parameter> two{
        one[0], one[1], {"u", ParameterKind::column}, {"v", ParameterKind::row}};
    const Parameter moves{"k", ParameterKind::count};
    Quantity walks = walks_entry("walks", {}, "walks of k moves, which may repeat squares");
    walks.model = proof::walks_model();
    return {
        std::move(walks),
        walks_entry("walks_from", one, "walks of k moves that start at x,y"),
        plane_walks_entry("walks_from", {moves}, "walks of k moves from 0,0 on the infinite board"),
        walks_entry("walks_between", two, "walks of k moves from x,y to u,v"),
        plane_walks_entry(
            "walks_between",
            {moves, {"x", ParameterKind::coordinate}, {"y", ParameterKind::coordinate}},
            "walks of k moves from 0,0 to x,y on the infinite board"),
        chain_entry("hitting_time", two,
                    "the mean moves of a random piece from x,y until it next stands on u,v",
                    potential_of<spectral::hitting_time>, spectral::potential_cost),
        chain_entry("resistance", two, "the resistance between x,y and u,v if each edge is 1 ohm",
                    potential_of<spectral::resistance>, spectral::potential_cost),
        chain_entry("kemeny", {},
                    "Kemeny's constant: the mean moves to a square drawn from the stationary law",
                    kemeny_of, spectral::kemeny_cost)};
}

}  // namespace knightgraph::detail
