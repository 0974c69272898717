#include "knightgraph/proof/detail/summation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

/// More variables first, since those are summed first.
struct RegionOrder {
    bool operator()(const Region& a, const Region& b) const {
        if (a.dimension() != b.dimension()) {
            return a.dimension() > b.dimension();
        }
        if (a.lattice().origin() != b.lattice().origin()) {
            return a.lattice().origin() < b.lattice().origin();
        }
        if (a.lattice().basis() != b.lattice().basis()) {
            return a.lattice().basis() < b.lattice().basis();
        }
        return a.bounds() < b.bounds();
    }
};

/// Terms on the same region are merged; many cancel.
using Terms = std::map<Region, Polynomial, RegionOrder>;

void add_term(Terms& terms, const Region& region, const Polynomial& value) {
    const auto place = terms.try_emplace(region).first;
    place->second += region.lattice().reduced(value);
    if (place->second.is_zero()) {
        terms.erase(place);
    }
    if (terms.size() > max_proof_cases) {
        throw LimitError(fmt::format("a sum needs more than {} cases", max_proof_cases));
    }
}

/// The coefficients, by powers of the variable k, of an F with F(k) - F(k - step) = p.
std::vector<Polynomial> antidifference(Polynomial p, std::size_t variable, const Integer& step) {
    const Polynomial k = Polynomial::variable(variable);
    std::vector<Polynomial> result(p.powers_of(variable).size() + 1);
    while (!p.is_zero()) {
        const auto coefficients = p.powers_of(variable);
        const auto degree = static_cast<unsigned>(coefficients.size());
        result[degree] = coefficients.back() * ratio(1, step * degree);
        p -= result[degree] * (power(k, degree) - power(k - step, degree));
    }
    return result;
}

/// The value of the last variable at which a form that has it is 0.
Polynomial root_of(const Linear& form) {
    return Polynomial::variable(form.slopes.size() - 1) -
           Polynomial(form) * ratio(1, form.slopes.back());
}

/// The conditions under which limits[chosen] is the first of the tightest limits on its side, and
/// the limits leave a real interval.
std::vector<Linear> where_tightest(const std::vector<Linear>& limits, std::size_t chosen) {
    const Linear& own = limits[chosen];
    std::vector<Linear> conditions;
    for (std::size_t i = 0; i < limits.size(); ++i) {
        // The other limit where this one is 0, times a positive number.
        const Linear slack = limits[i] * abs(own.slopes.back()) -
                             own * (limits[i].slopes.back() * own.slopes.back().sign());
        const bool wins_ties = i < chosen && limits[i].slopes.back() * own.slopes.back() > 0;
        conditions.push_back(wins_ties ? slack - Integer(1) : slack);
    }
    return conditions;
}

void sum_last_variable(const Region& region, const Polynomial& value, Terms& terms) {
    const std::size_t last = region.dimension() - 1;
    std::vector<Linear> limits;
    std::vector<Linear> others;
    for (const Linear& bound : region.bounds()) {
        (bound.slopes.size() > last ? limits : others).push_back(bound);
    }
    const Region base = Region::of(region.lattice().projected(), others, region.control()).value();
    const Congruence& rule = region.lattice().conditions().back();
    if (rule.modulus == 0) {
        // The others fix the variable, so neither the bounds nor the reduced value mention it.
        add_term(terms, base, value);
        return;
    }
    const auto is_upper = [](const Linear& limit) { return limit.slopes.back() < 0; };
    if (std::all_of(limits.begin(), limits.end(), is_upper) ||
        std::none_of(limits.begin(), limits.end(), is_upper)) {
        throw LimitError("a sum has infinitely many terms");
    }
    // The variable runs over phase + a multiple of step.
    const Integer step = region.lattice().basis().back().back();
    const Polynomial phase = root_of(rule.form);
    const auto total = antidifference(value, last, step);
    for (std::size_t i = 0; i < limits.size(); ++i) {
        const auto chamber = base.where({}, where_tightest(limits, i));
        if (!chamber) {
            continue;
        }
        const Polynomial limit = root_of(limits[i]);
        const bool upper = is_upper(limits[i]);
        const Polynomial steps = (limit - phase) * ratio(upper ? 1 : -1, step);
        for (const Case& part : fractional_part(steps, *chamber)) {
            // The last term, or the one before the first.
            const Polynomial end = limit + (upper ? -part.value : part.value - 1) * step;
            const Polynomial partial = horner(total, end);
            add_term(terms, part.region, upper ? partial : -partial);
        }
    }
}

}  // namespace

TermSum sum_over(const Cases& cases, std::size_t kept) {
    Terms terms;
    for (const Case& each : cases) {
        add_term(terms, each.region, each.value);
    }
    TermSum sum;
    while (!terms.empty()) {
        const auto term = terms.extract(terms.begin());
        const Region& region = term.key();
        if (region.dimension() > kept) {
            sum_last_variable(region, term.mapped(), terms);
        } else {
            sum.add(term.mapped(), region.bounds(), region.lattice().conditions());
        }
    }
    return sum;
}

}  // namespace knightgraph::detail::proof
