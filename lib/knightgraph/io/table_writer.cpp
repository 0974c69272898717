#include "knightgraph/io/table_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t rows_held = 1000;

std::string plain(const Cell& cell) {
    const auto* value = std::get_if<Value>(&cell);
    if (value == nullptr) {
        return std::get<std::string>(cell);
    }
    return value->is_defined() ? value->to_string() : "";
}

bool runs_in_spreadsheet(std::string_view text) {
    const std::string signs = plain_signs(text);
    const std::string_view start = trim(signs);
    return text.starts_with('\t') || text.starts_with('\r') ||
           (start.find_first_of("=+-@") == 0 && !parse_integer(start));
}

std::string csv_text(const std::string& text) {
    std::string safe = runs_in_spreadsheet(text) ? "'" + text : text;
    // Some spreadsheets split at semicolons and tabs, which would start a new cell.
    if (safe.find_first_of(",\"\n\r;\t") == std::string::npos) {
        return safe;
    }
    std::string quoted = "\"";
    for (const char c : safe) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + '"';
}

/// In characters, not bytes.
std::size_t width_of(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(
        text, [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80; }));
}

}  // namespace

std::string csv_line(std::span<const Cell> cells) {
    std::string line;
    for (const Cell& cell : cells) {
        if (&cell != cells.data()) {
            line += ',';
        }
        const auto* text = std::get_if<std::string>(&cell);
        line += text != nullptr ? csv_text(*text) : plain(cell);
    }
    // Readers skip an empty line, so a lone empty cell is quoted.
    return line.empty() ? "\"\"\n" : line + '\n';
}

TableWriter::TableWriter(std::ostream& out, TableFormat format,
                         const std::vector<std::string>& columns)
    : out_(out), format_(format), has_header_(!columns.empty()) {
    if (format == TableFormat::bfile) {
        if (columns.size() != 2) {
            throw InputError(
                "a b-file has two columns, an index and a term; ask for one variable "
                "and one formula, or use --format csv");
        }
    } else if (has_header_) {
        row(std::vector<Cell>(columns.begin(), columns.end()));
    }
}

void TableWriter::row(std::span<const Cell> cells) {
    switch (format_) {
        case TableFormat::csv:
            out_ << csv_line(cells);
            break;
        case TableFormat::text:
            hold(cells);
            break;
        case TableFormat::latex:
            write_latex(cells);
            break;
        case TableFormat::bfile:
            write_bfile(cells);
            break;
    }
    ++rows_;
    if (!out_) {
        throw FileError("cannot write the results; check that there is space for them");
    }
}

void TableWriter::finish() {
    flush_held();
    if (format_ == TableFormat::latex && rows_ > 0) {
        out_ << (has_header_ ? "\\end{tabular}\n" : "\\end{array}\\right)\n");
    }
}

void TableWriter::write_latex(std::span<const Cell> cells) {
    if (rows_ == 0) {
        // Not pmatrix, which stops at ten columns.
        out_ << (has_header_ ? "\\begin{tabular}{" : "\\left(\\begin{array}{")
             << std::string(cells.size(), 'r') << "}\n";
    }
    for (const Cell& cell : cells) {
        const std::string text = plain(cell);
        out_ << (&cell == cells.data() ? "" : " & ");
        if (std::holds_alternative<std::string>(cell)) {
            out_ << escape_latex(text);
        } else {
            out_ << (has_header_ && text.starts_with('-') ? "$" + text + "$" : text);
        }
    }
    out_ << (rows_ == 0 && has_header_ ? " \\\\ \\hline\n" : " \\\\\n");
}

void TableWriter::write_bfile(std::span<const Cell> cells) {
    for (const Cell& cell : cells) {
        const auto* value = std::get_if<Value>(&cell);
        if (value == nullptr || !value->is_integer()) {
            throw InputError(fmt::format(
                "a b-file holds integers, but the term at {} is {}; narrow the range or use "
                "--format csv",
                plain(cells[0]), plain(cell).empty() ? "undefined" : quote(plain(cell))));
        }
    }
    out_ << plain(cells[0]) + ' ' + plain(cells[1]) + '\n';
}

void TableWriter::hold(std::span<const Cell> cells) {
    widths_.resize(std::max(widths_.size(), cells.size()));
    auto& shown = held_.emplace_back();
    for (const Cell& cell : cells) {
        std::string text = plain(cell);
        std::ranges::replace_if(
            text, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, ' ');
        widths_[shown.size()] = std::max(widths_[shown.size()], width_of(text));
        shown.push_back({std::move(text), std::holds_alternative<Value>(cell)});
    }
    if (held_.size() == rows_held) {
        flush_held();
    }
}

void TableWriter::flush_held() {
    for (const auto& cells : held_) {
        std::string line;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            // A heading is aligned like the column below it.
            const bool right =
                cells[i].is_number || (i < held_.back().size() && held_.back()[i].is_number);
            const std::string padding(widths_[i] - width_of(cells[i].text), ' ');
            line +=
                (i == 0 ? "" : "  ") + (right ? padding + cells[i].text : cells[i].text + padding);
        }
        out_ << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
    held_.clear();
}

}  // namespace knightgraph::detail
