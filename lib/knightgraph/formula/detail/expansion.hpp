// From the tree of what was typed to the tree of what it means, in two steps: definitions are
// written out, and then all that is only a way of writing is put in terms of the plain operations.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "knightgraph/formula/parser.hpp"

namespace knightgraph::detail {

/// Bounds the memory of one expansion, and of all the definitions of a scope.
inline constexpr std::size_t max_expanded_size = 2 * max_formula_size;

/// Throws LimitError if `size` is past that.
void require_expanded_size(std::size_t size);

/// The first step alone. The formula may be null.
Expr without_definitions(const Expr& formula, const Scope& scope);

/// Both steps. The second rewrites shifts, `&` of a constant, squares that stand for their
/// coordinates, and with `c_arithmetic` the `/` and `%` of C. Throws InputError for a square where
/// a number belongs, `own` outside a rule, and what C would read another way.
Expr expand(const Expr& formula, const Scope& scope, bool c_arithmetic = false);

/// The arguments of a call, with `v.x, v.y` in the place of each square v.
std::vector<Expr> with_coordinates(const std::vector<Expr>& arguments,
                                   const std::function<bool(const std::string&)>& is_square);

}  // namespace knightgraph::detail
