#include "knightgraph/formula/program.hpp"

#include <gtest/gtest.h>

#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "formula/formulas.hpp"

namespace knightgraph::test {
namespace {

using namespace detail;

std::string value_of(const std::string& text) {
    return Program(parse_formula(text), {}).value({}).to_string();
}

void expect_values(const std::vector<std::pair<std::string, std::string>>& pairs) {
    for (const auto& pair : pairs) {
        EXPECT_EQ(value_of(pair.first), pair.second) << pair.first;
    }
}

/// `sphere(k)` is k, `spectral_radius(k)` is the real k/10, and each call costs 1000k steps.
struct Counted {
    int calls = 0;

    Program compile(const std::string& text) {
        const auto link = [this](const Node& call) {
            const auto value = [this, is_real = call.name != "sphere"](Point arguments, Point) {
                ++calls;
                return is_real ? Value::real(static_cast<double>(arguments[0]) / 10)
                               : Value(arguments[0]);
            };
            return Callee{value, [](Point arguments, Point) {
                              return Cost{1000 * static_cast<double>(arguments[0])};
                          }};
        };
        return {parse_formula(text, some_quantities()), {"n"}, link};
    }
};

Point at(const std::int64_t& n) { return {&n, 1}; }

TEST(Program, DividesExactlyAndRoundsDown) {
    expect_values({{"1/3 + 1/6", "1/2"},
                   {"1 - 2*floor((1-2*1)/3)", "3"},
                   {"-7//2", "-4"},
                   {"ceil(-7/2)", "-3"},
                   {"-7 mod 4", "1"},
                   {"7 mod -4", "-1"},
                   {"(7/2) mod (4/3)", "5/6"},
                   {"round(5/2) + round(-5/2)", "1"},
                   {"0.1 + 0.2 = 0.3", "1"},
                   {"1.5e3 + 010", "1510"},
                   {"0^0", "1"},
                   {"(2/3)^-2", "9/4"},
                   {"int(-7/2)", "-3"}});
}

TEST(Program, IsExactPast64Bits) {
    expect_values({{"2^63", "9223372036854775808"},
                   {"-(-2^63)", "9223372036854775808"},
                   {"(-2^63)//-1", "9223372036854775808"},
                   {"(-2^63) mod -1", "0"},
                   {"10^10*(10^10-1)", "99999999990000000000"},
                   {"(-1)^(10^30+1)", "-1"},
                   {"25!", "15511210043330985984000000"},
                   {"binomial(100,50)", "100891344545564193334812497256"},
                   {"binomial(10^30, 10^30-1) = 10^30", "1"},
                   {"lcm(2^62, 3, 4) + gcd(0, -5)", "13835058055282163717"}});
}

TEST(Program, ExtendsTheBinomialCoefficientAsAPolynomial) {
    expect_values({{"binomial(0,2)", "0"},
                   {"binomial(-1,2)", "1"},
                   {"binomial(-2,3)", "-4"},
                   {"binomial(5,-1)", "0"},
                   {"binomial(1/2,2)", "-1/8"}});
}

TEST(Program, KeepsSquareRootsExact) {
    expect_values({{"sqrt(2)^2", "2"},
                   {"sqrt(8)/sqrt(2) + sqrt(2)sqrt(3)/sqrt(6)", "3"},
                   {"floor(sqrt(10^800 - 1)) = 10^400 - 1", "1"},
                   {"ceil(-sqrt(10^800 + 1)) = -10^400", "1"},
                   {"sqrt(10^800 + 1) > 10^400", "1"},
                   {"(27/8)^(2/3)", "9/4"},
                   {"(1 - sqrt(2))^100", "5.27753918069e-39"},
                   {"sqrt(2) + sqrt(3)", "3.14626436994"}});
}

TEST(Program, GetsBinetsFormulaRightAtAnySize) {
    const Program binet(parse_formula("(((1+sqrt(5))/2)^n - ((1-sqrt(5))/2)^n)/sqrt(5)"), {"n"});
    const Program rounded(parse_formula("round(GoldenRatio^n/sqrt(5))"), {"n"});
    const Program series(parse_formula("coefficient(x/(1-x-x^2), x, n)"), {"n"});
    std::pair<Integer, Integer> fibonacci{0, 1};
    for (std::int64_t n = 0; n <= 3000; ++n) {
        if (n < 100 || n % 500 == 0) {
            EXPECT_EQ(binet.value(at(n)), Value(fibonacci.first));
            EXPECT_EQ(rounded.value(at(n)), Value(fibonacci.first));
            EXPECT_EQ(series.value(at(n)), Value(fibonacci.first));
        }
        fibonacci = {fibonacci.second, fibonacci.first + fibonacci.second};
    }
}

TEST(Program, RoundsOtherRealsSafely) {
    expect_values({{"floor(log(1000)/log(10))", "3"},
                   {"floor(log2(2^200 - 1))", "199"},
                   {"floor(pi*10^30)", "3141592653589793238462643383279"},
                   {"floor(exp(1)*20!) = sum(20!/k!, k=0..20)", "1"},
                   {"floor((10^60 - 1)^(1/3)) = 10^20 - 1", "1"},
                   {"sin(pi)", "0"},
                   {"2cos(pi/5) = GoldenRatio", "1"},
                   {"2^pi", "8.82497782708"},
                   {"tan(pi/2)", "undefined"}});
}

TEST(Program, DecidesLogarithmsAndRootsOfIntegersForCertain) {
    for (const char* fact :
         {"floor(log2(2^1009 - 1)) = 1008", "floor(log10(10^400 - 1)) = 399",
          "ceil(log2(2^9000 + 1)) = 9001", "ceil(log2(2^9000)) = 9000", "log(8)/log(4) = 3/2",
          "log(6) = log(2) + log(3)", "log2(sqrt(8)) = 3/2", "log2(12) - log2(3) = 2",
          "log(10^700 + 1) > log(10^700)", "floor((10^900 - 1)^(1/3)) = 10^300 - 1",
          "cbrt(2)^3 = 2", "sqrt(2) + sqrt(12) = 2sqrt(3) + sqrt(8)/2", "4^(1/3)*2^(1/3) = 2",
          "sqrt(10^700 + 2) + sqrt(10^700 + 4) < 2sqrt(10^700 + 3)", "1 + exp(-900) > 1",
          "pi*10^400 != pi*10^400 + 1", "floor(pi*10^400) mod 10^4 = 6094",
          "max(log(4), 2log(2)) = log(4)"}) {
        const Trial trial = Program(parse_formula(fact), {}).trial({});
        EXPECT_EQ(trial.truth, true) << fact;
        EXPECT_FALSE(trial.within_tolerance) << fact;
        EXPECT_EQ(Program(parse_formula("not " + std::string(fact)), {}).trial({}).truth, false);
    }
    EXPECT_EQ(value_of("log(2^1010) - log(2^1010 - 1)"), "9.11390252445e-305");
    EXPECT_FALSE(Program(parse_formula("floor(2cos(pi/3))"), {}).certain_value({}));
}

TEST(Program, NeverRefutesByATolerance) {
    Counted quantities;
    const auto trial = [&](const char* claim) { return quantities.compile(claim).trial(at(30)); };
    for (const char* open :
         {"spectral_radius(n) > 3", "spectral_radius(n) != 3", "floor(spectral_radius(n)) = 2",
          "1/(spectral_radius(n) - 3) > 0", "spectral_radius(n) < 3 or n < 0", "sin(pi) > 0",
          "if(spectral_radius(n) > 3, 1, 0) = 1",
          "floor(spectral_radius(n)) = 3 and floor(spectral_radius(n)) = 2"}) {
        EXPECT_TRUE(trial(open).undecided) << open;
        EXPECT_FALSE(trial(open).truth) << open;
    }
    for (const char* wrong :
         {"spectral_radius(n) = 3 and n < 0", "spectral_radius(n) > 3 and n < 0",
          "abs(spectral_radius(n) - 3) > 1", "max(spectral_radius(n), 3) = 4"}) {
        EXPECT_EQ(trial(wrong).truth, false) << wrong;
    }
}

TEST(Program, TrustsTheErrorThatARealStates) {
    const auto trial = [](const char* claim, const Value& real) {
        const auto link = [&real](const Node&) {
            return Callee{[real](Point, Point) { return real; }, {}};
        };
        return Program(parse_formula(claim, some_quantities()), {}, link).trial({});
    };
    EXPECT_EQ(trial("sphere(1) > 0", Value::real(1e-12, 1e-15)).truth, true);
    EXPECT_EQ(trial("sphere(1) = 0", Value::real(1e-12, 1e-15)).truth, false);
    EXPECT_EQ(trial("floor(sphere(1)) = 1 or sphere(1) > 2", Value::real(2, 0)).truth, false);
    EXPECT_EQ(trial("sphere(1) > 0", Value::real(0, 0)).truth, false);
    const Trial copied = trial("sphere(1) = 0.3333333333", Value::real(1.0 / 3, 1e-15));
    EXPECT_EQ(copied.truth, true);
    EXPECT_TRUE(copied.within_tolerance);
}

TEST(Program, ExpandsFunctionsThatAreNotRational) {
    expect_values(
        {{"coefficient((1 - sqrt(1-4x))/(2x), x, 30)", "3814986502092304"},
         {"10! coefficient(exp(exp(x) - 1), x, 10)", "115975"},
         {"9! coefficient(tan(x) + 1/cos(x), x, 9)", "7936"},
         {"12! coefficient(x/(exp(x) - 1), x, 12)", "-691/2730"},
         {"coefficient(-log(1-x), x, 7)", "1/7"},
         {"5! coefficient((1+x)^x, x, 5)", "-90"},
         {"8! coefficient(exp(x)*cosh(sqrt(2)*x), x, 8)", "577"},
         {"sum(k! coefficient(exp(-x/2)*sin(sqrt(3)*x/2)*2/sqrt(3), x, k)*10^k, k=0..5)", "-90090"},
         {"coefficient(sin(x)/x^20, x, -19) + coefficient(exp(x^9), x, 18)", "3/2"}});
    EXPECT_THAT([] { value_of("coefficient(sqrt(x), x, 2)"); }, refuses("has no series"));
    EXPECT_THAT([] { value_of("coefficient(floor(x), x, 2)"); }, refuses("built from"));
    EXPECT_THAT([] { value_of("coefficient(exp(x), x, 10^6)"); }, refuses<LimitError>("up to x^"));
}

TEST(Program, TakesExtremesOverIntegers) {
    expect_values({{"max(k(7-k), k=0..7) + count(k mod 3, k=1..9)", "18"},
                   {"min(j - i, i=1..3, j=i+1..3)", "1"},
                   {"min(k for k in range(9) if k^2 > 10)", "4"},
                   {"max(k, k=1..0)", "undefined"},
                   {"max(1 + max(j, j=2..i), i=1..3)", "undefined"}});
}

TEST(Program, SumsAndExpands) {
    expect_values({{"sum(k, k=1..100)", "5050"},
                   {"sum(k, k=1..0) + product(k, k=1..0)", "1"},
                   {"sum(i*j, i=1..3, j=1..i)", "25"},
                   {"sum(sum(k, k=1..k), k=1..3)", "10"},
                   {"sum(1, k=2^63-2..2^63-1)", "2"},
                   {"coefficient(8x^3/(1-x)^3, x, 10^12)", "3999999999988000000000008"},
                   {"coefficient(1/(2-x), x, 3)", "1/16"},
                   {"coefficient((1+x)/x^2, x, -1) + coefficient(x, x, -1)", "1"},
                   {"coefficient(x/(x-x^2), x, 0)", "1"},
                   {"coefficient(0/(1-x), x, 5)", "0"},
                   {"coefficient(product(1/(1-x^k), k=1..100), x, 100)", "190569292"}});
}

TEST(Program, SaysWhyItIsUndefined) {
    const std::vector<std::pair<std::string, Gap>> gaps{
        {"2^70 + 1/0", Gap::division_by_zero},
        {"1 mod 0", Gap::division_by_zero},
        {"0*(1//0)", Gap::division_by_zero},
        {"coefficient(1/(x-x), x, 0)", Gap::division_by_zero},
        {"sqrt(-1)", Gap::outside_domain},
        {"log(0)", Gap::outside_domain},
        {"gcd(1/2,1)", Gap::outside_domain},
        {"sum(k, k=1..5/2)", Gap::outside_domain},
        {"if(1, 2, 1/0)", Gap::none},
        {"0 and 1/0", Gap::none}};
    for (const auto& entry : gaps) {
        Gap gap = Gap::function;
        const Value value = Program(parse_formula(entry.first), {}).value({}, &gap);
        EXPECT_EQ(gap, entry.second) << entry.first;
        EXPECT_EQ(value.is_defined(), gap == Gap::none) << entry.first;
    }
}

TEST(Program, RefusesWhatIsTooLarge) {
    for (const char* huge :
         {"9^9^9", "2^2^64", "(10^9)!", "binomial(10^18,10^9)", "(1+sqrt(5))^(10^9)", "exp(10^100)",
          "pi^(10^9)", "exp(1000)", "exp(-1000)", "sum(k, k=1..10^18)", "sum(1, k=1..10^30)",
          "sum(1, i=1..10^6, j=1..10^6)", "product(k, k=1..10^8)", "sum(1/k, k=1..10^8)",
          "coefficient(1/(1-2x), x, 10^9)", "coefficient(x^(10^18), x, 1)",
          "coefficient(sum(x^k, k=0..10^8), x, 1)"}) {
        EXPECT_THROW(value_of(huge), LimitError) << huge;
    }
}

TEST(Program, TrustsAMeasuredRealToItsTolerance) {
    Counted quantities;
    const auto trial = [&](const char* claim) { return quantities.compile(claim).trial(at(30)); };
    EXPECT_EQ(trial("spectral_radius(n) = 3 + 2e-9").truth, true);
    EXPECT_TRUE(trial("spectral_radius(n) = 3").within_tolerance);
    EXPECT_EQ(trial("spectral_radius(n) = 3 + 4e-9").truth, false);
    EXPECT_TRUE(trial("spectral_radius(n) < 3 + 2e-9").undecided);
    EXPECT_FALSE(trial("spectral_radius(n) < 4").within_tolerance);
    EXPECT_EQ(trial("floor(10spectral_radius(n-27)) = 3").truth, true);
    EXPECT_EQ(quantities.compile("sqrt(spectral_radius(n))").value(at(0)), Value::real(0));
}

TEST(Program, ShowsTheSidesOfTheComparisonThatFailed) {
    Counted quantities;
    const Trial trial = quantities.compile("0 < sphere(n) < n/2").trial(at(5));
    EXPECT_EQ(trial.truth, false);
    EXPECT_EQ(trial.left, Value(5));
    EXPECT_EQ(trial.right.to_string(), "5/2");
    EXPECT_EQ(quantities.calls, 1);
}

TEST(Program, CallsOnceForWhatASumDoesNotVary) {
    Counted quantities;
    const Program program = quantities.compile("sum(k*spectral_radius(n), k=1..100)");
    EXPECT_EQ(program.value(at(10)).to_string(), "5050");
    EXPECT_EQ(quantities.calls, 1);
    EXPECT_LT(program.effort(at(1000)).steps, 2e6);
}

TEST(Program, EstimatesWithoutCalling) {
    Counted quantities;
    const Program program = quantities.compile("if(n > 0, sum(sphere(k), k=1..n), sphere(10^9))");
    EXPECT_NEAR(program.effort(at(1000)).steps, 1000 * 500'500.0, 1e6);
    EXPECT_EQ(quantities.calls, 0);
}

TEST(Program, StopsInsideASum) {
    std::stop_source stop;
    stop.request_stop();
    const Program sum(parse_formula("sum(k, k=1..10^9)"), {}, {}, {.stop = stop.get_token()});
    EXPECT_THROW(sum.value({}), Stopped);
}

}  // namespace
}  // namespace knightgraph::test
