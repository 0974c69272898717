// The schedule, driven by hand in the orders that threads and ranks may produce.
#include "knightgraph/dataset/schedule.hpp"

#include <gmock/gmock.h>

#include <random>

namespace knightgraph::detail {
namespace {

TEST(Schedule, DeliversEachRowOnceWhateverTheOrderOfReturns) {
    const Sweep sweep({{"n"}, {{"n", 0, 499}}});
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const std::vector<RowSpan> finished = {{0, 5}, {100, 50}, {490, 10}};
        std::vector<std::uint64_t> delivered;
        const auto sink = [&](const Block& block) {
            for (std::uint64_t row = block.rows.first; row < block.rows.end(); ++row) {
                delivered.push_back(row);
            }
        };
        Schedule schedule(sweep, Delivery::in_order, sink, finished);
        std::vector<RowSpan> out;
        while (!schedule.over()) {
            const bool takes = out.empty() || random() % 2 == 0;
            if (const auto rows = takes ? schedule.try_take(1 + random() % 40) : std::nullopt) {
                out.push_back(*rows);
                continue;
            }
            ASSERT_FALSE(out.empty());
            std::swap(out[random() % out.size()], out.back());
            schedule.give(out.back(),
                          {{out.back().first, 1 + random() % out.back().count}, "text"});
            out.pop_back();
        }
        std::vector<std::uint64_t> expected;
        for (std::uint64_t row = 5; row < 490; row = row == 99 ? 150 : row + 1) {
            expected.push_back(row);
        }
        ASSERT_EQ(delivered, expected);
    }
}

TEST(Schedule, ASlowRowHoldsBackOnlyABoundedWindow) {
    const Sweep sweep({{"n"}, {{"n", 0, 9999}}});
    std::size_t delivered = 0;
    Schedule schedule(sweep, Delivery::in_order, [&](const Block&) { ++delivered; });
    const RowSpan slow = *schedule.try_take(2);
    std::size_t held = 0;
    while (const auto rows = schedule.try_take(1)) {
        schedule.give(*rows, {*rows, std::string(1 << 20, '1')});
        ASSERT_LT(++held, 32U);
    }
    // The row that all the others wait for is dealt even though the window is full.
    schedule.give(slow, {{0, 1}, "text"});
    EXPECT_EQ(delivered, 1U);
    const RowSpan rest = *schedule.try_take(5);
    schedule.give(rest, {rest, "text"});
    EXPECT_EQ(delivered, held + 2);
    EXPECT_TRUE(schedule.try_take(1));
}

}  // namespace
}  // namespace knightgraph::detail
