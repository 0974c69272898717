// The few shapes that pictures are made of. This is the only user of Cairo.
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

    /// The file of a page, enlarged by `scale`.
    static std::string render(PictureFormat format, Area page, double scale, const Paint& paint);

    void fill(std::span<const Area> areas, Colour colour);
    void fill(Area area, Colour colour) { fill({&area, 1}, colour); }
    void outline(Area area, Colour colour, double width);
    void stroke(std::span<const Segment> segments, Colour colour, double width);
    void stroke(Segment segment, Colour colour, double width) {
        stroke({&segment, 1}, colour, width);
    }
    void polygon(std::span<const Spot> corners, Colour colour);
    void discs(std::span<const Spot> centres, double radius, Colour colour);
    void disc(Spot centre, double radius, Colour colour) { discs({&centre, 1}, radius, colour); }
    /// `at.y` is the middle of a digit's height.
    void text(const std::string& text, Spot at, Font font, Colour colour,
              Align align = Align::centre);
    /// Stretched over the area, with sharp pixels.
    void image(const Raster& raster, Area area);

    /// Draws only inside the area.
    void clipped(Area area, const Paint& paint);
    /// The same, but as one image: for more shapes than a file should hold.
    void flattened(Area area, const Paint& paint);

    struct Pen;

private:
    Canvas(Pen& pen, double scale) : pen_(pen), scale_(scale) {}

    Pen& pen_;
    double scale_;
};

}  // namespace knightgraph::detail
