// A program's own quantities. One that is added here works in formulas as the built-in ones do:
// on every board and piece, in evaluate, tabulate, check and guess.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph {

namespace detail {
struct Quantity;
}

/// In rising order: each kind holds the values of those before it.
enum class ResultKind { integer, rational, real };

/// Copies are cheap, and adding to one leaves the others as they were.
class Registry {
public:
    /// What a quantity is asked about.
    struct Case {
        const Board& board;  ///< with the wrap, shape and holes of the formula's settings
        const Piece& piece;
        std::span<const std::int64_t> arguments;  ///< those after m,n
        const Control& control;
    };

    /// The quantity `name(m,n,parameters...)`, whose m,n may be left out where a board is given.
    struct Entry {
        std::string name;  ///< matched in any letter case; it hides a built-in of that name
        /// Each takes any integer, except that `x` then `y`, or `u` then `v`, are a square of the
        /// board: off the board the quantity is undefined, and `definition` is not called.
        std::vector<std::string> parameters{};
        /// A value of a wider kind than this is an error.
        ResultKind result = ResultKind::integer;
        std::string help{};
        /// Called from several threads at once, unless `control.threads` is 1. What it throws is
        /// passed on.
        std::function<Value(const Case&)> definition{};
        /// Optional. It chooses default ranges, and refuses a case past the limits before it
        /// starts. Without it, a case is taken to cost a search from every square.
        std::function<Cost(const Case&)> cost{};
    };

    /// Replaces an earlier entry with the same name and number of parameters. Throws InputError
    /// for no definition, a bad name, or one on which sums over the graph rest: `squares`,
    /// `degree`, `distance` and `eccentricity`.
    Registry& add(const Entry& entry);

    /// The entries as the library holds them, in the order in which they were added.
    std::span<const std::shared_ptr<const detail::Quantity>> entries() const { return entries_; }

private:
    std::vector<std::shared_ptr<const detail::Quantity>> entries_;
};

}  // namespace knightgraph
