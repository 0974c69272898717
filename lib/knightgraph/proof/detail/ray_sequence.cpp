#include "knightgraph/proof/detail/ray_sequence.hpp"

#include <algorithm>

#include "knightgraph/formula/program.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr std::size_t max_products = 1000;
/// Fewer shifts than this are as soon taken one at a time.
constexpr std::size_t least_convolved = 16;

std::vector<Rational> values_along(const Polynomial& polynomial, const Progression& points) {
    std::vector<Rational> values(points.count);
    Vector point = points.first;
    for (Rational& value : values) {
        value = polynomial.at(point);
        for (std::size_t i = 0; i < point.size(); ++i) {
            point[i] += points.second[i] - points.first[i];
        }
    }
    return values;
}

Rational pace_along(const Polynomial& index, const Progression& points) {
    return index.at(points.second) - index.at(points.first);
}

}  // namespace

RaySequence::RaySequence(const Polynomial& polynomial)
    : others_{{1, [polynomial](const Progression& at) { return values_along(polynomial, at); }}} {
    if (polynomial.is_constant()) {
        constant_ = polynomial.constant();
    }
    space_[{}] = constant_ ? 0 : polynomial.powers_of(polynomial.variables()[0]).size() - 1;
}

RaySequence::RaySequence(std::string name, const algebra::Coefficients& terms, Polynomial index)
    : shifts_{{1, terms, std::move(index)}} {
    space_[{Factor{std::move(name), terms.series().bottom().size() - 1}}] = 0;
}

RaySequence::RaySequence(std::string name, const Rational& base, const Polynomial& exponent) {
    space_[{Factor{std::move(name), 1}}] = 0;
    const auto powers = [base, exponent](const Progression& points) {
        std::vector<Rational> values = values_along(exponent, points);
        for (Rational& value : values) {
            points.control->check();
            value = constant_value(make_node(Op::power, {make_number(base), make_number(value)}))
                        .to_rational();
        }
        return values;
    };
    others_ = {{1, powers}};
}

void RaySequence::add(RaySequence other) {
    for (const auto& [product, degree] : other.space_) {
        space_[product] = std::max(space_[product], degree);
    }
    constant_ = constant_ && other.constant_
                    ? std::optional<Rational>(*constant_ + *other.constant_)
                    : std::nullopt;
    std::ranges::move(other.shifts_, std::back_inserter(shifts_));
    std::ranges::move(other.others_, std::back_inserter(others_));
}

void RaySequence::scale(const Rational& factor) {
    if (constant_) {
        *constant_ *= factor;
    }
    for (Shift& shift : shifts_) {
        shift.weight *= factor;
    }
    for (Summand& summand : others_) {
        summand.weight *= factor;
    }
}

std::optional<RaySequence> RaySequence::times(const RaySequence& other) const {
    if (constant_ || other.constant_) {
        RaySequence multiple = constant_ ? other : *this;
        multiple.scale(constant_ ? *constant_ : other.constant_.value_or(0));
        return multiple;
    }
    if (space_.size() * other.space_.size() > max_products) {
        return std::nullopt;
    }
    RaySequence result;
    for (const auto& left : space_) {
        for (const auto& right : other.space_) {
            std::vector<Factor> product = left.first;
            product.insert(product.end(), right.first.begin(), right.first.end());
            std::ranges::sort(product);
            result.space_[product] = std::max(result.space_[product], left.second + right.second);
        }
    }
    const auto products = [left = *this, right = other](const Progression& points) {
        std::vector<Rational> values = left.at(points);
        std::ranges::transform(values, right.at(points), values.begin(),
                               std::multiplies<Rational>());
        return values;
    };
    result.others_ = {{1, products}};
    return result;
}

double RaySequence::order() const {
    double total = 0;
    for (const auto& [product, degree] : space_) {
        auto dimension = static_cast<double>(degree + 1);
        for (const Factor& factor : product) {
            dimension *= static_cast<double>(factor.second);
        }
        total += dimension;
    }
    return std::max(total, 1.0);
}

std::map<std::string, std::size_t> RaySequence::factors() const {
    std::map<std::string, std::size_t> all;
    for (const auto& entry : space_) {
        all.insert(entry.first.begin(), entry.first.end());
    }
    return all;
}

std::vector<Rational> RaySequence::at(const Progression& points) const {
    std::vector<Rational> sums(points.count);
    for (const Summand& summand : others_) {
        const std::vector<Rational> values = summand.at(points);
        for (std::size_t i = 0; i < points.count; ++i) {
            sums[i] += summand.weight * values[i];
        }
    }
    std::map<std::pair<const algebra::Series*, Rational>, std::vector<const Shift*>> alike;
    for (const Shift& shift : shifts_) {
        alike[{&shift.terms.series(), pace_along(shift.index, points)}].push_back(&shift);
    }
    for (const auto& entry : alike) {
        add_shifts(entry.second, points, sums);
    }
    return sums;
}

/// They are of one sequence, and move through it at one pace.
void RaySequence::add_shifts(const std::vector<const Shift*>& shifts, const Progression& points,
                             std::vector<Rational>& sums) {
    const algebra::Coefficients& terms = shifts[0]->terms;
    const Rational stride = pace_along(shifts[0]->index, points);
    std::map<std::size_t, Rational> weights;  // by the index at the first point
    for (const Shift* shift : shifts) {
        const Rational start = shift->index.at(points.first);
        if (start + stride * points.count > max_sequence_index) {
            throw LimitError("an equation of sequences needs terms that are too far out");
        }
        weights[numerator(start).convert_to<std::size_t>()] += shift->weight;
    }
    const auto pace = numerator(stride).convert_to<std::size_t>();
    const std::size_t least = weights.begin()->first;
    const std::size_t most = weights.rbegin()->first;
    const std::size_t end = most + pace * (points.count - 1) + 1;
    if (const auto all =
            weights.size() < least_convolved ? std::nullopt : terms.first(end, *points.control)) {
        std::vector<Rational> taps(most - least + 1);
        for (const auto& [start, weight] : weights) {
            taps[most - start] = weight;
        }
        const algebra::Polynomial product = all->times(algebra::Polynomial(taps), end);
        for (std::size_t i = 0; i < points.count; ++i) {
            sums[i] += product[most + pace * i];
        }
        return;
    }
    for (const auto& [start, weight] : weights) {
        for (std::size_t i = 0; i < points.count; ++i) {
            points.control->check();
            sums[i] +=
                weight * terms.at(static_cast<std::int64_t>(start + pace * i), *points.control);
        }
    }
}

}  // namespace knightgraph::detail::proof
