// Polynomials with rational coefficients, in variables numbered from 0: a sorted map of monomials.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/proof/linear.hpp"

namespace knightgraph::detail::proof {

inline constexpr std::size_t max_variables = 24;
inline constexpr unsigned max_degree = 64;

/// Arithmetic throws LimitError past max_degree in a variable, or for a very large product.
class Polynomial {
public:
    using Monomial = std::array<std::uint8_t, max_variables>;

    Polynomial() = default;
    Polynomial(int constant) : Polynomial(Rational(constant)) {}
    Polynomial(const Integer& constant) : Polynomial(Rational(constant)) {}
    Polynomial(const Rational& constant);
    explicit Polynomial(const Linear& form);
    static Polynomial variable(std::size_t index);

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
    /// A linear polynomial times its denominator.
    Linear scaled_linear() const;
    /// The coefficients of the powers of one variable, from the power 0.
    std::vector<Polynomial> powers_of(std::size_t variable) const;

    Rational at(std::span<const Integer> point) const;
    Polynomial with(std::size_t variable, const Polynomial& value) const;
    /// Replaces every variable at once.
    Polynomial with(std::span<const Polynomial> values) const;

    Polynomial& operator+=(const Polynomial& other);
    Polynomial& operator-=(const Polynomial& other);

private:
    std::map<Monomial, Rational> terms_;
};

Polynomial operator+(Polynomial left, const Polynomial& right);
Polynomial operator-(Polynomial left, const Polynomial& right);
Polynomial operator-(const Polynomial& polynomial);
Polynomial operator*(const Polynomial& left, const Polynomial& right);
Polynomial power(const Polynomial& base, unsigned exponent);
/// Empty unless the divisor, which is not 0, leaves no remainder.
std::optional<Polynomial> exact_quotient(Polynomial dividend, const Polynomial& divisor);
/// top (top-1) ... (top-count+1) / count!
Polynomial binomial(const Polynomial& top, unsigned count);
/// The sum of coefficients[i] * value^i.
Polynomial horner(const std::vector<Polynomial>& coefficients, const Polynomial& value);

inline Rational ratio(const Integer& top, const Integer& bottom) {
    return Rational(top) / Rational(bottom);
}

}  // namespace knightgraph::detail::proof
