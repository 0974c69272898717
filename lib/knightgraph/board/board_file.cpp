// Board files. The last line shows what a row looks like. Above the first row may stand words (a
// title, a header) and the board's size; any other line is a row, or is refused with its number.
#include "knightgraph/board/board_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "knightgraph/board/detail/board_file_lines.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/io/lines.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

using detail::BoardLine;
using detail::BoardRow;
using detail::HoleMarks;
using detail::Marks;

constexpr std::string_view marks_hint =
    "draw . for a square and # for a hole, list 1 and 0, or name the holes with --hole-marks";

bool is_capital(std::string_view mark) { return mark.size() == 1 && mark >= "A" && mark <= "Z"; }

bool is_digit_mark(std::string_view mark) { return mark == "0" || mark == "1"; }

/// `a,b,c` or `0,1,2`, as a spreadsheet or a data frame heads its columns.
bool names_columns(const Marks& marks) {
    const auto counts = [&marks](auto name) {
        for (std::size_t i = 0; i < marks.size(); ++i) {
            if (marks[i] != name(i)) {
                return false;
            }
        }
        return marks.size() > 2;
    };
    return counts([](std::size_t i) { return std::to_string(i); }) ||
           counts([](std::size_t i) { return std::string(1, static_cast<char>('a' + i)); });
}

/// The sides in `6 5`, `6x5` or `8`; empty for any other line.
std::vector<std::int64_t> stated_sides(std::string_view line) {
    std::vector<std::int64_t> sides;
    for (const std::string_view word : detail::words_of(line.substr(0, 80), " \t,;|\"xX×")) {
        sides.push_back(detail::parse_int64(word).value_or(0));
    }
    if (sides.empty() || sides.size() > 2 || std::ranges::min(sides) < 1) {
        return {};
    }
    return {sides.front(), sides.back()};
}

class BoardReader {
public:
    BoardReader(std::span<const BoardLine> lines, const HoleMarks& holes) : holes_(holes) {
        for (const BoardLine& line : lines) {
            const std::string_view text = detail::strip(line.text, holes.padding());
            if (text.empty() && !holes.has_space()) {
                note_empty_row(line);
            } else if (text.starts_with("# ") && detail::is_words(text, holes)) {
                skip(line);
            } else {
                lines_.push_back(line);
            }
        }
    }

    BoardFile read() {
        if (!lines_.empty()) {
            last_ = detail::board_row(lines_.back().text, holes_);
        }
        std::size_t first = 0;
        while (first < lines_.size() && is_heading(first)) {
            ++first;
        }
        if (first == lines_.size()) {
            throw InputError(fmt::format("there is no row of a board; {}", marks_hint));
        }
        file_.line = lines_[first].number;
        for (std::size_t i = first; i < lines_.size(); ++i) {
            if (i > first && lines_[i].follows_blank) {
                add_blank_lines(lines_[i - 1].number + 1, lines_[i].number);
            }
            add_row(lines_[i]);
        }
        finish();
        return std::move(file_);
    }

private:
    [[noreturn]] static void refuse(const BoardLine& line, std::string_view why) {
        throw InputError(fmt::format("line {}: {} {}", line.number,
                                     detail::quote(detail::trim(line.text)), why));
    }

    void skip(const BoardLine& line) {
        const std::string_view text = detail::strip(line.text, ",;|\t \"");
        skipped_.add(line.number, text);
        file_.title = file_.title.empty() ? text : file_.title;
    }

    void note_empty_row(const BoardLine& line) {
        if (empty_rows_++ == 0) {
            first_empty_row_ = line.number;
        }
    }

    /// Takes the line if it stands above the rows.
    bool is_heading(std::size_t index) {
        const BoardLine& line = lines_[index];
        const BoardRow row = detail::board_row(line.text, holes_);
        const bool is_last = index + 1 == lines_.size();
        const bool fits = row.marks.size() == last_.marks.size() && row.is_list == last_.is_list &&
                          std::ranges::all_of(row.marks, detail::is_one_mark);
        if (const auto sides = stated_sides(line.text);
            !sides.empty() && sides_.empty() && !is_last) {
            // `11` and `1 1` may be rows; they give the size only if it is right.
            const auto below = static_cast<std::int64_t>(lines_.size() - index - 1);
            const std::int64_t across = std::ssize(last_.marks);
            const bool is_right =
                sides == std::vector{below, across} || sides == std::vector{across, below};
            const bool is_binary = std::ranges::all_of(row.marks, is_digit_mark);
            const bool is_size = fits ? is_right && !is_binary : is_right || !is_binary;
            // Where rows may be short, only marks of its own tell a size from a row.
            if (holes_.has_space()
                    ? std::ranges::count(last_.marks, row.marks[0]) == 0 && row.marks[0] != " "
                    : is_size) {
                sides_ = sides;
                sides_line_ = line;
                return true;
            }
        }
        const bool has_digits = std::ranges::any_of(last_.marks, is_digit_mark);
        const bool is_header =
            !is_last && names_columns(row.marks) &&
            (!holes_.are_given() || std::ranges::all_of(last_.marks, is_digit_mark));
        if (!is_header && !is_title(line, row, fits && !is_last, has_digits)) {
            return false;
        }
        has_index_ = is_header && row.left_margin > 0 && row.marks.size() + 1 == last_.marks.size();
        skip(line);
        return true;
    }

    /// Words of a row's length could be either, and are refused unless their look settles it.
    bool is_title(const BoardLine& line, const BoardRow& row, bool fits, bool has_digits) const {
        const std::string_view text = detail::strip(line.text, ",;|\t \"");
        const auto is_below = [this](std::string_view mark) {
            return std::ranges::find(last_.marks, mark) != last_.marks.end();
        };
        const bool are_names = std::ranges::all_of(last_.marks, is_capital);
        if (!detail::is_words(text, holes_) || (are_names && row.marks == last_.marks) ||
            (holes_.are_given() && std::ranges::all_of(row.marks, is_below))) {
            return false;
        }
        const bool has_phrase = detail::has_word(text) && text.find(' ') != std::string_view::npos;
        const bool is_label =
            text.starts_with("sep=") || (detail::has_word(text) && text.ends_with(':'));
        if (!fits || has_phrase || is_label) {
            return !row.is_list || !std::ranges::all_of(row.marks, detail::is_one_mark) ||
                   !holes_.are_given();
        }
        const bool is_drawn = text.find_first_of(".#*01") != std::string_view::npos;
        const bool are_distinct =
            std::set(row.marks.begin(), row.marks.end()).size() == row.marks.size();
        const bool is_capitalised = is_capital(row.marks[0]) && text.size() > 3 &&
                                    text.substr(1) == detail::lower_case(text.substr(1));
        if (is_drawn || are_names || (row.is_list && !(has_digits && are_distinct))) {
            return false;
        }
        if (row.is_list || (is_capitalised && !holes_.are_given())) {
            return true;
        }
        if (is_capitalised || (!holes_.are_given() && std::ranges::all_of(row.marks, is_capital))) {
            refuse(line,
                   "may be a title or a row; start a title with '# ', and for a row of capitals "
                   "give --hole-marks");
        }
        return false;
    }

    void add_blank_lines(std::size_t first, std::size_t end) {
        if (gaps_++ == 0) {
            first_gap_ = first;
        }
        if (holes_.has_space()) {
            require_memory_for(end - first);
            lengths_.insert(lengths_.end(), end - first, 0);
        }
    }

    void require_memory_for(std::size_t more) const {
        const std::size_t cells = hole_squares_.size() + lengths_.size() + more;
        detail::require_memory(3.0 * sizeof(Square) * static_cast<double>(cells), "this board");
    }

    void add_row(const BoardLine& line) {
        BoardRow row = detail::board_row(line.text, holes_);
        if (has_index_ && !row.marks.empty()) {
            row.marks.erase(row.marks.begin());
        }
        if (hole_squares_.size() + row.marks.size() > hole_squares_.capacity()) {
            require_memory_for(row.marks.size());
            hole_squares_.reserve(2 * hole_squares_.size() + row.marks.size());
        }
        const bool has_dots = !row.is_list && std::ranges::count(row.marks, ".") > 0;
        for (std::size_t x = 0; x < row.marks.size(); ++x) {
            const Square square{static_cast<std::int64_t>(x), std::ssize(lengths_)};
            if (is_hole(line, row.marks[x], square, has_dots)) {
                hole_squares_.push_back(square);
            }
        }
        if (lengths_.empty()) {
            first_ = row;
        } else if (row.left_margin != first_.left_margin) {
            // Empty columns at the left are a margin only if every row has the same.
            const bool is_here = row.left_margin > first_.left_margin;
            throw InputError(fmt::format(
                "line {} starts with an empty cell where line {} does not; write 0 for a hole",
                is_here ? line.number : file_.line, is_here ? file_.line : line.number));
        } else if (row.marks.size() != lengths_[0] && !holes_.has_space()) {
            throw InputError(fmt::format(
                "line {} has {} cells and the rows above have {}; fill short rows with holes, or "
                "give --hole-marks ' '",
                line.number, row.marks.size(), lengths_[0]));
        }
        lengths_.push_back(row.marks.size());
    }

    /// Refuses a mark that is neither a hole nor a square, and keeps count of the others.
    bool is_hole(const BoardLine& line, std::string_view mark, Square square, bool has_dots) {
        if (!holes_.are_given() && (mark == "." || (mark == "1" && !has_dots))) {
            return false;
        }
        if (holes_.contains(mark) && (holes_.are_given() || mark != "0" || !has_dots)) {
            return true;
        }
        if (mark == " ") {
            refuse(line, fmt::format("has an empty cell in column {}; fill it, or give "
                                     "--hole-marks ' ' if it is a hole",
                                     square.x + 1));
        }
        const bool is_new = square_marks_.insert(mark).second;
        if (!detail::is_one_mark(mark) || !(holes_.are_given() || (is_capital(mark) && is_new))) {
            refuse(line,
                   fmt::format("is not a row of a board, for {} {}; {}", detail::quote(mark),
                               is_capital(mark) ? "stands twice" : "is no known mark",
                               holes_.are_given() ? "correct or remove the line" : marks_hint));
        }
        if (is_capital(mark) && is_new) {
            file_.names[mark[0]] = square;
        } else if (is_capital(mark)) {
            file_.names.erase(mark[0]);
        }
        return false;
    }

    /// The longest row, or more if spaces are holes and the stated size says so.
    std::int64_t columns() const {
        const auto longest = static_cast<std::int64_t>(std::ranges::max(lengths_));
        const std::int64_t rows = std::ssize(lengths_);
        if (sides_.empty()) {
            return longest;
        }
        const std::int64_t stated = sides_[0] == rows ? sides_[1] : sides_[0];
        if ((sides_[0] != rows && sides_[1] != rows) ||
            (holes_.has_space() ? stated < longest : stated != longest)) {
            refuse(sides_line_, fmt::format("is not the size of the {}x{} board below it; correct "
                                            "it, or remove it",
                                            rows, longest));
        }
        return stated;
    }

    void finish() {
        const std::int64_t width = columns();
        for (std::int64_t y = 0; holes_.has_space() && y < std::ssize(lengths_); ++y) {
            const auto length = static_cast<std::int64_t>(lengths_[static_cast<std::size_t>(y)]);
            if (std::ssize(hole_squares_) / 1'000'000 <
                (std::ssize(hole_squares_) + width) / 1'000'000) {
                require_memory_for(static_cast<std::size_t>(width));
            }
            for (std::int64_t x = length; x < width; ++x) {
                hole_squares_.push_back({x, y});
            }
        }
        for (const std::string_view mark : square_marks_) {
            const auto is_alike = [mark](std::string_view hole) {
                return detail::lower_case(hole) == detail::lower_case(mark);
            };
            if (hole_squares_.empty() && std::ranges::any_of(holes_.all(), is_alike)) {
                throw InputError(fmt::format(
                    "the file has '{}', but no hole mark; give --hole-marks in that letter case",
                    mark));
            }
        }
        file_.board = Board(std::ssize(lengths_), width).with_holes(hole_squares_);
        write_notes();
    }

    void write_notes() {
        std::vector<std::string>& notes = file_.notes;
        const auto more = [](std::size_t count) {
            return count > 1 ? fmt::format(" (and {} more)", count - 1) : "";
        };
        skipped_.report(notes);
        if (gaps_ > 0) {
            notes.push_back(fmt::format("line {}{} is blank, and {}", first_gap_, more(gaps_),
                                        holes_.has_space()
                                            ? "was read as a row of holes"
                                            : "the rows above and below were read as one board"));
        }
        if (empty_rows_ > 0) {
            notes.push_back(fmt::format("skipped the empty row on line {}{}", first_empty_row_,
                                        more(empty_rows_)));
        }
        if (has_index_ || first_.left_margin > 0) {
            notes.emplace_back(has_index_ ? "skipped the first column, which numbers the rows"
                                          : "skipped the empty columns at the left");
        }
        if (first_.right_margin > 0 && last_.right_margin > 0) {
            notes.emplace_back("skipped the empty columns at the right");
        }
        if (holes_.are_given()) {
            notes.push_back(
                fmt::format("the marks read as squares are {}",
                            detail::quote(fmt::format("{}", fmt::join(square_marks_, " ")))));
        }
    }

    const HoleMarks& holes_;
    std::vector<BoardLine> lines_;
    BoardRow first_;
    BoardRow last_;
    bool has_index_ = false;           // whether the first column numbers the rows
    std::vector<std::int64_t> sides_;  // as a line above the rows states them, in either order
    BoardLine sides_line_;
    std::vector<std::size_t> lengths_;  // of the rows so far
    std::vector<Square> hole_squares_;
    std::set<std::string_view> square_marks_;
    detail::SkippedLines skipped_;
    std::size_t gaps_ = 0;
    std::size_t first_gap_ = 0;
    std::size_t empty_rows_ = 0;
    std::size_t first_empty_row_ = 0;
    BoardFile file_;
};

std::vector<BoardFile> boards_in(std::string text, std::string_view hole_marks, bool are_many) {
    text = detail::plain_signs(text);
    const std::string marks = detail::plain_signs(hole_marks);
    const HoleMarks holes(marks);
    const std::vector<BoardLine> lines = detail::board_lines(text, holes);
    std::vector<BoardFile> boards;
    auto first = lines.begin();
    bool has_rows = false;
    for (auto line = first; are_many && line != lines.end(); ++line) {
        const std::string_view inside = detail::strip(line->text, ",;|\t \"");
        const bool is_size = !stated_sides(inside).empty() &&
                             inside.find_first_of("23456789") != std::string_view::npos;
        const bool is_phrase = inside.find_first_of(" :") != std::string_view::npos;
        const bool is_row = !inside.empty() && !is_size &&
                            !(detail::is_words(inside, holes) && (is_phrase || !has_rows));
        if (has_rows && (line->follows_blank || !is_row)) {
            boards.push_back(BoardReader({first, line}, holes).read());
            first = line;
            has_rows = false;
        }
        has_rows = has_rows || is_row;
    }
    const auto is_empty = [](const BoardLine& line) {
        return detail::strip(line.text, ",; \t").empty();
    };
    if (boards.empty() || !std::all_of(first, lines.end(), is_empty)) {
        boards.push_back(BoardReader({first, lines.end()}, holes).read());
    }
    return boards;
}

std::vector<BoardFile> boards_in_file(const std::filesystem::path& path,
                                      std::string_view hole_marks, bool are_many) {
    std::string text = detail::read_text(path);
    try {
        return boards_in(std::move(text), hole_marks, are_many);
    } catch (const InputError& error) {
        throw InputError(detail::quote_path(path) + ": " + error.what());
    }
}

}  // namespace

Square BoardFile::square(std::string_view text) const {
    const std::string name = detail::lower_case(detail::trim(text));
    if (name.size() != 1 || name < "a" || name > "z") {
        return parse_square(text);
    }
    const auto found = names.find(static_cast<char>(name[0] - 'a' + 'A'));
    if (found == names.end()) {
        throw InputError(fmt::format(
            "no square is named {}; a name is a capital letter that stands once in the board file",
            detail::quote(text)));
    }
    return found->second;
}

BoardFile parse_board_file(std::string_view bytes, std::string_view hole_marks) {
    return std::move(boards_in(detail::decode_text(bytes), hole_marks, false)[0]);
}

BoardFile read_board_file(const std::filesystem::path& path, std::string_view hole_marks) {
    return std::move(boards_in_file(path, hole_marks, false)[0]);
}

std::vector<BoardFile> read_boards(const std::filesystem::path& path, std::string_view hole_marks) {
    return boards_in_file(path, hole_marks, true);
}

Board parse_board_drawing(std::string_view bytes) { return parse_board_file(bytes).board; }

Board read_board(const std::filesystem::path& path) { return read_board_file(path).board; }

}  // namespace knightgraph
