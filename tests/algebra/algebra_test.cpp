// Polynomials, series and recurrences, against arithmetic on plain lists of fractions.
#include <gmock/gmock.h>

#include <random>

#include "knightgraph/algebra/multivariate.hpp"
#include "knightgraph/algebra/recurrence.hpp"
#include "knightgraph/support/error.hpp"
// The order matters.
#include "knightgraph/algebra/modular.hpp"

namespace knightgraph::detail::algebra {
namespace {

using Terms = std::vector<Rational>;

Terms random_terms(std::mt19937_64& random, std::size_t count, std::uint64_t most_bottom) {
    Terms terms(count);
    for (Rational& term : terms) {
        term = Rational(static_cast<int>(random() % 19) - 9);
        term /= random() % most_bottom + 1;
    }
    return terms;
}

/// Long division of power series.
Terms quotient_of(Terms top, const Terms& bottom, std::size_t count) {
    top.resize(count);
    for (std::size_t n = 0; n < count; ++n) {
        for (std::size_t lag = 1; lag < bottom.size() && lag <= n; ++lag) {
            top[n] -= bottom[lag] * top[n - lag];
        }
        top[n] /= bottom[0];
    }
    return top;
}

TEST(Polynomial, InterpolatesAndFactors) {
    const Polynomial cubic = Polynomial::through(Terms{-27, -1, 1, 27, 125}, -3, 2);
    EXPECT_EQ(cubic.coefficients(), (Terms{0, 0, 0, 1}));
    const Polynomial golden{1, -1, -1};
    const Polynomial product = golden * Polynomial{1, 0, 0, -1} * Polynomial{1, -1};
    const auto factors = product.cyclotomic_factors(10);
    ASSERT_EQ(factors.size(), 3U);
    EXPECT_TRUE((factors[0].base == Polynomial{1, -1}) && factors[0].power == 2);
    EXPECT_EQ(factors[1].root_order, 3U);
    EXPECT_TRUE(factors[2].base == golden && factors[2].root_order == 0);
    EXPECT_EQ(product.factors().size(), 3U);
}

TEST(Polynomial, TakesElementaryFunctionsAsSeries) {
    const Polynomial x{0, 1};
    EXPECT_EQ((*x.series_of("exp", 4) * 6).coefficients(), (Terms{6, 6, 3, 1}));
    EXPECT_TRUE(x.series_of("exp", 9)->series_of("log", 9) == x);
    EXPECT_FALSE(x.series_of("log", 4) || x.series_of("floor", 4));
}

TEST(Series, CoefficientsAreThoseOfLongDivision) {
    std::mt19937_64 random(1);
    for (std::size_t trial = 0; trial < 60; ++trial) {
        const Terms top = random_terms(random, trial % 7, trial % 3 + 1);
        Terms bottom = random_terms(random, trial % 5 + 1, trial % 2 + 1);
        bottom[0] = trial % 4 + 1;
        const Series series{Polynomial(top), Polynomial(bottom)};
        const Terms expected = quotient_of(top, bottom, 30);
        EXPECT_EQ(series.first_terms(30), expected);
        EXPECT_EQ(series.lowest_terms().first_terms(30), expected);
        double steps = 0;
        for (std::int64_t n = 0; n < 30; ++n) {
            EXPECT_EQ(series.coefficient(n, steps), expected[n]);
        }
    }
    EXPECT_THROW((Series::variable() + Series(1)).power(1'000'000), LimitError);
}

TEST(Series, RootsOfUnityGiveAQuasiPolynomial) {
    const Polynomial bottom = Polynomial{1, 0, -1} * Polynomial{1, 0, 0, -1};
    const Terms top{5, 0, 0, 0, 0, 0, 0, 1};
    const Series series(Polynomial(top), bottom);
    const auto form = series.quasi_polynomial(6, 1, -10);
    ASSERT_TRUE(form);
    ASSERT_EQ(series.threshold(), 3U);
    const Terms expected = quotient_of(top, bottom.coefficients(), 50);
    for (std::int64_t n = 2; n < 50; ++n) {
        EXPECT_EQ(form->at(n - 10) == expected[n], n >= 3) << n;
    }
    EXPECT_FALSE(series.quasi_polynomial(5, 1));
    EXPECT_FALSE(series.quasi_polynomial(6, 0));
    EXPECT_FALSE(Series({1}, {1, -2}).quasi_polynomial(6, 9));
}

TEST(Recurrence, TheShortestIsTheBottomInLowestTerms) {
    std::mt19937_64 random(2);
    for (std::size_t order = 1; order < 40; ++order) {
        Terms bottom = random_terms(random, order + 1, order % 3 + 1);
        bottom.front() = 1;
        bottom.back() = Rational(pow(Integer(7), 3 * static_cast<unsigned>(order)));
        const Terms terms = quotient_of({1}, bottom, 2 * order);
        const auto found = shortest_recurrence(terms);
        ASSERT_TRUE(found) << order;
        EXPECT_EQ(found->taps, bottom);
        EXPECT_EQ(found->term(terms, 90), quotient_of({1}, bottom, 91).back());
        EXPECT_EQ(likely_orders(terms).back(), order);
    }
    EXPECT_FALSE(shortest_recurrence(Terms{0, 0, 0, 1}));
    EXPECT_EQ(shortest_recurrence(Terms{7, 1, 2, 4, 8})->taps, (Terms{1, -2, 0}));
}

TEST(Residues, SurviveDeclinedPrimesAndReachTheirBound) {
    const Integer edge = pow(Integer(2), 2000);
    const std::vector<Integer> wanted{edge, -edge, 0, -1};
    const auto residues = [&](const Field& field) -> Residues {
        if (field.prime() % 4 == 1) {
            return std::nullopt;
        }
        std::vector<Residue> result;
        result.reserve(wanted.size());
        for (const Integer& value : wanted) {
            result.push_back(mpz_fdiv_ui(value.backend().data(), field.prime()));
        }
        return result;
    };
    EXPECT_EQ(from_residues(2000, {}, residues), wanted);
}

TEST(MultiPolynomial, FactorsADifferenceOfSquares) {
    const MultiPolynomial x = MultiPolynomial::variable(0);
    const MultiPolynomial y = MultiPolynomial::variable(1);
    const auto factors = proper_factors(x * x - 4 * y * y);
    ASSERT_EQ(factors.size(), 2U);
    EXPECT_THAT((std::vector{factors[0].slopes(), factors[1].slopes()}),
                testing::UnorderedElementsAre(Terms{1, 2}, Terms{1, -2}));
    EXPECT_TRUE(proper_factors(x * x + y).empty());
}

}  // namespace
}  // namespace knightgraph::detail::algebra
