// The models from which `prove` reasons. A quantity names its model; nothing else ties the two.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "knightgraph/board/piece.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

/// Models describe full, unwrapped boards and the infinite board.
enum class Model {
    none,
    edges,           ///< (m,n)
    degree_count,    ///< (m,n,d)
    cycles,          ///< (m,n,k)
    paths,           ///< (m,n,k)
    closed_walks,    ///< (m,n,k)
    degree,          ///< (m,n,x,y)
    plane_distance,  ///< (x,y)
    board_distance,  ///< (m,n,x,y) or (m,n,x,y,u,v)
    sphere,          ///< (k)
    ball,            ///< (k)
    wiener,          ///< (m,n)
    diameter,        ///< (m,n)
    squares,         ///< (m,n)
    placements,      ///< (m,n,k)
    components,      ///< (m,n)
    mean_distance,   ///< (m,n)
    eccentricity,    ///< (m,n,x,y)
    radius,          ///< (m,n)
};

/// The value from a proved model. Empty where the model does not cover the piece or the arguments,
/// or where deriving it would cost more than the `rival_steps` that the graph needs.
std::optional<Value> model_value(Model model, const Piece& piece,
                                 std::span<const std::int64_t> arguments, double rival_steps,
                                 const Control& control);

}  // namespace knightgraph::detail
