// Eigenvalues and eigenvectors of a graph's matrices, and the exact algebra that goes with them.
//
// Each function takes a board and a piece, and then splits the matrix by their symmetries, or
// a stored graph. Method::reference gives the whole dense matrix to Eigen or
// FLINT. Work that cannot fit in memory, or in about a day, throws LimitError before it starts.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/graph/graph.hpp"
#include "knightgraph/graph/matrices.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph {

struct SpectrumOptions {
    MatrixKind matrix = MatrixKind::adjacency;
    /// If positive, only this many of the largest eigenvalues, repeats counted, and any further
    /// repeats of the last.
    std::int64_t top = 0;
    /// The same for the smallest. At most one of the two may be given.
    std::int64_t bottom = 0;
};

struct Eigenvalue {
    /// Good to 12 significant digits, and rounded to 17 decimals if it is under 1e-6 in size.
    double value = 0;
    std::int64_t multiplicity = 0;
};

/// The distinct eigenvalues, largest first. Let B be the largest degree, twice that for the
/// Laplacian, and 2 for the normalized matrix. Two eigenvalues count as one if they differ by at
/// most 1e-15 B, and one within 1e-13 B of 0 counts as 0; on a torus without holes the closed form
/// is finer still. characteristic_polynomial and nullity have exact multiplicities.
std::vector<Eigenvalue> spectrum(const Board& board, const Piece& piece = {},
                                 const SpectrumOptions& options = {}, const Control& control = {});
std::vector<Eigenvalue> spectrum(const Graph& graph, const SpectrumOptions& options = {},
                                 const Control& control = {});

struct Eigenvector {
    double value = 0;
    /// In the board's shape: entry (y, x), and NaN at a hole.
    Eigen::MatrixXd entries;
};

/// Orthonormal eigenvectors, one for each repeat of each eigenvalue that spectrum gives, in its
/// order. The first entry of each that is not nearly 0 is positive. The basis of a repeated
/// eigenvalue's space depends on the method.
std::vector<Eigenvector> eigenvectors(const Board& board, const Piece& piece = {},
                                      const SpectrumOptions& options = {},
                                      const Control& control = {});
std::vector<Eigenvector> eigenvectors(const Graph& graph, const SpectrumOptions& options = {},
                                      const Control& control = {});

/// A monic polynomial that is irreducible over the integers, and its power in a product.
struct Factor {
    std::vector<Integer> coefficients;  ///< the constant first
    std::int64_t multiplicity = 0;

    friend bool operator==(const Factor&, const Factor&) = default;
};

/// det(xI - M), exactly, with the factors in order of degree. Throws InputError for the normalized
/// matrix, whose polynomial is not over the integers.
std::vector<Factor> characteristic_polynomial(const Board& board, const Piece& piece = {},
                                              MatrixKind matrix = MatrixKind::adjacency,
                                              const Control& control = {});
std::vector<Factor> characteristic_polynomial(const Graph& graph,
                                              MatrixKind matrix = MatrixKind::adjacency,
                                              const Control& control = {});

/// `x^4 - 3*x^2 + 1`, from coefficients with the constant first.
std::string polynomial_text(std::span<const Integer> coefficients);
/// `x^3 * (x - 2) * (x^2 - 2)^2`.
std::string to_string(std::span<const Factor> factors);

/// The multiplicity of the adjacency eigenvalue 0, exactly.
std::int64_t nullity(const Board& board, const Piece& piece = {}, const Control& control = {});
std::int64_t nullity(const Graph& graph, const Control& control = {});

/// 0 if the graph is disconnected.
Integer spanning_trees(const Board& board, const Piece& piece = {}, const Control& control = {});
Integer spanning_trees(const Graph& graph, const Control& control = {});

/// The walks of `length` moves that end where they start: the trace of that power of the adjacency
/// matrix. Throws InputError for a negative length.
Integer closed_walks(const Board& board, const Piece& piece, std::int64_t length,
                     const Control& control = {});
Integer closed_walks(const Graph& graph, std::int64_t length, const Control& control = {});

// The same of any simple undirected Boost.Graph graph, which converts to a CompactGraph. An
// eigenvector is one row, with an entry for each vertex.
std::vector<Eigenvalue> spectrum(const CompactGraph& graph, const SpectrumOptions& options = {},
                                 const Control& control = {});
std::vector<Eigenvector> eigenvectors(const CompactGraph& graph,
                                      const SpectrumOptions& options = {},
                                      const Control& control = {});
std::vector<Factor> characteristic_polynomial(const CompactGraph& graph,
                                              MatrixKind matrix = MatrixKind::adjacency,
                                              const Control& control = {});
std::int64_t nullity(const CompactGraph& graph, const Control& control = {});
Integer spanning_trees(const CompactGraph& graph, const Control& control = {});
Integer closed_walks(const CompactGraph& graph, std::int64_t length, const Control& control = {});

}  // namespace knightgraph
