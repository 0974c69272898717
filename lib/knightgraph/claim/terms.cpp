#include "knightgraph/claim/terms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "knightgraph/claim/detail/terms_cells.hpp"
#include "knightgraph/io/lines.hpp"
#include "knightgraph/io/records.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// A longer line is read in pieces, since a list may be one line of millions of terms.
constexpr std::size_t most_cells_at_once = 100'000;
constexpr std::size_t most_heading_lines = 100'000;

bool is_data(const Record& record) {
    return std::all_of(record.fields.begin(), record.fields.end(), [](const std::string& cell) {
        return is_blank_cell(cell) || read_cell(cell);
    });
}

/// Letter case and spaces do not tell headers apart.
std::string folded(std::string_view header) {
    std::string result = lower_case(header);
    std::erase(result, ' ');
    return result;
}

std::optional<std::size_t> find_column(const Record& header, const std::string& name) {
    const auto& cells = header.fields;
    auto found = std::find(cells.begin(), cells.end(), name);
    if (found == cells.end()) {
        found = std::find_if(cells.begin(), cells.end(), [&name](const std::string& cell) {
            return !cell.empty() && folded(cell) == folded(name);
        });
    }
    return found == cells.end() ? std::nullopt : std::optional<std::size_t>(found - cells.begin());
}

/// Drops a remark at the end of the line, the brackets and dots around a list, and the empty cells
/// with which a spreadsheet pads a row. Whether the line ended in just one separator.
bool tidy(Record& record) {
    auto& cells = record.fields;
    const bool ends_open = cells.back().empty() && std::ranges::count(cells, "") == 1;
    cells.erase(std::ranges::find_if(cells,
                                     [](const std::string& cell) {
                                         return cell.starts_with('#') || cell.starts_with("```");
                                     }),
                cells.end());
    if (!cells.empty() && cells[0].find_first_of("[{(") == 0) {
        cells[0].erase(0, 1);
    }
    while (!cells.empty()) {
        std::string& last = cells.back();
        if (!last.empty() && last.find_first_of("[{()}]") == last.size() - 1) {
            last.pop_back();
        }
        if (!last.empty() && last != "..." && last != "…") {
            break;
        }
        cells.pop_back();
    }
    return ends_open;
}

class TermsReader {
public:
    TermsReader(std::string_view text, const TermsLayout& layout, std::string_view source)
        : text_(text), layout_(layout), source_(source) {}

    Terms read() {
        const std::size_t variables = layout_.variables.size();
        if (const auto entry = find_oeis_entry(text_, source_); entry && variables <= 2) {
            for (const Record& record : entry->data) {
                add_to_list(record, entry->offset);
            }
            terms_.notes.push_back(
                fmt::format("read as an OEIS entry: {} terms from its offset, {}", terms_.size(),
                            entry->offset));
            return std::move(terms_);
        }
        survey();
        find_data();
        if (is_list()) {
            for_each_row([&](const Record& record) { add_to_list(record, layout_.first_index); });
            if (variables == 1) {
                terms_.notes.push_back(fmt::format("read as a list of {} terms, from {} = {}",
                                                   terms_.size(), layout_.variables[0],
                                                   layout_.first_index));
            }
            return std::move(terms_);
        }
        if (!has_named_variables_) {
            columns_.resize(variables == 2 && width_ == 2 ? 1 : variables);
            std::iota(columns_.begin(), columns_.end(), 0);
        }
        Terms table(columns_.size());
        table.notes = std::move(terms_.notes);
        terms_ = std::move(table);
        const std::size_t values = value_column();
        for_each_row([&](const Record& record) { add_row(record, values); });
        require_distinct();
        return std::move(terms_);
    }

private:
    [[noreturn]] void fail(std::size_t line, std::string_view why) const {
        throw InputError(fmt::format("{}, line {}: {}", source_, line, why));
    }

    void require_short(const Record& record) const {
        for (const std::string& cell : record.fields) {
            if (cell.size() > max_term_digits &&
                std::ranges::any_of(split(cell, '/'),
                                    [](auto part) { return part.size() > max_term_digits; })) {
                throw LimitError(fmt::format(
                    "{}, line {}: a term may have at most {} digits; leave that row out", source_,
                    record.line, max_term_digits));
            }
        }
    }

    void unindent(Record& record) const {
        record.fields.erase(record.fields.begin(),
                            record.fields.begin() + static_cast<std::ptrdiff_t>(indent_));
    }

    /// Keeps the records down to the first that is all numbers, and finds the table's indent.
    void survey() {
        RecordReader reader(text_, most_cells_at_once);
        bool has_data = false;
        bool was_open = true;
        for (Record record; reader.next(record);) {
            require_short(record);
            const bool ends_open = tidy(record);
            const auto& cells = record.fields;
            if (cells.empty()) {
                continue;
            }
            const auto filled = std::ranges::find_if_not(cells, &std::string::empty);
            indent_ = std::min<std::size_t>(indent_, filled - cells.begin());
            if (!has_data && records_.size() < most_heading_lines) {
                records_.push_back(record);
            }
            has_data = has_data || is_data(record);
            if (has_data) {
                is_continued_ = is_continued_ && was_open;
                was_open = ends_open;
                ++data_rows_;
            }
        }
        is_continued_ = is_continued_ && !was_open;
        for (Record& record : records_) {
            unindent(record);
        }
    }

    /// Every record from the first row of data on.
    template <typename Visit>
    void for_each_row(const Visit& visit) const {
        RecordReader reader(text_, most_cells_at_once);
        for (Record record; reader.next(record);) {
            if (record.line >= records_[first_].line) {
                tidy(record);
                if (!record.fields.empty()) {
                    unindent(record);
                    visit(record);
                }
            }
        }
    }

    /// The columns that a record names, if it names every variable.
    std::vector<std::size_t> named_columns(const Record& record) const {
        std::vector<std::size_t> columns;
        for (const auto& variable : layout_.variables) {
            const auto column = find_column(record, variable);
            if (!column || std::count(columns.begin(), columns.end(), *column) > 0) {
                return {};
            }
            columns.push_back(*column);
        }
        return columns;
    }

    /// Whether the record at `index` is the header of those below it, and not a title that happens
    /// to have the variables among its words.
    bool names_the_columns(std::size_t index) {
        columns_ = named_columns(records_[index]);
        if (columns_.empty() || index + 1 == records_.size()) {
            return false;
        }
        const auto& below = records_[index + 1].fields;
        const bool is_title = records_[index].fields.size() > below.size() &&
                              is_data(records_[index + 1]) && columns_[0] > 0 &&
                              !records_[index].fields[0].empty();
        return !is_title && std::all_of(columns_.begin(), columns_.end(), [&below](std::size_t at) {
            return at < below.size() && read_cell(below[at]);
        });
    }

    void find_data() {
        for (; first_ < records_.size() && !is_data(records_[first_]); ++first_) {
            if (names_the_columns(first_)) {
                has_named_variables_ = true;
                ++first_;
                break;
            }
        }
        if (first_ == records_.size()) {
            throw InputError(
                fmt::format("{} has no rows of numbers; write a row a line: {}, then the value",
                            source_, fmt::join(layout_.variables, ", ")));
        }
        for_each_row([this](const Record& row) { width_ = std::max(width_, row.fields.size()); });
        SkippedLines skipped;
        for (std::size_t i = 0; i < first_; ++i) {
            const auto& cells = records_[i].fields;
            const auto numbers = std::ranges::count_if(
                cells, [](const auto& cell) { return read_cell(cell).has_value(); });
            // A damaged first row must not pass for a title or a header.
            const bool is_placed_as_data =
                parse_int64(cells[0]) || (i + 1 == first_ && (i > 0 || cells.size() == width_));
            const bool is_mostly_numbers = numbers >= 3 && 2 * numbers > std::ssize(cells);
            if ((is_mostly_numbers && !(has_named_variables_ && i + 1 == first_)) ||
                (!has_named_variables_ && cells.size() <= width_ && numbers > 0 &&
                 is_placed_as_data)) {
                fail(records_[i].line,
                     "this row is only partly numbers; correct it, or start the line with #");
            }
            if (!has_named_variables_ || i + 1 < first_) {
                skipped.add(records_[i].line, records_[i].text());
            }
        }
        skipped.report(terms_.notes);
        if (first_ > 0 && (has_named_variables_ || records_[first_ - 1].fields.size() == width_)) {
            header_ = records_[first_ - 1];
            width_ = header_.fields.size();
        }
    }

    /// Terms with no indices: a column of them, or one row, as an OEIS page shows them.
    bool is_list() const {
        const std::size_t variables = layout_.variables.size();
        const bool is_one_row =
            width_ > variables + 1 && header_.fields.empty() && (data_rows_ == 1 || is_continued_);
        return !has_named_variables_ && variables <= 2 && layout_.column.empty() &&
               (width_ == 1 || is_one_row);
    }

    void add_to_list(const Record& record, std::int64_t first_index) {
        require_short(record);
        for (const auto& cell : record.fields) {
            std::int64_t index = 0;
            if (__builtin_add_overflow(first_index, terms_.size(), &index)) {
                fail(record.line, "the index of this term is too large");
            }
            add(record.line, {&index, 1}, cell);
        }
    }

    bool has_numbers(std::size_t column) const {
        bool found = false;
        for_each_row([&](const Record& row) {
            found = found || (column < row.fields.size() && read_cell(row.fields[column]));
        });
        return found;
    }

    std::size_t value_column() const {
        if (!layout_.column.empty()) {
            const auto number = parse_int64(layout_.column).value_or(0);
            if (const auto named = find_column(header_, layout_.column)) {
                return *named;
            }
            if (number < 1 || std::cmp_greater(number, width_)) {
                throw InputError(fmt::format("{} has no column {}; give a header, or 1 to {}",
                                             source_, quote(layout_.column), width_));
            }
            return number - 1;
        }
        std::vector<std::size_t> rest;
        for (std::size_t i = 0; i < width_; ++i) {
            const bool is_unnamed = has_named_variables_ && header_.fields[i].empty();
            if (!is_unnamed && std::count(columns_.begin(), columns_.end(), i) == 0) {
                rest.push_back(i);
            }
        }
        const std::string stem = layout_.formula.substr(0, layout_.formula.find('('));
        for (const std::string& name :
             {layout_.formula, stem, std::string("value"), std::string("a(n)")}) {
            const auto named = find_column(header_, name);
            if (named && has_named_variables_ && std::count(rest.begin(), rest.end(), *named) > 0) {
                return *named;
            }
        }
        if (rest.size() > 1) {
            std::vector<std::size_t> numeric = rest;
            std::erase_if(numeric, [this](std::size_t at) { return !has_numbers(at); });
            rest = numeric.empty() ? rest : numeric;
        }
        if (rest.size() == 1) {
            return rest[0];
        }
        throw InputError(
            fmt::format("{} has {} column{}, and the formula has the variables {}; {}", source_,
                        width_, width_ == 1 ? "" : "s", fmt::join(layout_.variables, ","),
                        rest.empty() ? "it needs a column for each, then the values"
                                     : "say which column holds the values, with --column"));
    }

    void add(std::size_t line, std::span<const std::int64_t> point, const std::string& cell) {
        if (!parse_int64(cell) && !is_blank_cell(cell)) {
            require_number(line, cell);
        }
        terms_.add(line, point, cell);
    }

    void require_number(std::size_t line, const std::string& cell) const {
        const bool is_unclear =
            layout_.has_integers ? thousands_marks(cell, '.') > 0 : thousands_marks(cell, ',') == 1;
        if (is_unclear) {
            fail(line, fmt::format("{} may have a decimal mark or a thousands mark; save numbers "
                                   "with a decimal point and no thousands marks",
                                   quote(cell)));
        }
        if (!read_cell(cell)) {
            fail(line, fmt::format("{} is not a number; correct it, or start the line with #",
                                   quote(cell)));
        }
    }

    void add_row(const Record& record, std::size_t values) {
        const auto& cells = record.fields;
        if (cells.size() > width_ ||
            (cells.size() < width_ && header_.fields.empty() && width_ > columns_.size() + 1)) {
            fail(record.line, fmt::format("this row has {} cells, but the table has {} columns",
                                          cells.size(), width_));
        }
        std::vector<std::int64_t> point;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            const std::string cell = columns_[i] < cells.size() ? cells[columns_[i]] : "";
            const auto index = read_cell(cell).value_or(Term{}).value.to_int64();
            if (!index) {
                fail(record.line,
                     fmt::format("{} must be a whole number, not {}; correct it, or start the line "
                                 "with #",
                                 index_names()[i], quote(cell)));
            }
            point.push_back(*index);
        }
        add(record.line, point, values < cells.size() ? cells[values] : "");
    }

    std::vector<std::string> index_names() const {
        return columns_.size() == layout_.variables.size() ? layout_.variables
                                                           : std::vector<std::string>{"the index"};
    }

    void require_distinct() {
        terms_.sort();
        for (std::size_t i = 1; i < terms_.size(); ++i) {
            if (std::ranges::equal(terms_.point(i), terms_.point(i - 1))) {
                fail(terms_[i].line,
                     fmt::format("{} is {} here and on line {}; drop a row, or give the formula a "
                                 "variable for each column that tells rows apart",
                                 fmt::join(index_names(), ","), fmt::join(terms_.point(i), ","),
                                 terms_[i - 1].line));
            }
        }
    }

    std::string_view text_;
    std::vector<Record> records_;
    const TermsLayout& layout_;
    std::string_view source_;
    std::size_t first_ = 0;  // the first row of data
    std::size_t width_ = 0;
    std::size_t indent_ = SIZE_MAX;  // the empty cells before every row
    std::size_t data_rows_ = 0;
    Record header_;
    bool has_named_variables_ = false;
    bool is_continued_ = true;          // every line of numbers but the last ends in a separator
    std::vector<std::size_t> columns_;  // of the variables
    Terms terms_;
};

}  // namespace

Term Terms::operator[](std::size_t i) const {
    Term term = read_cell(text_.c_str() + cells_[i].start).value_or(Term());
    term.line = cells_[i].line;
    return term;
}

void Terms::add(std::size_t line, std::span<const std::int64_t> point, std::string_view cell) {
    points_.insert(points_.end(), point.begin(), point.end());
    cells_.push_back({static_cast<std::uint32_t>(line), static_cast<std::uint32_t>(text_.size())});
    text_.append(cell).push_back('\0');
}

void Terms::sort() {
    std::vector<std::uint32_t> order(size());
    std::iota(order.begin(), order.end(), 0);
    const auto is_before = [this](std::uint32_t a, std::uint32_t b) {
        return std::ranges::lexicographical_compare(point(a), point(b));
    };
    if (std::ranges::is_sorted(order, is_before)) {
        return;
    }
    std::stable_sort(order.begin(), order.end(), is_before);
    std::vector<std::int64_t> points;
    std::vector<Cell> cells;
    for (const std::uint32_t i : order) {
        points.insert(points.end(), point(i).begin(), point(i).end());
        cells.push_back(cells_[i]);
    }
    points_ = std::move(points);
    cells_ = std::move(cells);
}

Terms parse_terms(std::string_view bytes, const TermsLayout& layout, std::string_view source) {
    if (bytes.size() > max_terms_bytes) {
        throw LimitError(
            fmt::format("{} is longer than {} bytes; split it", source, max_terms_bytes));
    }
    const std::string text = plain_signs(decode_text(bytes));
    refuse_spreadsheet_errors(text, source);
    return TermsReader(text, layout, source).read();
}

}  // namespace knightgraph::detail
