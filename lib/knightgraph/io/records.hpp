// The one reader of delimited text: CSV, its semicolon and tab dialects, and columns of numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace knightgraph::detail {

struct Record {
    std::size_t line = 0;             ///< where it starts, from 1
    std::vector<std::string> fields;  ///< unquoted, trimmed, and passed through plain_signs

    bool is_empty() const;
    /// The fields that are not empty, for a message.
    std::string text() const;
};

/// Whichever of tab, semicolon, comma and bar splits the most lines; failing those, a space.
char separator_of(std::string_view text);

/// Records one at a time, from text that has been through plain_signs and that outlives the reader.
/// The separator is that of a `sep=` line, or else separator_of; a space stands for a run of them.
/// Blank lines and lines that start with `#` are dropped. Titles and headers are kept: only the
/// caller knows what data looks like. A copy goes on from the same place.
class RecordReader {
public:
    /// A line of more than `most_fields` comes in pieces, as if it were broken after a separator.
    explicit RecordReader(std::string_view text, std::size_t most_fields = SIZE_MAX);

    /// False at the end. Throws InputError for a quote that is never closed.
    bool next(Record& record);

private:
    bool take(char c);
    void skip_spaces();
    std::string field();
    std::string rest_of_quote();

    std::string_view rest_;
    std::size_t most_fields_;
    char separator_ = ' ';
    std::size_t line_ = 1;
    bool is_mid_line_ = false;
};

/// All the records of decoded text, less the rows of empty fields unless `keep_empty_rows`.
std::vector<Record> read_records(std::string_view text, bool keep_empty_rows = false);

/// Throws InputError for a cell such as `#DIV/0!`, whose row would be dropped as a remark.
void refuse_spreadsheet_errors(std::string_view text, std::string_view source);

}  // namespace knightgraph::detail
