// The distances on the strips of one width, of every length, as one finite table.
//
// Two squares are a gap of columns apart, with some room to their left and to their right. Room
// past a margin changes nothing, and once the gap is past a start, each period more adds a fixed
// gain. The four numbers are found by trial, and proved by searching every strip up to a length
// that shows each situation that a square and its neighbours can be in: docs/methods/strips.md.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/proof/detail/series.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/strip.hpp"
#include "knightgraph/proof/detail/strip_arguments.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr double max_table_steps = 1e10;

/// The columns and rows of two squares, of which the first is not to the right of the second.
struct Pair {
    int left = 0;
    int gap = 0;
    int right = 0;
    int first_row = 0;
    int second_row = 0;
};

class StripTable {
public:
    /// A table that is yet to be filled. Its margin is `scale` times the longest step along it.
    StripTable(const StripView& strip, int scale) : rows_(static_cast<int>(strip.rows)) {
        for (const Square move : strip.piece.moves()) {
            if (std::abs(move.y) < rows_) {
                moves_.push_back(move);
                reach_ = std::max(reach_, static_cast<int>(std::abs(move.x)));
            }
        }
        margin = scale * reach_;
        start = 2 * margin;
    }

    /// A bound on the work of `fill`: a search from every square of every length.
    double steps() const {
        return std::pow(2.0 * (margin + start) + 3.0 * reach_, 3) * rows_ * rows_ *
               static_cast<double>(moves_.size() + 1);
    }

    /// Whether the table is right for every length.
    bool fill(const Control& control) {
        if (!guess_period()) {
            return false;
        }
        entries_.resize(place({margin + 1}));
        for (int length = 1; length <= longest_searched(); ++length) {
            for (int cell = 0; cell < length * rows_; ++cell) {
                control.check();
                if (!enter(length, cell / rows_, cell % rows_)) {
                    return false;
                }
            }
        }
        return true;
    }

    int reach() const { return reach_; }
    int longest_searched() const { return 2 * (margin + reach_) + start + period + reach_; }
    /// From this length on, each pair has a gap or some room from which a period can be cut.
    int settled_length() const {
        return std::max(2 * (margin + period) + start + period + 1, longest_searched());
    }

    /// no_value if neither square can reach the other.
    int distance(Pair pair) const {
        const int periods = std::max(pair.gap - start, 0) / period;
        pair.gap -= periods * period;
        pair.left = std::min(pair.left, margin);
        pair.right = std::min(pair.right, margin);
        const int entry = entries_[place(pair)];
        return entry == no_value ? no_value : entry + periods * gain;
    }

    /// Each unordered pair of distinct squares once, with its distance.
    void for_each_pair(int length, const std::function<void(const Pair&, int)>& visit) const {
        for (int first = 0; first < length * rows_; ++first) {
            for (int second = first + 1; second < length * rows_; ++second) {
                const Pair pair = pair_of(length, first, second);
                visit(pair, distance(pair));
            }
        }
    }

    int margin = 0;
    int start = 0;
    int period = 1;
    int gain = 0;

private:
    /// Cells are numbered a column at a time.
    Pair pair_of(int length, int first, int second) const {
        return {first / rows_, second / rows_ - first / rows_, length - 1 - second / rows_,
                first % rows_, second % rows_};
    }

    std::size_t place(const Pair& pair) const {
        const auto room = static_cast<std::size_t>(pair.left) * (margin + 1) + pair.right;
        return ((room * (start + period) + pair.gap) * rows_ + pair.first_row) * rows_ +
               pair.second_row;
    }

    std::vector<int> search(int length, int source) const {
        std::vector<int> found(static_cast<std::size_t>(length) * rows_, no_value);
        std::vector<int> queue{source};
        found[source] = 0;
        for (std::size_t i = 0; i < queue.size(); ++i) {
            const int from = queue[i];
            for (const Square move : moves_) {
                const std::int64_t x = from / rows_ + move.x;
                const std::int64_t y = from % rows_ + move.y;
                if (x >= 0 && x < length && y >= 0 && y < rows_ &&
                    found[x * rows_ + y] == no_value) {
                    found[x * rows_ + y] = found[from] + 1;
                    queue.push_back(static_cast<int>(x * rows_ + y));
                }
            }
        }
        return found;
    }

    /// The least period that suits the middle of one long strip.
    bool guess_period() {
        std::vector<std::vector<int>> searches;
        searches.reserve(rows_);
        for (int row = 0; row < rows_; ++row) {
            searches.push_back(search(2 * margin + 3 * start, margin * rows_ + row));
        }
        for (period = 1; period <= start; ++period) {
            std::optional<int> rise;
            bool suits = true;
            for (const std::vector<int>& found : searches) {
                for (int cell = (margin + start) * rows_; cell < (margin + 2 * start) * rows_;
                     ++cell) {
                    const int here = found[cell];
                    const int there = found[cell + period * rows_];
                    if (here == no_value || there == no_value) {
                        suits = suits && here == there;
                    } else {
                        suits =
                            suits && there >= here && rise.value_or(there - here) == there - here;
                        rise = there - here;
                    }
                }
            }
            if (suits) {
                gain = rise.value_or(0);
                return true;
            }
        }
        return false;
    }

    /// Enters the distances from one square that have an entry of their own, and checks the others,
    /// whose entries come from shorter strips.
    bool enter(int length, int column, int row) {
        const int source = column * rows_ + row;
        const std::vector<int> found = search(length, source);
        for (int cell = column * rows_; cell < length * rows_; ++cell) {
            const Pair pair = pair_of(length, source, cell);
            if (pair.left <= margin && pair.right <= margin && pair.gap < start + period) {
                entries_[place(pair)] = found[cell];
            } else if (distance(pair) != found[cell]) {
                return false;
            }
        }
        return true;
    }

    int rows_;
    int reach_ = 1;
    std::vector<Square> moves_;
    std::vector<int> entries_;
};

std::string strips_text(const StripView& strip) {
    return fmt::format("strips of {} rows{}", strip.rows,
                       strip.piece.is_knight() ? "" : ", for " + piece_text(strip.piece) + ",");
}

SharedDerivation derive_table(const StripView& strip, const Control& control) {
    const std::string statement =
        fmt::format("the distances of the piece {} on {} rows", strip.piece.name(), strip.rows);
    return memoised("strip table", statement, [&](Derivation& step) {
        for (int scale = 1; StripTable(strip, scale).steps() <= max_table_steps;
             scale += 1 + scale / 4) {
            if (StripTable table(strip, scale); table.fill(control)) {
                step.tables = {
                    {"the table",
                     {"margin", "start", "period", "gain", "longest strip searched", "reach"},
                     {{}}}};
                for (const int number : {table.margin, table.start, table.period, table.gain,
                                         table.longest_searched(), table.reach()}) {
                    step.tables[0].rows[0].push_back(std::to_string(number));
                }
                step.premises = {distance_criterion()};
                argue_table(strips_text(strip), step);
                step.data = std::move(table);
                return;
            }
        }
        step.obstacle = statement + " were not found to repeat";
    });
}

/// Of the strip of one length; empty if the argument for longer strips fails there.
using Measure = std::optional<std::int64_t> (*)(const StripTable&, std::int64_t rows, int length);

/// A measure that is, from the settled length on, of at most this degree on each class of lengths.
Cases measured(const CallSite& site, const StripView& strip, const Region& region,
               std::string_view name, int degree, Measure measure, std::string_view why) {
    const Control& control = region.control();
    const SharedDerivation premise = derive_table(strip, control);
    if (!premise->obstacle.empty()) {
        return unknown(region, premise->obstacle);
    }
    const auto& table = std::any_cast<const StripTable&>(premise->data);
    const std::string statement = fmt::format("the {} from {}", name, premise->statement);
    const SharedDerivation result = memoised("strip table", statement, [&](Derivation& step) {
        step.premises = {premise};
        std::vector<Rational> terms;
        for (int length = 1; length < table.settled_length() + (degree + 1) * table.period;
             ++length) {
            control.check();
            const auto term = measure(table, strip.rows, length);
            if (!term) {
                step.obstacle = statement + " was not found to repeat";
                return;
            }
            terms.emplace_back(*term);
        }
        step.value = eventually(1, terms, table.settled_length() - 1, table.period);
        argue_measure(name, strips_text(strip), why, degree, table.settled_length(), table.period,
                      step);
    });
    return result->obstacle.empty()
               ? unless_no_value(site.account().rely_on(result), strip.length, region)
               : unknown(region, result->obstacle);
}

std::optional<std::int64_t> total_distance(const StripTable& table, std::int64_t /*rows*/,
                                           int length) {
    std::int64_t total = 0;
    table.for_each_pair(length, [&total](const Pair&, int moves) {
        total = total == no_value || moves == no_value ? no_value : total + moves;
    });
    return total;
}

// The diameter gains with each period only if it is met at a gap that does.
std::optional<std::int64_t> greatest_distance(const StripTable& table, std::int64_t /*rows*/,
                                              int length) {
    bool is_connected = true;
    int greatest = 0;
    int greatest_far = 0;
    table.for_each_pair(length, [&](const Pair& pair, int moves) {
        is_connected = is_connected && moves != no_value;
        greatest = std::max(greatest, moves);
        greatest_far = std::max(greatest_far, pair.gap >= table.start ? moves : 0);
    });
    if (is_connected && length >= table.settled_length() && greatest_far < greatest) {
        return std::nullopt;
    }
    return is_connected ? greatest : no_value;
}

// A component is counted at its first square.
std::optional<std::int64_t> first_squares(const StripTable& table, std::int64_t rows, int length) {
    std::vector<char> is_first(static_cast<std::size_t>(rows * length), 1);
    table.for_each_pair(length, [&](const Pair& pair, int moves) {
        if (moves != no_value) {
            is_first[(pair.left + pair.gap) * rows + pair.second_row] = 0;
        }
    });
    return std::ranges::count(is_first, 1);
}

}  // namespace

Cases strip_wiener(const CallSite& site, const StripView& strip, const Region& region) {
    return measured(site, strip, region, "Wiener index", 3, total_distance,
                    "A pair is given by its rows, its gap, and the columns to its left and right, "
                    "where the last three add up to `n-1`. So the generating function of the sum "
                    "of distances is a product: the two sides each give a pole at 1, and the gap, "
                    "in which the distance is linear on each class, gives double poles at roots of "
                    "unity. The size of the table bounds the degree of the numerator. Whether some "
                    "pair is unreachable repeats with the same period.");
}

Cases strip_diameter(const CallSite& site, const StripView& strip, const Region& region) {
    return measured(
        site, strip, region, "diameter", 1, greatest_distance,
        "On a long strip, a period can be cut from the gap of any pair or from the room on one "
        "side of it. So one period more adds at most the gain of the table. It adds at least that, "
        "since the computer found the diameter to be met at a gap in which distances repeat. "
        "Whether some pair is unreachable repeats too.");
}

Cases strip_components(const CallSite& site, const StripView& strip, const Region& region) {
    return measured(
        site, strip, region, "number of components", 1, first_squares,
        "Count each component at its first square, a column at a time. A square that can reach an "
        "earlier one can reach an earlier one within the reach of one move, so whether it is first "
        "depends only on its row and on the room beside it, up to a bound.");
}

Cases strip_distance(const CallSite& site, const StripView& strip, const Region& region) {
    const SharedDerivation step = derive_table(strip, region.control());
    if (!step->obstacle.empty()) {
        return unknown(region, step->obstacle);
    }
    site.account().rely_on(step);
    const auto& table = std::any_cast<const StripTable&>(step->data);
    std::vector<Polynomial> ends(site.arguments().begin() + 2, site.arguments().end());
    ends.insert(ends.begin(), 4 - ends.size(), Polynomial());
    const std::size_t along = strip.is_transposed ? 1 : 0;
    const auto from_left = [&](std::size_t first, std::size_t second) -> Step {
        return [&, first, second](const Case& ordered) {
            const std::vector<Polynomial> parts{ends[first + along],
                                                ends[second + along] - ends[first + along],
                                                strip.length - 1 - ends[second + along],
                                                ends[first + 1 - along], ends[second + 1 - along]};
            const std::vector<std::int64_t> starts{table.margin, table.start, table.margin,
                                                   strip.rows, strip.rows};
            return combine(
                ordered.region, parts.size(),
                [&](std::size_t i, const Region& part) {
                    return folded(parts[i], starts[i], i == 1 ? table.period : 1, part);
                },
                [&](const Region& part, const Operands& found) {
                    const auto at = [&found](std::size_t i) {
                        return numerator(found[i].value.constant()).convert_to<int>();
                    };
                    const int moves = table.distance({at(0), at(1), at(2), at(3), at(4)});
                    return moves == no_value
                               ? undefined(part)
                               : known(part, (parts[1] - at(1)) * ratio(table.gain, table.period) +
                                                 moves);
                });
        };
    };
    return branch(is_nonnegative(ends[2 + along] - ends[along], region), from_left(0, 2),
                  from_left(2, 0));
}

}  // namespace knightgraph::detail::proof
