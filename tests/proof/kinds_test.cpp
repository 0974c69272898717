// For each kind of proof: true claims are proved, and spoilt ones never are.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "knightgraph/claim/prover.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/proof/derivation.hpp"

namespace knightgraph {
namespace {

/// `left = right for n >= least`, which is false at least-1.
struct Identity {
    std::string left;
    std::string right;
    int least = 1;
    std::string settings{};
};

std::string text_of(const Identity& identity, const std::string& added, int least) {
    return identity.left + " = " + identity.right + added + " for n >= " + std::to_string(least) +
           (identity.settings.empty() ? "" : " with " + identity.settings);
}

void expect_sound(const std::vector<Identity>& identities) {
    std::mt19937_64 random(16);
    for (const Identity& identity : identities) {
        const auto verdict = [&](const std::string& added, int least) {
            return prove(text_of(identity, added, least));
        };
        SCOPED_TRACE(text_of(identity, "", identity.least));
        const ProofResult result = verdict("", identity.least);
        ASSERT_TRUE(result.proved()) << result.reason << result.describe_counterexample();
        EXPECT_FALSE(verdict("", identity.least - 1).proved());
        const std::string far = std::to_string(identity.least + 101 + random() % 100);
        for (const std::string& fault : {" + (n = " + far + ")", " + floor(n/" + far + ")",
                                         std::string(" + (n = 10^9)"), std::string(" + n/1000")}) {
            const ProofResult spoilt = verdict(fault, identity.least);
            EXPECT_FALSE(spoilt.proved()) << fault;
            EXPECT_EQ(spoilt.reason.find("disagree"), std::string::npos) << fault;
        }
    }
}

void expect_all_proved(std::initializer_list<const char*> claims) {
    for (const char* claim : claims) {
        const ProofResult result = prove(claim);
        EXPECT_TRUE(result.proved())
            << claim << ": " << result.reason << result.describe_counterexample();
    }
}

TEST(Kinds, BitsAndTheArithmeticOfC) {
    expect_all_proved({"(x >> 1 << 1) + (x & 1) = x", "(x & y & 1) = (x*y) mod 2",
                       "(x & k) + (x & (-k-1)) = x for -9 <= k <= 9",
                       "(1 << k) > k for 0 <= k <= 70", "(distance(x,y) & 1) = ((x + y) & 1)",
                       "x/2*2 + x%2 = x with arithmetic = c",
                       "(-x)/3 = -(x/3) with arithmetic = c"});
    EXPECT_EQ(prove("x/2 = x >> 1 with arithmetic = c").describe_counterexample(), "x=-1");
    EXPECT_EQ(prove("(x & y) <= x for x,y >= 0").verdict, ProofVerdict::undecided);
}

TEST(Kinds, SumsOverTheGraph) {
    expect_sound({{"zagreb1(n,n)", "64n^2 - 304n + 344", 4}});
    expect_all_proved({"sum(degree(m,n,u) + degree(m,n,v), (u,v) in edges(m,n)) = zagreb1(m,n)",
                       "count(v.x > v.y, v in squares(n,n)) = binomial(n,2)",
                       "sum(degree(n,n,w), w in neighbours(n,n,0,0)) = 12 for n >= 5",
                       "sum(distance(n,n,u,v), (u,v) in pairs(n,n)) = wiener(n,n) for n >= 4",
                       "max(degree(n,n,v), v in squares(n,n)) = 8 for n >= 5",
                       "min(degree(m,n,v), v in squares(m,n)) = 2 for m,n >= 4",
                       "max(distance(n,n,u,v), (u,v) in pairs(n,n)) = 4 for 5 <= n <= 6",
                       "min(abs(n-k), k=0..3) = n - 3 for n >= 3"});
}

TEST(Kinds, ASumThatIsNoPolynomialSaysSo) {
    EXPECT_NE(prove("harary(n,n) > 0 for n >= 5").reason.find("quotient"), std::string::npos);
}

TEST(Kinds, ShapesAndPiecesWithFewerSymmetries) {
    expect_sound({{"edges(n,n)", "2(n-2)^2", 2, "shape = triangle"},
                  {"edges(n,n)", "2(n-2)^2", 2, "shape = (column + row < n)"},
                  {"paths(n,n,3)", "12n^2 - 64n + 80", 4, "piece = turn(2,1)"}});
}

TEST(Kinds, OtherLeapersOnBoards) {
    expect_sound({{"diameter(n,n)", "ceil((2n+6)/5)", 13, "piece = zebra"},
                  {"components(n,n+1)", "1", 5, "piece = zebra"},
                  {"distance(n,n,1,1)", "4", 6, "piece = zebra"},
                  {"wiener(n,n)", "n^3*(n^2-1)/3", 1, "piece = wazir"}});
    expect_all_proved({"diameter(m,n) = max(m,n) - 1 with piece = king",
                       "diameter(m,n) = ceil(max((m+3)/3, (n+3)/3, (m+n+6)/5)) for m >= 16, n >= 6 "
                       "with piece = zebra"});
    EXPECT_FALSE(prove("diameter(n,n) >= 0 for n >= 9 with piece = camel").proved());
    // The model alone gives a vast board, and the growth that it states leads back to a real one.
    for (const Piece& piece : {Piece(2, 3), Piece(1, 4), Piece(3, 4), Piece(2, 5)}) {
        const std::int64_t period = piece.leaps()[0].a + piece.leaps()[0].b;
        for (const std::int64_t side : {150, 151}) {
            const auto diameter = distance_summary(Board(side, side), piece).diameter.value();
            const std::string far = fmt::format("{} + {}k", side, period);
            const ProofResult result =
                prove(fmt::format("diameter({0}, {0}) = {1} + 2k for k >= 0 with piece = {2}", far,
                                  diameter, piece.name()));
            EXPECT_TRUE(result.proved()) << result.claim << result.reason;
        }
    }
}

TEST(Kinds, BinetForms) {
    const std::string fibonacci = "(((1+sqrt(5))/2)^(n+2) - ((1-sqrt(5))/2)^(n+2))/sqrt(5)";
    const std::string power = "(" + fibonacci + ")^";
    expect_sound({{"independent_sets(1,n)", fibonacci, 1, "piece = wazir"},
                  {"independent_sets(2,2n)", power + "4", 1},
                  {"independent_sets(1,2n)", "if(n > 0, " + power + "2, 0)", 1, "piece = 0,2"}});
    expect_all_proved({"(1+sqrt(2))^n*(1-sqrt(2))^n = (-1)^n", "sqrt(8)*n = 2n*sqrt(2)",
                       "1/(2+sqrt(3)) = 2 - sqrt(3)",
                       "(n + sqrt(2))^3 = n^3 + 6n + (3n^2 + 2)*sqrt(2)", "(sqrt(4)*n)^2 = 4n^2",
                       "if(n > 0, n*sqrt(3), -n*sqrt(3)) = abs(n)*sqrt(3)"});
    EXPECT_EQ(prove("(n + sqrt(2))^2 = n^2 + 2 for n >= 0").failure_set, "n >= 1");
    EXPECT_EQ(prove("n*sqrt(2) = n for n >= 0").failure_set, "n >= 1");
    for (const char* claim : {"sqrt(2)*n = sqrt(3)*n for n >= 0", "sqrt(2)*(0/(n-7)) = 0",
                              "(1+sqrt(2))^(n/2) = 0 for n mod 2 = 1", "(sqrt(2)*(0/(n-7)))^2 = 0",
                              "if(n = 7, sqrt(2), 0) = 0", "(sqrt(4)*n)^(1/2) = 0 for n >= 0"}) {
        EXPECT_FALSE(prove(claim).proved()) << claim;
    }
}

TEST(Kinds, CylindersAndTori) {
    expect_sound({{"edges(n,n)", "4n^2", 5, "wrap = torus"},
                  {"edges(3,n)", "6n", 5, "wrap = cylinder"},
                  {"diameter(n,n)", "floor((n + 4 - 3*(n mod 2))/3)", 10, "wrap = torus"},
                  {"diameter(n,n)", "ceil((n+1)/2)", 5, "wrap = cylinder"},
                  {"wiener(3,2n+1)", "wiener(2n+1,3)", 0, "wrap = torus"},
                  {"wiener(1,n)", "n*floor(n^2/4)/2", 1, "wrap = cylinder, piece = wazir"}});
    expect_all_proved({"diameter(m,n) = diameter(n,m) for m,n >= 3 with wrap = torus"});
    EXPECT_EQ(prove("wiener(m,n) > 0 for m,n >= 20 with wrap = torus").verdict,
              ProofVerdict::undecided);
    expect_all_proved({"edges(m,n) = 4mn for m,n >= 5 with wrap = torus"});
}

TEST(Kinds, AnyLeap) {
    const std::string edges = "edges(m,n) = 2(m-a)(n-b) + 2(m-b)(n-a) for 0 < a ";
    EXPECT_TRUE(prove(edges + "< b, b <= m, b <= n with piece = a,b").proved());
    EXPECT_EQ(prove(edges + "<= b, 10^7 <= b <= m, b < n with piece = a,b").verdict,
              ProofVerdict::refuted);
    expect_all_proved({"edges(n,n) >= 0 for b >= 2 with piece = 1,b",
                       "edges(n,n) >= 0 for 2 <= b <= 1000 with piece = 1,b",
                       "degree(n,n,0,0) = 2 for 0 < a < b < n with piece = a,b",
                       "sum(squares(b,b), b=1..2) = 5 for b >= 1 with piece = 1,b"});
    EXPECT_FALSE(prove("edges(n,n) >= 0 with piece = 1,b").proved());
}

TEST(Kinds, DistancesOnStrips) {
    expect_sound({{"wiener(4,n)", "4*ceil((2n^3+9n^2+46n-33)/6)", 5},
                  {"components(n,2)", "4", 2},
                  {"radius(3,n)", "ceil((n+3)/4)", 10},
                  {"eccentricity(n,1,0,2)", "n-3", 5, "piece = wazir"}});
    expect_all_proved({"components(m,n) = 1 for m,n >= 3, m + n >= 7",
                       "diameter(3,n) = diameter(n,3) for n >= 4"});
}

TEST(Kinds, CountsOnStrips) {
    // On two rows the graph is four paths, whose independent sets are Fibonacci numbers.
    const auto fibonacci = [](const std::string& index) {
        return "coefficient(1/(1-x-x^2), x, " + index + ")";
    };
    expect_sound({{"independent_sets(2,2n)", fibonacci("n+1") + "^4", 1},
                  {"matchings(n,2)",
                   "(" + fibonacci("floor(n/2)") + "*" + fibonacci("ceil(n/2)") + ")^2", 1},
                  {"labellings(2,n,3, near(own) = 0)", "81*4^(n-2)", 2}});
    expect_all_proved(
        {"independent_sets(3,n) = independent_sets(n,3)",
         "independent_sets(3,n,3) = placements(3,n,3)",
         "labellings(3,n,2, own = 0 or near(1) < j) = independent_sets(3,n) for j = 1",
         "matchings(2,n) = matchings(n,2) with piece = step(2,1)+step(1,2)"});
    EXPECT_FALSE(
        prove("matchings(2,n) = matchings(n,2) for n >= 500 with piece = step(2,1)").proved());
    EXPECT_EQ(prove("independent_sets(3,n) > n").verdict, ProofVerdict::undecided);
}

TEST(Kinds, OptimaOnStrips) {
    expect_sound({{"independence_number(3,n)", "ceil(3n/2)", 3},
                  {"domination_number(2,n)", "2*ceil(floor(n/2)/3) + 2*ceil(ceil(n/2)/3)", 1},
                  {"longest_path(3,n)", "3n - 1", 7},
                  {"longest_cycle(3,n)", "3n - n mod 2", 9},
                  {"matching_number(3,n)", "floor(3n/2)", 3},
                  {"hamiltonian(3,2n)", "1", 5},
                  {"traceable(3,n)", "1", 7}});
}

TEST(Kinds, TreesAndRoutesWithGivenEndsOnStrips) {
    // The corner's two moves are both in every closed tour.
    expect_sound({{"tours_between(3,2n,0,0,2,1)", "closed_tours(3,2n)", 2},
                  {"paths_between(2,n,0,0,n-1,1)", "2^(n-1)", 1, "piece = wazir"},
                  {"spanning_trees(2,n)", "coefficient(x/(1-4x+x^2), x, n)", 1, "piece = wazir"}});
    expect_all_proved({"tours_from(4,n,0,1) = 0", "tours_from(3,n,0,0) = tours_from(n,3,2,n-1)"});
}

TEST(Kinds, Recurrences) {
    expect_sound({{"coefficient(1/(1-3x+2x^2), x, n)", "2^(n+1) - 1", -1},
                  {"coefficient(x/(1-x-x^2), x, n+1)^2",
                   "coefficient(x/(1-x-x^2), x, n)*coefficient(x/(1-x-x^2), x, n+2) + (-1)^n", 0}});
    // A polynomial can agree with a power at as many places as it has coefficients.
    EXPECT_EQ(prove("2^n = sum(binomial(n,k), k=0..20) for n >= 0").describe_counterexample(),
              "n=21");
}

/// Many shifts of one sequence are added up by a product of polynomials.
TEST(Kinds, LongRecurrences) {
    const auto fibonacci = [](int lag) { return fmt::format("independent_sets(1, 2n - {})", lag); };
    std::string sum = fibonacci(299);
    for (int lag = 2; lag <= 300; ++lag) {
        sum += " + " + fibonacci(lag);
    }
    expect_sound({{fibonacci(0), sum, 151, "piece = wazir"}});
}

TEST(Derivation, RecordsTheCasesAndTheNumbersBehindThem) {
    const detail::Environment environment;
    detail::proof::Derivation derivation;
    detail::prove(
        detail::parse_claim("edges(m,n) = (2m-3)(2n-3) - 1 for m,n >= 2", environment.scope),
        environment, default_proof_timeout, &derivation);
    using Rows = std::vector<std::vector<std::string>>;
    EXPECT_EQ(derivation.tables.at(0).rows, (Rows{{"m >= 2 and n >= 2", "true"}}));
    ASSERT_EQ(derivation.premises.size(), 1U);
    EXPECT_EQ(derivation.premises[0]->tables.at(0).rows, (Rows{{"2", "1", "2"}, {"2", "2", "1"}}));
}

}  // namespace
}  // namespace knightgraph
