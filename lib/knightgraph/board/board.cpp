#include "knightgraph/board/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "knightgraph/board/sides.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

/// The running counts of holes are 32 bits wide.
constexpr std::int64_t max_area_with_holes = std::int64_t{1} << 32;

std::int64_t wrapped(std::int64_t place, std::int64_t side) {
    return place >= 0 && place < side ? place : (place % side + side) % side;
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

Board Board::with_holes(std::span<const Square> holes) const {
    if (holes.empty()) {
        return *this;
    }
    if (area() > max_area_with_holes) {
        throw LimitError(
            fmt::format("the board {} is too large for holes; keep it to 2^32 cells", name()));
    }
    detail::require_memory(static_cast<double>(area()) * 1.5 / 8, "the board " + name());
    const Board full(rows_, columns_);
    Holes made = holes_ ? Holes{holes_->bits, {}, 0} : Holes{};
    made.bits.resize(static_cast<std::size_t>((area() + 63) / 64));
    for (const Square hole : holes) {
        const auto cell = static_cast<std::uint64_t>(full.vertex(hole));
        made.bits[cell / 64] |= std::uint64_t{1} << (cell % 64);
    }
    made.before.reserve(made.bits.size());
    for (const std::uint64_t word : made.bits) {
        made.before.push_back(static_cast<std::uint32_t>(made.count));
        made.count += std::popcount(word);
    }
    if (made.count == area()) {
        throw InputError("the board is all holes; leave at least one square");
    }
    Board board = *this;
    board.holes_ = std::make_shared<const Holes>(std::move(made));
    return board;
}

Board Board::with_wrap(Wrap wrap) const {
    Board board = *this;
    board.wrap_ = wrap;
    return board;
}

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
    Square to = from + move;
    if (wrap_ != Wrap::none) {
        to.x = wrapped(to.x, columns_);
        to.y = wrap_ == Wrap::torus ? wrapped(to.y, rows_) : to.y;
    }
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
    std::string text = fmt::format("{}x{}", rows_, columns_);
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
           left.wrap_ == right.wrap_ && std::ranges::equal(left.hole_bits(), right.hole_bits());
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
    for (const Wrap wrap : {Wrap::none, Wrap::cylinder, Wrap::torus}) {
        if (name == to_string(wrap)) {
            return wrap;
        }
    }
    throw InputError(
        fmt::format("{} is not a wrap; give none, cylinder or torus", detail::quote(text)));
}

std::string to_string(Wrap wrap) {
    if (wrap == Wrap::none) {
        return "none";
    }
    return wrap == Wrap::cylinder ? "cylinder" : "torus";
}

}  // namespace knightgraph
