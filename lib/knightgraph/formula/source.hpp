// The first step of reading a formula: Unicode and LaTeX become plain ASCII, and comments and the
// prose around a pasted line are set aside. Each character remembers where it came from, so errors
// name the column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace knightgraph::detail {

/// The characters [begin, end) of Source::text.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool empty() const { return begin >= end; }
};

inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

/// 1 for an opening bracket, -1 for a closing one.
int depth_change(char c);

class Source {
public:
    /// `typed` must outlive the source. Throws LimitError past max_formula_bytes.
    explicit Source(std::string_view typed);

    /// LaTeX that has a grammar of its own, such as `\frac`, keeps its backslash.
    const std::string& text() const { return text_; }
    std::string_view text(Span span) const;
    Span trimmed(Span span) const;
    /// The letters, digits and underscores at the start of a span.
    Span leading_word(Span span) const;
    /// Everything but a label such as `Conjecture:`, closing punctuation and a signature.
    Span without_prose() const { return without_prose({0, text_.size()}); }
    Span without_prose(Span span) const;
    /// Whether a line break was typed there.
    bool is_line_break(std::size_t at) const { return typed_[origins_[at]] == '\n'; }
    /// Where `word` (in lower case) first stands alone, outside all brackets; else `span.end`.
    std::size_t find_word(std::string_view word, Span span) const;
    /// The parts between the separators that stand outside all brackets, trimmed.
    std::vector<Span> split(Span span, char separator) const;

    /// The column, from 1 and in characters, at which text()[at] was typed.
    std::size_t column(std::size_t at) const;
    /// The character that was typed there, in quotes.
    std::string typed_at(std::size_t at) const;
    /// Throws InputError.
    [[noreturn]] void fail(std::size_t at, std::string_view why) const;

private:
    void emit(std::string_view plain, std::size_t origin);
    std::size_t skip_comment(std::size_t at) const;
    std::size_t read_command(std::size_t at);
    std::size_t read_unicode(std::size_t at);

    std::string_view typed_;
    std::string text_;
    std::vector<std::uint32_t> origins_;  // for each character of text_, its offset in typed_
    std::vector<bool> open_braces_;       // for each, whether it only sets a typeface
};

}  // namespace knightgraph::detail
