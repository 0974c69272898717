// The forms in which people save a tour, tried in this order:
//
//   a table whose header names the columns     step,x,y
//   chess squares                              1. a1 2. Nb3 ...
//   bracketed or comma-joined groups           [(0, 0), (1, 2), ...]
//   a bare table of integers
//
// The last two may be a list or a matrix. Lines of other text may come before and after a tour, and
// are named in a note; within one, or if they look like data, they are refused.
#include "knightgraph/tour/detail/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "knightgraph/io/lines.hpp"
#include "knightgraph/io/records.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/tour/detail/number_table.hpp"
#include "knightgraph/tour/detail/words.hpp"

namespace knightgraph::detail {
namespace {

// Appends the integers of a field. False if it holds anything else.
bool add_numbers(std::string_view field, std::vector<TableEntry>& entries) {
    for (const std::string_view word : words_of(field, " \t,;")) {
        entries.push_back(whole_number(word));
        if (!entries.back()) {
            return false;
        }
    }
    return true;
}

[[noreturn]] void refuse_line(std::size_t line, std::string_view text) {
    throw InputError(
        fmt::format("line {} of the tour has {} where a step or a square should be; correct or "
                    "remove it",
                    line, quote(text)));
}

/// A line that is not data.
struct TextLine {
    std::size_t number = 0;
    std::string text;
    bool may_interrupt = false;  ///< whether it may stand within a tour
};
using TextLines = std::vector<TextLine>;

void account_for(const TextLines& text, std::vector<Listing>& tours) {
    SkippedLines skipped;
    auto tour = tours.begin();
    for (const TextLine& line : text) {
        while (tour != tours.end() && tour->lines.back() < line.number) {
            ++tour;
        }
        const bool is_within = tour != tours.end() && tour->lines.front() < line.number;
        if ((is_within && !line.may_interrupt) || is_mostly_data(line.text)) {
            refuse_line(line.number, line.text);
        }
        skipped.add(line.number, line.text);
    }
    if (!tours.empty()) {
        skipped.report(tours[0].notes);
    }
}

struct Columns {
    std::optional<std::size_t> step;
    std::optional<std::size_t> x;
    std::optional<std::size_t> y;
    std::optional<std::size_t> z;
};

Columns find_columns(const Record& header) {
    Columns columns;
    for (std::size_t i = 0; i < header.fields.size(); ++i) {
        const std::string& name = header.fields[i];
        if (is_any(name, {"x", "col", "column"})) {
            columns.x = i;
        } else if (is_any(name, {"y", "row"})) {
            columns.y = i;
        } else if (is_any(name, {"z", "layer"})) {
            columns.z = i;
        } else if (name == "step" || (!columns.step && is_any(name, {"move", "n", "order"}))) {
            columns.step = i;
        }
    }
    return columns;
}

std::int64_t row_in_box(std::int64_t y, std::int64_t layer, const Board& box, std::size_t line) {
    if (y < 0 || y >= box.layer_rows() || layer < 0 || layer >= box.layers()) {
        throw InputError(fmt::format(
            "line {} of the tour has y = {} and z = {}; give a box that holds them with --board",
            line, y, layer));
    }
    return layer * box.layer_rows() + y;
}

std::optional<Listing> read_named_columns(const std::vector<Record>& records,
                                          const std::optional<Board>& board, TextLines& text) {
    const auto header = std::find_if(records.begin(), records.end(), [](const Record& record) {
        const Columns named = find_columns(record);
        return (named.x && named.y) ||
               (named.step && record.fields.size() == 2 && (named.x || named.y));
    });
    if (header == records.end()) {
        return std::nullopt;
    }
    const Columns columns = find_columns(*header);
    if (!columns.x || !columns.y) {
        throw InputError(fmt::format("line {} of the tour names no column {}; a list needs x and y",
                                     header->line, columns.x ? "y" : "x"));
    }
    Listing listing{.has_coordinates = true};
    for (auto record = records.begin(); record != header; ++record) {
        if (!record->is_empty()) {
            text.push_back({record->line, record->text()});
        }
    }
    for (auto record = header + 1; record != records.end(); ++record) {
        std::optional<std::string_view> bad;
        int numbers = 0;
        const auto read = [&](std::size_t column) {
            const auto field = column < record->fields.size()
                                   ? std::string_view(record->fields[column])
                                   : std::string_view();
            const TableEntry entry = whole_number(field);
            numbers += entry ? 1 : 0;
            bad = entry ? bad : field;
            return entry.value_or(0);
        };
        Square square{read(*columns.x), read(*columns.y)};
        const std::int64_t layer = columns.z ? read(*columns.z) : 0;
        const std::int64_t step = columns.step ? read(*columns.step) : 0;
        // A row that is partly numbers is damaged data, not a footer.
        if (bad && numbers > 0) {
            refuse_line(record->line, *bad);
        }
        if (bad && record->fields != header->fields && !record->is_empty()) {
            if (listing.squares.empty() && record + 1 != records.end()) {
                refuse_line(record->line, *bad);
            }
            text.push_back({record->line, record->text()});
        } else if (!bad) {
            if (layer != 0 || (columns.z && board && board->layers() > 1)) {
                square.y = row_in_box(square.y, layer, board.value_or(Board()), record->line);
            }
            listing.lines.push_back(record->line);
            listing.squares.push_back(square);
            if (columns.step) {
                listing.steps.push_back(step);
            }
        }
    }
    return listing;
}

// Adds a line of chess squares, with or without step numbers. False if it is any other line.
bool add_chess_squares(std::string_view line, std::size_t number, Listing& listing) {
    Listing found;
    for (const std::string_view word : words_of(line, move_separators)) {
        if (const TableEntry step = parse_int64(word)) {
            found.steps.push_back(*step);
        } else if (!add_chess_word(word, found.squares)) {
            return false;
        }
    }
    if (found.squares.empty()) {
        return false;
    }
    listing.squares.insert(listing.squares.end(), found.squares.begin(), found.squares.end());
    listing.steps.insert(listing.steps.end(), found.steps.begin(), found.steps.end());
    listing.lines.resize(listing.squares.size(), number);
    return true;
}

// Adds the line's innermost bracketed groups of integers, or its words if they are all like `0,0`.
// A group that the line leaves open is kept in `carried` for the next.
bool add_groups(std::string_view whole, std::size_t number, std::string& carried,
                NumberTable& table) {
    const std::size_t before = table.size();
    const auto add = [&](std::string_view group) {
        NumberRow row{number, {}};
        const bool is_row = add_numbers(group, row.entries) && row.entries.size() > 1;
        if (is_row) {
            table.push_back(std::move(row));
        }
        return is_row;
    };
    const std::string joined = std::exchange(carried, {}) + ' ' + std::string(whole);
    const std::string_view line = trim(joined);
    std::size_t opened = std::string_view::npos;
    std::string_view damaged;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '(' || line[i] == '[' || line[i] == '{') {
            opened = i + 1;
        } else if ((line[i] == ')' || line[i] == ']' || line[i] == '}') && opened <= i) {
            const std::string_view group = line.substr(opened, i - opened);
            damaged = add(group) || !has_digit(group) ? damaged : group;
            opened = std::string_view::npos;
        }
    }
    if (table.size() > before + 1 && !damaged.empty()) {
        refuse_line(number, damaged);
    }
    // A first bracket may hold a whole matrix, with a row on each line.
    if (opened <= line.size() && line.size() - opened < 10'000 &&
        !has_letter(line.substr(opened)) &&
        (!table.empty() || line.find_first_of("([{") + 1 < opened)) {
        carried = line.substr(opened - 1);
        return true;
    }
    if (table.size() == before && line.find(' ') != std::string_view::npos) {
        const auto words = words_of(line, " >");
        const auto is_pair = [&](std::string_view word) {
            return add(word) && table.back().entries.size() == 2;
        };
        if (words.size() < 2 || !std::all_of(words.begin(), words.end(), is_pair)) {
            table.resize(before);
        }
    }
    return table.size() > before;
}

// Gives each line to `add`. False, unless it takes most of the lines that are free of prose.
template <typename Add>
bool read_lines(std::string_view rest, TextLines& text, const Add& add) {
    constexpr std::ptrdiff_t hopeless = -100;
    TextLines others;
    std::ptrdiff_t lead = 0;
    for (std::size_t number = 1; !rest.empty() && lead > hopeless; ++number) {
        const std::string_view line = trim(take_line(rest));
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        if (add(line, number)) {
            ++lead;
        } else if (has_digit(line) || has_letter(line)) {
            lead -= has_letter(line) ? 0 : 1;
            others.push_back({number, std::string(line), !has_digit(line)});
        }
    }
    if (lead > 0) {
        text = std::move(others);
    }
    return lead > 0;
}

std::optional<Listing> read_chess_squares(std::string_view plain, TextLines& text) {
    Listing listing;
    if (!read_lines(plain, text, [&](std::string_view line, std::size_t number) {
            return add_chess_squares(line, number, listing);
        })) {
        return std::nullopt;
    }
    // Numbers that do not match the squares one for one are those of a score sheet.
    if (listing.steps.size() != listing.squares.size()) {
        listing.steps.clear();
    }
    return listing;
}

std::optional<NumberTable> read_groups(std::string_view plain, TextLines& text) {
    NumberTable table;
    std::string carried;
    const auto add = [&](std::string_view line, std::size_t number) {
        // `tour from (0, 0)` and `start: [0, 0]` are titles; `np.array([[0, 0],` is data.
        const std::size_t open = line.find_first_of("([{");
        const bool is_nested =
            open < line.size() && line.find_first_of("([{", open + 1) < line.size();
        const bool is_prose = has_letter(line.substr(0, open)) && !is_nested;
        return !is_prose && add_groups(line, number, carried, table);
    };
    const bool is_read = read_lines(plain, text, add) && !table.empty();
    return is_read ? std::optional(std::move(table)) : std::nullopt;
}

/// 1 for `a b c`, -1 for `c b a`, and 0 for any other words.
int direction_of_letters(const std::vector<std::string_view>& words) {
    for (const int direction : {1, -1}) {
        bool fits = words.size() > 1;
        for (std::size_t i = 0; i < words.size() && fits; ++i) {
            const char letter = static_cast<char>('a' + (direction > 0 ? i : words.size() - 1 - i));
            fits = words[i] == std::string_view(&letter, 1);
        }
        if (fits) {
            return direction;
        }
    }
    return 0;
}

NumberTable read_bare_table(const std::vector<Record>& records, TextLines& text) {
    NumberTable table;
    bool is_mirrored = false;
    for (const Record& record : records) {
        std::vector<std::string_view> words;
        for (const std::string& field : record.fields) {
            const auto parts = words_of(field, " \t,;|>[]{}");
            words.insert(words.end(), parts.begin(), parts.end());
            words.resize(words.size() + (field.empty() ? 1 : 0));
        }
        std::vector<std::string_view> filled = words;
        std::erase(filled, "");
        if (const int direction = direction_of_letters(filled); direction != 0 || words.empty()) {
            is_mirrored = is_mirrored || direction < 0;
            continue;
        }
        const auto is_row_label = [&](std::string_view word) {
            return words.size() > 3 && word.size() == 1 && word != "x" && has_letter(word);
        };
        if (is_row_label(words.front())) {
            words.erase(words.begin());
        }
        if (is_row_label(words.back())) {
            words.pop_back();
        }
        NumberRow row{record.line, {}};
        std::optional<std::size_t> bad;
        for (const std::string_view word : words) {
            row.entries.push_back(whole_number(word));
            if (!bad && !row.entries.back() && !is_any(word, {"", ".", "-", "x", "*"})) {
                bad = row.entries.size() - 1;
            }
        }
        const auto is_label = [](std::string_view word) {
            return word.ends_with(':') || word.ends_with('.');
        };
        row.is_numbered = words.size() > 2 && is_label(words[0]) && !is_label(words[1]);
        const bool is_rule = record.fields.size() > 2 && words[0].empty() && words.back().empty() &&
                             !filled.empty() &&
                             std::ranges::count(filled, "-") == std::ssize(words) - 2;
        if (!bad && !is_rule) {
            table.push_back(std::move(row));
        } else if (const std::string line = record.text(); has_digit(line) || has_letter(line)) {
            // A row that is mostly numbers is damaged data, not a title or a footer.
            const auto numbers = std::ranges::count_if(row.entries, &TableEntry::has_value);
            if (numbers * 2 >= std::ssize(filled) + (words[*bad] == filled[0] ? 1 : 0) &&
                (record.fields.size() > 1 || numbers > 2)) {
                refuse_line(record.line, words[*bad]);
            }
            text.push_back({record.line, line});
        }
    }
    for (NumberRow& row : table) {
        row.is_mirrored = is_mirrored;
    }
    return table;
}

bool has_row_of_holes(const Board& board) {
    for (std::int64_t y = 0; board.has_holes() && y < board.rows(); ++y) {
        std::int64_t x = 0;
        while (x < board.columns() && !board.contains({x, y})) {
            ++x;
        }
        if (x == board.columns()) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::vector<Listing> read_listings(std::string_view text, const std::optional<Board>& board) {
    refuse_spreadsheet_errors(text, "the tour");
    const std::string plain = without_labels(lower_case(plain_signs(text)));
    const std::vector<Record> records = read_records(plain, board && has_row_of_holes(*board));
    TextLines others;
    std::vector<Listing> tours;
    if (auto named = read_named_columns(records, board, others)) {
        tours = part_tours(std::move(*named));
    } else if (auto chess = read_chess_squares(plain, others)) {
        tours = part_tours(std::move(*chess));
    } else if (auto groups = read_groups(plain, others)) {
        tours = interpret_table(std::move(*groups), board);
    } else {
        others.clear();
        tours = interpret_table(read_bare_table(records, others), board);
    }
    std::erase_if(tours, [](const Listing& tour) { return tour.squares.empty(); });
    account_for(others, tours);
    return tours;
}

}  // namespace knightgraph::detail
