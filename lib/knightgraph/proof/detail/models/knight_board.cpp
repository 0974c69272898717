// Distances on a finite board: the knight's formulas where both sides are at least 5, and for any
// piece the table of a strip.
#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/distance/plane.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/strip.hpp"
#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail::proof {
namespace {

using OnStrip = Cases (*)(const CallSite&, const StripView&, const Region&);

class KnightBoardModel : public Model {
public:
    /// Null for a quantity that strips do not give.
    explicit KnightBoardModel(OnStrip on_strip) : on_strip_(on_strip) {}

    std::string objection(const Scene& scene) const override {
        return Coverage{.any_jumps = true}.objection(scene);
    }

    Cases expand(const CallSite& site, const Region& region) const override {
        const Step elsewhere = [&](const Case& c) {
            const std::string reason =
                fmt::format("{} has a model only for the knight where both sides are at least {}{}",
                            site.name(), least_modelled_side,
                            on_strip_ == nullptr ? "" : ", and where one side is fixed and short");
            return on_strip_ == nullptr
                       ? site.on_graph(c.region, reason)
                       : on_strips(site, c.region, reason,
                                   [&](const StripView& strip, const Region& part) {
                                       return on_strip_(site, strip, part);
                                   });
        };
        if (!site.piece().is_knight()) {
            return elsewhere({region});
        }
        const auto& sides = site.arguments();
        return branch(
            all_nonnegative({sides[0] - least_modelled_side, sides[1] - least_modelled_side},
                            region),
            [&](const Case& c) { return on_large_board(site, c.region); }, elsewhere);
    }

    std::optional<Value> value(const Piece& piece, Arguments arguments, double rival_steps,
                               const Control& control) const override {
        return !piece.is_knight() || std::min(arguments[0], arguments[1]) < least_modelled_side
                   ? std::nullopt
                   : large_value(arguments, rival_steps, control);
    }

private:
    virtual Cases on_large_board(const CallSite& site, const Region& region) const = 0;
    virtual std::optional<Value> large_value(Arguments arguments, double rival_steps,
                                             const Control& control) const = 0;

    OnStrip on_strip_;
};

/// A quantity that is one of the formulas. `quick` is the same in machine integers.
class FormulaModel : public KnightBoardModel {
public:
    FormulaModel(std::string_view name, OnStrip on_strip, Wide (*quick)(Arguments))
        : KnightBoardModel(on_strip), name_(name), quick_(quick) {}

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

Cases strip_mean(const CallSite& site, const StripView& strip, const Region& region) {
    const Polynomial area = strip.length * Integer(strip.rows);
    return branch(
        is_nonnegative(area - 2, region),
        [&](const Case& c) {
            return then(strip_wiener(site, strip, c.region), [&](const Case& total) {
                return known(total.region, total.value, binomial(area, 2));
            });
        },
        [&](const Case& c) { return site.on_graph(c.region, "the board has no pair"); });
}

/// The sum of the distances, or their mean.
class WienerModel : public KnightBoardModel {
public:
    explicit WienerModel(bool is_mean)
        : KnightBoardModel(is_mean ? strip_mean : strip_wiener), is_mean_(is_mean) {}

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
            step.lemma = {
                "For `m >= 5` and `n >= 5`, the sum of the knight's distances over all pairs is",
                "$ 8 + " + pairs,
                "This is a polynomial on each of finitely many sets that linear inequalities and "
                "congruences define, and those polynomials can be computed. The mean distance is "
                "the sum over `binomial(m*n,2)`."};
            step.argument = {
                "The offsets (`a`,`b`) and (`a`,`-b`) each join `(n-a)*(m-b)` pairs of squares, "
                "and are one offset if `a` or `b` is 0. Each of the four pairs of a corner and its "
                "diagonal neighbour is 2 further apart than on the plane. The term is a polynomial "
                "on each of finitely many polygons and residue classes, so the computer summed it "
                "exactly, by telescoping in `b` and then in `a`."};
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
    return with_torus_distance(
        std::make_shared<FormulaModel>("board", strip_distance, board_distance));
}

SharedModel eccentricity_model() {
    return with_torus_diameter(
        std::make_shared<FormulaModel>("eccentricity", nullptr, [](Arguments a) {
            return farthest(std::max(a[2], a[1] - 1 - a[2]), std::max(a[3], a[0] - 1 - a[3]));
        }));
}

SharedModel diameter_model() {
    return with_torus_diameter(with_leaper_diameter(std::make_shared<FormulaModel>(
        "diameter", strip_diameter, [](Arguments a) { return farthest(a[1] - 1, a[0] - 1); })));
}

SharedModel radius_model() {
    return with_torus_diameter(std::make_shared<FormulaModel>(
        "radius", nullptr, [](Arguments a) { return farthest(a[1] / 2, a[0] / 2); }));
}

SharedModel components_model() {
    return std::make_shared<FormulaModel>("components", strip_components,
                                          [](Arguments) { return Wide{1}; });
}

SharedModel wiener_model() { return std::make_shared<WienerModel>(false); }
SharedModel mean_distance_model() { return std::make_shared<WienerModel>(true); }

}  // namespace knightgraph::detail::proof
