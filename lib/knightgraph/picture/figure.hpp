// What every picture has: a title, a plot, usually over a grid of squares, and a legend.
//
// A Figure holds its data in `paint`, so it can be drawn again in any format or theme. There are
// three levels of detail: a shape for each move or square; those shapes flattened into an image;
// and, where a square is a few pixels or less, an image with a colour for each.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "knightgraph/picture/canvas.hpp"

namespace knightgraph::detail {

inline constexpr std::size_t max_vector_lines = 12'000;
inline constexpr std::int64_t max_vector_squares = 4096;
/// Of coloured squares: between smaller ones, viewers leave seams that form patterns of their own.
inline constexpr std::int64_t max_vector_side = 36;
/// Past this side a move is too short to see.
inline constexpr std::int64_t max_side_with_lines = 256;
inline constexpr std::int64_t max_raster_side = 2048;
/// Hexagons are always vectors, so a larger board of them is drawn as its square grid.
inline constexpr std::int64_t max_hexagon_side = 64;

/// The rectangle of squares that a plot shows.
struct Window {
    Square first{};  ///< the least x and y
    std::int64_t columns = 1;
    std::int64_t rows = 1;
    bool y_up = false;
    std::string x_name{};
    std::string y_name{};
    Square step{1, 1};  ///< from the label of one square to that of the next
    std::int64_t layers = 1;
    /// If the cells are hexagons: the centres of the outermost, in cells from that of `first`.
    struct Span {
        double left = 0;
        double right = 0;
    };
    std::optional<Span> hexagons{};

    /// The same cells as hexagons, cropped to those that are drawn, unless they are too many.
    Window as_hexagons(const std::function<bool(Square)>& is_drawn) const;
    /// The width and the height, in widths of a cell.
    Spot extent() const;
    bool shows_lines() const { return std::max(columns, rows) <= max_side_with_lines; }
};

/// Of hexagons for a hexagonal piece or board. Throws LimitError past max_picture_squares.
Window window_of(const Board& board, const Piece& piece = {});
void require_drawable(double squares, std::string_view subject);

/// A window in its place on the page.
struct Plot {
    Area area;
    Window window;

    /// The side of a square.
    double unit() const;
    Area cell(Square square) const;
    Spot centre(Square square) const { return cell(square).centre(); }
    /// Fills squares or hexagons, each drawn in by `gap`.
    void fill(Canvas& canvas, std::span<const Square> squares, Colour colour, double gap = 0) const;
};

/// Colours for the numbers from `low` to `high`.
struct Scale {
    std::string label;
    double low = 0;
    double high = 0;
    bool whole = true;  ///< whether only integers occur
    Ramp ramp = Ramp::amount;

    Colour colour(double value) const {
        return ramp_colour(ramp, high > low ? (value - low) / (high - low) : 0.5);
    }
};

enum class Mark { square, disc, start, cross };

struct Key {
    std::string label;
    Colour colour;
    Mark mark = Mark::square;
};

using Painter = std::function<void(Canvas&, const Plot&, const Theme&)>;

struct Figure {
    std::string title;
    std::string subtitle;
    /// Without one the plot has no axes, and is as wide as the page and this tall.
    std::optional<Window> window{};
    double height = 0;
    std::optional<Scale> scale{};
    std::vector<Key> keys{};
    Painter paint{};
};

Picture finish(Figure figure);

void draw_mark(Canvas& canvas, Mark mark, Spot at, double radius, Colour colour);

/// Round values from `low` to `high`, at most about `most` of them and at least `least_step` apart.
std::vector<double> ticks(double low, double high, double most, double least_step = 0);
/// With a true minus sign.
std::string tick_text(double value);

/// The same with six digits, whole or not.
std::string short_real(double value);
/// On one line, and cut short if the page is too narrow for it.
std::string short_label(std::string text);
std::string matrix_name(MatrixKind matrix);

/// `3 squares`, `1 square`.
std::string counted(std::int64_t count, std::string_view noun, std::string_view plural = {});
/// `knight`, `(3,4)-leaper`.
std::string piece_noun(const Piece& piece);
std::string capitalised(std::string text);
/// `Knight on 8×8`.
std::string subject(const Board& board, const Piece& piece);

}  // namespace knightgraph::detail
