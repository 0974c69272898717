// The distance quantities against published terms, and circulating formulas against the search.
#include "common/published.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>

#include "knightgraph/quantity/quantity.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::test {
namespace {

using Int = std::int64_t;

class Quantities : public testing::TestWithParam<Method> {
protected:
    Value value(std::string_view name, const std::vector<Int>& arguments, const Piece& piece = {}) {
        const Context context{.piece = piece, .control = {.method = GetParam()}};
        return compute(detail::resolve(name, arguments.size(), context), arguments, context,
                       cache_);
    }
    Int d(Int x, Int y) { return value("distance", {x, y}).to_int64().value(); }

    /// A term of -1 stands for an undefined value.
    static void expect_terms(std::string_view oeis, const std::function<Value(Int)>& term) {
        const Sequence sequence = published(oeis);
        ASSERT_GE(sequence.terms.size(), 10U);
        Int n = sequence.offset;
        for (const Integer& expected : sequence.terms) {
            EXPECT_EQ(term(n), expected == -1 ? Value() : Value(expected)) << oeis << " at " << n;
            ++n;
        }
    }

    void expect_sums(std::string_view oeis, bool (*includes)(Int n, Int i, Int j)) {
        expect_terms(oeis, [&](Int n) {
            Int sum = 0;
            for (Int i = -n; i <= n; ++i) {
                for (Int j = -n; j <= n; ++j) {
                    sum += includes(n, i, j) ? d(i, j) : 0;
                }
            }
            return sum;
        });
    }

private:
    detail::Cache cache_;
};

TEST_P(Quantities, MatchPublishedTermsOfFiniteBoards) {
    expect_terms("A292054", [&](Int n) { return value("wiener", {n, n}); });
    expect_terms("A232007", [&](Int n) { return value("diameter", {n, n}); });
    expect_terms("A120399", [&](Int n) { return value("shortest_paths", {n, n, n - 1, n - 1}); });
}

TEST_P(Quantities, MatchPublishedTermsOfThePlane) {
    expect_terms("A018842", [&](Int n) { return value("sphere", {n}); });
    expect_terms("A018836", [&](Int n) { return value("ball", {n}); });
    expect_terms("A018837", [&](Int n) { return d(n, 0); });
    expect_terms("A018838", [&](Int n) { return d(n, n); });
    expect_terms("A018840", [&](Int n) { return value("distance", {n, 0}, {2, 3}); });
    expect_terms("A297740", [&](Int n) { return value("ball", {n}, {2, 3}); });
    expect_terms("A297741", [&](Int n) { return value("ball", {n}, {3, 4}); });
    expect_terms("A242591", [&](Int index) {
        Int row = 0;
        while (index > row) {
            index -= ++row;
        }
        return value("shortest_paths", {row, index});
    });
}

TEST_P(Quantities, MatchPublishedSums) {
    expect_sums("A183042", [](Int n, Int i, Int j) { return i + j == n && i >= 0 && j >= 0; });
    expect_sums("A183044", [](Int n, Int i, Int j) { return i == n && j >= 0; });
    expect_sums("A183046", [](Int n, Int i, Int) { return i == n; });
    expect_sums("A183047", [](Int, Int, Int) { return true; });
    expect_sums("A183048", [](Int n, Int i, Int j) { return std::max(i * i, j * j) == n * n; });
    expect_sums("A183050", [](Int n, Int i, Int j) { return i + j == n && i >= 1 && j >= 0; });
    expect_sums("A183052", [](Int n, Int i, Int j) { return std::abs(i) + std::abs(j) == n; });
    expect_sums("A183053", [](Int n, Int i, Int j) { return std::abs(i) + std::abs(j) <= n; });
}

Int diagonal(Int t) { return 2 * ((t + 2) / 3); }
Int axis(Int t) { return 2 * (t / 4) + t % 4; }
Int patched_diagonal(Int t) { return t == 2 ? 4 : diagonal(t); }
Int patched_axis(Int t) { return t == 1 ? 3 : axis(t); }

/// Makes the move -2,-1 until it meets the diagonal or the axis.
Int by_reduction(Int x, Int y, Int (*on_diagonal)(Int), Int (*on_axis)(Int)) {
    return 2 * y > x ? x - y + on_diagonal(2 * y - x) : y + on_axis(x - 2 * y);
}

TEST_P(Quantities, ShowWhereTheCirculatingFormulaFails) {
    int literal_failures = 0;
    for (Int x = 0; x <= 60; ++x) {
        EXPECT_EQ(d(x, x), patched_diagonal(x));
        EXPECT_EQ(d(x, 0), patched_axis(x));
        for (Int y = 0; y <= x; ++y) {
            const Square p{x, y};
            if (x > y && y >= 1) {
                EXPECT_EQ(d(x, y) != d(x - 2, y - 1) + 1, (p == Square{3, 1} || p == Square{4, 3}));
            }
            const bool is_exception = p == Square{1, 0} || p == Square{2, 2};
            EXPECT_EQ(d(x, y) - by_reduction(x, y, diagonal, axis), is_exception ? 2 : 0);
            const Int excess = by_reduction(x, y, patched_diagonal, patched_axis) - d(x, y);
            EXPECT_EQ(excess, !is_exception && (x - 2 * y == 1 || x - 2 * y == -2) ? 2 : 0);
            literal_failures += excess != 0 ? 1 : 0;
        }
    }
    EXPECT_EQ(literal_failures, 58);
    EXPECT_EQ(d(3, 1), 2);
    EXPECT_EQ(d(4, 3), 3);
}

TEST_P(Quantities, KnowTheirEdgeCases) {
    EXPECT_EQ(d(3, 2), 3);
    EXPECT_EQ(d(-1, -1), 2);
    EXPECT_EQ(value("distance", {8, 8, 1, 1}), 4);
    EXPECT_EQ(value("distance", {8, 8, 3, 3, 4, 4}), 2);
    EXPECT_EQ(value("distance", {3, 8, 7, 2}), 5);
    EXPECT_EQ(value("distance", {3, 3, 1, 1}), Value());
    EXPECT_EQ(value("distance", {1, 0}, {1, 3}), Value());
    EXPECT_EQ(value("shortest_paths", {1, 0}, {1, 3}), 0);
    EXPECT_EQ(value("shortest_paths", {-40, 40}, {0, 1}), Integer("107507208733336176461620"));
    EXPECT_EQ(value("eccentricity", {8, 8, 0, 0}), 6);
    EXPECT_EQ(value("eccentricity", {3, 3, 0, 0}), Value());
    EXPECT_EQ(value("radius", {8, 8}), 4);
    EXPECT_EQ(value("mean_distance", {4, 4}), Value(Rational(12) / 5));
    EXPECT_EQ(value("wiener", {2, 600}), Value());
}

TEST_P(Quantities, RefuseWhatCannotFit) {
    for (const Int huge : {Int{1'000'000'000}, INT64_MAX}) {
        EXPECT_THROW(value("distance", {-huge - 1, huge}), LimitError);
        EXPECT_THROW(value("shortest_paths", {huge, 0}), LimitError);
        EXPECT_THROW(value("ball", {huge}, {1, 1'000'000}), LimitError);
        EXPECT_THROW(value("wiener", {huge, huge}), LimitError);
        EXPECT_THROW(value("distance", {huge, huge, 1, 1}), LimitError);
    }
}

TEST_P(Quantities, KeepPiecesApartOnManyThreads) {
    std::vector<Value> found(400);
    detail::parallel_for(found.size(), {}, [&](std::size_t index, unsigned) {
        found[index] =
            value("distance", {static_cast<Int>(index / 2), 3}, {static_cast<Int>(index % 2), 1});
    });
    for (std::size_t x = 0; x < 200; ++x) {
        EXPECT_EQ(found[2 * x], x + 3);
        EXPECT_EQ(found[2 * x + 1], x % 2 == 1 ? Value(std::max<std::size_t>(x, 3)) : Value());
    }
}

INSTANTIATE_TEST_SUITE_P(ByMethod, Quantities, testing::Values(Method::search, Method::reference),
                         [](const auto& method) {
                             return method.param == Method::search ? "search" : "reference";
                         });

}  // namespace
}  // namespace knightgraph::test
