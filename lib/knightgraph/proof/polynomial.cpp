#include "knightgraph/proof/polynomial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

// One product cannot be stopped, so it is kept to a fraction of a second.
constexpr std::size_t max_product_terms = 200'000;
constexpr double max_product_words = 1e8;
constexpr std::size_t max_quotient_terms = 1000;

unsigned degree_of(const Polynomial::Monomial& monomial) {
    return std::accumulate(monomial.begin(), monomial.end(), 0U);
}

double words_in(const Polynomial& polynomial) {
    std::size_t words = 0;
    for (const auto& term : polynomial.terms()) {
        words += mpz_size(mpq_numref(term.second.backend().data())) +
                 mpz_size(mpq_denref(term.second.backend().data()));
    }
    return static_cast<double>(words);
}

Polynomial::Monomial monomial_of(std::size_t variable) {
    if (variable >= max_variables) {
        throw LimitError(fmt::format("the proof needs more than {} variables", max_variables));
    }
    Polynomial::Monomial monomial{};
    monomial[variable] = 1;
    return monomial;
}

}  // namespace

Polynomial::Polynomial(const Rational& constant) { add({}, constant); }

Polynomial::Polynomial(const Linear& form) : Polynomial(form.constant) {
    for (std::size_t i = 0; i < form.slopes.size(); ++i) {
        add(monomial_of(i), Rational(form.slopes[i]));
    }
}

Polynomial Polynomial::variable(std::size_t index) {
    Polynomial result;
    result.add(monomial_of(index), Rational(1));
    return result;
}

void Polynomial::add(const Monomial& monomial, const Rational& coefficient) {
    if (coefficient.is_zero()) {
        return;
    }
    const auto [place, is_new] = terms_.try_emplace(monomial, coefficient);
    if (!is_new) {
        place->second += coefficient;
        if (place->second.is_zero()) {
            terms_.erase(place);
        }
    }
}

bool Polynomial::is_constant() const {
    return terms_.empty() || terms_.rbegin()->first == Monomial{};
}

bool Polynomial::is_linear() const {
    return std::all_of(terms_.begin(), terms_.end(),
                       [](const auto& term) { return degree_of(term.first) <= 1; });
}

Rational Polynomial::constant() const {
    const auto found = terms_.find({});
    return found == terms_.end() ? Rational(0) : found->second;
}

std::vector<std::size_t> Polynomial::variables() const {
    std::vector<std::size_t> used;
    for (std::size_t i = 0; i < max_variables; ++i) {
        if (std::any_of(terms_.begin(), terms_.end(),
                        [i](const auto& term) { return term.first[i] != 0; })) {
            used.push_back(i);
        }
    }
    return used;
}

Integer Polynomial::denominator() const {
    Integer common = 1;
    for (const auto& term : terms_) {
        mpz_lcm(common.backend().data(), common.backend().data(),
                mpq_denref(term.second.backend().data()));
    }
    return common;
}

Linear Polynomial::scaled_linear() const {
    const Rational scale(denominator());
    Linear form;
    for (const auto& [monomial, coefficient] : terms_) {
        const auto index = static_cast<std::size_t>(std::find(monomial.begin(), monomial.end(), 1) -
                                                    monomial.begin());
        if (index == max_variables) {
            form.constant = numerator(coefficient * scale);
        } else {
            form.slopes.resize(std::max(form.slopes.size(), index + 1));
            form.slopes[index] = numerator(coefficient * scale);
        }
    }
    return form;
}

std::vector<Polynomial> Polynomial::powers_of(std::size_t variable) const {
    std::vector<Polynomial> coefficients;
    for (const auto& [monomial, coefficient] : terms_) {
        const std::size_t exponent = monomial[variable];
        Monomial rest = monomial;
        rest[variable] = 0;
        coefficients.resize(std::max(coefficients.size(), exponent + 1));
        coefficients[exponent].add(rest, coefficient);
    }
    return coefficients;
}

Rational Polynomial::at(std::span<const Integer> point) const {
    Rational total;
    for (const auto& [monomial, coefficient] : terms_) {
        Integer product = 1;
        for (std::size_t i = 0; i < max_variables; ++i) {
            for (unsigned k = 0; k < monomial[i]; ++k) {
                product *= point[i];
            }
        }
        total += coefficient * Rational(product);
    }
    return total;
}

Polynomial Polynomial::with(std::size_t variable, const Polynomial& value) const {
    return horner(powers_of(variable), value);
}

Polynomial Polynomial::with(std::span<const Polynomial> values) const {
    if (is_constant()) {
        return *this;
    }
    const std::size_t last = values.size() - 1;
    std::vector<Polynomial> coefficients = powers_of(last);
    for (Polynomial& coefficient : coefficients) {
        coefficient = coefficient.with(values.first(last));
    }
    return horner(coefficients, values[last]);
}

Polynomial& Polynomial::operator+=(const Polynomial& other) {
    for (const auto& [monomial, coefficient] : other.terms_) {
        add(monomial, coefficient);
    }
    return *this;
}

Polynomial& Polynomial::operator-=(const Polynomial& other) {
    for (const auto& [monomial, coefficient] : other.terms_) {
        add(monomial, -coefficient);
    }
    return *this;
}

Polynomial operator+(Polynomial left, const Polynomial& right) {
    left += right;
    return left;
}

Polynomial operator-(Polynomial left, const Polynomial& right) {
    left -= right;
    return left;
}

Polynomial operator-(const Polynomial& polynomial) { return Polynomial() - polynomial; }

Polynomial operator*(const Polynomial& left, const Polynomial& right) {
    if (left.terms().size() * right.terms().size() > max_product_terms ||
        words_in(left) * words_in(right) > max_product_words) {
        throw LimitError("a product of polynomials is too large");
    }
    Polynomial product;
    for (const auto& [first, a] : left.terms()) {
        for (const auto& [second, b] : right.terms()) {
            Polynomial::Monomial monomial = first;
            for (std::size_t i = 0; i < max_variables; ++i) {
                monomial[i] += second[i];
            }
            if (*std::max_element(monomial.begin(), monomial.end()) > max_degree) {
                throw LimitError(fmt::format("a polynomial has a degree over {}", max_degree));
            }
            product.add(monomial, a * b);
        }
    }
    return product;
}

Polynomial power(const Polynomial& base, unsigned exponent) {
    Polynomial result = 1;
    for (unsigned i = 0; i < exponent; ++i) {
        result = result * base;
    }
    return result;
}

std::optional<Polynomial> exact_quotient(Polynomial dividend, const Polynomial& divisor) {
    const auto& lead = *divisor.terms().rbegin();
    Polynomial quotient;
    while (!dividend.is_zero()) {
        const auto& [monomial, coefficient] = *dividend.terms().rbegin();
        Polynomial::Monomial rest{};
        for (std::size_t i = 0; i < max_variables; ++i) {
            if (monomial[i] < lead.first[i] || quotient.terms().size() > max_quotient_terms) {
                return std::nullopt;
            }
            rest[i] = monomial[i] - lead.first[i];
        }
        Polynomial term;
        term.add(rest, coefficient / lead.second);
        dividend -= term * divisor;
        quotient += term;
    }
    return quotient;
}

Polynomial binomial(const Polynomial& top, unsigned count) {
    Polynomial result = 1;
    for (unsigned i = 0; i < count; ++i) {
        result = result * (top - Integer(i)) * ratio(1, i + 1);
    }
    return result;
}

Polynomial horner(const std::vector<Polynomial>& coefficients, const Polynomial& value) {
    Polynomial result;
    for (auto each = coefficients.rbegin(); each != coefficients.rend(); ++each) {
        result = result * value + *each;
    }
    return result;
}

}  // namespace knightgraph::detail::proof
