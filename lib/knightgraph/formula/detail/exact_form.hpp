// How a real number was made from fractions by arithmetic, roots and logarithms, kept so that it
// can be shown to be exactly an integer, which no number of digits could do.
//
// The integers under the roots and logarithms are written as powers of pairwise coprime bases b.
// The number is then a quotient of polynomials in log(b) and in roots of b. If the coefficients all
// cancel, as in log(1000) - 3*log(10) or sqrt(12) - 2*sqrt(3), it is 0.
#pragma once

#include <cstddef>
#include <memory>

#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

class ExactForm {
public:
    /// That of a number of which nothing exact is known. All that is made from it is the same.
    ExactForm() = default;
    explicit ExactForm(const Rational& value);

    ExactForm operator+(const ExactForm& other) const;
    ExactForm operator*(const ExactForm& other) const;
    /// Of a number that is positive, or for the exponent -1 is not 0.
    ExactForm power(const Rational& exponent) const;
    ExactForm log() const;

    /// True only if it is so; false says nothing.
    bool is_surely(const Integer& value) const;

    struct Step;

private:
    explicit ExactForm(Step step);

    std::shared_ptr<const Step> step_;
};

}  // namespace knightgraph::detail
