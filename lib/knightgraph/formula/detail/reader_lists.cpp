// The functions of Mathematica that take lists: Piecewise and LinearRecurrence.
#include <fmt/format.h>

#include <utility>

#include "knightgraph/formula/detail/reader.hpp"
#include "knightgraph/formula/program.hpp"

namespace knightgraph::detail {
namespace {

/// With no terms that are 0, and lowest power first.
Expr polynomial_in(const Expr& x, const std::vector<Rational>& coefficients) {
    Expr result;
    for (std::size_t power = 0; power < coefficients.size(); ++power) {
        const Rational& factor = coefficients[power];
        if (factor == 0) {
            continue;
        }
        Expr term = make_number(result ? Rational(abs(factor)) : factor);
        if (power > 0) {
            const Expr monomial = power == 1 ? x : make_node(Op::power, {x, make_number(power)});
            term = term->number == 1 ? monomial : make_node(Op::multiply, {term, monomial});
        }
        result = result ? make_node(factor < 0 ? Op::subtract : Op::add, {result, term}) : term;
    }
    return result ? result : make_number(0);
}

/// The generating function whose coefficient of x^(offset + i) is term i of the sequence.
Expr generating_function(const std::vector<Rational>& kernel, const std::vector<Rational>& terms,
                         int offset) {
    std::vector<Rational> bottom{1};
    for (const Rational& factor : kernel) {
        bottom.push_back(-factor);
    }
    // Past the given terms, the series times the denominator is 0.
    std::vector<Rational> top(offset + terms.size());
    for (std::size_t i = 0; i < terms.size(); ++i) {
        for (std::size_t lag = 0; lag <= i && lag < bottom.size(); ++lag) {
            top[offset + i] += bottom[lag] * terms[i - lag];
        }
    }
    const Expr x = make_variable("x");
    return make_node(Op::divide, {polynomial_in(x, top), polynomial_in(x, bottom)});
}

}  // namespace

std::vector<Expr> Reader::braced_list() {
    if (!peek().opens()) {
        expected("a list, as in {1, 2}");
    }
    return arguments();
}

/// `[{{value, condition}, ...}, default]`, whose default is 0 if it is left out; or SymPy's
/// `((value, condition), ...)`, which is undefined where no condition holds.
Expr Reader::piecewise() {
    const Token& open = take();
    const bool is_sympys = open.is("(") && peek().is("(");
    const Token& rows = peek();
    if (!is_sympys) {
        expect("{");
    }
    std::vector<std::vector<Expr>> cases;
    do {
        const Token& row = peek();
        cases.push_back(braced_list());
        if (cases.back().size() != 2) {
            fail(row, "a case of Piecewise is a value and a condition, as in {0, n < 4}");
        }
    } while (accept(","));
    Expr result = make_number(0);
    if (is_sympys) {
        result = make_node(Op::divide, {result, result});
    } else {
        close(rows);
        result = accept(",") ? enclosed({}) : result;
    }
    close(open);
    for (auto each = cases.rbegin(); each != cases.rend(); ++each) {
        const Expr& condition = each->back();
        result = constant_value(condition) == Value(1)
                     ? each->front()
                     : make_node(Op::choose, {condition, each->front(), result});
    }
    return result;
}

/// `[kernel, first terms, n]` and `[kernel, first terms, {n}]` are term n, counted from 1, and so
/// is
/// `[kernel, first terms, 40][[n]]`. The whole list `[kernel, first terms, 40]` is the sequence.
Expr Reader::linear_recurrence() {
    const Token& open = take();
    const auto numbers = [this] {
        const Token& start = peek();
        std::vector<Rational> values;
        for (const Expr& each : braced_list()) {
            const Value value = contains(each, Op::definition) ? Value() : constant_value(each);
            if (!value.is_exact()) {
                fail(start, "the lists of LinearRecurrence hold integers or fractions");
            }
            values.push_back(value.to_rational());
        }
        expect(",");
        return values;
    };
    const std::vector<Rational> kernel = numbers();
    const Token& second = peek();
    const std::vector<Rational> terms = numbers();
    if (terms.size() < kernel.size()) {
        fail(second, fmt::format("a recurrence of order {0} needs {0} first terms, not {1}",
                                 kernel.size(), terms.size()));
    }
    const bool is_braced = peek().is("{");
    const std::vector<Expr> extent = is_braced ? braced_list() : std::vector{enclosed({})};
    if (extent.size() != 1) {
        fail(open, "LinearRecurrence ends with a length, as in 40, or with one index, as in {n}");
    }
    close(open);
    Expr index = extent[0];
    bool is_whole_list = !is_braced && index->op == Op::number;
    if (peek().is("[") && peek(1).is("[")) {
        next_ += 2;
        const Expr part = enclosed({});
        expect("]");
        expect("]");
        const bool is_last = part->op == Op::negate && part->operands[0]->number == 1;
        index = is_braced || is_last ? index : part;
        is_whole_list = false;
    }
    if (is_whole_list) {
        index = make_variable(index_variable(scope_));
    }
    const int offset = is_whole_list ? scope_.list_offset : 1;
    return make_node(Op::coefficient, {generating_function(kernel, terms, offset), index}, "x");
}

}  // namespace knightgraph::detail
