// The shapes whose sides are linear in those of the board.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "knightgraph/formula/syntax.hpp"
#include "knightgraph/proof/linear.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph::detail::proof {

/// A convex part of the m x n board. Its forms are in m, n, column and row, in that order.
struct Polygon {
    std::string name{};  ///< empty for the whole board
    /// At least 0 on the squares. The board's own sides are not among them.
    std::vector<Linear> borders{};
    /// What m and n must meet if there is to be any square.
    std::vector<Congruence> sides{};

    /// The borders and the board's own sides, for a cell; all are at least 0 if it is a square.
    std::vector<Polynomial> bounds_at(const Polynomial& m, const Polynomial& n,
                                      const Polynomial& column, const Polynomial& row) const;
};

/// The cells at which a condition on rows, columns, column and row is true. Empty unless they are
/// those that meet some linear inequalities.
std::optional<Polygon> polygon_of(const Expr& condition, const Control& control);
Polygon triangle_polygon();
Polygon hexagon_polygon();

}  // namespace knightgraph::detail::proof
