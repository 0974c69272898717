// Counts of patterns on a full board, as functions of its sides.
//
// A pattern whose rows differ by at most h and whose columns differ by at most w fits an m x n
// board max(0, m-h) * max(0, n-w) times. So a count is fixed by the number of patterns of each
// extent, which a search from the origin of the infinite board finds.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "knightgraph/proof/detail/memo.hpp"
#include "knightgraph/proof/model.hpp"

namespace knightgraph::detail::proof {

/// The number of patterns for each (h,w).
using Weights = std::map<std::pair<std::int64_t, std::int64_t>, Rational>;

struct Pattern {
    /// squares, edges, degree_count, cycles, paths or closed_walks; or placements, for the
    /// coefficient that clusters.hpp describes.
    Model model = Model::edges;
    Piece piece;
    std::int64_t size = 0;  ///< the degree or the length; at least 0

    /// An estimate of the nanoseconds that the search takes.
    double steps() const;
    bool is_derived() const;
    /// The count, of (m,n), for m,n >= 1.
    SharedSum count(const Control& control) const;
};

/// degree(m,n,x,y), for a square of the board.
SharedSum degree_sum(const Piece& piece);

}  // namespace knightgraph::detail::proof
