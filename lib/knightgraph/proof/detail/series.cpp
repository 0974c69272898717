#include "knightgraph/proof/detail/series.hpp"

#include <algorithm>

#include "knightgraph/algebra/krylov.hpp"
#include "knightgraph/formula/program.hpp"

namespace knightgraph::detail::proof {
namespace {

using algebra::Series;

// FLINT cannot be interrupted, so it gets only what takes it a moment.
constexpr double max_series_degree = 2 * algebra::max_automaton_order;
constexpr double max_series_bits = 16384;
constexpr std::size_t max_factored_degree = 400;
constexpr std::size_t max_period = 5040;

/// Whether that power of the series is within the limits.
bool fits(const Series& f, double exponent = 1) {
    const auto degree = static_cast<double>(std::max(f.top().size(), f.bottom().size()) - 1);
    return exponent <= max_series_degree && exponent * degree <= max_series_degree &&
           exponent * std::max(f.top().bits(), f.bottom().bits()) <= max_series_bits;
}

/// Undefined unless the formula has no variables and rounds no real.
Value fixed_value(const Expr& formula, const Control& control) {
    if (!free_variables(formula).empty()) {
        return {};
    }
    return Program(formula, {}, {}, control).certain_value({}).value_or(Value());
}

std::optional<Series> raised_series(const Series& base, std::optional<std::int64_t> exponent) {
    if (!exponent || !fits(base, std::abs(static_cast<double>(*exponent))) ||
        (*exponent < 0 && base.top()[0] == 0)) {
        return std::nullopt;
    }
    return base.power(*exponent);
}

std::optional<Series> unreduced(const Expr& formula, const std::string& variable,
                                const Control& control) {
    if (const Value value = fixed_value(formula, control); value.is_exact()) {
        return Series(value.to_rational());
    }
    if (formula->op == Op::variable && formula->name == variable) {
        return Series::variable();
    }
    const auto operand = [&](std::size_t i) {
        return i < formula->operands.size() ? series_of(formula->operands[i], variable, control)
                                            : std::nullopt;
    };
    const auto a = operand(0);
    if (a && formula->op == Op::negate) {
        return *a * Series(-1);
    }
    if (a && formula->op == Op::power) {
        return raised_series(*a, fixed_value(formula->operands[1], control).to_int64());
    }
    const auto b = a ? operand(1) : std::nullopt;
    if (!a || !b) {
        return std::nullopt;
    }
    if (formula->op == Op::add || formula->op == Op::subtract) {
        return *a + *b * Series(formula->op == Op::add ? 1 : -1);
    }
    const auto factor = formula->op == Op::divide ? raised_series(*b, -1) : b;
    return factor && (formula->op == Op::multiply || formula->op == Op::divide)
               ? std::optional(*a * *factor)
               : std::nullopt;
}

/// The function of n that is `early` from `first` on, then `late`, and 0 below `first`.
TermSum piecewise(std::int64_t first, std::span<const Rational> early,
                  const algebra::QuasiPolynomial& late) {
    const Linear index = Linear::variable(0);
    TermSum sum;
    for (const Rational& term : early) {
        sum.add(term, {}, {{index - Integer(first++), 0}});
    }
    for (std::size_t residue = 0; residue < late.period(); ++residue) {
        const auto coefficients = late.residues[residue].coefficients();
        sum.add(horner(std::vector<Polynomial>(coefficients.begin(), coefficients.end()),
                       Polynomial(index)),
                {index - Integer(first)}, {{index - Integer(residue), late.period()}});
    }
    return sum;
}

}  // namespace

std::optional<Series> series_of(const Expr& formula, const std::string& variable,
                                const Control& control) {
    control.check();
    auto series = unreduced(formula, variable, control);
    if (series) {
        series = series->lowest_terms();
    }
    return series && fits(*series) ? series : std::nullopt;
}

TermSum eventually(std::int64_t first, std::span<const Rational> terms, std::size_t early,
                   std::size_t period) {
    algebra::QuasiPolynomial late{std::vector<algebra::Polynomial>(period)};
    for (std::size_t start = early; start < early + period; ++start) {
        std::vector<Rational> values;
        for (std::size_t i = start; i < terms.size(); i += period) {
            values.push_back(terms[i]);
        }
        const std::int64_t n = first + static_cast<std::int64_t>(start);
        late.residues[late.residue_of(n)] =
            algebra::Polynomial::through(values, n, static_cast<std::int64_t>(period));
    }
    return piecewise(first, terms.first(early), late);
}

std::optional<TermSum> coefficients_of(const Series& series, std::int64_t first) {
    const auto late = series.bottom().size() > max_factored_degree + 1
                          ? std::nullopt
                          : series.quasi_polynomial(max_period, max_degree, first);
    return late ? std::optional(piecewise(first, series.first_terms(series.threshold()), *late))
                : std::nullopt;
}

}  // namespace knightgraph::detail::proof
