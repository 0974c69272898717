// Exact fitting of forms to terms. It knows nothing of graphs or formulas.
//
// The last terms are held back. A form is fitted to the terms just before them, must then predict
// every one of them, and is followed backwards to the threshold from which it holds. A form that
// holds on less than half of the terms is no fit: any sequence looks simple on a short stretch.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "knightgraph/algebra/recurrence.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph::detail {

/// Empty where the formula is undefined.
using FitTerm = std::optional<Rational>;

inline constexpr std::size_t min_fit_terms = 8;
inline constexpr std::size_t max_fit_period = 60;
inline constexpr std::size_t max_fit_degree = 16;

/// Of so many terms, a third is held back if the form allows it, and never fewer than this.
inline std::size_t fewest_held_back(std::size_t terms) {
    return std::max<std::size_t>(4, terms / 8);
}

/// A sequence whose generating function is rational, as polynomials and quasi-polynomials are too.
struct SequenceFit {
    /// The sum of a(n) x^(n - defined_from) over n >= defined_from, in lowest terms. Its bottom is
    /// 1 - c1 x - ... - cr x^r for the least recurrence a(n) = c1 a(n-1) + ... + cr a(n-r).
    algebra::Series series{0};
    /// The form gives a(n) from here on, and so the recurrence holds from `threshold + order()`.
    std::int64_t threshold = 0;
    /// Empty unless the form is a polynomial or a quasi-polynomial.
    std::optional<algebra::QuasiPolynomial> closed;
    /// The n below the threshold where the quasi-polynomial is not a(n), or, if there is none, the
    /// n at which the recurrence is defined and false.
    std::vector<std::int64_t> exceptions;
    /// The index from which every term is defined.
    std::int64_t defined_from = 0;
    /// How many of the last terms the fit never saw.
    std::size_t confirmed = 0;

    std::size_t order() const { return series.bottom().size() - 1; }
};

/// `terms` are a(first), a(first + 1), and so on.
std::optional<SequenceFit> fit_sequence(std::span<const FitTerm> terms, std::int64_t first,
                                        const Control& control = {});

/// a(n) = top(n) / bottom(n).
struct QuotientFit {
    /// A polynomial or a quasi-polynomial. Its threshold and exceptions are those of the quotient.
    SequenceFit top;
    algebra::Polynomial bottom;
};

inline constexpr std::size_t max_bottom_degree = 8;

std::optional<QuotientFit> fit_quotient(std::span<const FitTerm> terms, std::int64_t first,
                                        const Control& control = {});

using GridPoint = std::array<std::int64_t, 2>;

inline constexpr std::int64_t max_grid_period = 4;

/// A polynomial in u and v. Entry i is the coefficient of u^i, a polynomial in v.
using GridPolynomial = std::vector<algebra::Polynomial>;

/// A polynomial for each pair of residues of the two variables.
struct GridFit {
    std::int64_t period = 1;
    /// Entry (u mod period) * period + (v mod period).
    std::vector<GridPolynomial> residues;
    /// It holds where both variables are at least these.
    GridPoint threshold{};
    std::vector<GridPoint> exceptions;
    /// How many terms, in the last rows and columns, the fit never saw.
    std::size_t confirmed = 0;
};

/// terms[i][j] is a(first[0] + i, first[1] + j); the rows are of one length.
std::optional<GridFit> fit_grid(const std::vector<std::vector<FitTerm>>& terms, GridPoint first,
                                const Control& control = {});

/// (slopes[0] u + slopes[1] v + constant) / divisor, plus a lift.
struct LinearPiece {
    GridPoint slopes{};
    std::int64_t constant = 0;
    std::int64_t divisor = 1;
    /// If there are lifts, one for each residue of form[0] u + form[1] v modulo their number.
    std::vector<std::int64_t> lifts{};
    GridPoint form{};
};

/// `sign` times the greatest of the pieces, rounded up to an integer of the right parity.
struct PiecewiseFit {
    std::int64_t sign = 1;
    std::vector<LinearPiece> pieces;
    /// If given, every value differs from this by an even number.
    std::optional<LinearPiece> parity;
    /// It holds where both variables are at least these, but for a few special points.
    GridPoint threshold{};
    std::vector<std::pair<GridPoint, std::int64_t>> special;
    /// The points below the threshold where it is wrong.
    std::vector<GridPoint> exceptions;
    std::size_t confirmed = 0;
};

/// As fit_grid, on the points at which `in_domain` is true.
std::optional<PiecewiseFit> fit_piecewise(const std::vector<std::vector<FitTerm>>& terms,
                                          GridPoint first,
                                          const std::function<bool(GridPoint)>& in_domain,
                                          const Control& control = {});

}  // namespace knightgraph::detail
