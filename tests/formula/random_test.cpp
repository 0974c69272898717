// Seeded random formulas: the compiled program against the definitions of the operations, and the
// printers against the parser.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "formula/formulas.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/formula/program.hpp"

namespace knightgraph::test {
namespace {

using namespace detail;
using Exact = std::optional<Rational>;
using Values = std::map<std::string, Rational>;

/// Small numbers, and those at which 64-bit arithmetic goes wrong.
std::int64_t random_integer(std::mt19937_64& random) {
    constexpr std::array<std::int64_t, 6> edges{INT64_MIN,  INT64_MAX,    -INT64_MAX,
                                                3037000500, -(1LL << 32), 1LL << 62};
    return random() % 4 == 0 ? edges.at(random() % edges.size())
                             : static_cast<std::int64_t>(random() % 13) - 6;
}

Expr random_formula(std::mt19937_64& random, int depth) {
    const auto inner = [&] { return random_formula(random, depth - 1); };
    const auto small = [&] { return make_number(static_cast<int>(random() % 7) - 2); };
    const auto pick = [&](const std::vector<Op>& ops) { return ops[random() % ops.size()]; };
    switch (depth == 0 ? random() % 2 : random() % 12) {
        case 0:
            return make_number(random_integer(random));
        case 1:
            return make_variable(random() % 2 == 0 ? "x" : "y");
        case 2:
        case 3:
            return make_node(pick({Op::negate, Op::floor, Op::ceil, Op::round, Op::abs, Op::sign,
                                   Op::logical_not}),
                             {inner()});
        case 4:
            return make_node(pick({Op::power, Op::binomial}), {inner(), small()});
        case 5:
            return make_node(Op::choose, {inner(), inner(), inner()});
        case 6:
            return make_node(pick({Op::sum, Op::product}), {inner(), small(), small()}, "x");
        case 7:
            return make_node(pick({Op::equal, Op::not_equal, Op::less, Op::less_equal, Op::greater,
                                   Op::greater_equal, Op::logical_and, Op::logical_or}),
                             {inner(), inner()});
        default:
            return make_node(pick({Op::add, Op::subtract, Op::multiply, Op::divide, Op::divide,
                                   Op::floor_divide, Op::modulo, Op::min, Op::max}),
                             {inner(), inner()});
    }
}

Rational floor_of(const Rational& a) {
    const Rational towards_zero(Integer(numerator(a) / denominator(a)));
    return towards_zero > a ? towards_zero - 1 : towards_zero;
}

Exact plain_binary(Op op, const Rational& a, const Rational& b) {
    const bool divides = op == Op::divide || op == Op::floor_divide || op == Op::modulo;
    if ((divides && b == 0) || (op == Op::power && a == 0 && b < 0)) {
        return std::nullopt;
    }
    Rational product = 1;
    // clang-format off
    switch (op) {
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return a / b;
        case Op::floor_divide: return floor_of(a / b);
        case Op::modulo: return a - b * floor_of(a / b);
        case Op::min: return std::min(a, b);
        case Op::max: return std::max(a, b);
        case Op::equal: return Rational(a == b ? 1 : 0);
        case Op::not_equal: return Rational(a != b ? 1 : 0);
        case Op::less: return Rational(a < b ? 1 : 0);
        case Op::less_equal: return Rational(a <= b ? 1 : 0);
        case Op::greater: return Rational(a > b ? 1 : 0);
        case Op::greater_equal: return Rational(a >= b ? 1 : 0);
        default: break;
    }
    // clang-format on
    for (int i = 0; i < abs(b); ++i) {
        product *= op == Op::power ? a : (a - i) / (i + 1);
    }
    if (b < 0) {
        return op == Op::power ? 1 / product : Rational(0);
    }
    return product;
}

Exact plain_value(const Node& node, const Values& values) {
    const auto operand = [&](std::size_t i) { return plain_value(*node.operands[i], values); };
    if (node.operands.empty()) {
        return node.op == Op::number ? node.number : values.at(node.name);
    }
    if (is_binder(node.op)) {
        Exact total = Rational(node.op == Op::sum ? 0 : 1);
        Values inner = values;
        for (Rational k = *operand(1); total && k <= *operand(2); k += 1) {
            inner[node.name] = k;
            const Exact term = plain_value(*node.operands[0], inner);
            total = term ? Exact(node.op == Op::sum ? *total + *term : *total * *term) : term;
        }
        return total;
    }
    const Exact a = operand(0);
    if (!a) {
        return std::nullopt;
    }
    // clang-format off
    switch (node.op) {
        case Op::negate: return -*a;
        case Op::floor: return floor_of(*a);
        case Op::ceil: return -floor_of(-*a);
        case Op::round: return floor_of(*a + Rational(1) / 2);
        case Op::abs: return abs(*a);
        case Op::sign: return Rational(a->sign());
        case Op::logical_not: return Rational(*a == 0 ? 1 : 0);
        case Op::choose: return operand(*a != 0 ? 1 : 2);
        default: break;
    }
    // clang-format on
    if (node.op == Op::logical_and || node.op == Op::logical_or) {
        const Exact last = (*a != 0) == (node.op == Op::logical_or) ? a : operand(1);
        return last ? Exact(*last != 0 ? 1 : 0) : last;
    }
    const Exact b = operand(1);
    return b ? plain_binary(node.op, *a, *b) : b;
}

TEST(RandomFormulas, HaveTheirPlainValuesAfterPrintingAndReading) {
    std::mt19937_64 random(1);
    int defined = 0;
    for (int round = 0; round < 3000; ++round) {
        const Expr formula = random_formula(random, 4);
        const std::array point{random_integer(random), random_integer(random)};
        const Value expected = plain_value(*formula, {{"x", point[0]}, {"y", point[1]}});
        defined += expected.is_defined() ? 1 : 0;
        const Program program(formula, {"x", "y"});
        ASSERT_EQ(program.value(point), expected) << to_text(formula);
        ASSERT_EQ(program.trial(point).truth,
                  expected.is_defined() ? std::optional(expected != Value(0)) : std::nullopt);
        for (const auto& text : {to_text(formula), to_latex(formula)}) {
            ASSERT_EQ(Program(parse_formula(text), {"x", "y"}).value(point), expected) << text;
        }
    }
    EXPECT_GT(defined, 2000);
}

TEST(RandomText, IsReadOrRefusedInOneLine) {
    const std::vector<std::string> words{
        "x",      "y",      "2",       "1.5", " ",   "(",   ")",     "{",     "}",
        "[",      "]",      "|",       ",",   "+",   "-",   "/",     "^",     "!",
        "=",      "<",      "?",       ":",   "..",  "_",   " mod ", " if ",  " else ",
        " for ",  " with ", "piece",   "sum", "max", "log", "edges", " odd ", "\\frac",
        "\\left", "\\",     "\\text{", "²",   "⌊",   "\xff"};
    std::mt19937_64 random(2);
    int read = 0;
    for (int round = 0; round < 10'000; ++round) {
        std::string text = round % 2 == 0 ? "x=" : "";
        for (auto count = random() % 8; count > 0; --count) {
            text += words[random() % words.size()];
        }
        std::optional<Claim> claim;
        try {
            claim = parse_claim(text, some_quantities());
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), testing::Not(testing::HasSubstr("\n")));
            continue;
        }
        ++read;
        EXPECT_EQ(parse_claim(claim->text, some_quantities()).text, claim->text) << text;
    }
    EXPECT_GT(read, 100);
}

}  // namespace
}  // namespace knightgraph::test
