// Polynomials with rational coefficients, in variables numbered from 0: a sorted map of monomials.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/support/number.hpp"

namespace knightgraph::detail::algebra {

inline constexpr std::size_t max_variables = 24;
inline constexpr unsigned max_degree = 64;

/// Arithmetic throws LimitError past max_degree in a variable, or for a very large product.
class MultiPolynomial {
public:
    using Monomial = std::array<std::uint8_t, max_variables>;

    MultiPolynomial() = default;
    MultiPolynomial(int constant) : MultiPolynomial(Rational(constant)) {}
    MultiPolynomial(const Integer& constant) : MultiPolynomial(Rational(constant)) {}
    MultiPolynomial(const Rational& constant);
    /// Of a linear form: anything with `slopes` and a `constant`.
    template <typename Form, typename = decltype(Form::slopes)>
    explicit MultiPolynomial(const Form& form) : MultiPolynomial(form.constant) {
        for (std::size_t i = 0; i < form.slopes.size(); ++i) {
            add(monomial_of(i), Rational(form.slopes[i]));
        }
    }
    static MultiPolynomial variable(std::size_t index);

    /// No coefficient is 0.
    const std::map<Monomial, Rational>& terms() const { return terms_; }
    void add(const Monomial& monomial, const Rational& coefficient);

    bool is_zero() const { return terms_.empty(); }
    bool is_constant() const;
    bool is_linear() const;
    Rational constant() const;
    /// Those that occur, in rising order.
    std::vector<std::size_t> variables() const;
    /// The least positive number whose product with every coefficient is an integer.
    Integer denominator() const;
    /// The coefficients of the variables to the first power, up to the last that is not 0.
    std::vector<Rational> slopes() const;
    /// The coefficients of the powers of one variable, from the power 0.
    std::vector<MultiPolynomial> powers_of(std::size_t variable) const;

    Rational at(std::span<const Integer> point) const;
    MultiPolynomial with(std::size_t variable, const MultiPolynomial& value) const;
    /// Replaces every variable at once.
    MultiPolynomial with(std::span<const MultiPolynomial> values) const;

    MultiPolynomial& operator+=(const MultiPolynomial& other);
    MultiPolynomial& operator-=(const MultiPolynomial& other);

private:
    static Monomial monomial_of(std::size_t variable);

    std::map<Monomial, Rational> terms_;
};

MultiPolynomial operator+(MultiPolynomial left, const MultiPolynomial& right);
MultiPolynomial operator-(MultiPolynomial left, const MultiPolynomial& right);
MultiPolynomial operator-(const MultiPolynomial& polynomial);
MultiPolynomial operator*(const MultiPolynomial& left, const MultiPolynomial& right);
MultiPolynomial power(const MultiPolynomial& base, unsigned exponent);
/// Empty unless the divisor, which is not 0, leaves no remainder.
std::optional<MultiPolynomial> exact_quotient(MultiPolynomial dividend,
                                              const MultiPolynomial& divisor);
/// top (top-1) ... (top-count+1) / count!
MultiPolynomial binomial(const MultiPolynomial& top, unsigned count);
/// The sum of coefficients[i] * value^i.
MultiPolynomial horner(const std::vector<MultiPolynomial>& coefficients,
                       const MultiPolynomial& value);

/// The distinct irreducible factors; none if the polynomial is itself irreducible, or is too large
/// to factor at once.
std::vector<MultiPolynomial> proper_factors(const MultiPolynomial& polynomial);

inline Rational ratio(const Integer& top, const Integer& bottom) {
    return Rational(top) / Rational(bottom);
}

}  // namespace knightgraph::detail::algebra
