#include "knightgraph/distance/detail/region.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>

#include "knightgraph/distance/field.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr Wide endless = Wide{1} << 79;
// These bound the effort, so that a question that cannot be settled is given up at once.
constexpr int max_rounds = 1000;
constexpr std::size_t max_exits_tried = 16;
constexpr double max_window_steps = 1e8;

Offset widened(Square square) { return {square.x, square.y}; }

Offset moved(Offset at, Square move, Wide count) {
    return {at.x + move.x * count, at.y + move.y * count};
}

/// How many steps fit between `at` and the end of an axis.
Wide room(Wide at, std::int64_t step, Wide least, Wide most) {
    if (step == 0) {
        return endless;
    }
    return step > 0 ? (most - at) / step : (at - least) / -step;
}

/// The moves in an order that stays inside, if one is found. A round makes at most half of what is
/// left of each run, so that the rare moves get their turn far from both ends.
std::optional<PlaneRoute> arranged(PlaneRoute left, Offset at, const Region& region) {
    std::sort(left.begin(), left.end(), [](const Run& a, const Run& b) {
        return std::tie(a.count, a.move) < std::tie(b.count, b.move);
    });
    PlaneRoute route;
    for (int round = 0; round < max_rounds && route_length(left) > 0; ++round) {
        const std::size_t made = route.size();
        for (Run& run : left) {
            const Wide count = std::min({(run.count + 1) / 2,
                                         room(at.x, run.move.x, region.least.x, region.most.x),
                                         room(at.y, run.move.y, region.least.y, region.most.y)});
            if (count > 0) {
                route.push_back({run.move, count});
                at = moved(at, run.move, count);
                run.count -= count;
            }
        }
        if (route.size() == made) {
            break;
        }
    }
    return route_length(left) == 0 ? std::optional(route) : std::nullopt;
}

PlaneRoute route_of(const std::vector<Square>& path) {
    PlaneRoute route;
    for (std::size_t step = 1; step < path.size(); ++step) {
        route.push_back({path[step] - path[step - 1], 1});
    }
    return route;
}

void reverse(PlaneRoute& route) {
    std::reverse(route.begin(), route.end());
    for (Run& run : route) {
        run.move = Square{} - run.move;
    }
}

/// Every route from `from` either stays in the window, or first leaves it from a square of its rim.
Routing route_through(const Region& window, const Region& region, Square from, Square to,
                      const PlaneMetric& metric, const Piece& piece, const Control& control) {
    const Board board = window.board();
    const DistanceField field(board, piece, window.on_board(from), control);
    const auto place = [&](Square square) { return moved(window.least, square, 1); };
    const auto rest = [&](Square square) {
        return Offset{to.x - place(square).x, to.y - place(square).y};
    };
    const auto leads_out = [&](Square square) {
        return std::any_of(piece.moves().begin(), piece.moves().end(), [&](Square move) {
            return !window.contains(place(square + move)) && region.contains(place(square + move));
        });
    };

    // The goal counts as an exit with nothing left to do.
    Wide least = endless;
    std::vector<Square> exits;
    if (window.contains(widened(to)) && field.at(window.on_board(to)) >= 0) {
        exits.push_back(window.on_board(to));
        least = field.at(exits[0]);
    }
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        control.check();
        for (std::int64_t x = 0; x < board.columns(); ++x) {
            if (!leads_out({x, y}) || field.at({x, y}) < 0) {
                continue;
            }
            const Wide length = field.at({x, y}) + metric.distance(rest({x, y})).value();
            if (length < least) {
                least = length;
                exits.clear();
            }
            if (length == least && exits.size() < max_exits_tried) {
                exits.push_back({x, y});
            }
        }
    }
    for (const Square exit : exits) {
        if (const auto onward = arranged(metric.route(rest(exit)).value(), place(exit), region)) {
            PlaneRoute route = route_of(field.path_to(exit));
            route.insert(route.end(), onward->begin(), onward->end());
            return {true, route};
        }
    }
    return {exits.empty(), std::nullopt};
}

double side(Wide least, Wide most) { return static_cast<double>(most - least + 1); }

bool is_small(const Region& window, const PlaneMetric& metric, const Piece& piece) {
    const double width = side(window.least.x, window.most.x);
    const double height = side(window.least.y, window.most.y);
    const double rim = 2 * (width + height) * static_cast<double>(piece.reach());
    return 5 * width * height * static_cast<double>(piece.moves().size()) + rim * metric.steps() <=
           max_window_steps;
}

}  // namespace

Region Region::plane() { return {{-endless, -endless}, {endless, endless}}; }

Region Region::quadrant() { return {{0, 0}, {endless, endless}}; }

Region Region::of(const Board& board) { return {{0, 0}, {board.columns() - 1, board.rows() - 1}}; }

Region Region::within_64_bits() const {
    return around({INT64_MIN, INT64_MIN}, {INT64_MAX, INT64_MAX}, 0);
}

Region Region::around(Square a, Square b, Wide margin) const {
    return {{std::max(least.x, std::min(a.x, b.x) - margin),
             std::max(least.y, std::min(a.y, b.y) - margin)},
            {std::min(most.x, std::max(a.x, b.x) + margin),
             std::min(most.y, std::max(a.y, b.y) + margin)}};
}

Board Region::board() const {
    const double width = side(least.x, most.x);
    const double height = side(least.y, most.y);
    if (width * height >= static_cast<double>(Board::max_area)) {
        throw LimitError(fmt::format(
            "a search between these squares would cover {:.3g} squares; choose nearer ones",
            width * height));
    }
    return {static_cast<std::int64_t>(most.y - least.y + 1),
            static_cast<std::int64_t>(most.x - least.x + 1)};
}

Square Region::on_board(Square square) const {
    return {static_cast<std::int64_t>(square.x - least.x),
            static_cast<std::int64_t>(square.y - least.y)};
}

Square Region::off_board(Square square) const {
    const Offset place = moved(least, square, 1);
    if (!plane().within_64_bits().contains(place)) {
        refuse_path_past_64_bits();
    }
    return {static_cast<std::int64_t>(place.x), static_cast<std::int64_t>(place.y)};
}

Routing route_within(const Region& region, Square from, Square to, const Piece& piece,
                     const Control& control) {
    const auto metric = plane_metric(piece, control);
    if (!metric) {
        return {};
    }
    const auto on_plane = metric->route(offset_between(from, to));
    if (!on_plane) {
        return {true, std::nullopt};
    }
    if (auto route = arranged(*on_plane, widened(from), region)) {
        return {true, std::move(route)};
    }
    for (Wide margin = 2 * piece.reach();; margin *= 2) {
        bool tried = false;
        for (const bool backwards : {false, true}) {
            const Square start = backwards ? to : from;
            const Region window = region.around(start, start, margin);
            if (!is_small(window, *metric, piece)) {
                continue;
            }
            tried = true;
            Routing found = route_through(window, region, start, backwards ? from : to, *metric,
                                          piece, control);
            if (found.is_decided) {
                if (found.route && backwards) {
                    reverse(*found.route);
                }
                return found;
            }
        }
        if (!tried) {
            return {};
        }
    }
}

std::vector<Square> squares_of(const PlaneRoute& route, Square from) {
    require_path(static_cast<double>(route_length(route)));
    std::vector<Square> path;
    path.reserve(static_cast<std::size_t>(route_length(route)) + 1);
    path.push_back(from);
    for (const Run& run : route) {
        for (Wide made = 0; made < run.count; ++made) {
            path.push_back(path.back() + run.move);
        }
    }
    return path;
}

void refuse_path_past_64_bits() {
    throw LimitError(
        "the path would cross squares whose coordinates do not fit 64 bits; ask for the distance "
        "alone, or move both squares nearer the origin");
}

}  // namespace knightgraph::detail
