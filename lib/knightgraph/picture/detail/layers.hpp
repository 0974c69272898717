// What is drawn on a plot's squares: the chequered board, moves, and a colour for each square.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "knightgraph/picture/figure.hpp"

namespace knightgraph::detail {

/// The squares of a board; holes are left as paper, with a cross.
void paint_board(Canvas& canvas, const Plot& plot, const Theme& theme, const Board& board);

/// Adds the line of a move. One that crosses a seam becomes two, which leave the board and enter
/// it.
void add_move(std::vector<Segment>& lines, const Plot& plot, const Board& board, const Piece& piece,
              Square from, Square to);

/// Draws inside the plot, as an image if there are more than max_vector_lines.
void paint_lines(Canvas& canvas, const Plot& plot, std::size_t lines, const Canvas::Paint& paint);

/// Draws a route through the squares, coloured by `scale` from its `low` on. `add` is as add_move.
void paint_route(Canvas& canvas, std::span<const Square> squares, const Scale& scale, double width,
                 const std::function<void(std::vector<Segment>&, Square, Square)>& add);

/// How the squares of a window share the pixels of an image.
struct Binning {
    explicit Binning(const Window& shown, std::int64_t max_side = max_raster_side);

    std::size_t size() const { return static_cast<std::size_t>(width) * height; }
    std::size_t bin(Square square) const {
        const Square place = square - window.first;
        const std::int64_t row = window.y_up ? window.rows - 1 - place.y : place.y;
        return static_cast<std::size_t>(row / down * width + place.x / across);
    }
    /// The image may reach a little past the plot, where the last bins are not full.
    void paint(Canvas& canvas, const Plot& plot, const Raster& raster) const;

    Window window;
    std::int64_t across = 1;  ///< squares in a pixel
    std::int64_t down = 1;
    int width = 1;
    int height = 1;
};

/// A colour for each square of a window. Squares that share a pixel are averaged.
class Mosaic {
public:
    Mosaic(const Window& window, const std::function<Colour(Square)>& colour,
           const Control& control = {});

    void paint(Canvas& canvas, const Plot& plot) const;

private:
    Binning binning_;
    Raster raster_;
    std::vector<Colour> colours_;  // in place of the raster, for few enough squares
};

/// The paint of a figure that is nothing but a mosaic.
Painter paint_of(Mosaic mosaic);

/// A heat map with its scale, and with the numbers if they fit. `values` is in the window's shape:
/// entry (y, x) counts from `window.first`, and NaN is blank.
struct HeatMap {
    Window window;
    Eigen::MatrixXd values;
    /// Without one there is no scale, and there are no numbers.
    std::string label;
    std::optional<Ramp> ramp{};
    /// Drawn over the colours and under the numbers.
    Painter marks{};
};
Figure heat_figure(std::string title, std::string subtitle, HeatMap map,
                   const Control& control = {});

/// With NaN for no_value.
Eigen::MatrixXd as_reals(const Eigen::MatrixXi& values);

}  // namespace knightgraph::detail
