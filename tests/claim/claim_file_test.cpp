#include "knightgraph/claim/claim_file.hpp"

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "common/published.hpp"
#include "formula/formulas.hpp"
#include "knightgraph/claim/checker.hpp"
#include "knightgraph/io/embedded.hpp"
#include "knightgraph/io/file.hpp"

namespace knightgraph::test {
namespace {

using namespace detail;

std::vector<ClaimEntry> read(const std::string& bytes) {
    return parse_claim_file(bytes, Environment().scope);
}

TEST(ClaimFile, ReadsVersion1) {
    const auto entries = read(read_bytes(source_path("tests/claim/samples/version1.claims")));
    ASSERT_EQ(entries.size(), 3U);
    EXPECT_EQ(entries[0].claim.text, "edges(n,n) = 8*T(n - 2) for n >= 1");
    EXPECT_EQ(entries[0].line, 10U);
    EXPECT_EQ(entries[0].title, "Edges, by triangular numbers");
    EXPECT_EQ(entries[0].credit, "the OEIS");
    EXPECT_EQ(entries[0].oeis, "A033996");
    EXPECT_EQ(to_string(entries[0].ranges), "n=1..12");
    EXPECT_EQ(entries[1].title, "");
    EXPECT_EQ(detail::check(entries[1].claim, entries[1].ranges, Environment()).failures, 5U);
    EXPECT_TRUE(entries[2].ranges.empty());
}

TEST(ClaimFile, IsTheSameHoweverItWasSaved) {
    const std::string claim = "edges(n,n) >= 0 with piece = zebra";
    std::string utf16 = "\xFF\xFE";
    for (const char c : claim + "\r\n") {
        utf16 += {c, '\0'};
    }
    for (const std::string& bytes :
         {"\xEF\xBB\xBF" + claim + "\r\n", utf16, "My claims (draft 2)\n\n \t" + claim + " \n\n",
          "claim\n\"" + claim + "\",,\n,,\n", "```\nTITLE : A\n" + claim + "\n```\n",
          std::string("Results\nPiece;Claim;note\nzebra;EDGES(n,n) ≥ 0;x\n"),
          ",claim\n0,\"" + claim + "\"\n"}) {
        const auto entries = read(bytes);
        ASSERT_EQ(entries.size(), 1U) << bytes;
        EXPECT_EQ(entries[0].claim.text, claim) << bytes;
    }
}

TEST(ClaimFile, TakesSettingsAsLabelsAndAFirstClaimInWords) {
    std::vector<std::string> notes;
    const auto entries = parse_claim_file(
        "Notes: this is a draft\nn is odd\nPiece: zebra\nwrap: torus\nedges(n,n) > 0\n1 = 1",
        Environment().scope, "f", &notes);
    ASSERT_EQ(entries.size(), 3U);
    EXPECT_EQ(entries[0].line, 2U);
    EXPECT_EQ(entries[1].claim.text, "edges(n,n) > 0 with piece = zebra, wrap = torus");
    EXPECT_THAT(notes, testing::ElementsAre(testing::HasSubstr("line 1 'Notes: this is a draft'"),
                                            testing::HasSubstr("not for line 6")));
}

TEST(ClaimFile, KeepsTheDefinitionsOfARowToThatRow) {
    const auto entries = read("claim,let\nb(2) = 5,a(k) = 2k; b(k) = a(k) + 1\na(2) = 6,a(k) = 3k");
    ASSERT_EQ(entries.size(), 2U);
    for (const auto& entry : entries) {
        EXPECT_TRUE(detail::check(entry.claim, {}, Environment()).holds()) << entry.claim.text;
    }
}

TEST(ClaimFile, NamesTheLineAtFault) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"1 = 1\n\n2 = (2", "line 3: column 7"},
        {"edges(n,n) 4(n-1)\n1 = 1", "line 1"},
        {"1 = 1\nsome words", "line 2"},
        {"version: 2\n1 = 1", "version 1, not '2'"},
        {"title: a\ntitle: b\n1 = 1", "twice"},
        {"1 = 1\nrange: n=1..9", "before its claim"},
        {"title,claim\na,edges(n,n) = 1", "put its claim in quotes"},
        {"peice: zebra\n1 = 1", "write 'piece:'"},
        {"Titel: edges\n1 = 1", "write 'title:'"},
        {"leaper: camel\n1 = 1", "write 'piece:'"},
        {"piece zebra\n1 = 1", "write 'piece: zebra'"},
        {"board: 8x8\n1 = 1", "--board"},
        {"n is od\n1 = 1", "line 1"},
        {"claim,warp\n1 = 1,torus", "write 'wrap:'"},
        {"piece: zebra\nclaim,title\n1 = 1,a", "give it a column"},
        {"# nothing\n", "has no claim"}};
    for (const auto& fault : faults) {
        EXPECT_THAT([&] { read(fault.first); }, refuses(fault.second)) << fault.first;
    }
    EXPECT_THROW(read(std::string(max_claim_file_bytes + 1, '\n')), LimitError);
}

TEST(EmbeddedClaims, AreFalseExactlyWhereTheyAreKnownToBe) {
    std::map<std::string, std::string> failures;
    for (const auto& name : embedded_names("claims/")) {
        for (const auto& entry : read(std::string(embedded_file(name)))) {
            const CheckResult result = detail::check(entry.claim, entry.ranges, Environment());
            EXPECT_NE(entry.title, "") << result.claim;
            EXPECT_EQ(result.ranges, entry.ranges) << result.claim;
            EXPECT_EQ(result.undefined, 0U) << result.claim;
            if (!result.holds()) {
                const Counterexample& first = result.counterexamples.at(0);
                failures[entry.title] = std::to_string(result.failures) + " from " +
                                        result.describe(first.point) + ": " +
                                        first.left.to_string();
            }
        }
    }
    const std::map<std::string, std::string> known{
        {"The edge formula, stated for every board", "58 from m=1, n=2: 0"},
        {"No board smaller than 3x3 has a move", "2 from m=2, n=3: 2"},
        {"2x10 is three woven strings", "1 from : 4"},
        {"Along the diagonal, with no exception", "1 from x=2: 4"},
        {"Along the axis, with no exception", "1 from x=1: 3"},
        {"The move -2,-1 is always best", "2 from x=3, y=1: 2"},
        {"The whole formula as it is written up, with the exceptions applied after the reduction",
         "58 from x=3, y=1: 2"},
        {"The squares within n moves of the (3,4)-leaper", "21 from n=10: 5233"},
        {"A recurrence for the zebra's distance along the axis", "5 from n=10: 4"}};
    EXPECT_EQ(failures, known);
}

}  // namespace
}  // namespace knightgraph::test
