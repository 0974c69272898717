// Rational generating functions, and the piecewise quasi-polynomials that some of them stand for.
#pragma once

#include <optional>
#include <string>

#include "knightgraph/algebra/series.hpp"
#include "knightgraph/formula/syntax.hpp"
#include "knightgraph/proof/term_sum.hpp"

namespace knightgraph::detail::proof {

/// A formula that calls no function, as a rational power series in lowest terms. Empty for any
/// other kind, for one that divides by a multiple of its variable, and for a very large one.
std::optional<algebra::Series> series_of(const Expr& formula, const std::string& variable,
                                         const Control& control);

/// The function of n that starts with the terms at n = first. After `early` of them it is, on each
/// class modulo the period, the polynomial through the rest.
TermSum eventually(std::int64_t first, std::span<const Rational> terms, std::size_t early,
                   std::size_t period);

/// The coefficient of x^(n-first) as a function of n. Empty unless the poles are roots of unity.
std::optional<TermSum> coefficients_of(const algebra::Series& series, std::int64_t first = 0);

}  // namespace knightgraph::detail::proof
