#include "knightgraph/claim/guess.hpp"

#include <gmock/gmock.h>

#include "knightgraph/claim/check.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::chrono::seconds no_proof{0};

TEST(Guess, DescribesWhatItFound) {
    const GuessResult result = guess("sphere(k)", {{"k", 0, 29}});
    EXPECT_EQ(result.claim, "sphere(k) = 28*k - 20 for k >= 5");
    EXPECT_EQ(result.form, GuessForm::polynomial);
    EXPECT_THAT(result.threshold, ElementsAre(5));
    EXPECT_EQ(result.terms, 30U);
    EXPECT_EQ(result.confirmed, 10U);
    EXPECT_EQ(result.order, 2U);
    ASSERT_FALSE(result.exceptions.empty());
    EXPECT_THAT(result.exceptions.back().point, ElementsAre(4));
    EXPECT_EQ(result.exceptions.back().value, Value(96));
    EXPECT_TRUE(result.proved) << result.reason;
    for (const std::string& claim : {result.recurrence, result.generating_function}) {
        EXPECT_TRUE(check(claim, {{"k", 0, 60}}).holds()) << claim;
    }
}

TEST(Guess, ClaimsCarryTheirPieceAndWrap) {
    const FormulaOptions options{.context = {.piece = Piece(1, 3), .wrap = Wrap::torus}};
    const GuessResult result = guess("edges(n,n)", {{"n", 1, 30}}, options, no_proof);
    ASSERT_TRUE(result.found());
    EXPECT_TRUE(check(result.claim, {{"n", 1, 50}}).holds()) << result.claim;
    EXPECT_THAT(result.claim, HasSubstr("4*n^2 for n >= 7"));
}

TEST(Guess, ASweptPieceHasNoRecurrenceClaim) {
    const GuessResult result = guess("edges(3b,3b) with piece = 1,b", {{"b", 2, 15}}, {}, no_proof);
    EXPECT_EQ(result.form, GuessForm::polynomial);
    EXPECT_EQ(result.recurrence, "");
    EXPECT_TRUE(check(result.claim, {{"b", 2, 30}}).holds()) << result.claim;
}

TEST(Guess, EveryFormHoldsWhereverTheSequenceStarts) {
    for (const std::int64_t first : {-20, 0, 3, 5000}) {
        const GuessResult result = guess("x^2 + x mod 3", {{"x", first, first + 39}}, {}, no_proof);
        for (const auto& claim : {result.claim, result.recurrence, result.generating_function}) {
            EXPECT_TRUE(check(claim, {{"x", first, first + 80}}).holds()) << claim;
        }
    }
}

TEST(Guess, NeverReturnsAFormThatAProofRefutes) {
    const char* const formula = "n + if(n = 10^6, 1, 0)";
    EXPECT_TRUE(guess(formula, {}, {}, no_proof).found());
    const GuessResult result = guess(formula);
    EXPECT_FALSE(result.found());
    EXPECT_EQ(result.claim, "");
    EXPECT_THAT(result.reason, HasSubstr("false at n=1000000"));
}

TEST(Guess, AFormOfOneConeIsNoGuessEvenWithoutAProof) {
    EXPECT_FALSE(guess("max(x, y)^2", {}, {}, no_proof).found());
}

TEST(Guess, APiecewiseFormHoldsFarBeyondItsTerms) {
    for (const char* formula :
         {"distance(x,y)", "max(x, y)", "min(x, floor((x + 2y + 1)/3))", "abs(x - y) + 1",
          "2*ceil(max(x, y)/5)", "if(x < 2, x*y, max(x, 2y - 9))"}) {
        const GuessResult result = guess(formula, {}, {}, no_proof);
        ASSERT_EQ(result.form, GuessForm::piecewise) << formula;
        EXPECT_TRUE(check(result.claim, {{"x", 0, 90}, {"y", 0, 90}}).holds()) << result.claim;
    }
}

TEST(Guess, AQuotientHoldsFarBeyondItsTerms) {
    for (const char* formula : {"1/(n+1)", "floor(n^2/3)/(2n-7)^2", "(n^3 + n mod 2)/(n(n-4))",
                                "if(n = 2, 9, 5/(3n^2+1))", "ceil(n/2)/n"}) {
        const GuessResult result = guess(formula, {{"n", 0, 59}}, {}, no_proof);
        ASSERT_EQ(result.form, GuessForm::quotient) << formula;
        EXPECT_TRUE(check(result.claim, {{"n", result.threshold[0], 200}}).holds()) << result.claim;
    }
    EXPECT_FALSE(guess("2^n/(n+1)", {{"n", 0, 59}}, {}, no_proof).found());
    EXPECT_FALSE(guess("if(n = 58, 0, 1/(n+1))", {{"n", 0, 59}}, {}, no_proof).found());
}

TEST(Guess, GoesOnToALongRecurrenceWhileTermsAreCheap) {
    const GuessResult result = guess("2^(n // 200) * (1 + n^2 mod 200)", {}, {}, no_proof);
    EXPECT_EQ(result.order, 200U);
}

/// Terms of period 601 that add up to 0 have a recurrence of 600 terms.
TEST(Guess, WritesARecurrenceThatIsTooLongForATree) {
    std::string formula = "2*(n mod 601) - 600";
    EXPECT_TRUE(
        check(guess(formula, {{"n", 0, 1399}}, {}, no_proof).claim, {{"n", 2000, 2009}}).holds());
    for (int padding = 0; padding < 20; ++padding) {
        formula += " + n - n";
    }
    const GuessResult result = guess(formula, {{"n", 0, 1399}});
    EXPECT_EQ(result.order, 600U);
    EXPECT_THAT(result.claim, HasSubstr("(n - 600) mod 601"));
    EXPECT_THAT(result.oeis, HasSubstr("Conjecture: a(n) = -a(n-1) - a(n-2) - "));
    EXPECT_FALSE(result.proved);
}

TEST(Guess, RaisesAPieceOnAResidueClass) {
    for (const char* formula : {"max(ceil(x/2), y + 3*((x + y) mod 3 = 0))",
                                "min(x, floor(y/2) - ((2x + y) mod 4 = 1))"}) {
        const GuessResult result = guess(formula, {}, {}, no_proof);
        ASSERT_EQ(result.form, GuessForm::piecewise) << formula;
        EXPECT_TRUE(check(result.claim, {{"x", 0, 150}, {"y", 0, 150}}).holds()) << result.claim;
    }
}

TEST(Guess, TakesTheTermsOfAStripFromItsMatrix) {
    const GuessResult result = guess("matchings(5,n)", {}, {}, std::chrono::seconds(60));
    EXPECT_TRUE(result.proved) << result.reason;
    EXPECT_GT(result.terms, 2 * result.order);
    const auto first = result.threshold.at(0);
    EXPECT_TRUE(check(result.claim, {{"n", first, first}}).holds());
    // A product has a longer recurrence than the terms that are first taken can show.
    EXPECT_GT(guess("matchings(3,n)*independent_sets(3,n)", {}, {}, no_proof).order, 100U);
}

TEST(Guess, SaysWhenNoBoardHadAnEdge) {
    const std::vector<Range> ranges{{"n", 1, 20}};
    EXPECT_TRUE(guess("components(n,n) with piece = 1,20", ranges, {}, no_proof).is_edgeless);
    EXPECT_FALSE(guess("components(n,n) with piece = 1,19", ranges, {}, no_proof).is_edgeless);
    EXPECT_FALSE(guess("n^2", ranges, {}, no_proof).is_edgeless);
}

TEST(Guess, TakesMoreTermsWhereTheFirstAreTooFew) {
    const GuessResult result = guess("max(n, 70)", {}, {}, no_proof);
    EXPECT_THAT(result.threshold, ElementsAre(70));
    EXPECT_EQ(result.terms, 192U);
}

TEST(Guess, AChosenRangeEndsWhereTermsAreRefused) {
    FormulaOptions options;
    options.functions["f"].call = [](std::span<const std::int64_t> n) -> Value {
        if (n[0] >= 30) {
            throw LimitError("too large");
        }
        return n[0] * n[0];
    };
    EXPECT_EQ(guess("f(n)", {}, options, no_proof).terms, 30U);
    EXPECT_THROW(guess("f(n)", {{"n", 0, 40}}, options, no_proof), LimitError);
}

TEST(Guess, RefusesWhatItCannotFit) {
    EXPECT_THROW(guess("edges(8,8)"), InputError);
    EXPECT_THROW(guess("a + b + c"), InputError);
    EXPECT_THROW(guess("sqrt(n)"), InputError);
    EXPECT_THROW(guess("n for n <= 5"), InputError);
    EXPECT_THROW(guess("n for n >= 50", {{"n", 1, 40}}), InputError);
    EXPECT_THROW(guess("n", {{"k", 1, 40}}), InputError);
    EXPECT_THROW(guess("n", {{"n", 1, 40, 2}}), InputError);
    EXPECT_THROW(guess("m*n", {{"m", 1, 20}, {"n", "m", 20}}), InputError);
    EXPECT_THROW(guess("n", {{"n", 1, 1'000'000}}), LimitError);
    EXPECT_THROW(guess("n", {{"n", INT64_MAX - 20, INT64_MAX}}), LimitError);
}

}  // namespace
}  // namespace knightgraph
