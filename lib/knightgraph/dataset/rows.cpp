#include "knightgraph/dataset/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// Readers skip an empty line, so a row of one empty cell is written like this.
constexpr std::string_view lone_empty_cell = "\"\"";

constexpr char doubt_mark = '?';

template <typename Number>
bool read_whole(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

void append_cell(std::string& text, const Value& value, RowForm form, bool rests_on_tolerance) {
    if (const auto small = value.to_int64()) {
        const fmt::format_int digits(*small);
        text.append(digits.data(), digits.size());
    } else if (value.is_real() && form == RowForm::lossless) {
        text += fmt::format("~{}", value.to_double());
    } else if (value.is_defined()) {
        text += value.to_string();
    }
    if (rests_on_tolerance) {
        text += doubt_mark;
    }
    text += ',';
}

void end_row(std::string& text, std::size_t start) {
    text.back() = '\n';
    if (text.size() == start + (text[start] == doubt_mark ? 2 : 1)) {
        text.insert(start, lone_empty_cell);
    }
}

std::string Doubts::take(std::string_view rows, std::size_t variables) {
    std::string plain;
    std::size_t copied = 0;
    for (std::size_t at = 0; (at = rows.find(doubt_mark, copied)) != std::string_view::npos;) {
        const std::size_t start = rows.rfind('\n', at) + 1;
        const std::vector<std::string_view> cells = split(rows.substr(start, at - start), ',');
        for (std::size_t i = 0; by_column.empty() && i < variables; ++i) {
            first_point.push_back(parse_int64(cells.at(i)).value_or(0));
        }
        ++by_column[cells.size() - 1];
        plain += rows.substr(copied, at - copied);
        copied = at + 1;
    }
    plain += rows.substr(copied);
    return plain;
}

std::uint64_t Doubts::count() const {
    std::uint64_t total = 0;
    for (const auto& [column, cells] : by_column) {
        total += cells;
    }
    return total;
}

Value parse_cell(std::string_view cell) {
    if (cell.empty() || cell == lone_empty_cell) {
        return {};
    }
    if (std::int64_t small = 0; read_whole(cell, small)) {
        return small;
    }
    const std::size_t slash = cell.find('/');
    if (const auto above = parse_integer(cell.substr(0, slash))) {
        if (slash == std::string_view::npos) {
            return *above;
        }
        if (const auto below = parse_integer(cell.substr(slash + 1)); below && *below > 0) {
            return Rational(*above) / Rational(*below);
        }
    }
    double real = 0;
    if (!read_whole(cell.substr(cell.starts_with('~') ? 1 : 0), real) || !std::isfinite(real)) {
        throw InputError(quote(cell) + " is not a number");
    }
    return Value::real(real);
}

void read_rows(std::string_view text, const std::function<void(std::span<const Value>)>& row) {
    std::vector<Value> values;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        values.clear();
        for (const std::string_view cell : split(text.substr(0, end), ',')) {
            values.push_back(parse_cell(cell));
        }
        row(values);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

}  // namespace knightgraph::detail
