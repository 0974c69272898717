// A model is what `prove` knows of a quantity for every size at once. Each kind is one file in
// detail/models/, and a quantity's entry names its own; nothing else ties the two.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/proof/models.hpp"

namespace knightgraph::detail::proof {

struct Case;
struct Scene;
struct SequenceTerm;
class CallSite;
class Region;

using Arguments = std::span<const std::int64_t>;

class Model {
public:
    virtual ~Model() = default;

    /// Why the model does not cover the scene; empty if it does. Unless a model says more, it
    /// covers leapers with all eight symmetries, on full boards that do not wrap.
    virtual std::string objection(const Scene& scene) const;

    /// Cases that partition a region on which the arguments suit their parameters. The model
    /// records what it uses in the site's account, and leaves the rest to `site.on_graph`.
    virtual std::vector<Case> expand(const CallSite& site, const Region& region) const = 0;

    /// Optional: as model_value, for a piece to which there is no objection.
    virtual std::optional<Value> value(const Piece& /*piece*/, Arguments /*arguments*/,
                                       double /*rival_steps*/, const Control& /*control*/) const {
        return std::nullopt;
    }

    /// Optional: the call as a term of a Sequence, unless its step has an obstacle.
    virtual std::optional<SequenceTerm> as_sequence(const CallSite& site,
                                                    const Region& region) const;

    /// Optional: the quantity for the leap a,b on a bare board, as a formula in its parameters.
    virtual std::string for_any_leap() const { return {}; }

    /// Optional: which of the knight's formulas gives the quantity, for SMT-LIB.
    virtual std::string_view formula_name(std::size_t /*arguments*/) const { return {}; }
};

}  // namespace knightgraph::detail::proof
