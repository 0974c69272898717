#include "knightgraph/support/parallel.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

TEST(ParallelFor, VisitsEveryIndexOnceEvenWhenNested) {
    std::vector<int> visits(10'000);
    parallel_for(100, {}, [&](std::size_t row, unsigned worker) {
        EXPECT_LT(worker, worker_count({}));
        parallel_for(100, {}, [&](std::size_t column, unsigned) { ++visits[100 * row + column]; });
    });
    EXPECT_EQ(std::ranges::count(visits, 1), 10'000);
}

TEST(ParallelFor, RethrowsTheErrorOfTheLowestIndex) {
    try {
        parallel_for(1000, {}, [](std::size_t index, unsigned) {
            if (index >= 500) {
                throw InputError(std::to_string(index));
            }
        });
        FAIL();
    } catch (const InputError& error) {
        EXPECT_STREQ(error.what(), "500");
    }
}

TEST(ParallelFor, StopsWhenAsked) {
    std::stop_source source;
    std::atomic<std::size_t> done = 0;
    const auto work = [&](std::size_t, unsigned) {
        source.request_stop();
        ++done;
    };
    EXPECT_THROW(parallel_for(100'000, {.stop = source.get_token()}, work), Stopped);
    EXPECT_LE(done, worker_count({}));
}

}  // namespace
}  // namespace knightgraph::detail
