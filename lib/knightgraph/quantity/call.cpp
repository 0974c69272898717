// The board of a call, and what can be said of it without making it.
#include <fmt/format.h>

#include "knightgraph/quantity/quantity.hpp"
#include "knightgraph/quantity/shape.hpp"

namespace knightgraph::detail {

Board Call::board() const {
    if (made_board) {
        return *made_board;
    }
    Board board = of_given_board ? context.board->with_wrap(wrap())
                                 : Board(arguments[0] / context.layers, arguments[1], wrap());
    if (!context.shape.empty() || context.layers != 1) {
        const auto name = fmt::format("shape|{}{}|{}|{}", of_given_board ? "#" : "", board.name(),
                                      context.layers, context.shape);
        constexpr double bytes_per_cell = 1.5 / 8;
        board = *cache.get(name, area() * bytes_per_cell, [&] { return shaped(board, context); });
    }
    made_board = punched(board, context);
    return *made_board;
}

std::function<bool(Square)> Call::plane_shape() const {
    if (context.shape.empty()) {
        return {};
    }
    return *cache.get("plane shape|" + context.shape, 0,
                      [&] { return detail::plane_shape(context); });
}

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

bool Call::is_plain() const {
    return piece().is_leaper() && wrap() == Wrap::none && !has_holes() && context.layers == 1 &&
           (!of_given_board || context.board->is_plain());
}

std::string Call::key(std::string_view what) const {
    return fmt::format("{}|{}x{}x{}|{}{}|{}|{} {}|{}|{}|{}", what, arguments[0], arguments[1],
                       context.layers, static_cast<int>(wrap()), of_given_board ? "#" : "",
                       context.shape, context.holes, context.seed, piece().name(),
                       is_up_to_symmetry(), rule != nullptr ? rule->key : "");
}

}  // namespace knightgraph::detail
