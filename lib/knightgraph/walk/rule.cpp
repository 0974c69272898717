// A walk's rule as text: options by name in, and one canonical line out.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/walk/published.hpp"
#include "knightgraph/walk/state.hpp"
#include "knightgraph/walk/walk.hpp"

namespace knightgraph {
namespace {

using Words = std::span<const std::string_view>;

// Each list is in the order of its enumeration.
constexpr std::array<std::string_view, 2> numberings{"spiral", "antidiagonal"};
constexpr std::array<std::string_view, 7> keys{"number",   "euclidean", "maximum", "taxicab",
                                               "crowding", "divisors",  "gap"};
constexpr std::array<std::string_view, 3> filters{"none", "coprime", "above-count"};
constexpr std::array<std::string_view, 2> crowded_moves{"fewest", "lowest"};
constexpr std::array<std::string_view, 3> trapped_moves{"stop", "back", "block"};

std::string plain_word(std::string_view text) {
    std::string word = detail::lower_case(detail::trim(detail::plain_signs(text)));
    std::replace(word.begin(), word.end(), '_', '-');
    return word;
}

template <typename List>
std::string listed(const List& words, std::string_view separator) {
    std::string text;
    for (const auto& word : words) {
        text += text.empty() ? "" : separator;
        text += word;
    }
    return text;
}

template <typename Enum>
Enum read_word(std::string_view option, std::string_view value, Words words) {
    const auto found = std::find(words.begin(), words.end(), plain_word(value));
    if (found == words.end()) {
        throw InputError(fmt::format("a walk's {} cannot be {}; choose from {}", option,
                                     detail::quote(value), listed(words, ", ")));
    }
    return static_cast<Enum>(found - words.begin());
}

template <typename Enum>
std::string_view word_for(Enum value, Words words) {
    return words[static_cast<std::size_t>(value)];
}

/// value * base^power, if that is a whole number that fits.
std::optional<std::int64_t> scaled(std::int64_t value, std::int64_t base, std::int64_t power) {
    if (power < 0 || power > 63) {
        return std::nullopt;
    }
    for (std::int64_t done = 0; done < power; ++done) {
        if (__builtin_mul_overflow(value, base, &value)) {
            return std::nullopt;
        }
    }
    return value;
}

/// Step counts are long, so `2.5e9` and `10^8` are read too.
std::optional<std::int64_t> parse_count(const std::string& word) {
    const std::size_t mark = word.find_first_of("e^");
    if (mark == std::string::npos) {
        return detail::parse_int64(word);
    }
    std::string digits = word.substr(0, mark);
    std::int64_t decimals = 0;
    if (const std::size_t point = digits.find('.'); point < mark && word[mark] == 'e') {
        decimals = static_cast<std::int64_t>(digits.erase(point, 1).size() - point);
    }
    const std::optional<std::int64_t> lead = detail::parse_int64(digits);
    const std::optional<std::int64_t> power = detail::parse_int64(word.substr(mark + 1));
    if (!lead || !power || *lead < 0 || *power < 0 || word.find(' ') != std::string::npos) {
        return std::nullopt;
    }
    return word[mark] == 'e' ? scaled(*lead, 10, *power - decimals) : scaled(1, *lead, *power);
}

std::int64_t read_count(std::string_view option, std::string_view value) {
    const std::optional<std::int64_t> count = parse_count(plain_word(value));
    if (!count) {
        throw InputError(
            fmt::format("a walk's {} must be a whole number that fits 64 bits, such as 6, not {}",
                        option, detail::quote(value)));
    }
    return *count;
}

std::optional<std::int64_t> read_optional_count(std::string_view option, std::string_view value) {
    return plain_word(value) == "none" ? std::nullopt : std::optional(read_count(option, value));
}

/// A comma ends an option in a claim, so `+` separates keys as well.
std::vector<WalkKey> read_keys(std::string_view value) {
    std::string list(value);
    std::replace(list.begin(), list.end(), '+', ',');
    std::vector<WalkKey> found;
    for (const std::string_view word : detail::split(list, ',')) {
        found.push_back(read_word<WalkKey>("preference", word, keys));
    }
    return found;
}

/// The keys that can decide a move: not a repeated one, nor the number and what follows it.
std::vector<std::string_view> deciding_keys(const std::vector<WalkKey>& prefer) {
    std::vector<std::string_view> words;
    for (const WalkKey key : prefer) {
        if (key == WalkKey::number) {
            break;
        }
        if (std::find(words.begin(), words.end(), word_for(key, keys)) == words.end()) {
            words.push_back(word_for(key, keys));
        }
    }
    return words;
}

[[noreturn]] void refuse_option(std::string_view option) {
    const auto near = detail::nearest_name(plain_word(option), walk_option_names());
    throw InputError(fmt::format("a walk has no option {}; {}", detail::quote(option),
                                 near ? fmt::format("did you mean {}?", *near)
                                      : "it has " + listed(walk_option_names(), ", ")));
}

void set_part(WalkRule& rule, std::string_view option, std::string_view value) {
    const std::string name = plain_word(option);
    if (name == "oeis") {
        rule = detail::published_rule(value).rule();
    } else if (name == "piece") {
        rule.piece = parse_piece(value);
    } else if (name == "numbering") {
        rule.numbering = read_word<Numbering>(name, value, numberings);
    } else if (name == "start") {
        rule.start = read_count(name, value);
    } else if (name == "visits") {
        rule.visits = read_count(name, value);
    } else if (name == "cutoff") {
        rule.cutoff = read_optional_count(name, value);
    } else if (name == "when-crowded") {
        rule.when_crowded = read_word<WhenCrowded>(name, value, crowded_moves);
    } else if (name == "prefer") {
        rule.prefer = read_keys(value);
    } else if (name == "filter") {
        rule.filter = read_word<WalkFilter>(name, value, filters);
    } else if (name == "when-trapped") {
        rule.when_trapped = read_word<WhenTrapped>(name, value, trapped_moves);
    } else if (name == "max-steps") {
        rule.max_steps = read_count(name, value);
    } else if (name == "max-traps") {
        rule.max_traps = read_optional_count(name, value);
    } else {
        refuse_option(option);
    }
}

}  // namespace

std::span<const std::string> walk_option_names() {
    static const std::vector<std::string> names{
        "oeis",         "piece",  "numbering", "start",        "visits",    "cutoff",
        "when-crowded", "prefer", "filter",    "when-trapped", "max-steps", "max-traps"};
    return names;
}

WalkRule& WalkRule::set(std::string_view option, std::string_view value) {
    WalkRule changed = *this;
    set_part(changed, option, value);
    detail::validate(changed);
    return *this = std::move(changed);
}

std::string to_string(const WalkRule& rule) {
    std::string text = "piece=" + rule.piece.name();
    const auto add = [&text](bool is_set, std::string_view name, std::string_view value) {
        if (is_set) {
            text += fmt::format(" {}={}", name, value);
        }
    };
    const std::vector<std::string_view> prefer = deciding_keys(rule.prefer);
    add(rule.numbering != Numbering::spiral, "numbering", word_for(rule.numbering, numberings));
    add(rule.start != 1, "start", std::to_string(rule.start));
    add(rule.visits != 1, "visits", std::to_string(rule.visits));
    add(rule.cutoff.has_value(), "cutoff", std::to_string(rule.cutoff.value_or(0)));
    add(rule.cutoff && rule.when_crowded != WhenCrowded::fewest, "when-crowded",
        word_for(rule.when_crowded, crowded_moves));
    add(static_cast<bool>(rule.rank), "rank", "custom");
    add(!prefer.empty(), "prefer", listed(prefer, ","));
    add(rule.filter != WalkFilter::none, "filter", word_for(rule.filter, filters));
    add(rule.when_trapped != WhenTrapped::stop, "when-trapped",
        word_for(rule.when_trapped, trapped_moves));
    return text;
}

}  // namespace knightgraph
