#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "knightgraph/quantity/quantity.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/walk/detail/chooser.hpp"
#include "knightgraph/walk/published.hpp"
#include "walk/naive.hpp"

namespace knightgraph {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

void expect_like_naive(const WalkRule& rule) {
    SCOPED_TRACE(to_string(rule));
    const test::NaiveWalk naive = test::naive_walk(rule);
    std::vector<WalkStep> traps;
    std::vector<std::int64_t> unvisited;
    WalkOptions options;
    options.on_trap = [&](const WalkStep& at) { traps.push_back(at); };
    options.on_unvisited = [&](std::int64_t number) {
        unvisited.push_back(number);
        return unvisited.size() < 50;
    };
    ASSERT_EQ(run_walk(rule, options), naive.end);
    EXPECT_TRUE(traps == naive.traps);

    std::vector<std::int64_t> expected;
    for (std::int64_t number = 1; expected.size() < 50; ++number) {
        if (!naive.counts.contains(numbered_square(number, rule.numbering))) {
            expected.push_back(number);
        }
    }
    EXPECT_EQ(unvisited, expected);

    for (const Method method : {Method::automatic, Method::reference}) {
        std::vector<WalkStep> visits;
        const WalkOptions watch{.on_visit = [&](const WalkStep& at) { visits.push_back(at); }};
        EXPECT_EQ(run_walk(rule, watch, {.method = method}), naive.end);
        EXPECT_TRUE(visits == naive.visits);
    }
}

TEST(Engine, TakesTheLowestNumberLikeTheNaiveWalk) {
    std::mt19937_64 random(2);
    for (int trial = 0; trial < 60; ++trial) {
        WalkRule rule = test::random_lowest_rule(random);
        rule.max_steps = random() % 3000;
        expect_like_naive(rule);
    }
}

TEST(Engine, FollowsAnyRuleLikeTheNaiveWalk) {
    std::mt19937_64 random(3);
    for (int trial = 0; trial < 100; ++trial) {
        WalkRule rule = test::random_rule(random);
        rule.max_steps = random() % 1000;
        expect_like_naive(rule);
    }
}

TEST(Engine, WalksPiecesWithFewerSymmetriesLikeTheNaiveWalk) {
    std::mt19937_64 random(15);
    for (const char* name : {"turn(2,1)", "turn(1,2)+turn(3,1)", "step(4,2)", "hex_knight",
                             "step(1,1)+step(3,-1)", "knight+step(0,3)", "turn(2,4)+step(6,0)"}) {
        for (int trial = 0; trial < 6; ++trial) {
            WalkRule rule = (trial < 4 ? test::random_lowest_rule : test::random_rule)(random);
            rule.max_steps = 1500;
            expect_like_naive(rule.set("piece", name));
        }
    }
    EXPECT_THAT([] { run_walk({.piece = parse_piece("nightrider")}); },
                ThrowsMessage<InputError>(HasSubstr("infinite board")));
}

// Random rules are seldom trapped within their few steps; these are, many times.
TEST(Engine, LeavesTrapsLikeTheNaiveWalk) {
    for (const WhenTrapped way : {WhenTrapped::back, WhenTrapped::block}) {
        const WalkRule base{.when_trapped = way, .max_steps = 4000};
        expect_like_naive(WalkRule(base).set("start", "76"));
        expect_like_naive(WalkRule(base).set("cutoff", "2"));
        expect_like_naive(WalkRule(base).set("prefer", "gap,crowding"));
        expect_like_naive(WalkRule(base).set("filter", "coprime").set("visits", "2"));
        expect_like_naive(WalkRule(base).set("piece", "wazir").set("start", "50"));
        expect_like_naive(
            WalkRule(base).set("piece", "king").set("visits", "2").set("start", "30"));
    }
}

TEST(Engine, TakesAUsersOwnRule) {
    WalkRule rule{.visits = 2, .cutoff = 5, .when_trapped = WhenTrapped::block, .max_steps = 3000};
    rule.rank = [](const WalkStep& from, const WalkCandidate& to) -> std::optional<std::int64_t> {
        if ((from.step + to.number) % 7 == 0) {
            return std::nullopt;
        }
        return to.visits + to.crowding / 4;
    };
    expect_like_naive(rule);
    rule.cutoff.reset();
    rule.visits = 1;
    expect_like_naive(rule);
}

TEST(Engine, APieceWithNoWayLeftIsTrappedAtItsStart) {
    for (const WhenTrapped way : {WhenTrapped::back, WhenTrapped::block}) {
        WalkRule rule{.when_trapped = way, .max_steps = 100'000};
        rule.rank = [](const WalkStep& /*from*/, const WalkCandidate& to) {
            return to.number <= 12 ? std::optional<std::int64_t>(0) : std::nullopt;
        };
        expect_like_naive(rule);
        EXPECT_TRUE(run_walk(rule).trapped);
        EXPECT_EQ(run_walk(rule).last_square, 1);
    }
}

TEST(Engine, KernelsStopAtAnyStepWhereTheChooserDoes) {
    std::mt19937_64 random(4);
    WalkRule rule{.start = 400'000, .visits = 9, .max_steps = 20'000};
    std::vector<WalkStep> path;
    run_walk(rule, {.on_visit = [&](const WalkStep& at) { path.push_back(at); }},
             {.method = Method::reference});
    for (int trial = 0; trial < 200; ++trial) {
        rule.max_steps = random() % path.size();
        const WalkResult end = run_walk(rule);
        ASSERT_EQ((WalkStep{end.steps, end.position, end.last_square}), path[*rule.max_steps]);
    }
}

TEST(Engine, TheStepBoundIsNoTrap) {
    EXPECT_EQ(run_walk({.max_steps = 0}), (WalkResult{0, 1, {0, 0}, false, 0, 0, 0}));
    EXPECT_FALSE(run_walk({.max_steps = 2014}).trapped);
    EXPECT_TRUE(run_walk({.max_steps = 2015}).trapped);
}

TEST(Engine, StopsWhenAsked) {
    const std::stop_source source;
    std::uint64_t seen = 0;
    const Control control{.stop = source.get_token(),
                          .progress = [&seen, asker = source](const Progress& progress) mutable {
                              seen = progress.done;
                              asker.request_stop();
                          }};
    EXPECT_THROW(run_walk({.visits = 6}, {}, control), Stopped);
    EXPECT_GT(seen, 0U);
}

TEST(Engine, RefusesToGoWhereNumbersEnd) {
    EXPECT_THROW(run_walk({.piece = Piece(1'000'000, 1'000'000)}), LimitError);
}

TEST(Tiles, AFullTileIsDroppedWhateverColoursThePieceReaches) {
    for (const Piece& piece : {Piece(), Piece(1, 3), Piece(2, 6)}) {
        const WalkRule rule{.piece = piece, .filter = WalkFilter::coprime};
        detail::WalkState state(rule);
        const std::int64_t half = state.tiles.shape().side() / 2;
        for (std::int64_t y = -half; y < half; ++y) {
            for (std::int64_t x = -half; x < half; ++x) {
                if (state.lattice.holds({x, y}) && state.tiles.visits_left({x, y}) > 0) {
                    state.tiles.move_to({x, y});
                    state.tiles.use_visits();
                }
            }
        }
        state.tiles.move_to({half, 0});
        EXPECT_EQ(state.tiles.live().size(), 1U);
        EXPECT_EQ(state.tiles.visits_left({2, 2}), 0);
        state.tiles.move_to({0, 0});
        EXPECT_EQ(state.tiles.visits_left({2, 2}), 0);
        EXPECT_EQ(state.tiles.visits_left({half, 0}), 1);
    }
}

TEST(Divisors, AreCountedAsByTrial) {
    for (std::int64_t number = 1; number < 20'000; ++number) {
        ASSERT_EQ(detail::divisor_count(number), test::naive_divisor_count(number)) << number;
    }
    constexpr std::int64_t prime = 999'983;
    EXPECT_EQ(detail::divisor_count(prime * prime), 3);
    EXPECT_EQ(detail::divisor_count(prime * prime * prime), 4);
    EXPECT_EQ(detail::divisor_count(12 * prime * 1'000'003), 24);
    EXPECT_EQ(detail::divisor_count((std::int64_t{1} << 61) - 1), 2);
}

TEST(Rule, IsReadBackFromItsText) {
    std::mt19937_64 random(5);
    for (int trial = 0; trial < 100; ++trial) {
        WalkRule rule = test::random_rule(random);
        WalkRule read = detail::PublishedRule{"", to_string(rule), "", 1, ""}.rule();
        read.max_traps = rule.max_traps;
        read.max_steps = rule.max_steps = 300;
        EXPECT_EQ(to_string(read), to_string(rule));
        EXPECT_EQ(run_walk(read), run_walk(rule)) << to_string(rule);
    }
}

TEST(Rule, ReadsValuesAsPeopleTypeThem) {
    WalkRule rule;
    EXPECT_EQ(rule.set("max_steps", "10^8").max_steps, 100'000'000);
    EXPECT_EQ(rule.set("Max-Steps", " 5E9").max_steps, 5'000'000'000);
    EXPECT_EQ(rule.set("max-steps", "1.25e11").max_steps, 125'000'000'000);
    EXPECT_EQ(rule.set("oeis", "a329519").cutoff, 6);
    EXPECT_EQ(rule.set("cutoff", "none").cutoff, std::nullopt);
    EXPECT_EQ(to_string(rule.set("prefer", "Taxicab + gap, number, maximum")),
              "piece=knight prefer=taxicab,gap");
}

TEST(Rule, RefusesBadOptionsAndStaysAsItWas) {
    WalkRule rule;
    EXPECT_THAT([&] { rule.set("visit", "2"); }, ThrowsMessage<InputError>(HasSubstr("visits?")));
    for (const char* value : {"0", "-1", "", "2.5", "2.55e1", "1.5^2", "1.5 e9", "two", "1e19",
                              "-2^2", "2^-1", "1e", "e"}) {
        EXPECT_THROW(rule.set("start", value), InputError) << value;
    }
    EXPECT_THROW(rule.set("visits", "256"), LimitError);
    EXPECT_THROW(rule.set("start", "1e13"), LimitError);
    EXPECT_THROW(rule.set("prefer", "gap,"), InputError);
    EXPECT_THROW(rule.set("oeis", "A000045"), InputError);
    EXPECT_EQ(to_string(rule), "piece=knight");
    EXPECT_THROW(run_walk({.visits = 0}), InputError);
}

std::string value_of(std::string_view name, const std::vector<std::int64_t>& arguments,
                     const Context& context = {}) {
    detail::Cache cache;
    return detail::compute(detail::resolve(name, arguments.size(), context), arguments, context,
                           cache)
        .to_string();
}

TEST(WalkQuantities, TakeTheirRuleFromTheContext) {
    EXPECT_EQ(value_of("walk_steps", {}), "2015");
    EXPECT_EQ(value_of("walk_steps", {2}), "225");
    EXPECT_EQ(value_of("walk_end", {7}), "25809");
    EXPECT_EQ(value_of("walk_end", {}, {.walk = {{"visits", "2"}}}), "124561");
    EXPECT_EQ(value_of("walk_end", {}, {.piece = Piece(1, 3)}), "7081");
    EXPECT_EQ(value_of("walk_end", {}, {.walk = {{"oeis", "A317106"}}}), "7081");
    EXPECT_EQ(value_of("walk_end", {}, {.walk = {{"cutoff", "2"}, {"oeis", "A329519"}}}), "14");
}

TEST(WalkQuantities, AreUndefinedWithoutATrap) {
    EXPECT_EQ(value_of("walk_steps", {0}), "undefined");
    EXPECT_EQ(value_of("walk_end", {}, {.walk = {{"max_steps", "100"}}}), "undefined");
}

TEST(WalkQuantities, RefuseWhatTheyCannotUse) {
    EXPECT_THROW(value_of("walk_steps", {}, {.walk = {{"colour", "red"}}}), InputError);
    EXPECT_THROW(value_of("walk_steps", {2}, {.walk = {{"cutoff", "3"}}}), InputError);
}

}  // namespace
}  // namespace knightgraph
