#include "knightgraph/proof/model.hpp"

#include <algorithm>
#include <cmath>

#include "knightgraph/distance/plane.hpp"
#include "knightgraph/proof/detail/clusters.hpp"
#include "knightgraph/proof/detail/cone_model.hpp"
#include "knightgraph/proof/detail/knight_model.hpp"
#include "knightgraph/proof/detail/patterns.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

using Arguments = std::span<const std::int64_t>;

/// About what it takes to derive the sum for `wiener`.
constexpr double wiener_steps = 1e8;

Value value_at(const proof::TermSum& sum, Arguments arguments) {
    return sum.at(proof::Vector(arguments.begin(), arguments.end()));
}

Value value_of(Wide number) {
    return magnitude(number) <= INT64_MAX ? Value(static_cast<std::int64_t>(number))
                                          : Value(to_integer(number));
}

std::optional<Value> pattern_value(const proof::Pattern& pattern, Arguments sides,
                                   double rival_steps, const Control& control) {
    if (pattern.steps() > std::min(rival_steps, max_steps) && !pattern.is_derived()) {
        return std::nullopt;
    }
    if (pattern.model != Model::placements) {
        return value_at(*pattern.count(control), sides);
    }
    std::vector<proof::Polynomial> coefficients;
    for (proof::Pattern each{pattern.model, pattern.piece, 1}; each.size <= pattern.size;
         ++each.size) {
        coefficients.emplace_back(value_at(*each.count(control), sides).to_rational());
    }
    return proof::placements_from(coefficients).constant();
}

std::optional<Value> plane_value(Model model, const Piece& piece, Arguments arguments,
                                 double rival_steps, const Control& control) {
    if (model == Model::plane_distance && piece.is_knight()) {
        return value_of(knight_moves({arguments[0], arguments[1]}));
    }
    if (rival_steps <
        1e4 * std::pow(static_cast<double>(std::min<std::int64_t>(piece.reach(), 12)), 4)) {
        return std::nullopt;
    }
    try {
        if (model == Model::plane_distance) {
            const auto moves = PlaneMetric(piece, control).distance({arguments[0], arguments[1]});
            return moves ? value_of(*moves) : Value();
        }
        const auto derive = model == Model::sphere ? proof::sphere_sum : proof::ball_sum;
        return value_at(*derive(piece, control), arguments);
    } catch (const LimitError&) {
        return std::nullopt;
    }
}

// These two are the formulas `farthest` and `board` of knight_model.cpp, in machine integers.
Value farthest(std::int64_t x, std::int64_t y) {
    return value_of(std::max(
        {Wide{4}, knight_moves({x, y}), knight_moves({x - 1, y}), knight_moves({x, y - 1})}));
}

Value board_distance(Square last, Square from, Square to) {
    const auto is_corner = [&last](Square s) {
        return (s.x == 0 || s.x == last.x) && (s.y == 0 || s.y == last.y);
    };
    const Offset offset = offset_between(from, to);
    const bool cornered =
        magnitude(offset.x) == 1 && magnitude(offset.y) == 1 && (is_corner(from) || is_corner(to));
    return value_of(cornered ? 4 : knight_moves(offset));
}

std::optional<Value> board_value(Model model, Arguments arguments, double rival_steps,
                                 const Control& control) {
    const Square last{arguments[1] - 1, arguments[0] - 1};
    const Square to{arguments[arguments.size() - 2], arguments.back()};
    switch (model) {
        case Model::components:
            return Value(1);
        case Model::diameter:
            return farthest(last.x, last.y);
        case Model::radius:
            return farthest(arguments[1] / 2, arguments[0] / 2);
        case Model::eccentricity:
            return farthest(std::max(to.x, last.x - to.x), std::max(to.y, last.y - to.y));
        case Model::board_distance:
            return board_distance(
                last, arguments.size() == 6 ? Square{arguments[2], arguments[3]} : Square{}, to);
        default:
            break;
    }
    if (rival_steps < wiener_steps && !proof::is_wiener_derived()) {
        return std::nullopt;
    }
    const Value total = value_at(*proof::wiener_sum(control), arguments);
    const Integer squares = Integer(arguments[0]) * arguments[1];
    return model == Model::wiener
               ? total
               : Value(proof::ratio(2 * total.to_integer(), squares * (squares - 1)));
}

}  // namespace

std::optional<Value> model_value(Model model, const Piece& piece, Arguments arguments,
                                 double rival_steps, const Control& control) {
    switch (model) {
        case Model::none:
            return std::nullopt;
        case Model::squares:
        case Model::edges:
            return pattern_value({model, piece, 0}, arguments, rival_steps, control);
        case Model::degree_count:
        case Model::placements:
        case Model::cycles:
        case Model::paths:
        case Model::closed_walks:
            return pattern_value({model, piece, arguments[2]}, arguments.first(2), rival_steps,
                                 control);
        case Model::degree:
            return value_at(*proof::degree_sum(piece), arguments);
        case Model::plane_distance:
        case Model::sphere:
        case Model::ball:
            return plane_value(model, piece, arguments, rival_steps, control);
        default:
            if (!piece.is_knight() ||
                std::min(arguments[0], arguments[1]) < proof::least_modelled_side) {
                return std::nullopt;
            }
            return board_value(model, arguments, rival_steps, control);
    }
}

}  // namespace knightgraph::detail
