#include "knightgraph/io/text.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

#include "knightgraph/io/detail/unicode.hpp"
#include "knightgraph/io/lines.hpp"

namespace knightgraph::detail {
namespace {

bool is_dash(char32_t c) {
    return (c >= 0x2010 && c <= 0x2015) || c == 0x2212 || c == 0xFE58 || c == 0xFE63 ||
           c == 0x02D7 || c == 0x2796;
}

bool is_space(char32_t c) {
    return c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000;
}

bool is_invisible(char32_t c) {
    return c == 0xAD || (c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2060 && c <= 0x2069) || c == 0xFEFF;
}

/// An optional `-` and digits, from an integer as it was typed.
std::optional<std::string> signed_digits(std::string_view text) {
    const std::string plain = plain_signs(text);
    std::string_view digits = trim(plain);
    const bool negative = digits.starts_with('-');
    if (negative || digits.starts_with('+')) {
        digits = trim(digits.substr(1));
    }
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
        return std::nullopt;
    }
    return (negative ? "-" : "") + std::string(digits);
}

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] =
                std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string plain_signs(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        const auto ascii = static_cast<std::size_t>(
            std::ranges::find_if(text, [](unsigned char c) { return c >= 0x80; }) - text.begin());
        if (ascii > 0) {
            plain += text.substr(0, ascii);
            text.remove_prefix(ascii);
        } else if (const char32_t code = take_code_point(text); is_dash(code)) {
            plain += '-';
        } else if (is_space(code)) {
            plain += ' ';
        } else if (code >= 0xFF01 && code <= 0xFF5E) {
            plain += static_cast<char>(code - 0xFF01 + '!');
        } else if (!is_invisible(code)) {
            append_code_point(plain, code);
        }
    }
    return plain;
}

std::string_view trim(std::string_view text) { return strip(text, " \t\n\r\f\v"); }

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos;
         end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::optional<std::int64_t> parse_int64(std::string_view text) {
    std::int64_t value = 0;
    // Most are written plainly, and a file may have millions.
    const auto plain = std::from_chars(text.data(), text.data() + text.size(), value);
    if (plain.ec == std::errc{} && plain.ptr == text.data() + text.size()) {
        return value;
    }
    const auto digits = signed_digits(text);
    if (!digits ||
        std::from_chars(digits->data(), digits->data() + digits->size(), value).ec != std::errc{}) {
        return std::nullopt;
    }
    return value;
}

std::optional<Integer> parse_integer(std::string_view text) {
    const auto digits = signed_digits(text);
    if (!digits) {
        return std::nullopt;
    }
    Integer value;
    mpz_set_str(value.backend().data(), digits->c_str(), 10);
    return value;
}

std::string quote(std::string_view text, std::size_t longest) {
    std::string quoted = "'";
    for (std::size_t shown = 0; !text.empty() && shown < longest; ++shown) {
        const char32_t code = take_code_point(text);
        append_code_point(quoted, code < 0x20 || (code >= 0x7F && code < 0xA0) ? U' ' : code);
    }
    return quoted + (text.empty() ? "'" : "...'");
}

std::optional<std::string> nearest_name(std::string_view word, std::span<const std::string> names) {
    const std::string lower = lower_case(word);
    std::optional<std::string> nearest;
    std::size_t least = lower.size() <= 4 ? 2 : std::min<std::size_t>(lower.size() / 4 + 2, 4);
    for (const std::string& name : names) {
        if (lower.size() >= name.size() + least) {
            continue;
        }
        const std::size_t distance = edit_distance(lower, lower_case(name));
        if (distance < least && distance < lower.size()) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

}  // namespace knightgraph::detail
