#include "degree_pattern.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

constexpr std::int64_t longest_pattern_side = 1001;
constexpr Eigen::Index dotted = -1;

/// The lines of the small board that are written, in order: its middle one twice, around the dots.
std::vector<Eigen::Index> written_lines(const PatternSide& side) {
    std::vector<Eigen::Index> lines;
    for (Eigen::Index line = 0; line < side.length; ++line) {
        lines.push_back(line);
        if (!side.letter.empty() && line == side.length / 2) {
            lines.insert(lines.end(), {dotted, line});
        }
    }
    return lines;
}

bool is_side_letter(std::string_view text) {
    return text.size() == 1 && text[0] >= 'a' && text[0] <= 'z';
}

PatternSide pattern_side(std::string_view text, std::int64_t reach) {
    if (is_side_letter(text)) {
        return {std::string(text), 2 * reach + 1};
    }
    const auto length = detail::parse_int64(text);
    if (!length) {
        throw InputError(fmt::format("a side cannot be {}; give a number or a letter, as in 3xN",
                                     detail::quote(text)));
    }
    return {"", *length};
}

}  // namespace

std::vector<std::vector<std::string>> DegreePattern::cells(
    const std::vector<std::string>& dots) const {
    std::vector<std::vector<std::string>> lines;
    for (const Eigen::Index y : written_lines(rows)) {
        auto& line = lines.emplace_back();
        for (const Eigen::Index x : written_lines(columns)) {
            if (y == dotted) {
                line.push_back(dots[x == dotted ? 2 : 1]);
            } else {
                line.push_back(x == dotted ? dots[0] : std::to_string(degrees(y, x)));
            }
        }
    }
    return lines;
}

std::string DegreePattern::domain(std::string_view at_least) const {
    std::vector<std::string> bounds;
    for (const PatternSide* side : {&rows, &columns}) {
        if (!side->letter.empty() && (side == &rows || side->letter != rows.letter)) {
            bounds.push_back(fmt::format("{} {} {}", side->letter, at_least, side->length));
        }
    }
    return fmt::format("{}", fmt::join(bounds, ", "));
}

std::string DegreePattern::explanation() const {
    std::vector<std::string> runs;
    for (const PatternSide* side : {&rows, &columns}) {
        if (!side->letter.empty()) {
            runs.push_back(fmt::format("{}{} equal {}", side->letter,
                                       side->length > 1 ? fmt::format("-{}", side->length - 1) : "",
                                       side == &rows ? "rows" : "columns"));
        }
    }
    // Around a wrapped side of 2r, two moves may land on one square.
    const bool may_be_empty = wrap == Wrap::none && (rows.letter.empty() || rows.length > 1) &&
                              (columns.letter.empty() || columns.length > 1);
    return fmt::format("for {}. The dots, with the line on each side of them, stand for {}.{}",
                       domain(), fmt::join(runs, " and "),
                       may_be_empty ? " With none of these, it holds for a side one shorter." : "");
}

std::optional<DegreePattern> degree_pattern(std::string_view sides, const Piece& piece, Wrap wrap,
                                            const Control& control) {
    std::string text = detail::lower_case(detail::plain_signs(sides));
    std::erase(text, ' ');
    if (const std::size_t at = text.find("×"); at != std::string::npos) {
        text.replace(at, std::string_view("×").size(), "x");
    }
    const std::vector<std::string_view> parts = detail::split(text, 'x');
    if (parts.size() > 2 || std::ranges::none_of(parts, is_side_letter)) {
        return std::nullopt;
    }
    if (piece.is_rider()) {
        throw InputError("a rider's degrees grow with the board; give both sides, as in 8x8");
    }
    Square reach;
    for (const Square move : piece.moves()) {
        reach = {std::max(reach.x, move.x), std::max(reach.y, move.y)};
    }
    if (parts.front() == parts.back()) {
        reach.x = reach.y = std::max(reach.x, reach.y);
    }
    DegreePattern pattern{pattern_side(parts.front(), reach.y), pattern_side(parts.back(), reach.x),
                          wrap};
    if (std::max(pattern.rows.length, pattern.columns.length) > longest_pattern_side) {
        throw LimitError(fmt::format(
            "this matrix would be written with over {} lines; give a shorter leap or side",
            longest_pattern_side));
    }
    pattern.degrees =
        degree_matrix(Board(pattern.rows.length, pattern.columns.length, wrap), piece, control);
    return pattern;
}

}  // namespace knight
