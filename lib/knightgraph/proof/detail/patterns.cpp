#include "knightgraph/proof/detail/patterns.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

namespace knightgraph::detail::proof {
namespace {

/// The walks of a given number of moves from the origin, by extent.
class WalkSearch {
public:
    WalkSearch(const Piece& piece, std::int64_t moves, bool closed, bool simple,
               const Control& control)
        : piece_(piece), moves_(moves), closed_(closed), simple_(simple), control_(control) {
        for (const Leap& leap : piece.leaps()) {
            longest_ = std::max(longest_, leap.a + leap.b);
        }
    }

    // The square's symmetries carry one first move to each of its images, and half of them
    // exchange height and width.
    Weights run() {
        Weights weights;
        for (const Leap& leap : piece_.leaps()) {
            found_.clear();
            path_.assign(1, Square{});
            step({leap.a, leap.b}, {}, {}, moves_ - 1);
            const int half_orbit = leap.a == 0 || leap.a == leap.b ? 2 : 4;
            for (const auto& [key, count] : found_) {
                const Rational weight(Integer(count) * half_orbit);
                weights[{key / key_base, key % key_base}] += weight;
                weights[{key % key_base, key / key_base}] += weight;
            }
        }
        return weights;
    }

private:
    static constexpr std::int64_t key_base = std::int64_t{1} << 31;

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
        if (left == 0) {
            ++found_[(high.y - low.y) * key_base + high.x - low.x];
            return;
        }
        if (++visits_ % 4096 == 0) {
            control_.report("counting patterns", visits_, 0);
        }
        path_.push_back(to);
        for (const Square move : piece_.moves()) {
            step(to + move, low, high, left - 1);
        }
        path_.pop_back();
    }

    const Piece& piece_;
    std::int64_t moves_;
    bool closed_;
    bool simple_;
    const Control& control_;
    std::int64_t longest_ = 0;
    std::uint64_t visits_ = 0;
    std::vector<Square> path_;
    std::unordered_map<std::int64_t, std::uint64_t> found_;
};

/// The amounts of room beside a square at which its degree can change.
std::vector<std::int64_t> room_levels(const Piece& piece) {
    std::set<std::int64_t> levels{0};
    for (const Leap& leap : piece.leaps()) {
        levels.insert({leap.a, leap.b});
    }
    return {levels.begin(), levels.end()};
}

// "Has degree d" is a function of the room on the four sides. Differencing it along each writes it
// as a signed sum of conditions "has at least this much room", and each of those is a pattern.
Weights degree_weights(const Piece& piece, std::int64_t degree, const Control& control) {
    const auto levels = room_levels(piece);
    const std::size_t base = levels.size();
    const std::array<std::size_t, 4> places{1, base, base * base, base * base * base};
    const auto room = [&](std::size_t index, std::size_t side) {
        return levels[index / places[side] % base];
    };
    std::vector<std::int8_t> table(places[3] * base);
    for (std::size_t i = 0; i < table.size(); ++i) {
        control.check();
        const Square low{-room(i, 0), -room(i, 2)};
        const Square high{room(i, 1), room(i, 3)};
        const auto fits = [&](Square move) {
            return move.x >= low.x && move.x <= high.x && move.y >= low.y && move.y <= high.y;
        };
        table[i] = std::count_if(piece.moves().begin(), piece.moves().end(), fits) == degree;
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
Weights walk_weights(const Piece& piece, std::int64_t moves, Ends ends, Repeats repeats,
                     std::int64_t times, const Control& control) {
    Weights weights = moves == 0 ? Weights{{{0, 0}, Rational(1)}}
                                 : WalkSearch(piece, moves, ends == Ends::joined,
                                              repeats == Repeats::none, control)
                                       .run();
    for (auto& entry : weights) {
        entry.second /= times;
    }
    return weights;
}

/// Of a search that starts with each leap and then chooses `depth` times. `each` is measured.
double search_steps(double each, const Piece& piece, Repeats repeats, std::int64_t depth) {
    const auto choices = piece.moves().size() - (repeats == Repeats::none ? 1 : 0);
    return each * static_cast<double>(piece.leaps().size()) *
           std::pow(static_cast<double>(choices), static_cast<double>(depth));
}

double no_steps(const Piece& /*piece*/, std::int64_t /*size*/) { return 1; }

}  // namespace

const PatternKind square_patterns{"squares",
                                  [](const Piece&, std::int64_t, const Control&) {
                                      return Weights{{{0, 0}, Rational(1)}};
                                  },
                                  no_steps};

const PatternKind edge_patterns{"edges",
                                [](const Piece& piece, std::int64_t, const Control& control) {
                                    return walk_weights(piece, 1, Ends::free, Repeats::none, 2,
                                                        control);
                                },
                                no_steps};

const PatternKind degree_patterns{
    "squares of degree {}", degree_weights, [](const Piece& piece, std::int64_t) {
        constexpr double steps_an_entry = 50;
        return std::pow(static_cast<double>(room_levels(piece).size()), 4) *
               (static_cast<double>(piece.moves().size()) + steps_an_entry);
    }};

const PatternKind cycle_patterns{"cycles of length {}",
                                 [](const Piece& piece, std::int64_t k, const Control& control) {
                                     return k < 3 ? Weights()
                                                  : walk_weights(piece, k, Ends::joined,
                                                                 Repeats::none, 2 * k, control);
                                 },
                                 [](const Piece& piece, std::int64_t k) {
                                     return search_steps(8, piece, Repeats::none, k - 2);
                                 }};

const PatternKind path_patterns{"directed paths through {} squares",
                                [](const Piece& piece, std::int64_t k, const Control& control) {
                                    return k == 0 ? Weights()
                                                  : walk_weights(piece, k - 1, Ends::free,
                                                                 Repeats::none, 1, control);
                                },
                                [](const Piece& piece, std::int64_t k) {
                                    return search_steps(12, piece, Repeats::none, k - 2);
                                }};

const PatternKind walk_patterns{"walks of {} moves",
                                [](const Piece& piece, std::int64_t k, const Control& control) {
                                    return walk_weights(piece, k, Ends::free, Repeats::allowed, 1,
                                                        control);
                                },
                                [](const Piece& piece, std::int64_t k) {
                                    return search_steps(12, piece, Repeats::allowed, k - 1);
                                }};

const PatternKind closed_walk_patterns{
    "closed walks of {} moves",
    [](const Piece& piece, std::int64_t k, const Control& control) {
        return walk_weights(piece, k, Ends::joined, Repeats::allowed, 1, control);
    },
    [](const Piece& piece, std::int64_t k) {
        return search_steps(8, piece, Repeats::allowed, k - 2);
    }};

}  // namespace knightgraph::detail::proof
