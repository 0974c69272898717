// A non-empty set of integer points: those of a lattice that lie within linear bounds.
//
// A region is immutable, shared between copies, and knows one of its points. Cutting it costs at
// most one call of isl, and none if its points lie on a line. Every cut polls the Control, so every
// loop over regions can be stopped.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "knightgraph/proof/lattice.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph::detail::proof {

/// A variable that stands for floor(dividend / divisor).
struct Quotient {
    std::size_t variable = 0;
    Linear dividend;
    Integer divisor;

    /// The two bounds that say so.
    std::vector<Linear> bounds() const;
};

class Region {
public:
    /// Every point, and a single point. The control must outlive all that is cut from them.
    static Region everything(std::size_t dimension, const Control& control);
    static Region single(Vector point, const Control& control);
    /// Empty if there is no such point.
    static std::optional<Region> of(Lattice lattice, std::vector<Linear> bounds,
                                    const Control& control);

    const Lattice& lattice() const { return *data_->lattice; }
    std::size_t dimension() const { return lattice().dimension(); }
    /// Forms in the free variables that are at least 0: sorted, and no two with the same slopes.
    const std::vector<Linear>& bounds() const { return data_->bounds; }
    const std::vector<Quotient>& quotients() const { return data_->quotients; }
    const Vector& witness() const { return data_->witness; }
    const Control& control() const { return *data_->control; }
    bool contains(const Vector& point) const;

    /// The part where a form is at least 0, or where a congruence holds.
    std::optional<Region> where(const Linear& bound) const;
    std::optional<Region> where(const Congruence& condition) const;
    std::optional<Region> where(const std::vector<Congruence>& conditions,
                                const std::vector<Linear>& bounds) const;
    /// The parts where the form is at least 0, and where it is negative.
    std::pair<std::optional<Region>, std::optional<Region>> split(const Linear& bound) const;
    /// A part for each value that the form takes modulo a positive number. Throws LimitError if
    /// there are too many.
    std::vector<Region> residues(const Linear& form, const Integer& modulus) const;
    /// How many parts that makes at most.
    Integer residue_count(const Linear& form, const Integer& modulus) const;
    /// A part for each value of the form, in rising order; none if it spans more than `most`.
    std::vector<Region> slices(const Linear& form, std::size_t most) const;

    /// A copy on which, as on all that is cut from it, every floor becomes a quotient variable.
    /// That makes fewer cases than residues do, but larger ones.
    Region preferring_quotients() const;
    bool prefers_quotients() const { return data_->prefers_quotients; }

    /// With one more variable, which is any integer.
    Region extended() const;
    /// With a variable for the quotient, unless there is one already, and that variable's number.
    std::pair<Region, std::size_t> with_quotient(const Linear& dividend,
                                                 const Integer& divisor) const;

private:
    struct Data {
        std::shared_ptr<const Lattice> lattice;
        std::vector<Linear> bounds;
        std::vector<Quotient> quotients;
        Vector witness;  // before `settle`, only a guess
        const Control* control = nullptr;
        bool prefers_quotients = false;
    };
    explicit Region(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}
    static std::optional<Region> settle(Data data);

    std::shared_ptr<const Data> data_;
};

/// Adds the region's points to the list; false if that would make more than `most`.
bool list_points(const Region& region, std::size_t most, std::vector<Vector>& points);

/// The least value of a form that is never negative on the region.
Integer least_value(const Linear& form, const Region& region);

/// The first `count` coordinates of the point that is nearest the origin in those: the least
/// greatest coordinate, then the least first coordinate, and so on, positive before negative.
Vector nearest_point(const std::vector<Region>& regions, std::size_t count);

}  // namespace knightgraph::detail::proof
