// Numbers, brackets and calls, in the spellings of plain text, LaTeX, Mathematica, PARI and Python.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "knightgraph/formula/detail/expansion.hpp"
#include "knightgraph/formula/detail/reader.hpp"
#include "knightgraph/formula/indices.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::int64_t max_decimal_exponent = 1000;
/// So that a number is within the limit on its bits.
constexpr std::size_t max_typed_digits = 300'000;

Expr quotient_of_logarithms(const Expr& value, const Expr& base) {
    return make_node(Op::divide, {make_node(Op::log, {value}), make_node(Op::log, {base})});
}

/// A built-in function that is a formula of others.
Expr apply_formula(const Builtin& function, std::vector<Expr> arguments) {
    arguments.resize(2);
    const Expr result =
        substitute(parse_formula(function.formula), {{"a", arguments[0]}, {"b", arguments[1]}});
    return make_node(result->op, result->operands, std::string(function.spelling));
}

std::string count_of_arguments(std::size_t count) {
    return fmt::format("{} argument{}", count, count == 1 ? "" : "s");
}

}  // namespace

Expr Reader::operand() {
    const Token& token = peek();
    switch (token.kind) {
        case TokenKind::number:
            return number();
        case TokenKind::variable:
            if ((peek(1).is("(") && peek(1).has_comma) || (peek(1).is("[") && peek(1).has_comma)) {
                fail(token, fmt::format("unknown function {}; define it first, with let",
                                        quote(token.text)));
            }
            return make_variable(take().text);
        case TokenKind::builtin:
            return builtin();
        case TokenKind::quantity:
        case TokenKind::function:
        case TokenKind::definition:
            return call();
        default:
            break;
    }
    if (token.is("(") || token.is("{")) {
        const Expr converted = cast();
        return converted ? converted : bracketed();
    }
    if (token.is("[")) {
        return square_bracketed();
    }
    const bool is_bar = token.is("|");
    if (is_bar || token.is("\\lvert") || token.is("\\lfloor") || token.is("\\lceil")) {
        take();
        const Expr inside = enclosed({.in_bars = is_bar});
        close(token);
        const Op rounding = token.is("\\lfloor") ? Op::floor : Op::ceil;
        return make_node(is_bar || token.is("\\lvert") ? Op::abs : rounding, {inside});
    }
    return latex();
}

Expr Reader::number() {
    const Token& token = take();
    const std::size_t mark = token.text.find_first_of("eE");
    std::string digits = token.text.substr(0, mark);
    std::int64_t exponent = 0;
    if (mark != std::string::npos) {
        exponent = parse_int64(token.text.substr(mark + 1)).value_or(INT64_MAX);
        if (exponent > max_decimal_exponent || exponent < -max_decimal_exponent) {
            fail(token, fmt::format("the exponent after 'e' is at most {}; write a power of 10",
                                    max_decimal_exponent));
        }
    }
    if (digits.size() > max_typed_digits) {
        throw LimitError(
            fmt::format("a number has more than {} digits; shorten it", max_typed_digits));
    }
    auto node = std::make_shared<Node>();
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        exponent -= static_cast<std::int64_t>(digits.size() - point);
    }
    if (digits != token.text) {
        node->name = token.text;
    }
    const Integer scale = pow(Integer(10), static_cast<unsigned>(std::abs(exponent)));
    node->number = Rational(*parse_integer(digits));
    node->number = exponent < 0 ? node->number / Rational(scale) : node->number * Rational(scale);
    return node;
}

Expr Reader::enclosed(Mode mode) {
    const Mode outer = std::exchange(mode_, mode);
    Expr inside = conditional();
    mode_ = outer;
    return inside;
}

Expr Reader::bracketed() {
    const Token& open = take();
    Expr inside = enclosed({});
    if (peek().is("\\choose") || peek().is("\\over")) {
        const Op op = take().is("\\over") ? Op::divide : Op::binomial;
        inside = make_node(op, {inside, enclosed({})});
    }
    close(open);
    return inside;
}

/// Only the `[x^n] f` of generating functions has one meaning.
Expr Reader::square_bracketed() {
    const Token& open = take();
    if (peek().kind == TokenKind::variable && peek(1).is("^") &&
        peek(2).kind != TokenKind::number) {
        const std::string name = take().text;
        take();
        const Expr index = power();
        if (accept("]") && factor_follows()) {
            const Expr series = term();
            const auto variables = free_variables(series);
            if (std::find(variables.begin(), variables.end(), name) != variables.end()) {
                return make_node(Op::coefficient, {series, index}, name);
            }
        }
    }
    fail(open,
         "square brackets mean floor to some and grouping to others; write floor(...) or "
         "(...)");
}

Expr Reader::latex() {
    const Token& command = peek();
    if (accept("\\frac") || accept("\\binom")) {
        const Level level(*this);
        const Expr top = operand();
        return make_node(command.is("\\frac") ? Op::divide : Op::binomial, {top, operand()});
    }
    if (accept("\\sqrt")) {
        if (!peek().is("[")) {
            return make_node(Op::sqrt, {lone_argument(command)});
        }
        const Token& open = take();
        const Expr exponent = make_node(Op::divide, {make_number(1), enclosed({})});
        close(open);
        return make_node(Op::power, {lone_argument(command), exponent});
    }
    if (accept("\\begin")) {
        return cases();
    }
    expected("a number, a name or a bracket");
}

/// The rows of LaTeX's `cases`. Where no row applies, the value is undefined.
Expr Reader::cases() {
    const Level level(*this);
    if (accept("\\end")) {
        return make_node(Op::divide, {make_number(0), make_number(0)});
    }
    const Mode outer = std::exchange(mode_, {});
    Expr value = sum();
    mode_ = outer;
    accept(",");
    expect("&");
    const auto end_row = [this] {
        static_cast<void>(accept(",") || accept(";"));
        accept("\\\\");
    };
    if (accept("otherwise") || accept("else")) {
        end_row();
        expect("\\end");
        return value;
    }
    static_cast<void>(accept("if") || accept("for") || accept("when"));
    const Expr condition = enclosed({});
    end_row();
    return make_node(Op::choose, {condition, value, cases()});
}

/// The argument of `\sqrt` or `\log`, which may come without brackets.
Expr Reader::lone_argument(const Token& function) {
    const Level level(*this);
    if (peek().is("(") || peek().is("{")) {
        return bracketed();
    }
    Expr argument = operand();
    if (factor_follows() || peek().is("^") || peek().is("!")) {
        fail(function, "it is unclear where the argument of this function ends; add brackets");
    }
    return argument;
}

std::vector<Expr> Reader::arguments() {
    const Token& open = take();
    std::vector<Expr> list;
    if (!peek().closes()) {
        do {
            list.push_back(enclosed({}));
        } while (list.size() <= max_formula_depth && accept(","));
    }
    close(open);
    return list;
}

Expr Reader::call() {
    const Token& name = take();
    const bool is_definition = name.kind == TokenKind::definition;
    if (const auto own = scope_.definitions.find(name.text);
        is_definition && own != scope_.definitions.end()) {
        if (!own->second.body) {
            fail(name,
                 fmt::format("{} is defined by itself; state a recurrence as a claim, or use sum",
                             quote(name.text)));
        }
        if (own->second.parameters.empty()) {
            next_ += peek().is("(") && peek(1).is(")") ? 2 : 0;
            return make_node(Op::definition, {}, name.text);
        }
    }
    if (!peek().opens()) {
        expected(fmt::format("the arguments of {} in brackets", name.text));
    }
    std::vector<Expr> given = arguments();
    if (is_definition) {
        const std::size_t arity = definition_of(scope_, name.text, given.size()).parameters.size();
        if (given.size() < arity) {
            given = with_coordinates(given, [this](const std::string& variable) {
                return std::ranges::any_of(tokens_, [&variable](const Token& token) {
                    return token.is_square && token.text == variable;
                });
            });
        }
        if (given.size() != arity) {
            fail(name, fmt::format("{} takes {}, not {}", name.text, count_of_arguments(arity),
                                   given.size()));
        }
    }
    if (given.size() > max_arguments) {
        fail(name, fmt::format("a function takes at most {} arguments", max_arguments));
    }
    if (name.kind == TokenKind::quantity && has(scope_.with_rule, name.text) && given.size() > 1) {
        Expr& rule = given[given.size() > 3 ? 3 : 1];  // after m,n,q or after q alone
        rule = make_node(Op::rule, {rule});
    }
    const Op op = name.kind == TokenKind::quantity ? Op::quantity : Op::function;
    return make_node(is_definition ? Op::definition : op, std::move(given), name.text);
}

/// `(int) x` and `(double) x`; null if no cast comes next.
Expr Reader::cast() {
    static const std::vector<std::string> types{"int", "long", "double", "float"};
    const std::size_t words = peek(1).text == "long" && peek(2).text == "long" ? 2 : 1;
    if (!peek().is("(") || peek(1).kind != TokenKind::builtin || !has(types, peek(1).text) ||
        !peek(words + 1).is(")")) {
        return nullptr;
    }
    const Builtin& type = *find_builtin(peek(1).text);
    next_ += words + 2;
    return apply_formula(type, {signed_power()});
}

Expr Reader::builtin() {
    const Token& name = take();
    const Builtin& function = *find_builtin(name.text);
    const Op op = function.op;
    if (op == Op::log) {
        return logarithm(name);
    }
    const bool is_extreme = op == Op::min || op == Op::max;
    if ((is_extreme || (is_binder(op) && op != Op::coefficient)) && accept("_")) {
        return repeated_with_limits(function);
    }
    if (function.arity > 0 && !peek().opens()) {
        if (op == Op::sqrt || op == Op::sin || op == Op::cos || op == Op::tan) {
            return make_node(op, {lone_argument(name)});
        }
        expected(fmt::format("the arguments of {} in brackets", name.text));
    }
    if (name.text == "piecewise" || name.text == "linearrecurrence") {
        return op == Op::choose ? piecewise() : linear_recurrence();
    }
    if (is_binder(op) || (is_extreme && ranges_follow())) {
        return op == Op::coefficient ? series_coefficient() : repeated(function);
    }
    std::vector<Expr> list = function.arity > 0 ? arguments() : std::vector<Expr>{};
    const bool folds = op == Op::min || op == Op::max || op == Op::gcd || op == Op::lcm;
    if (folds ? list.size() < 2 : list.size() != function.arity) {
        fail(name, fmt::format("{} takes {}{}, not {}", name.text, folds ? "at least " : "",
                               count_of_arguments(function.arity), list.size()));
    }
    if (!function.formula.empty()) {
        return apply_formula(function, std::move(list));
    }
    if (!folds) {
        return make_node(op, std::move(list), std::string(function.spelling));
    }
    Expr result = list[0];
    for (std::size_t i = 1; i < list.size(); ++i) {
        result = make_node(op, {result, list[i]});
    }
    return result;
}

/// `log(x)`, `log_b(x)`, Python's `log(x, b)` and Mathematica's `Log[b, x]`.
Expr Reader::logarithm(const Token& name) {
    if (accept("_")) {
        const Level level(*this);
        const Expr base = operand();
        return quotient_of_logarithms(lone_argument(name), base);
    }
    if (!peek().opens()) {
        return make_node(Op::log, {lone_argument(name)});
    }
    const bool base_first = peek().is("[");
    std::vector<Expr> list = arguments();
    if (list.size() == 2) {
        return quotient_of_logarithms(list[base_first ? 1 : 0], list[base_first ? 0 : 1]);
    }
    if (list.size() != 1) {
        fail(name, fmt::format("log takes 1 argument or 2, not {}", list.size()));
    }
    return make_node(Op::log, std::move(list));
}

}  // namespace knightgraph::detail
