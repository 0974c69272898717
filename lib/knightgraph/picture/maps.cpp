// Pictures of numbers: heat maps of a board or of any matrix.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/picture/detail/layers.hpp"
#include "knightgraph/spectral/spectrum.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using namespace detail;

Picture finish_distances(Figure figure, bool any_unreachable) {
    if (any_unreachable) {
        figure.keys.push_back({"cannot be reached", colours::none});
    }
    return finish(std::move(figure));
}

}  // namespace

Picture draw_heat_map(const Eigen::MatrixXd& values, std::string_view label) {
    const Window window = window_of(Board(values.rows(), values.cols()));
    return finish(heat_figure("", "", {window, values, decode_text(label)}));
}

Picture draw_heat_map(const Eigen::MatrixXd& values, std::string_view label, const HeatAxis& across,
                      const HeatAxis& down) {
    Window window = window_of(Board(values.rows(), values.cols()));
    const auto reach = [](const HeatAxis& axis, std::int64_t count) {
        return std::abs(static_cast<double>(axis.first)) +
               static_cast<double>(axis.step) * static_cast<double>(count);
    };
    if (std::min(across.step, down.step) < 1 ||
        std::max(reach(across, window.columns), reach(down, window.rows)) > 0x1p62) {
        throw InputError("a heat map's axes must climb, and stay within 2^62; give other ranges");
    }
    window.first = {across.first, down.first};
    window.step = {across.step, down.step};
    window.x_name = decode_text(across.name);
    window.y_name = decode_text(down.name);
    return finish(heat_figure("", "", {window, values, short_label(decode_text(label))}));
}

Picture draw_degrees(const Board& board, const Piece& piece, const Control& control) {
    const Window window = window_of(board, piece);
    return finish(heat_figure(subject(board, piece), "the moves from each square",
                              {window, as_reals(degree_matrix(board, piece, control)), "degree"},
                              control));
}

Picture draw_distances(const Board& board, Square from, const Piece& piece,
                       const Control& control) {
    const Window window = window_of(board, piece);
    const Eigen::MatrixXi moves = distance_matrix(board, from, piece, control);
    return finish_distances(
        heat_figure(subject(board, piece), "the distance from " + to_string(from),
                    {window, as_reals(moves), "moves"}, control),
        (moves.array() != no_value).count() < board.size());
}

Picture draw_plane_distances(std::int64_t radius, const Piece& piece, const Control& control,
                             const std::string& shape) {
    if (radius < 0) {
        throw InputError(fmt::format("a radius cannot be {}; give 0 or more", radius));
    }
    require_drawable(std::pow(2 * static_cast<double>(radius) + 1, 2),
                     fmt::format("radius {}", radius));
    const std::int64_t side = 2 * radius + 1;
    const Environment environment(
        {.context = {.piece = piece, .control = control, .shape = shape}});
    const Evaluator measure(parse_formula("distance(x,y)", environment.scope), {"x", "y"},
                            environment);
    // A leaper on the whole plane has the square's symmetries, so an eighth gives the rest.
    const bool is_symmetric = piece.is_leaper() && shape.empty();
    Eigen::MatrixXd moves(side, side);
    for (std::int64_t x = radius; x >= (is_symmetric ? 0 : -radius); --x) {
        control.report("distances", radius - x, is_symmetric ? radius + 1 : side);
        for (std::int64_t y = is_symmetric ? 0 : -radius; y <= (is_symmetric ? x : radius); ++y) {
            const Value found = measure.value(std::array{x, y});
            const double value = found.is_defined() ? found.to_double() : std::nan("");
            moves(radius + y, radius + x) = value;
            for (const Square at : {Square{x, y}, Square{x, -y}, Square{-x, y}, Square{-x, -y}}) {
                if (is_symmetric) {
                    moves(radius + at.y, radius + at.x) = moves(radius + at.x, radius + at.y) =
                        value;
                }
            }
        }
    }
    Window window{{-radius, -radius}, side, side, true};
    if (piece.is_hexagonal()) {
        window = window.as_hexagons([](Square /*square*/) { return true; });
    }
    const bool any_unreachable = moves.hasNaN();
    return finish_distances(
        heat_figure(capitalised(piece_noun(piece)) + " on the infinite board" +
                        (shape.empty() ? "" : " where " + decode_text(shape)),
                    "the distance from 0,0", {window, std::move(moves), "moves"}, control),
        any_unreachable);
}

Picture draw_eccentricities(const Board& board, const Piece& piece, const Control& control) {
    const Window window = window_of(board, piece);
    const DistanceSummary summary = distance_summary(board, piece, control);
    if (!summary.diameter || !summary.radius) {
        throw InputError(
            fmt::format("{} is disconnected, so its squares have no eccentricity; draw its "
                        "components instead",
                        board.name()));
    }
    return finish(
        heat_figure(subject(board, piece),
                    fmt::format("the distance to the farthest square: radius {}, diameter {}",
                                *summary.radius, *summary.diameter),
                    {window, as_reals(summary.eccentricities), "eccentricity"}, control));
}

Picture draw_eigenvector(const Board& board, const Piece& piece, MatrixKind matrix,
                         std::int64_t index, const Control& control) {
    const Window window = window_of(board, piece);
    if (index == 0 || index > board.size() || index < -board.size()) {
        throw InputError(fmt::format(
            "{0} has no eigenvector {1}; give 1 to {2}, or -1 to -{2} from the smallest",
            board.name(), index, board.size()));
    }
    const SpectrumOptions options{matrix, std::max<std::int64_t>(index, 0),
                                  std::max<std::int64_t>(-index, 0)};
    const std::vector<Eigenvector> all = eigenvectors(board, piece, options, control);
    const Eigenvector& chosen = all.at(index > 0 ? index - 1 : std::ssize(all) + index);
    const auto repeats = std::count_if(all.begin(), all.end(), [&](const Eigenvector& other) {
        return other.value == chosen.value;
    });
    // Rounding error must not decide the colours, or whether there is a sign to show.
    const Eigen::MatrixXd entries =
        chosen.entries.unaryExpr([](double v) { return std::round(v * 1e9) / 1e9; });
    return finish(heat_figure(
        subject(board, piece),
        fmt::format("{} eigenvector for {}{}", matrix_name(matrix), short_real(chosen.value),
                    repeats > 1 ? fmt::format(" (one of {})", repeats) : ""),
        {window, entries, "entry"}, control));
}

}  // namespace knightgraph
