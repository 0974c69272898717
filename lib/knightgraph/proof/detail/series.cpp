#include "knightgraph/proof/detail/series.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "knightgraph/formula/program.hpp"
#include "knightgraph/proof/detail/flint.hpp"

// These need the header above.
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>
#include <flint/fmpz_poly_q.h>

namespace knightgraph::detail::proof {
namespace {

constexpr slong max_series_degree = 1000;
constexpr slong max_factored_degree = 400;
constexpr slong max_series_bits = 4096;
constexpr std::size_t max_period = 5040;

/// A rational function in lowest terms; null where a formula is not one that is covered.
using Fraction = std::shared_ptr<fmpz_poly_q_struct>;

Fraction make_fraction() {
    Fraction fraction(new fmpz_poly_q_struct, [](fmpz_poly_q_struct* owned) {
        fmpz_poly_q_clear(owned);
        delete owned;
    });
    fmpz_poly_q_init(fraction.get());
    return fraction;
}

void set_constant(fmpz_poly_struct* polynomial, const Integer& value) {
    fmpz_t number;
    fmpz_init(number);
    fmpz_set_mpz(number, value.backend().data());
    fmpz_poly_set_fmpz(polynomial, number);
    fmpz_clear(number);
}

bool fits(const Fraction& f, slong times = 1) {
    return times * std::max(fmpz_poly_degree(f->num), fmpz_poly_degree(f->den)) <=
               max_series_degree &&
           times * std::max(std::abs(fmpz_poly_max_bits(f->num)),
                            std::abs(fmpz_poly_max_bits(f->den))) <=
               max_series_bits;
}

bool is_invertible(const Fraction& f) {
    return f->num->length > 0 && fmpz_is_zero(f->num->coeffs) == 0;
}

Fraction raised_fraction(const Fraction& base, const Value& exponent) {
    const auto count = exponent.to_int64();
    if (!count || *count < -max_series_degree || *count > max_series_degree ||
        !fits(base, std::abs(*count)) || (*count < 0 && !is_invertible(base))) {
        return nullptr;
    }
    Fraction result = make_fraction();
    fmpz_poly_q_pow(result.get(), base.get(), static_cast<ulong>(std::abs(*count)));
    if (*count < 0) {
        fmpz_poly_q_inv(result.get(), result.get());
    }
    return result;
}

/// Undefined unless the formula has no variables and rounds no real.
Value fixed_value(const Expr& formula, const Control& control) {
    if (!free_variables(formula).empty()) {
        return {};
    }
    return Program(formula, {}, {}, control).certain_value({}).value_or(Value());
}

Fraction fraction_of(const Expr& formula, const std::string& variable, const Control& control) {
    control.check();
    Fraction result = make_fraction();
    if (const Value value = fixed_value(formula, control); value.is_exact()) {
        set_constant(result->num, numerator(value.to_rational()));
        set_constant(result->den, denominator(value.to_rational()));
        return fits(result) ? result : nullptr;
    }
    if (formula->op == Op::variable && formula->name == variable) {
        fmpz_poly_set_coeff_si(result->num, 1, 1);
        return result;
    }
    const auto operand = [&](std::size_t i) {
        return i < formula->operands.size() ? fraction_of(formula->operands[i], variable, control)
                                            : nullptr;
    };
    const Fraction a = operand(0);
    if (a && formula->op == Op::negate) {
        fmpz_poly_q_neg(result.get(), a.get());
        return result;
    }
    if (a && formula->op == Op::power) {
        return raised_fraction(a, fixed_value(formula->operands[1], control));
    }
    const Fraction b = a ? operand(1) : nullptr;
    if (!b) {
        return nullptr;
    }
    if (formula->op == Op::add) {
        fmpz_poly_q_add(result.get(), a.get(), b.get());
    } else if (formula->op == Op::subtract) {
        fmpz_poly_q_sub(result.get(), a.get(), b.get());
    } else if (formula->op == Op::multiply) {
        fmpz_poly_q_mul(result.get(), a.get(), b.get());
    } else if (formula->op == Op::divide && is_invertible(b)) {
        fmpz_poly_q_div(result.get(), a.get(), b.get());
    } else {
        return nullptr;
    }
    return fits(result) ? result : nullptr;
}

/// A polynomial that divides (1 - x^period)^multiplicity.
struct Poles {
    std::size_t period = 1;
    std::size_t multiplicity = 0;
};

std::optional<Poles> poles_of(const fmpz_poly_struct* divisor) {
    if (fmpz_poly_degree(divisor) > max_factored_degree) {
        return std::nullopt;
    }
    fmpz_poly_factor_t factors;
    fmpz_poly_factor_init(factors);
    const Finally release([&] { fmpz_poly_factor_clear(factors); });
    fmpz_poly_factor(factors, divisor);
    Poles poles;
    for (slong i = 0; i < factors->num; ++i) {
        const auto order = static_cast<std::size_t>(fmpz_poly_is_cyclotomic(factors->p + i));
        poles.period = std::lcm(poles.period, order);
        poles.multiplicity =
            std::max(poles.multiplicity, static_cast<std::size_t>(factors->exp[i]));
        if (order == 0 || poles.period > max_period || poles.multiplicity > max_degree) {
            return std::nullopt;
        }
    }
    return poles;
}

std::vector<Rational> coefficient_list(const fmpz_poly_struct* polynomial) {
    std::vector<Rational> list;
    list.reserve(polynomial->length);
    for (slong i = 0; i < polynomial->length; ++i) {
        list.emplace_back(from_flint(polynomial->coeffs + i));
    }
    return list;
}

std::vector<Rational> first_terms(const Fraction& f, std::size_t count, const Control& control) {
    const std::vector<Rational> bottom = coefficient_list(f->den);
    std::vector<Rational> terms = coefficient_list(f->num);
    terms.resize(count);
    for (std::size_t n = 0; n < count; ++n) {
        control.check();
        for (std::size_t j = 1; j < bottom.size() && j <= n; ++j) {
            terms[n] -= bottom[j] * terms[n - j];
        }
        terms[n] /= bottom[0];
    }
    return terms;
}

}  // namespace

std::optional<TermSum> coefficients_of(const Expr& series, const std::string& variable,
                                       const Control& control) {
    free_flint_caches_with_thread();
    const Fraction f = fraction_of(series, variable, control);
    const auto poles = f ? poles_of(f->den) : std::nullopt;
    if (!poles) {
        return std::nullopt;
    }
    const auto threshold =
        static_cast<std::size_t>(std::max<slong>(0, f->num->length - f->den->length + 1));
    const auto terms = first_terms(f, threshold + poles->period * poles->multiplicity, control);

    const Linear index = Linear::variable(0);
    TermSum sum;
    for (std::size_t n = 0; n < threshold; ++n) {
        sum.add(terms[n], {}, {{index - Integer(n), 0}});
    }
    for (std::size_t start = threshold; start < threshold + poles->period; ++start) {
        control.check();
        std::vector<Rational> differences;
        for (std::size_t n = start; n < terms.size(); n += poles->period) {
            differences.push_back(terms[n]);
        }
        // Newton's forward formula.
        const Polynomial steps = Polynomial(index - Integer(start)) * ratio(1, poles->period);
        Polynomial value;
        for (unsigned order = 0; !differences.empty(); ++order) {
            value += binomial(steps, order) * differences.front();
            std::adjacent_difference(differences.begin(), differences.end(), differences.begin());
            differences.erase(differences.begin());
        }
        sum.add(value, {index - Integer(threshold)}, {{index - Integer(start), poles->period}});
    }
    return sum;
}

}  // namespace knightgraph::detail::proof
