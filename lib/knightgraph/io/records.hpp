// The one reader of delimited text: CSV, its semicolon and tab dialects, and columns of numbers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace knightgraph::detail {

struct Record {
    std::size_t line = 0;             ///< where it starts, from 1
    std::vector<std::string> fields;  ///< unquoted, trimmed, and passed through plain_signs
};

/// Splits decoded text into records. The separator is that of a `sep=` line, or else whichever of
/// tab, semicolon, comma and bar splits the most lines; failing those, runs of spaces. Blank lines,
/// lines that start with `#`, and rows of empty fields (unless `keep_empty_rows`) are dropped.
/// Titles and headers are kept: only the caller knows what data looks like. Throws InputError for a
/// quote that is never closed.
std::vector<Record> read_records(std::string_view text, bool keep_empty_rows = false);

/// Throws InputError for a cell such as `#DIV/0!`, whose row would be dropped as a remark.
void refuse_spreadsheet_errors(std::string_view text, std::string_view source);

}  // namespace knightgraph::detail
