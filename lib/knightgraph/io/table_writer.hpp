// Rows of results as CSV, aligned text, LaTeX or an OEIS b-file, in constant memory.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

enum class TableFormat { csv, text, latex, bfile };

/// A number (undefined is an empty cell) or text. Text is escaped for the format, and in CSV it
/// gets a leading `'` if a spreadsheet would run it as a formula.
using Cell = std::variant<Value, std::string>;

/// One CSV line, with its line end.
std::string csv_line(std::span<const Cell> cells);

std::string escape_latex(std::string_view text);
/// For HTML, SVG and XML, in content and in attributes.
std::string escape_markup(std::string_view text);

class TableWriter {
public:
    /// With no columns it writes a bare matrix. A b-file takes two columns of integers.
    TableWriter(std::ostream& out, TableFormat format, const std::vector<std::string>& columns);

    /// Throws FileError once the stream has failed.
    void row(std::span<const Cell> cells);
    void row(std::initializer_list<Cell> cells) { row({cells.begin(), cells.size()}); }
    /// Must follow the last row.
    void finish();

private:
    struct Shown {
        std::string text;
        bool is_number = false;
    };
    void write_latex(std::span<const Cell> cells);
    void write_bfile(std::span<const Cell> cells);
    void hold(std::span<const Cell> cells);
    void flush_held();

    std::ostream& out_;
    TableFormat format_;
    bool has_header_;
    std::size_t rows_ = 0;
    // Aligned text takes its widths from a block of rows at a time.
    std::vector<std::vector<Shown>> held_;
    std::vector<std::size_t> widths_;
};

}  // namespace knightgraph::detail
