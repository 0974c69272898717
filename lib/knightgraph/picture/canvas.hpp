// The few shapes that pictures are made of. Cairo draws them, or they are written as TikZ.
//
// Lengths are points, with y downwards. Shapes of one colour are drawn in one call, which makes
// them one element of the file.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "knightgraph/picture/palette.hpp"
#include "knightgraph/picture/picture.hpp"

namespace knightgraph::detail {

struct Spot {
    double x = 0;
    double y = 0;
};

struct Segment {
    Spot from;
    Spot to;
};

struct Area {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    Spot centre() const { return {x + width / 2, y + height / 2}; }
};

struct Font {
    double size = 10;
    bool bold = false;
};

enum class Align { left, centre, right };

/// Pixels in row order, as premultiplied ARGB.
struct Raster {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels;
};

std::uint32_t pixel(Colour colour);

double text_width(const std::string& text, Font font);

class Canvas {
public:
    using Paint = std::function<void(Canvas&)>;

    virtual ~Canvas() = default;

    virtual void fill(std::span<const Area> areas, Colour colour) = 0;
    void fill(Area area, Colour colour) { fill({&area, 1}, colour); }
    virtual void outline(Area area, Colour colour, double width) = 0;
    virtual void stroke(std::span<const Segment> segments, Colour colour, double width) = 0;
    void stroke(Segment segment, Colour colour, double width) {
        stroke({&segment, 1}, colour, width);
    }
    virtual void polygon(std::span<const Spot> corners, Colour colour) = 0;
    virtual void discs(std::span<const Spot> centres, double radius, Colour colour) = 0;
    void disc(Spot centre, double radius, Colour colour) { discs({&centre, 1}, radius, colour); }
    /// `at.y` is the middle of a digit's height.
    void text(const std::string& text, Spot at, Font font, Colour colour,
              Align align = Align::centre) {
        constexpr double half_a_digit = 0.365;  // of the font's size
        write(text, {at.x, at.y + half_a_digit * font.size}, font, colour, align);
    }
    /// Stretched over the area, with sharp pixels.
    virtual void image(const Raster& raster, Area area) = 0;

    /// Draws only inside the area.
    virtual void clipped(Area area, const Paint& paint) = 0;
    /// The same, but as one image: for more shapes than a file should hold.
    virtual void flattened(Area area, const Paint& paint) = 0;

private:
    virtual void write(const std::string& text, Spot baseline, Font font, Colour colour,
                       Align align) = 0;
};

/// The SVG, PDF or PNG file of a page, enlarged by `scale`.
std::string render_with_cairo(PictureFormat format, Area page, double scale,
                              const Canvas::Paint& paint);
/// The same as a `tikzpicture`. Throws LimitError for a page that needs a large image.
std::string render_as_tikz(Area page, double scale, const Canvas::Paint& paint);

}  // namespace knightgraph::detail
