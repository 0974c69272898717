#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "formula/formulas.hpp"
#include "knightgraph/formula/printer.hpp"

namespace knightgraph::test {
namespace {

using namespace detail;

void expect_formulas(const Pairs& pairs) {
    for (const auto& pair : pairs) {
        EXPECT_EQ(to_text(parse_formula(pair.first, some_quantities())), pair.second) << pair.first;
    }
}

std::string repeated(const std::string& text, int count) {
    std::string result;
    for (int i = 0; i < count; ++i) {
        result += text;
    }
    return result;
}

TEST(Parser, FollowsThePrecedenceOfMathematics) {
    expect_formulas({{"-2^2", "-2^2"},
                     {"(-2)^2", "(-2)^2"},
                     {"2^3^2", "2^(3^2)"},
                     {"2**-n", "2^(-n)"},
                     {"4mn^2", "4*m*n^2"},
                     {"2^2n", "2^2*n"},
                     {"(2m-3)(2n-3)", "(2*m - 3)*(2*n - 3)"},
                     {"n(n+1)/2", "n*(n + 1)/2"},
                     {"a-b-c", "a - b - c"},
                     {"a-(b-c)", "a - (b - c)"},
                     {"2x mod 4", "(2*x) mod 4"},
                     {"x mod 2n", "(x mod 2)*n"},
                     {"-x % 4 + 1", "(-x) mod 4 + 1"},
                     {"(-1)^n 2^n", "(-1)^n*2^n"},
                     {"2n!", "2*factorial(n)"},
                     {"not a < b and c or d", "not (a < b) and c or d"},
                     {"a < b <= c", "a < b <= c"},
                     {"a ? b : c ? d : f", "if(a, b, if(c, d, f))"},
                     {"if x > 0 then 1 else 2", "if(x > 0, 1, 2)"}});
}

TEST(Parser, PairsBars) {
    expect_formulas({{"2|x||y|", "2*abs(x)*abs(y)"},
                     {"||x|-|y||", "abs(abs(x) - abs(y))"},
                     {"|x - (2|y|)|", "abs(x - 2*abs(y))"},
                     {"x = 1 || |y| = 2", "x = 1 or abs(y) = 2"}});
}

TEST(Parser, ReadsUnicode) {
    expect_formulas({{"4×n − 2·m ≥ ⌊n÷2⌋ + ⌈m/3⌉", "4*n - 2*m >= floor(n/2) + ceil(m/3)"},
                     {"4n² – 2ⁿ⁻¹", "4*n^2 - 2^(n - 1)"},
                     {"（𝑛＋1）√5 ≠ π", "(n + 1)*sqrt(5) != pi"}});
}

TEST(Parser, ReadsLatex) {
    expect_formulas(
        {{R"($2\left\lceil \frac{x}{3} \right\rceil$)", "2*ceil(x/3)"},
         {R"(x \bmod 4 + y \text{ mod } 2)", "x mod 4 + y mod 2"},
         {R"(\frac12 n \cdot \dfrac{n+1}{m})", "1/2*n*((n + 1)/m)"},
         {R"(\binom{n-1}{2} + {n \choose k})", "binomial(n - 1, 2) + binomial(n,k)"},
         {R"(\max\{a, b\} \leq \left| x_{1} \right|)", "max(a,b) <= abs(x_1)"},
         {R"(\sqrt[3]{n} + \sqrt 5 + \log_2 n)", "n^(1/3) + sqrt(5) + log(n)/log(2)"},
         {R"(\sum_{k=0}^n k^2 + 1)", "sum(k^2, k=0..n) + 1"},
         {R"(\operatorname{spectral\_radius}(m,\,n))", "spectral_radius(m,n)"},
         {R"(\begin{cases} 3, & \text{if } x = 1 \\ x & \text{otherwise.} \end{cases})",
          "if(x = 1, 3, x)"},
         {R"(\begin{cases} 1 & n \text{ is even} \end{cases})", "if(n mod 2 = 0, 1, 0/0)"}});
}

TEST(Parser, ReadsMathematicaPariAndPython) {
    expect_formulas({{"Floor[n/2] + Ceiling[n/3] Mod[n, 4]", "floor(n/2) + ceil(n/3)*(n mod 4)"},
                     {"If[EvenQ[n] && n != 2, 1, 0]", "if(n mod 2 = 0 and n != 2, 1, 0)"},
                     {"Sum[i j, {i, n}, {j, 0, i}]", "sum(sum(i*j, j=0..i), i=1..n)"},
                     {"SeriesCoefficient[1/(1 - x), {x, 0, n}]", "coefficient(1/(1 - x), x, n)"},
                     {"Log[2, n] - math.log(n, 2)", "log(n)/log(2) - log(n)/log(2)"},
                     {"SpectralRadius[8, 8]", "spectral_radius(8,8)"},
                     {"sum(k=1, n, k^2)", "sum(k^2, k=1..n)"},
                     {"3 if x == 1 else x//4", "if(x = 1, 3, floor(x/4))"},
                     {"sum(idx**2 for idx in range(1, n+1) if idx % 2)",
                      "sum(if(idx mod 2, idx^2, 0), idx=1..n)"},
                     {"math.comb(n, 2) + C(n,3)", "binomial(n,2) + binomial(n,3)"},
                     {"Product_{k=1..n} (2k-1)", "product(2*k - 1, k=1..n)"},
                     {"[x^n] 1/(1-x)^2", "coefficient(1/(1 - x)^2, x, n)"}});
}

TEST(Parser, TellsNamesFromProducts) {
    expect_formulas({{"EDGES(M,n) + FLOOR(n)", "edges(M,n) + floor(n)"},
                     {"mn(m+n)", "m*n*(m + n)"},
                     {"xyz", "x*y*z"},
                     {"abc + a + b + c", "a*b*c + a + b + c"},
                     {"l + n + ln", "l + n + l*n"},
                     {"ln(n)", "log(n)"}});
    Scope scope;
    scope.variables = {"rows", "mn"};
    EXPECT_THAT(free_variables(parse_formula("2rows + mn", scope)),
                testing::ElementsAre("rows", "mn"));
}

TEST(Parser, ReadsDomains) {
    expect_claims(
        {{"m < n for m,n >= 2", "m < n for m >= 2 and n >= 2"},
         {"x = 0 for x >= 0, x != 2", "x = 0 for x >= 0 and x != 2"},
         {"x = y for 2 <= x < n-2, 2 <= y < m-2", "x = y for 2 <= x < n - 2 and 2 <= y < m - 2"},
         {"m = n for 1 <= m, n <= 9", "m = n for 1 <= m and 1 <= n and m <= 9 and n <= 9"},
         {"x = y for 0 <= x, y < x", "x = y for 0 <= x and y < x"},
         {"x = y for k > 0 and |x|,|y| <= 5", "x = y for k > 0 and abs(x) <= 5 and abs(y) <= 5"},
         {"n > 0 for n = 1, 3", "n > 0 for n = 1 or n = 3"},
         {"n > 0 for n != 1, -3, n < 9", "n > 0 for n != 1 and n != -3 and n < 9"},
         {"n > 0 for n = 1..9", "n > 0 for 1 <= n <= 9"},
         {"n > 0 for all odd n > 1", "n > 0 for n mod 2 = 1 and n > 1"},
         {"n > 0 if n == 1 (mod 4)", "n > 0 for n mod 4 = 1 mod 4"}});
}

TEST(Parser, ReadsTheLinesOfTheOeis) {
    const std::string plain = "sphere(n) = 28*n - 20 for n >= 5";
    expect_claims({{"sphere(n) = 28*n-20, n >= 5.", plain},
                   {"Empirical: sphere(n) = 28*n-20 for n>=5. - _Zoë Name_, Jan 01 2020", plain},
                   {"%F A018842 For n >= 5, sphere(n) = 28n - 20. (End)", plain},
                   {"sphere(n) = 28n - 20 for n >= 5. - A. Name, 2020", plain},
                   {"sphere(n) = 28n - 20, where n ≥ 5;", plain}});
}

TEST(Parser, GivesAChoiceToTheRightSide) {
    expect_claims({{"distance(x,0) = x == 1 ? 3 : x", "distance(x,0) = if(x = 1, 3, x)"},
                   {"distance(x,0) == 3 if x == 1 else x", "distance(x,0) = if(x = 1, 3, x)"}});
    EXPECT_EQ(parse_claim("x > 0 ? y = 1 : y = 2").text, "if(x > 0, y = 1, y = 2)");
}

TEST(Parser, ReadsSettings) {
    expect_claims({{"k = 1 with piece = Zebra", "k = 1 with piece = zebra"},
                   {"k = 1 with piece=3,4, wrap=torus for k > 0",
                    "k = 1 for k > 0 with piece = 3,4, wrap = torus"},
                   {"k = 1 with piece = a,a+1+king", "k = 1 with piece = a,(a + 1)+king"},
                   {"k = 1 with piece = (1,2)+(a,b)", "k = 1 with piece = 1,2+a,b"},
                   {"k = 1 with prefer = taxicab,number and visits = 2k",
                    "k = 1 with prefer = taxicab,number, visits = 2*k"}});
}

TEST(Parser, ReadsShapesAndMoves) {
    expect_claims({{"k = 1 with shape = column + row <= n, holes = h, seed = 7",
                    "k = 1 with shape = (column + row <= n), holes = h, seed = 7"},
                   {"k = 1 with shape = (column != row) and up_to = symmetry",
                    "k = 1 with shape = (column != row), up_to = symmetry"},
                   {"k = 1 with shape = triangle", "k = 1 with shape = triangle"},
                   {"k = 1 with piece = Turn(2,-1)+step(a, a+1)+1,b+rider(1,2)",
                    "k = 1 with piece = turn(2,-1)+step(a,(a + 1))+1,b+rider(1,2)"}});
    EXPECT_THAT(free_variables(parse_setting("shape", "row + columns < n")),
                testing::ElementsAre("n"));
}

TEST(Parser, ReadsSumsOverTheGraph) {
    expect_claims(
        {{"0 = sum(degree(m,n,u)degree(m,n,v) for u,v in edges(m,n))",
          "0 = sum(degree(m,n,u)*degree(m,n,v), (u,v) in edges(m,n))"},
         {"0 = count(sq.x = 1, sq ∈ squares(m,n))", "0 = count(sq.x = 1, sq in squares(m,n))"},
         {"0 = count(v.x, v in squares())", "0 = count(v.x != 0, v in squares())"},
         {"0 = max(w.y + k, v in squares(m,n), w in neighbors(m,n,v), k=1..v.x)",
          "0 = max(max(max(w.y + k, k=1..v.x), w in neighbours(m,n,v)), v in squares(m,n))"},
         {"Zagreb1(n,n) = HyperWiener()", "zagreb1(n,n) = hyper_wiener()"}});
    Scope scope = some_quantities();
    define(scope, "d(x,y) = degree(m,n,x,y)");
    define(scope, "S(p) = sum(p.x*d(v), v in neighbours(m,n,p))");
    EXPECT_EQ(to_text(parse_formula("sum(S(v), v in squares(m,n))", scope)),
              "sum(sum(v.x*degree(m,n,v_1), v_1 in neighbours(m,n,v)), v in squares(m,n))");
    EXPECT_THAT(free_variables(parse_formula("szeged(u,v)", scope)),
                testing::ElementsAre("u", "v"));
    for (const auto& fault : Pairs{{"sum(v, v in squares(m,n))", "write v.x or v.y"},
                                   {"v.x", "needs a square v"},
                                   {"S(3)", "takes a square for p"},
                                   {"sum(1, v in edges(m,n))", "name two squares"},
                                   {"sum(1, (v,v) in pairs(m,n))", "name two squares"},
                                   {"sum(1, v in neighbours(m,n,1))", "neighbours(m,n,x,y)"},
                                   {"harary(8)", "takes 2 arguments"},
                                   {"own + near(1)", "only in a rule"}}) {
        EXPECT_THAT([&] { parse_formula(fault.first, scope); }, refuses(fault.second));
    }
}

TEST(Parser, LetsAUsersNameWinOverANewOne) {
    Scope scope = some_quantities();
    for (const char* text : {"count(k) = k", "near(k) = 2k", "harary = 3", "pairs(a,b) = a"}) {
        define(scope, text);
    }
    scope.variables = {"own", "max_1"};
    EXPECT_EQ(to_text(parse_formula("count(own) + near(harary) + pairs(max_1,2)", scope)),
              "own + 2*3 + max_1");
    EXPECT_EQ(to_text(parse_formula("own + o + w + n")), "o*w*n + o + w + n");
    EXPECT_EQ(to_text(parse_formula("sum(k, k in edges(3,3)..9)", scope)),
              "sum(k, k=edges(3,3)..9)");
}

TEST(Parser, RefusesWithTheColumnAndTheReason) {
    const Pairs faults{{"n = 1/2n", "column 8 of 'n = 1/2n': a product after a division"},
                       {"n = 2[(n+2)/4]", "floor to some and grouping to others"},
                       {"n = [n^2](n+1)", "floor to some and grouping to others"},
                       {"⌊n⌋ = (n−1", "column 11"},
                       {"n = (n-1", "to close the '(' at column 5"},
                       {"n = n-1)", "closes nothing"},
                       {"n = flor(n)", "did you mean 'floor'?"},
                       {"edgs(n,n) = 1", "did you mean 'edges'?"},
                       {"n = mdo", "did you mean 'mod'?"},
                       {"n = mx(1,2)", "unknown name"},
                       {"n = nodes", "unknown name 'nodes'"},
                       {"n = n2", "write n*2, n^2 or n_2"},
                       {"n = f(1,2)", "unknown function 'f'"},
                       {"a(n) = 2n", "a(n) is not defined"},
                       {"n = 1 000", "expected an operator"},
                       {"n = (n-1)2", "expected an operator"},
                       {"n = 28n-20 (n >= 5)", "read two ways"},
                       {"n = |x-2|y|+1|", "paired in two ways"},
                       {"n = √2n", "add brackets"},
                       {"n = n!!", "read two ways"},
                       {"n = 2. - x", "'.' has no meaning"},
                       {"n = 2(*n)", "found '*'"},
                       {"n => 2", "read two ways"},
                       {"n ≈ 2", "'≈' has no meaning"},
                       {"n + 1", "a claim compares two formulas"},
                       {"n = 1 and n", "a claim compares two formulas"},
                       {"n = 1 for n", "a domain is made of conditions"},
                       {"n = floor(1,2)", "floor takes 1 argument, not 2"},
                       {"n = sum(k)", "expected a range"},
                       {"n = 1 with", "expected a setting"},
                       {"n = 1 with piece = 1,a+1+2,3", "either leap"},
                       {"n = 1 with wrap = torus, wrap = none", "set twice"},
                       {"", "the text ends"},
                       {repeated("n + ", 30) + "?!", "column 121 of '..."}};
    for (const auto& fault : faults) {
        EXPECT_THAT([&] { parse_claim(fault.first, some_quantities()); }, refuses(fault.second))
            << fault.first;
    }
}

TEST(Parser, RefusesWhatIsPastItsLimits) {
    EXPECT_EQ(to_text(parse_formula(repeated("(", 100) + "1" + repeated(")", 100))), "1");
    for (const char* opening : {"(", "-", "2^", "not ", "|", "\\frac", "\\sqrt ", "a?b:", "abs(",
                                "log_", "if ", "\\sum_{k=0}^", "\\begin{cases}"}) {
        EXPECT_THROW(parse_formula(repeated(opening, 5000) + "1"), Error) << opening;
    }
    EXPECT_THAT([] { parse_formula(repeated("(", 101) + "1"); }, refuses<LimitError>("nests"));
    EXPECT_THAT([] { parse_formula(repeated("1*", 2000) + "1"); }, refuses<LimitError>("chains"));
    EXPECT_THAT([] { parse_formula(repeated("1+", 30'000) + "1"); }, refuses<LimitError>("parts"));
    EXPECT_THAT([] { parse_formula(repeated(" ", 500'000)); }, refuses<LimitError>("bytes"));
    EXPECT_THAT([] { parse_formula(repeated("1", 400'000)); }, refuses<LimitError>("digits"));
}

TEST(Parser, ALongSumKeepsItsSignsAndItsText) {
    for (const std::string pair : {" - 3 + 1", " + 1 - 3", " - 1 - 1"}) {
        const std::string text = "7" + repeated(pair, 2500);
        const Expr sum = parse_formula(text);
        EXPECT_EQ(constant_value(sum), Value(7 - 5000));
        EXPECT_EQ(to_text(sum), text);
        EXPECT_EQ(to_latex(sum), text);
    }
}

TEST(Definitions, AreExpandedButEchoedByName) {
    Scope scope = some_quantities();
    define(scope, "let T(k) = k(k+1)/2");
    define(scope, "twice[x_] := 2 T[x]");
    define(scope, "X = |x|");
    const Claim claim = parse_claim("edges(n,n) = 4twice(n-2) for X > 0", scope);
    EXPECT_EQ(claim.text, "edges(n,n) = 4*twice(n - 2) for X > 0");
    EXPECT_EQ(to_text(claim), "edges(n,n) = 4*(2*((n - 2)*(n - 2 + 1)/2)) for abs(x) > 0");
}

TEST(Definitions, DoNotCaptureTheirArguments) {
    Scope scope;
    define(scope, "S(n) = sum(k*n, k=1..n)");
    define(scope, "swap(x,y) = x - y");
    EXPECT_EQ(to_text(parse_formula("S(k)", scope)), "sum(k_1*k, k_1=1..k)");
    EXPECT_EQ(to_text(parse_formula("swap(y,x)", scope)), "y - x");
}

TEST(Definitions, MayNotReachThemselves) {
    Scope scope;
    EXPECT_THAT([&] { define(scope, "f(n) = n f(n-1)"); }, refuses("defined by itself"));
    define(scope, "f(n) = g(n)");
    EXPECT_THAT([&] { define(scope, "g(n) = f(n)"); }, refuses("before it is defined"));
    EXPECT_THAT([&] { define(scope, "f(n) = 1"); }, refuses("already has a meaning"));
    EXPECT_THAT([&] { define(scope, "h(n,n) = 1"); }, refuses("different names"));
    EXPECT_THAT([&] { define(scope, "h(n)"); }, refuses("expected '='"));
    EXPECT_THAT([&] { parse_formula("f(1,2)", scope); }, refuses("takes 1 argument, not 2"));
}

TEST(Definitions, MayNotGrowExponentially) {
    Scope scope;
    define(scope, "f0(n) = n + 1");
    const auto double_often = [&scope] {
        for (int i = 1; i < 60; ++i) {
            define(scope, fmt::format("f{0}(n) = f{1}(n) + f{1}(2n)", i, i - 1));
        }
    };
    EXPECT_THAT(double_often, refuses<LimitError>("written out"));
}

}  // namespace
}  // namespace knightgraph::test
