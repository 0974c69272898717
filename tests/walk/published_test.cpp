// The walks of OEIS, with values from data/published/ and from the entries named here.
#include "common/published.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "knightgraph/walk/published.hpp"
#include "knightgraph/walk/walk.hpp"
#include "walk/naive.hpp"

namespace knightgraph {
namespace {

using testing::ElementsAre;
using Numbers = std::vector<std::int64_t>;

WalkRule rule_of(std::string_view oeis) { return WalkRule().set("oeis", oeis); }

Numbers squares(WalkRule rule, std::int64_t count) {
    Numbers numbers;
    rule.max_steps = count - 1;
    run_walk(rule, {.on_visit = [&](const WalkStep& at) { numbers.push_back(at.number); }});
    return numbers;
}

Numbers terms(std::string_view oeis) {
    Numbers numbers;
    for (const Integer& term : test::published(oeis).terms) {
        numbers.push_back(term.convert_to<std::int64_t>());
    }
    return numbers;
}

TEST(PublishedWalks, EveryShortOneEndsAsPublished) {
    int checked = 0;
    for (const test::PublishedWalk& walk : test::published_walks()) {
        if (walk.oeis == "A306421" && *walk.parameter > 3) {
            continue;
        }
        SCOPED_TRACE(walk.oeis + " " + std::to_string(walk.parameter.value_or(0)));
        const detail::PublishedRule& entry = detail::published_rule(walk.oeis);
        WalkRule rule = entry.rule();
        if (!entry.varies.empty()) {
            rule.set(entry.varies, std::to_string(*walk.parameter));
        }
        const WalkResult end = run_walk(rule);
        EXPECT_TRUE(end.trapped);
        EXPECT_EQ(end.steps, walk.steps.value());
        if (walk.last_square) {
            EXPECT_EQ(end.last_square, *walk.last_square);
        }
        ++checked;
    }
    EXPECT_EQ(checked, 24);
}

TEST(PublishedWalks, BeginWithThePublishedTerms) {
    for (const char* oeis : {"A316588", "A317106", "A335844", "A361377", "A358150", "A323809"}) {
        const Numbers expected = terms(oeis);
        Numbers found = squares(rule_of(oeis), std::ssize(expected));
        for (std::int64_t& number : found) {
            number += detail::published_rule(oeis).counts_from - 1;
        }
        EXPECT_EQ(found, expected) << oeis;
    }
}

// These entries count squares, one more than the steps, and have -1 for a walk that never ends.
TEST(PublishedWalks, LeapersEndAsPublished) {
    const auto check = [](const char* lengths, const char* ends, Piece (*piece)(std::int64_t)) {
        const Numbers length = terms(lengths);
        const Numbers last = terms(ends);
        for (std::int64_t n = 1; n <= std::ssize(length); ++n) {
            const WalkResult end = run_walk({.piece = piece(n), .max_steps = 1'000'000});
            EXPECT_EQ(end.trapped ? end.steps + 1 : -1, length[n - 1]) << lengths << ' ' << n;
            EXPECT_EQ(end.trapped ? end.last_square : -1, last[n - 1]) << ends << ' ' << n;
        }
    };
    check("A323469", "A323471", [](std::int64_t n) { return Piece(1, n); });
    check("A343178", "A343179", [](std::int64_t n) { return Piece(n, n + 1); });
}

TEST(PublishedWalks, BlockedTrapsAreA323714) {
    for (const Method method : {Method::automatic, Method::reference}) {
        WalkRule rule = rule_of("A323714");
        rule.max_traps = std::ssize(terms("A323714"));
        Numbers traps;
        run_walk(rule, {.on_trap = [&](const WalkStep& at) { traps.push_back(at.number); }},
                 {.method = method});
        EXPECT_EQ(traps, terms("A323714"));
    }
}

// M. F. Hasler's example and comment in A323809, whose squares are ours less one.
TEST(PublishedWalks, StepsBackWhereA323809Does) {
    WalkRule rule = rule_of("A323808");
    const Numbers path = squares(rule, 23048);
    EXPECT_THAT(Numbers(path.begin() + 2014, path.begin() + 2018),
                ElementsAre(2467, 2084, 2467, 2668));
    EXPECT_THAT(Numbers(path.begin() + 23044, path.end()), ElementsAre(25809, 27112, 28447, 29124));
    rule.max_steps = 99999;
    Numbers trapped_at;
    std::int64_t lowest = 0;
    run_walk(rule, {.on_trap = [&](const WalkStep& at) { trapped_at.push_back(at.step); },
                    .on_unvisited =
                        [&](std::int64_t number) {
                            lowest = number;
                            return false;
                        }});
    trapped_at.resize(16);
    EXPECT_THAT(trapped_at, ElementsAre(2015, 2985, 3120, 3378, 7493, 8785, 9738, 10985, 11861,
                                        11936, 12160, 18499, 18730, 19947, 22251, 23044));
    // The comment names 66048, which is right if it counts from 1, unlike the entry's terms.
    EXPECT_EQ(lowest, 66048);
    EXPECT_FALSE(test::naive_walk(rule).counts.contains(numbered_square(66048)));
}

TEST(CutoffSix, LeavesThePlainWalkAfter332Terms) {
    const Numbers careful = squares({.cutoff = 6}, 333);
    const Numbers plain = squares({}, 333);
    EXPECT_THAT(Numbers(careful.begin(), careful.begin() + 20),
                ElementsAre(1, 10, 3, 6, 9, 4, 7, 2, 5, 8, 11, 14, 29, 32, 15, 12, 27, 24, 45, 20));
    EXPECT_TRUE(std::equal(careful.begin(), careful.begin() + 332, plain.begin()));
    EXPECT_EQ(careful[332], 393);
    EXPECT_EQ(plain[332], 193);
}

// Scott R. Shannon's comments in A329519.
TEST(CutoffSix, HasThePublishedStatistics) {
    std::map<std::int64_t, int> preferred_crowding;
    std::vector<CrowdedMove> forced;
    std::int64_t lowest_unvisited = 0;
    WalkOptions options;
    options.on_crowded = [&](const CrowdedMove& move) {
        ++preferred_crowding[move.preferred.crowding];
        if (move.forced) {
            forced.push_back(move);
        }
    };
    options.on_unvisited = [&](std::int64_t number) {
        lowest_unvisited = number;
        return false;
    };
    const WalkResult end = run_walk({.cutoff = 6}, options);
    EXPECT_EQ(end, (WalkResult{3935788, 3352743, numbered_square(3352743), true, 38812, 14, 1}));
    EXPECT_EQ(lowest_unvisited, 193);
    EXPECT_THAT(preferred_crowding, ElementsAre(testing::Pair(7, 21897), testing::Pair(8, 16915)));
    ASSERT_EQ(forced.size(), 14U);
    for (std::size_t index = 0; index < 13; ++index) {
        EXPECT_EQ(forced[index].taken.crowding, 7);
    }
    EXPECT_EQ(forced.back().taken.crowding, 8);
    EXPECT_EQ(forced.back().from.step + 1, end.steps);
    EXPECT_EQ(forced.front().from.step + 1, 380990);
    EXPECT_EQ(forced.front().from.number, 295910);
}

TEST(CutoffSix, TakingTheLowestWhenForcedIsTrappedAtOnce) {
    const WalkResult end = run_walk({.cutoff = 6, .when_crowded = WhenCrowded::lowest});
    EXPECT_TRUE(end.trapped);
    EXPECT_EQ(end.steps, 380990);
}

TEST(CutoffSix, CountingKingNeighboursIsAnotherWalk) {
    const Piece king = parse_piece("king");
    std::set<Square> visited;
    WalkRule rule;
    rule.rank = [&](const WalkStep& /*from*/, const WalkCandidate& to) {
        std::int64_t crowding = 0;
        for (const Square& move : king.moves()) {
            crowding += visited.contains(to.square + move) ? 1 : 0;
        }
        return std::max<std::int64_t>(crowding, 6);
    };
    const WalkResult end =
        run_walk(rule, {.on_visit = [&](const WalkStep& at) { visited.insert(at.square); }});
    EXPECT_TRUE(end.trapped);
    EXPECT_EQ(end.steps, 3076);
}

}  // namespace
}  // namespace knightgraph
