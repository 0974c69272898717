// What the quantities in a formula are taken of.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/quantity/registry.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph {

/// With `symmetry`, things that a rotation or reflection of the board maps to one another count
/// once.
enum class UpTo { nothing, symmetry };

struct Context {
    Piece piece{};
    /// The wrap of every m x n board, and of `board` unless that has its own.
    Wrap wrap = Wrap::none;
    /// The board of a quantity whose m,n are left out, as in `wiener()`.
    std::optional<Board> board{};
    /// Options of the walk rule by name, such as {"visits", "2"}.
    std::map<std::string, std::string> walk{};
    Control control{};
    /// The cells that are squares, or empty for all: `triangle`, `hexagon`, or a condition on
    /// `column`, `row` and `layer`, and on the board's sides `rows` and `columns` (or `m` and `n`).
    std::string shape{};
    /// So many more squares are holes, drawn uniformly by `seed` after the shape is cut.
    std::int64_t holes = 0;
    std::int64_t seed = 0;
    UpTo up_to = UpTo::nothing;
    /// Above 1, every m x n board is a box of so many layers.
    std::int64_t layers = 1;
    /// The program's own quantities.
    Registry registry{};
};

}  // namespace knightgraph
