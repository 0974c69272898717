#include "knightgraph/board/piece.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

struct NamedLeap {
    std::string_view name;
    Leap leap;
};

constexpr std::array<NamedLeap, 9> named_leaps{{{"wazir", {0, 1}},
                                                {"ferz", {1, 1}},
                                                {"dabbaba", {0, 2}},
                                                {"knight", {1, 2}},
                                                {"alfil", {2, 2}},
                                                {"camel", {1, 3}},
                                                {"zebra", {2, 3}},
                                                {"giraffe", {1, 4}},
                                                {"antelope", {3, 4}}}};
constexpr std::array<Leap, 2> king_leaps{{{0, 1}, {1, 1}}};

Leap checked(Leap leap) {
    if (leap.a < 0 || leap.b < 0 || (leap.a == 0 && leap.b == 0)) {
        throw InputError(fmt::format(
            "the piece {},{} is no leaper; give two lengths of at least 0, not both 0, such as 1,2",
            leap.a, leap.b));
    }
    if (std::max(leap.a, leap.b) > Piece::max_reach) {
        throw LimitError(fmt::format("the leap {},{} is too long; keep each length at most {}",
                                     leap.a, leap.b, Piece::max_reach));
    }
    return {std::min(leap.a, leap.b), std::max(leap.a, leap.b)};
}

std::vector<Square> moves_of(const std::set<Leap>& leaps) {
    std::set<std::pair<std::int64_t, std::int64_t>> by_row;
    for (const Leap leap : leaps) {
        for (const std::int64_t a : {-leap.a, leap.a}) {
            for (const std::int64_t b : {-leap.b, leap.b}) {
                by_row.insert({{a, b}, {b, a}});
            }
        }
    }
    std::vector<Square> moves;
    moves.reserve(by_row.size());
    for (const auto& [y, x] : by_row) {
        moves.push_back({x, y});
    }
    return moves;
}

std::string name_of(std::set<Leap> leaps) {
    std::vector<std::string> parts;
    if (std::ranges::includes(leaps, king_leaps)) {
        parts.emplace_back("king");
        leaps.erase(king_leaps[0]);
        leaps.erase(king_leaps[1]);
    }
    for (const Leap leap : leaps) {
        const auto* named = std::ranges::find(named_leaps, leap, &NamedLeap::leap);
        // Few readers know the antelope by name.
        const bool familiar = named != named_leaps.end() && named->name != "antelope";
        parts.push_back(familiar ? std::string(named->name) : fmt::format("{},{}", leap.a, leap.b));
    }
    return fmt::format("{}", fmt::join(parts, "+"));
}

Leap parse_leap(std::string_view part, std::string_view whole) {
    std::vector<std::string> names{"king"};
    for (const NamedLeap& named : named_leaps) {
        if (named.name == part) {
            return named.leap;
        }
        names.emplace_back(named.name);
    }
    if (part.ends_with("-leaper")) {
        part.remove_suffix(std::string_view("-leaper").size());
    }
    if (part.starts_with('(') && part.ends_with(')')) {
        part = part.substr(1, part.size() - 2);
    }
    if (const auto lengths = detail::split(part, ','); lengths.size() == 2) {
        const auto a = detail::parse_int64(lengths[0]);
        const auto b = detail::parse_int64(lengths[1]);
        if (a && b) {
            return {*a, *b};
        }
    }
    const auto nearest = detail::nearest_name(part, names);
    throw InputError(fmt::format(
        "{} is not a piece; {}", detail::quote(whole),
        nearest ? "did you mean " + *nearest + "?"
                : "give knight, camel, zebra, giraffe, king, a leap such as 3,4, or king+knight"));
}

}  // namespace

Piece::Piece() {
    static const Piece knight(1, 2);
    shared_ = knight.shared_;
}

Piece::Piece(std::int64_t a, std::int64_t b) : Piece(std::vector<Leap>{Leap{a, b}}) {}

Piece::Piece(std::vector<Leap> leaps) {
    std::ranges::transform(leaps, leaps.begin(), checked);
    const std::set<Leap> distinct(leaps.begin(), leaps.end());
    if (distinct.empty()) {
        throw InputError("a piece needs a leap; give at least one, such as 1,2");
    }
    if (distinct.size() > max_leaps) {
        throw LimitError(fmt::format("a piece of {} leaps is too large; join at most {}",
                                     distinct.size(), max_leaps));
    }
    shared_ = std::make_shared<const Shared>(Shared{{distinct.begin(), distinct.end()},
                                                    moves_of(distinct),
                                                    std::ranges::max(leaps, {}, &Leap::b).b,
                                                    name_of(distinct)});
}

Piece parse_piece(std::string_view text) {
    const std::string plain = detail::lower_case(detail::plain_signs(text));
    std::vector<Leap> leaps;
    for (const std::string_view part : detail::split(plain, '+')) {
        if (detail::trim(part) == "king") {
            leaps.insert(leaps.end(), king_leaps.begin(), king_leaps.end());
        } else {
            leaps.push_back(parse_leap(detail::trim(part), text));
        }
    }
    return Piece(std::move(leaps));
}

}  // namespace knightgraph
