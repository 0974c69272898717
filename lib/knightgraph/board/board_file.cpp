// Board files. Each line is read as a row if it can be; lines of words may stand above the first
// row (a title, a header), and anything else is refused with its line, so no row is ever dropped.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "knightgraph/board/board.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

constexpr std::string_view padding = ",;|\t \"'";
constexpr std::string_view format_hint =
    "draw each row with . for a square and # for a hole, or list it as 1 and 0";

/// `.` or `#`, from either of them, a truth value, or 1 or 0 in any notation.
std::optional<char> listed_cell(std::string_view field) {
    std::string text(field);
    std::ranges::replace(text, ',', '.');
    double number = -1;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr != end) {
        number = -1;
    }
    if (number == 1 || field == "true" || field == ".") {
        return '.';
    }
    if (number == 0 || field == "false" || field == "#") {
        return '#';
    }
    return std::nullopt;
}

std::string_view unpadded(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

std::vector<std::string_view> fields_of(std::string_view line) {
    // A comma separates only where nothing else does: it may be a decimal mark.
    auto cut = line.find_first_of(";|\t");
    cut = cut == std::string_view::npos ? line.find(',') : cut;
    auto fields = detail::split(line, cut == std::string_view::npos ? ' ' : line[cut]);
    std::ranges::transform(fields, fields.begin(), unpadded);
    return fields;
}

/// A line as a string of `.` and `#`, if it is a row.
std::optional<std::string> read_row(std::string_view line) {
    if (line.find_first_not_of(".# ") == std::string_view::npos ||
        line.find_first_not_of("10 ") == std::string_view::npos) {
        std::string row;
        for (const char c : line) {
            row.append(c == ' ' ? 0 : 1, c == '.' || c == '1' ? '.' : '#');
        }
        return row;
    }
    std::string row;
    for (const auto field : fields_of(line)) {
        const auto cell = listed_cell(field);
        if (!cell) {
            return std::nullopt;
        }
        row += *cell;
    }
    return row;
}

/// Words, as opposed to a row with a mistake in it.
bool is_heading(std::string_view line) {
    const auto letters = std::ranges::count_if(
        line, [](unsigned char c) { return (c >= 'a' && c <= 'z') || c >= 0x80; });
    const auto marks = std::ranges::count_if(
        line, [](char c) { return c == '.' || c == '#' || c == '0' || c == '1'; });
    const bool drawn_in_letters = line.find_first_not_of("xo.# ") == std::string_view::npos;
    const auto fields = fields_of(line);
    const auto cells = std::ranges::count_if(
        fields, [](std::string_view field) { return field != "#" && listed_cell(field); });
    const bool is_list = line.find_first_of(",;|\t") != std::string_view::npos;
    return letters >= marks && letters > 0 && !drawn_in_letters && cells < (is_list ? 1 : 2);
}

/// The header `0,1,2,...` that a data frame writes above its columns.
bool numbers_columns(std::string_view line) {
    const auto fields = fields_of(line);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (fields[i] != std::to_string(i)) {
            return false;
        }
    }
    return fields.size() > 2;
}

Board read_drawing(std::string_view text) {
    std::vector<Square> holes;
    std::int64_t rows = 0;
    std::size_t columns = 0;
    std::ptrdiff_t margin = 0;
    std::size_t first = 0;
    std::size_t number = 0;
    const std::string plain = detail::lower_case(detail::plain_signs(text));
    for (const std::string_view whole : detail::split(plain, '\n')) {
        ++number;
        const std::string_view line = unpadded(whole);
        const auto row = read_row(line);
        const bool is_comment =
            line.starts_with("```") || (line.starts_with("# ") && is_heading(line));
        if (line.empty() || is_comment ||
            (!row && rows == 0 && (is_heading(line) || numbers_columns(line)))) {
            continue;
        }
        if (!row) {
            throw InputError(fmt::format("line {}: {} is not a row of a board; {}", number,
                                         detail::quote(line), format_hint));
        }
        // Empty columns at the left are a margin only if every row has the same.
        const auto before = whole.substr(0, whole.find_first_not_of(padding));
        const auto empty_cells = std::ranges::count(before, ',') + std::ranges::count(before, ';');
        if (rows > 0 && empty_cells != margin) {
            throw InputError(fmt::format(
                "line {} starts with an empty cell where line {} does not; write 0 for a hole",
                empty_cells > margin ? number : first, empty_cells > margin ? first : number));
        }
        if (rows > 0 && row->size() != columns) {
            throw InputError(fmt::format(
                "line {} has {} cells and the rows above have {}; fill short rows with holes",
                number, row->size(), columns));
        }
        margin = empty_cells;
        first = rows == 0 ? number : first;
        columns = row->size();
        for (auto x = row->find('#'); x != std::string::npos; x = row->find('#', x + 1)) {
            holes.push_back({static_cast<std::int64_t>(x), rows});
        }
        ++rows;
    }
    if (rows == 0) {
        throw InputError(fmt::format("there is no row of a board; {}", format_hint));
    }
    return Board(rows, static_cast<std::int64_t>(columns)).with_holes(holes);
}

}  // namespace

Board parse_board_drawing(std::string_view bytes) {
    return read_drawing(detail::decode_text(bytes));
}

Board read_board(const std::filesystem::path& path) {
    const std::string text = detail::read_text(path);
    try {
        return read_drawing(text);
    } catch (const InputError& error) {
        throw InputError(detail::quote_path(path) + ": " + error.what());
    }
}

}  // namespace knightgraph
