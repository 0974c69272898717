// The forms in which people save a tour, tried in this order:
//
//   a table whose header names the columns     step,x,y
//   chess squares                              1. a1 2. Nb3 ...
//   bracketed or comma-joined groups           [(0, 0), (1, 2), ...]
//   a bare table of integers
//
// The last two may be a list or a matrix. Lines of other text may come before and after the data,
// but not within it.
#include "knightgraph/tour/detail/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "knightgraph/io/records.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/tour/detail/number_table.hpp"

namespace knightgraph::detail {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

bool is_any(std::string_view word, std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), word) != names.end();
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(separators, end);
    }
    return words;
}

// Also `12.`, `12:`, `12.0` and NumPy's `1.2e+01`; but not `12.000`, which may be twelve thousand.
TableEntry whole_number(std::string_view word) {
    if (word.find("e+") != std::string_view::npos) {
        double real = 0;
        const char* end = word.data() + word.size();
        const auto read = std::from_chars(word.data(), word.data() + word.size(), real);
        const bool whole = read.ptr == end && read.ec == std::errc() && std::abs(real) < 1e15 &&
                           real == std::floor(real);
        return whole ? TableEntry(static_cast<std::int64_t>(real)) : std::nullopt;
    }
    for (const std::string_view ending : {".", ":", ".0", ".00"}) {
        if (word.ends_with(ending)) {
            return parse_int64(word.substr(0, word.size() - ending.size()));
        }
    }
    return parse_int64(word);
}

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

std::string complaint(std::size_t line, std::string_view text) {
    return fmt::format(
        "line {} of the tour has {} where a step or a square should be; correct or "
        "remove it",
        line, quote(text));
}

// Lets text stand above and below the data, and refuses it in between.
class Margins {
public:
    void skip(std::size_t line, std::string_view text) {
        if (begun_ && complaint_.empty()) {
            complaint_ = complaint(line, text);
        }
    }
    void accept() {
        begun_ = true;
        if (!complaint_.empty()) {
            throw InputError(complaint_);
        }
    }

private:
    bool begun_ = false;
    std::string complaint_;
};

struct Columns {
    std::optional<std::size_t> step;
    std::optional<std::size_t> x;
    std::optional<std::size_t> y;
};

Columns find_columns(const Record& header) {
    Columns columns;
    for (std::size_t i = 0; i < header.fields.size(); ++i) {
        const std::string& name = header.fields[i];
        if (is_any(name, {"x", "col", "column"})) {
            columns.x = i;
        } else if (is_any(name, {"y", "row"})) {
            columns.y = i;
        } else if (name == "step" || (!columns.step && is_any(name, {"move", "n", "order"}))) {
            columns.step = i;
        }
    }
    return columns;
}

std::optional<Listing> read_named_columns(const std::vector<Record>& records) {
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
    Listing listing{{}, {}, {}, true};
    Margins margins;
    margins.accept();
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
        const Square square{read(*columns.x), read(*columns.y)};
        const std::int64_t step = columns.step ? read(*columns.step) : 0;
        if (bad && record->fields != header->fields) {
            margins.skip(record->line, *bad);
        }
        // A row that is partly numbers is damaged data, not a footer.
        if (numbers > 0) {
            margins.accept();
            listing.squares.push_back(square);
            if (columns.step) {
                listing.steps.push_back(step);
            }
        }
    }
    return listing;
}

std::optional<Square> chess_square(std::string_view word) {
    if (word.size() > 2 && word[0] == 'n' && is_letter(word[1])) {
        word.remove_prefix(1);
    }
    if (word.size() < 2 || word.size() > 5 || !is_letter(word[0]) ||
        !std::all_of(word.begin() + 1, word.end(), is_digit)) {
        return std::nullopt;
    }
    return Square{word[0] - 'a', *parse_int64(word.substr(1)) - 1};
}

// Adds a line of chess squares, with or without step numbers. False if it is any other line.
bool add_chess_squares(std::string_view line, Listing& listing) {
    Listing found;
    for (const std::string_view word : words_of(line, " \t,;:.|\"'-()[]{}>\xE2\x86\x92")) {
        if (const auto square = chess_square(word)) {
            found.squares.push_back(*square);
        } else if (const TableEntry step = parse_int64(word)) {
            found.steps.push_back(*step);
        } else {
            return false;
        }
    }
    if (found.squares.empty()) {
        return false;
    }
    listing.squares.insert(listing.squares.end(), found.squares.begin(), found.squares.end());
    listing.steps.insert(listing.steps.end(), found.steps.begin(), found.steps.end());
    return true;
}

// Adds the line's innermost bracketed groups of integers, or its words if they are all like `0,0`.
bool add_groups(std::string_view line, std::size_t number, NumberTable& table) {
    const std::size_t before = table.size();
    const auto add = [&](std::string_view group) {
        NumberRow row{number, {}};
        const bool is_row = add_numbers(group, row.entries) && row.entries.size() > 1;
        if (is_row) {
            table.push_back(std::move(row));
        }
        return is_row;
    };
    std::size_t opened = std::string_view::npos;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '(' || line[i] == '[' || line[i] == '{') {
            opened = i + 1;
        } else if ((line[i] == ')' || line[i] == ']' || line[i] == '}') && opened <= i) {
            add(line.substr(opened, i - opened));
            opened = std::string_view::npos;
        }
    }
    if (table.size() == before && line.find(' ') != std::string_view::npos) {
        const auto words = words_of(line, " ");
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
bool read_lines(std::string_view text, const Add& add) {
    const auto lines = split(text, '\n');
    std::vector<bool> taken(lines.size(), false);
    std::ptrdiff_t lead = 0;
    for (std::size_t i = 0; i < lines.size() && lead > -100; ++i) {
        const std::string_view line = trim(lines[i]);
        taken[i] = !line.starts_with('#') && add(line, i + 1);
        const bool is_numeric = std::any_of(line.begin(), line.end(), is_digit) &&
                                std::none_of(line.begin(), line.end(), is_letter);
        lead += taken[i] ? 1 : (is_numeric ? -1 : 0);
    }
    Margins margins;
    for (std::size_t i = 0; i < lines.size() && lead > 0; ++i) {
        const std::string_view line = trim(lines[i]);
        if (taken[i]) {
            margins.accept();
        } else if (!line.starts_with('#') && std::any_of(line.begin(), line.end(), is_digit)) {
            margins.skip(i + 1, line);
        }
    }
    return lead > 0;
}

std::optional<Listing> read_chess_squares(std::string_view text) {
    Listing listing;
    if (!read_lines(text, [&](std::string_view line, std::size_t /*number*/) {
            return add_chess_squares(line, listing);
        })) {
        return std::nullopt;
    }
    // Numbers that do not match the squares one for one are those of a score sheet.
    if (listing.steps.size() != listing.squares.size()) {
        listing.steps.clear();
    }
    return listing;
}

std::optional<NumberTable> read_groups(std::string_view text) {
    NumberTable table;
    const auto add = [&](std::string_view line, std::size_t number) {
        // `Tour from (0, 0)` is a title; `tour = [(0, 0),` and `step 1: (0, 0)` are data.
        const bool is_prose = std::any_of(line.begin(), line.end(), is_letter) &&
                              line.find_first_of("[{") == std::string_view::npos &&
                              !line.starts_with("step") && !line.starts_with("move");
        return !is_prose && add_groups(line, number, table);
    };
    return read_lines(text, add) ? std::optional(std::move(table)) : std::nullopt;
}

NumberTable read_bare_table(const std::vector<Record>& records) {
    NumberTable table;
    Margins margins;
    for (const Record& record : records) {
        NumberRow row{record.line, {}};
        const auto bad =
            std::find_if(record.fields.begin(), record.fields.end(), [&](const std::string& field) {
                if (is_any(field, {"", ".", "-", "x"})) {
                    row.entries.emplace_back();
                    return false;
                }
                return !add_numbers(field, row.entries);
            });
        const auto numbers =
            std::count_if(record.fields.begin(), record.fields.end(),
                          [](const auto& f) { return whole_number(f).has_value(); });
        const bool is_rule = std::all_of(record.fields.begin(), record.fields.end(), [](auto& f) {
            return f.find_first_not_of("+-=:| ") == std::string::npos;
        });
        if (bad == record.fields.end()) {
            margins.accept();
            table.push_back(std::move(row));
        } else if (!is_rule) {
            // A row that is mostly numbers is damaged data, not a title or a footer.
            if (numbers * 2 >= std::ssize(record.fields) + (bad == record.fields.begin() ? 1 : 0)) {
                throw InputError(complaint(record.line, *bad));
            }
            margins.skip(record.line, *bad);
        }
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

Listing read_listing(std::string_view text, const std::optional<Board>& board) {
    refuse_spreadsheet_errors(text, "the tour");
    const std::string plain = lower_case(plain_signs(text));
    const std::vector<Record> records = read_records(plain, board && has_row_of_holes(*board));
    if (auto listing = read_named_columns(records)) {
        return std::move(*listing);
    }
    if (auto listing = read_chess_squares(plain)) {
        return std::move(*listing);
    }
    std::optional<NumberTable> groups = read_groups(plain);
    return interpret_table(groups ? std::move(*groups) : read_bare_table(records), board);
}

}  // namespace knightgraph::detail
