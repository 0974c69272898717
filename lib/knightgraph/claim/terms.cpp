#include "knightgraph/claim/terms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "knightgraph/formula/source.hpp"
#include "knightgraph/io/records.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

struct Number {
    Value value;
    double rounding = 0;
};

bool is_blank(const std::string& cell) {
    const std::string lower = lower_case(cell);
    return lower.empty() || lower == "undefined" || lower == "na" || lower == "n/a" ||
           lower == "nan";
}

bool is_digits(std::string_view text) { return std::all_of(text.begin(), text.end(), is_digit); }

/// How many times `mark` stands before a group of three digits, if the cell is such groups alone.
std::size_t thousands_marks(std::string_view cell, char mark) {
    cell.remove_prefix(cell.starts_with('-') ? 1 : 0);
    const auto groups = split(cell, mark);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const bool fits =
            i == 0 ? groups[0].size() <= 3 && !groups[0].starts_with('0') : groups[i].size() == 3;
        if (!fits || groups[i].empty() || !is_digits(groups[i])) {
            return 0;
        }
    }
    return groups.size() - 1;
}

std::optional<Number> read_decimal(const std::string& cell) {
    const std::size_t mark = cell.find_first_of("eE");
    std::string digits = cell.substr(0, mark);
    const auto exponent = mark == std::string::npos ? 0 : parse_int64(cell.substr(mark + 1));
    if (!exponent || *exponent > 400 || *exponent < -400) {
        return std::nullopt;
    }
    std::int64_t scale = *exponent;
    if (const std::size_t point = digits.find_first_of(".,"); point != std::string::npos) {
        digits.erase(point, 1);
        scale -= static_cast<std::int64_t>(digits.size() - point);
        if (!is_digits(digits.substr(point))) {
            return std::nullopt;
        }
    }
    const auto whole = parse_integer(digits);
    if (!whole) {
        return std::nullopt;
    }
    const Rational unit(pow(Integer(10), static_cast<unsigned>(std::abs(scale))));
    return Number{scale < 0 ? Rational(*whole) / unit : Rational(*whole) * unit,
                  std::pow(10.0, static_cast<double>(scale)) / 2};
}

std::optional<Number> read_number(std::string cell) {
    if (const auto small = parse_int64(cell)) {
        return Number{*small};
    }
    for (const char mark : {',', ' ', '_', '\''}) {
        if (thousands_marks(cell, mark) > 0) {
            std::erase(cell, mark);
        }
    }
    if (const auto whole = parse_integer(cell)) {
        return Number{*whole};
    }
    if (const auto parts = split(cell, '/'); parts.size() == 2) {
        const auto top = parse_integer(parts[0]);
        const auto bottom = parse_integer(parts[1]);
        if (!top || !bottom || *bottom == 0) {
            return std::nullopt;
        }
        return Number{Rational(*top) / Rational(*bottom)};
    }
    return read_decimal(cell);
}

bool is_data(const Record& record) {
    return std::all_of(record.fields.begin(), record.fields.end(),
                       [](const std::string& cell) { return is_blank(cell) || read_number(cell); });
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

class TermsReader {
public:
    TermsReader(std::vector<Record> records, const TermsLayout& layout, std::string_view source)
        : records_(std::move(records)), layout_(layout), source_(source) {}

    std::vector<Term> read() {
        is_continued_ = has_continued_lines();
        drop_margins();
        find_data();
        if (!has_named_variables_ && is_list()) {
            return read_list();
        }
        if (!has_named_variables_) {
            columns_.resize(layout_.variables.size());
            std::iota(columns_.begin(), columns_.end(), 0);
        }
        const std::size_t values = value_column();
        std::vector<Term> terms;
        for (std::size_t i = first_; i < records_.size(); ++i) {
            terms.push_back(read_row(records_[i], values));
        }
        require_distinct(terms);
        return terms;
    }

private:
    [[noreturn]] void fail(std::size_t line, std::string_view why) const {
        throw InputError(fmt::format("{}, line {}: {}", source_, line, why));
    }

    /// Whether every line of numbers but the last ends in a separator: one row, broken over lines.
    bool has_continued_lines() const {
        const auto ends_open = [](const Record& record) {
            const auto& cells = record.fields;
            return std::count(cells.begin(), cells.end(), "") == 1 && cells.back().empty();
        };
        const auto first = std::find_if(records_.begin(), records_.end(), is_data);
        return first != records_.end() && std::all_of(first, records_.end() - 1, ends_open) &&
               !records_.back().fields.back().empty();
    }

    /// Remarks at the end of a line, and the empty cells with which a spreadsheet pads a table.
    void drop_margins() {
        std::size_t indent = SIZE_MAX;
        for (auto& record : records_) {
            auto& cells = record.fields;
            cells.erase(std::find_if(cells.begin(), cells.end(),
                                     [](const std::string& cell) { return cell.starts_with('#'); }),
                        cells.end());
            while (!cells.empty() && cells.back().empty()) {
                cells.pop_back();
            }
        }
        std::erase_if(records_, [](const Record& record) {
            return record.fields.empty() || record.fields[0].starts_with("```");
        });
        for (const auto& record : records_) {
            const auto filled = std::find_if(record.fields.begin(), record.fields.end(),
                                             [](const std::string& cell) { return !cell.empty(); });
            indent = std::min<std::size_t>(indent, filled - record.fields.begin());
        }
        for (auto& record : records_) {
            record.fields.erase(record.fields.begin(),
                                record.fields.begin() + static_cast<std::ptrdiff_t>(indent));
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
            return at < below.size() && read_number(below[at]);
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
        for (std::size_t i = first_; i < records_.size(); ++i) {
            width_ = std::max(width_, records_[i].fields.size());
        }
        for (std::size_t i = 0; i < first_; ++i) {
            const auto& cells = records_[i].fields;
            const bool has_number = std::any_of(cells.begin(), cells.end(), [](const auto& cell) {
                return read_number(cell).has_value();
            });
            // A damaged first row must not pass for a title or a header.
            const bool is_placed_as_data =
                parse_int64(cells[0]) || (i + 1 == first_ && (i > 0 || cells.size() == width_));
            if (!has_named_variables_ && cells.size() <= width_ && has_number &&
                is_placed_as_data) {
                fail(records_[i].line,
                     "this row is only partly numbers; correct it, or start the line with #");
            }
        }
        if (first_ > 0 && (has_named_variables_ || records_[first_ - 1].fields.size() == width_)) {
            header_ = records_[first_ - 1];
            width_ = header_.fields.size();
        }
    }

    /// Terms with no indices: a column of them, or one row, as an OEIS page shows them.
    bool is_list() const {
        const bool is_one_row = width_ > 2 && header_.fields.empty() &&
                                (first_ + 1 == records_.size() || is_continued_);
        return layout_.variables.size() == 1 && layout_.column.empty() &&
               (width_ == 1 || is_one_row);
    }

    std::vector<Term> read_list() const {
        std::vector<Term> terms;
        for (std::size_t i = first_; i < records_.size(); ++i) {
            for (const auto& cell : records_[i].fields) {
                const auto count = static_cast<std::int64_t>(terms.size());
                if (layout_.first_index > INT64_MAX - count) {
                    fail(records_[i].line, "the index of this term is too large");
                }
                const Number number = read_value(records_[i].line, cell);
                terms.push_back({records_[i].line,
                                 {layout_.first_index + count},
                                 number.value,
                                 number.rounding});
            }
        }
        return terms;
    }

    bool has_numbers(std::size_t column) const {
        return std::any_of(records_.begin() + static_cast<std::ptrdiff_t>(first_), records_.end(),
                           [column](const Record& row) {
                               return column < row.fields.size() && read_number(row.fields[column]);
                           });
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
        if (rest.size() > 1 && std::any_of(rest.begin(), rest.end(),
                                           [this](std::size_t at) { return has_numbers(at); })) {
            std::erase_if(rest, [this](std::size_t at) { return !has_numbers(at); });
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

    Number read_value(std::size_t line, const std::string& cell) const {
        if (is_blank(cell)) {
            return {};
        }
        const bool is_unclear =
            layout_.has_integers ? thousands_marks(cell, '.') > 0 : thousands_marks(cell, ',') == 1;
        if (is_unclear) {
            fail(line, fmt::format("{} may have a decimal mark or a thousands mark; save numbers "
                                   "with a decimal point and no thousands marks",
                                   quote(cell)));
        }
        const auto number = read_number(cell);
        if (!number) {
            fail(line, fmt::format("{} is not a number; correct it, or start the line with #",
                                   quote(cell)));
        }
        return *number;
    }

    Term read_row(const Record& record, std::size_t values) const {
        const auto& cells = record.fields;
        if (cells.size() > width_ ||
            (cells.size() < width_ && header_.fields.empty() && width_ > columns_.size() + 1)) {
            fail(record.line, fmt::format("this row has {} cells, but the table has {} columns",
                                          cells.size(), width_));
        }
        const Number number = read_value(record.line, values < cells.size() ? cells[values] : "");
        Term term{record.line, {}, number.value, number.rounding};
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            const std::string cell = columns_[i] < cells.size() ? cells[columns_[i]] : "";
            const auto index = read_number(cell).value_or(Number{}).value.to_int64();
            if (!index) {
                fail(record.line,
                     fmt::format("{} must be a whole number, not {}; correct it, or start the line "
                                 "with #",
                                 layout_.variables[i], quote(cell)));
            }
            term.point.push_back(*index);
        }
        return term;
    }

    void require_distinct(std::vector<Term>& terms) const {
        std::stable_sort(terms.begin(), terms.end(),
                         [](const Term& a, const Term& b) { return a.point < b.point; });
        for (std::size_t i = 1; i < terms.size(); ++i) {
            if (terms[i].point == terms[i - 1].point) {
                fail(terms[i].line,
                     fmt::format("{} is {} here and on line {}; drop a row, or give the formula a "
                                 "variable for each column that tells rows apart",
                                 fmt::join(layout_.variables, ","), fmt::join(terms[i].point, ","),
                                 terms[i - 1].line));
            }
        }
    }

    std::vector<Record> records_;
    const TermsLayout& layout_;
    std::string_view source_;
    std::size_t first_ = 0;  // the first row of data
    std::size_t width_ = 0;
    Record header_;
    bool has_named_variables_ = false;
    bool is_continued_ = false;
    std::vector<std::size_t> columns_;  // of the variables
};

}  // namespace

std::vector<Term> parse_terms(std::string_view bytes, const TermsLayout& layout,
                              std::string_view source) {
    if (bytes.size() > max_terms_bytes) {
        throw LimitError(
            fmt::format("{} is longer than {} bytes; split it", source, max_terms_bytes));
    }
    const std::string text = decode_text(bytes);
    refuse_spreadsheet_errors(text, source);
    return TermsReader(read_records(text), layout, source).read();
}

}  // namespace knightgraph::detail
