// Polynomials in one variable with rational coefficients. FLINT does the arithmetic, and stays out
// of this header. A value never changes, so copies share it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "knightgraph/support/number.hpp"

namespace knightgraph::detail::algebra {

struct FlintPolynomial;

class Polynomial {
public:
    /// The constant term comes first.
    explicit Polynomial(std::span<const Rational> coefficients);
    Polynomial(std::initializer_list<Rational> coefficients = {})
        : Polynomial(std::span(coefficients.begin(), coefficients.size())) {}
    /// The one of least degree that takes `values` at first, first + step, and so on.
    static Polynomial through(std::span<const Rational> values, std::int64_t first,
                              std::int64_t step);

    /// The degree plus 1, and 0 for the polynomial 0.
    std::size_t size() const;
    bool is_zero() const { return size() == 0; }
    /// The coefficient of x^power, which is 0 past the degree.
    Rational operator[](std::size_t power) const;
    std::vector<Rational> coefficients() const;
    /// The degree of the lowest term, which there must be.
    std::size_t valuation() const;
    /// The positive number that leaves coprime integers when it is divided out; 0 for 0.
    Rational content() const;
    /// Of the largest coefficient's numerator and the common denominator.
    double bits() const;
    Rational at(const Rational& x) const;

    Polynomial operator+(const Polynomial& other) const;
    Polynomial operator-(const Polynomial& other) const;
    Polynomial operator*(const Polynomial& other) const;
    Polynomial operator*(const Rational& factor) const;
    /// Long division, by a polynomial that is not 0.
    Polynomial operator/(const Polynomial& divisor) const;
    Polynomial operator%(const Polynomial& divisor) const;
    bool operator==(const Polynomial& other) const;

    /// The first `terms` terms of the product.
    Polynomial times(const Polynomial& other, std::size_t terms) const;
    /// The first `terms` terms of the quotient as a power series. divisor[0] must not be 0.
    Polynomial over(const Polynomial& divisor, std::size_t terms) const;
    /// The first `terms` terms of function(p) as a power series. Empty unless the function is exp,
    /// sin, cos, tan, sinh, cosh or tanh and p[0] is 0, or is log and p[0] is 1.
    std::optional<Polynomial> series_of(std::string_view function, std::size_t terms) const;
    /// The polynomial whose coefficients are those at `first`, `first + stride`, and so on.
    Polynomial sampled(std::size_t first, std::size_t stride) const;
    /// p(-x).
    Polynomial mirrored() const;
    /// The sum of the kth powers of the roots, for each k below the degree.
    std::vector<Rational> root_power_sums() const;
    /// Monic.
    Polynomial gcd(const Polynomial& other) const;

    struct Factor;
    /// The irreducible factors, each with coprime integer coefficients and a positive leading one.
    std::vector<Factor> factors() const;
    /// The cyclotomic factors of order at most `max_order`, then what is left unless that is 1.
    /// The polynomial must have the constant term 1, and each factor has.
    std::vector<Factor> cyclotomic_factors(std::size_t max_order) const;

private:
    /// Runs function(result, arguments...), which is how FLINT's functions are called.
    template <typename Function, typename... Arguments>
    static Polynomial made_by(Function function, Arguments... arguments);
    explicit Polynomial(std::shared_ptr<const FlintPolynomial> data) : data_(std::move(data)) {}

    std::shared_ptr<const FlintPolynomial> data_;
};

struct Polynomial::Factor {
    Polynomial base;
    std::size_t power = 1;
    /// From cyclotomic_factors: k for the kth cyclotomic polynomial, and 0 for any other.
    std::size_t root_order = 0;
};

/// A polynomial for each residue of the variable.
struct QuasiPolynomial {
    std::vector<Polynomial> residues;

    std::size_t period() const { return residues.size(); }
    std::size_t residue_of(std::int64_t n) const;
    Rational at(std::int64_t n) const { return residues[residue_of(n)].at(n); }
};

}  // namespace knightgraph::detail::algebra
