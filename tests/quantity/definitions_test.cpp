// Holds every entry of the registry to its own definition, so a new quantity is tested unasked:
// on the small boards, and on seeded shapes, holes, wraps and boxes with pieces of every kind.
// KNIGHT_ROUNDS asks for more of those.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <random>

#include "common/boards.hpp"
#include "knightgraph/quantity/quantity.hpp"
#include "knightgraph/quantity/shape.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// Cases whose plain method would take longer are left out.
constexpr double affordable_steps = 1e7;

class Dice {
public:
    std::int64_t below(std::int64_t bound) {
        return static_cast<std::int64_t>(engine() % static_cast<std::uint64_t>(bound));
    }
    bool one_in(std::int64_t odds) { return below(odds) == 0; }
    std::string among(const std::vector<std::string>& choices) {
        return choices[static_cast<std::size_t>(below(std::ssize(choices)))];
    }

    std::mt19937_64 engine{5};
};

Piece any_piece(Dice& dice, Subject subject) {
    if (dice.one_in(3)) {
        return test::random_piece(dice.engine);
    }
    if (subject == Subject::board && dice.one_in(3)) {
        return parse_piece(dice.among({"nightrider", "rook", "bishop", "queen", "empress",
                                       "rider(0,2)", "rider(1,2)+step(1,0)"}));
    }
    return parse_piece(
        dice.among({"turn(2,1)", "turn(1,2)", "turn(3,1)+wazir", "hex_knight", "step(2,1)",
                    "step(1,0)+step(1,1)", "step(1,0)+step(0,2)", "step(1,1)+step(2,-1)+step(0,1)",
                    "step(1,2)+step(-1,2)", "step(1,2)+step(2,1)+step(1,-1)", "knight+step(1,0)"}));
}

/// Half of the boards are given whole, and half are made by settings.
Context any_context(Dice& dice, const Quantity& quantity) {
    Context context{.piece = any_piece(dice, quantity.subject)};
    if (quantity.takes_shape && dice.one_in(2)) {
        context.shape = dice.among({"row >= 0", "column >= 0 and row >= 0", "triangle",
                                    "abs(column) <= row + 1", "column + 2*row >= -3"});
    }
    if (quantity.subject != Subject::board) {
        return context;
    }
    if (dice.one_in(2)) {
        context.board = test::random_board(dice.engine, dice.one_in(2) ? 4 : 7);
    } else {
        const std::int64_t rows = 1 + dice.below(5);
        context.board = Board(rows, dice.one_in(2) ? rows : 1 + dice.below(5));
        context.wrap = dice.one_in(4) ? static_cast<Wrap>(1 + dice.below(2)) : Wrap::none;
        context.shape = dice.among({"", "", "", "triangle", "hexagon", "column + row < n",
                                    "(column - 1)^2 + (row - 2)^2 <= 5", "column*row % 3 != 1"});
        context.holes = dice.one_in(2) ? dice.below(4) : 0;
        context.seed = dice.below(1000);
        if (context.wrap == Wrap::none && rows <= 3 && dice.one_in(2)) {
            context.layers = 2 + dice.below(2);
            context.piece = parse_piece(dice.among({"knight", "knight", "wazir", "king", "rook"}));
        }
    }
    context.up_to = quantity.takes_up_to && dice.one_in(3) ? UpTo::symmetry : UpTo::nothing;
    return context;
}

/// Those after m,n.
std::vector<std::int64_t> any_arguments(Dice& dice, const Quantity& quantity, const Board& board) {
    std::vector<std::int64_t> arguments;
    Square square;
    for (const Parameter& parameter :
         std::span(quantity.parameters).subspan(quantity.subject == Subject::board ? 2 : 0)) {
        if (parameter.is_optional && dice.one_in(2)) {
            break;
        }
        switch (parameter.kind) {
            case ParameterKind::side:
                arguments.push_back(1 + dice.below(5));
                break;
            case ParameterKind::column:
                square = board.square(dice.below(board.size()));
                arguments.push_back(square.x);
                break;
            case ParameterKind::row:
                arguments.push_back(square.y);
                break;
            case ParameterKind::coordinate:
                arguments.push_back(dice.below(25) - 12);
                break;
            case ParameterKind::count:
                arguments.push_back(dice.below(parameter.name == "q" ? 4 : 7));
                break;
            case ParameterKind::rule:
                arguments.push_back(0);
                break;
        }
    }
    return arguments;
}

/// A table of random truths, by the own label and up to two neighbours of each label.
LocalRule any_rule(Dice& dice) {
    const std::uint64_t half = dice.engine();
    const std::uint64_t truths = half | dice.engine();
    return {[truths](int own, std::span<const int> near) {
                int entry = own;
                for (const int count : near) {
                    entry = 3 * entry + std::min(count, 2);
                }
                return ((truths >> (entry % 64)) & 1U) != 0;
            },
            std::to_string(truths)};
}

void expect_same(const Value& found, const Value& expected) {
    if (expected.is_real() && found.is_defined()) {
        EXPECT_NEAR(found.to_double(), expected.to_double(),
                    1e-10 * std::max(1.0, std::abs(expected.to_double())));
    } else {
        EXPECT_EQ(found, expected);
    }
}

/// Whether the case could be compared. The definition gets the finished board, and the other
/// methods get the settings that make it.
bool compare_methods(const Quantity& quantity, Context context, Dice& dice) {
    const bool has_board = quantity.subject == Subject::board;
    if (quantity.subject == Subject::walk) {
        context.walk = {{"max-steps", "3000"}};
    }
    Context plain = context;
    plain.control.method = Method::reference;
    try {
        if (has_board) {
            const Board bare = context.wrap == Wrap::none ? *context.board
                                                          : context.board->with_wrap(context.wrap);
            plain = {.piece = context.piece,
                     .board = punched(shaped(bare, context), context),
                     .control = plain.control,
                     .up_to = context.up_to};
        }
    } catch (const NoBoard&) {
        return false;
    }
    const Board board = plain.board.value_or(Board());
    auto arguments = any_arguments(dice, quantity, board);
    const LocalRule rule = any_rule(dice);
    const LocalRule* given_rule = quantity.takes_rule() ? &rule : nullptr;
    SCOPED_TRACE(testing::Message()
                 << quantity.signature() << ' ' << testing::PrintToString(arguments) << ' '
                 << board.name() << " hole bits " << (board.has_holes() ? board.hole_bits()[0] : 0)
                 << ' ' << context.piece.name() << " shape " << context.shape << " up_to "
                 << static_cast<int>(context.up_to));
    Value expected;
    try {
        Cache cache;
        const Cost cost = estimate({&quantity, has_board}, arguments, plain, cache, given_rule);
        if (cost.steps + cost.shared_steps > affordable_steps) {
            return false;
        }
        expected = compute({&quantity, has_board}, arguments, plain, cache, given_rule);
    } catch (const Error& refusal) {
        // Off an m x n board, a quantity may have no meaning for a piece.
        EXPECT_FALSE(has_board || context.piece.is_leaper()) << refusal.what();
        return false;
    }
    const bool is_given = has_board && (!context.board->is_plain() || dice.one_in(2));
    if (has_board && !is_given) {
        arguments.insert(arguments.begin(), {context.board->rows(), context.board->columns()});
        context.board.reset();
    }
    for (const Method method : {Method::search, Method::automatic}) {
        context.control.method = method;
        Cache cache;
        try {
            expect_same(compute({&quantity, is_given}, arguments, context, cache, given_rule),
                        expected);
        } catch (const Error& refusal) {
            ADD_FAILURE() << refusal.what();
        }
    }
    return true;
}

class EveryQuantity : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryQuantity, AgreesWithItsDefinition) {
    const Quantity& quantity = registry()[GetParam()];
    Dice dice;
    int on_small_boards = 0;
    for (const Board& board : test::small_boards()) {
        on_small_boards += compare_methods(quantity, {.board = board}, dice) ? 1 : 0;
    }
    EXPECT_GE(on_small_boards, 5) << quantity.signature();
    const char* asked = std::getenv("KNIGHT_ROUNDS");  // NOLINT(concurrency-mt-unsafe)
    int on_others = 0;
    for (int round = asked != nullptr ? std::stoi(asked) : 80; round > 0; --round) {
        on_others += compare_methods(quantity, any_context(dice, quantity), dice) ? 1 : 0;
    }
    EXPECT_GE(on_others, 10) << quantity.signature();
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryQuantity, testing::Range<std::size_t>(0, registry().size()),
                         [](const testing::TestParamInfo<std::size_t>& each) {
                             const Quantity& quantity = registry()[each.param];
                             return quantity.name + "_" +
                                    std::to_string(quantity.parameters.size());
                         });

}  // namespace
}  // namespace knightgraph::detail
