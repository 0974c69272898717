#include "knightgraph/picture/figure.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {

void require_drawable(double squares, std::string_view subject) {
    if (squares > static_cast<double>(max_picture_squares)) {
        throw LimitError(
            fmt::format("{} has {:.3g} squares and a picture shows at most {}; draw a "
                        "smaller one",
                        subject, squares, max_picture_squares));
    }
}

Window window_of(const Board& board) {
    require_drawable(static_cast<double>(board.area()), board.name());
    return {{}, board.columns(), board.rows()};
}

double Plot::unit() const {
    return std::min(area.width / static_cast<double>(window.columns),
                    area.height / static_cast<double>(window.rows));
}

Area Plot::cell(Square square) const {
    const double width = area.width / static_cast<double>(window.columns);
    const double height = area.height / static_cast<double>(window.rows);
    const Square place = square - window.first;
    const std::int64_t row = window.y_up ? window.rows - 1 - place.y : place.y;
    return {area.x + width * static_cast<double>(place.x),
            area.y + height * static_cast<double>(row), width, height};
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

std::string counted(std::int64_t count, std::string_view noun, std::string_view plural) {
    if (count != 1 && !plural.empty()) {
        return fmt::format("{} {}", count, plural);
    }
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string piece_noun(const Piece& piece) {
    const bool is_leap = piece.leaps().size() == 1 && piece.name().find(',') != std::string::npos;
    return is_leap ? fmt::format("({})-leaper", piece.name()) : piece.name();
}

std::string capitalised(std::string text) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

std::string subject(const Board& board, const Piece& piece) {
    std::string name = board.name();
    return fmt::format("{} on {}", capitalised(piece_noun(piece)),
                       name.replace(name.find('x'), 1, "×"));
}

}  // namespace knightgraph::detail
