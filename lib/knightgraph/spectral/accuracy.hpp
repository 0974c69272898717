// Eigenvalues with all their digits, and how far they can be trusted.
#pragma once

#include <vector>

#include "knightgraph/spectral/spectrum.hpp"

namespace knightgraph::detail::spectral {

/// As spectrum, but the smallest values keep all their digits, for sums of reciprocals.
std::vector<Eigenvalue> unrounded_spectrum(const Board& board, const Piece& piece,
                                           const SpectrumOptions& options, const Control& control);

/// A unit in the twelfth significant digit, the last that is printed; 0 for 0.
double twelfth_digit(double value);

/// An interval of this radius about one of those values holds the true eigenvalue and the printed
/// one, if no degree is above `degree`. It holds 0 only if the value is 0.
double eigenvalue_error(double value, MatrixKind matrix, double degree);

}  // namespace knightgraph::detail::spectral
