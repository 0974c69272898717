// The operations of the formula language on cases, each with the evaluator's meaning.
#pragma once

#include <string>

#include "knightgraph/formula/syntax.hpp"
#include "knightgraph/proof/cases.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph::detail::proof {

/// An operation that evaluates all its operands, each of which is known on the region.
Cases apply(Op op, const Operands& operands, const Region& region);

/// A value that was computed for the whole region. A real number is unknown.
Cases from_value(const Value& value, const Region& region);

/// The same for a formula with no variables and no calls, which is unknown if it is too large.
Cases evaluated(const Expr& constant, const Region& region);

/// Cases in which the operand is a polynomial, whose divisor is 1.
Cases as_polynomial(const Case& operand, const Region& region);
/// The same where it is an integer, and what `at_fraction` makes of the rest.
Cases as_integer(const Case& operand, const Region& region, const Step& at_fraction);

/// Cases in which the polynomial's fractional part is constant, with that part as their value.
Cases fractional_part(const Polynomial& polynomial, const Region& region);

/// Cases for an integer that is at least 0, in which it is constant if it is under `start`, and
/// else constant modulo the period. Their value is the least number that is like it in that way.
Cases folded(const Polynomial& polynomial, std::int64_t start, std::int64_t period,
             const Region& region);

}  // namespace knightgraph::detail::proof
