// A quantity is a named number of a graph. One entry here makes it work in every command.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/proof/models.hpp"
#include "knightgraph/quantity/cache.hpp"
#include "knightgraph/quantity/context.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/local_rule.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

enum class ParameterKind {
    side,        ///< at least 1
    column,      ///< with the row that follows it, a square of the board
    row,         ///< always follows a column
    coordinate,  ///< any integer
    count,       ///< at least 0
    rule,        ///< a condition on `own` and `near(c)`, given as Call::rule; its argument is 0
};

struct Parameter {
    std::string name;
    ParameterKind kind = ParameterKind::count;
    bool is_optional = false;  ///< only the last may be; see Call::has
};

/// What a quantity is of, and so which parts of a context it takes. Any other part is refused.
enum class Subject {
    board,  ///< its first two parameters are m,n; takes the piece, wrap, shape, holes and layers
    plane,  ///< takes the piece, and a shape if Quantity::takes_shape
    box,    ///< takes the piece
    walk,   ///< takes the piece and the walk options
};

using knightgraph::ResultKind;

/// One case of a quantity. Its arguments are already known to suit their ParameterKind.
struct Call {
    const Context& context;
    /// Serves one `context.board` only: its keys do not tell two sets of holes apart.
    Cache& cache;
    /// Every parameter, m and n included. In a box, m counts the rows of all layers.
    std::span<const std::int64_t> arguments;
    /// Whether m,n were left out, and so are those of `context.board`.
    bool of_given_board = false;
    /// The argument of kind ParameterKind::rule.
    const LocalRule* rule = nullptr;
    mutable std::optional<Board> made_board{};  ///< what board() gave

    std::int64_t operator[](std::size_t index) const { return arguments[index]; }
    /// Whether an optional parameter was given.
    bool has(std::size_t index) const { return index < arguments.size(); }
    const Piece& piece() const { return context.piece; }
    const Control& control() const { return context.control; }
    bool is_up_to_symmetry() const { return context.up_to == UpTo::symmetry; }
    /// Whether the board, finite or not, is whole, flat and unwrapped, and the piece is a leaper
    /// with all eight symmetries: what models and closed forms are written for.
    bool is_plain() const;

    /// For Subject::plane: which cells are squares; empty if all are. `context.shape` names it.
    std::function<bool(Square)> plane_shape() const;

    // The rest is for Subject::board.
    /// With the wrap, layers, shape and holes of the context. Made once for a call.
    Board board() const;
    /// The cells, holes included, as a real so that estimates cannot overflow.
    double area() const;
    /// These two are board().wrap() and board().has_holes(), without making the board. A shape
    /// counts as holes.
    Wrap wrap() const;
    bool has_holes() const;
    /// A cache key for `what` on this board with this piece, rule and `up_to`.
    std::string key(std::string_view what) const;
};

struct Quantity {
    std::string name;
    Subject subject = Subject::board;
    std::vector<Parameter> parameters;
    ResultKind result = ResultKind::integer;
    std::string help;
    std::string oeis{};
    /// The plain computation, on the Boost.Graph structure or the Eigen matrix.
    std::function<Value(const Call&)> definition;
    std::function<Cost(const Call&)> definition_cost{};
    /// Optional: quicker, but still a computation on the graph. Tests hold it to the definition.
    std::function<Value(const Call&)> fast{};
    std::function<Cost(const Call&)> fast_cost{};
    proof::SharedModel model{};  ///< what `prove` knows of it, if anything
    bool takes_up_to = false;    ///< whether its methods heed Call::is_up_to_symmetry
    bool takes_shape = false;    ///< for Subject::plane: whether they heed Call::plane_shape

    /// `edges(m,n)`, `matchings(m,n[,k])`.
    std::string signature() const;
    bool takes_rule() const;
};

/// The parameters m,n followed by `rest`.
std::vector<Parameter> board_parameters(std::vector<Parameter> rest = {});

/// A quantity as a formula calls it.
struct Overload {
    const Quantity* quantity = nullptr;
    bool of_given_board = false;
};

/// Every built-in quantity, in the order of the help.
std::span<const Quantity> registry();

/// The quantities that a formula may use: the context's own, then the built-in ones of other names.
std::vector<const Quantity*> quantities_in(const Context& context);

/// The quantity `name` (in lower case) with that many arguments. Where the context has a board, a
/// reading that leaves m,n out wins. Throws InputError if none fits, or if it refuses the context.
Overload resolve(std::string_view name, std::size_t arity, const Context& context);

/// The value by `context.control.method`, with `arguments` as the formula has them. Undefined for
/// an argument outside its ParameterKind. Throws LimitError, first, if the cost is past the limits,
/// and NoBoard if the settings leave no square.
Value compute(Overload overload, std::span<const std::int64_t> arguments, const Context& context,
              Cache& cache, const LocalRule* rule = nullptr);

/// Hands `use` the Call that compute would make. False, with no call, where it would be undefined.
bool with_call(Overload overload, std::span<const std::int64_t> arguments, const Context& context,
               Cache& cache, const std::function<void(const Call&)>& use);

/// The cost of compute on the graph, models aside.
Cost estimate(Overload overload, std::span<const std::int64_t> arguments, const Context& context,
              Cache& cache, const LocalRule* rule = nullptr);

}  // namespace knightgraph::detail
