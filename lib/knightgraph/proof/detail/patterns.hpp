// Counts of patterns on a board, as functions of its sides.
//
// A pattern whose rows differ by at most h and whose columns differ by at most w fits an m x n
// board max(0, m-h) * max(0, n-w) times. So a count is fixed by the number of patterns of each
// extent, which a search from the origin of the infinite board finds. Within a polygon it also
// matters how far the pattern reaches towards each border.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "knightgraph/board/piece.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail::proof {

/// The inward direction of each border of a shape.
using Normals = std::vector<Square>;
/// h, w, then for each normal its least product with a square, from the low corner of the box.
using PatternExtent = std::vector<std::int64_t>;
/// The number of patterns of each extent.
using Weights = std::map<PatternExtent, Rational>;

PatternExtent extent_of(std::span<const Square> squares, const Normals& normals);

struct PatternSearch {
    const Piece& piece;
    std::int64_t size;  ///< a degree or a length; at least 0
    const Normals& normals;
    const Control& control;
};

struct PatternKind {
    const char* quantity;
    const char* name;  ///< with {} for the size
    /// What its patterns are, in words, with {0} for the size and {1} for their number.
    const char* argument;
    Weights (*weights)(const PatternSearch&);
    /// An estimate of the nanoseconds that finding the weights takes, for a size.
    double (*steps)(const Piece&, std::int64_t);
};

extern const PatternKind square_patterns, edge_patterns, degree_patterns, cycle_patterns,
    path_patterns, walk_patterns, closed_walk_patterns;

}  // namespace knightgraph::detail::proof
