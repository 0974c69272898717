// Follows a condition far out along a ray, where each of its branches has settled.
#pragma once

#include "knightgraph/proof/detail/ray_sequence.hpp"
#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail::proof {

class RayReader {
public:
    /// `along` is plus or minus the ray's free variable, and has no upper bound on it.
    RayReader(Expander& expander, const Frame& frame, const Region& ray, Linear along);

    /// Adds sequences such that, on the tail, the condition is defined, and true just where all of
    /// them are 0. False if it has no such form.
    bool read(const Expr& condition, std::vector<RaySequence>& differences);

    /// The part of the ray to which that applies.
    const Region& tail() const { return tail_; }
    /// If it is not 0, the condition may settle on each class of `along` modulo this.
    const Integer& period() const { return period_; }

private:
    using MaybeSequence = std::optional<RaySequence>;

    std::optional<Case> settled(const Cases& cases);
    bool runs_on(const Region& region) const;
    std::optional<Polynomial> polynomial_in(const Cases& cases);
    std::optional<Polynomial> polynomial_of(const Expr& formula);
    std::optional<bool> truth_of(const Expr& condition);
    std::optional<Rational> pace_of(const std::optional<Polynomial>& index);

    MaybeSequence terms_of(const std::string& name, const algebra::Coefficients& terms,
                           const std::optional<Polynomial>& index);
    MaybeSequence read_power(const Expr& formula);
    MaybeSequence read_coefficient(const Expr& formula);
    MaybeSequence read_call(const Expr& formula);
    MaybeSequence read_sum(const Expr& left, const Expr& right, int sign);
    MaybeSequence sequence_of(const Expr& formula);

    Expander& expander_;
    const Frame& frame_;
    Linear along_;
    Integer stride_;
    Region tail_;
    Integer period_ = 0;
};

}  // namespace knightgraph::detail::proof
