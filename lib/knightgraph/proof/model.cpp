#include "knightgraph/proof/model.hpp"

#include "knightgraph/proof/call_site.hpp"

namespace knightgraph::detail::proof {

std::string Coverage::objection(const Scene& scene) const {
    if (!scene.oddity.empty()) {
        return "no model covers " + scene.oddity;
    }
    const bool has_shape = !scene.shape.name.empty();
    if (has_shape && !shapes) {
        return "its model does not cover a shape";
    }
    if (scene.wrap != Wrap::none &&
        (!wraps || has_shape || !Board(1, 1, scene.wrap).is_lattice())) {
        return "its model does not cover a wrapped board";
    }
    if (scene.piece.is_rider() || !(scene.piece.is_leaper() || any_jumps)) {
        return "its model does not cover the piece " + scene.piece.name();
    }
    return {};
}

std::string Model::objection(const Scene& scene) const { return Coverage().objection(scene); }

std::optional<SequenceTerm> Model::as_sequence(const CallSite& /*site*/,
                                               const Region& /*region*/) const {
    return std::nullopt;
}

std::optional<Value> model_value(const SharedModel& model, const Piece& piece, Arguments arguments,
                                 double rival_steps, const Control& control) {
    return model && model->objection({piece}).empty()
               ? model->value(piece, arguments, rival_steps, control)
               : std::nullopt;
}

}  // namespace knightgraph::detail::proof
