#include "knightgraph/proof/detail/calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/clusters.hpp"
#include "knightgraph/proof/detail/cone_model.hpp"
#include "knightgraph/proof/detail/knight_model.hpp"
#include "knightgraph/proof/detail/patterns.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

/// A search for patterns that takes longer than this must be cheaper than the graph to be used.
constexpr double quick_steps = 1e7;

/// The condition that every polynomial is at least 0.
Cases all_nonnegative(const std::vector<Polynomial>& bounds, const Region& region) {
    Cases cases = known(region, 1);
    for (const Polynomial& bound : bounds) {
        cases = branch(
            std::move(cases), [&](const Case& c) { return is_nonnegative(bound, c.region); },
            giving(0));
    }
    return cases;
}

std::optional<std::int64_t> to_int64(const Polynomial& polynomial) {
    return polynomial.is_constant() ? Value(polynomial.constant()).to_int64() : std::nullopt;
}

class CallExpansion {
public:
    CallExpansion(const Callable& callable, std::span<const Polynomial> written, Account& account)
        : callable_(callable), written_(written), all_(callable.sides), account_(account) {
        all_.insert(all_.end(), written.begin(), written.end());
    }

    Cases run(const Region& region) {
        if (callable_.model == Model::none) {
            return on_graph(region, callable_.reason);
        }
        return branch(
            all_nonnegative(where_defined(), region),
            [this](const Case& c) { return by_model(c.region); },
            [](const Case& c) { return undefined(c.region); });
    }

private:
    /// The bounds that the arguments must keep.
    std::vector<Polynomial> where_defined() const {
        const Model model = callable_.model;
        if (model == Model::plane_distance) {
            return {};
        }
        if (model == Model::sphere || model == Model::ball) {
            return all_;
        }
        std::vector<Polynomial> bounds{all_[0] - 1, all_[1] - 1};
        bounds.insert(bounds.end(), all_.begin() + 2, all_.end());
        if (model == Model::degree || model == Model::board_distance ||
            model == Model::eccentricity) {
            for (std::size_t i = 2; i < all_.size(); i += 2) {
                bounds.push_back(all_[1] - 1 - all_[i]);
                bounds.push_back(all_[0] - 1 - all_[i + 1]);
            }
        }
        return bounds;
    }

    Cases by_model(const Region& region) {
        switch (callable_.model) {
            case Model::squares:
            case Model::edges:
                return by_pattern(0, region);
            case Model::degree_count:
                return branch(
                    is_nonnegative(Integer(callable_.piece.moves().size()) - all_[2], region),
                    [this](const Case& c) { return by_patterns(c.region); }, giving(0));
            case Model::placements:
            case Model::cycles:
            case Model::paths:
            case Model::closed_walks:
                return by_patterns(region);
            case Model::degree:
                account_.tools.insert(Tool::presburger);
                return degree_sum(callable_.piece)->expand(all_, region);
            case Model::plane_distance:
            case Model::sphere:
            case Model::ball:
                return on_plane(region);
            default:
                return on_board(region);
        }
    }

    Cases by_patterns(const Region& region) {
        return then(pinned(all_[2], region, "the size of a pattern must be bounded"),
                    [this](const Case& c) {
                        const auto size = to_int64(c.value);
                        return size ? by_pattern(*size, c.region)
                                    : unknown(c.region, "the patterns are too many to count");
                    });
    }

    Cases by_pattern(std::int64_t size, const Region& region) {
        const Pattern pattern{callable_.model, callable_.piece, size};
        const auto point = point_of(region);
        if (pattern.steps() > account_.model_steps ||
            (pattern.steps() > quick_steps && point && callable_.steps(*point) < pattern.steps())) {
            return on_graph(region, "the patterns are too many to count within the timeout");
        }
        account_.tools.insert(Tool::pattern_count);
        const auto count = [this](std::int64_t length, const Region& part) {
            const Pattern each{callable_.model, callable_.piece, length};
            return each.count(part.control())->expand(std::span(all_).first(2), part);
        };
        if (callable_.model != Model::placements) {
            return count(size, region);
        }
        return combine(
            region, static_cast<std::size_t>(size),
            [&](std::size_t i, const Region& part) {
                return count(static_cast<std::int64_t>(i) + 1, part);
            },
            [](const Region& part, const Operands& found) {
                std::vector<Polynomial> coefficients;
                for (const Case& each : found) {
                    coefficients.push_back(each.value);
                }
                return known(part, placements_from(coefficients));
            });
    }

    Cases on_plane(const Region& region) {
        const Piece& piece = callable_.piece;
        if (callable_.model == Model::plane_distance && piece.is_knight()) {
            establish(Theorem::plane, region.control());
            account_.tools.insert(Tool::presburger);
            return expand_knight_formula("plane", all_, region);
        }
        std::shared_ptr<const ConeTable> table;
        try {
            table = cone_table(piece, region.control());
        } catch (const LimitError&) {
            return on_graph(region, "the piece's cone table is too large");
        }
        account_.tools.insert(Tool::cone_table);
        if (callable_.model == Model::plane_distance) {
            return cone_distance(*table, all_[0], all_[1], region);
        }
        const auto derive = callable_.model == Model::sphere ? sphere_sum : ball_sum;
        return derive(piece, region.control())->expand(all_, region);
    }

    Cases on_board(const Region& region) {
        if (!callable_.piece.is_knight()) {
            return on_graph(region, "distances on a finite board have a model only for the knight");
        }
        return branch(
            all_nonnegative({all_[0] - least_modelled_side, all_[1] - least_modelled_side}, region),
            [this](const Case& c) { return on_large_board(c.region); },
            [this](const Case& c) {
                return on_graph(c.region, fmt::format("distances on a board have a model only "
                                                      "where both sides are at least {}",
                                                      least_modelled_side));
            });
    }

    Cases on_large_board(const Region& region) {
        const Model model = callable_.model;
        const bool is_maximum =
            model == Model::diameter || model == Model::eccentricity || model == Model::radius;
        establish(is_maximum ? Theorem::diameter : Theorem::board, region.control());
        account_.tools.insert(Tool::presburger);
        if (model == Model::components) {
            return known(region, 1);
        }
        if (model == Model::wiener || model == Model::mean_distance) {
            account_.tools.insert(Tool::summation);
            const Polynomial pairs = model == Model::wiener ? 1 : binomial(all_[0] * all_[1], 2);
            return then(wiener_sum(region.control())->expand(all_, region),
                        [&pairs](const Case& c) { return known(c.region, c.value, pairs); });
        }
        std::vector<Polynomial> arguments = all_;
        if (model == Model::board_distance && arguments.size() == 4) {
            arguments.insert(arguments.begin() + 2, 2, Polynomial());
        }
        return expand_knight_formula(formula_name(model), arguments, region);
    }

    /// The arguments as written, if they are fixed and fit 64 bits.
    std::optional<std::vector<std::int64_t>> point_of(const Region& region) const {
        std::vector<std::int64_t> point;
        for (const Polynomial& argument : written_) {
            const auto value = to_int64(region.lattice().reduced(argument));
            if (!value) {
                return std::nullopt;
            }
            point.push_back(*value);
        }
        return point;
    }

    Cases on_graph(const Region& region, const std::string& reason) {
        if (!callable_.compute) {
            return unknown(region, reason);
        }
        return combine(
            region, written_.size(),
            [&](std::size_t i, const Region& part) { return pinned(written_[i], part, reason); },
            [&](const Region& part, const Operands&) {
                const auto point = point_of(part);
                const double steps = point ? callable_.steps(*point) : 0;
                if (!point || !(steps <= account_.graph_steps)) {
                    return unknown(part, reason + ", and the graph is out of reach");
                }
                account_.graph_steps -= steps;
                account_.tools.insert(Tool::graph);
                return from_value(callable_.compute(*point), part);
            });
    }

    const Callable& callable_;
    std::span<const Polynomial> written_;
    std::vector<Polynomial> all_;
    Account& account_;
};

}  // namespace

Cases expand_call(const Callable& callable, std::span<const Polynomial> arguments,
                  const Region& region, Account& account) {
    return CallExpansion(callable, arguments, account).run(region);
}

}  // namespace knightgraph::detail::proof
