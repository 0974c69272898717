#include "knightgraph/claim/check.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "formula/formulas.hpp"
#include "knightgraph/claim/checker.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/formula/printer.hpp"

namespace knightgraph::test {
namespace {

using testing::ElementsAre;
using Points = std::vector<std::vector<std::int64_t>>;

Points points_of(const std::vector<Counterexample>& examples) {
    Points points;
    for (const auto& example : examples) {
        points.push_back(example.point);
    }
    return points;
}

/// With a small budget, so that they are quick to find and to check.
std::vector<Range> default_ranges(const std::string& claim, const std::vector<Range>& given = {},
                                  double steps = 1e6) {
    const detail::Environment environment({}, given);
    return complete_ranges(parse_claim(claim, environment.scope), given, environment, steps);
}

std::string full_domain_of(const std::string& claim) {
    const detail::Environment environment;
    const auto domain = full_domain(parse_claim(claim, environment.scope), environment);
    return domain ? to_text(domain) : "";
}

TEST(Check, ConfirmsATrueClaim) {
    const auto result = check("edges(n,n) = 4(n-1)(n-2)", {{"n", 1, 100}});
    EXPECT_TRUE(result.holds());
    EXPECT_EQ(result.claim, "edges(n,n) = 4*(n - 1)*(n - 2)");
    EXPECT_EQ(result.cases, 100U);
    EXPECT_FALSE(result.used_tolerance);
}

TEST(Check, GivesTheSmallestCounterexamplesAndTheBound) {
    const auto result = check("edges(m,n) = (2m-3)(2n-3)-1", {{"m", 1, 20}, {"n", 1, 20}});
    EXPECT_EQ(result.verdict, CheckVerdict::fails);
    EXPECT_EQ(result.failures, 38U);
    EXPECT_EQ(points_of(result.counterexamples), (Points{{1, 2}, {2, 1}, {1, 3}, {3, 1}, {1, 4}}));
    EXPECT_EQ(result.counterexamples[0].left, Value(0));
    EXPECT_EQ(result.counterexamples[0].right, Value(-2));
    EXPECT_EQ(result.describe(result.counterexamples[0].point), "m=1, n=2");
    EXPECT_EQ(result.holds_from, "m,n >= 2");
}

TEST(Check, StatesOnlyBoundsThatHold) {
    const std::vector<Range> plane{{"x", -9, 9}, {"y", -9, 9}};
    const std::vector<std::pair<std::string, std::string>> bounds{
        {"|x| + |y| > 3", "max(abs(x), abs(y)) >= 4"},
        {"y > -3", "y >= -2"},
        {"y > 6", ""},
        {"x != 2y + 1 or x < 0", ""},
        {"x >= 0 and y >= 0", "x,y >= 0"},
        {"x != y", ""},
        {"x > 9", ""}};
    for (const auto& entry : bounds) {
        EXPECT_EQ(check(entry.first, plane).holds_from, entry.second) << entry.first;
        if (!entry.second.empty()) {
            EXPECT_TRUE(check(entry.first + " for " + entry.second, plane).holds());
        }
    }
}

TEST(Check, StatesNoBoundThatOnlyCutsOffTheEnd) {
    EXPECT_EQ(check("sphere(n) = 28n - 20", {{"n", 0, 8}}).holds_from, "n >= 5");
    EXPECT_EQ(check("nullity(n,n) = n", {{"n", 3, 12}}).holds_from, "");
}

TEST(Check, CountsUndefinedCasesApart) {
    const auto result = check("diameter(n,n) <= n + 1", {{"n", 0, 8}});
    EXPECT_TRUE(result.holds());
    EXPECT_EQ(result.cases, 6U);
    EXPECT_EQ(result.undefined, 3U);
    EXPECT_THAT(*result.first_undefined, ElementsAre(0));
    EXPECT_EQ(check("edges(n/2,2) >= 0", {{"n", 2, 5}}).undefined, 2U);
    EXPECT_EQ(check("n > 0 for 1/n > 0", {{"n", -2, 2}}).undefined, 1U);
    EXPECT_EQ(check("diameter(3,3) = 4").verdict, CheckVerdict::undecided);
    EXPECT_EQ(check("n > 0 for n > 9", {{"n", 1, 9}}).verdict, CheckVerdict::undecided);
    EXPECT_THROW(check("n > 0", {{"n", 9, 3}}), InputError);
}

TEST(Check, IsTheSameOnAnyNumberOfThreads) {
    const auto run = [](unsigned threads) {
        FormulaOptions options;
        options.context.control.threads = threads;
        std::vector<Counterexample> all;
        const auto result =
            check("(x^2 + y) mod 97 != 5", {{"x", -250, 250}, {"y", "x", 250}}, options,
                  {7, [&all](const Counterexample& each) { all.push_back(each); }});
        EXPECT_EQ(all.size(), result.failures);
        EXPECT_EQ(result.cases, 501U * 502 / 2);
        return std::pair(points_of(all), points_of(result.counterexamples));
    };
    const auto alone = run(1);
    EXPECT_EQ(alone, run(2));
    EXPECT_TRUE(std::is_sorted(alone.first.begin(), alone.first.end()));
    EXPECT_THAT(alone.second[0], ElementsAre(-2, 1));
    EXPECT_EQ(alone.second.size(), 7U);
}

TEST(Check, NeverUsesAModel) {
    EXPECT_EQ(evaluate("edges(10^10,10^10)").to_string(), "399999999880000000008");
    EXPECT_THROW(check("edges(n,n) = 4(n-1)(n-2)", {{"n", "10^10", "10^10"}}), LimitError);
}

TEST(Check, SweepsSettings) {
    const auto result =
        check("edges(9,9) = 4(9-a)(9-b) with piece = a,b", {{"a", 0, 3}, {"b", "a", 4}});
    EXPECT_THAT(*result.first_undefined, ElementsAre(0, 0));
    EXPECT_EQ(result.failures, 7U);  // along an axis or a diagonal there are four moves, not eight
    EXPECT_EQ(result.cases, 13U);
    EXPECT_TRUE(check("edges(n,n) = 4n^2 with wrap = torus", {{"n", 5, 9}}).holds());
    EXPECT_TRUE(
        check("walk_end() = if(k = 1, 2084, 124561) with visits = k", {{"k", 1, 2}}).holds());
    EXPECT_THAT([] { check("edges(3,3) = 8 with visits = k", {{"k", 1, 2}}); }, refuses("visits"));
    EXPECT_THAT([] { check("1 = 1 with peice = zebra"); }, refuses("did you mean 'piece'?"));
}

TEST(Check, LetsAClaimOverrideTheContext) {
    FormulaOptions options;
    options.context.piece = parse_piece("king");
    options.context.board = Board(4, 4, Wrap::torus);
    EXPECT_EQ(evaluate("edges()", options), Value(64));
    EXPECT_EQ(evaluate("edges() with piece = knight, wrap = none", options), Value(24));
}

TEST(Check, CallsTheFunctionsOfTheProgram) {
    std::atomic<int> calls = 0;
    FormulaOptions options{.definitions = {"twice(n) = 2mine(n)"}};
    options.functions["mine"] = {1, [&calls](std::span<const std::int64_t> n) {
                                     ++calls;
                                     return n[0] == 50 ? throw std::domain_error("mine")
                                                       : Value(2 * (n[0] - 1) * (n[0] - 2));
                                 }};
    EXPECT_TRUE(check("edges(n,n) = twice(n)", {{"n", 1, 20}}, options).holds());
    EXPECT_EQ(calls, 20);
    EXPECT_THROW(check("mine(n) >= 0", {{"n", 1, 99}}, options), std::domain_error);
    EXPECT_THAT([&] { evaluate("mine(1,2)", options); }, refuses("takes 1 argument"));
}

TEST(Check, StopsWhenAsked) {
    std::stop_source stop;
    FormulaOptions options;
    options.context.control = {.stop = stop.get_token(),
                               .progress = [&stop](const Progress&) { stop.request_stop(); }};
    EXPECT_THROW(check("n = n", {{"n", 1, "10^10"}}, options), Stopped);
}

TEST(Check, RefusesHugeWorkAtOnce) {
    EXPECT_THROW(check("n = n", {{"n", 1, "10^18"}}), LimitError);
    EXPECT_THROW(check("wiener(n,n) > 0", {{"n", 1, "10^6"}}), LimitError);
    EXPECT_THROW(check("2^n > 0", {{"n", 1, "10^9"}}), LimitError);
}

TEST(DefaultRanges, StartAtTheEdgeOfTheDomain) {
    const std::vector<std::pair<std::string, std::string>> starts{
        {"edges(n,n) > 0", "1"},
        {"edges(n,n) > 0 for 2n > 9", "5"},
        {"edges(n,n) > 0 for n >= 0", "0"},
        {"edges(n+2,n+2) > 0", "-1"},
        {"sphere(k) > 0", "0"},
        {"x > 0 for x = 7 or x >= 10^12", "7"},
        {"x > 0 for |x - 100| <= 3", "97"},
        {"degree(n,n,x,x) = 8 for 2 <= x < n-2", "5"}};
    for (const auto& entry : starts) {
        EXPECT_EQ(default_ranges(entry.first)[0].first.formula, entry.second) << entry.first;
    }
    EXPECT_EQ(to_string(default_ranges("x > 0 for 3 < x < 9")), "x=4..8");
    EXPECT_EQ(default_ranges("x > 0 for x < -5")[0].last.formula, "-6");
    EXPECT_EQ(to_string(default_ranges("x < n for 0 <= x < n", {{"n", 1, 9}, {"unused", 1, 2}})),
              "n=1..9, x=0..8");
}

TEST(DefaultRanges, CoverNegativeCoordinates) {
    for (const auto& range : default_ranges("distance(x,y) >= 0")) {
        EXPECT_EQ(range.first.formula, "-" + range.last.formula);
        EXPECT_GE(std::stoi(range.last.formula), 10);
    }
}

TEST(DefaultRanges, ShrinkAsTheWorkGrows) {
    const auto last = [](const std::string& claim) {
        return std::stoi(default_ranges(claim, {}, 1e9)[0].last.formula);
    };
    EXPECT_GT(last("edges(n,n) > 0"), last("wiener(n,n) > 0"));
    EXPECT_GT(last("wiener(n,n) > 0"), last("independent_sets(n,n) > 0"));
    EXPECT_LE(last("wiener(m,n) > 0 for m = n"), last("wiener(n,n) > 0"));
    EXPECT_LT(last("2^(2^n) > 0 for n >= 0"), 21);
}

TEST(Domain, StartsASideAtOneUnlessItSaysOtherwise) {
    EXPECT_EQ(full_domain_of("edges(m,n) > 0 for m >= 0"), "n >= 1 and m >= 0");
    EXPECT_EQ(full_domain_of("edges(m,n) > 0 for m >= n, n != 3"),
              "m >= 1 and n >= 1 and m >= n and n != 3");
    EXPECT_EQ(full_domain_of("sum(edges(n,n), n=1..k) > distance(k,k)"), "");
}

TEST(Evaluate, TellsAnUndefinedQuantityFromBadArithmetic) {
    EXPECT_FALSE(evaluate("diameter(3,3) + 1").is_defined());
    EXPECT_THAT([] { evaluate("1/0"); }, refuses("division by zero"));
    EXPECT_THAT([] { evaluate("sqrt(-1)"); }, refuses("outside its domain"));
    EXPECT_THAT([] { evaluate("edges(n,n)"); }, refuses("'n' has no value"));
    EXPECT_THAT([] { evaluate("1 for 2 > 1"); }, refuses("no domain"));
}

TEST(Evaluate, KnowsTheKindOfAResult) {
    const detail::Environment environment;
    const auto kind = [&](const char* text) {
        return detail::Evaluator(parse_formula(text, environment.scope), {"n"}, environment)
            .result();
    };
    EXPECT_EQ(kind("(-1)^n*floor(energy(n,n)) + n^2"), detail::ResultKind::integer);
    EXPECT_EQ(kind("2^n"), detail::ResultKind::rational);
    EXPECT_EQ(kind("if(n > 1/2, sqrt(n), 1)"), detail::ResultKind::real);
}

}  // namespace
}  // namespace knightgraph::test
