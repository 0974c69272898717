#include "knightgraph/proof/detail/strip_reaches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "knightgraph/proof/arithmetic.hpp"

namespace knightgraph::detail::proof {

std::size_t StripReaches::place(const Outlook& outlook) const {
    const auto square = static_cast<std::size_t>(outlook.behind) * table_->rows() + outlook.row;
    return (square * 2 + (outlook.is_leftward ? 1 : 0)) * (start() + table_->period) +
           outlook.ahead;
}

bool StripReaches::fill(const Control& control) {
    entries_.resize(place({.behind = table_->margin + 1}));
    for (int behind = 0; behind <= table_->margin; ++behind) {
        for (int row = 0; row < table_->rows(); ++row) {
            control.check();
            for (int ahead = 0; ahead < start() + table_->period; ++ahead) {
                if (!enter({false, row, behind, ahead}) || !enter({true, row, behind, ahead})) {
                    return false;
                }
            }
        }
    }
    return true;
}

/// A reach gains with each period only if it is met at a gap that does.
bool StripReaches::enter(const Outlook& outlook) {
    int greatest = 0;
    int greatest_far = 0;
    for (int gap = 0; gap <= outlook.ahead; ++gap) {
        for (int row = 0; row < table_->rows(); ++row) {
            const int beyond = outlook.ahead - gap;
            const int moves = table_->distance(
                outlook.is_leftward ? StripPair{beyond, gap, outlook.behind, row, outlook.row}
                                    : StripPair{outlook.behind, gap, beyond, outlook.row, row});
            if (moves == no_value) {
                entries_[place(outlook)] = no_value;
                return true;
            }
            greatest = std::max(greatest, moves);
            greatest_far = std::max(greatest_far, gap >= table_->start ? moves : 0);
        }
    }
    entries_[place(outlook)] = greatest;
    return outlook.ahead < start() || greatest_far == greatest;
}

int StripReaches::reach(Outlook outlook) const {
    const int periods = std::max(outlook.ahead - start(), 0) / table_->period;
    outlook.ahead -= periods * table_->period;
    outlook.behind = std::min(outlook.behind, table_->margin);
    const int entry = entries_[place(outlook)];
    return entry == no_value ? no_value : entry + periods * table_->gain;
}

Cases StripReaches::eccentricity(const Polynomial& left, const Polynomial& right,
                                 const Polynomial& row, const Region& region) const {
    const auto to_one_side = [&](std::size_t side, const Region& whole) {
        const std::vector numbers{row, side == 0 ? left : right, side == 0 ? right : left};
        const std::vector starts{table_->rows(), table_->margin, start()};
        return combine(
            whole, numbers.size(),
            [&](std::size_t i, const Region& part) {
                return folded(numbers[i], starts[i], i == 2 ? table_->period : 1, part);
            },
            [&](const Region& part, const Operands& found) {
                const auto at = [&found](std::size_t i) {
                    return numerator(found[i].value.constant()).convert_to<int>();
                };
                const int moves = reach({side == 1, at(0), at(1), at(2)});
                const Polynomial gained =
                    (numbers[2] - at(2)) * ratio(table_->gain, table_->period);
                return moves == no_value ? undefined(part) : known(part, gained + moves);
            });
    };
    return combine(region, 2, to_one_side, [](const Region& part, const Operands& both) {
        return apply(Op::max, both, part);
    });
}

std::optional<std::int64_t> StripReaches::radius(int length, int settled) const {
    int least = INT_MAX;
    int least_from_an_end = INT_MAX;
    for (int left = 0; left < length; ++left) {
        const int right = length - 1 - left;
        for (int row = 0; row < table_->rows(); ++row) {
            const int rightward = reach({false, row, left, right});
            const int leftward = reach({true, row, right, left});
            if (rightward == no_value || leftward == no_value) {
                return no_value;
            }
            least = std::min(least, std::max(rightward, leftward));
            if (std::min(left, right) < start() + table_->period) {
                least_from_an_end =
                    std::min(least_from_an_end, left < right ? rightward : leftward);
            }
        }
    }
    return length < settled || least < least_from_an_end ? std::optional(least) : std::nullopt;
}

StripLaw StripReaches::radius_law() const {
    const int near = start() + table_->period;
    const int settled = 4 * near;
    return {"radius",
            fmt::format("Put one period more at each end. A square that had at least {} columns on "
                        "both sides gains once. A square with under {} on one side gains twice in "
                        "its reach to the other side, and the computer found that reach to be "
                        "over the radius already. So the radius gains once.",
                        start(), near),
            1,
            2 * table_->period,
            settled,
            [this, settled](int length) { return radius(length, settled); }};
}

SharedDerivation derive_reaches(const SharedDerivation& table, const Control& control) {
    const std::string statement = "the eccentricities from " + table->statement;
    return memoised("strip table", statement, [&](Derivation& step) {
        step.premises = {table};
        const auto& distances = std::any_cast<const StripTable&>(table->data);
        StripReaches reaches(distances);
        if (!reaches.fill(control)) {
            step.obstacle = statement + " were not found to repeat";
            return;
        }
        step.lemma = {fmt::format(
            "On those strips, call a square's greatest distance to its own column and to those on "
            "one side its reach to that side. The eccentricity is the greater of the two. A reach "
            "depends only on the row, on the columns on the other side up to {}, and on those on "
            "its own side. If the last are at least {}, then {} more add {} to it, or leave it "
            "infinite. So a finite table gives every eccentricity.",
            distances.margin, reaches.start(), distances.period, distances.gain)};
        step.argument = {
            "On so long a side, a period can be cut from the gap to any square, or from the room "
            "beyond it. So one period more adds at most the gain. It adds at least that, since the "
            "computer found each reach to be met at a gap in which distances repeat."};
        step.data = std::move(reaches);
    });
}

}  // namespace knightgraph::detail::proof
