// The canvas of SVG, PDF and PNG files. This is the only user of Cairo.
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <cairo.h>
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <memory>
#include <numbers>

#include "knightgraph/picture/canvas.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

Surface own(cairo_surface_t* surface) { return {surface, cairo_surface_destroy}; }

void require(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        throw Error(fmt::format("the picture cannot be drawn: {}", cairo_status_to_string(status)));
    }
}

// Cairo calls this, so nothing may be thrown through it.
cairo_status_t append(void* bytes, const unsigned char* data, unsigned length) noexcept {
    try {
        static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), length);
    } catch (const std::exception&) {
        return CAIRO_STATUS_WRITE_ERROR;
    }
    return CAIRO_STATUS_SUCCESS;
}

// Cairo numbers surfaces and images by a count that it keeps for the whole process, so the same
// picture would differ with what was drawn before it.
std::string renumber(const std::string& svg) {
    std::map<std::string_view, std::size_t> numbers;
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = 0; (at = svg.find_first_of("\"#", at)) != std::string::npos;) {
        const std::string_view rest = std::string_view(svg).substr(++at);
        for (const std::string_view kind : {"surface", "image", "source-"}) {
            const std::size_t end =
                rest.starts_with(kind) ? rest.find_first_not_of("0123456789", kind.size()) : 0;
            if (end > kind.size() && end != std::string_view::npos) {
                const auto entry = numbers.emplace(rest.substr(0, end), numbers.size() + 1).first;
                result.append(svg, copied, at + kind.size() - copied);
                result += std::to_string(entry->second);
                copied = at + end;
            }
        }
    }
    return result.append(svg, copied);
}

Surface image_surface(double width, double height) {
    return own(cairo_image_surface_create(CAIRO_FORMAT_ARGB32,
                                          std::max(1, static_cast<int>(std::lround(width))),
                                          std::max(1, static_cast<int>(std::lround(height)))));
}

struct Pen {
    explicit Pen(const Surface& surface) : cairo(cairo_create(surface.get())) {
        cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
        // Without hinting, text is as wide in every format and at every scale.
        cairo_font_options_t* options = cairo_font_options_create();
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        cairo_set_font_options(cairo, options);
        cairo_font_options_destroy(options);
    }
    Pen(const Pen&) = delete;
    Pen& operator=(const Pen&) = delete;
    ~Pen() { cairo_destroy(cairo); }

    void use(Colour c) const { cairo_set_source_rgba(cairo, c.red, c.green, c.blue, c.alpha); }

    double use_and_measure(Font font, const std::string& text) const {
        cairo_select_font_face(cairo, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                               font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
        cairo_set_font_size(cairo, font.size);
        cairo_text_extents_t extents{};
        cairo_text_extents(cairo, text.c_str(), &extents);
        return extents.x_advance;
    }

    void place(const Surface& image, Area area, cairo_filter_t filter) const {
        cairo_save(cairo);
        cairo_translate(cairo, area.x, area.y);
        cairo_scale(cairo, area.width / cairo_image_surface_get_width(image.get()),
                    area.height / cairo_image_surface_get_height(image.get()));
        cairo_set_source_surface(cairo, image.get(), 0, 0);
        cairo_pattern_set_filter(cairo_get_source(cairo), filter);
        cairo_paint(cairo);
        cairo_restore(cairo);
    }

    cairo_t* cairo;
};

class CairoCanvas final : public Canvas {
public:
    CairoCanvas(Pen& pen, double scale) : pen_(pen), scale_(scale) {}

    void fill(std::span<const Area> areas, Colour colour) override;
    void outline(Area area, Colour colour, double width) override;
    void stroke(std::span<const Segment> segments, Colour colour, double width) override;
    void polygon(std::span<const Spot> corners, Colour colour) override;
    void discs(std::span<const Spot> centres, double radius, Colour colour) override;
    void image(const Raster& raster, Area area) override;
    void clipped(Area area, const Paint& paint) override;
    void flattened(Area area, const Paint& paint) override;

private:
    void write(const std::string& text, Spot baseline, Font font, Colour colour,
               Align align) override;

    Pen& pen_;
    double scale_;
};

}  // namespace

std::uint32_t pixel(Colour colour) {
    const auto byte = [&colour](double part) {
        return static_cast<std::uint32_t>(std::lrint(255 * part * colour.alpha));
    };
    return byte(1) << 24 | byte(colour.red) << 16 | byte(colour.green) << 8 | byte(colour.blue);
}

double text_width(const std::string& text, Font font) {
    return Pen(image_surface(1, 1)).use_and_measure(font, text);
}

std::string render_with_cairo(PictureFormat format, Area page, double scale,
                              const Canvas::Paint& paint) {
    std::string bytes;
    const double width = std::round(page.width * scale);
    const double height = std::round(page.height * scale);
    const auto create = format == PictureFormat::svg ? cairo_svg_surface_create_for_stream
                                                     : cairo_pdf_surface_create_for_stream;
    const Surface surface = format == PictureFormat::png
                                ? image_surface(width, height)
                                : own(create(append, &bytes, width, height));
    if (format == PictureFormat::svg) {
        cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PT);
    } else if (format == PictureFormat::pdf) {
        cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE,
                                       "1970-01-01T00:00:00Z");
    }
    {
        Pen pen(surface);
        cairo_scale(pen.cairo, scale, scale);
        CairoCanvas canvas(pen, scale);
        paint(canvas);
        require(cairo_status(pen.cairo));
    }
    if (format == PictureFormat::png) {
        require(cairo_surface_write_to_png_stream(surface.get(), append, &bytes));
    }
    cairo_surface_finish(surface.get());
    require(cairo_surface_status(surface.get()));
    return format == PictureFormat::svg ? renumber(bytes) : bytes;
}

void CairoCanvas::fill(std::span<const Area> areas, Colour colour) {
    for (const Area& area : areas) {
        cairo_rectangle(pen_.cairo, area.x, area.y, area.width, area.height);
    }
    pen_.use(colour);
    cairo_fill(pen_.cairo);
}

void CairoCanvas::outline(Area area, Colour colour, double width) {
    cairo_rectangle(pen_.cairo, area.x, area.y, area.width, area.height);
    stroke(std::span<const Segment>(), colour, width);
}

void CairoCanvas::stroke(std::span<const Segment> segments, Colour colour, double width) {
    pen_.use(colour);
    cairo_set_line_width(pen_.cairo, width);
    // Cairo's time grows faster than the length of a path that crosses itself.
    const bool is_image =
        cairo_surface_get_type(cairo_get_target(pen_.cairo)) == CAIRO_SURFACE_TYPE_IMAGE;
    const std::size_t batch = is_image ? 16 : 1024;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        cairo_move_to(pen_.cairo, segments[i].from.x, segments[i].from.y);
        cairo_line_to(pen_.cairo, segments[i].to.x, segments[i].to.y);
        if (i % batch == batch - 1) {
            cairo_stroke(pen_.cairo);
        }
    }
    cairo_stroke(pen_.cairo);
}

void CairoCanvas::polygon(std::span<const Spot> corners, Colour colour) {
    for (const Spot corner : corners) {
        cairo_line_to(pen_.cairo, corner.x, corner.y);
    }
    pen_.use(colour);
    cairo_fill(pen_.cairo);
}

// A line of no length with round caps is a disc, in a fifth of the bytes of four curves. Some
// viewers leave such lines out, so only small discs are drawn in that way, with a little length.
void CairoCanvas::discs(std::span<const Spot> centres, double radius, Colour colour) {
    if (radius < 4) {
        std::vector<Segment> dots;
        dots.reserve(centres.size());
        for (const Spot centre : centres) {
            dots.push_back({centre, {centre.x + 0.03125, centre.y}});
        }
        stroke(dots, colour, 2 * radius);
        return;
    }
    for (const Spot centre : centres) {
        cairo_new_sub_path(pen_.cairo);
        cairo_arc(pen_.cairo, centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
    }
    pen_.use(colour);
    cairo_fill(pen_.cairo);
}

void CairoCanvas::write(const std::string& text, Spot baseline, Font font, Colour colour,
                        Align align) {
    const double width = pen_.use_and_measure(font, text);
    pen_.use(colour);
    cairo_move_to(pen_.cairo, baseline.x - width * static_cast<int>(align) / 2, baseline.y);
    cairo_show_text(pen_.cairo, text.c_str());
    cairo_new_path(pen_.cairo);
}

void CairoCanvas::image(const Raster& raster, Area area) {
    // Viewers blur an image that they enlarge, so a small one is enlarged here.
    const auto factor = [this](double length, int pixels) {
        return std::max(1, static_cast<int>(length * std::max(scale_, 3.0) / pixels));
    };
    const int across = factor(area.width, raster.width);
    const int down = factor(area.height, raster.height);
    const Surface surface = image_surface(raster.width * across, raster.height * down);
    require(cairo_surface_status(surface.get()));
    const auto stride = static_cast<std::size_t>(cairo_image_surface_get_stride(surface.get()));
    unsigned char* data = cairo_image_surface_get_data(surface.get());
    for (int y = 0; y < raster.height * down; ++y, data += stride) {
        const std::uint32_t* from =
            &raster.pixels[static_cast<std::size_t>(y / down) * raster.width];
        auto* to = reinterpret_cast<std::uint32_t*>(data);
        for (int x = 0; x < raster.width; ++x) {
            to = std::fill_n(to, across, from[x]);
        }
    }
    cairo_surface_mark_dirty(surface.get());
    pen_.place(surface, area, CAIRO_FILTER_GOOD);
}

void CairoCanvas::clipped(Area area, const Paint& paint) {
    cairo_save(pen_.cairo);
    cairo_rectangle(pen_.cairo, area.x, area.y, area.width, area.height);
    cairo_clip(pen_.cairo);
    paint(*this);
    cairo_restore(pen_.cairo);
}

void CairoCanvas::flattened(Area area, const Paint& paint) {
    if (cairo_surface_get_type(cairo_get_target(pen_.cairo)) == CAIRO_SURFACE_TYPE_IMAGE) {
        clipped(area, paint);
        return;
    }
    const double density = std::max(scale_, 3.0);
    const Surface surface = image_surface(area.width * density, area.height * density);
    Pen pen(surface);
    cairo_scale(pen.cairo, density, density);
    cairo_translate(pen.cairo, -area.x, -area.y);
    CairoCanvas canvas(pen, density);
    paint(canvas);
    require(cairo_status(pen.cairo));
    pen_.place(surface, area, CAIRO_FILTER_GOOD);
}

}  // namespace knightgraph::detail
