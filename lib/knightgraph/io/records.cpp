#include "knightgraph/io/records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/io/lines.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

bool is_skipped(std::string_view line) {
    line = trim(line);
    return line.empty() || line[0] == '#';
}

bool splits(std::string_view line, char separator) {
    bool quoted = false;
    return std::ranges::any_of(line, [&](char c) {
        quoted = quoted != (c == '"');
        return !quoted && c == separator;
    });
}

}  // namespace

bool Record::is_empty() const { return std::ranges::all_of(fields, &std::string::empty); }

std::string Record::text() const {
    std::string joined;
    for (const std::string& field : fields) {
        joined += (joined.empty() || field.empty() ? "" : " ") + field;
    }
    return joined;
}

char separator_of(std::string_view text) {
    constexpr std::size_t sample_lines = 10'000;
    std::vector<std::string_view> lines;
    const bool is_one_line = text.find('\n') == std::string_view::npos;  // so `#` may be a cell
    while (!text.empty() && lines.size() < sample_lines) {
        if (const std::string_view line = take_line(text); is_one_line || !is_skipped(line)) {
            lines.push_back(trim(line));
        }
    }
    // On a tie the earlier wins: a comma may be a decimal mark, and a space may follow any of them.
    char best = ' ';
    std::ptrdiff_t most = 0;
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        const auto count = std::ranges::count_if(
            lines, [separator](std::string_view line) { return splits(line, separator); });
        if (count > most) {
            most = count;
            best = separator;
        }
    }
    return best;
}

RecordReader::RecordReader(std::string_view text, std::size_t most_fields)
    : rest_(text), most_fields_(most_fields) {
    std::string_view after = text;
    const std::string first = lower_case(take_line(after).substr(0, 5));
    if (first.starts_with("sep=") && first.size() > 4 && first[4] != '"') {
        separator_ = first[4];
        rest_ = after;
        ++line_;
    } else {
        separator_ = separator_of(text);
    }
}

bool RecordReader::next(Record& record) {
    for (std::string_view after = rest_;
         !is_mid_line_ && !rest_.empty() && is_skipped(take_line(after)); ++line_) {
        rest_ = after;
    }
    if (rest_.empty()) {
        return false;
    }
    record.line = line_;
    record.fields.clear();
    for (is_mid_line_ = true; record.fields.size() < most_fields_; take(separator_)) {
        record.fields.push_back(field());
        if (separator_ == ' ') {
            skip_spaces();
        }
        if (rest_.empty() || take('\n')) {
            ++line_;
            is_mid_line_ = false;
            return true;
        }
    }
    record.fields.emplace_back();
    return true;
}

bool RecordReader::take(char c) {
    const bool found = rest_.starts_with(c);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
}

void RecordReader::skip_spaces() {
    while (take(' ') || (separator_ != '\t' && take('\t'))) {
    }
}

std::string RecordReader::field() {
    const auto ends_field = [this](char c) {
        return c == separator_ || c == '\n' || (separator_ == ' ' && c == '\t');
    };
    skip_spaces();
    std::string text = take('"') ? rest_of_quote() : "";
    for (; !rest_.empty() && !ends_field(rest_[0]); rest_.remove_prefix(1)) {
        text += rest_[0];
    }
    return std::string(trim(text));
}

std::string RecordReader::rest_of_quote() {
    const std::size_t opened = line_;
    std::string text;
    while (!take('"') || rest_.starts_with('"')) {
        if (rest_.empty()) {
            throw InputError(
                fmt::format("line {}: a quote is never closed; close it or remove it", opened));
        }
        line_ += rest_[0] == '\n' ? 1 : 0;
        text += rest_[0];
        rest_.remove_prefix(1);
    }
    return text;
}

std::vector<Record> read_records(std::string_view text, bool keep_empty_rows) {
    const std::string plain = plain_signs(text);
    std::vector<Record> records;
    RecordReader reader(plain);
    for (Record record; reader.next(record);) {
        if (keep_empty_rows || !record.is_empty()) {
            records.push_back(record);
        }
    }
    return records;
}

void refuse_spreadsheet_errors(std::string_view text, std::string_view source) {
    for (std::size_t at = text.find('#'); at != std::string_view::npos;
         at = text.find('#', text.find('\n', at))) {
        for (const std::string_view error :
             {"#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#N/A"}) {
            if (lower_case(text.substr(at, error.size())) == lower_case(error)) {
                throw InputError(fmt::format(
                    "{}, line {}: {} is a spreadsheet's error; correct the cell", source,
                    1 + std::count(text.begin(), text.begin() + at, '\n'), error));
            }
        }
    }
}

}  // namespace knightgraph::detail
