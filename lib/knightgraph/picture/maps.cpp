// Pictures of numbers: heat maps of a board, and the histogram of a spectrum.
#include <fmt/format.h>

#include <cmath>

#include "knightgraph/distance/distance.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/picture/detail/layers.hpp"
#include "knightgraph/spectral/spectrum.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using namespace detail;

std::string matrix_name(MatrixKind matrix) {
    return matrix == MatrixKind::adjacency
               ? "adjacency"
               : (matrix == MatrixKind::laplacian ? "Laplacian" : "normalized Laplacian");
}

std::string short_real(double value) {
    return (value < 0 ? "−" : "") + fmt::format("{:.6g}", std::abs(value));
}

Picture finish_distances(Figure figure, bool any_unreachable) {
    if (any_unreachable) {
        figure.keys.push_back({"cannot be reached", colours::none});
    }
    return finish(std::move(figure));
}

struct Histogram {
    double low = 0;
    double width = 1;  // of a bar
    std::vector<std::int64_t> counts;

    double high() const { return low + width * static_cast<double>(counts.size()); }
};

// The bars are odd in number and centred on the extremes, so a symmetric spectrum looks it.
Histogram histogram_of(const std::vector<Eigenvalue>& values, std::int64_t total) {
    const double root = std::sqrt(static_cast<double>(total));
    const int half = std::clamp(static_cast<int>(1.5 * root), 12, 60);
    const double span = values.front().value - values.back().value;
    const double middle = values.back().value + span / 2;
    Histogram result{0, (span > 0 ? span : 2) / (2 * half),
                     std::vector<std::int64_t>(2 * half + 1)};
    result.low = middle - (half + 0.5) * result.width;
    for (const Eigenvalue& value : values) {
        // A value on the border of two bars goes outwards, whatever its rounding error.
        const double place = (value.value - middle) / result.width * (1 + 1e-9);
        result.counts[half + std::lround(place)] += value.multiplicity;
    }
    return result;
}

void paint_histogram(Canvas& canvas, Area whole, const Theme& theme, const Histogram& histogram) {
    const Area area{whole.x + 40, whole.y + 22, whole.width - 52, whole.height - 58};
    const double base = area.y + area.height;
    const double top = 1.05 * static_cast<double>(*std::max_element(histogram.counts.begin(),
                                                                    histogram.counts.end()));
    const Font font{11};
    for (const double tick : ticks(0, top, 6, 1)) {
        const double y = base - area.height * tick / top;
        canvas.stroke({{area.x, y}, {area.x + area.width, y}}, theme.muted.faded(0.25), 0.6);
        canvas.text(tick_text(tick), {area.x - 6, y}, font, theme.muted, Align::right);
    }
    const double pitch = area.width / static_cast<double>(histogram.counts.size());
    std::vector<Area> bars;
    for (std::size_t i = 0; i < histogram.counts.size(); ++i) {
        const double height = area.height * static_cast<double>(histogram.counts[i]) / top;
        bars.push_back({area.x + pitch * (static_cast<double>(i) + 0.07), base - height,
                        0.86 * pitch, height});
    }
    canvas.fill(bars, theme.accent);
    canvas.stroke({{area.x, base}, {area.x + area.width, base}}, theme.muted, 0.8);
    for (const double tick : ticks(histogram.low, histogram.high(), 9)) {
        const double x = area.x + pitch * (tick - histogram.low) / histogram.width;
        canvas.stroke({{x, base}, {x, base + 3}}, theme.muted, 0.8);
        canvas.text(tick_text(tick), {x, base + 12}, font, theme.muted);
    }
    canvas.text("eigenvalue", {area.centre().x, base + 29}, font, theme.ink);
    canvas.text("count", {whole.x + 4, whole.y + 8}, font, theme.ink, Align::left);
}

}  // namespace

Picture draw_heat_map(const Eigen::MatrixXd& values, std::string_view label) {
    const Window window = window_of(Board(values.rows(), values.cols()));
    return finish(heat_figure("", "", {window, values, decode_text(label)}));
}

Picture draw_degrees(const Board& board, const Piece& piece, const Control& control) {
    const Window window = window_of(board);
    return finish(heat_figure(subject(board, piece), "the moves from each square",
                              {window, as_reals(degree_matrix(board, piece, control)), "degree"},
                              control));
}

Picture draw_distances(const Board& board, Square from, const Piece& piece,
                       const Control& control) {
    const Window window = window_of(board);
    const Eigen::MatrixXi moves = distance_matrix(board, from, piece, control);
    return finish_distances(
        heat_figure(subject(board, piece), "the distance from " + to_string(from),
                    {window, as_reals(moves), "moves"}, control),
        (moves.array() != no_value).count() < board.size());
}

Picture draw_plane_distances(std::int64_t radius, const Piece& piece, const Control& control) {
    if (radius < 0) {
        throw InputError(fmt::format("a radius cannot be {}; give 0 or more", radius));
    }
    require_drawable(std::pow(2 * static_cast<double>(radius) + 1, 2),
                     fmt::format("radius {}", radius));
    const std::int64_t side = 2 * radius + 1;
    // Every piece has the square's symmetries, so an eighth of the plane gives the rest.
    Eigen::MatrixXd moves(side, side);
    for (std::int64_t x = radius; x >= 0; --x) {
        control.report("distances", radius - x, radius + 1);
        for (std::int64_t y = 0; y <= x; ++y) {
            const auto found = distance(Unbounded::plane, {}, {x, y}, piece, control);
            const double value = found ? found->convert_to<double>() : std::nan("");
            for (const Square at : {Square{x, y}, Square{x, -y}, Square{-x, y}, Square{-x, -y}}) {
                moves(radius + at.y, radius + at.x) = moves(radius + at.x, radius + at.y) = value;
            }
        }
    }
    const bool any_unreachable = moves.hasNaN();
    return finish_distances(
        heat_figure(capitalised(piece_noun(piece)) + " on the infinite board",
                    "the distance from 0,0",
                    {{{-radius, -radius}, side, side, true}, std::move(moves), "moves"}, control),
        any_unreachable);
}

Picture draw_eccentricities(const Board& board, const Piece& piece, const Control& control) {
    const Window window = window_of(board);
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
    const Window window = window_of(board);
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

Picture draw_spectrum(const Board& board, const Piece& piece, MatrixKind matrix,
                      const Control& control) {
    require_drawable(static_cast<double>(board.area()), board.name());
    const std::vector<Eigenvalue> values = spectrum(board, piece, {matrix}, control);
    if (values.empty()) {
        throw InputError("the board has no squares, and so no spectrum; give it some");
    }
    Figure figure{
        subject(board, piece),
        fmt::format("{}, from {} to {}", counted(board.size(), matrix_name(matrix) + " eigenvalue"),
                    short_real(values.back().value), short_real(values.front().value)),
        std::nullopt, 290};
    figure.paint = [histogram = histogram_of(values, board.size())](
                       Canvas& canvas, const Plot& plot, const Theme& theme) {
        paint_histogram(canvas, plot.area, theme, histogram);
    };
    return finish(std::move(figure));
}

}  // namespace knightgraph
