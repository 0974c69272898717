// Regions, signs and sums against plain loops over the points of a box.
#include "knightgraph/proof/region.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/summation.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

const Control control;
constexpr int radius = 4;

std::vector<Vector> box(std::size_t dimension) {
    std::vector<Vector> points{{}};
    for (std::size_t i = 0; i < dimension; ++i) {
        std::vector<Vector> longer;
        for (const Vector& point : points) {
            for (int value = -radius; value <= radius; ++value) {
                longer.push_back(point);
                longer.back().emplace_back(value);
            }
        }
        points = longer;
    }
    return points;
}

/// Random conditions on three variables, within the box.
struct Sample {
    std::vector<Congruence> congruences;
    std::vector<Linear> bounds;

    static Linear form(std::mt19937_64& random) {
        Linear result{{}, static_cast<int>(random() % 11) - 4};
        for (int i = 0; i < 3; ++i) {
            result.slopes.emplace_back(static_cast<int>(random() % 7) - 3);
        }
        result.trim();
        return result;
    }

    explicit Sample(std::mt19937_64& random) {
        for (std::size_t i = 0; i < 3; ++i) {
            bounds.push_back(Linear::variable(i) + Integer(radius));
            bounds.push_back(-Linear::variable(i) + Integer(radius));
        }
        for (auto count = random() % 4; count > 0; --count) {
            bounds.push_back(form(random));
        }
        for (auto count = random() % 3; count > 0; --count) {
            congruences.push_back({form(random), random() % 5});
        }
    }

    bool holds_at(const Vector& point) const {
        return std::all_of(bounds.begin(), bounds.end(),
                           [&](const Linear& each) { return each.at(point) >= 0; }) &&
               std::all_of(congruences.begin(), congruences.end(),
                           [&](const Congruence& each) { return each.holds_at(point); });
    }

    std::optional<Region> region() const {
        return Region::everything(3, control).where(congruences, bounds);
    }
};

TEST(Region, HasExactlyThePointsThatMeetItsConditions) {
    std::mt19937_64 random(1);
    const auto points = box(3);
    int empty = 0;
    for (int round = 0; round < 150; ++round) {
        const Sample sample(random);
        const auto region = sample.region();
        empty += region ? 0 : 1;
        ASSERT_TRUE(!region || sample.holds_at(region->witness()));
        for (const Vector& point : points) {
            ASSERT_EQ(region && region->contains(point), sample.holds_at(point)) << round;
        }
    }
    EXPECT_GT(empty, 10);
    EXPECT_LT(empty, 100);
}

TEST(Region, ResiduesAndSlicesPartitionIt) {
    std::mt19937_64 random(2);
    const auto points = box(3);
    for (int round = 0; round < 25; ++round) {
        const auto region = Sample(random).region();
        const Linear form = Sample::form(random);
        if (!region) {
            continue;
        }
        for (const auto& parts : {region->residues(form, 6), region->slices(form, 100)}) {
            for (const Vector& point : points) {
                const auto has = [&point](const Region& part) { return part.contains(point); };
                ASSERT_EQ(std::count_if(parts.begin(), parts.end(), has), has(*region) ? 1 : 0);
            }
        }
    }
}

TEST(Region, KnowsAnUnboundedStripWithNoIntegerPoint) {
    const Linear x = Linear::variable(0);
    const Linear y = Linear::variable(1);
    const Linear z = Linear::variable(2);
    // A thin triangle in x-z and y-z, drawn out along (1,1,1).
    const Linear a = x - z;
    const Linear b = y - z;
    EXPECT_FALSE(Region::everything(3, control)
                     .where({}, {a * 3 - b - Integer(1), b * 3 - a - Integer(1),
                                 -a * 2 - b * 3 + Integer(4)}));
    EXPECT_TRUE(Region::everything(3, control).slices(x, 100).empty());
}

TEST(Region, FindsTheNearestPoint) {
    const Region plane = Region::everything(2, control);
    const Integer far("1000000000000000000000000");
    const Linear x = Linear::variable(0);
    EXPECT_EQ(nearest_point({*plane.where(x - far)}, 2), (Vector{far, 0}));
    EXPECT_EQ(nearest_point({*plane.where(-x - Integer(3)), *plane.where(x - Integer(3))}, 2),
              (Vector{3, 0}));
}

TEST(Summation, AgreesWithALoop) {
    std::mt19937_64 random(3);
    const auto points = box(3);
    for (int round = 0; round < 60; ++round) {
        const Sample sample(random);
        const Polynomial value =
            Polynomial(Sample::form(random)) * Polynomial(Sample::form(random)) + 1;
        const auto region = sample.region();
        if (!region) {
            continue;
        }
        std::map<Integer, Rational> totals;
        for (const Vector& point : points) {
            totals[point[0]] += sample.holds_at(point) ? value.at(point) : Rational(0);
        }
        const TermSum sum = sum_over(known(*region, value), 1);
        for (int x = -radius - 2; x <= radius + 2; ++x) {
            ASSERT_EQ(sum.at(Vector{x}), totals[x]) << "round " << round << ", x = " << x;
        }
    }
}

TEST(Summation, RefusesAnInfiniteSum) {
    const auto half = Region::everything(1, control).where(Linear::variable(0));
    EXPECT_THROW(sum_over(known(*half, 1), 0), LimitError);
}

TEST(Sign, EveryKnownCaseIsRight) {
    std::mt19937_64 random(4);
    const auto points = box(3);
    const Region quadrant = *Region::everything(3, control)
                                 .where({{Linear::variable(2), 0}},
                                        {Linear::variable(0) + Integer(2), Linear::variable(1)});
    int decided = 0;
    for (int round = 0; round < 40; ++round) {
        const Polynomial p = Polynomial(Sample::form(random)) * Polynomial(Sample::form(random)) +
                             static_cast<int>(random() % 3);
        const Cases cases = is_nonnegative(p, quadrant);
        decided += std::all_of(cases.begin(), cases.end(),
                               [](const Case& c) { return c.status == Status::known; });
        for (const Vector& point : points) {
            int holders = 0;
            for (const Case& each : cases) {
                if (point[2] == 0 && each.region.contains(point)) {
                    ++holders;
                    ASSERT_TRUE(each.status != Status::known ||
                                each.is_true() == (p.at(point) >= 0));
                }
            }
            ASSERT_EQ(holders, quadrant.contains(point) ? 1 : 0);
        }
    }
    EXPECT_GE(decided, 15);
}

TEST(Sign, FindsANarrowDipFarOut) {
    const Integer far("1000000000000000");
    const Polynomial gap = Polynomial::variable(0) - far;
    std::vector<Region> negative;
    for (const Case& each : is_nonnegative(gap * gap * 2 - 1, Region::everything(1, control))) {
        if (!each.is_true()) {
            negative.push_back(each.region);
        }
    }
    ASSERT_EQ(negative.size(), 1U);
    EXPECT_EQ(negative[0].lattice().rank(), 0U);
    EXPECT_EQ(negative[0].witness(), Vector{far});
}

}  // namespace
}  // namespace knightgraph::detail::proof
