// Shortest paths on a part of the infinite board, of which only a test of each square is known.
//
// A* (Hart, Nilsson and Raphael, 1968, doi:10.1109/TSSC.1968.300136) tries squares in the order of
// the moves made plus a lower bound on those left: the distance on the whole plane. Among equals it
// takes the farthest on, so where the shape is not in the way it walks straight to the goal. Two
// searches take turns, one from each end, since either end may be the one that is shut in.
#include <fmt/format.h>

#include <algorithm>
#include <boost/functional/hash.hpp>
#include <queue>
#include <tuple>
#include <unordered_map>

#include "knightgraph/distance/distance.hpp"
#include "knightgraph/distance/plane.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

/// The moves that one search may try: about a second, and 200 MB.
constexpr std::int64_t max_tried_moves = std::int64_t{1} << 22;
/// Within this, no square that a search can reach overflows.
constexpr std::int64_t max_shaped_coordinate = std::int64_t{1} << 61;

using LowerBound = std::function<std::int64_t(detail::Offset)>;

class GuidedSearch {
public:
    GuidedSearch(const InfiniteShape& shape, const Piece& piece, const LowerBound& least_moves,
                 Square from, Square to)
        : shape_(shape), moves_(piece.moves()), least_moves_(least_moves), to_(to) {
        open_.push({0, 0, 0, from});
    }

    /// Settles one more square. False once the goal is settled, or nothing is left to try.
    bool advance() {
        while (!open_.empty()) {
            const Candidate next = open_.top();
            open_.pop();
            if (settled_.contains(next.square) || !shape_.is_square(next.square)) {
                continue;
            }
            settled_.emplace(next.square, next);
            for (std::uint32_t move = 0; move < moves_.size(); ++move) {
                const Square square = next.square + moves_[move];
                const std::int64_t left = least_moves_(detail::offset_between(square, to_));
                open_.push({next.made + 1 + left, next.made + 1, move, square});
            }
            return next.square != to_;
        }
        return false;
    }

    /// From the goal back to the start; empty if the goal was not reached.
    std::vector<Square> path_back() const {
        std::vector<Square> path;
        for (auto at = settled_.find(to_); at != settled_.end();
             at = settled_.find(at->first - moves_[at->second.last_move])) {
            path.push_back(at->first);
            if (at->second.made == 0) {
                break;
            }
        }
        return path;
    }

private:
    struct Candidate {
        std::int64_t least_total = 0;
        std::int32_t made = 0;
        std::uint32_t last_move = 0;
        Square square;

        /// The greatest is tried first.
        friend bool operator<(const Candidate& a, const Candidate& b) {
            return std::tie(b.least_total, a.made, a.square) <
                   std::tie(a.least_total, b.made, b.square);
        }
    };
    struct Hash {
        std::size_t operator()(Square square) const {
            return boost::hash_value(std::pair(square.x, square.y));
        }
    };

    const InfiniteShape& shape_;
    std::span<const Square> moves_;
    const LowerBound& least_moves_;
    Square to_;
    std::priority_queue<Candidate> open_;
    std::unordered_map<Square, Candidate, Hash> settled_;
};

/// The distance on the plane where a proved table may be used, else what the longest leap allows.
LowerBound lower_bound_of(const Piece& piece, const Control& control) {
    using namespace detail;
    if (const auto metric =
            control.method == Method::automatic ? plane_metric(piece, control) : std::nullopt) {
        return [metric](Offset left) { return static_cast<std::int64_t>(*metric->distance(left)); };
    }
    return [reach = piece.reach()](Offset left) {
        return static_cast<std::int64_t>(
            (std::max(magnitude(left.x), magnitude(left.y)) + reach - 1) / reach);
    };
}

}  // namespace

std::vector<Square> shortest_path(const InfiniteShape& shape, Square from, Square to,
                                  const Piece& piece, const Control& control) {
    for (const Square end : {from, to}) {
        if (std::max(detail::magnitude(end.x), detail::magnitude(end.y)) > max_shaped_coordinate) {
            throw LimitError(fmt::format(
                "the square {} is too far for a shape; keep each coordinate within 2^61",
                to_string(end)));
        }
        if (!shape.is_square(end)) {
            throw InputError(
                fmt::format("the square {} is outside the shape; choose another", to_string(end)));
        }
    }
    const auto on_plane = distance(Unbounded::plane, from, to, piece, control);
    if (!on_plane) {
        return {};
    }
    const std::int64_t most_settled = max_tried_moves / std::ssize(piece.moves());
    if (*on_plane >= most_settled) {
        throw LimitError(fmt::format(
            "within a shape, paths of {} are followed for under {} moves; choose nearer squares",
            piece.name(), most_settled));
    }
    const LowerBound least_moves = lower_bound_of(piece, control);
    GuidedSearch forward(shape, piece, least_moves, from, to);
    GuidedSearch backward(shape, piece, least_moves, to, from);
    for (std::int64_t settled = 0; settled < most_settled; ++settled) {
        control.check();
        if (!backward.advance()) {
            return backward.path_back();
        }
        if (!forward.advance()) {
            std::vector<Square> path = forward.path_back();
            std::ranges::reverse(path);
            return path;
        }
    }
    throw LimitError(fmt::format(
        "a search of {} squares of the shape did not settle whether {} reaches {}; give a finite "
        "board",
        2 * most_settled, to_string(from), to_string(to)));
}

std::optional<std::int64_t> distance(const InfiniteShape& shape, Square from, Square to,
                                     const Piece& piece, const Control& control) {
    const std::vector<Square> path = shortest_path(shape, from, to, piece, control);
    return path.empty() ? std::nullopt : std::optional(std::ssize(path) - 1);
}

}  // namespace knightgraph
