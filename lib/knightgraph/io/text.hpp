// Text as people save and type it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

/// UTF-8 with `\n` line ends and no byte-order mark, from UTF-8, UTF-16, UTF-32 or Windows-1252
/// with any line ends. Throws InputError for binary data, such as a spreadsheet's own format.
std::string decode_text(std::string_view bytes);

/// Turns every kind of minus sign or dash into `-`, every kind of space into ` `, full-width
/// characters into ASCII, and drops invisible characters.
std::string plain_signs(std::string_view text);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// A decimal integer with an optional sign and stray spaces around it; empty if it is anything else
/// or does not fit.
std::optional<std::int64_t> parse_int64(std::string_view text);
/// The same, of any size. Leading zeros do not mean octal.
std::optional<Integer> parse_integer(std::string_view text);

/// A user's text for a one-line message: in single quotes, shortened, with no control characters.
std::string quote(std::string_view text, std::size_t longest = 60);

/// The name that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearest_name(std::string_view word, std::span<const std::string> names);

}  // namespace knightgraph::detail
