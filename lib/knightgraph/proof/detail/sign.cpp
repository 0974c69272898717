#include "knightgraph/proof/detail/sign.hpp"

#include <algorithm>
#include <bitset>
#include <optional>
#include <utility>

namespace knightgraph::detail::proof {
namespace {

constexpr std::size_t max_margin = 256;
constexpr int max_attempts = 20'000;

/// The condition on a region where its truth is known not to change.
Cases as_at_witness(const Polynomial& polynomial, const Region& region) {
    return known(region, polynomial.at(region.witness()) >= 0 ? 1 : 0);
}

/// The integers c in (low, high] where p(c) >= 0 differs from p(c-1) >= 0, in rising order.
/// Between two such places of its forward difference p is monotonic, so bisection finds them all.
Vector sign_changes(const Polynomial& p, std::size_t variable, const Integer& low,
                    const Integer& high, const Control& control) {
    if (p.is_constant()) {
        return {};
    }
    const Polynomial difference = p.with(variable, Polynomial::variable(variable) + 1) - p;
    Vector ends = sign_changes(difference, variable, low, high, control);
    ends.push_back(high);
    Vector point(variable + 1);
    const auto holds = [&](const Integer& x) {
        control.check();
        point.back() = x;
        return p.at(point) >= 0;
    };
    Vector changes;
    Integer start = low;
    for (const Integer& end : ends) {
        const bool before = holds(start);
        if (before != holds(end)) {
            Integer after = end;
            while (after - start > 1) {
                const Integer middle = floor_div(start + after, 2);
                (holds(middle) == before ? start : after) = middle;
            }
            changes.push_back(after);
        }
        start = end;
    }
    return changes;
}

Cases in_one_variable(const Polynomial& p, std::size_t variable, const Region& region) {
    // Cauchy's bound: every root is nearer to 0 than this.
    const Rational leading = p.terms().rbegin()->second;
    Integer radius = 0;
    for (const auto& term : p.terms()) {
        const Rational size = abs(term.second / leading);
        radius = std::max(radius, floor_div(numerator(size), denominator(size)) + 2);
    }
    Cases cases;
    Region rest = region;
    for (const Integer& change : sign_changes(p, variable, -radius, radius, region.control())) {
        const auto [after, before] = rest.split(Linear::variable(variable) - change);
        if (!after) {
            break;
        }
        if (before) {
            append(cases, as_at_witness(p, *before));
        }
        rest = *after;
    }
    append(cases, as_at_witness(p, rest));
    return cases;
}

/// The methods for several variables, which share a budget.
class SignSearch {
public:
    Cases decide(const Polynomial& polynomial, const Region& region) {
        const Polynomial p = region.lattice().reduced(polynomial);
        if (p.is_constant()) {
            return as_at_witness(p, region);
        }
        if (p.is_linear()) {
            const auto [yes, no] = region.split(scaled_linear(p));
            Cases cases = yes ? known(*yes, 1) : Cases();
            append(cases, no ? known(*no, 0) : Cases());
            return cases;
        }
        if (const auto variables = p.variables(); variables.size() == 1) {
            return in_one_variable(p, variables.front(), region);
        }
        if (is_certified(p, region, 0)) {
            return as_at_witness(p, region);
        }
        for (const auto method : {&SignSearch::by_factors, &SignSearch::by_margin,
                                  &SignSearch::by_slices, &SignSearch::by_order}) {
            if (attempts_ < max_attempts) {
                if (Cases cases = (this->*method)(p, region); !cases.empty()) {
                    return cases;
                }
            }
        }
        return unknown(region, "no method finds the sign of a polynomial in several variables");
    }

private:
    using Replaced = std::bitset<max_variables>;

    /// Takes bounds as new variables, in every way, until p is written in those alone with
    /// coefficients of one sign. Then p >= 0 everywhere within the bounds, or p < 0 everywhere.
    bool has_certificate(const Polynomial& p, const std::vector<Polynomial>& bounds,
                         Replaced replaced) {
        const auto is_old = [&replaced](std::size_t variable) { return !replaced[variable]; };
        const auto variables = p.variables();
        if (std::none_of(variables.begin(), variables.end(), is_old)) {
            const bool negative = p.constant() < 0;
            return std::all_of(p.terms().begin(), p.terms().end(),
                               [&](const auto& term) { return (term.second < 0) == negative; });
        }
        for (std::size_t i = 0; i < bounds.size() && ++attempts_ < max_attempts; ++i) {
            const auto used = bounds[i].variables();
            const auto old = std::find_if(used.begin(), used.end(), is_old);
            if (old == used.end()) {
                continue;
            }
            const auto parts = bounds[i].powers_of(*old);
            const Polynomial value =
                (Polynomial::variable(*old) - parts[0]) * (Rational(1) / parts[1].constant());
            std::vector<Polynomial> later;
            for (std::size_t j = i + 1; j < bounds.size(); ++j) {
                later.push_back(bounds[j].with(*old, value));
            }
            if (has_certificate(p.with(*old, value), later, Replaced(replaced).set(*old))) {
                return true;
            }
        }
        return false;
    }

    /// For the points at which every bound is at least `margin`.
    bool is_certified(const Polynomial& p, const Region& region, std::size_t margin) {
        region.control().check();
        std::vector<Polynomial> bounds;
        for (const Linear& bound : region.bounds()) {
            bounds.emplace_back(bound - Integer(margin));
        }
        return has_certificate(p, bounds, {});
    }

    Cases on_each(const Polynomial& p, const std::vector<Region>& parts) {
        Cases cases;
        for (const Region& part : parts) {
            ++attempts_;
            append(cases, decide(p, part));
        }
        return cases;
    }

    // Each method below gives no cases if it does not apply.

    Cases by_factors(const Polynomial& p, const Region& region) {
        const auto factors = proper_factors(p);
        if (factors.empty()) {
            return {};
        }
        Cases cases = known(region, 0);
        for (const Polynomial& factor : factors) {
            cases = then(std::move(cases), [&](const Case& c) { return decide(factor, c.region); });
            cases =
                then(std::move(cases), [&](const Case& c) { return decide(-factor, c.region); });
        }
        return then(std::move(cases), [&](const Case& c) { return as_at_witness(p, c.region); });
    }

    /// A certificate away from the boundary, and the layers along it in one dimension fewer.
    Cases by_margin(const Polynomial& p, const Region& region) {
        std::size_t margin = 1;
        while (margin <= max_margin && !is_certified(p, region, margin)) {
            margin *= 2;
        }
        if (margin > max_margin) {
            return {};
        }
        std::vector<Region> layers;
        std::optional<Region> inner = region;
        for (const Linear& bound : region.bounds()) {
            for (std::size_t depth = 0; inner && depth < margin; ++depth) {
                if (auto layer = inner->where(Congruence{bound - Integer(depth), 0})) {
                    layers.push_back(std::move(*layer));
                }
                inner = inner->where(bound - Integer(depth + 1));
            }
        }
        Cases cases = on_each(p, layers);
        append(cases, inner ? as_at_witness(p, *inner) : Cases());
        return cases;
    }

    Cases by_slices(const Polynomial& p, const Region& region) {
        for (const Linear& bound : region.bounds()) {
            if (const auto slices = region.slices(bound, max_margin); !slices.empty()) {
                return on_each(p, slices);
            }
        }
        return {};
    }

    /// Cuts by the signs and the order of the variables, which gives certificates more bounds.
    Cases by_order(const Polynomial& p, const Region& region) {
        std::vector<Linear> cuts;
        for (const std::size_t i : p.variables()) {
            cuts.insert(cuts.begin(), Linear::variable(i));
            for (const std::size_t j : p.variables()) {
                if (j < i) {
                    cuts.push_back(Linear::variable(i) - Linear::variable(j));
                }
            }
        }
        for (const Linear& cut : cuts) {
            if (const auto [one, other] = region.split(cut); one && other) {
                return on_each(p, {*one, *other});
            }
        }
        return {};
    }

    int attempts_ = 0;
};

}  // namespace

Cases is_nonnegative(const Polynomial& polynomial, const Region& region) {
    return SignSearch().decide(polynomial, region);
}

Cases is_zero(const Polynomial& polynomial, const Region& region) {
    const Polynomial p = region.lattice().reduced(polynomial);
    if (p.is_constant()) {
        return known(region, p.is_zero() ? 1 : 0);
    }
    if (p.is_linear() && !region.where(Congruence{scaled_linear(p), 0})) {
        return known(region, 0);
    }
    return branch(
        is_nonnegative(p, region), [&](const Case& c) { return is_nonnegative(-p, c.region); },
        giving(0));
}

Cases all_nonnegative(const std::vector<Polynomial>& bounds, const Region& region) {
    Cases cases = known(region, 1);
    for (const Polynomial& bound : bounds) {
        cases = branch(
            std::move(cases), [&](const Case& c) { return is_nonnegative(bound, c.region); },
            giving(0));
    }
    return cases;
}

}  // namespace knightgraph::detail::proof
