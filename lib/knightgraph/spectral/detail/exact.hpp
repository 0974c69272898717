// What the exact methods take from algebra/, and the dense matrix of their plain definitions.
// Include this last: flint.h defines `ulong` and `slong`.
#pragma once

#include "knightgraph/graph/matrices.hpp"
// The order matters.
#include "knightgraph/algebra/modular.hpp"
// This needs the header above.
#include <flint/fmpz_mat.h>

namespace knightgraph::detail::spectral {

using algebra::Field, algebra::Primes, algebra::Residue, algebra::Residues, algebra::ResidueSum;
using algebra::FlintInteger, algebra::FlintValue, algebra::from_flint, algebra::from_residues;

/// The first `size` rows and columns of the adjacency matrix or the Laplacian.
struct FlintMatrix : FlintValue<fmpz_mat_struct> {
    FlintMatrix(const Graph& graph, MatrixKind kind, std::size_t size)
        : FlintValue(fmpz_mat_clear, fmpz_mat_init, static_cast<slong>(size),
                     static_cast<slong>(size)) {
        const Eigen::SparseMatrix<double> matrix = sparse_matrix(graph, kind);
        const auto end = static_cast<Eigen::Index>(size);
        for (Eigen::Index column = 0; column < end; ++column) {
            for (Eigen::SparseMatrix<double>::InnerIterator entry(matrix, column); entry; ++entry) {
                if (entry.row() < end) {
                    fmpz_set_d(fmpz_mat_entry(get(), entry.row(), column), entry.value());
                }
            }
        }
    }
};

}  // namespace knightgraph::detail::spectral
