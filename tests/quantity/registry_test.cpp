// The list of quantities, a user's own entries, and the cache.
#include <gtest/gtest.h>

#include <set>

#include "knightgraph/claim/check.hpp"
#include "knightgraph/claim/guess.hpp"
#include "knightgraph/dataset/table.hpp"
#include "knightgraph/graph/graph.hpp"
#include "knightgraph/quantity/quantity.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

FormulaOptions with_entry(const Registry::Entry& entry) {
    FormulaOptions options;
    options.context.registry.add(entry);
    return options;
}

Value count_arcs(const Registry::Case& asked) {
    return 2 * boost::num_edges(knight_graph(asked.board, asked.piece));
}

TEST(OwnQuantity, WorksInEveryCommandAndOnEveryBoard) {
    FormulaOptions options = with_entry({.name = "Arcs", .definition = count_arcs});
    EXPECT_EQ(evaluate("arcs(8,8)", options), Value(336));
    EXPECT_TRUE(check("ARCS(m,n) = 2 edges(m,n) with piece = zebra, shape = triangle, holes = 1",
                      {{"m", 2, 7}, {"n", 2, 7}}, options)
                    .holds());
    std::vector<Value> column;
    table(
        {"arcs(n,n)"}, {{"n", 3, 4}}, [&](std::span<const Value> row) { column.push_back(row[1]); },
        options);
    EXPECT_EQ(column, (std::vector<Value>{16, 48}));
    const GuessResult found = guess("arcs(n,n)", {{"n", 1, 14}}, options);
    EXPECT_NE(found.claim.find("8*n^2 - 24*n + 16"), std::string::npos) << found.claim;
    EXPECT_FALSE(found.proved);
    options.context.board = Board::box(2, 3, 3);
    EXPECT_EQ(evaluate("arcs() - 2 box_edges(2,3,3)", options), Value(0));
    EXPECT_THROW(evaluate("arcs(8,8)"), InputError);
}

TEST(OwnQuantity, HidesABuiltInOneAndItsModel) {
    const FormulaOptions options = with_entry({.name = "edges", .definition = count_arcs});
    EXPECT_EQ(evaluate("edges(100,100)", options), Value(8 * 99 * 98));
}

TEST(OwnQuantity, IsUndefinedOffTheBoard) {
    const FormulaOptions options =
        with_entry({.name = "place",
                    .parameters = {"x", "y", "k"},
                    .definition = [](const Registry::Case& asked) {
                        const auto given = asked.arguments;
                        return Value(asked.board.vertex({given[0], given[1]}) + given[2]);
                    }});
    EXPECT_EQ(evaluate("place(3,4,3,1,-10)", options), Value(-3));
    EXPECT_FALSE(evaluate("place(3,4,1,3,0)", options).is_defined());
}

TEST(OwnQuantity, IsHeldToItsCostAndItsKind) {
    const FormulaOptions options = with_entry(
        {.name = "half",
         .definition = [](const Registry::Case& asked) { return Rational(asked.board.size()) / 2; },
         .cost =
             [](const Registry::Case& asked) { return Cost{asked.board.rows() > 9 ? 1e20 : 1}; }});
    EXPECT_EQ(evaluate("half(2,3)", options), Value(3));
    EXPECT_THROW(evaluate("half(3,3)", options), InputError);
    EXPECT_THROW(evaluate("half(10,2)", options), LimitError);
    EXPECT_THROW(with_entry({.name = "two words", .definition = count_arcs}), InputError);
    EXPECT_THROW(with_entry({.name = "empty"}), InputError);
}

TEST(Registry, EveryEntryIsCompleteAndDistinct) {
    std::set<std::pair<std::string, std::size_t>> seen;
    for (const Quantity& quantity : registry()) {
        SCOPED_TRACE(quantity.signature());
        EXPECT_TRUE(seen.emplace(quantity.name, quantity.parameters.size()).second);
        EXPECT_FALSE(quantity.help.empty());
        EXPECT_TRUE(quantity.definition && quantity.definition_cost != nullptr);
        EXPECT_EQ(static_cast<bool>(quantity.fast), quantity.fast_cost != nullptr);
    }
}

TEST(Registry, RefusesWhatDoesNotFit) {
    EXPECT_THROW(resolve("edgse", 2, {}), InputError);
    EXPECT_THROW(resolve("edges", 0, {}), InputError);
    EXPECT_THROW(resolve("edges", 2, {.walk = {{"visits", "2"}}}), InputError);
    EXPECT_TRUE(resolve("edges", 0, {.board = Board(3, 3)}).of_given_board);
    Cache cache;
    const Context context;
    EXPECT_FALSE(
        compute(resolve("edges", 2, context), std::vector<std::int64_t>{0, 5}, context, cache)
            .is_defined());
}

TEST(Cache, MakesAnEntryOnceAndForgetsTheOldest) {
    Cache cache(5000);
    int made = 0;
    const auto get = [&](int key) {
        return *cache.get(std::to_string(key), 1000, [&] { return ++made; });
    };
    EXPECT_EQ(get(0), 1);
    EXPECT_EQ(get(0), 1);
    for (int key = 1; key < 10; ++key) {
        get(key);
    }
    EXPECT_EQ(get(9), 10);
    EXPECT_EQ(get(0), 11);
}

}  // namespace
}  // namespace knightgraph::detail
