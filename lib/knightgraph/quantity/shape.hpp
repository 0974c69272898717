// What the layers, shape and holes of a context make of a board. Every command and every quantity
// gets its board here, so that they all mean the same one.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/quantity/context.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {

/// Settings that leave no board, such as a shape with no squares. Where the board varies over a
/// range such a case is undefined, since the cases beside it may well have one.
class NoBoard : public InputError {
public:
    using InputError::InputError;
};

/// A shape as an option gives it, where m and n are the board's sides, as a setting of a claim,
/// where they are `rows` and `columns`.
Setting parse_shape(std::string_view text, const Scope& scope = {});

/// `bare` in the context's layers, cut to its shape. Throws NoBoard if no square is left.
Board shaped(const Board& bare, const Context& context);

/// `board` with the context's random holes. Throws NoBoard if no square would be left.
Board punched(const Board& board, const Context& context);

/// Which cells of the infinite board are squares; empty if all are.
std::function<bool(Square)> plane_shape(const Context& context);

}  // namespace knightgraph::detail
