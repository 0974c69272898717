#include "knightgraph/tour/detail/words.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "knightgraph/io/lines.hpp"
#include "knightgraph/io/text.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::string_view digit_characters = "0123456789";
constexpr std::string_view letter_characters = "abcdefghijklmnopqrstuvwxyz";

std::size_t replace_all(std::string& text, std::string_view from, std::string_view to) {
    std::string result;
    std::size_t count = 0;
    std::size_t done = 0;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
        result.append(text, done, at - done).append(to);
        done = at + from.size();
        ++count;
    }
    if (count > 0) {
        text = result.append(text, done);
    }
    return count;
}

struct WordCounts {
    std::size_t squares = 0;
    std::size_t numbers = 0;
    std::size_t others = 0;
};

/// A date or a time is one of the others.
WordCounts count_words(std::string_view text) {
    WordCounts counts;
    for (const std::string_view word : words_of(text, " \t,;|\"'()[]{}>")) {
        std::vector<Square> squares;
        const auto is_move = [&squares](std::string_view part) {
            return add_chess_word(part, squares) || parse_int64(part);
        };
        if (whole_number(word)) {
            ++counts.numbers;
        } else if (std::ranges::all_of(words_of(word, move_separators), is_move) &&
                   (!squares.empty() || !has_digit(word))) {
            counts.squares += squares.size();
        } else {
            ++counts.others;
        }
    }
    return counts;
}

std::string_view after_label(std::string_view line) {
    const std::string_view text = strip(line, " \t\"");
    const std::size_t letters = std::min(text.find_first_not_of(letter_characters), text.size());
    const std::string_view first = text.substr(0, letters);
    if (first.size() < 2 && text.find_first_of(digit_characters) == letters) {
        return line;  // a square or a number
    }
    if (is_any(first, {"step", "move"}) &&
        strip(text.substr(letters), " #").find_first_of(digit_characters) == 0 &&
        count_words(strip(text.substr(letters), " #")).others == 0) {
        return strip(text.substr(letters), " #");
    }
    const std::size_t mark = text.find_first_of(":=");
    const std::size_t cut = mark != std::string_view::npos
                                ? mark
                                : text.rfind(' ', text.find_first_of(digit_characters));
    if (first.empty() || cut == std::string_view::npos ||
        count_words(text.substr(0, cut)).others == 0 || is_mostly_data(text.substr(0, cut))) {
        return line;
    }
    // `start: a1` and `size: 5 5` speak of the tour, and are no part of it.
    const WordCounts data = count_words(text.substr(cut + 1));
    const bool names_a_list = cut == mark &&
                              words_of(text.substr(0, cut), " 0123456789#").size() == 1 &&
                              is_any(first, {"path", "tour", "route", "solution", "move", "moves",
                                             "squares", "sequence", "visited", "order", "walk"});
    const bool is_data =
        data.squares >= (names_a_list ? 1U : 3U) || data.numbers >= (names_a_list ? 2U : 5U);
    return is_data && data.others == 0 ? text.substr(cut + 1) : line;
}

}  // namespace

bool is_any(std::string_view word, std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), word) != names.end();
}

bool has_letter(std::string_view text) {
    return std::ranges::any_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
}

bool has_digit(std::string_view text) {
    return text.find_first_of(digit_characters) != std::string_view::npos;
}

std::optional<std::int64_t> whole_number(std::string_view word) {
    if (word.find("e+") != std::string_view::npos) {
        double real = 0;
        const char* end = word.data() + word.size();
        const auto read = std::from_chars(word.data(), word.data() + word.size(), real);
        const bool whole = read.ptr == end && read.ec == std::errc() && std::abs(real) < 1e15 &&
                           real == std::floor(real);
        return whole ? std::optional(static_cast<std::int64_t>(real)) : std::nullopt;
    }
    for (const std::string_view ending : {".", ":", ".0", ".00"}) {
        if (word.ends_with(ending)) {
            return parse_int64(word.substr(0, word.size() - ending.size()));
        }
    }
    return parse_int64(word);
}

bool add_chess_word(std::string_view word, std::vector<Square>& squares) {
    constexpr std::size_t most_digits = 4;
    const std::size_t before = squares.size();
    if (word.size() > 2 && word[0] == 'n' && has_letter(word.substr(1, 1))) {
        word.remove_prefix(1);
    }
    while (!word.empty()) {
        const std::size_t end = std::min(word.find_first_not_of(digit_characters, 1), word.size());
        if (!has_letter(word.substr(0, 1)) || end == 1 || end > 1 + most_digits ||
            squares.size() == before + 2) {
            squares.resize(before);
            return false;
        }
        squares.push_back({word[0] - 'a', *parse_int64(word.substr(1, end - 1)) - 1});
        word.remove_prefix(end);
    }
    return squares.size() > before;
}

bool is_mostly_data(std::string_view line) {
    // `v1 v2 v3` and `x1 y1 x2 y2` head columns.
    if (has_letter(line) && line.find_first_of("abcdefghijklmnopqrstu") == std::string_view::npos) {
        return false;
    }
    const WordCounts counts = count_words(line);
    return counts.squares + counts.numbers >= std::max<std::size_t>(3, 2 * counts.others + 1);
}

std::string without_labels(std::string_view text) {
    std::string plain(text);
    for (const std::string_view arrow : {"-->", "->", "=>", "→", "⟶", "⇒", "➔"}) {
        replace_all(plain, arrow, " > ");
    }
    for (const std::string_view bar : {"│", "┃", "║", "&"}) {
        replace_all(plain, bar, "|");
    }
    // Once or twice, these are a title's `from a1 to h8` and a date's dashes.
    if (std::string moves = plain; replace_all(moves, " to ", " > ") >= 3) {
        replace_all(moves, "from ", "");
        plain = std::move(moves);
    }
    std::vector<std::size_t> dashes;
    for (std::size_t at = plain.find('-', 1); at < plain.size() - 1; at = plain.find('-', at + 1)) {
        if (has_digit(plain.substr(at - 1, 1)) && has_digit(plain.substr(at + 1, 1))) {
            dashes.push_back(at);
        }
    }
    for (std::size_t i = 0; dashes.size() >= 8 && i < dashes.size(); ++i) {
        plain[dashes[i]] = '>';
    }
    std::string result;
    for (std::string_view rest = plain; !rest.empty(); result += '\n') {
        std::string_view line = take_line(rest);
        if (strip(line, " \t").ends_with('\\')) {
            line = line.substr(0, line.find_last_not_of(" \t\\") + 1);
        }
        result += has_letter(line) && !trim(line).starts_with('#') ? after_label(line) : line;
    }
    return result;
}

}  // namespace knightgraph::detail
