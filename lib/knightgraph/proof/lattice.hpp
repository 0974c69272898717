// The integer points that satisfy some equations and congruences: an origin plus a lattice.
//
// The basis is kept in Hermite normal form, with the origin reduced by it, so equal sets have equal
// data. A variable at which a basis vector starts is free; each other variable is a linear function
// of the free ones before it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "knightgraph/proof/linear.hpp"

namespace knightgraph::detail::proof {

class Lattice {
public:
    /// The points origin + an integer combination of the generators, which may be dependent.
    Lattice(Vector origin, std::vector<Vector> generators);

    std::size_t dimension() const { return origin_.size(); }
    std::size_t rank() const { return basis_.size(); }
    const Vector& origin() const { return origin_; }
    const std::vector<Vector>& basis() const { return basis_; }

    /// Entry i fixes variable i, or its residue, from the earlier ones. Its last slope is that of
    /// variable i, and is positive. Together they define the set.
    const std::vector<Congruence>& conditions() const { return conditions_; }
    bool contains(const Vector& point) const;
    /// The gap between the values that a form takes; 0 if it is constant.
    Integer stride(const Linear& form) const;

    std::optional<Lattice> where(const Congruence& condition) const;
    /// With one more variable, which is any integer.
    Lattice extended() const;
    /// With the last variable forgotten.
    Lattice projected() const;

    /// In the free variables only: a positive multiple of the form, and the polynomial itself.
    Linear reduced(Linear form) const;
    Polynomial reduced(Polynomial polynomial) const;

private:
    void make_hermite_form();
    void derive_conditions();

    Vector origin_;
    std::vector<Vector> basis_;
    std::vector<Congruence> conditions_;
};

}  // namespace knightgraph::detail::proof
