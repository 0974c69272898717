// What the prover is told of the calls in a claim: their models, their scenes and the graph.
#pragma once

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail {

/// Ties each call in a formula, and each sum over the graph, to its model and to the graph.
proof::Expander::Link link_to(const Environment& environment);

/// Where a variable of the shape is a side of every board in the formula, the environment in which
/// the shape names that side, and so need not vary.
Environment with_shape_of_sides(const Expr& formula, const Environment& environment);

/// Under `piece = a,b` alone, the formula with each call written out for any leap; null unless
/// every model can be. A variable v of the setting appears there as `setting_variable(v)`, which no
/// sum can bind.
Expr for_any_leap(const Expr& formula, const Environment& environment);
std::string setting_variable(const std::string& name);

}  // namespace knightgraph::detail
