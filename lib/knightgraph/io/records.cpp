#include "knightgraph/io/records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

bool is_skipped(std::string_view line) { return trim(line).empty() || trim(line)[0] == '#'; }

bool splits(std::string_view line, char separator) {
    bool quoted = false;
    return std::ranges::any_of(line, [&](char c) {
        quoted = quoted != (c == '"');
        return !quoted && c == separator;
    });
}

/// Spaces win only if they split more lines, so that a comma in a title does not decide.
char likely_separator(std::string_view text) {
    char best = ' ';
    std::size_t most = 0;
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        std::size_t lines = 0;
        for (std::string_view rest = text; !rest.empty();) {
            const std::string_view line = take_line(rest);
            lines += !is_skipped(line) && splits(trim(line), separator) ? 1 : 0;
        }
        if (lines > most) {
            most = lines;
            best = separator;
        }
    }
    return best;
}

class Reader {
public:
    explicit Reader(std::string_view text) : rest_(text) {
        std::string_view after = text;
        const std::string first = lower_case(take_line(after));
        if (first.starts_with("sep=") && first.size() > 4 && first[4] != '"') {
            separator_ = first[4];
            rest_ = after;
            ++line_;
        } else {
            separator_ = likely_separator(text);
        }
    }

    /// Moves to the next record, if there is one.
    bool skip_to_record() {
        for (std::string_view after = rest_; !rest_.empty() && is_skipped(take_line(after));) {
            rest_ = after;
            ++line_;
        }
        return !rest_.empty();
    }

    Record record() {
        Record result{line_, {}};
        for (;;) {
            result.fields.push_back(field());
            if (separator_ == ' ') {
                skip_spaces();
            }
            if (rest_.empty() || take('\n')) {
                ++line_;
                return result;
            }
            take(separator_);
        }
    }

private:
    bool take(char c) {
        const bool found = rest_.starts_with(c);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    void skip_spaces() {
        while (take(' ') || (separator_ != '\t' && take('\t'))) {
        }
    }

    bool ends_field(char c) const {
        return c == separator_ || c == '\n' || (separator_ == ' ' && c == '\t');
    }

    std::string field() {
        skip_spaces();
        std::string text = take('"') ? rest_of_quote() : "";
        for (; !rest_.empty() && !ends_field(rest_[0]); rest_.remove_prefix(1)) {
            text += rest_[0];
        }
        return std::string(trim(text));
    }

    std::string rest_of_quote() {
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

    std::string_view rest_;
    char separator_ = ' ';
    std::size_t line_ = 1;
};

}  // namespace

std::vector<Record> read_records(std::string_view text, bool keep_empty_rows) {
    const std::string plain = plain_signs(text);
    std::vector<Record> records;
    for (Reader reader(plain); reader.skip_to_record();) {
        Record record = reader.record();
        if (keep_empty_rows ||
            !std::ranges::all_of(record.fields, [](const auto& field) { return field.empty(); })) {
            records.push_back(std::move(record));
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
