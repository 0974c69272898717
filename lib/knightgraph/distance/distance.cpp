// Distances on finite boards and stored graphs, and the choice of a method for each.
#include "knightgraph/distance/distance.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "knightgraph/distance/detail/region.hpp"
#include "knightgraph/distance/detail/tile_search.hpp"
#include "knightgraph/distance/field.hpp"
#include "knightgraph/distance/reference.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

using detail::TileSearch;

/// A board up to this size is searched in less time than a cone table takes to make.
constexpr std::int64_t largest_quick_search = std::int64_t{1} << 22;

bool may_use_plane(const Board& board, const Piece& piece, const Control& control) {
    return control.method == Method::automatic && board.is_plain() && !piece.is_rider();
}

bool has_closed_form(const Board& board, const Piece& piece, const Control& control) {
    return may_use_plane(board, piece, control) && piece.is_knight() && board.rows() >= 5 &&
           board.columns() >= 5;
}

/// With both sides at least 5, an edge matters only between a corner and its diagonal neighbour.
std::int64_t closed_form(const Board& board, Square from, Square to) {
    const auto is_corner = [&board](Square square) {
        return (square.x == 0 || square.x == board.columns() - 1) &&
               (square.y == 0 || square.y == board.rows() - 1);
    };
    if (std::abs(from.x - to.x) == 1 && std::abs(from.y - to.y) == 1 &&
        (is_corner(from) || is_corner(to))) {
        return 4;
    }
    return static_cast<std::int64_t>(knight_distance(from, to));
}

detail::Routing route_on_vast_board(const Board& board, Square from, Square to, const Piece& piece,
                                    const Control& control) {
    if (!may_use_plane(board, piece, control) || board.area() <= largest_quick_search) {
        return {};
    }
    return detail::route_within(detail::Region::of(board), from, to, piece, control);
}

std::optional<std::int64_t> unless_unreached(std::int32_t distance) {
    return distance == no_value ? std::nullopt : std::optional<std::int64_t>(distance);
}

void require_vertex(const Graph& graph, Vertex vertex) {
    if (vertex >= num_vertices(graph)) {
        throw InputError("there is no vertex " + std::to_string(vertex) + ": the graph has " +
                         std::to_string(num_vertices(graph)) + ", numbered from 0");
    }
}

}  // namespace

std::optional<std::int64_t> distance(const Board& board, Square from, Square to, const Piece& piece,
                                     const Control& control) {
    board.require(from);
    board.require(to);
    if (has_closed_form(board, piece, control)) {
        return closed_form(board, from, to);
    }
    if (const auto found = route_on_vast_board(board, from, to, piece, control); found.is_decided) {
        if (!found.route) {
            return std::nullopt;
        }
        return static_cast<std::int64_t>(detail::route_length(*found.route));
    }
    if (!detail::searches_by_tiles(board, piece, control.method)) {
        return unless_unreached(detail::DistanceField(board, piece, from, control).at(to));
    }
    const TileSearch search(board, piece, from, to, TileSearch::Keep::nothing, control);
    return search.reached(to) ? std::optional(search.last_level()) : std::nullopt;
}

std::vector<Square> shortest_path(const Board& board, Square from, Square to, const Piece& piece,
                                  const Control& control) {
    board.require(from);
    board.require(to);
    if (has_closed_form(board, piece, control)) {
        return detail::trace_back(board, piece, to, closed_form(board, from, to),
                                  [&](Square square, std::int64_t level) {
                                      control.check();
                                      return closed_form(board, from, square) == level;
                                  });
    }
    if (const auto found = route_on_vast_board(board, from, to, piece, control); found.is_decided) {
        return found.route ? detail::squares_of(*found.route, from) : std::vector<Square>{};
    }
    if (!detail::searches_by_tiles(board, piece, control.method)) {
        return detail::DistanceField(board, piece, from, control).path_to(to);
    }
    const TileSearch search(board, piece, from, to, TileSearch::Keep::paths, control);
    if (!search.reached(to)) {
        return {};
    }
    return detail::trace_back(
        board, piece, to, search.last_level(),
        [&search](Square square, std::int64_t level) { return search.at(square) == level % 4; });
}

Eigen::MatrixXi distance_matrix(const Board& board, Square from, const Piece& piece,
                                const Control& control) {
    board.require(from);
    detail::require_memory(static_cast<double>(board.area()) * sizeof(int) +
                               detail::DistanceField::cost(board, piece, control.method).bytes,
                           "the distance matrix of " + board.name());
    const detail::DistanceField field(board, piece, from, control);
    Eigen::MatrixXi matrix(board.rows(), board.columns());
    std::vector<std::int32_t> buffer;
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        control.check();
        matrix.row(y) =
            Eigen::Map<const Eigen::RowVectorXi>(field.row(y, buffer).data(), board.columns());
    }
    return matrix;
}

std::optional<std::int64_t> distance(const Graph& graph, Vertex from, Vertex to,
                                     const Control& control) {
    require_vertex(graph, from);
    require_vertex(graph, to);
    return unless_unreached(detail::plain_distances(graph, from, control)[to]);
}

std::vector<Vertex> shortest_path(const Graph& graph, Vertex from, Vertex to,
                                  const Control& control) {
    require_vertex(graph, from);
    require_vertex(graph, to);
    const std::vector<std::int32_t> left = detail::plain_distances(graph, to, control);
    if (left[from] == no_value) {
        return {};
    }
    std::vector<Vertex> path{from};
    while (path.back() != to) {
        const auto around = adjacent_vertices(path.back(), graph);
        path.push_back(*std::find_if(around.first, around.second,
                                     [&](Vertex next) { return left[next] < left[path.back()]; }));
    }
    return path;
}

Eigen::MatrixXi distance_matrix(const Graph& graph, Vertex from, const Control& control) {
    require_vertex(graph, from);
    return detail::board_shaped(origin(graph).board, detail::plain_distances(graph, from, control));
}

}  // namespace knightgraph
