// Fitting, on sequences whose forms are known by construction.
#include "knightgraph/guess/detail/fit.hpp"

#include <gmock/gmock.h>

#include <array>
#include <functional>
#include <random>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/formula/program.hpp"
#include "knightgraph/guess/detail/fit_text.hpp"

namespace knightgraph::detail {
namespace {

using testing::ElementsAre;

std::vector<FitTerm> terms_of(std::int64_t first, std::int64_t count,
                              const std::function<FitTerm(std::int64_t)>& term) {
    std::vector<FitTerm> terms(count);
    for (std::int64_t index = 0; index < count; ++index) {
        terms[index] = term(first + index);
    }
    return terms;
}

std::vector<FitTerm> terms_of(const std::string& formula, std::int64_t first, std::int64_t count) {
    const Program program(parse_formula(formula), {"n"});
    return terms_of(first, count, [&](std::int64_t n) {
        const Value value = program.value(std::array{n});
        return value.is_defined() ? FitTerm(value.to_rational()) : std::nullopt;
    });
}

std::string closed_form_of(const std::string& formula) {
    const auto fit = fit_sequence(terms_of(formula, 0, 96), 0);
    return fit && fit->closed ? closed_form_text(*fit, "n") : "none";
}

std::int64_t between(std::mt19937_64& random, std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(random() % (most - least + 1));
}

TEST(Fit, SpellsFormsAsPeopleWriteThem) {
    EXPECT_EQ(closed_form_of("0*n"), "0");
    EXPECT_EQ(closed_form_of("0*n - 3/4"), "-3/4");
    EXPECT_EQ(closed_form_of("4(n-1)(n-2)"), "4*n^2 - 12*n + 8");
    EXPECT_EQ(closed_form_of("binomial(n, 2)"), "(n^2 - n)/2");
    EXPECT_EQ(closed_form_of("floor((2n+2)/3)"), "ceil(2*n/3)");
    EXPECT_EQ(closed_form_of("2*floor((n+2)/3)"), "2*ceil(n/3)");
    EXPECT_EQ(closed_form_of("floor(n/2)*ceil(n/2)"), "floor(n^2/4)");
    EXPECT_EQ(closed_form_of("n + if(n mod 4 = 2, 2, 0)"), "n + if(n mod 4 = 2, 2, 0)");
    EXPECT_EQ(closed_form_of("2^n"), "none");
}

TEST(Fit, FindsTheThresholdAndTheExceptions) {
    const auto fit = fit_sequence(terms_of("if(n = 1, 7, if(n = 4, 1/0, n^2))", -2, 40), -2);
    ASSERT_TRUE(fit);
    EXPECT_EQ(fit->threshold, 5);
    EXPECT_EQ(fit->defined_from, 5);
    EXPECT_THAT(fit->exceptions, ElementsAre(1, 4));
    EXPECT_EQ(fit->order(), 3U);
    EXPECT_EQ(fit->confirmed, 11U);
}

TEST(Fit, FindsARecurrenceAfterItsExceptions) {
    const auto fit = fit_sequence(terms_of("if(n = 2, 0, 3^n + 2^n)", 0, 30), 0);
    ASSERT_TRUE(fit);
    EXPECT_FALSE(fit->closed);
    EXPECT_EQ(fit->threshold, 3);
    EXPECT_THAT(fit->exceptions, ElementsAre(2, 3, 4));
    EXPECT_EQ(recurrence_text(*fit, [](std::int64_t lag) { return "a" + std::to_string(lag); }),
              "5*a1 - 6*a2");
}

TEST(Fit, AnyWrongHeldBackTermSinksTheForm) {
    for (std::size_t wrong = 36; wrong < 40; ++wrong) {
        std::vector<FitTerm> terms = terms_of("n^2", 0, 40);
        *terms[wrong] += 1;
        EXPECT_FALSE(fit_sequence(terms, 0)) << wrong;
    }
}

TEST(Fit, FindsNothingWhereThereIsNothing) {
    for (const char* formula : {"n!", "2^(n^2)", "floor(sqrt(n))", "1/(n+1)", "binomial(2n, n)",
                                "if(floor(sqrt(n))^2 = n, 1, 0)", "gcd(n, 2^20)^n"}) {
        for (const std::int64_t count : {24, 40, 96}) {
            EXPECT_FALSE(fit_sequence(terms_of(formula, 0, count), 0)) << formula << ' ' << count;
        }
    }
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 50; ++trial) {
        const auto coin = [&](std::int64_t) { return Rational(between(random, 0, 1)); };
        EXPECT_FALSE(fit_sequence(terms_of(0, 96, coin), 0));
    }
    EXPECT_FALSE(fit_sequence(terms_of("n", 0, 7), 0));
}

TEST(Fit, TheTextOfARandomQuasiPolynomialHoldsFarBeyondItsTerms) {
    std::mt19937_64 random(2);
    for (int trial = 0; trial < 100; ++trial) {
        const auto number = [&](std::int64_t least, std::int64_t most) {
            return "(" + std::to_string(between(random, least, most)) + ")";
        };
        std::string formula = number(-3, 3) + "*floor((" + number(-3, 3) + "*n^2 + ";
        formula += number(-5, 5) + "*n + " + number(0, 5) + ")/" + number(1, 4) + ")";
        if (trial % 2 == 0) {
            formula += " + (n mod " + number(1, 3) + ")*n^" + number(0, 1) + "/" + number(1, 3);
        }
        const std::int64_t first = between(random, -9, 9);
        const auto fit = fit_sequence(terms_of(formula, first, 96), first);
        ASSERT_TRUE(fit) << formula;
        EXPECT_EQ(fit->threshold, first) << formula;
        EXPECT_EQ(terms_of(closed_form_text(*fit, "n"), 1000, 24), terms_of(formula, 1000, 24))
            << formula;
    }
}

TEST(Fit, TheSeriesOfARandomRecurrenceGivesItsTerms) {
    std::mt19937_64 random(3);
    for (int trial = 0; trial < 60; ++trial) {
        std::vector<Rational> taps(between(random, 1, 5));
        for (Rational& tap : taps) {
            tap = Rational(between(random, -4, 4)) / (trial % 3 == 0 ? 2 : 1);
        }
        std::vector<FitTerm> terms;
        for (std::size_t n = 0; n < 60; ++n) {
            Rational term = n < 7 ? between(random, -9, 9) : 0;
            for (std::size_t lag = 1; lag <= std::min(n, taps.size()); ++lag) {
                term += taps[lag - 1] * *terms[n - lag];
            }
            terms.emplace_back(term);
        }
        const auto fit = fit_sequence(std::span(terms).first(40), 0);
        ASSERT_TRUE(fit) << trial;
        EXPECT_LE(fit->order(), taps.size());
        const std::string series = generating_function_text(*fit, "x", 0);
        EXPECT_EQ(terms_of("coefficient(" + series + ", x, n)", 0, 60), terms) << series;
    }
}

std::optional<GridFit> fit_of_grid(const std::string& formula) {
    const Program program(parse_formula(formula), {"m", "n"});
    std::vector<std::vector<FitTerm>> terms;
    for (std::int64_t m = 1; m <= 24; ++m) {
        terms.push_back(terms_of(-1, 20, [&](std::int64_t n) {
            return FitTerm(program.value(std::array{m, n}).to_rational());
        }));
    }
    return fit_grid(terms, {1, -1});
}

TEST(FitGrid, FindsAPolynomialWithItsCorner) {
    const auto fit = fit_of_grid("if(m = 2 or n = 0 and m = 9, 1000, m^2*n/2 - 3n + 1)");
    ASSERT_TRUE(fit);
    EXPECT_EQ(closed_form_text(*fit, "m", "n"), "(m^2*n - 6*n + 2)/2");
    EXPECT_THAT(fit->threshold, ElementsAre(3, 1));
    EXPECT_EQ(fit->exceptions.size(), 21U);
    EXPECT_EQ(fit->confirmed, 22U * 18 - 16 * 13);
}

TEST(FitGrid, FindsAQuasiPolynomial) {
    const auto fit = fit_of_grid("ceil(m*n/2)");
    ASSERT_TRUE(fit);
    EXPECT_EQ(closed_form_text(*fit, "m", "n"), "(m*n + if(m mod 2 = 1 and n mod 2 = 1, 1, 0))/2");
}

TEST(FitGrid, FindsNothingWhereThereIsNothing) {
    for (const char* formula :
         {"max(m, n)", "2^m + n", "gcd(m, n)", "if(m = 23 and n = 9, 0, m)"}) {
        EXPECT_FALSE(fit_of_grid(formula)) << formula;
    }
}

}  // namespace
}  // namespace knightgraph::detail
