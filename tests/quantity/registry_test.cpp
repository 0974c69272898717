// Holds every entry of the registry to its own definition, so a new quantity is tested unasked.
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "common/boards.hpp"
#include "knightgraph/quantity/quantity.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// Cases whose plain method would take longer are left out.
constexpr double affordable_steps = 2e7;

std::vector<std::int64_t> random_arguments(const Quantity& quantity, const Board& board,
                                           std::mt19937_64& random) {
    std::vector<std::int64_t> arguments;
    const auto below = [&](std::int64_t bound) {
        return static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(bound));
    };
    for (std::size_t i = quantity.subject == Subject::board ? 2 : 0; i < quantity.parameters.size();
         ++i) {
        switch (quantity.parameters[i].kind) {
            case ParameterKind::side:
                arguments.push_back(1 + below(5));
                break;
            case ParameterKind::column:
                arguments.push_back(below(board.columns()));
                break;
            case ParameterKind::row:
                arguments.push_back(below(board.rows()));
                break;
            case ParameterKind::coordinate:
                arguments.push_back(below(25) - 12);
                break;
            case ParameterKind::count:
                arguments.push_back(below(7));
                break;
            case ParameterKind::rule:
                arguments.push_back(0);
                break;
        }
    }
    return arguments;
}

/// Whether the case was cheap enough to compare.
bool compare_methods(const Quantity& quantity, const Board& board, const Piece& piece,
                     std::mt19937_64& random) {
    const auto arguments = random_arguments(quantity, board, random);
    const Overload overload{&quantity, quantity.subject == Subject::board};
    Context context{.piece = piece, .board = board, .control = {.method = Method::reference}};
    if (quantity.subject == Subject::walk) {
        context.walk = {{"max-steps", "3000"}};
    }
    Cache cache;
    const Cost cost = estimate(overload, arguments, context, cache);
    if (cost.steps + cost.shared_steps > affordable_steps) {
        return false;
    }
    SCOPED_TRACE(quantity.signature() + " " + board.name() + " " + piece.name() + " " +
                 testing::PrintToString(arguments));
    const Value expected = compute(overload, arguments, context, cache);
    for (const Method method : {Method::search, Method::automatic}) {
        context.control.method = method;
        Cache fresh;
        const Value found = compute(overload, arguments, context, fresh);
        if (expected.is_real() && found.is_defined()) {
            EXPECT_NEAR(found.to_double(), expected.to_double(),
                        1e-10 * std::max(1.0, std::abs(expected.to_double())));
        } else {
            EXPECT_EQ(found, expected);
        }
    }
    return true;
}

TEST(Registry, EveryFastMethodAgreesWithItsDefinition) {
    for (const Quantity& quantity : registry()) {
        std::mt19937_64 random(5);
        int compared = 0;
        for (const Board& board : test::small_boards()) {
            compared += compare_methods(quantity, board, {}, random) ? 1 : 0;
        }
        for (int i = 0; i < 40; ++i) {
            const Board board = test::random_board(random, 7);
            const Piece piece = test::random_piece(random);
            compared += compare_methods(quantity, board, piece, random) ? 1 : 0;
        }
        EXPECT_GE(compared, 10) << quantity.signature();
    }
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
