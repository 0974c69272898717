#include "knightgraph/board/board.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <vector>

#include "knightgraph/board/sides.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/division.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

/// The running counts of holes are 32 bits wide.
constexpr std::int64_t max_area_with_holes = std::int64_t{1} << 32;

/// All that is known of a wrap. One that does more than shift, such as a Möbius strip's, says that
/// neither side repeats, and the methods that compute with coordinates then step aside.
/// Every wrap must be kept by a flip of x and by a flip of y.
struct WrapRule {
    std::string_view name;
    bool repeats_x;
    bool repeats_y;
    /// The cell that a point of the plane stands for. It may lie off the board.
    Square (*fold)(Square point, const Board& board);
};

/// In the order of Wrap.
constexpr std::array wrap_rules{
    WrapRule{"none", false, false, [](Square point, const Board&) { return point; }},
    WrapRule{"cylinder", true, false,
             [](Square point, const Board& board) {
                 return Square{detail::floor_mod(point.x, board.columns()), point.y};
             }},
    WrapRule{"torus", true, true, [](Square point, const Board& board) {
                 return Square{detail::floor_mod(point.x, board.columns()),
                               detail::floor_mod(point.y, board.rows())};
             }}};

const WrapRule& rule_of(Wrap wrap) { return wrap_rules.at(static_cast<std::size_t>(wrap)); }

/// SplitMix64, of Steele, Lea and Flood (2014, doi:10.1145/2660193.2660195), with the constants of
/// Vigna's splitmix64.c. Users publish seeds, so this must never change.
std::uint64_t next_random(std::uint64_t& state) {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
    return z ^ (z >> 31U);
}

/// Whether the cell was not marked before.
bool mark_cell(std::vector<std::uint64_t>& bits, std::int64_t cell) {
    const std::uint64_t bit = std::uint64_t{1} << (cell % 64);
    std::uint64_t& word = bits[static_cast<std::size_t>(cell / 64)];
    const bool is_new = (word & bit) == 0;
    word |= bit;
    return is_new;
}

}  // namespace

Board::Board(std::int64_t rows, std::int64_t columns, Wrap wrap)
    : rows_(rows), columns_(columns), wrap_(wrap) {
    if (rows < 1 || columns < 1) {
        throw InputError(fmt::format("the board {}x{} has no squares; make each side at least 1",
                                     rows, columns));
    }
    if (rows > max_area / columns) {
        throw LimitError(
            fmt::format("the board {}x{} is too large; keep it to 2^62 squares", rows, columns));
    }
}

Board Board::box(std::int64_t layers, std::int64_t rows, std::int64_t columns) {
    const std::string sides = fmt::format("{}x{}x{}", layers, rows, columns);
    if (std::min({layers, rows, columns}) < 1) {
        throw InputError("the box " + sides + " has a side under 1; give one such as 4x4x4");
    }
    if (layers > max_area / rows / columns) {
        throw LimitError("the box " + sides + " is too large; keep it to 2^62 squares");
    }
    return Board(layers * rows, columns).with_layers(layers);
}

Board Board::with_holes(std::span<const Square> holes) const {
    if (holes.empty()) {
        return *this;
    }
    const Board full(rows_, columns_);
    std::vector<std::uint64_t> bits = bits_to_edit();
    for (const Square hole : holes) {
        mark_cell(bits, full.vertex(hole));
    }
    return with_hole_bits(std::move(bits));
}

Board Board::with_shape(const std::function<bool(Square)>& is_square) const {
    std::vector<std::uint64_t> bits = bits_to_edit();
    bool any_is_left = false;
    for (std::int64_t y = 0; y < rows_; ++y) {
        for (Square in_layer{0, y % layer_rows()}; in_layer.x < columns_; ++in_layer.x) {
            if (is_square(in_layer)) {
                any_is_left = any_is_left || contains({in_layer.x, y});
            } else {
                mark_cell(bits, y * columns_ + in_layer.x);
            }
        }
    }
    if (!any_is_left) {
        throw InputError(fmt::format(
            "the shape has no squares on the board {}; give a condition that holds for some",
            name()));
    }
    return with_hole_bits(std::move(bits));
}

Board Board::with_random_holes(std::int64_t count, std::uint64_t seed) const {
    if (count < 0 || count >= size()) {
        throw InputError(fmt::format("the board {} cannot take {} hole{}; ask for 0 to {}", name(),
                                     count, count == 1 ? "" : "s", size() - 1));
    }
    if (count == 0) {
        return *this;
    }
    std::vector<std::uint64_t> bits = bits_to_edit();
    const auto squares = static_cast<std::uint64_t>(size());
    const std::uint64_t unfair = -squares % squares;  // 2^64 mod squares
    while (count > 0) {
        if (const std::uint64_t drawn = next_random(seed); drawn >= unfair) {
            const Square hole = square(static_cast<std::int64_t>(drawn % squares));
            count -= mark_cell(bits, hole.y * columns_ + hole.x) ? 1 : 0;
        }
    }
    return with_hole_bits(std::move(bits));
}

std::vector<std::uint64_t> Board::bits_to_edit() const {
    if (area() > max_area_with_holes) {
        throw LimitError(fmt::format(
            "the board {} is too large for holes or a shape; keep it to 2^32 cells", name()));
    }
    detail::require_memory(static_cast<double>(area()) * 1.5 / 8, "the board " + name());
    return holes_ ? holes_->bits
                  : std::vector<std::uint64_t>(static_cast<std::size_t>((area() + 63) / 64));
}

Board Board::with_hole_bits(std::vector<std::uint64_t> bits) const {
    Holes made{std::move(bits), {}, 0};
    made.before.reserve(made.bits.size());
    for (const std::uint64_t word : made.bits) {
        made.before.push_back(static_cast<std::uint32_t>(made.count));
        made.count += std::popcount(word);
    }
    if (made.count == area()) {
        throw InputError("the board is all holes; leave at least one square");
    }
    Board board = *this;
    board.holes_ = made.count == 0 ? nullptr : std::make_shared<const Holes>(std::move(made));
    return board;
}

Board Board::with_wrap(Wrap wrap) const {
    Board board = *this;
    board.wrap_ = wrap;
    return board.with_layers(layers_);
}

Board Board::with_layers(std::int64_t layers) const {
    if (layers < 1 || rows_ % layers != 0) {
        throw InputError(fmt::format(
            "{} rows do not make {} layers; give a number that divides them", rows_, layers));
    }
    if (layers > 1 && wrap_ != Wrap::none) {
        throw InputError("a box cannot be wrapped; leave out the wrap");
    }
    Board board = *this;
    board.layers_ = layers;
    return board;
}

bool Board::repeats_x() const { return rule_of(wrap_).repeats_x; }
bool Board::repeats_y() const { return rule_of(wrap_).repeats_y; }

std::span<const std::uint64_t> Board::hole_bits() const {
    return holes_ ? std::span<const std::uint64_t>(holes_->bits) : std::span<const std::uint64_t>();
}

void Board::require(Square square) const {
    if (contains(square)) {
        return;
    }
    if (Board(rows_, columns_).contains(square)) {
        throw InputError(
            fmt::format("the square {} is a hole of the board; choose another", to_string(square)));
    }
    throw InputError(
        fmt::format("the square {} is off the {}x{} board; x runs from 0 to {} and y from 0 to {}",
                    to_string(square), rows_, columns_, columns_ - 1, rows_ - 1));
}

std::optional<Square> Board::step(Square from, Square move) const {
    if (layers_ > 1) {
        return step(from, move, 0);
    }
    Square to = from + move;
    if (wrap_ != Wrap::none && (to.x < 0 || to.y < 0 || to.x >= columns_ || to.y >= rows_)) {
        to = rule_of(wrap_).fold(to, *this);
    }
    return to != from && contains(to) ? std::optional(to) : std::nullopt;
}

std::optional<Square> Board::step(Square from, Square move, std::int64_t climb) const {
    if (layers_ == 1) {
        return climb == 0 ? step(from, move) : std::nullopt;
    }
    const std::int64_t height = layer_rows();
    const std::int64_t y = from.y % height + move.y;
    if (y < 0 || y >= height || std::abs(climb) >= layers_) {
        return std::nullopt;
    }
    const Square to = from + move + Square{0, climb * height};
    return to != from && contains(to) ? std::optional(to) : std::nullopt;
}

std::int64_t Board::vertex(Square square) const {
    if (!contains(square)) {
        require(square);
    }
    const std::int64_t cell = square.y * columns_ + square.x;
    if (!holes_) {
        return cell;
    }
    const auto word = static_cast<std::size_t>(cell / 64);
    const std::uint64_t earlier = holes_->bits[word] & ((std::uint64_t{1} << (cell % 64)) - 1);
    return cell - holes_->before[word] - std::popcount(earlier);
}

Square Board::square(std::int64_t vertex) const {
    if (vertex < 0 || vertex >= size()) {
        throw InputError(fmt::format("the board {} has no vertex {}; they run from 0 to {}", name(),
                                     vertex, size() - 1));
    }
    std::int64_t cell = vertex;
    if (holes_) {
        const auto& before = holes_->before;
        const auto squares_before = [&](const std::uint32_t& holes) {
            return (&holes - before.data()) * 64 - holes;
        };
        const auto word = static_cast<std::size_t>(
            std::ranges::upper_bound(before, vertex, {}, squares_before) - before.begin() - 1);
        std::uint64_t squares = ~holes_->bits[word];
        for (std::int64_t skip = vertex - squares_before(before[word]); skip > 0; --skip) {
            squares &= squares - 1;
        }
        cell = static_cast<std::int64_t>(word) * 64 + std::countr_zero(squares);
    }
    return {cell % columns_, cell / columns_};
}

std::string Board::name() const {
    std::string text = fmt::format("{}x{}", layer_rows(), columns_);
    if (layers_ > 1) {
        text = fmt::format("{}x{}", layers_, text);
    }
    if (wrap_ != Wrap::none) {
        text += " " + to_string(wrap_);
    }
    if (holes_) {
        text += fmt::format(" with {} hole{}", holes_->count, holes_->count == 1 ? "" : "s");
    }
    return text;
}

bool operator==(const Board& left, const Board& right) {
    return left.rows_ == right.rows_ && left.columns_ == right.columns_ &&
           left.layers_ == right.layers_ && left.wrap_ == right.wrap_ &&
           std::ranges::equal(left.hole_bits(), right.hole_bits());
}

Board triangle(const Board& board) {
    return board.with_shape([](Square square) { return square.x <= square.y; });
}

Board hexagon(const Board& board) {
    const std::int64_t side = board.columns();
    if (board.layer_rows() != side || side % 2 == 0) {
        throw InputError(fmt::format(
            "the board {} holds no hexagon; give equal odd sides, such as 11x11", board.name()));
    }
    return board.with_shape(
        [&](Square square) { return std::abs(square.x - square.y) <= side / 2; });
}

Board parse_board_or_box(std::string_view text) {
    const auto sides = detail::parse_sides(text);
    return sides.size() == 2 ? Board(sides[0], sides[1]) : Board::box(sides[0], sides[1], sides[2]);
}

Board parse_board(std::string_view text) {
    const auto sides = detail::parse_sides(text);
    if (sides.size() != 2) {
        throw InputError(fmt::format("{} is a box, and a flat board is needed here, such as 8x8",
                                     detail::quote(text)));
    }
    return {sides[0], sides[1]};
}

Wrap parse_wrap(std::string_view text) {
    const std::string name = detail::lower_case(detail::trim(text));
    std::vector<std::string_view> names;
    for (const WrapRule& rule : wrap_rules) {
        if (name == rule.name) {
            return static_cast<Wrap>(names.size());
        }
        names.push_back(rule.name);
    }
    throw InputError(fmt::format("{} is not a wrap; give {} or {}", detail::quote(text),
                                 fmt::join(names.begin(), names.end() - 1, ", "), names.back()));
}

std::string to_string(Wrap wrap) { return std::string(rule_of(wrap).name); }

}  // namespace knightgraph
