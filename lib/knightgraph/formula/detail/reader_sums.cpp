// Sums, products, counts, extremes and coefficients: all that binds a variable.
#include <fmt/format.h>

#include <utility>

#include "knightgraph/formula/detail/reader.hpp"

namespace knightgraph::detail {
namespace {

/// The last term of Python's `range(stop)`.
Expr one_less(const Expr& stop) {
    if (stop->op == Op::add && stop->operands[1]->op == Op::number &&
        stop->operands[1]->number == 1) {
        return stop->operands[0];
    }
    return make_node(Op::subtract, {stop, make_number(1)});
}

Expr interval(const Expr& first, const Expr& last) {
    return make_node(Op::integers, {first, last});
}

/// `function` of the body over one range.
Expr over(const Builtin& function, const Expr& body, const std::string& name, const Expr& range) {
    if (function.op == Op::min || function.op == Op::max) {
        return make_node(function.op == Op::min ? Op::min_over : Op::max_over, {body, range}, name);
    }
    const bool multiplies = function.op == Op::product;
    if (range->op == Op::integers) {
        return make_node(multiplies ? Op::product : Op::sum,
                         {body, range->operands[0], range->operands[1]}, name);
    }
    return make_node(multiplies ? Op::product_over : Op::sum_over, {body, range}, name);
}

/// The term that `function` takes for a body: `count` takes 1 for any number but 0.
Expr term_of(const Builtin& function, const Expr& body) {
    return function.op != Op::sum_over || is_condition(body->op)
               ? body
               : make_node(Op::not_equal, {body, make_number(0)});
}

}  // namespace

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

/// Whether a range starts there: `v in`, `u,v in`, `(u,v) in` or `k=a..b`.
bool Reader::iterator_at(std::size_t ahead) const {
    const std::size_t first = peek(ahead).is("(") ? ahead + 1 : ahead;
    if (peek(first).kind != TokenKind::variable) {
        return false;
    }
    if (peek(first + 1).is(",") && peek(first + 2).kind == TokenKind::variable) {
        const std::size_t in = first > ahead ? first + 4 : first + 3;
        return peek(in).is("in") && (peek(in + 1).text == "edges" || peek(in + 1).text == "pairs");
    }
    if (first > ahead || !peek(first + 1).is("=")) {
        return peek(ahead + 1).is("in");
    }
    int depth = 0;
    for (std::size_t i = first; peek(i).kind != TokenKind::end && depth >= 0; ++i) {
        if (depth == 0 && (peek(i).is("..") || peek(i).is(","))) {
            return peek(i).is("..");
        }
        depth += static_cast<int>(peek(i).opens()) - static_cast<int>(peek(i).closes());
    }
    return false;
}

/// Whether the bracket that comes next has a range after its first argument.
bool Reader::ranges_follow() const {
    int depth = 0;
    for (std::size_t i = 1; peek(i).kind != TokenKind::end && depth >= 0; ++i) {
        if (depth == 0 && (peek(i).is(",") || peek(i).is("for"))) {
            return iterator_at(i + 1);
        }
        depth += static_cast<int>(peek(i).opens()) - static_cast<int>(peek(i).closes());
    }
    return false;
}

/// `v in squares(m,n)` or `(u,v) in edges(m,n)`, where the brackets of the pair may be left out.
Reader::Iterator Reader::graph_iterator() {
    const Token& first = peek();
    const bool has_brackets = accept("(");
    std::vector<std::string> names{variable_name()};
    if (accept(",")) {
        names.push_back(variable_name());
    }
    if (has_brackets) {
        close(first);
    }
    expect("in");
    const Token& range = take();
    Op op = Op::squares;
    while (aggregate_name(op) != range.text) {
        op = static_cast<Op>(static_cast<int>(op) + 1);
    }
    const bool of_two = op == Op::edges || op == Op::pairs;
    const std::string name = of_two ? names.front() + "," + names.back() : names.front();
    if (names.size() != (of_two ? 2U : 1U) || (of_two && names[0] == names[1]) ||
        name.find('.') != std::string::npos) {
        fail(first,
             fmt::format("name {}, as in {} in {}(m,n{})", of_two ? "two squares" : "one square",
                         of_two ? "(u,v)" : "w", range.text, op == Op::neighbours ? ",x,y" : ""));
    }
    const char* counter = op == Op::neighbours ? "degree" : "squares";
    return {name, make_node(op, {make_node(Op::quantity, arguments(), counter)})};
}

/// `k=a..b`, `{k, a, b}`, `(k, a, b)`, `k in range(a, b)`, or a range of squares.
Reader::Iterator Reader::iterator() {
    // The `in` of a range of squares follows `v`, `u,v` or `(u,v)`.
    const std::size_t in = peek().is("(") ? 5 : peek(1).is(",") ? 3 : 1;
    if (peek(in).is("in") && peek(in + 1).kind == TokenKind::range) {
        return graph_iterator();
    }
    if (peek().opens()) {
        const Token& open = take();
        std::string name = variable_name();
        expect(",");
        Expr first = make_number(1);
        Expr last = enclosed({});
        if (accept(",")) {
            first = std::exchange(last, enclosed({}));
        }
        close(open);
        return {std::move(name), interval(first, last)};
    }
    std::string name = variable_name();
    if (!accept("=") && !accept("in")) {
        expected(fmt::format("a range, as in {0}=0..n or {0} in squares(m,n)", name));
    }
    if (const Token& range = peek(); accept("range")) {
        const std::vector<Expr> ends = arguments();
        if (ends.empty() || ends.size() > 2) {
            fail(range, "range takes 1 argument or 2; multiply the variable to make a step");
        }
        return {std::move(name),
                interval(ends.size() == 2 ? ends[0] : make_number(0), one_less(ends.back()))};
    }
    const Expr first = enclosed({});
    expect("..");
    return {std::move(name), interval(first, enclosed({}))};
}

/// A sum or its like, in brackets. Of several ranges, the first is the outermost.
Expr Reader::repeated(const Builtin& function) {
    const bool is_paris =
        peek(1).kind == TokenKind::variable && peek(2).is("=") && !ranges_follow();
    const Token& open = take();
    if (is_paris) {
        // sum(k=a, b, body).
        const std::string name = take().text;
        take();
        const Expr first = enclosed({});
        if (!accept("..")) {
            expect(",");
        }
        const Expr last = enclosed({});
        expect(",");
        const Expr body = term_of(function, enclosed({}));
        close(open);
        return over(function, body, name, interval(first, last));
    }
    Expr body = term_of(function, enclosed({}));
    std::vector<Iterator> iterators;
    while (accept(",") || accept("for")) {
        iterators.push_back(iterator());
    }
    if (iterators.empty()) {
        expected("a range, as in sum(k^2, k=0..n) or sum(v.x, v in squares(m,n))");
    }
    if (accept("if")) {
        // A term that is left out is worth what an empty range is.
        const Expr zero = make_number(0);
        const Expr nothing = function.op == Op::min || function.op == Op::max
                                 ? over(function, zero, "k", interval(make_number(1), zero))
                                 : make_number(function.op == Op::product ? 1 : 0);
        body = make_node(Op::choose, {enclosed({}), body, nothing});
    }
    close(open);
    for (auto each = iterators.rbegin(); each != iterators.rend(); ++each) {
        body = over(function, body, each->name, each->range);
    }
    return body;
}

/// `\sum_{k=a}^{b} term`, `\sum_{v \in squares(m,n)} term`, or the OEIS's `Sum_{k=a..b} term`.
Expr Reader::repeated_with_limits(const Builtin& function) {
    if (!peek().is("{") && !peek().is("(")) {
        expected("limits, as in sum_{k=0..n}");
    }
    const Token& open = take();
    if (!peek(1).is("=")) {
        const Iterator each = iterator();
        close(open);
        return over(function, term_of(function, term()), each.name, each.range);
    }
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
    return over(function, term_of(function, term()), name, interval(first, last));
}

}  // namespace knightgraph::detail
