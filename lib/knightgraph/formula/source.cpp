#include "knightgraph/formula/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

struct Spelling {
    std::string_view typed;
    std::string_view plain;
};

// clang-format off
constexpr Spelling signs[] = {
    {"≤", "<="}, {"⩽", "<="}, {"≦", "<="}, {"≥", ">="}, {"⩾", ">="}, {"≧", ">="}, {"≠", " != "},
    {"×", "*"}, {"·", "*"}, {"⋅", "*"}, {"∙", "*"}, {"∗", "*"}, {"✕", "*"}, {"÷", "/"}, {"∕", "/"},
    {"⁄", "/"}, {"⌊", "\\lfloor "}, {"⌋", "\\rfloor "}, {"⌈", "\\lceil "}, {"⌉", "\\rceil "},
    {"√", "\\sqrt "}, {"π", " pi "}, {"∑", " sum"}, {"Σ", " sum"}, {"∏", " product"},
    {"∧", " and "}, {"∨", " or "}, {"¬", " not "}, {"≡", "\\equiv "}, {"∣", "|"}, {"…", ".."},
    {"∀", " for "}, {"∈", " in "}, {"ℎ", "h"}, {"≔", ":="}, {"\u2062", "*"}};

constexpr Spelling superscripts[] = {
    {"⁰", "0"}, {"¹", "1"}, {"²", "2"}, {"³", "3"}, {"⁴", "4"}, {"⁵", "5"}, {"⁶", "6"}, {"⁷", "7"},
    {"⁸", "8"}, {"⁹", "9"}, {"⁺", "+"}, {"⁻", "-"}, {"ⁿ", "n"}, {"ⁱ", "i"}, {"ᵏ", "k"}, {"ᵐ", "m"},
    {"ˣ", "x"}, {"ʸ", "y"}};

constexpr Spelling commands[] = {
    {"le", "<="}, {"leq", "<="}, {"leqslant", "<="}, {"ge", ">="}, {"geq", ">="},
    {"geqslant", ">="}, {"ne", " != "}, {"neq", " != "}, {"lt", "<"}, {"gt", ">"}, {"cdot", "*"},
    {"times", "*"}, {"ast", "*"}, {"div", "/"}, {"bmod", " mod "}, {"land", " and "},
    {"wedge", " and "}, {"lor", " or "}, {"vee", " or "}, {"neg", " not "}, {"lnot", " not "},
    {"vert", "|"}, {"mid", "|"}, {"ldots", ".."}, {"dots", ".."}, {"forall", " for "},
    {"coloneqq", ":="}, {"lbrace", "\\{"}, {"rbrace", "\\}"}, {"ll", "<<"}, {"gg", ">>"}, {"quad", " "}, {"qquad", " "},
    {"displaystyle", " "}, {"textstyle", " "}, {"limits", ""}, {"nonumber", " "},
    {"dfrac", "\\frac "}, {"tfrac", "\\frac "}, {"cfrac", "\\frac "}, {"dbinom", "\\binom "},
    {"tbinom", "\\binom "}};

constexpr std::string_view structural_commands[] = {
    "lfloor", "rfloor", "lceil", "rceil", "lvert", "rvert", "frac", "binom", "choose", "over",
    "sqrt", "equiv", "pmod"};
constexpr std::string_view typeface_commands[] = {
    "text", "textrm", "textit", "textbf", "texttt", "mbox", "mathrm", "mathit", "mathbf", "mathsf",
    "mathtt", "mathop", "mathbin", "operatorname"};
constexpr std::string_view size_commands[] = {
    "left", "right", "big", "Big", "bigg", "Bigg", "bigl", "bigr", "Bigl", "Bigr", "biggl", "biggr",
    "Biggl", "Biggr"};

constexpr std::string_view labels[] = {
    "empirical", "empirically", "conjecture", "conjectured", "theorem", "claim", "formula"};
/// These may be a user's names, so they are labels only with their marks.
constexpr std::string_view marked_labels[] = {
    "recurrence:", "recurrence relation:", "linear recurrence:", "d-finite with recurrence:",
    "d-finite with recurrence ", "closed form:", "conjectures:", "(pari) ", "(mathematica) "};
/// What follows one of these is a remark or a signature.
constexpr std::string_view endings[] = {
    ". - ", ". [", "- _", "#", "(end)", "(conjecture", "(empirical"};
// clang-format on

constexpr char unknown_character = '\x7f';

std::optional<std::string_view> respell(std::span<const Spelling> table, std::string_view typed) {
    for (const auto& entry : table) {
        if (entry.typed == typed) {
            return entry.plain;
        }
    }
    return std::nullopt;
}

bool is_among(std::span<const std::string_view> names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

std::string_view character_at(std::string_view text, std::size_t at) {
    std::size_t end = std::min(at + 1, text.size());
    while (end < text.size() && end < at + 4 && is_continuation(text[end])) {
        ++end;
    }
    return text.substr(at, end - at);
}

/// The letter for one of Unicode's mathematical bold or italic letters, as web pages give them.
std::optional<char> styled_letter(std::string_view character) {
    if (character.size() != 4 || !character.starts_with("\xF0\x9D")) {
        return std::nullopt;
    }
    const int offset = ((character[2] & 0x3F) << 6 | (character[3] & 0x3F)) - 0x400;
    if (offset < 0 || offset >= 13 * 52) {
        return std::nullopt;
    }
    const int letter = offset % 52;
    return static_cast<char>(letter < 26 ? 'A' + letter : 'a' + letter - 26);
}

/// Whether one of the endings, found at `at`, is not mathematics after all, as in `2. - x`.
bool is_prose_from(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with(". - ")) {
        const std::string_view name = rest.substr(4, rest.find_first_of(" .,", 4) - 4);
        return name.starts_with('_') || (!name.empty() && name[0] >= 'A' && name[0] <= 'Z' &&
                                         name.size() + 4 < rest.size() && text[at - 1] != '.' &&
                                         std::all_of(name.begin(), name.end(), is_letter));
    }
    return true;
}

/// Whether a `\\` after this text ends a row of LaTeX, and so starts no comment of PARI's.
bool is_latex(std::string_view before) {
    const auto is_command = [](char a, char b) { return a == '\\' && is_letter(b); };
    return before.find("&=") != std::string_view::npos ||
           std::adjacent_find(before.begin(), before.end(), is_command) != before.end();
}

}  // namespace

int depth_change(char c) {
    return static_cast<int>(c == '(' || c == '[' || c == '{') -
           static_cast<int>(c == ')' || c == ']' || c == '}');
}

Source::Source(std::string_view typed) : typed_(typed) {
    if (typed.size() > max_formula_bytes ||
        typed.size() - std::ranges::count_if(typed, is_digit) > max_formula_signs) {
        throw LimitError(fmt::format(
            "the formula is longer than {} bytes, or than {} without its digits; shorten it",
            max_formula_bytes, max_formula_signs));
    }
    for (std::size_t at = 0; at < typed.size();) {
        if (const std::size_t end = skip_comment(at); end > at) {
            emit(" ", std::exchange(at, end));
            continue;
        }
        const char c = typed[at];
        if (c == '\\') {
            at = read_command(at);
            continue;
        }
        if (static_cast<unsigned char>(c) >= 0x80) {
            at = read_unicode(at);
            continue;
        }
        bool is_space = c == '$' || c == '\t' || c == '\n' || c == '\r' || c == '`';
        if (c == '{') {
            open_braces_.push_back(false);
        } else if (c == '}' && !open_braces_.empty()) {
            is_space = open_braces_.back();
            open_braces_.pop_back();
        } else if (c == '~') {
            is_space = typed.find('\\') != std::string_view::npos;  // else it means "about"
        }
        emit(is_space ? " " : typed.substr(at, 1), at);
        ++at;
    }
}

void Source::emit(std::string_view plain, std::size_t origin) {
    text_ += plain;
    origins_.resize(text_.size(), static_cast<std::uint32_t>(origin));
}

/// The end of the comment of PARI, C or Mathematica that starts there; `at` if none does.
std::size_t Source::skip_comment(std::size_t at) const {
    const std::string_view opening = typed_.substr(at, 2);
    if (opening == "\\\\" && !is_latex(typed_.substr(0, at))) {
        return std::min(typed_.find('\n', at), typed_.size());
    }
    if (opening == "/*" || opening == "(*") {
        const std::size_t close = typed_.find(opening == "/*" ? "*/" : "*)", at + 2);
        return close == std::string_view::npos ? at : close + 2;
    }
    return at;
}

std::size_t Source::read_command(std::size_t at) {
    std::size_t end = at + 1;
    while (end < typed_.size() && is_letter(typed_[end])) {
        ++end;
    }
    const std::string_view name = typed_.substr(at + 1, end - at - 1);
    if (name.empty()) {
        const std::string_view sign = typed_.substr(end, 1);
        if (!sign.empty() && is_digit(sign[0])) {
            emit(" div ", at);  // PARI's n\2
            return end;
        }
        if (sign == "_" || sign == "%" || sign == "&") {
            emit(sign, at);
        } else if (std::string_view(",;:! ()[]").find(sign) != std::string_view::npos) {
            emit(" ", at);
        } else {
            emit(typed_.substr(at, 2), at);
        }
        return end + sign.size();
    }
    const std::size_t next = std::min(typed_.find_first_not_of(' ', end), typed_.size());
    const std::string_view rest = typed_.substr(next);
    if (const auto plain = respell(commands, name)) {
        emit(*plain, at);
    } else if (is_among(structural_commands, name)) {
        emit(fmt::format("\\{} ", name), at);
    } else if (is_among(typeface_commands, name) && rest.starts_with('{')) {
        open_braces_.push_back(true);
        emit(" ", at);
        return next + 1;
    } else if (is_among(size_commands, name)) {
        if (rest.starts_with('|') && (name == "left" || name == "right")) {
            emit(name == "left" ? "\\lvert " : "\\rvert ", at);
            return next + 1;
        }
        return rest.starts_with('.') ? next + 1 : next;
    } else if ((name == "begin" || name == "end") && rest.find('}') != std::string_view::npos) {
        const std::string_view environment = rest.substr(0, rest.find('}') + 1);
        emit(environment.ends_with("cases}") ? fmt::format("\\{} ", name) : " ", at);
        return next + environment.size();
    } else {
        emit(fmt::format(" {}{}", name, rest.starts_with('_') ? "" : " "), at);
    }
    return end;
}

std::size_t Source::read_unicode(std::size_t at) {
    const std::string_view character = character_at(typed_, at);
    if (respell(superscripts, character)) {
        emit("^{", at);
        while (const auto plain = respell(superscripts, character_at(typed_, at))) {
            emit(*plain, at);
            at += character_at(typed_, at).size();
        }
        emit("}", origins_.back());
        return at;
    }
    if (const auto sign = respell(signs, character)) {
        emit(*sign, at);
    } else if (const auto letter = styled_letter(character)) {
        emit({&*letter, 1}, at);
    } else {
        const std::string plain = plain_signs(character);
        const bool is_ascii = plain.empty() || static_cast<unsigned char>(plain[0]) < 0x80;
        emit(is_ascii ? plain : std::string(1, unknown_character), at);
    }
    return at + character.size();
}

std::string_view Source::text(Span span) const {
    return span.empty() ? "" : std::string_view(text_).substr(span.begin, span.end - span.begin);
}

Span Source::trimmed(Span span) const {
    while (!span.empty() && text_[span.begin] == ' ') {
        ++span.begin;
    }
    while (!span.empty() && text_[span.end - 1] == ' ') {
        --span.end;
    }
    return span;
}

Span Source::leading_word(Span span) const {
    Span word{span.begin, span.begin};
    while (word.end < span.end && is_word_character(text_[word.end])) {
        ++word.end;
    }
    return word;
}

Span Source::without_prose(Span span) const {
    const std::size_t origin = span.begin;
    const std::string lower = lower_case(text(span));
    const auto rest = [&] { return std::string_view(lower).substr(span.begin - origin); };
    span = trimmed(span);
    // The OEIS's internal format starts a line with `%F A123456`, and a program with `%o` or `%t`.
    if (rest().starts_with('%') && text({span.begin + 2, span.end}).starts_with(" A")) {
        span = trimmed({std::min(text_.find(' ', span.begin + 3), span.end), span.end});
    }
    if (const std::size_t start = rest().find("(start)");
        start != std::string_view::npos && rest().find('=') > start) {
        span = trimmed({span.begin + start + std::string_view("(start)").size(), span.end});
    }
    for (std::size_t before = span.end; std::exchange(before, span.begin) != span.begin;) {
        for (const auto label : labels) {
            const std::string_view after = rest().substr(std::min(label.size(), rest().size()));
            if (rest().starts_with(label) && after.size() > 1 &&
                (after[0] == ':' || after[0] == ',' || (after[0] == ' ' && is_letter(after[1])))) {
                span = trimmed({span.begin + label.size() + 1, span.end});
            }
        }
        for (const auto label : marked_labels) {
            if (rest().starts_with(label)) {
                span = trimmed({span.begin + label.size(), span.end});
            }
        }
    }
    for (const auto ending : endings) {
        const std::size_t at = rest().find(ending);
        if (at > 0 && at < text(span).size() && is_prose_from(text_, span.begin + at)) {
            span.end = span.begin + at;
        }
    }
    span = trimmed(span);
    if (!span.empty() && std::string_view(".;,").find(text_[span.end - 1]) != std::string::npos) {
        --span.end;
    }
    return trimmed(span);
}

std::size_t Source::find_word(std::string_view word, Span span) const {
    int depth = 0;
    for (std::size_t at = span.begin; at < span.end;) {
        std::size_t end = at;
        while (end < span.end && is_word_character(text_[end])) {
            ++end;
        }
        if (depth == 0 && end - at == word.size() && lower_case(text({at, end})) == word) {
            return at;
        }
        depth += depth_change(text_[at]);
        at = std::max(end, at + 1);
    }
    return span.end;
}

std::vector<Span> Source::split(Span span, char separator) const {
    std::vector<Span> parts;
    int depth = 0;
    for (std::size_t at = span.begin; at < span.end; ++at) {
        depth += depth_change(text_[at]);
        if (depth == 0 && text_[at] == separator) {
            parts.push_back(trimmed({span.begin, at}));
            span.begin = at + 1;
        }
    }
    parts.push_back(trimmed(span));
    return parts;
}

std::size_t Source::column(std::size_t at) const {
    const auto before = typed_.substr(0, at < origins_.size() ? origins_[at] : typed_.size());
    return 1 + before.size() - std::count_if(before.begin(), before.end(), is_continuation);
}

std::string Source::typed_at(std::size_t at) const {
    return quote(character_at(typed_, origins_[at]));
}

void Source::fail(std::size_t at, std::string_view why) const {
    // Of a long text, show the part around the fault.
    std::size_t from = at < origins_.size() ? origins_[at] : typed_.size();
    from = from < 50 || typed_.size() <= 60 ? 0 : from - 30;
    while (from > 0 && is_continuation(typed_[from])) {
        --from;
    }
    const std::string shown = fmt::format("{}{}", from > 0 ? "..." : "", typed_.substr(from));
    throw InputError(fmt::format("column {} of {}: {}", column(at), quote(shown), why));
}

}  // namespace knightgraph::detail
