// Fitting a polynomial or a quasi-polynomial in two variables.
//
// The last rows and columns are held back. For each period p and degree d, smallest block first, a
// polynomial of degree d in each variable is interpolated for every pair of residues, on the last
// block of side p(d+1) before them. The threshold is the corner of the largest quadrant of the grid
// in which the form is right. Cost: d operations a term for each form that is tried.
#include <algorithm>
#include <utility>

#include "knightgraph/guess/detail/fit.hpp"
#include "knightgraph/support/division.hpp"

namespace knightgraph::detail {
namespace {

/// The terms, by place: `terms[i][j]` is the value at first + (i, j).
struct TermGrid {
    const std::vector<std::vector<FitTerm>>& terms;
    GridPoint first;
    GridPoint sides;
    /// The rows and columns that a fit may see.
    GridPoint seen;
};

/// Through `size` x `size` terms, `step` apart, from the place `corner`.
std::optional<GridPolynomial> interpolate_block(const TermGrid& grid, GridPoint corner,
                                                std::int64_t size, std::int64_t step) {
    std::vector<algebra::Polynomial> columns;
    std::vector<Rational> values(size);
    for (std::int64_t j = 0; j < size; ++j) {
        for (std::int64_t i = 0; i < size; ++i) {
            const FitTerm& term = grid.terms[corner[0] + i * step][corner[1] + j * step];
            if (!term) {
                return std::nullopt;
            }
            values[i] = *term;
        }
        columns.push_back(algebra::Polynomial::through(values, grid.first[0] + corner[0], step));
    }
    GridPolynomial coefficients;
    for (std::int64_t power = 0; power < size; ++power) {
        for (std::int64_t j = 0; j < size; ++j) {
            values[j] = columns[j][power];
        }
        coefficients.push_back(
            algebra::Polynomial::through(values, grid.first[1] + corner[1], step));
    }
    return coefficients;
}

std::size_t class_of(const TermGrid& grid, GridPoint place, std::int64_t period) {
    return floor_mod(grid.first[0] + place[0], period) * period +
           floor_mod(grid.first[1] + place[1], period);
}

bool is_right_at(const TermGrid& grid, const GridFit& fit, GridPoint place) {
    const GridPolynomial& polynomial = fit.residues[class_of(grid, place, fit.period)];
    Rational value = 0;
    for (std::size_t power = polynomial.size(); power-- > 0;) {
        value = value * (grid.first[0] + place[0]) + polynomial[power].at(grid.first[1] + place[1]);
    }
    const FitTerm& term = grid.terms[place[0]][place[1]];
    return term && *term == value;
}

/// The places, by rows, where the form is wrong.
std::vector<GridPoint> misses(const TermGrid& grid, const GridFit& fit) {
    std::vector<GridPoint> result;
    for (std::int64_t i = 0; i < grid.sides[0]; ++i) {
        for (std::int64_t j = 0; j < grid.sides[1]; ++j) {
            if (!is_right_at(grid, fit, {i, j})) {
                result.push_back({i, j});
            }
        }
    }
    return result;
}

/// The corner, no later than `latest`, of the largest quadrant that is clear of the misses.
std::optional<GridPoint> clear_corner(const std::vector<GridPoint>& missed, GridPoint latest,
                                      GridPoint sides) {
    std::optional<GridPoint> best;
    const auto area = [&](GridPoint at) { return (sides[0] - at[0]) * (sides[1] - at[1]); };
    for (std::int64_t row = 0; row <= latest[0]; ++row) {
        GridPoint corner{row, 0};
        for (const GridPoint& at : missed) {
            corner[1] = at[0] >= row ? std::max(corner[1], at[1] + 1) : corner[1];
        }
        if (corner[1] <= latest[1] && (!best || area(corner) > area(*best))) {
            best = corner;
        }
    }
    return best;
}

std::optional<GridFit> try_form(const TermGrid& grid, std::int64_t size, std::int64_t period) {
    const GridPoint block{grid.seen[0] - size * period, grid.seen[1] - size * period};
    GridFit fit;
    fit.period = period;
    fit.residues.resize(period * period);
    for (std::int64_t index = 0; index < period * period; ++index) {
        const GridPoint corner{block[0] + index / period, block[1] + index % period};
        std::optional<GridPolynomial> polynomial = interpolate_block(grid, corner, size, period);
        if (!polynomial) {
            return std::nullopt;
        }
        fit.residues[class_of(grid, corner, period)] = std::move(*polynomial);
    }
    // Most wrong forms fail at the far corner, which spares the pass over the whole grid.
    if (!is_right_at(grid, fit, {grid.sides[0] - 1, grid.sides[1] - 1})) {
        return std::nullopt;
    }
    fit.exceptions = misses(grid, fit);
    // The far half of both sides lies in a narrow cone, where even distance(x,y) has a simple form.
    const GridPoint latest{std::min(block[0], grid.sides[0] / 4),
                           std::min(block[1], grid.sides[1] / 4)};
    const std::optional<GridPoint> corner = clear_corner(fit.exceptions, latest, grid.sides);
    if (!corner) {
        return std::nullopt;
    }
    for (GridPoint& at : fit.exceptions) {
        at = {at[0] + grid.first[0], at[1] + grid.first[1]};
    }
    const auto [row, column] = *corner;
    fit.threshold = {grid.first[0] + row, grid.first[1] + column};
    fit.confirmed = (grid.sides[0] - row) * (grid.sides[1] - column) -
                    (grid.seen[0] - row) * (grid.seen[1] - column);
    return fit;
}

}  // namespace

std::optional<GridFit> fit_grid(const std::vector<std::vector<FitTerm>>& terms, GridPoint first,
                                const Control& control) {
    if (terms.size() < min_fit_terms || terms.front().size() < min_fit_terms) {
        return std::nullopt;
    }
    const GridPoint sides{std::ssize(terms), std::ssize(terms.front())};
    const GridPoint held_back{sides[0] / 4, sides[1] / 4};
    const TermGrid grid{terms, first, sides, {sides[0] - held_back[0], sides[1] - held_back[1]}};
    // Two held-back rows and columns of every residue class, so that no class goes untested.
    const std::int64_t periods = std::min({max_grid_period, held_back[0] / 2, held_back[1] / 2});
    const auto max_size = static_cast<std::int64_t>(max_fit_degree + 1);
    for (std::int64_t side = 1; side <= std::min(grid.seen[0], grid.seen[1]); ++side) {
        for (std::int64_t period = 1; period <= periods; ++period) {
            control.check();
            if (side % period != 0 || side / period > max_size) {
                continue;
            }
            if (std::optional<GridFit> fit = try_form(grid, side / period, period)) {
                return fit;
            }
        }
    }
    return std::nullopt;
}

}  // namespace knightgraph::detail
