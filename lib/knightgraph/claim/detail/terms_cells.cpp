#include "knightgraph/claim/detail/terms_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "knightgraph/io/lines.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

bool is_digits(std::string_view text) {
    return text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<Term> read_decimal(const std::string& cell) {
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
    return Term{0, scale < 0 ? Rational(*whole) / unit : Rational(*whole) * unit,
                std::pow(10.0, static_cast<double>(scale)) / 2};
}

constexpr std::string_view entry_padding = " \t\",;";

Record terms_line(std::size_t line, std::string_view text) {
    Record record{line, {}};
    for (const std::string_view term : split(text, separator_of(text) == ';' ? ';' : ',')) {
        record.fields.emplace_back(strip(term, entry_padding));
    }
    return record;
}

/// The first number of `1,3`; the second only tells where the first large term is.
std::optional<std::int64_t> offset_in(std::string_view text) {
    const auto numbers = words_of(text, " \t\",;:");
    return numbers.empty() || numbers.size() > 2 ? std::nullopt : parse_int64(numbers[0]);
}

/// Lines such as `%S A033996 0,8,24,`. Old entries repeat their terms with signs in %V, %W and %X.
std::optional<OeisEntry> internal_entry(std::string_view text, std::string_view source) {
    std::vector<Record> terms;
    std::vector<Record> signed_terms;
    std::optional<std::int64_t> offset;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = strip(take_line(text), entry_padding);
        if (line.size() < 4 || line[0] != '%' || entry_padding.find(line[2]) == std::string::npos) {
            continue;
        }
        std::string_view rest = strip(line.substr(2), entry_padding);
        if (rest.size() > 6 && rest[0] == 'A' && is_digits(rest.substr(1, 6))) {
            rest = strip(rest.substr(7), entry_padding);
        }
        if (line[1] == 'S' && !terms.empty()) {
            throw InputError(fmt::format("{}, line {}: a second entry starts here; keep only one",
                                         source, number));
        }
        if (line[1] == 'O') {
            offset = offset_in(rest);
        } else if (line[1] == 'S' || line[1] == 'T' || line[1] == 'U') {
            terms.push_back(terms_line(number, rest));
        } else if (line[1] == 'V' || line[1] == 'W' || line[1] == 'X') {
            signed_terms.push_back(terms_line(number, rest));
        }
    }
    if (terms.empty()) {
        return std::nullopt;
    }
    if (!offset) {
        throw InputError(
            fmt::format("{} is an OEIS entry with no offset; add its %O line", source));
    }
    return OeisEntry{signed_terms.empty() ? terms : signed_terms, *offset};
}

/// The last list of numbers before the word OFFSET, and the number after that word.
std::optional<OeisEntry> pasted_entry(std::string_view text, std::string_view source) {
    OeisEntry entry;
    std::optional<std::int64_t> offset;
    bool goes_on = false;
    bool awaits_offset = false;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view whole = strip(take_line(text), " \t\"");
        const std::string_view line = strip(whole.substr(0, whole.find('(')), entry_padding);
        const bool names_offset = lower_case(line.substr(0, 6)) == "offset" &&
                                  (line.size() == 6 || offset_in(line.substr(6)));
        if (line.empty() || (offset && !names_offset)) {
            continue;
        }
        if (offset) {
            throw InputError(
                fmt::format("{}, line {}: this is a second entry; keep only one", source, number));
        }
        if (awaits_offset || (names_offset && !entry.data.empty())) {
            offset = offset_in(awaits_offset ? line : line.substr(6));
            awaits_offset = !awaits_offset && !offset;
        } else if (goes_on || (std::ranges::count(line, ',') > 1 &&
                               parse_integer(line.substr(0, line.find(','))))) {
            // A list that is wrapped without its commas at the line ends is still one list.
            if (!goes_on && !entry.data.empty() && entry.data.back().line + 1 != number) {
                entry.data.clear();
            }
            entry.data.push_back(terms_line(number, line));
            goes_on = whole.ends_with(',') && !whole.ends_with(",,");
        }
    }
    return offset ? std::optional(OeisEntry{std::move(entry.data), *offset}) : std::nullopt;
}

}  // namespace

bool is_blank_cell(std::string_view cell) {
    const std::string lower = lower_case(cell.substr(0, 10));
    return lower.empty() || lower == "undefined" || lower == "na" || lower == "n/a" ||
           lower == "nan";
}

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

std::optional<Term> read_cell(std::string_view text) {
    if (const auto small = parse_int64(text)) {
        return Term{0, *small};
    }
    std::string cell(text);
    for (const char mark : {',', ' ', '_', '\''}) {
        if (thousands_marks(cell, mark) > 0) {
            std::erase(cell, mark);
        }
    }
    if (const auto whole = parse_integer(cell)) {
        return Term{0, *whole};
    }
    if (const auto parts = split(cell, '/'); parts.size() == 2) {
        const auto top = parse_integer(parts[0]);
        const auto bottom = parse_integer(parts[1]);
        if (!top || !bottom || *bottom == 0) {
            return std::nullopt;
        }
        return Term{0, Rational(*top) / Rational(*bottom)};
    }
    return read_decimal(cell);
}

std::optional<OeisEntry> find_oeis_entry(std::string_view text, std::string_view source) {
    if (text.find("%S") != std::string_view::npos) {
        if (auto entry = internal_entry(text, source)) {
            return entry;
        }
    }
    const bool has_offset = lower_case(text).find("offset") != std::string::npos;
    return has_offset ? pasted_entry(text, source) : std::nullopt;
}

}  // namespace knightgraph::detail
