// Where one tour of a file ends and the next begins.
#include <algorithm>
#include <utility>

#include "knightgraph/tour/detail/listing.hpp"

namespace knightgraph::detail {
namespace {

/// Fewer repeats than this are the joints of moves written from-to, or a mistake in one tour.
constexpr std::size_t least_repeats = 3;

/// Adds to `starts` those stretches between boundaries that mostly repeat the tour before them.
/// `ids` number the squares from 0, and `starts` ends with the list's length.
template <typename IsBoundary>
std::vector<std::size_t> refine_starts(const std::vector<std::size_t>& starts,
                                       const std::vector<std::size_t>& ids,
                                       const IsBoundary& is_boundary) {
    std::vector<std::size_t> refined;
    std::vector<std::size_t> last_seen(ids.size(), SIZE_MAX);
    std::size_t seen = 0;  // distinct squares in the present tour
    for (std::size_t begin = 0, next = 0; begin < ids.size();) {
        const bool is_start = begin == starts[next];
        next += is_start ? 1 : 0;
        std::size_t distinct = 0;
        std::size_t repeats = 0;
        std::size_t end = begin;
        for (; end == begin || (end < starts[next] && !is_boundary(end)); ++end) {
            const std::size_t before = std::exchange(last_seen[ids[end]], end);
            if (before == SIZE_MAX || before < begin) {
                ++distinct;
                repeats += !is_start && before < begin && before >= refined.back() ? 1 : 0;
            }
        }
        if (is_start || (repeats >= least_repeats && 4 * repeats > 3 * std::min(distinct, seen))) {
            refined.push_back(begin);
            seen = distinct;
        } else {
            seen += distinct - repeats;
        }
        begin = end;
    }
    refined.push_back(ids.size());
    return refined;
}

}  // namespace

std::vector<std::size_t> tour_starts(const Listing& list) {
    std::vector<Square> sorted = list.squares;
    std::sort(sorted.begin(), sorted.end());
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    if (list.squares.size() < sorted.size() + least_repeats) {
        return {0};
    }
    std::vector<std::size_t> ids;
    ids.reserve(list.squares.size());
    for (const Square square : list.squares) {
        ids.push_back(static_cast<std::size_t>(
            std::lower_bound(sorted.begin(), sorted.end(), square) - sorted.begin()));
    }
    std::vector<std::size_t> starts = refine_starts({0, ids.size()}, ids, [&](std::size_t i) {
        return list.lines[i] > list.lines[i - 1] + 1 ||
               (!list.steps.empty() && list.steps[i] == list.steps[0]);
    });
    starts = refine_starts(starts, ids,
                           [&](std::size_t i) { return list.lines[i] != list.lines[i - 1]; });
    // With a square a line and nothing between the tours, only their length parts them.
    starts = refine_starts(starts, ids, [&](std::size_t i) {
        return ids.size() % sorted.size() == 0 && i % sorted.size() == 0 &&
               list.lines[i] != list.lines[i - 1];
    });
    starts.pop_back();
    return starts;
}

std::vector<Listing> part_tours(Listing list) {
    const std::vector<std::size_t> starts = tour_starts(list);
    std::vector<Listing> tours(starts.size());
    for (std::size_t i = starts.size() - 1; i > 0; --i) {
        const auto move_tail = [&](auto& from, auto& to) {
            if (!from.empty()) {
                to.assign(from.begin() + static_cast<std::ptrdiff_t>(starts[i]), from.end());
                from.resize(starts[i]);
            }
        };
        move_tail(list.squares, tours[i].squares);
        move_tail(list.steps, tours[i].steps);
        move_tail(list.lines, tours[i].lines);
        tours[i].has_coordinates = list.has_coordinates;
    }
    tours[0] = std::move(list);
    return tours;
}

}  // namespace knightgraph::detail
