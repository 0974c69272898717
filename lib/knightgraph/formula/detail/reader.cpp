// Claims, conditions and arithmetic.
#include "knightgraph/formula/detail/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "knightgraph/formula/indices.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

Expr parity(const Expr& formula, bool odd) {
    return make_node(Op::equal,
                     {make_node(Op::modulo, {formula, make_number(2)}), make_number(odd ? 1 : 0)});
}

bool is_rising(std::optional<Op> op) { return op == Op::less || op == Op::less_equal; }

bool ends_condition(const Token& token) {
    return token.kind == TokenKind::end || token.is(",") || token.is("and") || token.is("or");
}

}  // namespace

bool is_statement(const Expr& formula, const Scope& scope) {
    if (formula->op == Op::definition) {
        return is_statement(definition_of(scope, formula->name, formula->operands.size()).body,
                            scope);
    }
    if (formula->op == Op::choose) {
        return is_statement(formula->operands[1], scope) &&
               is_statement(formula->operands[2], scope);
    }
    if (formula->op == Op::logical_and || formula->op == Op::logical_or) {
        return is_statement(formula->operands[0], scope) &&
               is_statement(formula->operands[1], scope);
    }
    return is_condition(formula->op);
}

std::string index_variable(const Scope& scope) {
    return scope.variables.size() == 1 ? scope.variables[0] : "n";
}

Reader::Level::Level(Reader& reader) : reader_(reader) {
    if (reader.depth_ > max_nesting) {
        throw LimitError(
            fmt::format("column {}: the formula nests more than {} levels deep; flatten it",
                        reader.source_.column(reader.peek().at), max_nesting));
    }
    ++reader.depth_;
}

Reader::Reader(const Source& source, Span span, const Scope& scope,
               const std::vector<std::string>& parameters)
    : source_(source), scope_(scope), tokens_(tokenize(source, span, scope, parameters)) {}

const Token& Reader::peek(std::size_t ahead) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

const Token& Reader::take() {
    const Token& token = peek();
    next_ = std::min(next_ + 1, tokens_.size() - 1);
    return token;
}

bool Reader::accept(std::string_view sign) {
    if (!peek().is(sign)) {
        return false;
    }
    take();
    return true;
}

void Reader::expect(std::string_view sign) {
    if (!accept(sign)) {
        expected(fmt::format("'{}'", sign));
    }
}

void Reader::close(const Token& open) {
    static constexpr std::pair<std::string_view, std::string_view> pairs[] = {
        {"(", ")"},
        {"[", "]"},
        {"{", "}"},
        {"\\{", "\\}"},
        {"|", "|"},
        {"\\lvert", "\\rvert"},
        {"\\lfloor", "\\rfloor"},
        {"\\lceil", "\\rceil"}};
    for (const auto& pair : pairs) {
        if (open.is(pair.first) && !accept(pair.second)) {
            expected(fmt::format("'{}' to close the '{}' at column {}", pair.second, pair.first,
                                 source_.column(open.at)));
        }
    }
}

void Reader::finish() {
    if (peek().closes()) {
        fail(peek(), fmt::format("this '{}' closes nothing", peek().text));
    }
    if (peek().kind != TokenKind::end) {
        expected("an operator or the end");
    }
}

void Reader::fail(const Token& token, std::string_view why) const { source_.fail(token.at, why); }

void Reader::expected(std::string_view what) const {
    const bool at_end = peek().kind == TokenKind::end;
    fail(peek(), fmt::format("expected {}, but {}", what,
                             at_end ? "the text ends" : "found " + quote(peek().text)));
}

Expr Reader::formula() {
    Expr result = conditional();
    finish();
    return result;
}

Claim Reader::claim(bool needs_relation) {
    refuse_unnamed_sequence();
    Claim result{needs_relation ? relation() : conditional(), nullptr};
    bool has_domain = accept(",") || accept(";");
    has_domain = accept("for") || accept("if") || accept("when") || accept("where") || has_domain;
    if (has_domain) {
        result.domain = conditions();
    }
    finish();
    return result;
}

Expr Reader::domain() {
    Expr result = conditions();
    finish();
    return result;
}

/// `a(n) = ...` from an OEIS page would otherwise be a claim about the product a*n.
void Reader::refuse_unnamed_sequence() const {
    const Token& name = peek();
    if (name.kind != TokenKind::variable || !peek(1).is("(") ||
        peek(2).kind != TokenKind::variable || !peek(3).is(")") || !peek_comparison(4)) {
        return;
    }
    for (std::size_t i = 0; i + 1 < tokens_.size(); ++i) {
        if (tokens_[i].text == name.text && !tokens_[i + 1].is("(")) {
            return;
        }
    }
    fail(name, fmt::format("{0}({1}) is not defined; put a quantity in its place, or define it, as "
                           "in --let '{0}({1}) = sphere({1})'",
                           name.text, peek(2).text));
}

Expr Reader::relation() {
    const std::size_t start = next_;
    Expr result = conditional();
    if (!is_statement(result, scope_) && result->op == Op::choose) {
        // In `f(n) = n > 1 ? a : b`, the choice is the right side.
        next_ = start;
        const Expr left = bits();
        if (const auto op = peek_comparison()) {
            take();
            return make_node(*op, {left, conditional()});
        }
    } else if (is_statement(result, scope_)) {
        return result;
    }
    if (peek().kind != TokenKind::end && !peek().is("for")) {
        finish();
    }
    fail(peek(), "a claim compares two formulas, as in edges(n,n) = 4(n-1)(n-2)");
}

Expr Reader::conditions() {
    mode_.in_domain = true;
    Expr result;
    do {
        accept("and");
        accept("for");
        accept("all");
        const Token& first = peek();
        const Expr condition = disjunction();
        if (!is_statement(condition, scope_)) {
            fail(first, "a domain is made of conditions, as in 'for m,n >= 2'");
        }
        result = make_and(result, condition);
    } while (accept(",") || accept(";"));
    return result;
}

/// Tells Python's `a if c else b` from an `if` that starts a domain.
bool Reader::else_follows() const {
    int depth = 0;
    for (std::size_t i = next_; i < tokens_.size() && depth >= 0; ++i) {
        if (depth == 0 && tokens_[i].is("else")) {
            return true;
        }
        depth += static_cast<int>(tokens_[i].opens()) - static_cast<int>(tokens_[i].closes());
    }
    return false;
}

Expr Reader::conditional() {
    if (accept("if")) {
        const Level level(*this);
        const Expr condition = disjunction();
        expect("then");
        const Expr chosen = conditional();
        expect("else");
        return make_node(Op::choose, {condition, chosen, conditional()});
    }
    Expr first = disjunction();
    if (accept("?")) {
        const Level level(*this);
        const Expr chosen = conditional();
        expect(":");
        return make_node(Op::choose, {first, chosen, conditional()});
    }
    if (peek().is("if") && else_follows()) {
        const Level level(*this);
        take();
        const Expr condition = disjunction();
        expect("else");
        return make_node(Op::choose, {condition, first, conditional()});
    }
    return first;
}

Expr Reader::disjunction() {
    Expr result = conjunction();
    while (peek().is("or") || (!mode_.in_bars && peek().is("|") && peek(1).is("|"))) {
        if (take().is("|")) {
            take();
        }
        result = make_node(Op::logical_or, {result, conjunction()});
    }
    return result;
}

Expr Reader::conjunction() {
    Expr result = negation();
    while (accept("and")) {
        result = make_and(result, negation());
    }
    return result;
}

Expr Reader::negation() {
    if (accept("not") || accept("!")) {
        const Level level(*this);
        return make_node(Op::logical_not, {negation()});
    }
    return comparison();
}

std::optional<Op> Reader::peek_comparison(std::size_t ahead) const {
    for (const Op op :
         {Op::equal, Op::not_equal, Op::less, Op::less_equal, Op::greater, Op::greater_equal}) {
        if (peek(ahead).is(comparison_sign(op))) {
            return op;
        }
    }
    return peek(ahead).is("\\equiv") ? std::optional(Op::equal) : std::nullopt;
}

Expr Reader::comparison() {
    std::optional<bool> odd;
    const auto read_parity = [&] {
        if (peek().is("even") || peek().is("odd")) {
            odd = take().is("odd");
        }
    };
    read_parity();
    std::vector<Expr> left{bits()};
    while (mode_.in_domain && !is_statement(left.back(), scope_) && left.size() < max_arguments &&
           accept(",")) {
        left.push_back(bits());
    }
    if (!odd) {
        if (accept("is") && !peek().is("even") && !peek().is("odd")) {
            expected("'even' or 'odd'");
        }
        read_parity();
    }
    Expr result;
    for (std::size_t i = 0; odd && i < left.size(); ++i) {
        result = make_and(result, parity(left[i], *odd));
    }
    if (peek_comparison()) {
        return make_and(result, chain(std::move(left)));
    }
    if (!result && left.size() > 1) {
        expected("a comparison");
    }
    return result ? result : left[0];
}

/// Whether `1 <= m` goes on as `,n` or `,n <= 9`.
bool Reader::variables_follow() const {
    std::size_t ahead = 0;
    while (ahead < 2 * max_arguments && peek(ahead).is(",") &&
           peek(ahead + 1).kind == TokenKind::variable) {
        ahead += 2;
    }
    if (ahead == 0 || !is_rising(peek_comparison(ahead))) {
        return ahead > 0 && ends_condition(peek(ahead)) && !peek(ahead).is(",");
    }
    return !peek(1).spaced || peek(ahead + 1).kind == TokenKind::number;
}

/// Whether `n != 1` goes on as `, 2`.
bool Reader::constant_follows() const {
    const std::size_t at = peek(1).is("-") ? 2 : 1;
    return peek().is(",") && peek(at).kind == TokenKind::number && ends_condition(peek(at + 1));
}

Expr Reader::chain(std::vector<Expr> left) {
    Expr result;
    while (const auto op = peek_comparison()) {
        const Token& sign = take();
        std::vector<Expr> right{bits()};
        const bool is_first = !result;
        const bool is_equation = op == Op::equal || op == Op::not_equal;
        if (mode_.in_domain && is_first && is_rising(op) && right[0]->op == Op::variable &&
            free_variables(left[0]).empty() && variables_follow()) {
            while (accept(",")) {
                right.push_back(operand());
            }
        }
        while (mode_.in_domain && is_equation && constant_follows()) {
            take();
            right.push_back(bits());
        }
        if (mode_.in_domain && op == Op::equal && accept("..")) {
            const Expr last = bits();
            for (const auto& each : left) {
                result = make_and(result, make_and(make_node(Op::less_equal, {right[0], each}),
                                                   make_node(Op::less_equal, {each, last})));
            }
            return result;
        }
        const bool has_modulus = peek().is("\\pmod") || (peek().is("(") && peek(1).is("mod"));
        if (is_equation && (has_modulus || sign.is("\\equiv"))) {
            if (left.size() > 1 || right.size() > 1 || !is_first) {
                fail(sign, "a congruence has two sides; join several with 'and'");
            }
            return congruence(left[0], *op, right[0]);
        }
        for (const auto& a : left) {
            Expr row;
            for (const auto& b : right) {
                const Expr link = make_node(*op, {a, b});
                row = row && op == Op::equal ? make_node(Op::logical_or, {row, link})
                                             : make_and(row, link);
            }
            result = make_and(result, row);
        }
        left = std::move(right);
    }
    return result;
}

/// `a = b (mod m)`, or `a ≡ b mod m`.
Expr Reader::congruence(const Expr& left, Op op, const Expr& right) {
    Expr modulus;
    if (accept("\\pmod")) {
        modulus = operand();
    } else if (peek().is("(")) {
        const Token& open = take();
        take();
        modulus = enclosed({});
        close(open);
    } else if (right->op == Op::modulo) {
        return make_node(op, {make_node(Op::modulo, {left, right->operands[1]}), right});
    } else {
        expected("a modulus, as in (mod 4)");
    }
    return make_node(
        op, {make_node(Op::modulo, {left, modulus}), make_node(Op::modulo, {right, modulus})});
}

/// As in Python, `&` is tighter than a comparison. In C it is looser, so the two are marked.
Expr Reader::bits() {
    const auto is_of_c = [this](const Token& token) {
        return token.is("=") ? source_.text({token.at, token.at + 2}) == "=="
                             : token.is("!=") || token.is("<") || token.is(">") || token.is("<=") ||
                                   token.is(">=");
    };
    const bool follows_comparison = next_ > 0 && is_of_c(tokens_[next_ - 1]);
    Expr result = shifts();
    while (accept("&")) {
        const bool is_complement = accept("~");
        Expr mask = is_complement ? signed_power() : shifts();
        if (is_complement) {
            mask = make_node(Op::subtract, {make_node(Op::negate, {mask}), make_number(1)});
        }
        const bool is_bare = follows_comparison || is_of_c(peek());
        result = make_node(Op::bit_and, {result, mask}, is_bare ? "&==" : "");
    }
    return result;
}

Expr Reader::shifts() {
    Expr result = sum();
    while (peek().is("<<") || peek().is(">>")) {
        const Op op = take().is("<<") ? Op::shift_left : Op::shift_right;
        result = make_node(op, {result, sum()});
    }
    return result;
}

Expr Reader::sum() {
    constexpr std::size_t terms_in_a_run = 200;
    Expr earlier;
    Expr run = term();
    const auto so_far = [&] {
        return earlier ? make_node(Op::add, {earlier, run}, std::string(next_run)) : run;
    };
    for (std::size_t count = 1; peek().is("+") || peek().is("-"); ++count) {
        if (count % terms_in_a_run == 0) {
            earlier = so_far();
            run = make_number(0);
        }
        const Op op = take().is("+") ? Op::add : Op::subtract;
        run = make_node(op, {run, term()});
    }
    return so_far();
}

Expr Reader::term() {
    bool after_bars = peek().is("|");
    bool after_division = false;
    Expr result = signed_power();
    while (true) {
        Op op = Op::multiply;
        const bool is_percent = source_.text({peek().at, peek().at + 1}) == "%";
        const std::string spelling = peek().is("/") || peek().is("//") ? peek().text
                                     : is_percent                      ? "%"
                                                                       : "";
        if (accept("/")) {
            op = Op::divide;
        } else if (accept("//") || accept("div")) {
            op = Op::floor_divide;
        } else if (accept("mod")) {
            op = Op::modulo;
        } else if (!accept("*")) {
            if (!factor_follows()) {
                return result;
            }
            const bool is_bar = peek().is("|");
            result = make_node(op, {result, juxtaposed(after_division, after_bars)});
            after_bars = after_bars || is_bar;
            continue;
        }
        after_division = op == Op::divide || op == Op::floor_divide;
        result = make_node(op, {result, signed_power()}, spelling);
    }
}

bool Reader::factor_follows() const {
    const Token& token = peek();
    if (token.kind != TokenKind::sign) {
        return token.kind != TokenKind::end;
    }
    if (token.is("|")) {
        return !mode_.in_bars && !peek(1).is("|");
    }
    if (token.opens()) {
        return !peek(1).is("mod");
    }
    return token.is("\\lfloor") || token.is("\\lceil") || token.is("\\lvert") ||
           token.is("\\frac") || token.is("\\binom") || token.is("\\sqrt") || token.is("\\begin");
}

Expr Reader::juxtaposed(bool after_division, bool after_bars) {
    const Token& token = peek();
    const Token& before = tokens_[next_ - 1];
    if (after_division) {
        fail(token,
             "a product after a division, as in 1/2n, is read two ways; write (1/2)n or "
             "1/(2n)");
    }
    if (token.kind == TokenKind::number && !peek(1).is("^") && !before.is("}") &&
        (before.kind == TokenKind::number || !token.spaced)) {
        fail(token, "expected an operator before this number, such as '*' or '^'");
    }
    if (token.is("|") && after_bars && (peek(1).is("+") || peek(1).is("-"))) {
        fail(token, "these bars can be paired in two ways; write abs(...)");
    }
    Expr factor = power();
    if (token.is("(") && token.spaced && is_condition(factor->op)) {
        fail(token,
             "a condition in brackets is read two ways; put 'for' before a domain, or '*' "
             "before a factor");
    }
    return factor;
}

Expr Reader::signed_power() {
    if (!peek().is("-") && !peek().is("+")) {
        return power();
    }
    const Level level(*this);
    const bool is_negative = take().is("-");
    const Expr value = signed_power();
    return is_negative ? make_node(Op::negate, {value}) : value;
}

Expr Reader::power() {
    const Level level(*this);
    Expr base = operand();
    if (accept("!")) {
        if (peek().is("!")) {
            fail(peek(), "'!!' is read two ways; write (n!)! or a product");
        }
        base = make_node(Op::factorial, {base});
    }
    if (accept("^")) {
        return make_node(Op::power, {base, signed_power()});
    }
    return base;
}

}  // namespace knightgraph::detail
