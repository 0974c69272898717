// Functions on the plane that a finite table gives, since they grow evenly along the sides of
// cones.
#pragma once

#include "knightgraph/distance/cone_table.hpp"
#include "knightgraph/proof/derivation.hpp"

namespace knightgraph::detail::proof {

/// A function that each step along a side raises by that side's gain, once the coordinate along it
/// is at least the threshold.
struct ConeRule {
    Cone cone;
    std::int64_t threshold = 1;  ///< at least 1
    std::int64_t gain_u = 1;
    std::int64_t gain_v = 1;
};

/// Its value at a square of the core; empty where it is undefined.
using CoreValue = std::function<std::optional<Wide>(Square)>;

/// Its cases on the part of the region where x,y is in the half-open cone alpha > 0, beta >= 0.
/// Both are linear. Each square of the core stands for itself, for a ray or for a quadrant.
Cases cases_in_cone(const ConeRule& rule, const CoreValue& core, const Polynomial& x,
                    const Polynomial& y, const Region& region);

/// At least 1, so that no ray of a half-open cone starts on its open side.
std::int64_t threshold_of(const ConeTable& table);
/// The distance of x,y on the infinite board, and the step on which that rests.
Cases cone_distance(const ConeTable& table, const Polynomial& x, const Polynomial& y,
                    const Region& region);
SharedDerivation table_step(const ConeTable& table);

}  // namespace knightgraph::detail::proof
