// Counts of tours, paths and cycles on a board, and the longest of them: by the frontier engine,
// and plainly, by following every path.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "knightgraph/frontier/family.hpp"
#include "knightgraph/graph/graph.hpp"
#include "knightgraph/invariant/plan.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knightgraph::detail {

/// Which routes are counted. None repeats a square.
struct RouteKind {
    enum Form {
        cycle,          ///< with no start and no direction
        path,           ///< with no direction; a lone square is one only if it is a tour
        directed_path,  ///< a lone square is one
    };
    Form form = cycle;
    bool is_tour = true;
    // These three are for directed paths.
    std::optional<Square> from{};
    std::optional<Square> to{};             ///< only with `from`
    std::optional<std::int64_t> squares{};  ///< only with `from` alone
    /// Not with `from`.
    bool up_to_symmetry = false;
};

Plan<Integer> plan_route_count(const Board& board, const Piece& piece, const RouteKind& kind,
                               const Control& control);

/// The moves of a longest cycle or path; empty if there is no cycle.
Plan<std::optional<std::int64_t>> plan_longest_route(const Board& board, const Piece& piece,
                                                     bool closed, const Control& control);
/// The moves of one, between vertices in row order; none if there is no cycle, or no move.
std::vector<std::pair<Vertex, Vertex>> longest_route_moves(const Board& board, const Piece& piece,
                                                           bool closed, const Control& control);

/// The routes of a kind, of any length and with no symmetry, as the engine's family. If their two
/// ends are given, they must differ.
std::unique_ptr<frontier::Family> route_family(const Board& board, const RouteKind& kind);
/// The paths or the cycles of any length.
RouteKind any_route(bool closed);

// The same on the stored graph.
Integer count_routes_plainly(const Board& board, const Piece& piece, const RouteKind& kind,
                             const Control& control);
std::optional<std::int64_t> longest_route_plainly(const Board& board, const Piece& piece,
                                                  bool closed, const Control& control);
Cost plain_route_cost(const Board& board, const Piece& piece, const RouteKind& kind);

/// The frontier engine alone, with no argument from colours and no cheaper way. For the tests.
Integer count_routes_by_frontier(const Board& board, const Piece& piece, const RouteKind& kind,
                                 const Control& control);

}  // namespace knightgraph::detail
