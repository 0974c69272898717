// The degree matrix of every large board at once, written with dots.
//
// If no move goes further than r along an axis, a square loses moves to that axis's edges only
// within r of them. So on a side of 2r+1 or more, the first r lines and the last r lines are those
// of the side 2r+1, and all the others repeat its middle line.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/graph/matrices.hpp"

namespace knight {

using namespace knightgraph;

struct PatternSide {
    std::string letter;       ///< `n`; empty for a side of a fixed length
    std::int64_t length = 0;  ///< that length, or else the least from which the pattern holds
};

struct DegreePattern {
    PatternSide rows;
    PatternSide columns;
    Wrap wrap = Wrap::none;
    Eigen::MatrixXi degrees{};  ///< of the board of those two lengths

    /// The lines of the matrix as it is written. `dots` is for a run across, down, and both ways.
    std::vector<std::vector<std::string>> cells(const std::vector<std::string>& dots) const;
    /// `n >= 5`.
    std::string domain(std::string_view at_least = ">=") const;
    /// The domain, and what the dots stand for, in a sentence or two.
    std::string explanation() const;
};

/// Empty unless `sides` is like `NxN`, `MxN` or `3xN`. Throws InputError for a rider.
std::optional<DegreePattern> degree_pattern(std::string_view sides, const Piece& piece, Wrap wrap,
                                            const Control& control);

}  // namespace knight
