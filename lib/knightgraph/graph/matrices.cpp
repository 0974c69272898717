#include "knightgraph/graph/matrices.hpp"

#include <boost/range/iterator_range.hpp>
#include <cmath>
#include <limits>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

Eigen::MatrixXi blank_matrix(const Board& board) {
    detail::require_memory(static_cast<double>(board.area()) * sizeof(int),
                           "the degree matrix of " + board.name());
    return Eigen::MatrixXi::Constant(board.rows(), board.columns(), no_value);
}

/// Calls set(row, column, value) for every entry that is not zero.
template <typename Set>
void for_each_entry(const Graph& graph, MatrixKind kind, const Set& set) {
    const auto degree = [&](Vertex v) { return static_cast<double>(boost::degree(v, graph)); };
    for (Vertex v = 0; v < boost::num_vertices(graph); ++v) {
        if (kind != MatrixKind::adjacency && degree(v) > 0) {
            set(v, v, kind == MatrixKind::laplacian ? degree(v) : 1.0);
        }
        for (const Vertex w : boost::make_iterator_range(boost::adjacent_vertices(v, graph))) {
            if (kind == MatrixKind::normalized) {
                set(w, v, -1 / std::sqrt(degree(v) * degree(w)));
            } else {
                set(w, v, kind == MatrixKind::adjacency ? 1.0 : -1.0);
            }
        }
    }
}

}  // namespace

Eigen::MatrixXi degree_matrix(const Graph& graph) {
    Eigen::MatrixXi degrees = blank_matrix(origin(graph).board);
    for (Vertex v = 0; v < boost::num_vertices(graph); ++v) {
        degrees(graph[v].y, graph[v].x) = static_cast<int>(boost::degree(v, graph));
    }
    return degrees;
}

Eigen::MatrixXi degree_matrix(const Board& board, const Piece& piece, const Control& control) {
    if (control.method == Method::reference) {
        return degree_matrix(knight_graph(board, piece, control));
    }
    Eigen::MatrixXi degrees = blank_matrix(board);
    const detail::Neighbours neighbours(board, piece);
    std::uint64_t done = 0;
    for (Square square; square.x < board.columns(); ++square.x) {
        for (square.y = 0; square.y < board.rows(); ++square.y) {
            if (++done % (1U << 20U) == 0) {
                control.report("counting moves", done, static_cast<std::uint64_t>(board.area()));
            }
            if (board.contains(square)) {
                degrees(square.y, square.x) = static_cast<int>(neighbours.degree(square));
            }
        }
    }
    return degrees;
}

Eigen::SparseMatrix<double> sparse_matrix(const Graph& graph, MatrixKind kind) {
    const auto size = static_cast<Eigen::Index>(boost::num_vertices(graph));
    const std::size_t entries = boost::num_vertices(graph) + 2 * boost::num_edges(graph);
    if (entries > std::numeric_limits<int>::max()) {
        throw LimitError("a sparse matrix holds under 2^31 entries; choose a smaller board");
    }
    detail::require_memory(12 * static_cast<double>(entries),
                           "the sparse matrix of " + origin(graph).board.name());
    std::vector<int> room(boost::num_vertices(graph));
    for_each_entry(graph, kind, [&](Vertex, Vertex column, double) { ++room[column]; });
    Eigen::SparseMatrix<double> matrix(size, size);
    matrix.reserve(room);
    for_each_entry(graph, kind, [&](Vertex row, Vertex column, double value) {
        matrix.insert(static_cast<Eigen::Index>(row), static_cast<Eigen::Index>(column)) = value;
    });
    matrix.makeCompressed();
    return matrix;
}

Eigen::MatrixXd dense_matrix(const Graph& graph, MatrixKind kind) {
    const auto size = static_cast<Eigen::Index>(boost::num_vertices(graph));
    detail::require_memory(8 * std::pow(static_cast<double>(size), 2),
                           "the dense matrix of " + origin(graph).board.name());
    Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(size, size);
    for_each_entry(graph, kind, [&](Vertex row, Vertex column, double value) {
        matrix(static_cast<Eigen::Index>(row), static_cast<Eigen::Index>(column)) = value;
    });
    return matrix;
}

}  // namespace knightgraph
