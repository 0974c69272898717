// Sums over the squares, edges, pairs or neighbours of a board, and their products and extremes.
//
// A sum becomes a table (see Summands). Its columns are what the term asks of a square or a pair,
// such as degrees and distances, and its rows are made in the cheapest way that the term allows:
// from a few squares that stand for all the like ones, from the all-pairs search, or one by one.
#pragma once

#include <functional>

#include "knightgraph/formula/program.hpp"
#include "knightgraph/quantity/quantity.hpp"

namespace knightgraph::detail {

/// Calls `use` with the Call that the range's quantity (`squares`, or `degree`) would get for these
/// arguments at this point. False, with no call, where that quantity is undefined.
using WithRange =
    std::function<bool(Point arguments, Point point, const std::function<void(const Call&)>& use)>;

/// Under Method::reference every term is evaluated as it is written, one by one.
Callee link_graph_sum(const Node& sum, WithRange with_range, Method method);

}  // namespace knightgraph::detail
