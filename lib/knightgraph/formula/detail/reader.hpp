// The grammar, by recursive descent. From the loosest level to the tightest:
//
//     c ? a : b, a if c else b | or | and | not | comparisons | & | << >> | + - |
//     * / // mod, juxtaposition | signs | ^ | ! | numbers, names, calls and brackets
//
// Whatever people read in two ways is refused, with both readings.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/formula/detail/lexer.hpp"

namespace knightgraph::detail {

/// Whether the formula is true or false, and not a number, on every branch.
bool is_statement(const Expr& formula, const Scope& scope);

/// The variable that numbers the terms of a sequence: n, unless the only range is of another.
std::string index_variable(const Scope& scope);

/// Its trees keep definitions under their names, as Op::definition.
class Reader {
public:
    Reader(const Source& source, Span span, const Scope& scope,
           const std::vector<std::string>& parameters = {});

    /// These read the whole span.
    Expr formula();
    Claim claim(bool needs_relation);
    Expr domain();

private:
    /// Counts one level of nesting while it lives.
    class Level {
    public:
        explicit Level(Reader& reader);
        ~Level() { --reader_.depth_; }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;

    private:
        Reader& reader_;
    };
    /// What changes inside a bracket.
    struct Mode {
        bool in_bars = false;    // a `|` after an operand closes
        bool in_domain = false;  // `m,n >= 2` is one comparison
    };
    struct Iterator {
        std::string name;  // `k`, `v` or `u,v`
        Expr range;
    };

    // Tokens.
    const Token& peek(std::size_t ahead = 0) const;
    const Token& take();
    bool accept(std::string_view sign);
    void expect(std::string_view sign);
    void close(const Token& open);
    void finish();
    [[noreturn]] void fail(const Token& token, std::string_view why) const;
    [[noreturn]] void expected(std::string_view what) const;

    // Conditions (reader.cpp).
    Expr relation();
    Expr conditions();
    Expr conditional();
    Expr disjunction();
    Expr conjunction();
    Expr negation();
    Expr comparison();
    Expr chain(std::vector<Expr> left);
    Expr congruence(const Expr& left, Op op, const Expr& right);
    std::optional<Op> peek_comparison(std::size_t ahead = 0) const;
    bool else_follows() const;
    bool variables_follow() const;
    bool constant_follows() const;
    void refuse_unnamed_sequence() const;

    // Arithmetic (reader.cpp).
    Expr bits();
    Expr shifts();
    Expr sum();
    Expr term();
    bool factor_follows() const;
    Expr juxtaposed(bool after_division, bool after_bars);
    Expr signed_power();
    Expr power();

    // Operands (reader_operands.cpp).
    Expr operand();
    Expr number();
    Expr enclosed(Mode mode);
    Expr bracketed();
    Expr square_bracketed();
    Expr latex();
    Expr cases();
    Expr lone_argument(const Token& function);
    std::vector<Expr> arguments();
    Expr call();
    Expr builtin();
    Expr logarithm(const Token& name);
    Expr cast();

    // Sums and their like (reader_sums.cpp).
    Expr series_coefficient();
    bool iterator_at(std::size_t ahead) const;
    bool ranges_follow() const;
    Expr repeated(const Builtin& function);
    Expr repeated_with_limits(const Builtin& function);
    Iterator iterator();
    Iterator graph_iterator();
    std::string variable_name();

    // Mathematica's lists (reader_lists.cpp).
    Expr piecewise();
    Expr linear_recurrence();
    std::vector<Expr> braced_list();

    const Source& source_;
    const Scope& scope_;
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    std::size_t depth_ = 0;
    Mode mode_;
};

}  // namespace knightgraph::detail
