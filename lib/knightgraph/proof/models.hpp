// The models that a quantity's entry may name, as in `.model = proof::edges_model()`.
// model.hpp says what a model is.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "knightgraph/board/piece.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph::detail::proof {

class Model;
using SharedModel = std::shared_ptr<const Model>;

// Counts of patterns.
SharedModel squares_model();
SharedModel edges_model();
SharedModel degree_model();
SharedModel degree_count_model();
SharedModel cycles_model();
SharedModel paths_model();
SharedModel walks_model();
SharedModel closed_walks_model();
SharedModel placements_model();

// Distances on the infinite board.
SharedModel plane_distance_model();
SharedModel sphere_model();
SharedModel ball_model();

// Distances on a finite board.
SharedModel board_distance_model();  ///< of (m,n,x,y) or (m,n,x,y,u,v)
SharedModel eccentricity_model();
SharedModel diameter_model();
SharedModel radius_model();
SharedModel wiener_model();
SharedModel mean_distance_model();
SharedModel components_model();

/// The model's value on a full, unwrapped board. Empty where it does not cover the piece or the
/// arguments, or where deriving it would cost more than the `rival_steps` that the graph needs.
std::optional<Value> model_value(const SharedModel& model, const Piece& piece,
                                 std::span<const std::int64_t> arguments, double rival_steps,
                                 const Control& control);

}  // namespace knightgraph::detail::proof
