// The models of the quantities that count patterns: see ../patterns.hpp.
#include "knightgraph/proof/detail/patterns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/call_site.hpp"
#include "knightgraph/proof/detail/clusters.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/summation.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail::proof {
namespace {

/// A search for patterns that takes longer than this must be cheaper than the graph to be used.
constexpr double quick_search_steps = 1e7;

constexpr Coverage pattern_coverage{.any_jumps = true, .wraps = true, .shapes = true};

/// The leap a,b has 8 moves, but 4 if this is 2.
constexpr std::string_view leap_repeats = "if(a = 0 or b = 0 or a = b, 2, 1)";

/// The degree of x,y for the leap a,b.
std::string leap_degree() {
    std::string text = "0";
    for (const char* steps :
         {"(0 <= x{0}a < n and 0 <= y{1}b < m)", "(0 <= x{0}b < n and 0 <= y{1}a < m)"}) {
        for (const std::string_view signs : {"++", "+-", "-+", "--"}) {
            text += " + " + fmt::format(fmt::runtime(steps), signs[0], signs[1]);
        }
    }
    return fmt::format("({})/{}", text, leap_repeats);
}

std::string count_statement(const PatternKind& kind, const Scene& scene, std::int64_t size) {
    return fmt::format("the number of {} of the piece {} on the m x n board{}{}",
                       fmt::format(fmt::runtime(kind.name), size), scene.piece.name(),
                       scene.shape.name.empty() ? "" : ", cut to ", scene.shape.name);
}

/// For each m,n, the places of the corner of a pattern's box at which it lies within a polygon.
std::optional<Region> places_of(const PatternExtent& extent, const Polygon& shape,
                                const Control& control) {
    const Linear x = Linear::variable(2);
    const Linear y = Linear::variable(3);
    std::vector<Linear> bounds{x, y, opposite(y + Integer(extent[0]) - Linear::variable(0)),
                               opposite(x + Integer(extent[1]) - Linear::variable(1))};
    for (std::size_t i = 0; i < shape.borders.size(); ++i) {
        bounds.push_back(shape.borders[i] + Integer(extent[2 + i]));
    }
    return Region::everything(4, control).where(shape.sides, bounds);
}

/// The words of a count whose table is made.
void argue_count(const PatternKind& kind, const Scene& scene, Derivation& step) {
    constexpr std::size_t max_shown_terms = 6;
    const auto& rows = step.tables[0].rows;
    Rational total;
    std::string formula;
    for (const auto& row : rows) {
        total += Rational(row[0]);
        formula += fmt::format("{}{}*max(m-{},0)*max(n-{},0)", formula.empty() ? "" : " + ",
                               row[0][0] == '-' ? "(" + row[0] + ")" : row[0], row[1], row[2]);
    }
    const std::string opening =
        fmt::format("For `m >= 1` and `n >= 1`, the number of {} on the `m` by `n` board{}",
                    fmt::format(fmt::runtime(kind.name), step.size),
                    scene.piece.is_knight() ? "" : ", for the piece " + scene.piece.name() + ",");
    step.argument = {fmt::format(fmt::runtime(kind.argument), step.size, total.str())};
    if (!scene.shape.borders.empty()) {
        step.lemma = {
            opening +
            " within the shape is the sum, over the table below, of the count times the number of "
            "places for such a pattern. It is a polynomial on each of finitely many sets that "
            "linear inequalities and congruences define, and those polynomials can be computed."};
        step.argument.insert(
            step.argument.end(),
            {"The shape is convex, so a pattern lies in it if, for each border, the square that is "
             "furthest out does. Say that the pattern's rows differ by up to `h` and its columns "
             "by up to `w`. For a border with the inward normal (`a`,`b`), the table gives the "
             "least of `a*x + b*y` over its squares, measured from the low corner of its box.",
             "@table patterns by extent",
             "So the places of a pattern are the integer points of a polygon whose sides are "
             "linear in `m` and `n`. The computer counted them for all sizes at once, by summing "
             "over columns and then over rows."});
        return;
    }
    step.lemma =
        rows.size() <= max_shown_terms
            ? std::vector<std::string>{opening + " is", "$ " + (rows.empty() ? "0" : formula)}
            : std::vector{
                  opening +
                  " is the sum, over the table below, of the count times `max(m-h,0)*max(n-w,0)`."};
    step.argument[0] +=
        " A pattern whose rows differ by up to `h`, and whose columns differ by up to `w`, fits on "
        "the board in `max(m-h,0)*max(n-w,0)` places.";
    if (!rows.empty()) {
        step.argument[0] += " The patterns have these extents:";
        step.argument.insert(step.argument.end(), {"@table patterns by extent",
                                                   "Adding up their places gives the formula."});
    }
}

SharedDerivation derive_count(const PatternKind& kind, const Scene& scene, std::int64_t size,
                              const Control& control) {
    return memoised("pattern count", count_statement(kind, scene, size), [&](Derivation& step) {
        Derivation::Table table{"patterns by extent", {"count", "h", "w"}};
        Normals normals;
        for (const Linear& border : scene.shape.borders) {
            normals.push_back({border.slope(2).convert_to<std::int64_t>(),
                               border.slope(3).convert_to<std::int64_t>()});
            table.columns.push_back("least along " + to_string(normals.back()));
        }
        Cases places;
        for (const auto& [extent, weight] : kind.weights({scene.piece, size, normals, control})) {
            if (weight == 0) {
                continue;
            }
            table.rows.push_back({weight.str()});
            for (const std::int64_t length : extent) {
                table.rows.back().push_back(std::to_string(length));
            }
            if (normals.empty()) {
                const Linear rows = Linear::variable(0) - Integer(extent[0]);
                const Linear columns = Linear::variable(1) - Integer(extent[1]);
                step.value.add(Polynomial(rows) * Polynomial(columns) * weight, {rows, columns});
            } else if (const auto region = places_of(extent, scene.shape, control)) {
                places.push_back({*region, weight});
            }
        }
        if (!normals.empty()) {
            step.value = sum_over(places, 2);
        }
        step.tables = {std::move(table)};
        step.quantity = kind.quantity;
        step.size = size;
        argue_count(kind, scene, step);
    });
}

/// The polynomial of this degree that is 1 at `place` and 0 at the others of 0 to `degree`.
Polynomial lagrange_basis(const Polynomial& variable, int place, int degree) {
    Polynomial basis = 1;
    for (int other = 0; other <= degree; ++other) {
        basis = other == place ? basis : basis * (variable - other) * ratio(1, place - other);
    }
    return basis;
}

/// A count of (m,n), or of (m,n,k) where k is the size of the pattern.
class PatternModel : public Model {
public:
    explicit PatternModel(const PatternKind& kind, std::string leap_formula = {})
        : kind_(kind), leap_formula_(std::move(leap_formula)) {}

    std::string objection(const Scene& scene) const override {
        return pattern_coverage.objection(scene);
    }
    std::string for_any_leap() const override { return leap_formula_; }

    Cases expand(const CallSite& site, const Region& region) const override {
        return branch(
            has_squares(site, region), [&](const Case& c) { return on_board(site, c.region); },
            [&](const Case& c) { return site.on_graph(c.region, "the shape has no squares"); });
    }

    std::optional<Value> value(const Piece& piece, Arguments arguments, double rival_steps,
                               const Control& control) const override {
        const std::int64_t size = arguments.size() > 2 ? arguments[2] : 0;
        if (kind_.steps(piece, size) > std::min(rival_steps, max_steps) &&
            !is_derived(count_statement(kind_, {piece}, size))) {
            return std::nullopt;
        }
        return value_of_size(piece, size, arguments.first(2), control);
    }

protected:
    virtual Cases on_board(const CallSite& site, const Region& region) const {
        const Polynomial k = site.arguments().size() > 2 ? site.arguments()[2] : 0;
        return then(pinned(k, region, "the size of a pattern must be bounded"), [&](const Case& c) {
            const auto size = to_int64(c.value);
            if (site.scene().wrap != Wrap::none) {
                return otherwise(
                    site.on_graph(c.region, "the patterns are too large for a wrapped board"),
                    [&](const Case& open) {
                        return size ? wrapped(site, *size, open) : Cases{open};
                    });
            }
            const double steps = size ? kind_.steps(site.piece(), *size) : HUGE_VAL;
            if (!size || steps > site.account().model_steps ||
                (steps > quick_search_steps && site.graph_steps(c.region) < steps)) {
                return site.on_graph(c.region,
                                     "the patterns are too many to count within the timeout");
            }
            return of_size(site, *size, c.region);
        });
    }

    virtual Cases of_size(const CallSite& site, std::int64_t size, const Region& region) const {
        return count(kind_, site, size, region);
    }

    virtual Value value_of_size(const Piece& piece, std::int64_t size, Arguments sides,
                                const Control& control) const {
        return value_at(derive_count(kind_, {piece}, size, control), sides);
    }

    /// A bound on the moves between two squares of a pattern, and the count's degree in one side.
    virtual std::int64_t span(std::int64_t size) const { return size; }
    virtual std::int64_t degree(std::int64_t /*size*/) const { return 1; }

private:
    static Cases count(const PatternKind& kind, const CallSite& site, std::int64_t size,
                       const Region& region) {
        return site.account()
            .rely_on(derive_count(kind, site.scene(), size, region.control()))
            .expand(std::span(site.arguments()).first(2), region);
    }

    /// Most shapes keep the first cell, which saves finding the sign of their area.
    static Cases has_squares(const CallSite& site, const Region& region) {
        const Polygon& shape = site.scene().shape;
        const Step by_area = [&](const Case& c) {
            return then(count(square_patterns, site, 0, c.region), [](const Case& area) {
                return is_nonnegative(area.value - 1, area.region);
            });
        };
        if (shape.borders.empty() || !shape.sides.empty()) {
            return shape.borders.empty() ? known(region, 1) : by_area({region});
        }
        return branch(all_nonnegative(
                          shape.bounds_at(site.arguments()[0], site.arguments()[1], 0, 0), region),
                      giving(1), by_area);
    }

    /// Along a side that no pattern can reach round or span, the count is a polynomial of known
    /// degree, whatever the other side is. So a few boards of each kind give it.
    Cases wrapped(const CallSite& site, std::int64_t size, const Case& open) const {
        const std::int64_t moves = std::max<std::int64_t>(span(size), 2);
        if (moves > static_cast<std::int64_t>(few_values) / site.piece().reach()) {
            return {open};
        }
        const std::int64_t large = moves * site.piece().reach() + 1;
        const auto& arguments = site.arguments();
        const auto interpolated = [&](const Region& part, const Operands& sides) {
            const std::int64_t m = to_int64(sides[0].value).value();
            const std::int64_t n = to_int64(sides[1].value).value();
            const auto in_m = static_cast<int>(m == large ? degree(size) : 0);
            const auto in_n = static_cast<int>(n == large ? degree(size) : 0);
            Polynomial total;
            for (int i = 0; i <= in_m; ++i) {
                for (int j = 0; j <= in_n; ++j) {
                    const std::vector<std::int64_t> point{m + i, n + j, size};
                    const auto value = site.graph_value(std::span(point).first(arguments.size()));
                    if (!value) {
                        return unknown(part, open.reason);
                    }
                    total += lagrange_basis(arguments[0] - Integer(m), i, in_m) *
                             lagrange_basis(arguments[1] - Integer(n), j, in_n) *
                             value->to_rational();
                }
            }
            return known(part, total);
        };
        const std::string counted =
            fmt::format("{}, with its wrap,", count_statement(kind_, site.scene(), size));
        const std::string fact = fmt::format(
            "Fix one side. Once the other is at least {}, `{}` is a polynomial in it of degree at "
            "most {}. So the boards with sides up to {} give it for all sizes.",
            large, site.name(), degree(size), large + degree(size));
        site.account().rely_on(noted(
            "pattern count", counted + fact, {fact},
            {fmt::format(
                "The quantity is {} patterns whose squares are within {} moves of each other, and "
                "so within {} along that side. No such pattern reaches round the side if it wraps, "
                "and no two moves coincide along it. So the patterns are the same for every such "
                "length, and each has a number of places that is linear in the length.",
                degree(size) == 1
                    ? "a count of"
                    : "by Newton's identities a polynomial of that degree in counts of",
                moves, large - 1)}));
        return combine(
            open.region, 2,
            [&](std::size_t i, const Region& part) { return folded(arguments[i], large, 1, part); },
            interpolated);
    }

    const PatternKind& kind_;
    std::string leap_formula_;
};

/// No degree is past the number of moves, so d need not be bounded.
class DegreeCountModel : public PatternModel {
public:
    DegreeCountModel()
        : PatternModel(degree_patterns, "sum(sum(" + leap_degree() + " = d, x=0..n-1), y=0..m-1)") {
    }

private:
    Cases on_board(const CallSite& site, const Region& region) const override {
        return branch(
            is_nonnegative(Integer(site.piece().moves().size()) - site.arguments()[2], region),
            [&](const Case& c) { return PatternModel::on_board(site, c.region); }, giving(0));
    }

    std::int64_t span(std::int64_t /*size*/) const override { return 2; }
};

/// A polynomial in the counts of clusters of each size up to k: see ../clusters.hpp.
class PlacementsModel : public PatternModel {
public:
    PlacementsModel() : PatternModel(cluster_patterns) {}

private:
    Cases of_size(const CallSite& site, std::int64_t size, const Region& region) const override {
        site.account().rely_on(noted(
            "pattern count", "placements from clusters",
            {"Let `i_k` be the number of ways to place `k` pieces of which none attacks another. "
             "Each connected set of at most `j` squares has a weight of order `j`, which "
             "translation keeps, such that the total weight `p_j` of those sets on a board "
             "satisfies",
             "$ k*i_k = p_1*i_(k-1) + p_2*i_(k-2) + ... + p_k*i_0"},
            {"For a set `S` of squares, let `I` be the polynomial in `t` that counts its "
             "placements by size, and let the value of `S` be the coefficient of `t^j` in `t` "
             "times the logarithmic derivative of `I`. For the whole board call that `p_j`; the "
             "formula is then Newton's identity. Let the weight of `S` be the alternating sum of "
             "the values of its subsets, so that `p_j` is the sum of all weights. Values add over "
             "components, so a set that is not connected has the weight 0. So has a set of more "
             "than `j` squares, since each term of a value involves at most `j` of them."}));
        return combine(
            region, static_cast<std::size_t>(size),
            [&](std::size_t i, const Region& part) {
                return PatternModel::of_size(site, static_cast<std::int64_t>(i) + 1, part);
            },
            [](const Region& part, const Operands& found) {
                std::vector<Polynomial> coefficients;
                for (const Case& each : found) {
                    coefficients.push_back(each.value);
                }
                return known(part, placements_from(coefficients));
            });
    }

    Value value_of_size(const Piece& piece, std::int64_t size, Arguments sides,
                        const Control& control) const override {
        std::vector<Polynomial> coefficients;
        for (std::int64_t j = 1; j <= size; ++j) {
            coefficients.emplace_back(
                PatternModel::value_of_size(piece, j, sides, control).to_rational());
        }
        return placements_from(coefficients).constant();
    }

    std::int64_t degree(std::int64_t size) const override { return size; }
};

/// degree(m,n,x,y): a term for each move, which counts where it stays on the board.
class DegreeModel : public Model {
public:
    std::string objection(const Scene& scene) const override {
        return pattern_coverage.objection(scene);
    }
    std::string for_any_leap() const override { return leap_degree(); }
    std::string_view formula_name(std::size_t /*arguments*/) const override { return "degree"; }

    Cases expand(const CallSite& site, const Region& region) const override {
        // Along a side that wraps, every move stays on the board, and all differ if it is long.
        const Board wrapped(1, 1, site.scene().wrap);
        std::vector<Polynomial> is_long;
        for (std::size_t side = 0; side < 2; ++side) {
            if (side == 0 ? wrapped.repeats_y() : wrapped.repeats_x()) {
                is_long.push_back(site.arguments()[side] - Integer(2 * site.piece().reach() + 1));
            }
        }
        const Step by_moves = [&](const Case& c) {
            return then(
                site.account().rely_on(derive(site.scene())).expand(site.arguments(), c.region),
                [](const Case& found) {
                    return found.value.is_zero() ? undefined(found.region)
                                                 : known(found.region, found.value - 1);
                });
        };
        return branch(all_nonnegative(is_long, region), by_moves, [&](const Case& c) {
            return site.on_graph(c.region, "moves meet round a short wrapped side");
        });
    }

    std::optional<Value> value(const Piece& piece, Arguments arguments, double /*rival_steps*/,
                               const Control& /*control*/) const override {
        return Value(value_at(derive({piece}), arguments).to_rational() - 1);
    }

private:
    static SharedDerivation derive(const Scene& scene) {
        const std::string statement = fmt::format(
            "the squares within one move of x,y for the piece {}, with wrap {}, cut to {}",
            scene.piece.name(), to_string(scene.wrap),
            scene.shape.name.empty() ? "no shape" : scene.shape.name);
        return memoised("Presburger model", statement, [&scene](Derivation& step) {
            const Board wrapped(1, 1, scene.wrap);
            const auto bounds_of = [&](Square move) {
                return scaled_linear(scene.shape.bounds_at(
                    Polynomial::variable(0), Polynomial::variable(1),
                    Polynomial::variable(2) + Integer(wrapped.repeats_x() ? 0 : move.x),
                    Polynomial::variable(3) + Integer(wrapped.repeats_y() ? 0 : move.y)));
            };
            step.lemma = {
                "The degree of a square is a sum, over the moves, of linear conditions on the "
                "square and the sides of the board."};
            step.argument = {
                std::string("A move counts if the square that it reaches is within each border of "
                            "the board.") +
                (scene.wrap == Wrap::none
                     ? ""
                     : fmt::format(" A side that wraps is no border, and where it is over {} long, "
                                   "different moves reach different squares.",
                                   2 * scene.piece.reach()))};
            const std::vector<Linear> own = bounds_of({});
            step.value.add(1, own, scene.shape.sides);
            for (const Square move : scene.piece.moves()) {
                std::vector<Linear> both = bounds_of(move);
                both.insert(both.end(), own.end() - std::ssize(scene.shape.borders), own.end());
                step.value.add(1, both, scene.shape.sides);
            }
        });
    }
};

}  // namespace

SharedModel squares_model() { return std::make_shared<PatternModel>(square_patterns, "m*n"); }
SharedModel edges_model() {
    return std::make_shared<PatternModel>(
        edge_patterns,
        fmt::format("2*(max(m-a,0)*max(n-b,0) + max(m-b,0)*max(n-a,0))/{}", leap_repeats));
}
SharedModel cycles_model() { return std::make_shared<PatternModel>(cycle_patterns); }
SharedModel paths_model() { return std::make_shared<PatternModel>(path_patterns); }
SharedModel walks_model() { return std::make_shared<PatternModel>(walk_patterns); }
SharedModel closed_walks_model() { return std::make_shared<PatternModel>(closed_walk_patterns); }
SharedModel degree_count_model() { return std::make_shared<DegreeCountModel>(); }
SharedModel placements_model() { return std::make_shared<PlacementsModel>(); }
SharedModel degree_model() { return std::make_shared<DegreeModel>(); }

}  // namespace knightgraph::detail::proof
