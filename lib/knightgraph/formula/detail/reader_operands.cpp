// Numbers, brackets and calls, in the spellings of plain text, LaTeX, Mathematica, PARI and Python.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "knightgraph/formula/detail/reader.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::int64_t max_decimal_exponent = 1000;

Expr quotient_of_logarithms(const Expr& value, const Expr& base) {
    return make_node(Op::divide, {make_node(Op::log, {value}), make_node(Op::log, {base})});
}

/// The last term of Python's `range(stop)`.
Expr one_less(const Expr& stop) {
    if (stop->op == Op::add && stop->operands[1]->op == Op::number &&
        stop->operands[1]->number == 1) {
        return stop->operands[0];
    }
    return make_node(Op::subtract, {stop, make_number(1)});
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
        return bracketed();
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
    const auto definition = scope_.definitions.find(name.text);
    const bool is_definition = name.kind == TokenKind::definition;
    if (is_definition && !definition->second.body) {
        fail(name, fmt::format("{} is defined by itself; state a recurrence as a claim, or use sum",
                               quote(name.text)));
    }
    if (is_definition && definition->second.parameters.empty()) {
        if (peek().is("(") && peek(1).is(")")) {
            next_ += 2;
        }
        return make_node(Op::definition, {}, name.text);
    }
    if (!peek().opens()) {
        expected(fmt::format("the arguments of {} in brackets", name.text));
    }
    std::vector<Expr> list = arguments();
    if (is_definition && list.size() != definition->second.parameters.size()) {
        fail(name,
             fmt::format("{} takes {}, not {}", name.text,
                         count_of_arguments(definition->second.parameters.size()), list.size()));
    }
    if (list.size() > max_arguments) {
        fail(name, fmt::format("a function takes at most {} arguments", max_arguments));
    }
    const Op op = name.kind == TokenKind::quantity ? Op::quantity : Op::function;
    return make_node(is_definition ? Op::definition : op, std::move(list), name.text);
}

Expr Reader::builtin() {
    const Token& name = take();
    const Builtin& function = *find_builtin(name.text);
    const Op op = function.op;
    if (op == Op::log) {
        return logarithm(name);
    }
    if ((op == Op::sum || op == Op::product) && accept("_")) {
        return repeated_with_limits(op);
    }
    if (function.arity > 0 && !peek().opens()) {
        if (op == Op::sqrt || op == Op::sin || op == Op::cos || op == Op::tan) {
            return make_node(op, {lone_argument(name)});
        }
        expected(fmt::format("the arguments of {} in brackets", name.text));
    }
    if (is_binder(op)) {
        return op == Op::coefficient ? series_coefficient() : repeated(op);
    }
    std::vector<Expr> list = function.arity > 0 ? arguments() : std::vector<Expr>{};
    const bool folds = op == Op::min || op == Op::max || op == Op::gcd || op == Op::lcm;
    if (folds ? list.size() < 2 : list.size() != function.arity) {
        fail(name, fmt::format("{} takes {}{}, not {}", name.text, folds ? "at least " : "",
                               count_of_arguments(function.arity), list.size()));
    }
    if (!function.formula.empty()) {
        list.resize(2);
        return substitute(parse_formula(function.formula), {{"a", list[0]}, {"b", list[1]}});
    }
    if (!folds) {
        return make_node(op, std::move(list));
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

std::string Reader::variable_name() {
    if (peek().kind != TokenKind::variable) {
        expected("a variable");
    }
    return take().text;
}

/// `(f, x, n)`, or Mathematica's `[f, {x, 0, n}]`.
Expr Reader::series_coefficient() {
    const Token& open = take();
    const Expr series = enclosed({});
    expect(",");
    const bool is_list = accept("{");
    const std::string name = variable_name();
    expect(",");
    if (is_list) {
        if (peek().text != "0") {
            expected("0, the point about which the series is taken");
        }
        take();
        expect(",");
    }
    const Expr index = enclosed({});
    if (is_list) {
        expect("}");
    }
    close(open);
    return make_node(Op::coefficient, {series, index}, name);
}

/// `k=a..b`, `{k, a, b}`, `(k, a, b)` or `k in range(a, b)`.
Reader::Iterator Reader::iterator() {
    if (peek().opens()) {
        const Token& open = take();
        Iterator result{variable_name(), make_number(1), nullptr};
        expect(",");
        result.last = enclosed({});
        if (accept(",")) {
            result.first = std::exchange(result.last, enclosed({}));
        }
        close(open);
        return result;
    }
    std::string name = variable_name();
    if (!accept("=") && !accept("in")) {
        expected(fmt::format("a range, as in {}=0..n", name));
    }
    if (const Token& range = peek(); accept("range")) {
        const std::vector<Expr> ends = arguments();
        if (ends.empty() || ends.size() > 2) {
            fail(range, "range takes 1 argument or 2; multiply the variable to make a step");
        }
        return {std::move(name), ends.size() == 2 ? ends[0] : make_number(0),
                one_less(ends.back())};
    }
    const Expr first = enclosed({});
    expect("..");
    return {std::move(name), first, enclosed({})};
}

/// A sum or a product in brackets. Of several ranges, the first is the outermost.
Expr Reader::repeated(Op op) {
    const Token& open = take();
    if (peek().kind == TokenKind::variable && peek(1).is("=")) {
        // PARI's sum(k=a, b, body).
        const std::string name = take().text;
        take();
        const Expr first = enclosed({});
        if (!accept("..")) {
            expect(",");
        }
        const Expr last = enclosed({});
        expect(",");
        const Expr body = enclosed({});
        close(open);
        return make_node(op, {body, first, last}, name);
    }
    Expr body = enclosed({});
    std::vector<Iterator> iterators;
    while (accept(",") || accept("for")) {
        iterators.push_back(iterator());
    }
    if (iterators.empty()) {
        expected("a range, as in sum(k^2, k=0..n)");
    }
    if (accept("if")) {
        body = make_node(Op::choose, {enclosed({}), body, make_number(op == Op::sum ? 0 : 1)});
    }
    close(open);
    for (auto each = iterators.rbegin(); each != iterators.rend(); ++each) {
        body = make_node(op, {body, each->first, each->last}, each->name);
    }
    return body;
}

/// `\sum_{k=a}^{b} term`, or the OEIS's `Sum_{k=a..b} term`.
Expr Reader::repeated_with_limits(Op op) {
    if (!peek().is("{") && !peek().is("(")) {
        expected("limits, as in sum_{k=0..n}");
    }
    const Token& open = take();
    const std::string name = variable_name();
    expect("=");
    const Expr first = enclosed({});
    Expr last = accept("..") ? enclosed({}) : nullptr;
    close(open);
    if (!last) {
        expect("^");
        const Level level(*this);
        // A bracket after the upper limit starts the term, even if it holds a list.
        last = peek().kind == TokenKind::variable ? make_variable(take().text) : operand();
    }
    return make_node(op, {term(), first, last}, name);
}

}  // namespace knightgraph::detail
