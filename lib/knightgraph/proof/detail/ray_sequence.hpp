// A formula along a ray of points, as a sum of products of polynomials and of sequences that obey
// linear recurrences. It knows a bound on the order of its own recurrence, and its exact terms.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "knightgraph/algebra/coefficients.hpp"
#include "knightgraph/proof/lattice.hpp"

namespace knightgraph::detail::proof {

/// One term of a longer strip has too many digits to be worth the wait.
inline constexpr std::int64_t max_sequence_index = 100'000;

/// So many points, equally spaced.
struct Progression {
    Vector first;
    Vector second;
    std::size_t count = 0;
    const Control* control = nullptr;
};

class RaySequence {
public:
    /// Polynomials are in the ray's one free variable. Sequences of one name must span, with their
    /// shifts along the ray, one space.
    explicit RaySequence(const Polynomial& polynomial);
    /// The index is a rising integer that is past the threshold of their series.
    RaySequence(std::string name, const algebra::Coefficients& terms, Polynomial index);
    /// The base is not 0, and the exponent is a linear integer.
    RaySequence(std::string name, const Rational& base, const Polynomial& exponent);

    void add(RaySequence other);
    void scale(const Rational& factor);
    /// Empty if it has too many products.
    std::optional<RaySequence> times(const RaySequence& other) const;

    /// It is 0 on the whole ray if it is at so many points in a row.
    double order() const;
    /// The sequences that it is built of, each with its order.
    std::map<std::string, std::size_t> factors() const;
    /// Throws LimitError if the terms are too large.
    std::vector<Rational> at(const Progression& points) const;

private:
    using Factor = std::pair<std::string, std::size_t>;
    /// Shifts are kept apart, since many of one sequence are one product of polynomials.
    struct Shift {
        Rational weight;
        algebra::Coefficients terms;
        Polynomial index;
    };
    struct Summand {
        Rational weight;
        std::function<std::vector<Rational>(const Progression&)> at;
    };

    RaySequence() = default;
    static void add_shifts(const std::vector<const Shift*>& shifts, const Progression& points,
                           std::vector<Rational>& sums);

    /// For each product of sequences, the greatest degree of a polynomial that multiplies it.
    std::map<std::vector<Factor>, std::size_t> space_;
    std::optional<Rational> constant_;
    std::vector<Shift> shifts_;
    std::vector<Summand> others_;
};

}  // namespace knightgraph::detail::proof
