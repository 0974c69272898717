#include "knightgraph/claim/against.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "common/published.hpp"
#include "formula/formulas.hpp"

namespace knightgraph::test {
namespace {

using namespace detail;

Comparison against(const std::string& formula, const std::string& bytes,
                   const std::string& column = "", const std::vector<Range>& ranges = {}) {
    const Environment environment({}, ranges);
    return compare(parse_qualified(formula, environment.scope), ranges, {bytes, "f", column},
                   environment);
}

TEST(Against, ReadsEveryLayoutAlike) {
    for (const char* bytes :
         {"# A000000\n19 1224\n20 1368 # a remark\n\n21  1520\n",
          "Table of n, a(n) for n = 19..21\n19 1224\n20 1368\n21 1520",
          "\xEF\xBB\xBFMy results;;\r\n;;\r\nEdges;N;\r\n1224;19;\r\n1368;20;\r\n1520;21;\r\n",
          "side\tcount\n21\t1,520\n20\t1 368\n19\t1224.0\n",
          ",n,value,note\n0,19,1224,a\n1,20,1368,\n2,21,1.52e3,c\n",
          "n,area,\"edges(n, n)\"\n19,361,1224\n20,400,1368\n21,441,1520\n",
          ",19,1224\n,20,1368\n,21,1520\n"}) {
        const CheckResult result = against("edges(n,n)", bytes).result;
        EXPECT_TRUE(result.holds()) << bytes;
        EXPECT_EQ(result.cases, 3U) << bytes;
        EXPECT_EQ(to_string(result.ranges), "n=19..21") << bytes;
    }
}

TEST(Against, FindsColumnsByNameOrNumber) {
    EXPECT_TRUE(against("m - n", "n,m,d\n1,5,4\n2,9,7\n").result.holds());
    EXPECT_TRUE(against("m - n", "5,1,4\n9,2,7\n").result.holds());
    EXPECT_TRUE(against("2n", "n,a,b\n1,7,2\n", "B").result.holds());
    EXPECT_TRUE(against("2n", "1,7,2\n", "3").result.holds());
}

TEST(Against, NumbersABareListFromTheFirstCase) {
    EXPECT_EQ(against("sphere(k)", "1, 8, 32, 68, 96").result.cases, 5U);
    EXPECT_TRUE(against("edges(n,n) for n >= 3", "8\n24\n48\n").result.holds());
}

TEST(Against, ReadsAnOeisEntryFromItsOffset) {
    for (const char* bytes :
         {"%I A000000 #7\n%S A000000 8,24,48,\n%T A000000 80,120\n%N A000000 1, 2, 3\n"
          "%O A000000 3,1\n%o A000000 (PARI) a(n)=\"\n%t A000000 1,2,3\n",
          "%S 8,24,48,80,120\n%O 3,1\n",
          "Search: 1, 2, 3\nA000000\t\tEdges, for n = 3, 4, 5.\n12\n8, 24, 48,\n80, 120\n"
          "(list; graph; refs)\nOFFSET\t\n3,1\nCOMMENTS\n1, 2, 3, 4\n",
          "A000000 Edges.\n8, 24, 48, 80, 120 (list; graph)\nOFFSET 3,1\nKEYWORD nonn\n"}) {
        const CheckResult result = against("edges(n,n)", bytes).result;
        EXPECT_TRUE(result.holds()) << bytes;
        EXPECT_EQ(to_string(result.ranges), "n=3..7") << bytes;
    }
    EXPECT_TRUE(against("-n", "%S A000000 1,2\n%V A000000 -1,-2\n%O A000000 1,2").result.holds());
}

TEST(Against, ReadsASequenceAsAnArrayOrATriangle) {
    const auto order = [](const std::string& formula, const std::string& bytes) {
        const Comparison found = against(formula, bytes);
        EXPECT_TRUE(found.result.holds()) << bytes;
        EXPECT_EQ(found.result.cases, 6U) << bytes;
        return found.notes.back();
    };
    using testing::HasSubstr;
    EXPECT_THAT(order("10m + n", "11, 12, 21, 13, 22, 31"), HasSubstr("m,n = 1,1; 1,2; 2,1; 1,3"));
    EXPECT_THAT(order("10m + n", "0 0\n1 10\n2 1\n3 20\n4 11\n5 2"), HasSubstr("0,0; 1,0; 0,1"));
    EXPECT_THAT(order("binomial(n,k)", "[1, 1, 1, 1, 2, 1]"), HasSubstr("n,k = 0,0; 1,0; 1,1"));
    EXPECT_THAT(order("10m + n", "%S 11,21,22,31,32,33\n%O 1,1"), HasSubstr("triangle"));
    EXPECT_THAT(order("10m + n", "%S 33,34,43,35,44,53\n%O 3,1"), HasSubstr("3,3; 3,4"));
    const CheckResult wrong = against("10m + n", "1 11\n2 12\n3 21\n4 13\n5 23\n6 31").result;
    EXPECT_EQ(wrong.describe(wrong.counterexamples.at(0).point), "m=2, n=2");
}

TEST(Against, ReadsALineLongerThanItHoldsAtOnce) {
    std::string bytes;
    for (int n = 1; n <= 100'003; ++n) {
        bytes += std::to_string(n % 7) + (n < 100'003 ? "," : "");
    }
    const CheckResult result = against("n % 7", bytes).result;
    EXPECT_TRUE(result.holds());
    EXPECT_EQ(result.cases, 100'003U);
    EXPECT_THROW(against("n", "1 " + std::string(400'000, '7')), LimitError);
}

TEST(Against, NamesTheWrongTerm) {
    const Comparison found = against("edges(n,n)", "3 8\n4 24\n5 47\n6 80\n7\n");
    EXPECT_EQ(found.result.failures, 1U);
    EXPECT_EQ(found.result.undefined, 1U);
    EXPECT_EQ(found.result.counterexamples[0].left, Value(48));
    EXPECT_EQ(found.result.counterexamples[0].right, Value(47));
    EXPECT_EQ(found.shift, 0);
    EXPECT_TRUE(against("edges(n,n)", "4 24\n5 47\n6 80", "", {{"n", 4, 9, 2}}).result.holds());
    EXPECT_FALSE(against("10^n", "30 1000000000000000000000000000001").result.holds());
}

TEST(Against, FindsTheShiftOfAPublishedSequence) {
    const Sequence sequence = published("A033996");
    std::string bytes;
    for (std::size_t i = 0; i < sequence.terms.size(); ++i) {
        bytes += std::to_string(sequence.offset + i) + " " + sequence.terms[i].str() + "\n";
    }
    const Comparison found = against("edges(n,n)", bytes);
    EXPECT_EQ(found.result.verdict, CheckVerdict::fails);
    EXPECT_EQ(found.shift, 2);
    EXPECT_EQ(found.shifted_cases, sequence.terms.size());
    EXPECT_TRUE(against(found.shifted_formula, bytes).result.holds());
    EXPECT_EQ(against("n^2", "4 1\n5 4\n6 9\n7 16").shift, -3);
    EXPECT_EQ(against("n^2", "4 1\n5 4").shift, 0);
    EXPECT_EQ(against("max(n,5)", "6 5\n7 5\n8 5").shift, 0);
}

TEST(Against, TakesADecimalAsRounded) {
    EXPECT_TRUE(against("spectral_radius(n,n)", "8;6,0107").result.used_tolerance);
    EXPECT_FALSE(against("spectral_radius(n,n)", "8 6.0106").result.holds());
    EXPECT_TRUE(against("1/n", "3,0.3333333333333333\n4,1/4\n7,0.14").result.holds());
    EXPECT_FALSE(against("n", "3 3.04").result.holds());
}

TEST(Against, RefusesWhatItCouldMisread) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"n,a,b\n1,2,3", "--column"},
        {"1 0\n2 x\n", "line 2: 'x' is not a number"},
        {"1 x\n2 0\n", "line 1: this row is only partly numbers"},
        {"n,a\nabout 1,0\n2,0\n", "line 2"},
        {"n,a\n#REF!,0\n2,0\n", "spreadsheet's error"},
        {"1 0\n2.5 0\n", "whole number"},
        {"1 0\n1 0\n", "here and on line 1"},
        {"19;1.224", "thousands mark"},
        {"1000000,3.99999E+12", "lost its last digits"},
        {"Terms: 0, 0, 8, 24,\n48, 80, 120", "line 1"},
        {"%S A000000 0,0,8\n", "no offset"},
        {"%S 0,0\n%O 1\n%S 0,8\n%O 2", "second entry"},
        {"n,a\n", "no rows of numbers"}};
    for (const auto& fault : faults) {
        EXPECT_THAT([&] { against("edges(n,n)", fault.first); }, refuses(fault.second))
            << fault.first;
    }
    EXPECT_THAT([] { against("edges(n,n) = 1", "1 0"); }, refuses("a formula of its index"));
}

}  // namespace
}  // namespace knightgraph::test
