#include "knightgraph/io/lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/io/text.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t most_lines_named = 5;

}  // namespace

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(separators, end);
    }
    return words;
}

std::string_view strip(std::string_view text, std::string_view characters) {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

bool is_slip_of(std::string_view word, std::string_view name) {
    const auto same = std::mismatch(word.begin(), word.end(), name.begin(), name.end()).first;
    name.remove_prefix(static_cast<std::size_t>(same - word.begin()));
    word.remove_prefix(static_cast<std::size_t>(same - word.begin()));
    while (!word.empty() && name.ends_with(word.back())) {
        word.remove_suffix(1);
        name.remove_suffix(1);
    }
    const bool is_swap =
        word.size() == 2 && name.size() == 2 && word[0] == name[1] && word[1] == name[0];
    return is_swap || std::max(word.size(), name.size()) <= 1;
}

void SkippedLines::add(std::size_t line, std::string_view text) {
    if (++count_ <= most_lines_named) {
        first_few_ += fmt::format("{}line {} {}", count_ == 1 ? "" : ", ", line, quote(text, 40));
    }
}

void SkippedLines::report(std::vector<std::string>& notes) const {
    if (count_ > 0) {
        notes.push_back("skipped as text: " + first_few_ +
                        (count_ > most_lines_named
                             ? fmt::format(" and {} more", count_ - most_lines_named)
                             : ""));
    }
}

}  // namespace knightgraph::detail
