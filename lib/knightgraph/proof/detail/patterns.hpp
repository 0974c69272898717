// Counts of patterns on a full board, as functions of its sides.
//
// A pattern whose rows differ by at most h and whose columns differ by at most w fits an m x n
// board max(0, m-h) * max(0, n-w) times. So a count is fixed by the number of patterns of each
// extent, which a search from the origin of the infinite board finds.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "knightgraph/board/piece.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail::proof {

/// The number of patterns for each (h,w).
using Weights = std::map<std::pair<std::int64_t, std::int64_t>, Rational>;

/// Its functions take the size of the pattern, which is a degree or a length, and at least 0.
struct PatternKind {
    const char* name;  ///< with {} for the size
    Weights (*weights)(const Piece&, std::int64_t, const Control&);
    /// An estimate of the nanoseconds that finding the weights takes.
    double (*steps)(const Piece&, std::int64_t);
};

extern const PatternKind square_patterns, edge_patterns, degree_patterns, cycle_patterns,
    path_patterns, walk_patterns, closed_walk_patterns;

}  // namespace knightgraph::detail::proof
