#include "knightgraph/proof/detail/strip_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/proof/detail/series.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/strip_arguments.hpp"
#include "knightgraph/support/division.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr double max_table_steps = 1e10;

std::string strips_text(const StripView& strip, bool are_rings) {
    return fmt::format("{} of {} rows{}{}", are_rings ? "rings" : "strips", strip.rows,
                       strip.wraps_across ? " that wrap from top to bottom" : "",
                       strip.piece.is_knight() ? "" : ", for " + piece_text(strip.piece) + ",");
}

}  // namespace

StripTable::StripTable(const StripView& strip, int scale)
    : rows_(static_cast<int>(strip.rows)), wraps_across_(strip.wraps_across) {
    std::int64_t reach = 1;
    for (const Square move : strip.piece.moves()) {
        if (wraps_across_ || std::abs(move.y) < rows_) {
            moves_.push_back(move);
            reach = std::max(reach, std::abs(move.x));
        }
    }
    // Any longer step is far past the limit on the work.
    reach_ = static_cast<int>(std::min<std::int64_t>(reach, 100'000));
    margin = scale * reach_;
    start = 2 * margin;
}

double StripTable::steps() const {
    return std::pow(2.0 * (margin + start) + 3.0 * reach_, 3) * rows_ * rows_ *
           static_cast<double>(moves_.size() + 1);
}

bool StripTable::fill(const Control& control) {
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

int StripTable::settled_length() const {
    return std::max(2 * (margin + period) + start + period + 1, longest_searched());
}

int StripTable::distance(StripPair pair) const {
    const int periods = std::max(pair.gap - start, 0) / period;
    pair.gap -= periods * period;
    pair.left = std::min(pair.left, margin);
    pair.right = std::min(pair.right, margin);
    const int entry = entries_[place(pair)];
    return entry == no_value ? no_value : entry + periods * gain;
}

void StripTable::for_each_pair(int length,
                               const std::function<void(const StripPair&, int)>& visit) const {
    for (int first = 0; first < length * rows_; ++first) {
        for (int second = first + 1; second < length * rows_; ++second) {
            const StripPair pair = pair_of(length, first, second);
            visit(pair, distance(pair));
        }
    }
}

Cases StripTable::expand(const std::vector<Polynomial>& pair, const Region& region) const {
    const std::vector<std::int64_t> starts{margin, start, margin, rows_, rows_};
    return combine(
        region, pair.size(),
        [&](std::size_t i, const Region& part) {
            return folded(pair[i], starts[i], i == 1 ? period : 1, part);
        },
        [&](const Region& part, const Operands& found) {
            const auto at = [&found](std::size_t i) {
                return numerator(found[i].value.constant()).convert_to<int>();
            };
            const int moves = distance({at(0), at(1), at(2), at(3), at(4)});
            return moves == no_value ? undefined(part)
                                     : known(part, (pair[1] - at(1)) * ratio(gain, period) + moves);
        });
}

/// Cells are numbered a column at a time.
StripPair StripTable::pair_of(int length, int first, int second) const {
    return {first / rows_, second / rows_ - first / rows_, length - 1 - second / rows_,
            first % rows_, second % rows_};
}

std::size_t StripTable::place(const StripPair& pair) const {
    const auto room = static_cast<std::size_t>(pair.left) * (margin + 1) + pair.right;
    return ((room * (start + period) + pair.gap) * rows_ + pair.first_row) * rows_ +
           pair.second_row;
}

std::vector<int> StripTable::search(int length, int source) const {
    std::vector<int> found(static_cast<std::size_t>(length) * rows_, no_value);
    std::vector<int> queue{source};
    found[source] = 0;
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const int from = queue[i];
        for (const Square move : moves_) {
            const std::int64_t x = from / rows_ + move.x;
            std::int64_t y = from % rows_ + move.y;
            y = wraps_across_ ? floor_mod(y, std::int64_t{rows_}) : y;
            if (x >= 0 && x < length && y >= 0 && y < rows_ && found[x * rows_ + y] == no_value) {
                found[x * rows_ + y] = found[from] + 1;
                queue.push_back(static_cast<int>(x * rows_ + y));
            }
        }
    }
    return found;
}

/// The least period that suits the middle of one long strip.
bool StripTable::guess_period() {
    std::vector<std::vector<int>> searches;
    searches.reserve(rows_);
    for (int row = 0; row < rows_; ++row) {
        searches.push_back(search(2 * margin + 3 * start, margin * rows_ + row));
    }
    for (period = 1; period <= start; ++period) {
        std::optional<int> rise;
        bool suits = true;
        for (const std::vector<int>& found : searches) {
            for (int cell = (margin + start) * rows_; cell < (margin + 2 * start) * rows_; ++cell) {
                const int here = found[cell];
                const int there = found[cell + period * rows_];
                if (here == no_value || there == no_value) {
                    suits = suits && here == there;
                } else {
                    suits = suits && there >= here && rise.value_or(there - here) == there - here;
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
bool StripTable::enter(int length, int column, int row) {
    const int source = column * rows_ + row;
    const std::vector<int> found = search(length, source);
    for (int cell = column * rows_; cell < length * rows_; ++cell) {
        const StripPair pair = pair_of(length, source, cell);
        if (pair.left <= margin && pair.right <= margin && pair.gap < start + period) {
            entries_[place(pair)] = found[cell];
        } else if (distance(pair) != found[cell]) {
            return false;
        }
    }
    return true;
}

SharedDerivation derive_table(const StripView& strip, const Control& control) {
    const std::string statement =
        fmt::format("the distances of the piece {} on {} {}rows", strip.piece.name(), strip.rows,
                    strip.wraps_across ? "wrapped " : "");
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
                argue_table(strips_text(strip, false), step);
                step.data = std::move(table);
                return;
            }
        }
        step.obstacle = statement + " were not found to repeat";
    });
}

Cases measured(const StripLaw& law, const SharedDerivation& premise, const CallSite& site,
               const StripView& strip, const Region& region) {
    const std::string statement = fmt::format("the {} from {}", law.name, premise->statement);
    const SharedDerivation result = memoised("strip table", statement, [&](Derivation& step) {
        step.premises = {premise};
        std::vector<Rational> terms;
        for (int length = law.least; length < law.settled + (law.degree + 1) * law.period;
             ++length) {
            region.control().check();
            const auto term = law.at(length);
            if (!term) {
                step.obstacle = statement + " was not found to repeat";
                return;
            }
            terms.emplace_back(*term);
        }
        step.value = eventually(law.least, terms, law.settled - law.least, law.period);
        argue_measure(law, strips_text(strip, strip.wraps_along), step);
    });
    if (!result->obstacle.empty()) {
        return unknown(region, result->obstacle);
    }
    return branch(
        is_nonnegative(strip.length - law.least, region),
        [&](const Case& c) {
            return unless_no_value(site.account().rely_on(result), strip.length, c.region);
        },
        [](const Case& c) { return unknown(c.region, "the strip is short"); });
}

}  // namespace knightgraph::detail::proof
