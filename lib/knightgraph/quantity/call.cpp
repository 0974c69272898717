// The board of a call: the one place where the settings of a context are applied to it.
#include <fmt/format.h>

#include "knightgraph/quantity/quantity.hpp"

namespace knightgraph::detail {

Board Call::board() const {
    if (!made_board) {
        made_board = of_given_board ? context.board->with_wrap(wrap())
                                    : Board(arguments[0], arguments[1], wrap());
    }
    return *made_board;
}

std::function<bool(Square)> Call::plane_shape() const { return {}; }

double Call::area() const {
    return static_cast<double>(arguments[0]) * static_cast<double>(arguments[1]);
}

Wrap Call::wrap() const {
    const bool has_own = of_given_board && context.board->wrap() != Wrap::none;
    return has_own ? context.board->wrap() : context.wrap;
}

bool Call::has_holes() const {
    return (of_given_board && context.board->has_holes()) || !context.shape.empty() ||
           context.holes > 0;
}

bool Call::is_plain() const { return wrap() == Wrap::none && !has_holes() && context.layers == 1; }

std::string Call::key(std::string_view what) const {
    return fmt::format("{}|{}x{}x{}|{}{}|{}|{} {}|{}|{}|{}", what, arguments[0], arguments[1],
                       context.layers, static_cast<int>(wrap()), of_given_board ? "#" : "",
                       context.shape, context.holes, context.seed, piece().name(),
                       is_up_to_symmetry(), rule != nullptr ? rule->key : "");
}

}  // namespace knightgraph::detail
