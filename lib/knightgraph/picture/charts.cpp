// Pictures with a numbered axis each way: the histogram of a spectrum, and plots of any numbers.
#include <fmt/format.h>

#include <cmath>

#include "knightgraph/io/text.hpp"
#include "knightgraph/picture/detail/layers.hpp"
#include "knightgraph/spectral/spectrum.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using namespace detail;

constexpr double chart_height = 290;
constexpr Font chart_font{11};

struct ChartAxis {
    std::string name;
    double low = 0;
    double high = 1;
    bool whole = false;  ///< whether only integers get a tick

    double share(double value) const { return (value - low) / (high - low); }
};

/// The frame of a chart, in its place on the page.
class Chart {
public:
    Chart(Area room, ChartAxis across, ChartAxis up)
        : room_(room),
          across_(std::move(across)),
          up_(std::move(up)),
          levels_(ticks(up_.low, up_.high, 6, up_.whole ? 1 : 0)) {
        double labels = 30;
        for (const double level : levels_) {
            labels = std::max(labels, std::ceil(text_width(tick_text(level), chart_font)));
        }
        area_ = {room.x + labels + 10, room.y + 22, room.width - labels - 22, room.height - 58};
    }

    Spot spot(double x, double y) const {
        return {area_.x + area_.width * across_.share(x),
                area_.y + area_.height * (1 - up_.share(y))};
    }

    void paint(Canvas& canvas, const Theme& theme) const {
        const double base = area_.y + area_.height;
        const double right = area_.x + area_.width;
        for (const double level : levels_) {
            const double y = spot(0, level).y;
            canvas.stroke({{area_.x, y}, {right, y}}, theme.muted.faded(0.25), 0.6);
            canvas.text(tick_text(level), {area_.x - 6, y}, chart_font, theme.muted, Align::right);
        }
        canvas.stroke({{area_.x, base}, {right, base}}, theme.muted, 0.8);
        const double widest = text_width(tick_text(std::round(across_.high)), chart_font);
        const double most = std::min(9.0, area_.width / (widest + 20));
        for (const double tick : ticks(across_.low, across_.high, most, across_.whole ? 1 : 0)) {
            const double x = spot(tick, 0).x;
            canvas.stroke({{x, base}, {x, base + 3}}, theme.muted, 0.8);
            canvas.text(tick_text(tick), {x, base + 12}, chart_font, theme.muted);
        }
        canvas.text(across_.name, {area_.centre().x, base + 29}, chart_font, theme.ink);
        canvas.text(up_.name, {room_.x + 4, room_.y + 8}, chart_font, theme.ink, Align::left);
    }

private:
    Area room_;
    Area area_;
    ChartAxis across_;
    ChartAxis up_;
    std::vector<double> levels_;
};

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

void paint_histogram(Canvas& canvas, Area room, const Theme& theme, const Histogram& histogram) {
    const auto tallest = static_cast<double>(std::ranges::max(histogram.counts));
    const Chart chart(room, {"eigenvalue", histogram.low, histogram.high()},
                      {"count", 0, 1.05 * tallest, true});
    chart.paint(canvas, theme);
    constexpr double gap = 0.07;  // on each side of a bar, as a share of its place
    std::vector<Area> bars;
    for (std::size_t i = 0; i < histogram.counts.size(); ++i) {
        const double left = histogram.low + histogram.width * static_cast<double>(i);
        const Spot top =
            chart.spot(left + gap * histogram.width, static_cast<double>(histogram.counts[i]));
        const Spot foot = chart.spot(left + (1 - gap) * histogram.width, 0);
        bars.push_back({top.x, top.y, foot.x - top.x, foot.y - top.y});
    }
    canvas.fill(bars, theme.accent);
}

bool is_plotted(const std::array<double, 2>& point) {
    return std::abs(point[0]) <= largest_plotted && std::abs(point[1]) <= largest_plotted;
}

/// An axis that takes in one coordinate of every point, with a little room at each end.
ChartAxis fitted_axis(std::string_view name, const std::vector<PlotSeries>& series,
                      std::size_t coordinate) {
    ChartAxis axis{short_label(decode_text(name)), largest_plotted, -largest_plotted, true};
    for (const PlotSeries& one : series) {
        for (const auto& point : one.points) {
            if (const double value = point[coordinate]; is_plotted(point)) {
                axis.low = std::min(axis.low, value);
                axis.high = std::max(axis.high, value);
                axis.whole = axis.whole && value == std::floor(value);
            }
        }
    }
    if (axis.low > axis.high) {
        throw InputError("there is no point to plot, since no value is defined; change the ranges");
    }
    // Ticks have six digits, so a narrower axis would repeat one label.
    const double narrowest = 1e-4 * std::abs(axis.high);
    const double room =
        std::max(axis.high > axis.low ? 0.04 * (axis.high - axis.low) : 1, narrowest);
    axis.low -= room;
    axis.high += room;
    return axis;
}

void paint_series(Canvas& canvas, const Chart& chart, const PlotSeries& series, Colour colour) {
    std::vector<Segment> lines;
    std::vector<Spot> dots;
    for (std::size_t i = 0; i < series.points.size(); ++i) {
        if (!is_plotted(series.points[i])) {
            continue;
        }
        const Spot at = chart.spot(series.points[i][0], series.points[i][1]);
        if (series.is_joined && i > 0 && is_plotted(series.points[i - 1])) {
            lines.push_back({dots.back(), at});
        }
        dots.push_back(at);
    }
    canvas.stroke(lines, colour, 1.5);
    canvas.discs(dots, dots.size() <= 100 ? 2.6 : 1.2, colour);
}

}  // namespace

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
        std::nullopt, chart_height};
    figure.paint = [histogram = histogram_of(values, board.size())](
                       Canvas& canvas, const Plot& plot, const Theme& theme) {
        paint_histogram(canvas, plot.area, theme, histogram);
    };
    return finish(std::move(figure));
}

Picture draw_plot(const std::vector<PlotSeries>& series, std::string_view x_name,
                  std::string_view y_name) {
    Figure figure{"", "", std::nullopt, chart_height};
    std::size_t points = 0;
    for (std::size_t i = 0; i < series.size(); ++i) {
        points += series[i].points.size();
        if (series.size() > colours::categories.size()) {
            figure.subtitle =
                fmt::format("{} series, from dark ({}) to light ({})", series.size(),
                            decode_text(series.front().name), decode_text(series.back().name));
        } else if (!series[i].name.empty()) {
            figure.keys.push_back(
                {short_label(decode_text(series[i].name)), colours::categories[i], Mark::disc});
        }
    }
    figure.paint = [series, points, across = fitted_axis(x_name, series, 0),
                    up = fitted_axis(y_name, series, 1)](Canvas& canvas, const Plot& plot,
                                                         const Theme& theme) {
        const Chart chart(plot.area, across, up);
        chart.paint(canvas, theme);
        const Scale order{"", 0, static_cast<double>(series.size() - 1), true, Ramp::time};
        paint_lines(canvas, plot, 2 * points, [&](Canvas& layer) {
            for (std::size_t i = 0; i < series.size(); ++i) {
                paint_series(layer, chart, series[i],
                             series.size() > colours::categories.size()
                                 ? order.colour(static_cast<double>(i))
                                 : colours::categories[i]);
            }
        });
    };
    return finish(std::move(figure));
}

}  // namespace knightgraph
