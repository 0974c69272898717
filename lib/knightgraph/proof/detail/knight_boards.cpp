// The knight's distances on boards, cylinders and tori that are not narrow, from its formulas.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "knightgraph/distance/plane.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/proof/detail/metrics.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail::proof {
namespace {

/// What holds under one Wrap.
struct KnightSurface {
    std::string_view name;
    int least_rows;
    int least_columns;
    /// The Wiener index, as a term to be summed over the offsets a,b; and what that lacks.
    std::string_view term;
    int extra;
    std::string_view why;
};

const KnightSurface& surface_of(Wrap wrap) {
    static constexpr std::array<KnightSurface, 3> surfaces{
        {{"board", least_modelled_side, least_modelled_side,
          "if(a = 0 or b = 0, 1, 2)*(n-a)*(m-b)*plane(a,b)", 8,
          "The offsets (`a`,`b`) and (`a`,`-b`) each join `(n-a)*(m-b)` pairs of squares, and are "
          "one offset if `a` or `b` is 0. Each of the four pairs of a corner and its diagonal "
          "neighbour is 2 further apart than on the plane."},
         {"cylinder", least_modelled_side, least_wrapped_side,
          "if(b = 0, m/2, m-b)*n*around(n,a,b)", 0,
          "Going `a` columns round and `b` rows up joins `(m-b)*n` pairs of squares, and meets "
          "each pair twice if `b` is 0."},
         {"torus", least_wrapped_side, least_wrapped_side, "m*n/2*torus(m,n,a,b)", 0,
          "Each offset (`a`,`b`) leads from each of the `m*n` squares, which meets each pair "
          "twice."}}};
    return surfaces.at(static_cast<std::size_t>(wrap));
}

std::string wiener_statement(Wrap wrap, bool is_square) {
    return fmt::format("the knight's Wiener index on a {}{}", is_square ? "square " : "",
                       surface_of(wrap).name);
}

/// As a function of m and n, or of n alone, which is far quicker to derive.
SharedDerivation derive_knight_wiener(Wrap wrap, bool is_square, const Control& control) {
    return memoised("summation", wiener_statement(wrap, is_square), [&](Derivation& step) {
        const KnightSurface& surface = surface_of(wrap);
        const std::string pairs = fmt::format("sum(sum({}, b=0..m-1), a=0..n-1)", surface.term);
        const Linear rows = Linear::variable(0);
        const Linear columns = Linear::variable(is_square ? 0 : 1);
        const auto boards = Region::everything(is_square ? 1 : 2, control)
                                .where({}, {rows - Integer(surface.least_rows),
                                            columns - Integer(surface.least_columns)});
        const Frame frame{{"m", Polynomial(rows)}, {"n", Polynomial(columns)}};
        step.value = Expander().derive(parse_model_formula(pairs), frame, boards.value()).value;
        step.value.add(surface.extra, {});
        const std::string whole =
            surface.extra == 0 ? pairs : fmt::format("{} + {}", surface.extra, pairs);
        step.tables = {{"the sum", {"formula"}, {{whole}}}};
        step.lemma = {
            fmt::format("For `m >= {}` and `n >= {}`, the sum of the knight's distances over all "
                        "pairs of squares of the {} is",
                        surface.least_rows, surface.least_columns, surface.name),
            "$ " + whole,
            "This is a polynomial on each of finitely many sets that linear inequalities and "
            "congruences define, and those polynomials can be computed. The mean distance is "
            "the sum over `binomial(m*n,2)`."};
        step.argument = {fmt::format(
            "{} The term is a polynomial on each of finitely many polygons and residue classes, so "
            "the computer summed it exactly, by telescoping in `b` and then in `a`.",
            surface.why)};
    });
}

Cases knight_wiener(const CallSite& site, const Region& region) {
    const Wrap wrap = site.scene().wrap;
    const std::span sides = std::span(site.arguments()).first(2);
    const bool is_square =
        wrap != Wrap::none && region.lattice().reduced(sides[0] - sides[1]).is_zero();
    // These sums take seconds. A ring or the graph does better, and a torus has too many cases.
    const auto is_bounded = [&region](const Polynomial& side) {
        return pinned(side, region, "").front().status == Status::known;
    };
    if (wrap != Wrap::none &&
        (std::ranges::any_of(sides, is_bounded) || (wrap == Wrap::torus && !is_square))) {
        return unknown(region, site.name() +
                                   " has a model on a torus only where the sides are equal, and on "
                                   "a wrapped board with a fixed side only where that is short");
    }
    site.account().rely_on(
        establish(wrap == Wrap::none ? Theorem::board : Theorem::wraps, region.control()));
    return site.account()
        .rely_on(derive_knight_wiener(wrap, is_square, region.control()))
        .expand(sides.first(is_square ? 1 : 2), region);
}

Cases on_knight_wrap(Metric metric, const CallSite& site, const Region& region) {
    site.account().rely_on(establish(Theorem::wraps, region.control()));
    const bool is_torus = site.scene().wrap == Wrap::torus;
    std::vector<Polynomial> arguments = site.arguments();
    if (metric == Metric::components) {
        return known(region, 1);
    }
    if (metric == Metric::distance) {
        arguments.resize(6);  // from x,y to 0,0, if it names one square
        return expand_knight_formula(is_torus ? "torus_distance" : "cylinder_distance", arguments,
                                     region);
    }
    const std::string_view name = is_torus                     ? "torus_diameter"
                                  : metric == Metric::diameter ? "cylinder_diameter"
                                  : metric == Metric::radius   ? "cylinder_radius"
                                                               : "cylinder_eccentricity";
    arguments.resize(knight_formula(name).parameters.size());
    return branch(
        is_nonnegative(arguments[0] + arguments[1] - least_wrapped_sides, region),
        [&](const Case& c) { return expand_knight_formula(name, arguments, c.region); },
        [](const Case& c) { return unknown(c.region, "the board is small"); });
}

Wide farthest_in_box(std::int64_t x, std::int64_t y) {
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

/// The formulas in machine integers.
Wide quick_metric(Metric metric, Arguments a) {
    switch (metric) {
        case Metric::distance:
            return board_distance(a);
        case Metric::eccentricity:
            return farthest_in_box(std::max(a[2], a[1] - 1 - a[2]),
                                   std::max(a[3], a[0] - 1 - a[3]));
        case Metric::diameter:
            return farthest_in_box(a[1] - 1, a[0] - 1);
        case Metric::radius:
            return farthest_in_box(a[1] / 2, a[0] / 2);
        default:
            return 1;
    }
}

}  // namespace

std::string_view knight_board_formula(Metric metric, std::size_t arguments) {
    constexpr std::array<std::string_view, 6> names{"board", "eccentricity", "diameter", "radius",
                                                    "",      "components"};
    return metric == Metric::distance && arguments == 4
               ? "from_corner"
               : names.at(static_cast<std::size_t>(metric));
}

Cases on_knight_board(Metric metric, const CallSite& site, const Region& region) {
    const KnightSurface& surface = surface_of(site.scene().wrap);
    const auto& arguments = site.arguments();
    const Step by_formula = [&](const Case& c) {
        if (metric == Metric::wiener) {
            return knight_wiener(site, c.region);
        }
        return site.scene().wrap == Wrap::none
                   ? use_knight_formula(knight_board_formula(metric, arguments.size()), site,
                                        c.region)
                   : on_knight_wrap(metric, site, c.region);
    };
    return branch(
        all_nonnegative({arguments[0] - surface.least_rows, arguments[1] - surface.least_columns},
                        region),
        by_formula, [](const Case& c) { return unknown(c.region, "the board is narrow"); });
}

std::optional<Value> knight_board_value(Metric metric, Arguments arguments, double rival_steps,
                                        const Control& control) {
    constexpr double derivation_steps = 1e8;
    if (std::min(arguments[0], arguments[1]) < least_modelled_side) {
        return std::nullopt;
    }
    if (metric != Metric::wiener) {
        // Between squares of a board whose sides fit 64 bits, so does the distance.
        return Value(static_cast<std::int64_t>(quick_metric(metric, arguments)));
    }
    if (rival_steps < derivation_steps && !is_derived(wiener_statement(Wrap::none, false))) {
        return std::nullopt;
    }
    return value_at(derive_knight_wiener(Wrap::none, false, control), arguments);
}

}  // namespace knightgraph::detail::proof
