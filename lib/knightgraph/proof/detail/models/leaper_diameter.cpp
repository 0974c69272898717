// The diameter of the n x n board for the leap a,b, with a < b. Far out it grows by 2 with each a +
// b of the side: from above by two more moves, and from below by the distance on the infinite
// board. docs/methods/proofs.md has the argument. The side from which it holds is found by trial.
#include <fmt/format.h>

#include "knightgraph/distance/cone_table.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/proof/detail/series.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

class DiameterTrial {
public:
    DiameterTrial(const Piece& piece, const Control& control)
        : piece_(piece),
          control_(control),
          a_(piece.leaps()[0].a),
          b_(piece.leaps()[0].b),
          period_(a_ + b_),
          plane_(cone_table(piece, control)) {}

    /// Fills the step if the growth can be shown from this side on.
    bool succeeds_from(std::int64_t first, Derivation& step) const {
        std::vector<std::int64_t> diameters;
        Derivation::Table squares{"square boards", {"side", "diameter", "offset as far"}};
        for (std::int64_t n = first; n < first + period_; ++n) {
            const auto diameter = diameter_of(n, n);
            const auto offset = diameter ? offset_at_distance(*diameter, n) : std::nullopt;
            if (!offset) {
                return false;
            }
            diameters.push_back(*diameter);
            squares.rows.push_back(
                {std::to_string(n), std::to_string(*diameter), to_string(*offset)});
        }
        const auto expected = [&](std::int64_t n) {
            return diameters[(n - first) % period_] + 2 * ((n - first) / period_);
        };
        // Over a + b extensions of 2b columns a strip gains less than a square does.
        Derivation::Table strips{"strips", {"length", "diameter"}};
        for (std::int64_t n = first + period_; n < first + period_ + 2 * b_; ++n) {
            const auto diameter = diameter_of(2 * period_, n);
            for (std::int64_t i = 0; i < period_; ++i) {
                if (!diameter || *diameter + 2 * i > expected(n + 2 * b_ * i)) {
                    return false;
                }
            }
            strips.rows.push_back({std::to_string(n), std::to_string(*diameter)});
        }
        std::vector<Rational> terms;
        for (std::int64_t n = first; n < first + 2 * period_; ++n) {
            terms.emplace_back(expected(n));
        }
        step.value = eventually(first, terms, 0, static_cast<std::size_t>(period_));
        step.variable = {"n", first};
        step.tables = {std::move(squares), std::move(strips)};
        describe(first, step);
        return true;
    }

private:
    std::optional<std::int64_t> diameter_of(std::int64_t rows, std::int64_t columns) const {
        return distance_summary(Board(rows, columns), piece_, control_).diameter;
    }

    /// One that fits the n x n board, and lies past the threshold in the cone about the diagonal.
    std::optional<Square> offset_at_distance(std::int64_t moves, std::int64_t n) const {
        const std::int64_t least = plane_->threshold() * (b_ * b_ - a_ * a_);
        for (std::int64_t x = n - 1; x > 0; --x) {
            for (std::int64_t y = x; y > 0 && b_ * y - a_ * x >= least; --y) {
                if (plane_->distance({x, y}) == Wide{moves}) {
                    return Square{x, y};
                }
            }
        }
        return std::nullopt;
    }

    void describe(std::int64_t first, Derivation& step) const {
        step.lemma = {
            fmt::format("For `n >= {}`, the diameter of the `n` by `n` board for {} is as "
                        "follows. It grows by 2 whenever `n` grows by {}.",
                        first, piece_text(piece_), period_),
            "@value"};
        step.argument = {
            fmt::format("A search gave the diameters of {} boards in a row. Beside each stands an "
                        "offset that fits the board and needs as many moves on the infinite board.",
                        period_),
            "@table square boards",
            fmt::format(
                "No smaller. Each of those offsets lies in the cone of the moves ({0},{1}) and "
                "({1},{0}), past the threshold {2} of the piece's cone table. So adding ({3},{3}) "
                "to it adds 2 to its distance on the infinite board, and on a finite one the "
                "distance is no less.",
                b_, a_, plane_->threshold(), period_),
            fmt::format(
                "No larger, by induction. Take two squares of the board of side `n + {0}`. If "
                "both their rows and their columns differ by at least {0}, two moves along the "
                "diagonal take one of them to where both lie in a board of side `n`. Otherwise "
                "both lie in a strip of {1} by `n + {0}`. Making such a strip {2} longer adds "
                "at most 2 to its diameter, since two moves go {2} along it. A search gave the "
                "diameters of {2} strips in a row, and the bounds that follow are at most the "
                "stated values on the next {3} lengths. Over that many, a strip gains {4} and "
                "the stated value {5}, so the same holds on every length.",
                period_, 2 * period_, 2 * b_, 2 * b_ * period_, 2 * period_, 4 * b_),
            "@table strips"};
    }

    const Piece& piece_;
    const Control& control_;
    std::int64_t a_;
    std::int64_t b_;
    std::int64_t period_;
    std::shared_ptr<const ConeTable> plane_;
};

class LeaperDiameterModel : public Model {
public:
    explicit LeaperDiameterModel(SharedModel others) : others_(std::move(others)) {}

    std::string objection(const Scene& scene) const override { return others_->objection(scene); }

    Cases expand(const CallSite& site, const Region& region) const override {
        const Piece& piece = site.piece();
        Cases cases = others_->expand(site, region);
        if (!piece.is_leaper() || piece.leaps().size() > 1 || piece.leaps()[0].a == 0 ||
            piece.leaps()[0].a == piece.leaps()[0].b) {
            return cases;
        }
        const Polynomial m = site.arguments()[0];
        const Polynomial n = site.arguments()[1];
        return otherwise(std::move(cases), [&](const Case& open) {
            return branch(
                all_nonnegative({m - n, n - m}, open.region),
                [&](const Case& c) { return on_squares(site, c.region); },
                [&](const Case& c) { return unknown(c.region, open.reason); });
        });
    }

    std::optional<Value> value(const Piece& piece, Arguments arguments, double rival_steps,
                               const Control& control) const override {
        return others_->value(piece, arguments, rival_steps, control);
    }

    std::string_view formula_name(std::size_t arguments) const override {
        return others_->formula_name(arguments);
    }

private:
    static SharedDerivation derive(const Piece& piece, const Control& control) {
        const std::string statement = "the diameter of square boards for " + piece_text(piece);
        return memoised("cone table", statement, [&](Derivation& step) {
            try {
                const DiameterTrial trial(piece, control);
                // The boards before the first must be few enough to be taken from the graph.
                for (std::int64_t first = 4 * piece.reach(); first < std::int64_t{few_values};
                     first += first / 2) {
                    if (trial.succeeds_from(first, step)) {
                        return;
                    }
                }
                step.obstacle = statement + " is undefined, or was not found to grow evenly";
            } catch (const LimitError& error) {
                step.obstacle = error.what();
            }
        });
    }

    static Cases on_squares(const CallSite& site, const Region& region) {
        const SharedDerivation step = derive(site.piece(), region.control());
        if (!step->obstacle.empty()) {
            return site.on_graph(region, step->obstacle);
        }
        const Polynomial& n = site.arguments()[1];
        return branch(
            is_nonnegative(n - Integer(step->variable.least), region),
            [&](const Case& c) {
                return site.account().rely_on(step).expand({&n, 1}, c.region);
            },
            [&](const Case& c) {
                return site.on_graph(c.region, "the smaller boards are out of reach");
            });
    }

    SharedModel others_;
};

}  // namespace

SharedModel with_leaper_diameter(SharedModel others) {
    return std::make_shared<LeaperDiameterModel>(std::move(others));
}

}  // namespace knightgraph::detail::proof
