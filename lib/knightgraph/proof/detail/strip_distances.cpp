// What the table of a strip with two ends says of every length: docs/methods/strips.md.
#include <algorithm>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/metrics.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/strip_reaches.hpp"

namespace knightgraph::detail::proof {
namespace {

StripLaw wiener_law(const StripTable& table) {
    const auto total_distance = [&table](int length) {
        std::int64_t total = 0;
        table.for_each_pair(length, [&total](const StripPair&, int moves) {
            total = total == no_value || moves == no_value ? no_value : total + moves;
        });
        return total;
    };
    return {"Wiener index",
            "A pair is given by its rows, its gap, and the columns to its left and right, "
            "where the last three add up to `n-1`. So the generating function of the sum "
            "of distances is a product: the two sides each give a pole at 1, and the gap, "
            "in which the distance is linear on each class, gives double poles at roots of "
            "unity. The size of the table bounds the degree of the numerator. Whether some "
            "pair is unreachable repeats with the same period.",
            3,
            table.period,
            table.settled_length(),
            total_distance};
}

StripLaw diameter_law(const StripTable& table) {
    const auto greatest_distance = [&table](int length) -> std::optional<std::int64_t> {
        bool is_connected = true;
        int greatest = 0;
        int greatest_far = 0;
        table.for_each_pair(length, [&](const StripPair& pair, int moves) {
            is_connected = is_connected && moves != no_value;
            greatest = std::max(greatest, moves);
            greatest_far = std::max(greatest_far, pair.gap >= table.start ? moves : 0);
        });
        if (is_connected && length >= table.settled_length() && greatest_far < greatest) {
            return std::nullopt;
        }
        return is_connected ? greatest : no_value;
    };
    return {
        "diameter",
        "On a long strip, a period can be cut from the gap of any pair or from the room on one "
        "side of it. So one period more adds at most the gain of the table. It adds at least that, "
        "since the computer found the diameter to be met at a gap in which distances repeat. "
        "Whether some pair is unreachable repeats too.",
        1,
        table.period,
        table.settled_length(),
        greatest_distance};
}

StripLaw components_law(const StripTable& table) {
    const auto first_squares = [&table](int length) {
        std::vector<char> is_first(static_cast<std::size_t>(table.rows()) * length, 1);
        table.for_each_pair(length, [&](const StripPair& pair, int moves) {
            if (moves != no_value) {
                is_first[(pair.left + pair.gap) * table.rows() + pair.second_row] = 0;
            }
        });
        return std::ranges::count(is_first, 1);
    };
    return {
        "number of components",
        "Count each component at its first square, a column at a time. A square that can reach an "
        "earlier one can reach an earlier one within the reach of one move, so whether it is first "
        "depends only on its row and on the room beside it, up to a bound.",
        1,
        table.period,
        table.settled_length(),
        first_squares};
}

Cases strip_distance(const StripTable& table, const std::vector<Polynomial>& ends,
                     const StripView& strip, const Region& region) {
    const std::size_t along = strip.is_transposed ? 1 : 0;
    const auto from_left = [&](std::size_t first, std::size_t second) -> Step {
        return [&, first, second](const Case& ordered) {
            return table.expand({ends[first + along], ends[second + along] - ends[first + along],
                                 strip.length - 1 - ends[second + along], ends[first + 1 - along],
                                 ends[second + 1 - along]},
                                ordered.region);
        };
    };
    return branch(is_nonnegative(ends[2 + along] - ends[along], region), from_left(0, 2),
                  from_left(2, 0));
}

Cases by_reaches(Metric metric, const SharedDerivation& premise, const CallSite& site,
                 const StripView& strip, const Region& region) {
    const SharedDerivation step = derive_reaches(premise, region.control());
    if (!step->obstacle.empty()) {
        return unknown(region, step->obstacle);
    }
    const auto& reaches = std::any_cast<const StripReaches&>(step->data);
    if (metric == Metric::radius) {
        return measured(reaches.radius_law(), step, site, strip, region);
    }
    site.account().rely_on(step);
    const Polynomial& left = site.arguments()[strip.is_transposed ? 3 : 2];
    return reaches.eccentricity(left, strip.length - 1 - left,
                                site.arguments()[strip.is_transposed ? 2 : 3], region);
}

}  // namespace

Cases on_open_strip(Metric metric, const CallSite& site, const StripView& strip,
                    const Region& region) {
    const SharedDerivation step = derive_table(strip, region.control());
    if (!step->obstacle.empty()) {
        return unknown(region, step->obstacle);
    }
    const auto& table = std::any_cast<const StripTable&>(step->data);
    switch (metric) {
        case Metric::distance:
            site.account().rely_on(step);
            return strip_distance(table, ends_of(site), strip, region);
        case Metric::diameter:
            return measured(diameter_law(table), step, site, strip, region);
        case Metric::wiener:
            return measured(wiener_law(table), step, site, strip, region);
        case Metric::components:
            return measured(components_law(table), step, site, strip, region);
        default:
            return by_reaches(metric, step, site, strip, region);
    }
}

}  // namespace knightgraph::detail::proof
