#include "knightgraph/board/detail/board_file_lines.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "knightgraph/io/lines.hpp"
#include "knightgraph/io/records.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view opening_brackets = "[{(";
constexpr std::string_view any_brackets = "[{()}]";

/// The UTF-8 characters, but for the selectors that follow an emoji. `…` is the three dots that an
/// editor made it from.
Marks characters_of(std::string_view text) {
    Marks marks;
    marks.reserve(text.size());
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text[0]);
        const std::size_t size = lead < 0xC0 ? 1 : (lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4));
        const std::string_view mark = text.substr(0, size);
        text.remove_prefix(mark.size());
        if (mark == "…") {
            marks.insert(marks.end(), 3, ".");
        } else if (mark != "\uFE0F" && mark != "\uFE0E") {
            marks.push_back(mark);
        }
    }
    return marks;
}

/// Of any script. UTF-8 sorts as code points do, and the blocks left out hold symbols.
bool is_letter_mark(std::string_view mark) {
    const auto within = [mark](std::string_view first, std::string_view last) {
        return mark >= first && mark <= last;
    };
    return within("a", "z") || within("A", "Z") ||
           (within("À", "\u1FFF") && mark != "×" && mark != "÷") || within("\u3040", "\uD7A3");
}

std::string_view plain_mark(std::string_view field) {
    if (field.size() <= 1) {
        return field.empty() ? " " : field;
    }
    std::string text = lower_case(field);
    std::ranges::replace(text, ',', '.');
    double number = -1;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr != end) {
        number = -1;
    }
    return number == 1 || text == "true" ? "1" : (number == 0 || text == "false" ? "0" : field);
}

/// Where a bracketed matrix opens in the line: after nothing, or after as much as `b = np.array`.
std::size_t matrix_start(std::string_view line) {
    const std::size_t equals = line.rfind('=', line.find_last_of(opening_brackets));
    const std::size_t from = equals == nowhere ? 0 : equals + 1;
    const std::size_t open = line.find_first_of(opening_brackets, from);
    if (open == nowhere) {
        return nowhere;
    }
    const std::string_view name = strip(line.substr(from, open - from), " \t\"");
    const bool is_call = line.substr(open, 2) == "([" && name.find(' ') == nowhere;
    return name.empty() || is_call ? open : nowhere;
}

/// The rows within one innermost pair of brackets.
Marks rows_of_group(std::string_view group, bool is_whole_matrix) {
    Marks quoted = words_of(group, "\"', \t\n");
    const auto is_drawn = [](std::string_view word) {
        return word.size() > 1 && lower_case(word) != "true" && lower_case(word) != "false";
    };
    if (group.find_first_of("\"'") != nowhere && std::ranges::all_of(quoted, is_drawn)) {
        return quoted;
    }
    return is_whole_matrix ? words_of(group, ";\n") : Marks{group};
}

/// If a bracketed matrix opens at `at`, adds its rows, and whatever else stands within it, and
/// returns the end of its last line.
std::size_t add_matrix(std::string_view text, std::size_t at, BoardLine line,
                       std::vector<BoardLine>& lines) {
    std::vector<BoardLine> rows;
    std::size_t counted = at;
    const auto add = [&](std::string_view row) {
        row = strip(row, " \t\n");
        if (row.find_first_not_of(" \t\n,;\"") != nowhere && row.find("dtype") == nowhere) {
            const auto start = static_cast<std::size_t>(row.data() - text.data());
            line.number += std::count(text.begin() + counted, text.begin() + start, '\n');
            counted = start;
            rows.push_back({line.number, row, line.follows_blank && rows.empty()});
        }
    };
    const auto opens = [&](std::size_t place) {
        return opening_brackets.find(text[place]) != nowhere;
    };
    for (int depth = 1, groups = 0; depth > 0; depth += opens(at) ? 1 : -1) {
        const std::size_t next = text.find_first_of(any_brackets, at + 1);
        if (next == nowhere) {
            return nowhere;
        }
        const std::string_view between = text.substr(at + 1, next - at - 1);
        const bool is_group = opens(at) && !opens(next);
        for (const std::string_view row : is_group
                                              ? rows_of_group(between, depth == 1 && ++groups == 1)
                                              : Marks{strip(between, " \t\n,;")}) {
            add(row);
        }
        at = next;
    }
    const std::size_t end = std::min(text.find('\n', at), text.size());
    if (text.substr(at + 1, end - at - 1).find_first_not_of(" \t,;\"") != nowhere) {
        return nowhere;
    }
    lines.insert(lines.end(), rows.begin(), rows.end());
    return end;
}

}  // namespace

HoleMarks::HoleMarks(std::string_view given)
    : are_given_(!given.empty()),
      marks_(parse_int64(given).value_or(0) < 0 ? Marks{given}
                                                : characters_of(are_given_ ? given : "#*0")) {
    std::erase_if(padding_, [this](char c) { return contains({&c, 1}); });
}

bool HoleMarks::contains(std::string_view mark) const {
    return std::ranges::find(marks_, mark) != marks_.end();
}

std::vector<BoardLine> board_lines(std::string_view text, const HoleMarks& holes) {
    std::vector<BoardLine> lines;
    BoardLine line;
    int failed_matrices = 0;  // each may have looked through all the text
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t offset = text.size() - rest.size();
        line.text = take_line(rest);
        ++line.number;
        if (trim(line.text).empty() || trim(line.text).starts_with("```")) {
            line.follows_blank = true;
            continue;
        }
        if (lines.size() == lines.capacity()) {
            require_memory(3.0 * static_cast<double>(lines.size() * sizeof(BoardLine)),
                           "a board of so many rows");
        }
        const std::size_t open = failed_matrices < 10 ? matrix_start(line.text) : nowhere;
        const bool opens = open != nowhere && !holes.contains(line.text.substr(open, 1));
        const std::size_t end = opens ? add_matrix(text, offset + open, line, lines) : nowhere;
        if (end == nowhere) {
            lines.push_back(line);
            failed_matrices += opens ? 1 : 0;
        } else {
            line.number += std::count(text.begin() + offset, text.begin() + end, '\n');
            rest = text.substr(std::min(end + 1, text.size()));
        }
        line.follows_blank = false;
    }
    return lines;
}

BoardRow board_row(std::string_view line, const HoleMarks& holes) {
    const std::string_view inside = strip(line, holes.padding());
    BoardRow row;
    // A drawn row may have a separator at its end, and a quoted list must keep its quotes paired.
    const bool has_quotes = inside.find('"') != nowhere;
    const char separator = separator_of(holes.has_space() || has_quotes ? line : inside);
    row.is_list = separator != ' ' && !holes.contains({&separator, 1});
    if (row.is_list && !holes.has_space() && separator != '|') {
        const auto left = line.substr(0, static_cast<std::size_t>(inside.data() - line.data()));
        row.left_margin = std::ranges::count(left, separator);
        row.right_margin = std::ranges::count(line.substr(left.size() + inside.size()), separator);
    }
    if (row.is_list) {
        row.marks = split(holes.has_space() ? line : inside, separator);
    } else if (!holes.has_space() && inside.find_first_not_of("10 ") != nowhere) {
        row.marks = words_of(inside, " \n");
    }
    for (std::string_view& mark : row.marks) {
        mark = plain_mark(strip(mark, " \t\n\"'"));
    }
    // Without a separator, `12 7` is two numbers, while `12` and `..# ...` are drawn.
    const bool is_truth = lower_case(inside) == "true" || lower_case(inside) == "false";
    if (row.is_list ||
        ((row.marks.size() > 1 || is_truth) && std::ranges::all_of(row.marks, is_one_mark))) {
        return row;
    }
    row.marks = characters_of(inside);
    while (!row.marks.empty() && row.marks.back() == " ") {
        row.marks.pop_back();  // no one sees these, and editors add and remove them
    }
    if (!holes.has_space()) {
        std::erase_if(row.marks, [](std::string_view mark) { return mark == " " || mark == "\n"; });
    }
    return row;
}

bool is_one_mark(std::string_view mark) {
    return mark.size() == 1 || characters_of(mark).size() == 1 || parse_int64(mark);
}

bool has_word(std::string_view line) {
    const std::string lower = lower_case(line);
    std::set<std::string_view> run;
    for (const std::string_view mark : characters_of(lower)) {
        if (!is_letter_mark(mark)) {
            run.clear();
        } else if (run.insert(mark); run.size() >= (mark >= "\u3040" ? 2U : 3U)) {
            return true;  // East Asian words are short
        }
    }
    return false;
}

bool is_words(std::string_view line, const HoleMarks& holes) {
    line = strip(line, holes.padding());
    if (line.find_first_not_of(".#*01 ,;") == nowhere) {
        return false;
    }
    const Marks marks = characters_of(line);
    const auto count = [&marks](std::string_view among) {
        return std::ranges::count_if(
            marks, [among](std::string_view mark) { return among.find(mark) != nowhere; });
    };
    const auto letters = std::ranges::count_if(marks, is_letter_mark);
    const bool is_drawn = !has_word(line) && letters + count(".#*01 ") == std::ssize(marks);
    const bool is_list = line.find_first_of(",;|\t") != nowhere;
    const auto cells =
        std::ranges::count_if(words_of(line, is_list ? ",;|\t" : " "), [](std::string_view field) {
            const std::string_view mark = plain_mark(strip(field, " \"'"));
            return mark == "1" || mark == "0" || mark == ".";
        });
    return letters > 0 && letters >= count(".#*01") && !is_drawn && cells < (is_list ? 1 : 2);
}

}  // namespace knightgraph::detail
