#include "knightgraph/claim/prove.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <thread>

#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using testing::HasSubstr;

void expect_proved(std::initializer_list<const char*> claims, const FormulaOptions& options = {}) {
    for (const char* claim : claims) {
        const ProofResult result = prove(claim, options);
        EXPECT_TRUE(result.proved())
            << claim << ": " << result.reason << result.describe_counterexample();
    }
}

ProofResult expect_false(const std::string& claim, const std::string& point,
                         const std::string& failure_set) {
    ProofResult result = prove(claim);
    EXPECT_EQ(result.verdict, ProofVerdict::refuted) << claim << ": " << result.reason;
    EXPECT_EQ(result.describe_counterexample(), point) << claim;
    EXPECT_EQ(result.failure_set, failure_set) << claim;
    return result;
}

void expect_undecided(const std::string& claim, const std::string& reason,
                      const FormulaOptions& options = {}) {
    const ProofResult result = prove(claim, options);
    EXPECT_EQ(result.verdict, ProofVerdict::undecided) << claim;
    EXPECT_THAT(result.reason, HasSubstr(reason)) << claim;
}

TEST(Prove, Counts) {
    expect_proved({"edges(m,n) = (2m-3)(2n-3) - 1 for m,n >= 2",
                   "edges(n,n) = 4(n-2)(n-1) = 8*binomial(n-1,2)",
                   "degree(m,n,x,y) = 8 for 2 <= x < n-2, 2 <= y < m-2",
                   "degree_count(n,n,4) = 4(n-3) and degree_count(n,n,8) = (n-4)^2 for n >= 4",
                   "sum(d*degree_count(m,n,d), d=0..8) = 2*edges(m,n)",
                   "sum(degree(m,n,x,y), x=0..n-1, y=0..m-1) = closed_walks(m,n,2)",
                   "cycles(n,n,4) = 6n^2 - 36n + 52 for n >= 4", "cycles(m,n,5) = 0",
                   "placements(m,n,2) = binomial(squares(m,n),2) - edges(m,n)",
                   "edges(m,n) = edges(n,m) with piece = king+zebra",
                   "edges(n^2,n) = (2n^2-3)(2n-3) - 1 for n >= 2",
                   "edges(n,n) = 4(n-a)(n-b) for 1 <= a < b <= 4, n >= b with piece = a,b"});
}

TEST(Prove, Distances) {
    expect_proved(
        {"distance(x,x) = 2*ceil(x/3) for x >= 0, x != 2",
         "distance(x,0) = if(x = 1, 3, 2*floor(x/4) + x mod 4) for x >= 0",
         "(-1)^distance(x,y) = (-1)^(x+y)", "distance(x,y) >= max(|x|,|y|)/2",
         "distance(m,n,x,y) = distance(x,y) for m,n >= 5, 2 <= x < n, 0 <= y < m",
         "distance(n,n,1,1) = 4 for n >= 4", "diameter(n,n) = ceil(2n/3) for n >= 5",
         "diameter(n,n) <= n for n >= 6", "components(n,n) = 1 for n >= 4",
         "radius(m,n) <= diameter(m,n) <= 2*radius(m,n) for m,n >= 5",
         "distance(m,n,x,y) <= eccentricity(m,n,0,0) for m,n >= 5, 0 <= x < n, 0 <= y < m",
         "distance(6x,0) = 2x for x >= 1 with piece = zebra",
         "distance(x,y) = max(|x|,|y|) with piece = king",
         "distance(x,y) mod 2 = x mod 2 for (x+y) mod 2 = 0 with piece = camel"});
}

TEST(Prove, SumsRecurrencesAndSeries) {
    expect_proved({"sphere(k) = 28k - 20 for k >= 5", "sum(sphere(k), k=0..n) = ball(n) for n >= 0",
                   "ball(k) = 34k^2 - 38k + 13 for k >= 7 with piece = zebra",
                   "edges(n,n) = 3*edges(n-1,n-1) - 3*edges(n-2,n-2) + edges(n-3,n-3) for n >= 4",
                   "edges(n,n) = coefficient(8x^3/(1-x)^3, x, n) for n >= 1",
                   "sum(distance(x,y) = k, x=-2k..2k, y=-2k..2k) = sphere(k) for k >= 0",
                   "sum(k^3, k=1..n) = sum(k, k=1..n)^2 for n >= 0"});
}

TEST(Prove, Inequalities) {
    expect_proved({"edges(m,n) >= m*n for m,n >= 4", "edges(m,n)/(m*n) < 4",
                   "edges(m,n)^2 <= edges(m,m)*edges(n,n) + 16*(m*n)^2",
                   "4*edges(m,n) <= edges(m+n,m+n) for m,n >= 2",
                   "wiener(n,n)/binomial(n^2,2) < n/2 for n >= 5", "x^2 + y^2 >= 2x*y"});
}

TEST(Prove, FiniteDomainsOnTheGraph) {
    expect_proved({"components(2,10) = 4", "nullity(n,n) = n for 3 <= n <= 5",
                   "edges(4,4) = 32 with wrap = torus", "2^n > edges(n,n) for 7 <= n <= 1000"});
    EXPECT_EQ(prove("components(2,10) = 4").method, "graph");
    expect_proved({"edges() = 168"}, {.context = {.board = Board(8, 8)}});
}

TEST(Prove, GivesTheWholeFailureSet) {
    const auto strip = expect_false("edges(m,n) = (2m-3)(2n-3) - 1", "m=1, n=2",
                                    "(m = 1 and n >= 2) or (n = 1 and m >= 2)");
    EXPECT_TRUE(strip.confirmed);
    EXPECT_EQ(strip.left, Value(0));
    EXPECT_EQ(strip.right, Value(-2));
    expect_false("distance(x,x) = 2*ceil(x/3) for x >= 0", "x=2", "x = 2");
    expect_false("distance(x,y) = distance(x-2,y-1) + 1 for x > y >= 1", "x=3, y=1",
                 "(x = 3 and y = 1) or (x = 4 and y = 3)");
    expect_false(
        "distance(x,y) = y + if(x-2y = 1, 3, 2*floor((x-2y)/4) + (x-2y) mod 4) for x > 2y >= 0",
        "x=3, y=1", "x-2y = 1 and x >= 3");
    expect_false("edges(n,n) > 100", "n=1", "n >= 1 and n <= 6");
    expect_false("edges(n,n) mod 16 = 0 for n >= 4", "n=4",
                 "(n mod 4 = 0 and n >= 4) or (n mod 4 = 3 and n >= 7)");
}

TEST(Prove, FindsFailuresThatNoSamplingWould) {
    const std::string axis = "distance(x,0) = 2*floor(x/4) + x mod 4";
    const auto far = expect_false(axis + " + if(x = 10^12, 2, 0) for x >= 2", "x=1000000000000",
                                  "x = 1000000000000");
    EXPECT_FALSE(far.confirmed);
    EXPECT_EQ(far.left, Value(500'000'000'000));
    EXPECT_EQ(far.right, Value(500'000'000'002));
    for (const std::string& claim :
         {axis + " + floor(x/10^30) for x >= 2", axis + " + (x mod 10^9 = 999999937) for x >= 2",
          std::string("edges(n,n) > n^3/10^20 for n >= 3"),
          std::string("edges(m,n) = edges(n,m) + if(m > 10^9, m^2*n - n^3 + 7, 0)"),
          std::string("sum(if(k = 10^15, 1, 0), k=0..n) = 0")}) {
        EXPECT_EQ(prove(claim).verdict, ProofVerdict::refuted) << claim;
    }
}

TEST(Prove, RefutesOnTheGraphWhereNoModelApplies) {
    EXPECT_EQ(expect_false("nullity(n,n) = n for n >= 3", "n=6", "").method, "graph");
}

TEST(Prove, LeavesUndecidedWhatItDoesNotCover) {
    expect_undecided("matchings(3,n) >= n for n >= 5 with wrap = torus", "wrapped");
    expect_undecided("degree(x,0) >= n - n^2 for x = n", "undefined",
                     {.context = {.board = Board(8, 8)}});
    const Board holed = Board(8, 8).with_holes(std::vector<Square>{{3, 3}});
    expect_undecided("paths(k) >= 0 for k >= 0", "holes", {.context = {.board = holed}});
    expect_undecided("spectral_radius(n,n) < 8", "real number");
    expect_undecided("spectral_radius(3,3) = 2", "real number");
    expect_undecided("sqrt(2)*sqrt(3) = sqrt(6)", "real numbers");
    expect_undecided("nullity(n,n) >= n", "no model");
    expect_undecided("radius(n,n) <= n for n >= 9 with piece = turn(2,1)", "one side is fixed");
    expect_undecided("edges(n,n) <= 4^n", "exponent");
    expect_undecided("coefficient(floor(sqrt(2)^2)/(1-x), x, n) = 2 for n >= 0", "series");
    expect_undecided("x^3 + y^3 != z^3 for x,y,z >= 1", "several variables");
}

TEST(Prove, ModelsStepAsideForOtherPiecesAndBoards) {
    const std::string claim = "sphere(k) = 28k - 20 for k >= 10^6";
    expect_proved({claim.c_str()});
    for (const char* piece : {"turn(2,1)", "step(2,1)+step(1,2)", "hex_knight"}) {
        expect_undecided(claim, "does not cover the piece",
                         {.context = {.piece = parse_piece(piece)}});
    }
    const std::string far = "edges(n,n) = 4(n-1)(n-2) for n >= 10^10";
    expect_undecided(far, "does not cover the piece",
                     {.context = {.piece = parse_piece("nightrider")}});
    expect_undecided(far, "holes", {.context = {.holes = 1}});
    expect_undecided(far, "a box", {.context = {.layers = 2}});
    expect_undecided(far, "shape", {.context = {.shape = "column*row < 9"}});
}

TEST(Prove, TakesASettingAValueAtATime) {
    expect_proved({"cycles(m,n,3) = 0 for 2 <= b <= 400 with piece = 1,b"});
    expect_undecided("cycles(n,n,4) >= 0 for b >= 2 with piece = 1,b", "b is in a setting");
}

TEST(Prove, NeedsADomainOnWhichTheClaimIsDefined) {
    expect_undecided("diameter(n,n) <= n + 1", "undefined at n=2");
    expect_undecided("distance(x,y) >= 0 with piece = camel", "undefined at x=0, y=1");
    expect_undecided("(n - 10^20)/(n - 10^20) = 1", "undefined at n=100000000000000000000");
    expect_undecided("sum(0/(k - 10^9), k=0..n) = 0", "undefined at n=1000000000");
    expect_undecided("edges(n/2,n/2) >= 0 for n >= 2", "undefined at n=3");
    expect_undecided("edges(n,n) = 7 for n > 5, n < 3", "empty");
}

TEST(Prove, KeepsToItsTimeoutAndStopsWhenAsked) {
    const std::string slow = "wiener(m,n) mod 11 + wiener(m+1,2n) mod 13 < 23 for m,n >= 5";
    const ProofResult result = prove(slow, {}, std::chrono::milliseconds(20));
    EXPECT_EQ(result.verdict, ProofVerdict::undecided);
    EXPECT_THAT(result.reason, HasSubstr("timeout"));

    const std::stop_source source;
    std::stop_source(source).request_stop();
    EXPECT_THROW(prove(slow, {.context = {.control = {.stop = source.get_token()}}}), Stopped);
    EXPECT_THROW(prove("1 = 1", {}, std::chrono::seconds(0)), InputError);
}

TEST(Prove, MayBeCalledFromSeveralThreads) {
    const auto work = [] {
        expect_proved({"cycles(m,n,3) = 0 with piece = giraffe", "distance(x,y) = distance(y,-x)"});
    };
    std::thread other(work);
    work();
    other.join();
}

}  // namespace
}  // namespace knightgraph
