// The knight's distances on a board whose sides are at least 5, from ../knight_formulas.hpp.
#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/distance/plane.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail::proof {
namespace {

class KnightBoardModel : public Model {
public:
    std::string objection(const Scene& scene) const override {
        return scene.piece.is_knight()
                   ? Model::objection(scene)
                   : "distances on a finite board have a model only for the knight";
    }

    Cases expand(const CallSite& site, const Region& region) const override {
        const auto& sides = site.arguments();
        return branch(
            all_nonnegative({sides[0] - least_modelled_side, sides[1] - least_modelled_side},
                            region),
            [&](const Case& c) { return on_large_board(site, c.region); },
            [&](const Case& c) {
                return site.on_graph(c.region, fmt::format("distances on a board have a model only "
                                                           "where both sides are at least {}",
                                                           least_modelled_side));
            });
    }

    std::optional<Value> value(const Piece& /*piece*/, Arguments arguments, double rival_steps,
                               const Control& control) const override {
        return std::min(arguments[0], arguments[1]) < least_modelled_side
                   ? std::nullopt
                   : large_value(arguments, rival_steps, control);
    }

private:
    virtual Cases on_large_board(const CallSite& site, const Region& region) const = 0;
    virtual std::optional<Value> large_value(Arguments arguments, double rival_steps,
                                             const Control& control) const = 0;
};

/// A quantity that is one of the formulas. `quick` is the same in machine integers.
class FormulaModel : public KnightBoardModel {
public:
    FormulaModel(std::string_view name, Wide (*quick)(Arguments)) : name_(name), quick_(quick) {}

    std::string_view formula_name(std::size_t arguments) const override {
        return name_ == "board" && arguments == 4 ? "from_corner" : name_;
    }

private:
    Cases on_large_board(const CallSite& site, const Region& region) const override {
        return use_knight_formula(formula_name(site.arguments().size()), site, region);
    }

    std::optional<Value> large_value(Arguments arguments, double /*rival_steps*/,
                                     const Control& /*control*/) const override {
        // Between squares of a board whose sides fit 64 bits, so does the distance.
        return Value(static_cast<std::int64_t>(quick_(arguments)));
    }

    std::string_view name_;
    Wide (*quick_)(Arguments);
};

Wide farthest(std::int64_t x, std::int64_t y) {
    return std::max(
        {Wide{4}, knight_moves({x, y}), knight_moves({x - 1, y}), knight_moves({x, y - 1})});
}

Wide board_distance(Arguments a) {
    const auto is_corner = [&a](Square s) {
        return (s.x == 0 || s.x == a[1] - 1) && (s.y == 0 || s.y == a[0] - 1);
    };
    const Square from = a.size() == 6 ? Square{a[2], a[3]} : Square{};
    const Square to{a[a.size() - 2], a.back()};
    const Offset offset = offset_between(from, to);
    const bool cornered =
        magnitude(offset.x) == 1 && magnitude(offset.y) == 1 && (is_corner(from) || is_corner(to));
    return cornered ? 4 : knight_moves(offset);
}

/// The sum of the distances, or their mean.
class WienerModel : public KnightBoardModel {
public:
    explicit WienerModel(bool is_mean) : is_mean_(is_mean) {}

private:
    static constexpr const char* statement = "the knight's Wiener index for m,n >= 5";
    static constexpr double derivation_steps = 1e8;

    // An offset (a,b) joins (n-a)(m-b) pairs, and its mirror image as many again unless it lies on
    // an axis. Each of the four cornered pairs is 2 further apart than on the plane.
    static SharedDerivation derive(const Control& control) {
        return memoised("summation", statement, [&control](Derivation& step) {
            const std::string pairs =
                "sum(sum(if(a = 0 or b = 0, 1, 2)*(n-a)*(m-b)*plane(a,b), b=0..m-1), a=0..n-1)";
            const Integer least = least_modelled_side;
            const auto boards =
                Region::everything(2, control)
                    .where({}, {Linear::variable(0) - least, Linear::variable(1) - least});
            step.value =
                Expander().derive(parse_model_formula(pairs), frame_of({"m", "n"}), *boards).value;
            step.value.add(8, {});
            step.tables = {{"the sum", {"formula"}, {{pairs + " + 8"}}}};
        });
    }

    Polynomial divisor(const Polynomial& area) const { return is_mean_ ? binomial(area, 2) : 1; }

    Cases on_large_board(const CallSite& site, const Region& region) const override {
        const auto& sides = site.arguments();
        site.account().rely_on(establish(Theorem::board, region.control()));
        return then(
            site.account().rely_on(derive(region.control())).expand(sides, region),
            [&](const Case& c) { return known(c.region, c.value, divisor(sides[0] * sides[1])); });
    }

    std::optional<Value> large_value(Arguments sides, double rival_steps,
                                     const Control& control) const override {
        if (rival_steps < derivation_steps && !is_derived(statement)) {
            return std::nullopt;
        }
        return Value(value_at(derive(control), sides).to_rational() /
                     divisor(Integer(Integer(sides[0]) * sides[1])).constant());
    }

    bool is_mean_;
};

}  // namespace

SharedModel board_distance_model() {
    return std::make_shared<FormulaModel>("board", board_distance);
}

SharedModel eccentricity_model() {
    return std::make_shared<FormulaModel>("eccentricity", [](Arguments a) {
        return farthest(std::max(a[2], a[1] - 1 - a[2]), std::max(a[3], a[0] - 1 - a[3]));
    });
}

SharedModel diameter_model() {
    return std::make_shared<FormulaModel>("diameter",
                                          [](Arguments a) { return farthest(a[1] - 1, a[0] - 1); });
}

SharedModel radius_model() {
    return std::make_shared<FormulaModel>("radius",
                                          [](Arguments a) { return farthest(a[1] / 2, a[0] / 2); });
}

SharedModel components_model() {
    return std::make_shared<FormulaModel>("components", [](Arguments) { return Wide{1}; });
}

SharedModel wiener_model() { return std::make_shared<WienerModel>(false); }
SharedModel mean_distance_model() { return std::make_shared<WienerModel>(true); }

}  // namespace knightgraph::detail::proof
