// Code points in and out of UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace knightgraph::detail {

/// What take_code_point gives for a byte that starts no valid sequence.
inline constexpr char32_t invalid_code_point = 0xFFFFFFFF;

/// Removes the first code point, or invalid byte, from text that is not empty.
char32_t take_code_point(std::string_view& text);

void append_code_point(std::string& text, char32_t code);

}  // namespace knightgraph::detail
