// A piecewise quasi-polynomial, as a sum of polynomials that each count only where some linear
// bounds and congruences hold. The terms may overlap.
//
// Pattern counts, sums, spheres and the coefficients of series all take this form. It holds no
// Region, so it can be kept for the life of the process and read from any thread.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "knightgraph/proof/cases.hpp"

namespace knightgraph::detail::proof {

class TermSum {
public:
    /// Adds `value` wherever every bound is at least 0 and every congruence holds.
    void add(const Polynomial& value, const std::vector<Linear>& bounds,
             const std::vector<Congruence>& congruences = {});

    bool empty() const { return terms_.empty(); }
    Rational at(std::span<const Integer> point) const;
    /// Its cases, for arguments that are integers on the whole region.
    Cases expand(std::span<const Polynomial> arguments, const Region& region) const;

private:
    /// With modulus 0, whether the form is at least 0; with any other, the form's residue.
    using Question = std::pair<Integer, Linear>;
    /// Sorted pairs of a question's number and the answer that a term needs.
    using Answers = std::vector<std::pair<std::size_t, Integer>>;
    class Expansion;

    std::size_t number_of(Question question);

    std::vector<Question> questions_;
    std::map<Question, std::size_t> numbers_;
    std::map<Answers, Polynomial> terms_;
};

}  // namespace knightgraph::detail::proof
