#include "knightgraph/claim/grid.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "formula/formulas.hpp"

namespace knightgraph::test {
namespace {

using detail::Grid;
using Points = std::vector<std::vector<std::int64_t>>;

Points points_from(Grid::Cursor cursor) {
    Points points;
    for (; !cursor.done(); cursor.next()) {
        points.emplace_back(cursor.point().begin(), cursor.point().end());
    }
    return points;
}

Points points_of(const std::string& ranges) { return points_from(Grid(parse_ranges(ranges)).at()); }

TEST(Ranges, AreReadAsTyped) {
    EXPECT_EQ(to_string(parse_ranges("m,n = −3 … 9, k=max(m,n)...2.5n step 2, j=5")),
              "m=-3..9, n=-3..9, k=max(m,n)..2.5n step 2, j=5..5");
    for (const char* bad : {"", "n", "n=", "n=1..", "n=..9", "n=1-9", "n=1:9", "1..9", "2n=1..9",
                            "n=1..9 step 0", "n=1..1,000", "mod=1..9"}) {
        EXPECT_THROW(parse_ranges(bad), InputError) << bad;
    }
}

TEST(Grid, VisitsDependentRangesInOrder) {
    Points expected;
    for (std::int64_t a = -2; a <= 6; ++a) {
        for (std::int64_t b = a; b <= 4; b += 2) {
            for (std::int64_t c = 0; c <= 1; ++c) {
                for (std::int64_t d = 1; 2 * d <= b + 2; ++d) {
                    expected.push_back({a, b, c, d});
                }
            }
        }
    }
    const Grid grid(parse_ranges("a=-2..6, b=a..4 step 2, c=0..1, d=1/2..b/2+1"));
    ASSERT_EQ(grid.size(), expected.size());
    for (std::size_t i = 0; i <= expected.size(); ++i) {
        EXPECT_EQ(points_from(grid.at(i)), Points(expected.begin() + i, expected.end()));
    }
}

TEST(Grid, HandlesTheEmptyAndTheExtreme) {
    EXPECT_EQ(points_from(Grid({}).at()), Points{{}});
    EXPECT_EQ(points_of("m=1..10^10, n=2..1"), Points{});
    EXPECT_EQ(points_of("n=2^63-2..2^63-1"), (Points{{INT64_MAX - 1}, {INT64_MAX}}));
    EXPECT_EQ(points_of("n=-2^63..2^63-1 step 9223372036854775807"),
              (Points{{INT64_MIN}, {-1}, {INT64_MAX - 1}}));
    EXPECT_EQ(points_from(Grid(parse_ranges("m,n=1..10^5")).at(9'999'999'999)),
              (Points{{100'000, 100'000}}));
}

TEST(Grid, RefusesBadAndHugeRanges) {
    EXPECT_THAT([] { points_of("n=m..9, m=1..9"); }, refuses("give that a range first"));
    EXPECT_THAT([] { points_of("n=1..2, n=1..3"); }, refuses("two ranges"));
    EXPECT_THAT([] { points_of("m=0..1, n=1..1/m"); }, refuses("undefined"));
    for (const char* huge : {"n=1..10^18", "n=1..10^30", "n=-2^63..2^63-1", "m=1..10^9, n=m..m"}) {
        EXPECT_THAT([&] { points_of(huge); }, refuses<LimitError>("too large")) << huge;
    }
}

}  // namespace
}  // namespace knightgraph::test
