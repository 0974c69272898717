// Counting tours: plainly, by a frontier dynamic program, and what each costs.
#pragma once

#include "knightgraph/graph/graph.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knightgraph::detail {

enum class Counted {
    cycles,  ///< undirected
    paths,   ///< directed
};

/// A step is about a nanosecond.
struct CountCost {
    double steps = 0;
    double bytes = 0;
};

/// Follows every path of the stored graph.
Integer count_by_backtracking(const Graph& graph, Counted what, const Control& control);
CountCost backtracking_cost(const Board& board, const Piece& piece, Counted what);

/// The most squares that a frontier may hold.
inline constexpr int max_tour_frontier = 25;

/// Sweeps along the board. Throws LimitError if the frontier is wider than max_tour_frontier.
Integer count_by_frontier(const Board& board, const Piece& piece, Counted what,
                          const Control& control);

/// The order of a sweep, and a bound on the squares in its frontier.
struct TourSweep {
    bool by_columns = false;
    double width = 0;
};
TourSweep plan_sweep(const Board& board, const Piece& piece);

/// 0 if a quick argument excludes a tour, and otherwise the cheaper of the two counts.
Integer count_tours(const Board& board, const Piece& piece, Counted what, const Control& control);
CountCost counting_cost(const Board& board, const Piece& piece, Counted what);

}  // namespace knightgraph::detail
