#include "knightgraph/algebra/multivariate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "knightgraph/algebra/flint.hpp"
#include "knightgraph/support/error.hpp"
// These need FLINT's other headers.
#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_mpoly_factor.h>

namespace knightgraph::detail::algebra {
namespace {

// One product cannot be stopped, so it is kept to a fraction of a second.
constexpr std::size_t max_product_terms = 200'000;
constexpr double max_product_words = 1e8;
constexpr std::size_t max_quotient_terms = 1000;
// Nor can FLINT's factoring.
constexpr std::size_t max_factored_terms = 200;
constexpr std::size_t max_factored_bits = 1024;

/// A polynomial and its factors, which FLINT frees through their context.
struct Factoring {
    explicit Factoring(std::size_t variables) {
        adopt_flint_thread();
        fmpz_mpoly_ctx_init(context, static_cast<slong>(variables), ORD_LEX);
        fmpz_mpoly_init(whole, context);
        fmpz_mpoly_factor_init(factors, context);
    }
    Factoring(const Factoring&) = delete;
    Factoring& operator=(const Factoring&) = delete;
    ~Factoring() {
        fmpz_mpoly_factor_clear(factors, context);
        fmpz_mpoly_clear(whole, context);
        fmpz_mpoly_ctx_clear(context);
    }

    fmpz_mpoly_ctx_t context;
    fmpz_mpoly_t whole;
    fmpz_mpoly_factor_t factors;
};

unsigned degree_of(const MultiPolynomial::Monomial& monomial) {
    return std::accumulate(monomial.begin(), monomial.end(), 0U);
}

double words_in(const MultiPolynomial& polynomial) {
    std::size_t words = 0;
    for (const auto& term : polynomial.terms()) {
        words += mpz_size(mpq_numref(term.second.backend().data())) +
                 mpz_size(mpq_denref(term.second.backend().data()));
    }
    return static_cast<double>(words);
}

}  // namespace

MultiPolynomial::Monomial MultiPolynomial::monomial_of(std::size_t variable) {
    if (variable >= max_variables) {
        throw LimitError(fmt::format("the proof needs more than {} variables", max_variables));
    }
    MultiPolynomial::Monomial monomial{};
    monomial[variable] = 1;
    return monomial;
}

MultiPolynomial::MultiPolynomial(const Rational& constant) { add({}, constant); }

MultiPolynomial MultiPolynomial::variable(std::size_t index) {
    MultiPolynomial result;
    result.add(monomial_of(index), Rational(1));
    return result;
}

void MultiPolynomial::add(const Monomial& monomial, const Rational& coefficient) {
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

bool MultiPolynomial::is_constant() const {
    return terms_.empty() || terms_.rbegin()->first == Monomial{};
}

bool MultiPolynomial::is_linear() const {
    return std::all_of(terms_.begin(), terms_.end(),
                       [](const auto& term) { return degree_of(term.first) <= 1; });
}

Rational MultiPolynomial::constant() const {
    const auto found = terms_.find({});
    return found == terms_.end() ? Rational(0) : found->second;
}

std::vector<std::size_t> MultiPolynomial::variables() const {
    std::vector<std::size_t> used;
    for (std::size_t i = 0; i < max_variables; ++i) {
        if (std::any_of(terms_.begin(), terms_.end(),
                        [i](const auto& term) { return term.first[i] != 0; })) {
            used.push_back(i);
        }
    }
    return used;
}

Integer MultiPolynomial::denominator() const {
    Integer common = 1;
    for (const auto& term : terms_) {
        mpz_lcm(common.backend().data(), common.backend().data(),
                mpq_denref(term.second.backend().data()));
    }
    return common;
}

std::vector<Rational> MultiPolynomial::slopes() const {
    std::vector<Rational> result;
    for (const auto& [monomial, coefficient] : terms_) {
        if (degree_of(monomial) == 1) {
            const std::size_t index = std::ranges::find(monomial, 1) - monomial.begin();
            result.resize(std::max(result.size(), index + 1));
            result[index] = coefficient;
        }
    }
    return result;
}

std::vector<MultiPolynomial> MultiPolynomial::powers_of(std::size_t variable) const {
    std::vector<MultiPolynomial> coefficients;
    for (const auto& [monomial, coefficient] : terms_) {
        const std::size_t exponent = monomial[variable];
        Monomial rest = monomial;
        rest[variable] = 0;
        coefficients.resize(std::max(coefficients.size(), exponent + 1));
        coefficients[exponent].add(rest, coefficient);
    }
    return coefficients;
}

Rational MultiPolynomial::at(std::span<const Integer> point) const {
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

MultiPolynomial MultiPolynomial::with(std::size_t variable, const MultiPolynomial& value) const {
    return horner(powers_of(variable), value);
}

MultiPolynomial MultiPolynomial::with(std::span<const MultiPolynomial> values) const {
    if (is_constant()) {
        return *this;
    }
    const std::size_t last = values.size() - 1;
    std::vector<MultiPolynomial> coefficients = powers_of(last);
    for (MultiPolynomial& coefficient : coefficients) {
        coefficient = coefficient.with(values.first(last));
    }
    return horner(coefficients, values[last]);
}

MultiPolynomial& MultiPolynomial::operator+=(const MultiPolynomial& other) {
    for (const auto& [monomial, coefficient] : other.terms_) {
        add(monomial, coefficient);
    }
    return *this;
}

MultiPolynomial& MultiPolynomial::operator-=(const MultiPolynomial& other) {
    for (const auto& [monomial, coefficient] : other.terms_) {
        add(monomial, -coefficient);
    }
    return *this;
}

MultiPolynomial operator+(MultiPolynomial left, const MultiPolynomial& right) {
    left += right;
    return left;
}

MultiPolynomial operator-(MultiPolynomial left, const MultiPolynomial& right) {
    left -= right;
    return left;
}

MultiPolynomial operator-(const MultiPolynomial& polynomial) {
    return MultiPolynomial() - polynomial;
}

MultiPolynomial operator*(const MultiPolynomial& left, const MultiPolynomial& right) {
    if (left.terms().size() * right.terms().size() > max_product_terms ||
        words_in(left) * words_in(right) > max_product_words) {
        throw LimitError("a product of polynomials is too large");
    }
    MultiPolynomial product;
    for (const auto& [first, a] : left.terms()) {
        for (const auto& [second, b] : right.terms()) {
            MultiPolynomial::Monomial monomial = first;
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

MultiPolynomial power(const MultiPolynomial& base, unsigned exponent) {
    MultiPolynomial result = 1;
    for (unsigned i = 0; i < exponent; ++i) {
        result = result * base;
    }
    return result;
}

std::optional<MultiPolynomial> exact_quotient(MultiPolynomial dividend,
                                              const MultiPolynomial& divisor) {
    const auto& lead = *divisor.terms().rbegin();
    MultiPolynomial quotient;
    while (!dividend.is_zero()) {
        const auto& [monomial, coefficient] = *dividend.terms().rbegin();
        MultiPolynomial::Monomial rest{};
        for (std::size_t i = 0; i < max_variables; ++i) {
            if (monomial[i] < lead.first[i] || quotient.terms().size() > max_quotient_terms) {
                return std::nullopt;
            }
            rest[i] = monomial[i] - lead.first[i];
        }
        MultiPolynomial term;
        term.add(rest, coefficient / lead.second);
        dividend -= term * divisor;
        quotient += term;
    }
    return quotient;
}

MultiPolynomial binomial(const MultiPolynomial& top, unsigned count) {
    MultiPolynomial result = 1;
    for (unsigned i = 0; i < count; ++i) {
        result = result * (top - Integer(i)) * ratio(1, i + 1);
    }
    return result;
}

MultiPolynomial horner(const std::vector<MultiPolynomial>& coefficients,
                       const MultiPolynomial& value) {
    MultiPolynomial result;
    for (auto each = coefficients.rbegin(); each != coefficients.rend(); ++each) {
        result = result * value + *each;
    }
    return result;
}

std::vector<MultiPolynomial> proper_factors(const MultiPolynomial& polynomial) {
    if (polynomial.is_constant() || polynomial.terms().size() > max_factored_terms) {
        return {};
    }
    Factoring flint(polynomial.variables().back() + 1);
    std::array<ulong, max_variables> exponents{};
    const Rational scale(polynomial.denominator());
    for (const auto& [monomial, coefficient] : polynomial.terms()) {
        const FlintInteger number(numerator(coefficient * scale));
        if (fmpz_bits(number.get()) > max_factored_bits) {
            return {};
        }
        std::copy(monomial.begin(), monomial.end(), exponents.begin());
        fmpz_mpoly_set_coeff_fmpz_ui(flint.whole, number.get(), exponents.data(), flint.context);
    }
    if (fmpz_mpoly_factor(flint.factors, flint.whole, flint.context) == 0 ||
        (flint.factors->num == 1 && fmpz_is_one(flint.factors->exp) != 0)) {
        return {};
    }
    std::vector<MultiPolynomial> result(flint.factors->num);
    for (std::size_t index = 0; index < result.size(); ++index) {
        const fmpz_mpoly_struct* const factor = flint.factors->poly + index;
        for (slong term = 0; term < factor->length; ++term) {
            fmpz_mpoly_get_term_exp_ui(exponents.data(), factor, term, flint.context);
            MultiPolynomial::Monomial monomial{};
            std::copy(exponents.begin(), exponents.end(), monomial.begin());
            result[index].add(monomial, Rational(from_flint(factor->coeffs + term)));
        }
    }
    return result;
}

}  // namespace knightgraph::detail::algebra
