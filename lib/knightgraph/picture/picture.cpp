// Lays a figure out on its page, from the top down: title, plot with its axes, scale, keys.
//
// The page is always 480 points wide and is scaled as a whole, so that text keeps its proportion.
#include "knightgraph/picture/picture.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <ostream>

#include "knightgraph/io/file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/picture/figure.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using namespace detail;

constexpr double page_width = 480;
constexpr double margin = 14;
constexpr double text_room = page_width - 2 * margin;
constexpr double png_scale = 3;
constexpr double tikz_scale = 0.7;  // fits the 345 points of text of a LaTeX article
constexpr Font title_font{15, true};
constexpr Font note_font{11.5};
constexpr Font label_font{11};

// The end of the longest start of `text` that fits a line: at a space, or else between characters.
std::size_t line_end(const std::string& text, Font font) {
    std::size_t fits = 0;
    for (std::size_t end = 1; end <= text.size(); ++end) {
        if (end == text.size() || (text[end] & 0xC0) != 0x80) {
            if (fits > 0 && text_width(text.substr(0, end), font) > text_room - font.size) {
                const std::size_t space = text.rfind(' ', fits);
                return space == std::string::npos || space == 0 ? fits : space;
            }
            fits = end;
        }
    }
    return fits;
}

std::vector<std::string> wrap(std::string text, Font font) {
    constexpr std::size_t most_lines = 5;
    std::replace_if(
        text.begin(), text.end(), [](char c) { return (c & 0xE0) == 0; }, ' ');
    std::vector<std::string> lines;
    for (text = trim(text); !text.empty() && lines.size() < most_lines;) {
        const std::size_t end =
            text_width(text, font) <= text_room ? text.size() : line_end(text, font);
        lines.push_back(text.substr(0, end));
        text = std::string(trim(std::string_view(text).substr(end)));
    }
    if (!text.empty()) {
        lines.back() += "…";
    }
    return lines;
}

/// The squares that get a label. Where a square stands for several values, they are counted from
/// the first; otherwise they are at round values.
std::vector<std::int64_t> axis_ticks(std::int64_t first, std::int64_t count, std::int64_t step,
                                     double most) {
    std::vector<std::int64_t> values;
    const std::int64_t origin = step == 1 ? 0 : first;
    const auto low = static_cast<double>(first - origin);
    for (const double tick : ticks(low, low + static_cast<double>(count - 1), most, 1)) {
        // Doubles are coarser than squares far from the origin.
        if (std::abs(tick) < 9e15) {
            values.push_back(origin + std::llround(tick));
        }
    }
    return values.empty() ? std::vector{first} : values;
}

std::string integer_text(std::int64_t value) {
    std::string text = std::to_string(value);
    return value < 0 ? text.replace(0, 1, "−") : text;
}

double widest_label(std::int64_t first, std::int64_t count, std::int64_t step) {
    return std::max(text_width(integer_text(first), label_font),
                    text_width(integer_text(first + (count - 1) * step), label_font));
}

class Page {
public:
    Page(const Figure& figure, const PictureStyle& style)
        : figure_(figure), theme_(style.dark ? dark_theme : light_theme) {
        const std::string title = style.title ? decode_text(*style.title) : figure.title;
        const bool is_long = text_width(title, title_font) > text_room;
        add_lines(title, is_long ? Font{12.5, true} : title_font, theme_.ink);
        add_lines(style.title ? "" : figure.subtitle, note_font, theme_.muted);
        height_ += lines_.empty() ? 0 : 8;
        place_plot();
        if (figure.scale) {
            bar_ = {100, height_ + 24, page_width - 200, 11};
            height_ += 54;
        }
        place_keys();
        height_ = std::ceil(height_ + margin - 4);
    }

    Area area() const { return {0, 0, page_width, height_}; }

    void paint(Canvas& canvas) const {
        canvas.fill({0, 0, page_width + 1, height_ + 5}, theme_.paper);
        for (const Line& line : lines_) {
            canvas.text(line.text, {page_width / 2, line.y}, line.font, line.colour);
        }
        if (figure_.window) {
            paint_axes(canvas);
        }
        figure_.paint(canvas, plot_, theme_);
        paint_layers(canvas);
        if (figure_.scale) {
            paint_scale(canvas, *figure_.scale);
        }
        for (std::size_t i = 0; i < key_spots_.size(); ++i) {
            const Key& key = figure_.keys[i];
            const Spot at = key_spots_[i];
            draw_mark(canvas, key.mark, {at.x + 6, at.y}, 5.5, key.colour);
            canvas.text(key.label, {at.x + 17, at.y}, label_font, theme_.ink, Align::left);
        }
    }

private:
    struct Line {
        std::string text;
        double y = 0;
        Font font;
        Colour colour;
    };

    void add_lines(const std::string& text, Font font, Colour colour) {
        for (std::string& line : wrap(text, font)) {
            lines_.push_back({std::move(line), height_ + 0.6 * font.size, font, colour});
            height_ += std::round(1.4 * font.size);
        }
    }

    void place_plot() {
        if (!figure_.window) {
            plot_.area = {margin, height_, text_room, figure_.height};
            height_ += figure_.height + 4;
            return;
        }
        const Window& window = *figure_.window;
        const double labels =
            std::ceil(widest_label(window.first.y, window.rows, window.step.y)) + 6 +
            (window.y_name.empty() ? 0 : std::max(16.0, text_width(window.y_name, note_font) + 4));
        const auto [columns, rows] = window.extent();
        double unit = std::min({(text_room - labels - 8) / columns, 440 / rows, 128.0});
        // Whole points keep edges sharp and coordinates short.
        unit = unit >= 12 ? std::floor(unit) : unit;
        const double width = std::max(unit * columns, 12.0);
        const double left = std::max(margin + labels, std::round((page_width - width) / 2));
        const double above = window.y_up ? 4 : (window.x_name.empty() ? 18 : 32);
        plot_ = {{left, height_ + above, width, std::max(unit * rows, 12.0)}, window};
        height_ += plot_.area.height + 24 + (window.x_name.empty() ? 0 : 14);
    }

    void place_keys() {
        const auto width = [](const Key& key) { return 17 + text_width(key.label, label_font); };
        constexpr double gap = 16;
        for (std::size_t first = 0; first < figure_.keys.size(); height_ += 19) {
            double used = width(figure_.keys[first]);
            std::size_t end = first + 1;
            for (; end < figure_.keys.size() && used + gap + width(figure_.keys[end]) <= text_room;
                 ++end) {
                used += gap + width(figure_.keys[end]);
            }
            for (double x = (page_width - used) / 2; first < end; ++first) {
                key_spots_.push_back({x, height_ + 12});
                x += width(figure_.keys[first]) + gap;
            }
        }
    }

    void paint_axes(Canvas& canvas) const {
        const Window& window = plot_.window;
        const Area& area = plot_.area;
        const double widest = widest_label(window.first.x, window.columns, window.step.x);
        const double spacing = window.columns <= 16 ? widest + 6 : widest + 24;
        const double y = window.y_up ? area.y + area.height + 11 : area.y - 10;
        for (const std::int64_t x :
             axis_ticks(window.first.x, window.columns, window.step.x, area.width / spacing)) {
            // Rows of hexagons are shifted, so not every column reaches the first.
            if (const double at = plot_.centre({x, window.first.y}).x;
                at > area.x && at < area.x + area.width) {
                canvas.text(integer_text(window.first.x + (x - window.first.x) * window.step.x),
                            {at, y}, label_font, theme_.muted);
            }
        }
        auto rows = axis_ticks(window.first.y, window.rows, window.step.y,
                               area.height / (window.rows <= 16 ? 14 : 38));
        // A claim in one variable has no rows to name, and a thin strip has room for one label.
        if (window.y_up && window.rows == 1 && window.y_name.empty()) {
            rows.clear();
        } else if (area.height < 28) {
            rows.resize(1);
        }
        for (const std::int64_t row : rows) {
            canvas.text(integer_text(window.first.y + (row - window.first.y) * window.step.y),
                        {area.x - 6, plot_.centre({window.first.x, row}).y}, label_font,
                        theme_.muted, Align::right);
        }
        canvas.text(window.x_name, {area.centre().x, window.y_up ? y + 15 : y - 15}, note_font,
                    theme_.ink);
        canvas.text(window.y_name,
                    {area.x - widest_label(window.first.y, window.rows, window.step.y) - 12,
                     area.centre().y},
                    note_font, theme_.ink, Align::right);
        if (!window.hexagons) {
            canvas.outline(area, theme_.muted.faded(0.6), 1);
        }
    }

    /// A line between each two layers of a box.
    void paint_layers(Canvas& canvas) const {
        const Area& area = plot_.area;
        const std::int64_t layers = plot_.window.layers;
        for (std::int64_t layer = 1; layer < layers && layers <= max_vector_side; ++layer) {
            const double y = plot_.cell({0, layer * (plot_.window.rows / layers)}).y;
            canvas.stroke({{area.x, y}, {area.x + area.width, y}}, theme_.ink, 1.5);
        }
    }

    void paint_scale(Canvas& canvas, const Scale& scale) const {
        canvas.text(scale.label, {page_width / 2, bar_.y - 11}, label_font, theme_.ink);
        const double span = scale.high - scale.low;
        const bool has_swatches = span == 0 || (scale.whole && span < 32);
        const int parts = has_swatches ? static_cast<int>(span) + 1 : 70;
        const double part = bar_.width / parts;
        for (int i = 0; i < parts; ++i) {
            // Each part runs under the next, so that no seam shows.
            canvas.fill({bar_.x + i * part, bar_.y, part * (i + 1 < parts ? 2 : 1), bar_.height},
                        scale.colour(scale.low + (has_swatches ? i : span * (i + 0.5) / parts)));
        }
        const double widest = std::max(text_width(tick_text(std::round(scale.low)), label_font),
                                       text_width(tick_text(std::round(scale.high)), label_font));
        const double most = scale.whole ? bar_.width / (widest + (has_swatches ? 10 : 16)) : 6;
        for (const double tick : ticks(scale.low, scale.high, most, scale.whole ? 1 : 0)) {
            const double along = tick - scale.low;
            const double x =
                bar_.x + (has_swatches ? (along + 0.5) * part : along / span * bar_.width);
            const double foot = bar_.y + bar_.height;
            canvas.stroke({{x, foot}, {x, foot + 3}}, theme_.muted, 0.7);
            canvas.text(tick_text(tick), {x, foot + 11}, label_font, theme_.muted);
        }
    }

    const Figure& figure_;
    const Theme& theme_;
    double height_ = margin;
    std::vector<Line> lines_;
    Plot plot_;
    Area bar_;
    std::vector<Spot> key_spots_;
};

}  // namespace

PictureFormat picture_format(const std::filesystem::path& path) {
    const std::map<std::string, PictureFormat> formats{{".svg", PictureFormat::svg},
                                                       {".pdf", PictureFormat::pdf},
                                                       {".png", PictureFormat::png},
                                                       {".tikz", PictureFormat::tikz},
                                                       {".tex", PictureFormat::tikz}};
    const auto found = formats.find(lower_case(path.extension().string()));
    if (found == formats.end()) {
        throw InputError(fmt::format(
            "the name {} gives no picture format; end it in .svg, .pdf, .png, .tikz or .tex",
            quote(path.filename().string())));
    }
    return found->second;
}

Picture::Picture(std::shared_ptr<const Figure> figure) : figure_(std::move(figure)) {}

std::string Picture::bytes(PictureFormat format, const PictureStyle& style) const {
    if (style.width &&
        (*style.width < PictureStyle::min_width || *style.width > PictureStyle::max_width)) {
        throw InputError(fmt::format("a picture cannot be {} wide; give a width from {} to {}",
                                     *style.width, PictureStyle::min_width,
                                     PictureStyle::max_width));
    }
    const bool is_tikz = format == PictureFormat::tikz;
    const double usual = format == PictureFormat::png ? png_scale : (is_tikz ? tikz_scale : 1);
    const double scale = style.width ? *style.width / page_width : usual;
    const Page page(*figure_, style);
    const auto paint = [&page](Canvas& canvas) { page.paint(canvas); };
    return is_tikz ? render_as_tikz(page.area(), scale, paint)
                   : render_with_cairo(format, page.area(), scale, paint);
}

void Picture::save(const std::filesystem::path& path, const PictureStyle& style) const {
    const std::string file = bytes(picture_format(path), style);
    write_file(path, [&file](std::ostream& out) { out << file; });
}

std::string Picture::description() const {
    const std::string_view stop = figure_->subtitle.empty() ? "" : ": ";
    return fmt::format("{}{}{}", figure_->title, stop, figure_->subtitle);
}

}  // namespace knightgraph
