#include "knightgraph/proof/detail/patterns.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "knightgraph/proof/linear.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

/// The walks of a given number of moves from the origin, by extent.
class WalkSearch {
public:
    WalkSearch(const PatternSearch& search, std::int64_t moves, bool closed, bool simple)
        : piece_(search.piece),
          normals_(search.normals),
          moves_(moves),
          closed_(closed),
          simple_(simple),
          control_(search.control) {
        for (const Square move : piece_.moves()) {
            longest_ = std::max(longest_, std::abs(move.x) + std::abs(move.y));
        }
    }

    Weights run() {
        if (!piece_.is_leaper() || !normals_.empty()) {
            for (const Square move : piece_.moves()) {
                search_from(move, 1, 0);
            }
            return weights_;
        }
        // The square's symmetries carry one first move to each of its images, and half of them
        // exchange height and width.
        for (const Leap& leap : piece_.leaps()) {
            const int half_orbit = leap.a == 0 || leap.a == leap.b ? 2 : 4;
            search_from({leap.a, leap.b}, half_orbit, half_orbit);
        }
        return weights_;
    }

private:
    static constexpr std::int64_t key_base = std::int64_t{1} << 31;

    /// Each walk that starts with the move counts so many times as it is, and transposed.
    void search_from(Square move, int upright, int transposed) {
        found_.clear();
        path_.assign(1, Square{});
        step(move, {}, {}, moves_ - 1);
        for (const auto& [key, count] : found_) {
            weights_[{key / key_base, key % key_base}] += Rational(Integer(count) * upright);
            weights_[{key % key_base, key / key_base}] += Rational(Integer(count) * transposed);
        }
    }

    void step(Square to, Square low, Square high, std::int64_t left) {
        if (closed_ && (std::max(std::abs(to.x), std::abs(to.y)) > left * piece_.reach() ||
                        std::abs(to.x) + std::abs(to.y) > left * longest_)) {
            return;
        }
        const bool closes = closed_ && left == 0;
        if (simple_ && !closes && std::find(path_.begin(), path_.end(), to) != path_.end()) {
            return;
        }
        low = {std::min(low.x, to.x), std::min(low.y, to.y)};
        high = {std::max(high.x, to.x), std::max(high.y, to.y)};
        if (left == 0 && normals_.empty()) {
            ++found_[(high.y - low.y) * key_base + high.x - low.x];
            return;
        }
        if (++visits_ % 4096 == 0) {
            control_.report("counting patterns", visits_, 0);
        }
        path_.push_back(to);
        if (left == 0) {
            ++weights_[extent_of(path_, normals_)];
        } else {
            for (const Square move : piece_.moves()) {
                step(to + move, low, high, left - 1);
            }
        }
        path_.pop_back();
    }

    const Piece& piece_;
    const Normals& normals_;
    std::int64_t moves_;
    bool closed_;
    bool simple_;
    const Control& control_;
    std::int64_t longest_ = 0;
    std::uint64_t visits_ = 0;
    std::vector<Square> path_;
    std::unordered_map<std::int64_t, std::uint64_t> found_;  // by h and w, if there is no shape
    Weights weights_;
};

/// The amounts of room beside a square at which its degree can change.
std::vector<std::int64_t> room_levels(const Piece& piece) {
    std::set<std::int64_t> levels{0};
    for (const Square move : piece.moves()) {
        levels.insert({std::abs(move.x), std::abs(move.y)});
    }
    return {levels.begin(), levels.end()};
}

// By inclusion and exclusion, "has degree d" is the sum of (-1)^(s-d) C(s,d) over the sets of s
// moves that all stay on the board. Each of those is a pattern.
Weights degree_weights_by_sets(const PatternSearch& search) {
    constexpr std::size_t max_moves = 16;
    const auto moves = search.piece.moves();
    if (moves.size() > max_moves) {
        throw LimitError("degrees on a shape are counted only for pieces of up to 16 moves");
    }
    Weights weights;
    for (unsigned set = 0; set < 1U << moves.size(); ++set) {
        search.control.check();
        std::vector<Square> squares{Square{}};
        for (std::size_t i = 0; i < moves.size(); ++i) {
            if ((set >> i & 1U) != 0) {
                squares.push_back(moves[i]);
            }
        }
        const int size = std::popcount(set);
        const Rational ways =
            binomial(Polynomial(size), static_cast<unsigned>(search.size)).constant();
        weights[extent_of(squares, search.normals)] +=
            ways * ((size - search.size) % 2 == 0 ? 1 : -1);
    }
    return weights;
}

// "Has degree d" is a function of the room on the four sides. Differencing it along each writes it
// as a signed sum of conditions "has at least this much room", and each of those is a pattern.
Weights degree_weights(const PatternSearch& search) {
    if (!search.normals.empty()) {
        return degree_weights_by_sets(search);
    }
    const Piece& piece = search.piece;
    const auto levels = room_levels(piece);
    const std::size_t base = levels.size();
    const std::array<std::size_t, 4> places{1, base, base * base, base * base * base};
    const auto room = [&](std::size_t index, std::size_t side) {
        return levels[index / places[side] % base];
    };
    std::vector<std::int8_t> table(places[3] * base);
    for (std::size_t i = 0; i < table.size(); ++i) {
        search.control.check();
        const Square low{-room(i, 0), -room(i, 2)};
        const Square high{room(i, 1), room(i, 3)};
        const auto fits = [&](Square move) {
            return move.x >= low.x && move.x <= high.x && move.y >= low.y && move.y <= high.y;
        };
        table[i] = std::count_if(piece.moves().begin(), piece.moves().end(), fits) == search.size;
    }
    for (const std::size_t place : places) {
        for (std::size_t i = table.size(); i-- > 0;) {
            if (i / place % base > 0) {
                table[i] = static_cast<std::int8_t>(table[i] - table[i - place]);
            }
        }
    }
    Weights weights;
    for (std::size_t i = 0; i < table.size(); ++i) {
        if (table[i] != 0) {
            weights[{room(i, 2) + room(i, 3), room(i, 0) + room(i, 1)}] += int{table[i]};
        }
    }
    return weights;
}

enum class Ends { free, joined };
enum class Repeats { allowed, none };

/// The walks of so many moves, where each pattern is met as `times` of them.
Weights walk_weights(const PatternSearch& search, std::int64_t moves, Ends ends, Repeats repeats,
                     std::int64_t times = 1) {
    Weights weights =
        moves == 0
            ? Weights{{PatternExtent(2 + search.normals.size()), Rational(1)}}
            : WalkSearch(search, moves, ends == Ends::joined, repeats == Repeats::none).run();
    for (auto& entry : weights) {
        entry.second /= times;
    }
    return weights;
}

/// Of a search that starts with each leap, or else each move, and then chooses `depth` times.
/// `each` is measured.
double search_steps(double each, const Piece& piece, Repeats repeats, std::int64_t depth) {
    const auto choices = piece.moves().size() - (repeats == Repeats::none ? 1 : 0);
    return each *
           static_cast<double>(piece.is_leaper() ? piece.leaps().size() : piece.moves().size()) *
           std::pow(static_cast<double>(choices), static_cast<double>(depth));
}

constexpr const char* found_by_search =
    "Call two of them alike if one is a translate of the other. A depth-first search by computer, "
    "from one square of the infinite board, shows that there are {1} such patterns.";

double no_steps(const Piece& /*piece*/, std::int64_t /*size*/) { return 1; }

}  // namespace

PatternExtent extent_of(std::span<const Square> squares, const Normals& normals) {
    const auto least_along = [squares](Square normal) {
        std::int64_t least = INT64_MAX;
        for (const Square square : squares) {
            least = std::min(least, normal.x * square.x + normal.y * square.y);
        }
        return least;
    };
    const Square low{least_along({1, 0}), least_along({0, 1})};
    PatternExtent extent{-least_along({0, -1}) - low.y, -least_along({-1, 0}) - low.x};
    for (const Square normal : normals) {
        extent.push_back(least_along(normal) - normal.x * low.x - normal.y * low.y);
    }
    return extent;
}

const PatternKind square_patterns{
    "squares", "squares", "The one pattern is a single square.",
    [](const PatternSearch& search) { return walk_weights(search, 0, Ends::free, Repeats::none); },
    no_steps};

const PatternKind edge_patterns{"edges", "edges",
                                "Up to reversal there are {1} moves, and each edge is a translate "
                                "of just one of them. These are the patterns.",
                                [](const PatternSearch& search) {
                                    return walk_weights(search, 1, Ends::free, Repeats::none, 2);
                                },
                                no_steps};

const PatternKind degree_patterns{
    "degree_count", "squares of degree {}",
    "Whether a square has degree {0} depends only on which of the squares around it are on the "
    "board. By inclusion and exclusion, the computer wrote the indicator of that as a signed sum "
    "of conditions, each of which says that some set of squares around it lies on the board. These "
    "sets are the patterns, and are counted with their signs.",
    degree_weights, [](const Piece& piece, std::int64_t) {
        constexpr double steps_an_entry = 50;
        return std::pow(static_cast<double>(room_levels(piece).size()), 4) *
               (static_cast<double>(piece.moves().size()) + steps_an_entry);
    }};

const PatternKind cycle_patterns{
    "cycles", "cycles of length {}", found_by_search,
    [](const PatternSearch& search) {
        const std::int64_t k = search.size;
        return k < 3 ? Weights() : walk_weights(search, k, Ends::joined, Repeats::none, 2 * k);
    },
    [](const Piece& piece, std::int64_t k) {
        return search_steps(8, piece, Repeats::none, k - 2);
    }};

const PatternKind path_patterns{
    "paths", "directed paths through {} squares", found_by_search,
    [](const PatternSearch& search) {
        const std::int64_t k = search.size;
        return k == 0 ? Weights() : walk_weights(search, k - 1, Ends::free, Repeats::none);
    },
    [](const Piece& piece, std::int64_t k) {
        return search_steps(12, piece, Repeats::none, k - 2);
    }};

const PatternKind walk_patterns{"walks", "walks of {} moves", found_by_search,
                                [](const PatternSearch& search) {
                                    const std::int64_t k = search.size;
                                    return walk_weights(search, k, Ends::free, Repeats::allowed);
                                },
                                [](const Piece& piece, std::int64_t k) {
                                    return search_steps(12, piece, Repeats::allowed, k - 1);
                                }};

const PatternKind closed_walk_patterns{"closed_walks", "closed walks of {} moves", found_by_search,
                                       [](const PatternSearch& search) {
                                           const std::int64_t k = search.size;
                                           return walk_weights(search, k, Ends::joined,
                                                               Repeats::allowed);
                                       },
                                       [](const Piece& piece, std::int64_t k) {
                                           return search_steps(8, piece, Repeats::allowed, k - 2);
                                       }};

}  // namespace knightgraph::detail::proof
