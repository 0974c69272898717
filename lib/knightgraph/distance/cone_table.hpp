// A piece's distance on the whole plane, as a finite table that has been proved to extend.
//
// The corners of the convex hull of the moves cut the plane into cones. In the cone of the
// neighbouring corners u and v, write a square as p = alpha*u + beta*v with rational alpha and
// beta >= 0. With T the threshold,
//
//     d(p + u) = d(p) + 1 if alpha >= T,    d(p + v) = d(p) + 1 if beta >= T,
//
// and an unreachable square stays unreachable. So the core, the squares with alpha, beta < T + 1,
// decides every distance. The constructor proves this; docs/leapers.md has the argument. A leaper
// of reach r takes time and memory of about r^4.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/board/piece.hpp"
#include "knightgraph/distance/wide.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph::detail {

struct Cone {
    Square u;
    Square v;  ///< the next corner anticlockwise

    /// Positive: the number of squares with 0 <= alpha, beta < 1.
    std::int64_t determinant() const { return u.x * v.y - u.y * v.x; }
    /// alpha and beta, each times the determinant.
    std::int64_t scaled_alpha(Square p) const { return p.x * v.y - p.y * v.x; }
    std::int64_t scaled_beta(Square p) const { return u.x * p.y - u.y * p.x; }
};

class ConeTable {
public:
    /// The window that is checked reaches at most this far from the origin, and half as far for a
    /// piece that is no leaper, whose table is not folded into an octant.
    static constexpr std::int64_t max_extent = 2500;

    /// Throws LimitError if the piece needs a window past max_extent, or if its moves lie in a
    /// line.
    explicit ConeTable(Piece piece, const Control& control = {});

    const Piece& piece() const { return piece_; }
    /// All of them, anticlockwise round the origin. Neighbours share a ray.
    std::span<const Cone> cones() const { return cones_; }
    /// The least whole T for which the rule holds.
    std::int64_t threshold() const { return threshold_; }
    /// The greatest |alpha| or |beta| of a move in any cone, rounded up.
    std::int64_t move_span() const { return move_span_; }

    /// p = core + along_u * cone.u + along_v * cone.v, and d(p) = d(core) + along_u + along_v.
    struct Reduction {
        Cone cone;
        Square core;
        Wide along_u = 0;
        Wide along_v = 0;
    };
    Reduction reduce(Offset p) const;

    /// The table: the distance of a square of the core, or -1 if it cannot be reached.
    std::int32_t core_distance(Square core) const;
    /// The distance from the origin to any square; empty if it cannot be reached.
    std::optional<Wide> distance(Offset p) const;

    /// Whether the rule with a threshold up to threshold() passes the check on its window.
    bool extends_from(std::int64_t threshold) const;

private:
    std::int64_t extent_of(std::int64_t coordinate_bound) const;
    void tabulate(std::int64_t threshold, const Control& control);
    std::vector<std::int32_t> extended(std::int64_t threshold, std::int64_t extent) const;

    Piece piece_;
    std::vector<Cone> cones_;
    std::int64_t threshold_ = 0;
    std::int64_t move_span_ = 0;
    std::vector<std::int32_t> table_;
};

/// The table of a piece. The last few are kept, so asking again is cheap. Thread-safe.
std::shared_ptr<const ConeTable> cone_table(const Piece& piece, const Control& control = {});

}  // namespace knightgraph::detail
