// A finite board: a rectangle, perhaps wrapped or in layers, perhaps with holes.
//
// A shape is a rectangle whose other cells are holes. A box is its layers one below the other, so
// that row y lies in layer y / layer_rows(). Only `step` knows where a move lands.
// A full board stores nothing but its sides. Holes take 1.5 bits a cell, shared between copies.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/board/square.hpp"

namespace knightgraph {

/// A cylinder joins the first and last column; a torus joins the first and last row too.
enum class Wrap { none, cylinder, torus };

class Board {
public:
    static constexpr std::int64_t max_area = std::int64_t{1} << 62;

    /// One square.
    Board() = default;
    /// Throws InputError for a side under 1, and LimitError past max_area.
    Board(std::int64_t rows, std::int64_t columns, Wrap wrap = Wrap::none);
    /// So many layers, each of `rows` by `columns`.
    static Board box(std::int64_t layers, std::int64_t rows, std::int64_t columns);

    /// A copy with these holes as well. Throws InputError for one outside the rectangle.
    Board with_holes(std::span<const Square> holes) const;
    /// A copy in which the cells that fail the condition are holes as well. In a box it is asked of
    /// each layer's own x,y. Throws InputError if no square is left.
    Board with_shape(const std::function<bool(Square)>& is_square) const;
    /// A copy in which `count` squares, drawn uniformly, are holes as well. A seed gives the same
    /// holes on every machine and in every release, and those for one count include those for a
    /// lesser. Throws InputError unless a square is left.
    Board with_random_holes(std::int64_t count, std::uint64_t seed) const;
    /// Throws InputError for a box, which cannot be wrapped.
    Board with_wrap(Wrap wrap) const;
    /// The same cells, with the rows shared among so many layers, which must divide them.
    Board with_layers(std::int64_t layers) const;

    /// Those of all layers together.
    std::int64_t rows() const { return rows_; }
    std::int64_t columns() const { return columns_; }
    Wrap wrap() const { return wrap_; }
    std::int64_t layers() const { return layers_; }
    std::int64_t layer_rows() const { return rows_ / layers_; }
    /// Whether x is taken modulo the columns, and whether y is taken modulo the rows.
    bool repeats_x() const;
    bool repeats_y() const;
    /// Whether a move only adds to x and y, modulo the sides that repeat. A method that computes
    /// with coordinates, rather than by `step`, holds only on such a board. A box is not one.
    bool is_lattice() const { return layers_ == 1 && (wrap_ == Wrap::none || repeats_x()); }
    /// Whether it is a bare rectangle: no wrap, no hole and one layer.
    bool is_plain() const { return wrap_ == Wrap::none && !holes_ && layers_ == 1; }
    /// Cells, holes included.
    std::int64_t area() const { return rows_ * columns_; }
    /// Squares, which are the vertices.
    std::int64_t size() const { return area() - (holes_ ? holes_->count : 0); }
    bool has_holes() const { return holes_ != nullptr; }
    /// Bit `c % 64` of word `c / 64` is set if cell c = y*columns + x is a hole. Empty without
    /// holes.
    std::span<const std::uint64_t> hole_bits() const;

    /// Whether the square is inside the rectangle and is no hole.
    bool contains(Square square) const {
        return square.x >= 0 && square.y >= 0 && square.x < columns_ && square.y < rows_ &&
               !is_hole(static_cast<std::uint64_t>(square.y * columns_ + square.x));
    }
    /// Throws InputError unless the board contains the square.
    void require(Square square) const;
    /// Where a move from a square of the board lands, if that is another square of the board.
    std::optional<Square> step(Square from, Square move) const;
    /// The same for a move that also goes `climb` layers on.
    std::optional<Square> step(Square from, Square move, std::int64_t climb) const;

    /// The place of a square in row order, holes not counted. Throws InputError off the board.
    std::int64_t vertex(Square square) const;
    /// The inverse of vertex.
    Square square(std::int64_t vertex) const;

    /// `8x8`, `4x4 torus`, `8x8 with 3 holes`, `2x3x4`.
    std::string name() const;

    friend bool operator==(const Board& left, const Board& right);

private:
    struct Holes {
        std::vector<std::uint64_t> bits;
        std::vector<std::uint32_t> before;  // the holes in earlier words
        std::int64_t count = 0;
    };
    /// The bits of the holes, with a word for every 64 cells even if there is no hole.
    std::vector<std::uint64_t> bits_to_edit() const;
    Board with_hole_bits(std::vector<std::uint64_t> bits) const;
    bool is_hole(std::uint64_t cell) const {
        return holes_ && ((holes_->bits[cell / 64] >> (cell % 64)) & 1U) != 0;
    }

    std::int64_t rows_ = 1;
    std::int64_t columns_ = 1;
    std::int64_t layers_ = 1;
    Wrap wrap_ = Wrap::none;
    std::shared_ptr<const Holes> holes_;
};

/// The squares of the board with x <= y.
Board triangle(const Board& board);
/// The squares of an odd n x n board with |x - y| <= (n-1)/2. Where the neighbours of a cell are
/// at ±(1,0), ±(0,1) and ±(1,1), as they are for `hex_knight`, these make a regular hexagon and
/// `triangle` an equilateral triangle. Throws InputError for other sides.
Board hexagon(const Board& board);

/// Reads `8x8`, `8X8`, `8×8`, `8 x 8` or `8`: rows, then columns. Throws InputError.
Board parse_board(std::string_view text);
/// The same, or a box as layers, rows and columns: `2x3x4`.
Board parse_board_or_box(std::string_view text);
Wrap parse_wrap(std::string_view text);
std::string to_string(Wrap wrap);

/// Reads a drawing (a row a line, `.` for a square and `#` for a hole) or a CSV of 1 and 0, in any
/// common encoding. The first row is y = 0.
Board parse_board_drawing(std::string_view bytes);
Board read_board(const std::filesystem::path& path);

}  // namespace knightgraph
