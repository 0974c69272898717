// The random knight, which picks each of its moves with equal chance, and the graph as a network of
// 1 ohm resistors. Results are exact.
//
// Method::reference solves the defining equations with FLINT's dense solver. Squares must be on the
// board, and the caller has seen to the cost.
#pragma once

#include <optional>

#include "knightgraph/spectral/estimates.hpp"

namespace knightgraph::detail::spectral {

/// The mean moves from `from` until the knight next stands on `to`. Empty if it never does.
std::optional<Rational> hitting_time(const Board& board, const Piece& piece, Square from, Square to,
                                     const Control& control = {});

/// Empty if no path joins the two.
std::optional<Rational> resistance(const Board& board, const Piece& piece, Square from, Square to,
                                   const Control& control = {});

/// The mean moves to a square drawn in proportion to its degree, which are the same from every
/// start. Empty if the graph is disconnected.
std::optional<Rational> kemeny(const Board& board, const Piece& piece, const Control& control = {});

/// Of hitting_time and of resistance.
Cost potential_cost(const Outline& outline, Method method);
Cost kemeny_cost(const Outline& outline, Method method);

}  // namespace knightgraph::detail::spectral
