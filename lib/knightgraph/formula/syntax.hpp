// The syntax tree of formulas and claims.
//
// Nodes are immutable and may be shared, so a tree is cheap to copy and safe to read from many
// threads. Every node knows its size and depth as a tree, and none is built past the limits below:
// code may recurse over any Expr without a guard of its own.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

inline constexpr std::size_t max_formula_depth = 500;
inline constexpr std::size_t max_formula_size = 50'000;
inline constexpr std::size_t max_arguments = 16;

/// A condition is 1 or 0 where a number is wanted, and a number is true unless it is 0.
/// An operation is undefined if an operand that it evaluates is.
enum class Op {
    // No operands.
    number,    ///< `number`, never negative; `name` is its spelling if it was typed as a decimal
    variable,  ///< `name`; the column and row of a square v are the variables `v.x` and `v.y`
    pi,
    own,        ///< in a rule, the label of the square
    undefined,  ///< has no value, like a quantity off its board; no text gives it

    // One operand.
    negate,
    floor,
    ceil,
    round,  ///< floor(a + 1/2)
    abs,
    sign,
    sqrt,
    exp,
    log,  ///< natural
    sin,
    cos,
    tan,
    factorial,
    logical_not,
    near,  ///< in a rule, the neighbours whose label is the operand
    rule,  ///< an operand of a quantity that is a condition on `own` and `near`, and no number

    // Two operands.
    add,
    subtract,
    multiply,
    divide,        ///< exact
    floor_divide,  ///< floor(a/b)
    modulo,        ///< a - b*floor(a/b)
    power,         ///< 0^0 is 1
    binomial,      ///< a(a-1)...(a-b+1)/b! for any a, and 0 for b < 0
    gcd,
    lcm,
    min,
    max,
    bit_and,     ///< of integers in two's complement; the parser rewrites it if one is constant
    shift_left,  ///< the parser rewrites both shifts, so only Claim::written has them
    shift_right,
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal,
    logical_and,  ///< evaluates b only if a is true; `a < b < c` is an `and` that shares its b
    logical_or,   ///< evaluates b only if a is false

    // Aggregates: (body, range), where `name` is `v` or `u,v`; see bound_variables.
    sum_over,
    product_over,
    min_over,  ///< undefined on an empty range, but an aggregate of its own kind passes over that
    max_over,

    // Their ranges. The operand of each of the first four is a call that names the board: of
    // `squares`, or for neighbours of `degree`.
    squares,
    edges,  ///< like pairs, with the earlier square in row order first
    pairs,
    neighbours,
    integers,  ///< (first, last), under min_over and max_over alone

    // The rest.
    choose,       ///< if(condition, a, b); evaluates one branch
    sum,          ///< (body, first, last); `name` is bound in the body; 0 if last < first
    product,      ///< the same; 1 if last < first
    coefficient,  ///< (series, index); `name` is bound in the series
    quantity,     ///< `name`, in lower case, applied to the operands
    function,     ///< the same for a function that the calling program supplies
    definition,   ///< a use of a `let`; the parser expands these, so only it sees them
};

struct Node;
using Expr = std::shared_ptr<const Node>;

struct Node {
    Op op = Op::number;
    std::vector<Expr> operands;
    /// Beside the uses above: in Claim::written, the spelling of an operation that C reads its own
    /// way (`/`, `//`, `%`, `pow`, `int`, and `&==` for a `&` that has a bare `==` beside it).
    std::string name;
    Rational number;
    std::size_t size = 1;   ///< nodes, counting shared ones each time
    std::size_t depth = 1;  ///< nodes on the longest path down
};

/// A long sum is kept shallow as runs of terms. Each run but the first starts from a 0, and is
/// joined to those before it by an Op::add of this name, which is printed without that 0.
inline constexpr std::string_view next_run = "next run";

/// A negative number becomes the negation of a positive one.
Expr make_number(const Rational& number);
Expr make_variable(std::string name);
/// Throws LimitError past max_formula_depth or max_formula_size.
Expr make_node(Op op, std::vector<Expr> operands, std::string name = {});
/// `left and right`, where either may be null, which stands for "always".
Expr make_and(const Expr& left, const Expr& right);

bool is_comparison(Op op);
/// `<=` for Op::less_equal; only for a comparison.
std::string_view comparison_sign(Op op);
/// A comparison, `and`, `or` or `not`.
bool is_condition(Op op);
/// Whether its value is a real number even where its operands are integers, as that of `log` is.
bool is_real_valued(Op op);
bool is_aggregate(Op op);
/// Whether it binds variables in its first operand.
bool is_binder(Op op);
/// Those variables: `k`; `v.x`, `v.y`; or `u.x`, `u.y`, `v.x`, `v.y`.
std::vector<std::string> bound_variables(const Node& binder);
/// Whether it is an aggregate whose range is of a board.
bool is_graph_sum(const Node& node);
/// The function that writes an aggregate or a range, such as `max` or `edges`.
std::string_view aggregate_name(Op op);
/// Whether the operation occurs anywhere in the formula, which may be null.
bool contains(const Expr& formula, Op op);

/// The parts of a condition that `and` joins; none for null.
std::vector<Expr> conjuncts(const Expr& condition);
/// In order of first appearance; none for null.
std::vector<std::string> free_variables(const Expr& formula);
/// Replaces free variables all at once, renaming bound ones where they would capture.
Expr substitute(const Expr& formula, const std::map<std::string, Expr>& values);

/// One `name = value` after `with`, such as `piece`, `shape`, or an option of the walk rule.
struct Setting {
    /// Fixed text, then the value of `formula` unless that is null.
    struct Part {
        std::string text;
        Expr formula;
    };
    std::string name;  ///< in lower case
    /// Joined, they spell the value: `king+a,b` is {"king+", a}, {",", b}.
    std::vector<Part> parts;
};

struct Claim {
    Expr relation;  ///< a condition
    Expr domain;    ///< a condition, or null
    std::vector<Setting> settings{};
    /// The claim as it was understood, with definitions still under their names.
    std::string text{};
    /// The trees of `text`; null for a claim that was not parsed.
    std::shared_ptr<const Claim> written{};
};

/// In a shape, `column`, `row`, `layer`, `rows` and `columns` are not free.
std::vector<std::string> free_variables(const Setting& setting);
const std::vector<std::string>& shape_variables();

bool has(const std::vector<std::string>& names, std::string_view name);

}  // namespace knightgraph::detail
