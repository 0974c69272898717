// Distances and shortest paths: between two squares, from one square to all, and over all pairs.
//
// Each function picks its method from the board and `control.method`, throws InputError for a
// square that is not on the board, and throws LimitError for work that cannot fit. Those that take
// a stored Graph always use Boost.Graph's breadth-first search; `as_graph` makes one of any graph.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/graph/graph.hpp"
#include "knightgraph/graph/matrices.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph {

/// A board without end: the whole plane, or the squares with x,y >= 0. It takes no rider.
enum class Unbounded { plane, quadrant };

/// A part of the infinite board, such as a half-plane or a wedge. Paths land only on its squares.
/// Since it is known only by this test, a search may throw LimitError without an answer.
struct InfiniteShape {
    std::function<bool(Square)> is_square;
};

/// The knight's distance on the infinite board, in constant time, for any two squares.
std::uint64_t knight_distance(Square from, Square to);

/// The fewest moves; empty if `to` cannot be reached.
std::optional<std::int64_t> distance(const Board& board, Square from, Square to,
                                     const Piece& piece = {}, const Control& control = {});
std::optional<Integer> distance(Unbounded board, Square from, Square to, const Piece& piece = {},
                                const Control& control = {});
std::optional<std::int64_t> distance(const InfiniteShape& shape, Square from, Square to,
                                     const Piece& piece = {}, const Control& control = {});
std::optional<std::int64_t> distance(const Graph& graph, Vertex from, Vertex to,
                                     const Control& control = {});

/// A shortest path with both of its ends; empty if there is none. Where there are several, the
/// method may decide which.
std::vector<Square> shortest_path(const Board& board, Square from, Square to,
                                  const Piece& piece = {}, const Control& control = {});
std::vector<Square> shortest_path(Unbounded board, Square from, Square to, const Piece& piece = {},
                                  const Control& control = {});
std::vector<Square> shortest_path(const InfiniteShape& shape, Square from, Square to,
                                  const Piece& piece = {}, const Control& control = {});
std::vector<Vertex> shortest_path(const Graph& graph, Vertex from, Vertex to,
                                  const Control& control = {});

/// The distance to every square, in the board's shape: entry (y, x), or no_value for a hole and
/// for a square that cannot be reached.
Eigen::MatrixXi distance_matrix(const Board& board, Square from, const Piece& piece = {},
                                const Control& control = {});
Eigen::MatrixXi distance_matrix(const Graph& graph, Vertex from, const Control& control = {});

/// What the distances between all pairs of squares add up to.
struct DistanceSummary {
    /// `pairs[d]` unordered pairs of distinct squares are d moves apart, so `pairs[0]` is 0.
    std::vector<std::uint64_t> pairs;
    std::uint64_t unreachable_pairs = 0;
    /// Each square's greatest distance, in the board's shape. It is no_value at a hole, and
    /// everywhere on a disconnected board.
    Eigen::MatrixXi eccentricities;
    /// These are empty on a disconnected board, and the mean is on a single square too.
    std::optional<std::int64_t> diameter;
    std::optional<std::int64_t> radius;
    std::optional<Integer> wiener;
    std::optional<Rational> mean_distance;
};

DistanceSummary distance_summary(const Board& board, const Piece& piece = {},
                                 const Control& control = {});
DistanceSummary distance_summary(const Graph& graph, const Control& control = {});
/// For any Boost.Graph graph, by the bit-parallel search. Its eccentricities are one row.
DistanceSummary distance_summary(const CompactGraph& graph, const Control& control = {});

/// The `eccentricities` of distance_summary.
Eigen::MatrixXi eccentricity_matrix(const Board& board, const Piece& piece = {},
                                    const Control& control = {});
Eigen::MatrixXi eccentricity_matrix(const Graph& graph, const Control& control = {});

}  // namespace knightgraph
