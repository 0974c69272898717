// A quantity is a named number of a graph. One entry here makes it work in every command.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/proof/model.hpp"
#include "knightgraph/quantity/cache.hpp"
#include "knightgraph/quantity/context.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

enum class ParameterKind {
    side,        ///< at least 1
    column,      ///< with the row that follows it, a square of the board
    row,         ///< always follows a column
    coordinate,  ///< any integer
    count,       ///< at least 0
};

struct Parameter {
    std::string name;
    ParameterKind kind = ParameterKind::count;
};

/// What a quantity is of, and so which parts of a context it takes. Any other part is refused.
enum class Subject {
    board,  ///< its first two parameters are m,n; takes the piece, the wrap and holes
    plane,  ///< takes the piece
    box,    ///< takes the piece
    walk,   ///< takes the piece and the walk options
};

enum class ResultKind { integer, rational, real };

/// An estimate, within a small factor. A step is about a nanosecond of one core.
struct Cost {
    double steps = 0;
    double bytes = 0;
    /// Work that the cache shares, so that a range of cases pays it once, for its largest case.
    double shared_steps = 0;
};

/// One case of a quantity. Its arguments are already known to suit their ParameterKind.
struct Call {
    const Context& context;
    /// Serves one `context.board` only: its keys do not tell two sets of holes apart.
    Cache& cache;
    /// Every parameter, m and n included.
    std::span<const std::int64_t> arguments;
    /// Whether m,n were left out, and so are those of `context.board`.
    bool of_given_board = false;

    std::int64_t operator[](std::size_t index) const { return arguments[index]; }
    const Piece& piece() const { return context.piece; }
    const Control& control() const { return context.control; }

    // The rest is for Subject::board.
    Board board() const;
    /// m*n, as a real so that estimates cannot overflow.
    double area() const;
    /// Whether the board has neither wrap nor holes.
    bool is_plain() const;
    /// A cache key for `what` on this board with this piece.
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
    Cost (*definition_cost)(const Call&) = nullptr;
    /// Optional: quicker, but still a computation on the graph. Tests hold it to the definition.
    std::function<Value(const Call&)> fast{};
    Cost (*fast_cost)(const Call&) = nullptr;
    Model model = Model::none;

    /// `edges(m,n)`.
    std::string signature() const;
};

/// The parameters m,n followed by `rest`.
std::vector<Parameter> board_parameters(std::vector<Parameter> rest = {});

/// A quantity as a formula calls it.
struct Overload {
    const Quantity* quantity = nullptr;
    bool of_given_board = false;
};

/// Every quantity, in the order of the help.
std::span<const Quantity> registry();

/// The quantity `name` (in lower case) with that many arguments. Where the context has a board, a
/// reading that leaves m,n out wins. Throws InputError if none fits, or if it refuses the context.
Overload resolve(std::string_view name, std::size_t arity, const Context& context);

/// The value by `context.control.method`, with `arguments` as the formula has them. Undefined for
/// an argument outside its ParameterKind. Throws LimitError, first, if the cost is past the limits.
Value compute(Overload overload, std::span<const std::int64_t> arguments, const Context& context,
              Cache& cache);

/// The cost of compute on the graph, models aside.
Cost estimate(Overload overload, std::span<const std::int64_t> arguments, const Context& context,
              Cache& cache);

}  // namespace knightgraph::detail
