// Lines of the OEIS and of programs, and the rules of labellings.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "formula/formulas.hpp"
#include "knightgraph/formula/program.hpp"
#include "knightgraph/formula/rule.hpp"

namespace knightgraph::test {
namespace {

using namespace detail;

Scope with_squares() {
    Scope scope = some_quantities();
    define(scope, "a(n) = n^2");
    return scope;
}

TEST(Lines, ReadGeneratingFunctions) {
    const std::string plain = "a(n) = coefficient(x/(1 - x), x, n)";
    expect_claims({{"G.f.: x/(1-x).", plain},
                   {"Empirical g.f.: x / (1 - x). - _A. B. Name_, Jan 01 2020", plain},
                   {"%F A000001 O.g.f. = x/(1-x) (conjectured).", plain},
                   {"G.f. A(x) = x/(1-x)", plain},
                   {"Conjecture: G.f.: x/(1-x), for n > 0", plain + " for n > 0"},
                   {"E.g.f.: z*e^z.", "a(n) = factorial(n)*coefficient(z*exp(z), z, n)"}},
                  with_squares());
    EXPECT_THAT([] { parse_claim("G.f.: x"); }, refuses("--let 'a(n) ="));
    EXPECT_THAT([] { parse_claim("G.f.: x*y", with_squares()); }, refuses("one variable"));
}

TEST(Lines, JoinTheirSentencesEachInItsOwnDomain) {
    const std::string both = "a(n) = n^2 and (not (n > 1) or a(n) = a(n - 1) + 1)";
    const std::string started =
        "(not (n = 1) or a(n) = 1) and (not (n > 1) or a(n) = a(n - 1)) for n = 1 or n > 1";
    expect_claims(
        {{"a(n) = n^2. a(n) = a(n-1) + 1 for n > 1.", both},
         {"Recurrence: a(n) = a(n-1) + 1, n > 1. Empirical: a(n) = n^2.", both},
         {"a(n) = n^2; a(n) = a(n-1) + 1 for n > 1", both},
         {"a(n) = n^2. - _A. Name_, Jan 01 2020\na(n) = a(n-1) + 1 for n > 1. - _B_, 2021", both},
         {"From _A. Name_, Jan 01 2020: (Start)\na(n) = n^2.\nG.f.: x.\n(End)",
          "a(n) = n^2 and a(n) = coefficient(x, x, n)"},
         {"a(1) = 1; for n > 1, a(n) = a(n-1).", started},
         {"a(n) = a(n-1) for n > 1, with a(1) = 1.", started},
         {"a(n) = 1 for n > 0. a(n) > 0 for n > 0 with piece = zebra",
          "a(n) = 1 and a(n) > 0 for n > 0 with piece = zebra"},
         {"a(n) = n^2. [Corrected by A. Name. a(3) = 9.]", "a(n) = n^2"}},
        with_squares());
    EXPECT_THAT([] { parse_claim("a(n) = 1 with piece = zebra. a(n) = 2", with_squares()); },
                refuses("after the last sentence"));
}

TEST(Lines, ReadPrograms) {
    const std::string recurrence = "a(n) = coefficient((x + 2*x^2)/(1 - 2*x + x^2), x, n)";
    expect_claims(
        {{"a[n_] := Piecewise[{{0, n < 4}, {1, n == 4}}, n] (* _A_, 2020 *)",
          "a(n) = if(n < 4, 0, if(n = 4, 1, n))"},
         {"a[n] == Piecewise[{{1, n < 4}}] (* small *) + 1", "a(n) = if(n < 4, 1, 0) + 1"},
         {"a(n) = Piecewise((0, n < 4), (n, True))", "a(n) = if(n < 4, 0, n)"},
         {"LinearRecurrence[{2, -1}, {1, 4}, 40]", recurrence},
         {"a[n] == LinearRecurrence[{2, -1}, {1, 4}, {n}][[1]]", recurrence},
         {"a[n] == LinearRecurrence[{2, -1}, {1, 4}, 9][[n]]", recurrence},
         {R"((PARI) a(n)=n^2 /* odd */ \\ for n < 3, with care)", "a(n) = n^2"}},
        with_squares());
    EXPECT_EQ(to_text(parse_formula(R"(n\2)")), "floor(n/2)");
    EXPECT_THROW(parse_claim(R"(\begin{align} n &= 1 \\ n &= 2 \end{align})"), InputError);
}

/// The formula, and its echo, agree with the same text as this compiler runs it.
void expect_as_compiled(const std::string& text,
                        std::int64_t (*compiled)(std::int64_t, std::int64_t),
                        const std::string& settings) {
    const Claim claim = parse_qualified(text + settings);
    for (const std::string& form : {text + settings, claim.text, to_text(claim)}) {
        const Program program(parse_qualified(form).relation, {"x", "y"});
        for (std::int64_t x = -40; x <= 40; x += 3) {
            for (std::int64_t y = -9; y <= 9; y += 2) {
                ASSERT_EQ(program.value(std::array{x, y}), Value(compiled(x, y)))
                    << form << " at " << x << "," << y;
            }
        }
    }
}

#define EXPECT_AS_COMPILED(formula, settings)                                  \
    expect_as_compiled(                                                        \
        #formula,                                                              \
        []([[maybe_unused]] std::int64_t x, [[maybe_unused]] std::int64_t y) { \
            return static_cast<std::int64_t>(formula);                         \
        },                                                                     \
        settings)

TEST(Programmers, HaveTheBitsOfTwosComplement) {
    EXPECT_AS_COMPILED((x + y) & 1, "");
    EXPECT_AS_COMPILED((x & 22) + (6 & y) + (x & 0) + (x & 1365), "");
    EXPECT_AS_COMPILED((x & ~1) + (x & -4) + (y & -1), "");
    EXPECT_AS_COMPILED(x & y, "");
    EXPECT_AS_COMPILED((x >> 2) + (y << 3) + (x >> (y & 3)), "");
    EXPECT_EQ(parse_claim("x + 1 << 2 & y = 1 & 2").text, "(((x + 1) << 2) & y) = (1 & 2)");
    EXPECT_EQ(constant_value(parse_formula("(-2^70 - 1) & (2^71 + 2^70 + 5) = 2^71 + 5")),
              Value(1));
    for (const char* meaningless : {"1/2 & 1", "1 << -1", "1.5 >> 1"}) {
        EXPECT_FALSE(constant_value(parse_formula(meaningless)).is_defined()) << meaningless;
    }
}

TEST(Programmers, HaveTheDivisionOfC) {
    const std::string c = " with arithmetic = c";
    EXPECT_AS_COMPILED(x / 3 + x / y * 100 + x / -2 / 2, c);
    EXPECT_AS_COMPILED(x % 3 + x % y * 100 + x % -4, c);
    // NOLINTNEXTLINE(bugprone-integer-division): the mistake that is to be copied
    EXPECT_AS_COMPILED((int)ceil(x / 2.0) / 2 + ceil(y / 2), c);
    EXPECT_AS_COMPILED(floor(x / 4.0) / 2 * 2 + pow(y, 2) / 2 * 2 + (double)x / 2 * 2, c);
    EXPECT_AS_COMPILED((x > y ? x : 1.0) / 2 * 2 + ((x - y) / 2 & 1), c);
    Scope scope;
    define(scope, "half(x) = x/2");
    EXPECT_EQ(constant_value(parse_qualified("half(-7)", scope).relation).to_string(), "-7/2");
    scope.c_arithmetic = true;
    const Claim claim = parse_qualified("half(-7) + 10(-7 mod 4) + cbrt(8)", scope);
    EXPECT_EQ(constant_value(claim.relation), Value(9));
    EXPECT_THAT(claim.text, testing::EndsWith(c));
    for (const auto& fault : Pairs{{"x // 2 = 1", "no division in C"},
                                   {"x & 1 == 0", "tighter than '&'"},
                                   {"round(x) = 1", "negative half"},
                                   {"x = 1 with arithmetic = go", "or exact"}}) {
        EXPECT_THAT([&] { parse_claim(fault.first, scope); }, refuses(fault.second));
    }
}

TEST(Rules, AreCompiledWithTheirOwnVariables) {
    Scope scope = some_quantities();
    define(scope, "covered(j) = own = 1 or near(own + 1) >= j");
    const auto rule = RuleFormula::of(*parse_formula("labellings(3,4,2, covered(j), 5)", scope));
    ASSERT_TRUE(rule);
    EXPECT_EQ(rule->arity(), 5U);
    const LocalRule twice = rule->at(std::array<std::int64_t, 6>{3, 4, 2, 0, 5, 2});
    EXPECT_TRUE(twice.holds(1, std::array{3, 0}));
    EXPECT_TRUE(twice.holds(0, std::array{0, 2}));
    EXPECT_FALSE(twice.holds(0, std::array{3, 1}));
    EXPECT_FALSE(twice.holds(2, std::array{3, 3}));
    EXPECT_NE(twice.key, rule->at(std::array<std::int64_t, 6>{3, 4, 2, 0, 5, 1}).key);
    const LocalRule partial = RuleFormula::of(*parse_formula("labellings(2, 1/own > 0)", scope))
                                  ->at(std::array<std::int64_t, 2>{});
    EXPECT_THAT([&] { partial.holds(0, std::array{0, 0}); }, refuses("no value where own = 0"));
}

}  // namespace
}  // namespace knightgraph::test
