#include "knightgraph/walk/detail/checkpoint.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <ostream>

#include "common/published.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"
#include "walk/naive.hpp"

namespace knightgraph {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Checkpoint : public testing::Test {
protected:
    WalkResult resume(const WalkRule& rule, Method method = Method::automatic) const {
        return run_walk(rule, {.checkpoint = path}, {.method = method});
    }
    std::string saved(const WalkRule& rule, Method method = Method::automatic) const {
        std::filesystem::remove(path);
        resume(rule, method);
        return detail::read_bytes(path);
    }
    void put(const std::string& bytes) const {
        detail::write_file(path, [&](std::ostream& out) { out << bytes; });
    }

    test::TemporaryDirectory folder;
    std::filesystem::path path = folder.path() / "walk.ckpt";
};

void parse(std::string_view bytes, const WalkRule& rule) {
    detail::WalkState state(rule);
    detail::parse_checkpoint(bytes, "walk.ckpt", rule, state);
}

// A checkpoint holds every cell, so this compares whole boards, over many tiles.
TEST_F(Checkpoint, KernelsLeaveTheBoardThatTheChooserLeaves) {
    std::mt19937_64 random(6);
    for (int trial = 0; trial < 25; ++trial) {
        WalkRule rule = test::random_lowest_rule(random);
        rule.max_steps = 60'000;
        EXPECT_TRUE(saved(rule) == saved(rule, Method::reference)) << to_string(rule);
    }
}

TEST_F(Checkpoint, AWalkInPiecesEndsLikeAWholeOne) {
    std::mt19937_64 random(7);
    for (int trial = 0; trial < 40; ++trial) {
        WalkRule rule =
            trial % 2 == 0 ? test::random_rule(random) : test::random_lowest_rule(random);
        std::filesystem::remove(path);
        rule.max_steps = 0;
        for (int piece = 0; piece < 3; ++piece) {
            *rule.max_steps += random() % 3000;
            ASSERT_EQ(resume(rule), run_walk(rule)) << to_string(rule);
        }
    }
}

TEST_F(Checkpoint, ResumesAmongDroppedTiles) {
    for (const std::int64_t steps : {1'000'001, 2'500'002, 4'000'003}) {
        EXPECT_EQ(resume({.visits = 3, .max_steps = steps}).steps, steps);
    }
    const WalkResult end = resume({.visits = 3});
    EXPECT_EQ(end.steps, 4737264);
    EXPECT_EQ(end.last_square, 1756923);
    EXPECT_EQ(resume({.visits = 3}), end);
}

TEST_F(Checkpoint, ResumesInTheMiddleOfAnEscape) {
    for (const WhenTrapped way : {WhenTrapped::back, WhenTrapped::block}) {
        std::filesystem::remove(path);
        WalkRule rule{.filter = WalkFilter::coprime, .when_trapped = way};
        for (const std::int64_t steps : {155, 156, 157, 309, 310, 2000}) {
            rule.max_steps = steps;
            EXPECT_EQ(resume(rule), test::naive_walk(rule).end);
        }
    }
}

TEST_F(Checkpoint, IsSavedWhenTheWalkIsStopped) {
    std::stop_source source;
    source.request_stop();
    EXPECT_THROW(run_walk({.visits = 3}, {.checkpoint = path}, {.stop = source.get_token()}),
                 Stopped);
    EXPECT_THAT([&] { resume({.visits = 3, .max_steps = 0}); },
                ThrowsMessage<InputError>(HasSubstr("steps into the walk")));
    EXPECT_EQ(resume({.visits = 3}).last_square, 1756923);
}

TEST_F(Checkpoint, TheSamplesOfFormatOneStillResume) {
    put(detail::read_bytes(test::source_path("tests/walk/samples/visits-3.v1.ckpt")));
    EXPECT_EQ(resume({.visits = 3}).last_square, 1756923);
    for (const auto& [name, rule] :
         {std::pair{"cutoff-7", WalkRule{.cutoff = 7}},
          {"back", WalkRule{.when_trapped = WhenTrapped::back, .max_steps = 9000}},
          {"block", WalkRule{.when_trapped = WhenTrapped::block, .max_traps = 9}}}) {
        put(detail::read_bytes(
            test::source_path(std::string("tests/walk/samples/") + name + ".v1.ckpt")));
        EXPECT_EQ(resume(rule), run_walk(rule)) << name;
    }
}

TEST_F(Checkpoint, AnyChangedOrMissingByteIsRefusedByName) {
    const WalkRule rule{.max_steps = 200};
    const std::string bytes = saved(rule);
    parse(bytes, rule);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        std::string changed = bytes;
        changed[at] ^= 4;
        EXPECT_THAT([&] { parse(changed, rule); },
                    ThrowsMessage<InputError>(HasSubstr("walk.ckpt")));
        EXPECT_THROW(parse(bytes.substr(0, at), rule), InputError);
    }
}

TEST_F(Checkpoint, NonsenseWithARightChecksumIsRefusedOrWalksOn) {
    std::mt19937_64 random(8);
    int refused = 0;
    for (const WhenTrapped way : {WhenTrapped::stop, WhenTrapped::back, WhenTrapped::block}) {
        WalkRule rule{.cutoff = 2, .when_trapped = way, .max_steps = 300};
        const std::string bytes = saved(rule);
        const std::size_t body = bytes.find('\n', bytes.find('\n') + 1) + 1;
        rule.max_steps = 600;
        for (int trial = 0; trial < 100; ++trial) {
            std::string changed = bytes.substr(0, bytes.size() - 4);
            const std::size_t within = trial % 2 == 0 ? 16 : changed.size() - body;
            changed[body + random() % within] = static_cast<char>(random() >> (56 + random() % 8));
            put(detail::seal_checkpoint(changed));
            try {
                EXPECT_LE(resume(rule).steps, 600);
            } catch (const InputError&) {
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 100);
}

TEST_F(Checkpoint, AnotherRuleOrFormatIsRefusedAndKept) {
    std::string bytes = saved({.cutoff = 2});
    EXPECT_THAT([&] { resume({.cutoff = 3}); },
                ThrowsMessage<InputError>(
                    AllOf(HasSubstr("walk.ckpt"), HasSubstr("cutoff=2"), HasSubstr("cutoff=3"))));
    EXPECT_EQ(detail::read_bytes(path), bytes);
    bytes[bytes.find('\n') - 1] = '2';
    EXPECT_THAT([&] { parse(bytes, {.cutoff = 2}); },
                ThrowsMessage<InputError>(HasSubstr("has format '2'")));
}

TEST_F(Checkpoint, ARuleOfOnesOwnCannotBeSaved) {
    WalkRule rule;
    rule.rank = [](const WalkStep& /*from*/, const WalkCandidate& /*to*/) { return 0; };
    EXPECT_THROW(resume(rule), InputError);
    EXPECT_FALSE(std::filesystem::exists(path));
}

}  // namespace
}  // namespace knightgraph
