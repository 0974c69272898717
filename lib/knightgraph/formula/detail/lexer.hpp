// The second step of reading a formula: numbers, signs, and names with their meanings.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/formula/source.hpp"

namespace knightgraph::detail {

enum class TokenKind {
    end,
    number,
    sign,  ///< punctuation, an operator or a keyword, in one spelling of its several
    variable,
    builtin,  ///< in lower case
    quantity,
    function,
    definition,
    range,  ///< `squares`, `edges`, `pairs` or `neighbours`, after `in`
    word,   ///< a name whose meaning is not yet known; tokenize returns none
};

struct Token {
    TokenKind kind = TokenKind::end;
    std::string text;
    std::size_t at = 0;      ///< in Source::text
    bool spaced = false;     ///< whether a space comes before it
    bool has_comma = false;  ///< of an opening bracket: whether it holds a list
    bool is_square = false;  ///< of a variable: whether the text uses it as a square

    bool is(std::string_view sign) const { return kind == TokenKind::sign && text == sign; }
    bool opens() const { return is("(") || is("[") || is("{") || is("\\{"); }
    bool closes() const { return is(")") || is("]") || is("}") || is("\\}"); }
};

/// A function of the language, under one of its names.
struct Builtin {
    std::string_view name;
    std::size_t arity = 0;
    Op op = Op::number;
    /// If it is not empty, the function is this formula of `a` and `b`, and not `op`.
    std::string_view formula{};
    std::string_view spelling{};  ///< for Node::name
};

/// Null if there is none. `name` is in lower case.
const Builtin* find_builtin(std::string_view name);
bool is_keyword(std::string_view name);

/// The tokens of a span, and then one of TokenKind::end. A product such as `mn` is two variables.
/// `parameters` are names that hide those of the scope.
std::vector<Token> tokenize(const Source& source, Span span, const Scope& scope,
                            const std::vector<std::string>& parameters = {});

}  // namespace knightgraph::detail
