// What every reader of a user's file shares: lines one at a time, and an account of those skipped.
//
// A reader either reads a line, refuses it by its number, or names it in a note.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace knightgraph::detail {

/// Removes the first line and its end from the text.
std::string_view take_line(std::string_view& text);

/// The parts between runs of any of the separators.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators);

/// The text without any of those characters at its ends.
std::string_view strip(std::string_view text, std::string_view characters);

/// Whether one slip of the fingers at most parts the two words.
bool is_slip_of(std::string_view word, std::string_view name);

/// The lines that a reader took for words and not for data, in constant memory.
class SkippedLines {
public:
    void add(std::size_t line, std::string_view text);
    /// Adds one note, such as `skipped as text: line 1 'My board'`, unless there were none.
    void report(std::vector<std::string>& notes) const;

private:
    std::string first_few_;
    std::size_t count_ = 0;
};

}  // namespace knightgraph::detail
