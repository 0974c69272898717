// A matrix in the shape of a board, as the rows of a bare table.
#pragma once

#include <vector>

#include "knightgraph/graph/matrices.hpp"
#include "knightgraph/io/table_writer.hpp"

namespace knight {

/// Row y = 0 first; no_value is an empty cell.
inline void write_matrix_rows(const Eigen::MatrixXi& matrix,
                              knightgraph::detail::TableWriter& table) {
    using knightgraph::Value;
    std::vector<knightgraph::detail::Cell> cells(static_cast<std::size_t>(matrix.cols()));
    for (Eigen::Index y = 0; y < matrix.rows(); ++y) {
        for (Eigen::Index x = 0; x < matrix.cols(); ++x) {
            cells[static_cast<std::size_t>(x)] =
                matrix(y, x) == knightgraph::no_value ? Value() : Value(matrix(y, x));
        }
        table.row(cells);
    }
}

}  // namespace knight
