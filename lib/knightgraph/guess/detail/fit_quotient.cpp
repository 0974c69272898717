// Fitting a quasi-polynomial over a polynomial Q.
//
// If Q(n) a(n) has period p and degree d, then d + 1 differences at a step of p leave 0. So the
// differences of a(n), n a(n), n^2 a(n), ... are linearly dependent, and the first dependence gives
// Q. It is sought modulo one prime; fit_sequence then tests Q(n) a(n) exactly.
#include <algorithm>
#include <utility>

#include "knightgraph/guess/detail/fit.hpp"
// The order matters.
#include "knightgraph/algebra/modular.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t max_quotient_period = 12;
/// Two more than the unknowns, so that a dependence is no accident.
constexpr std::size_t equations = max_bottom_degree + 3;

using Column = std::vector<algebra::Residue>;

/// The monic polynomial of least degree whose coefficients combine the columns' last entries to 0.
/// Each column is reduced by those before it, and carries the combination that it has become.
std::optional<algebra::Polynomial> first_dependence(const std::vector<Column>& columns,
                                                    const algebra::Field& field) {
    std::vector<std::pair<std::size_t, Column>> pivots;
    for (const Column& whole : columns) {
        Column column(whole.end() - equations, whole.end());
        column.resize(equations + columns.size());
        column[equations + pivots.size()] = 1;
        for (const auto& [row, pivot] : pivots) {
            field.subtract(column.data(), pivot.data(), column.size(),
                           field.times(column[row], field.inverse(pivot[row])));
        }
        const std::size_t row =
            std::ranges::find_if(column, [](auto entry) { return entry != 0; }) - column.begin();
        if (row >= equations) {
            algebra::Remainders coefficients;
            coefficients.add(field, Column(column.begin() + equations, column.end()));
            const auto fractions = coefficients.fractions();
            return fractions ? std::optional(algebra::Polynomial(*fractions)) : std::nullopt;
        }
        pivots.emplace_back(row, std::move(column));
    }
    return std::nullopt;
}

std::optional<QuotientFit> fit_over(const algebra::Polynomial& bottom,
                                    std::span<const FitTerm> terms, std::int64_t first,
                                    const Control& control) {
    std::vector<FitTerm> tops(terms.size());
    for (std::size_t index = 0; index < terms.size(); ++index) {
        const Rational factor = bottom.at(Rational(first) + index);
        if (terms[index] && factor != 0) {
            tops[index] = *terms[index] * factor;
        }
    }
    std::optional<SequenceFit> top = fit_sequence(tops, first, control);
    return top && top->closed ? std::optional(QuotientFit{std::move(*top), bottom}) : std::nullopt;
}

}  // namespace

std::optional<QuotientFit> fit_quotient(std::span<const FitTerm> terms, std::int64_t first,
                                        const Control& control) {
    const algebra::Field field(algebra::Primes().take(1).front());
    // These are the terms that fit_sequence holds back at the least.
    const std::size_t seen = terms.size() - std::min(terms.size(), fewest_held_back(terms.size()));
    std::vector<Column> multiples(max_bottom_degree + 1);
    for (std::size_t index = 0; index < seen; ++index) {
        const Rational term = terms[index].value_or(0);
        const algebra::Residue bottom = std::max<algebra::Residue>(field.of(denominator(term)), 1);
        algebra::Residue entry = field.times(field.of(numerator(term)), field.inverse(bottom));
        for (Column& column : multiples) {
            column.push_back(entry);
            entry = field.times(entry, field.of(first + static_cast<std::int64_t>(index)));
        }
    }
    for (std::size_t period = 1; period <= max_quotient_period; ++period) {
        control.check();
        std::vector<Column> columns = multiples;
        for (std::size_t degree = 0;
             degree <= max_fit_degree && columns[0].size() >= period + equations; ++degree) {
            for (Column& column : columns) {
                for (std::size_t index = 0; index + period < column.size(); ++index) {
                    column[index] = field.minus(column[index + period], column[index]);
                }
                column.resize(column.size() - period);
            }
            const auto bottom = first_dependence(columns, field);
            if (bottom && bottom->size() > 1) {
                if (auto fit = fit_over(*bottom * (1 / bottom->content()), terms, first, control)) {
                    return fit;
                }
            }
        }
    }
    return std::nullopt;
}

}  // namespace knightgraph::detail
