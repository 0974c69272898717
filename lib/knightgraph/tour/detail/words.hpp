// The words of a saved tour, which are in lower case by now: squares, numbers and labels.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/board/square.hpp"

namespace knightgraph::detail {

/// What may stand between chess squares and their step numbers.
inline constexpr std::string_view move_separators = " \t,;:.|\"'-()[]{}>";

bool is_any(std::string_view word, std::initializer_list<std::string_view> names);
bool has_letter(std::string_view text);
bool has_digit(std::string_view text);

/// Also `12.`, `12:`, `12.0` and NumPy's `1.2e+01`; but not `12.000`, which may be twelve thousand.
std::optional<std::int64_t> whole_number(std::string_view word);

/// Appends the square of `b3` or `nb3`, or the two of `a1b3`. False for any other word.
bool add_chess_word(std::string_view word, std::vector<Square>& squares);

/// Whether a line is mostly squares or numbers, and so is damaged data rather than a title.
bool is_mostly_data(std::string_view line);

/// The same lines with plain arrows and rules, and without the labels before their data (`path:`,
/// `tour =`, `step`), the words `from` and `to` between squares, or a `\` at their end.
std::string without_labels(std::string_view text);

}  // namespace knightgraph::detail
