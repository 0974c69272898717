// Eccentricities on a strip with two ends. A square's reach to one side is its greatest distance to
// a square of its own column or of that side. It repeats, as distances do, once that side is long.
#pragma once

#include "knightgraph/proof/detail/strip_table.hpp"

namespace knightgraph::detail::proof {

class StripReaches {
public:
    /// The table must outlive this.
    explicit StripReaches(const StripTable& table) : table_(&table) {}

    /// Whether the reaches are right for every length.
    bool fill(const Control& control);
    /// A side of so many columns is long.
    int start() const { return table_->settled_length(); }

    /// Cases for the square with so many columns to its left and to its right.
    Cases eccentricity(const Polynomial& left, const Polynomial& right, const Polynomial& row,
                       const Region& region) const;
    StripLaw radius_law() const;

private:
    /// A square, seen towards one side.
    struct Outlook {
        bool is_leftward = false;
        int row = 0;
        int behind = 0;  ///< the columns on the other side
        int ahead = 0;
    };
    std::size_t place(const Outlook& outlook) const;
    bool enter(const Outlook& outlook);
    /// no_value if a square on that side is out of reach.
    int reach(Outlook outlook) const;
    std::optional<std::int64_t> radius(int length, int settled) const;

    const StripTable* table_;
    std::vector<int> entries_;
};

/// From the step of a StripTable. It holds the StripReaches, unless it has an obstacle.
SharedDerivation derive_reaches(const SharedDerivation& table, const Control& control);

}  // namespace knightgraph::detail::proof
