#include "knightgraph/guess/detail/polynomial.hpp"

#include <utility>

namespace knightgraph::detail {

Rational coefficient_of(const RationalPolynomial& polynomial, std::size_t power) {
    return power < polynomial.size() ? polynomial[power] : Rational(0);
}

Rational value_at(const RationalPolynomial& polynomial, std::int64_t x) {
    Rational value = 0;
    for (std::size_t power = polynomial.size(); power-- > 0;) {
        value = value * x + polynomial[power];
    }
    return value;
}

RationalPolynomial interpolate_evenly(std::span<const Rational> values, std::int64_t first,
                                      std::int64_t step) {
    // Newton's divided differences, then Horner's rule on the Newton form.
    std::vector<Rational> differences(values.begin(), values.end());
    for (std::size_t order = 1; order < differences.size(); ++order) {
        for (std::size_t i = differences.size() - 1; i >= order; --i) {
            differences[i] = (differences[i] - differences[i - 1]) / (Rational(step) * order);
        }
    }
    RationalPolynomial result;
    for (std::size_t i = differences.size(); i-- > 0;) {
        const Rational node = Rational(step) * i + first;
        result *= RationalPolynomial{-node, Rational(1)};
        result += RationalPolynomial{differences[i]};
    }
    return result;
}

std::vector<PolynomialFactor> cyclotomic_factors(RationalPolynomial polynomial,
                                                 std::size_t max_order) {
    std::vector<PolynomialFactor> factors;
    std::vector<RationalPolynomial> cyclotomic(max_order + 1);
    for (std::size_t order = 1; order <= max_order && polynomial.size() > 1; ++order) {
        std::vector<Rational> roots_of_unity(order + 1);
        roots_of_unity.front() = 1;
        roots_of_unity.back() = -1;
        cyclotomic[order] = RationalPolynomial(std::move(roots_of_unity));
        for (std::size_t divisor = 1; divisor < order; ++divisor) {
            if (order % divisor == 0) {
                cyclotomic[order] /= cyclotomic[divisor];
            }
        }
        std::size_t power = 0;
        for (; (polynomial % cyclotomic[order]).is_zero(); ++power) {
            polynomial /= cyclotomic[order];
        }
        if (power > 0) {
            factors.push_back({cyclotomic[order], power, order});
        }
    }
    if (polynomial.size() > 1) {
        factors.push_back({std::move(polynomial), 1, 0});
    }
    return factors;
}

}  // namespace knightgraph::detail
