#include "knightgraph/picture/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <numbers>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

// Of hexagons one unit wide: from one row to the next, and from a centre to a corner.
constexpr double hexagon_pitch = std::numbers::sqrt3 / 2;
constexpr double hexagon_radius = std::numbers::inv_sqrt3;

/// Each row lies half a cell left of the one before, so that x,y touches x,y+1 and x+1,y+1.
double shear(Square place) {
    return static_cast<double>(place.x) - static_cast<double>(place.y) / 2;
}

/// That of 3x3 does not count: it is only a square without two corners.
bool is_hexagon(const Board& board) {
    const std::int64_t rows = board.rows();
    return rows == board.columns() && rows % 2 == 1 && rows >= 5 && rows <= max_hexagon_side &&
           board == hexagon(Board(rows, rows));
}

}  // namespace

void require_drawable(double squares, std::string_view subject) {
    if (squares > static_cast<double>(max_picture_squares)) {
        throw LimitError(
            fmt::format("{} has {:.3g} squares and a picture shows at most {}; draw a "
                        "smaller one",
                        subject, squares, max_picture_squares));
    }
}

Window Window::as_hexagons(const std::function<bool(Square)>& is_drawn) const {
    Window sheared = *this;
    for (std::int64_t i = 0; std::max(columns, rows) <= max_hexagon_side && i < columns * rows;
         ++i) {
        if (const Square place{i % columns, i / columns}; is_drawn(first + place)) {
            const Span seen = sheared.hexagons.value_or(Span{shear(place), shear(place)});
            sheared.hexagons =
                Span{std::min(seen.left, shear(place)), std::max(seen.right, shear(place))};
        }
    }
    return sheared;
}

Spot Window::extent() const {
    if (hexagons) {
        return {hexagons->right - hexagons->left + 1,
                hexagon_pitch * static_cast<double>(rows - 1) + 2 * hexagon_radius};
    }
    return {static_cast<double>(columns), static_cast<double>(rows)};
}

Window window_of(const Board& board, const Piece& piece) {
    require_drawable(static_cast<double>(board.area()), board.name());
    Window window{{}, board.columns(), board.rows()};
    window.layers = board.layers();
    if (board.layers() == 1 && board.wrap() == Wrap::none &&
        (piece.is_hexagonal() || is_hexagon(board))) {
        return window.as_hexagons([&board](Square square) { return board.contains(square); });
    }
    return window;
}

double Plot::unit() const {
    return std::min(area.width / window.extent().x, area.height / window.extent().y);
}

Area Plot::cell(Square square) const {
    const double width = area.width / window.extent().x;
    const double height = area.height / window.extent().y;
    const Square place = square - window.first;
    const auto row = static_cast<double>(window.y_up ? window.rows - 1 - place.y : place.y);
    if (window.hexagons) {
        return {area.x + width * (shear(place) - window.hexagons->left),
                area.y + height * (hexagon_pitch * row + hexagon_radius - 0.5), width, height};
    }
    return {area.x + width * static_cast<double>(place.x), area.y + height * row, width, height};
}

void Plot::fill(Canvas& canvas, std::span<const Square> squares, Colour colour, double gap) const {
    std::vector<Area> areas;
    for (const Square square : squares) {
        const Area box = cell(square);
        if (!window.hexagons) {
            areas.push_back({box.x + gap, box.y + gap, box.width - 2 * gap, box.height - 2 * gap});
            continue;
        }
        const auto [x, y] = box.centre();
        const double side = unit() / 2 - gap;
        const double tip = 2 * side * hexagon_radius;
        const std::array<Spot, 6> corners{{{x, y - tip},
                                           {x + side, y - tip / 2},
                                           {x + side, y + tip / 2},
                                           {x, y + tip},
                                           {x - side, y + tip / 2},
                                           {x - side, y - tip / 2}}};
        canvas.polygon(corners, colour);
    }
    canvas.fill(areas, colour);
}

Picture finish(Figure figure) { return Picture(std::make_shared<const Figure>(std::move(figure))); }

// The marks of single squares are ringed in white and black, so that they show on any ground.
void draw_mark(Canvas& canvas, Mark mark, Spot at, double radius, Colour colour) {
    if (mark == Mark::square) {
        const Area area{at.x - radius, at.y - radius, 2 * radius, 2 * radius};
        canvas.fill(area, colour);
        canvas.outline(area, colours::grey, 0.5);
        return;
    }
    if (mark == Mark::disc) {
        canvas.disc(at, 0.8 * radius, colour);
        return;
    }
    canvas.disc(at, 1.15 * radius, mark == Mark::start ? colours::black : colours::white);
    canvas.disc(at, 0.92 * radius, colour);
    if (mark == Mark::cross) {
        const double arm = 0.38 * radius;
        const std::array<Segment, 2> arms{{{{at.x - arm, at.y - arm}, {at.x + arm, at.y + arm}},
                                           {{at.x - arm, at.y + arm}, {at.x + arm, at.y - arm}}}};
        canvas.stroke(arms, colours::white, 0.26 * radius);
    } else {
        canvas.disc(at, 0.36 * radius, colours::black);
    }
}

std::vector<double> ticks(double low, double high, double most, double least_step) {
    const double wanted = std::max((high - low) / std::max(most, 1.0), least_step);
    if (!(wanted > 0) || !std::isfinite(wanted)) {
        return {low};
    }
    const double decade = std::pow(10.0, std::floor(std::log10(wanted)));
    double step = 10 * decade;
    for (const double multiple : {5.0, 2.0, 1.0}) {
        step = multiple * decade >= wanted * (1 - 1e-9) ? multiple * decade : step;
    }
    std::vector<double> values;
    const double first = std::ceil(low / step - 1e-9);
    for (int i = 0; i <= most + 1 && (first + i) * step <= high + 1e-9 * step; ++i) {
        values.push_back((first + i) * step);
    }
    return values.empty() ? std::vector{low} : values;
}

std::string tick_text(double value) {
    const double size = std::abs(value);
    const bool whole = size == std::floor(size) && size < 1e10;
    return (value < 0 ? "−" : "") +
           (whole ? fmt::format("{:.0f}", size) : fmt::format("{:.6g}", size));
}

std::string matrix_name(MatrixKind matrix) {
    return matrix == MatrixKind::adjacency
               ? "adjacency"
               : (matrix == MatrixKind::laplacian ? "Laplacian" : "normalized Laplacian");
}

std::string short_real(double value) {
    return (value < 0 ? "−" : "") + fmt::format("{:.6g}", std::abs(value));
}

std::string short_label(std::string text) {
    constexpr double room = 400;
    constexpr Font font{11};
    constexpr std::size_t most_bytes = 400;
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' '; }, ' ');
    const std::size_t length = text.size();
    while (text.size() > most_bytes || text_width(text, font) > room) {
        // A character is a first byte and those that continue it.
        while (text.size() > 1 && (text.back() & 0xC0) == 0x80) {
            text.pop_back();
        }
        text.pop_back();
    }
    return text.size() < length ? text + "…" : text;
}

std::string counted(std::int64_t count, std::string_view noun, std::string_view plural) {
    if (count != 1 && !plural.empty()) {
        return fmt::format("{} {}", count, plural);
    }
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string piece_noun(const Piece& piece) {
    const bool is_leap = piece.is_leaper() && piece.leaps().size() == 1 &&
                         piece.name().find(',') != std::string::npos;
    std::string noun = is_leap ? fmt::format("({})-leaper", piece.name()) : piece.name();
    std::ranges::replace(noun, '_', ' ');
    return noun;
}

std::string capitalised(std::string text) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

std::string subject(const Board& board, const Piece& piece) {
    std::string name = board.name();
    if (is_hexagon(board)) {
        name = fmt::format("the {0}x{0} hexagon", board.rows());
    }
    for (int sides = board.layers() > 1 ? 3 : 2; sides > 1; --sides) {
        name.replace(name.find('x'), 1, "×");
    }
    return fmt::format("{} on {}", capitalised(piece_noun(piece)), name);
}

}  // namespace knightgraph::detail
