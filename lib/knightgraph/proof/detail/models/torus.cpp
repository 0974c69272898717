// The knight's distances on a torus: the least over four images in the plane.
#include <fmt/format.h>

#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/proof/detail/sign.hpp"

namespace knightgraph::detail::proof {
namespace {

class TorusModel : public Model {
public:
    TorusModel(SharedModel flat, bool is_greatest)
        : flat_(std::move(flat)), is_greatest_(is_greatest) {}

    std::string objection(const Scene& scene) const override {
        return scene.wrap == Wrap::torus && scene.piece.is_knight()
                   ? Coverage{.wraps = true}.objection(scene)
                   : flat_->objection(scene);
    }

    Cases expand(const CallSite& site, const Region& region) const override {
        if (site.scene().wrap == Wrap::none) {
            return flat_->expand(site, region);
        }
        std::vector<Polynomial> arguments = site.arguments();
        const Polynomial m = arguments[0];
        const Polynomial n = arguments[1];
        if (arguments.size() == 4 && !is_greatest_) {
            arguments.resize(6);  // from x,y to 0,0
        }
        const Step by_formula = [&](const Case& c) {
            site.account().rely_on(establish(Theorem::torus, c.region.control()));
            return is_greatest_ ? expand_knight_formula("torus_diameter", {&n, 1}, c.region)
                                : expand_knight_formula("torus_distance", arguments, c.region);
        };
        const auto bounds = is_greatest_ ? std::vector{m - n, n - m, n - least_square_torus}
                                         : std::vector{m - least_torus_side, n - least_torus_side};
        return branch(all_nonnegative(bounds, region), by_formula, [&](const Case& c) {
            return site.on_graph(
                c.region,
                fmt::format("on a torus, {} has a model only where both sides are {}at least {}",
                            site.name(), is_greatest_ ? "equal and " : "",
                            is_greatest_ ? least_square_torus : least_torus_side));
        });
    }

    std::optional<Value> value(const Piece& piece, Arguments arguments, double rival_steps,
                               const Control& control) const override {
        return flat_->value(piece, arguments, rival_steps, control);
    }

    std::string_view formula_name(std::size_t arguments) const override {
        return flat_->formula_name(arguments);
    }

private:
    SharedModel flat_;
    bool is_greatest_;
};

}  // namespace

SharedModel with_torus_distance(SharedModel flat) {
    return std::make_shared<TorusModel>(std::move(flat), false);
}
SharedModel with_torus_diameter(SharedModel flat) {
    return std::make_shared<TorusModel>(std::move(flat), true);
}

}  // namespace knightgraph::detail::proof
