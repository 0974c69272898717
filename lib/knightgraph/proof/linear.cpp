#include "knightgraph/proof/linear.hpp"

#include <algorithm>
#include <utility>

namespace knightgraph::detail::proof {

Linear scaled_linear(const Polynomial& polynomial) {
    const Rational scale(polynomial.denominator());
    Linear form{{}, numerator(polynomial.constant() * scale)};
    for (const Rational& slope : polynomial.slopes()) {
        form.slopes.push_back(numerator(slope * scale));
    }
    return form;
}

std::vector<Linear> scaled_linear(const std::vector<Polynomial>& polynomials) {
    std::vector<Linear> forms;
    forms.reserve(polynomials.size());
    for (const Polynomial& polynomial : polynomials) {
        forms.push_back(scaled_linear(polynomial));
    }
    return forms;
}

Linear Linear::variable(std::size_t index) {
    Linear form;
    form.slopes.resize(index + 1);
    form.slopes.back() = 1;
    return form;
}

void Linear::trim() {
    while (!slopes.empty() && slopes.back() == 0) {
        slopes.pop_back();
    }
}

Integer Linear::slope(std::size_t index) const {
    return index < slopes.size() ? slopes[index] : Integer(0);
}

const Integer& Linear::leading() const {
    return *std::find_if(slopes.begin(), slopes.end(), [](const Integer& s) { return s != 0; });
}

Integer Linear::content() const {
    Integer common;
    for (const Integer& each : slopes) {
        mpz_gcd(common.backend().data(), common.backend().data(), each.backend().data());
    }
    return common;
}

Integer Linear::along(std::span<const Integer> direction) const {
    Integer total;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        mpz_addmul(total.backend().data(), slopes[i].backend().data(),
                   direction[i].backend().data());
    }
    return total;
}

bool operator<(const Linear& left, const Linear& right) {
    return left.slopes != right.slopes ? left.slopes < right.slopes
                                       : left.constant < right.constant;
}

Linear operator+(Linear left, const Linear& right) {
    left.slopes.resize(std::max(left.slopes.size(), right.slopes.size()));
    for (std::size_t i = 0; i < right.slopes.size(); ++i) {
        left.slopes[i] += right.slopes[i];
    }
    left.constant += right.constant;
    left.trim();
    return left;
}

Linear operator-(const Linear& left, const Linear& right) { return -right + left; }

Linear operator+(Linear form, const Integer& constant) {
    form.constant += constant;
    return form;
}

Linear operator-(Linear form, const Integer& constant) {
    form.constant -= constant;
    return form;
}

Linear operator*(Linear form, const Integer& factor) {
    for (Integer& each : form.slopes) {
        each *= factor;
    }
    form.constant *= factor;
    form.trim();
    return form;
}

Linear operator-(Linear form) { return std::move(form) * Integer(-1); }

Linear tightened(Linear bound) {
    const Integer common = bound.content();
    if (common > 1) {
        for (Integer& each : bound.slopes) {
            each /= common;
        }
        bound.constant = floor_div(bound.constant, common);
    }
    return bound;
}

Linear opposite(const Linear& bound) { return -bound - Integer(1); }

bool are_opposed(const Linear& left, const Linear& right) {
    return std::equal(left.slopes.begin(), left.slopes.end(), right.slopes.begin(),
                      right.slopes.end(), [](const Integer& a, const Integer& b) {
                          return a.sign() == -b.sign() &&
                                 mpz_cmpabs(a.backend().data(), b.backend().data()) == 0;
                      });
}

bool Congruence::holds_at(std::span<const Integer> point) const {
    const Integer value = form.at(point);
    return modulus == 0 ? value == 0 : value % modulus == 0;
}

}  // namespace knightgraph::detail::proof
