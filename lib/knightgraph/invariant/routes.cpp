// Paths and cycles from a Board, with no graph stored.
//
// A backtracking search runs from one square of each class of like squares. A search for cycles
// turns back once it is too far from its start to return. The time is exponential in the length,
// and is estimated beforehand by Knuth's method: follow a few random branches of the search tree,
// and let each stand for all its siblings. The seed is fixed, so an estimate never varies.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <random>
#include <vector>

#include "knightgraph/board/square_classes.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/invariant/count_methods.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

using detail::Route;

struct Rules {
    Rules(Route kind, const Board& board, std::int64_t squares, const Piece& piece)
        : neighbours(board, piece),
          moves(detail::most_moves(board, piece)),
          route(kind),
          length(squares),
          // Row order is not kept by reflections, so it cannot be used together with classes.
          from_first_square(route == Route::cycle && board.has_holes()),
          classes(from_first_square
                      ? detail::SquareClasses(board)
                      : detail::SquareClasses(board, piece,
                                              route == Route::cycle ? length / 2 : length - 1)),
          turns_back(route == Route::cycle && board.is_lattice() && !piece.is_rider()),
          repeats_x(board.repeats_x()),
          repeats_y(board.repeats_y()) {
        for (const Square move : piece.jumps()) {
            reach = std::max({reach, move.x, move.y});
            stride = std::max(stride, std::abs(move.x) + std::abs(move.y));
        }
    }

    detail::Neighbours neighbours;
    double moves;
    Route route;
    std::int64_t length;
    /// Whether a cycle is found only from its first square in row order, not from each.
    bool from_first_square;
    detail::SquareClasses classes;
    bool turns_back;
    bool repeats_x;
    bool repeats_y;
    std::int64_t reach = 0;
    std::int64_t stride = 0;  ///< the most that a move adds to |x| + |y|
};

class Search {
public:
    Search(const Rules& rules, Square start)
        : rules_(rules), board_(rules.neighbours.board()), start_(start) {
        path_[0] = cell(start);
        if (rules.route == Route::cycle) {
            rules.neighbours.for_each(start, [&](Square last) { last_squares_.push_back(last); });
        }
    }

    /// The routes from the start; a cycle counts once in each direction. They are counted one at a
    /// time, so the result cannot overflow.
    std::int64_t count(const Control& control) {
        return rules_.length == 1 ? 1 : extend(start_, 1, bit(path_[0]), control);
    }

    /// An unbiased estimate of the squares from which the search tries every move.
    double sample(std::mt19937_64& random) {
        double nodes = 0;
        double siblings = 1;
        Square square = start_;
        std::uint64_t filter = bit(path_[0]);
        for (std::int64_t size = 1; size < rules_.length && nodes < 1e30; ++size) {
            nodes += siblings;
            const Square from = square;
            std::uint64_t choices = 0;
            rules_.neighbours.for_each(from, [&](Square next) {
                if (may_enter(next, size, filter) && random() % ++choices == 0) {
                    square = next;
                }
            });
            if (choices == 0) {
                break;
            }
            siblings *= static_cast<double>(choices);
            path_[size] = cell(square);
            filter |= bit(path_[size]);
        }
        return nodes;
    }

private:
    // A filter holds the bits of the path's cells, and spares most searches of the path.
    static std::uint64_t bit(std::int64_t cell) { return std::uint64_t{1} << (cell & 63); }
    std::int64_t cell(Square square) const { return square.y * board_.columns() + square.x; }

    std::int64_t extend(Square square, std::int64_t size, std::uint64_t filter,
                        const Control& control) {
        if (++nodes_ % 0x10000 == 0) {
            control.check();
        }
        std::int64_t routes = 0;
        rules_.neighbours.for_each(square, [&](Square next) {
            if (!may_enter(next, size, filter)) {
                return;
            }
            if (size + 1 < rules_.length) {
                path_[size] = cell(next);
                routes += extend(next, size + 1, filter | bit(path_[size]), control);
            } else {
                routes += rules_.route == Route::path ? 1 : std::ranges::count(last_squares_, next);
            }
        });
        return routes;
    }

    bool may_enter(Square square, std::int64_t size, std::uint64_t filter) const {
        const std::int64_t place = cell(square);
        if ((rules_.from_first_square && place < path_[0]) ||
            (rules_.turns_back && !may_return(square, rules_.length - size))) {
            return false;
        }
        if ((filter & bit(place)) == 0) {
            return true;
        }
        const auto* const end = path_.data() + size;
        return board_.area() > 64 && std::find(path_.data(), end, place) == end;
    }

    bool may_return(Square square, std::int64_t moves_left) const {
        const auto gap = [](std::int64_t difference, std::int64_t side, bool wrapped) {
            const std::int64_t direct = std::abs(difference);
            return wrapped ? std::min(direct, side - direct) : direct;
        };
        const auto dx = gap(square.x - start_.x, board_.columns(), rules_.repeats_x);
        const auto dy = gap(square.y - start_.y, board_.rows(), rules_.repeats_y);
        return std::max(dx, dy) <= moves_left * rules_.reach &&
               dx + dy <= moves_left * rules_.stride;
    }

    const Rules& rules_;
    const Board& board_;
    Square start_;
    std::vector<Square> last_squares_;  // those on which a cycle may end
    std::array<std::int64_t, max_path_length> path_;
    std::uint64_t nodes_ = 0;
};

// The moves that a search tries, on average over the classes.
double moves_per_search(const Rules& rules) {
    const detail::SquareClasses& classes = rules.classes;
    const double moves = rules.moves;
    const double most = std::pow(std::max(moves, 2.0), static_cast<double>(rules.length - 1));
    if (most < 5000) {
        return most;  // near enough, and sampling would cost as much as the search
    }
    std::mt19937_64 random(1);
    double nodes = 0;
    double searches = 0;
    for (std::int64_t i = 0; i < std::min<std::int64_t>(4 * rules.length * rules.length, 2000);
         ++i) {
        const auto indices = static_cast<std::uint64_t>(classes.index_count());
        const auto alike = classes[static_cast<std::int64_t>(random() % indices)];
        if (alike.size > 0) {
            nodes += Search(rules, alike.square).sample(random);
            ++searches;
        }
    }
    return moves * nodes / std::max(searches, 1.0);
}

double search_steps(const Rules& rules) {
    return 1000 + rules.classes.class_count() * (30 + 10 * moves_per_search(rules));
}

Integer count_routes(Route route, const Board& board, std::int64_t length, const Piece& piece,
                     const Control& control) {
    if (!detail::needs_search(route, length, board.size())) {
        return 0;
    }
    const Rules rules(route, board, length, piece);
    const double steps = search_steps(rules);
    detail::require_time(steps, route == Route::cycle ? "counting cycles" : "counting paths");
    const auto sums =
        rules.classes.sum(1, steps, control, [&](Square start, std::span<std::int64_t> sum) {
            sum[0] = Search(rules, start).count(control);
        });
    const std::int64_t starts = rules.from_first_square ? 1 : length;
    return sums.front() / (route == Route::cycle ? 2 * starts : 1);
}

// The estimate for a length that is answered, or refused, without a search.
std::optional<Cost> without_search(Route route, const Board& board, std::int64_t length) {
    if (length > max_path_length && length <= board.size()) {
        return detail::refused;
    }
    if (!detail::needs_search(route, length, board.size())) {
        return Cost{100, 0};
    }
    return std::nullopt;
}

}  // namespace

Cost detail::route_count_estimate(Route route, const Board& board, std::int64_t length,
                                  const Piece& piece) {
    if (const auto estimate = without_search(route, board, length)) {
        return *estimate;
    }
    return {search_steps(Rules(route, board, length, piece)), 0};
}

Cost detail::stored_route_count_estimate(Route route, const Board& board, std::int64_t length,
                                         const Piece& piece) {
    if (const auto estimate = without_search(route, board, length)) {
        return *estimate;
    }
    Rules rules(route, board, length, piece);
    rules.turns_back = false;
    const double moves = moves_per_search(rules);
    // Cycles are listed from their least vertex only, which leaves one path in `length`.
    const double share = route == Route::cycle ? 2.0 / static_cast<double>(length) : 1.0;
    return {static_cast<double>(board.size()) * (10 + 8 * share * moves), 0};
}

Integer path_count(const Board& board, std::int64_t length, const Piece& piece,
                   const Control& control) {
    return count_routes(Route::path, board, length, piece, control);
}

Integer cycle_count(const Board& board, std::int64_t length, const Piece& piece,
                    const Control& control) {
    return count_routes(Route::cycle, board, length, piece, control);
}

}  // namespace knightgraph
