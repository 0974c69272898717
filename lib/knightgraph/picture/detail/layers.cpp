#include "knightgraph/picture/detail/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

namespace knightgraph::detail {
namespace {

Scale scale_of(const HeatMap& map) {
    const double infinity = std::numeric_limits<double>::infinity();
    Scale scale{map.label, infinity, -infinity};
    for (Eigen::Index i = 0; i < map.values.size(); ++i) {
        if (const double value = map.values(i); std::isfinite(value)) {
            scale.low = std::min(scale.low, value);
            scale.high = std::max(scale.high, value);
            scale.whole = scale.whole && value == std::floor(value);
        }
    }
    const bool has_both_signs = scale.low < 0 && scale.high > 0;
    scale.ramp = map.ramp.value_or(has_both_signs ? Ramp::sign : Ramp::amount);
    if (scale.ramp == Ramp::sign && scale.low <= scale.high) {
        scale.high = std::max(scale.high, -scale.low);
        scale.low = -scale.high;
    }
    return scale;
}

// Two digits of the largest value are enough to see a pattern by.
std::string entry_text(double value, const Scale& scale) {
    const double largest = std::max(std::abs(scale.low), std::abs(scale.high));
    if (scale.whole || largest >= 10 || largest == 0) {
        return tick_text(std::round(value));
    }
    const int decimals = std::min(1 - static_cast<int>(std::floor(std::log10(largest))), 20);
    const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
    return value < 0 && digits.find_first_not_of("0.") != std::string::npos ? "−" + digits : digits;
}

void paint_numbers(Canvas& canvas, const Plot& plot, const Eigen::MatrixXd& values,
                   const Scale& scale) {
    const double widest = std::max(text_width(entry_text(scale.low, scale), {1}),
                                   text_width(entry_text(scale.high, scale), {1}));
    const Font font{std::min({0.46 * plot.unit() + 1.5, 0.84 * plot.unit() / widest, 26.0})};
    for (Eigen::Index y = 0; y < values.rows() && font.size >= 6.5; ++y) {
        for (Eigen::Index x = 0; x < values.cols(); ++x) {
            if (std::isfinite(values(y, x))) {
                canvas.text(entry_text(values(y, x), scale),
                            plot.centre(plot.window.first + Square{x, y}), font,
                            ink_on(scale.colour(values(y, x))));
            }
        }
    }
}

// In the three shades that no two neighbours share. Holes are left out.
void paint_hexagons(Canvas& canvas, const Plot& plot, const Theme& theme, const Board& board) {
    std::array<std::vector<Square>, 3> shades;
    for (std::int64_t vertex = 0; vertex < board.size(); ++vertex) {
        const Square square = board.square(vertex);
        shades[(square.x + square.y) % 3].push_back(square);
    }
    plot.fill(canvas, shades[0], theme.light_square);
    plot.fill(canvas, shades[1], theme.dark_square);
    plot.fill(canvas, shades[2], mix(theme.dark_square, theme.muted, 0.15));
}

// The displacement that takes a piece between two squares, which may pass a seam. Of several, one
// that passes none is preferred, and then a jump or the shortest ride.
Square displacement(const Board& board, const Piece& piece, Square from, Square to) {
    std::vector<Square> ways;
    for (const Square jump : piece.jumps()) {
        if (board.step(from, jump) == to) {
            ways.push_back(jump);
        }
    }
    const auto jumps = std::ssize(ways);
    for (const Square ride : piece.rides()) {
        Square way = ride;
        auto at = board.step(from, ride);
        for (; at && at != from && at != to; at = board.step(*at, ride)) {
            way = way + ride;
        }
        if (at == to) {
            ways.push_back(way);
        }
    }
    std::stable_sort(ways.begin() + jumps, ways.end(), [](Square a, Square b) {
        return std::abs(a.x) + std::abs(a.y) < std::abs(b.x) + std::abs(b.y);
    });
    return ways.empty() || std::ranges::count(ways, to - from) > 0 ? to - from : ways.front();
}

}  // namespace

void paint_board(Canvas& canvas, const Plot& plot, const Theme& theme, const Board& board) {
    if (plot.window.hexagons) {
        paint_hexagons(canvas, plot, theme, board);
        return;
    }
    canvas.fill(plot.area, theme.light_square);
    if (board.area() > max_vector_squares) {
        if (board.has_holes()) {
            const Colour hole = theme.muted.faded(0.5);
            Mosaic(plot.window, [&](Square s) {
                return board.contains(s) ? colours::none : hole;
            }).paint(canvas, plot);
        }
        return;
    }
    // Small chequers only compete with the lines on them.
    const bool is_chequered = std::max(board.rows(), board.columns()) <= 24;
    std::vector<Area> dark;
    std::vector<Area> holes;
    std::vector<Segment> crosses;
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        for (std::int64_t x = 0; x < board.columns(); ++x) {
            const Area cell = plot.cell({x, y});
            if (!board.contains({x, y})) {
                const Spot at = cell.centre();
                const double arm = 0.14 * plot.unit();
                holes.push_back(cell);
                crosses.push_back({{at.x - arm, at.y - arm}, {at.x + arm, at.y + arm}});
                crosses.push_back({{at.x - arm, at.y + arm}, {at.x + arm, at.y - arm}});
            } else if ((x + y) % 2 == 0 && is_chequered) {
                dark.push_back(cell);
            }
        }
    }
    canvas.fill(dark, theme.dark_square);
    canvas.fill(holes, theme.paper);
    canvas.stroke(crosses, colours::grey, 0.03 * plot.unit());
}

void add_move(std::vector<Segment>& lines, const Plot& plot, const Board& board, const Piece& piece,
              Square from, Square to) {
    const Square move =
        board.wrap() == Wrap::none ? to - from : displacement(board, piece, from, to);
    if (move == to - from) {
        lines.push_back({plot.centre(from), plot.centre(to)});
        return;
    }
    // A leap may be many boards long, and Cairo's coordinates are not.
    const double boards =
        std::max(std::abs(static_cast<double>(move.x) / static_cast<double>(board.columns())),
                 std::abs(static_cast<double>(move.y) / static_cast<double>(board.rows())));
    const auto add_stub = [&](Square near, Square far) {
        const Spot a = plot.centre(near);
        const Spot b = plot.centre(far);
        const double part = 1 / std::max(boards, 1.0);
        lines.push_back({a, {a.x + part * (b.x - a.x), a.y + part * (b.y - a.y)}});
    };
    add_stub(from, from + move);
    add_stub(to, to - move);
}

void paint_lines(Canvas& canvas, const Plot& plot, std::size_t lines, const Canvas::Paint& paint) {
    if (lines > max_vector_lines) {
        canvas.flattened(plot.area, paint);
    } else {
        canvas.clipped(plot.area, paint);
    }
}

void paint_route(Canvas& canvas, std::span<const Square> squares, const Scale& scale, double width,
                 const std::function<void(std::vector<Segment>&, Square, Square)>& add) {
    constexpr std::size_t shades = 128;
    const std::size_t run = squares.size() / shades + 1;
    for (std::size_t first = 0; first + 1 < squares.size(); first += run) {
        const std::size_t last = std::min(first + run, squares.size() - 1);
        std::vector<Segment> lines;
        for (std::size_t i = first; i < last; ++i) {
            add(lines, squares[i], squares[i + 1]);
        }
        canvas.stroke(lines, scale.colour(scale.low + static_cast<double>(first + last) / 2),
                      width);
    }
}

Binning::Binning(const Window& shown, std::int64_t max_side)
    : window(shown),
      across((shown.columns - 1) / max_side + 1),
      down((shown.rows - 1) / max_side + 1),
      width(static_cast<int>((shown.columns - 1) / across + 1)),
      height(static_cast<int>((shown.rows - 1) / down + 1)) {}

void Binning::paint(Canvas& canvas, const Plot& plot, const Raster& raster) const {
    Area area = plot.area;
    area.width *= static_cast<double>(width * across) / static_cast<double>(window.columns);
    area.height *= static_cast<double>(height * down) / static_cast<double>(window.rows);
    canvas.image(raster, area);
}

Mosaic::Mosaic(const Window& window, const std::function<Colour(Square)>& colour,
               const Control& control)
    : binning_(window) {
    if (window.hexagons || std::max(window.columns, window.rows) <= max_vector_side) {
        for (std::int64_t i = 0; i < window.columns * window.rows; ++i) {
            colours_.push_back(
                colour(window.first + Square{i % window.columns, i / window.columns}));
        }
        return;
    }
    raster_ = {binning_.width, binning_.height, {}};
    raster_.pixels.reserve(binning_.size());
    for (std::int64_t top = 0; top < window.rows; top += binning_.down) {
        control.report("drawing", top, window.rows);
        const std::int64_t bottom = std::min(top + binning_.down, window.rows);
        for (std::int64_t left = 0; left < window.columns; left += binning_.across) {
            const std::int64_t right = std::min(left + binning_.across, window.columns);
            Colour sum = colours::none;
            for (std::int64_t row = top; row < bottom; ++row) {
                for (std::int64_t x = left; x < right; ++x) {
                    const Colour c =
                        colour(window.first + Square{x, window.y_up ? window.rows - 1 - row : row});
                    sum = {sum.red + c.red * c.alpha, sum.green + c.green * c.alpha,
                           sum.blue + c.blue * c.alpha, sum.alpha + c.alpha};
                }
            }
            const double weight = sum.alpha > 0 ? 1 / sum.alpha : 0;
            raster_.pixels.push_back(
                pixel({sum.red * weight, sum.green * weight, sum.blue * weight,
                       sum.alpha / static_cast<double>((bottom - top) * (right - left))}));
        }
    }
}

void Mosaic::paint(Canvas& canvas, const Plot& plot) const {
    if (colours_.empty()) {
        binning_.paint(canvas, plot, raster_);
        return;
    }
    // A hairline between squares is deliberate here, where viewers would leave an uneven one.
    const double gap = 0.25;
    const Window& window = binning_.window;
    std::map<Colour, std::vector<Square>> squares;
    for (std::int64_t i = 0; i < std::ssize(colours_); ++i) {
        if (colours_[i].alpha > 0) {
            squares[colours_[i]].push_back(window.first +
                                           Square{i % window.columns, i / window.columns});
        }
    }
    for (const auto& [colour, alike] : squares) {
        plot.fill(canvas, alike, colour, gap);
    }
}

Painter paint_of(Mosaic mosaic) {
    return [mosaic = std::move(mosaic)](Canvas& canvas, const Plot& plot, const Theme& /*theme*/) {
        mosaic.paint(canvas, plot);
    };
}

Figure heat_figure(std::string title, std::string subtitle, HeatMap map, const Control& control) {
    const Scale scale = scale_of(map);
    Figure figure{std::move(title), std::move(subtitle), map.window};
    if (scale.low <= scale.high && !map.label.empty()) {
        figure.scale = scale;
    }
    const auto colour = [&](Square square) {
        const double value =
            map.values(square.y - map.window.first.y, square.x - map.window.first.x);
        return std::isfinite(value) ? scale.colour(value) : colours::none;
    };
    Mosaic mosaic(map.window, colour, control);
    const bool has_numbers = figure.scale && map.values.size() <= max_vector_squares;
    figure.paint = [mosaic = std::move(mosaic), scale, marks = std::move(map.marks),
                    values = has_numbers ? std::move(map.values) : Eigen::MatrixXd()](
                       Canvas& canvas, const Plot& plot, const Theme& theme) {
        mosaic.paint(canvas, plot);
        if (marks) {
            marks(canvas, plot, theme);
        }
        if (values.size() > 0) {
            paint_numbers(canvas, plot, values, scale);
        }
    };
    return figure;
}

Eigen::MatrixXd as_reals(const Eigen::MatrixXi& values) {
    return values.unaryExpr([](int value) { return value == no_value ? std::nan("") : value; });
}

}  // namespace knightgraph::detail
