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

template <typename Number>
bool read_whole(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

void append_row(std::string& text, std::span<const Value> row, RowForm form) {
    for (const Value& value : row) {
        if (const auto small = value.to_int64()) {
            const fmt::format_int digits(*small);
            text.append(digits.data(), digits.size());
        } else if (value.is_real() && form == RowForm::lossless) {
            text += fmt::format("~{}", value.to_double());
        } else if (value.is_defined()) {
            text += value.to_string();
        } else if (row.size() == 1) {
            text += lone_empty_cell;
        }
        text += ',';
    }
    text.back() = '\n';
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
