// A piece is two sets of moves. Its name is worked out from those sets alone, by taking away the
// largest named part again and again, so that equal pieces get one name however they were made.
#include "knightgraph/board/piece.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <set>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using MoveList = std::vector<Square>;

void check_move(std::int64_t x, std::int64_t y) {
    if (x == 0 && y == 0) {
        throw InputError("the move 0,0 goes nowhere; give another, such as 2,1");
    }
    if (std::max(x, y) > Piece::max_reach || std::min(x, y) < -Piece::max_reach) {
        throw LimitError(fmt::format("the leap {},{} is too long; keep each length at most {}", x,
                                     y, Piece::max_reach));
    }
}

MoveList joined(MoveList moves, std::span<const Square> more) {
    moves.insert(moves.end(), more.begin(), more.end());
    return moves;
}

MoveList step_moves(Square move) { return {move, {-move.x, -move.y}}; }
MoveList turn_moves(Square move) { return joined(step_moves(move), step_moves({-move.y, move.x})); }

MoveList leap_moves(Leap leap) {
    if (leap.a < 0 || leap.b < 0 || (leap.a == 0 && leap.b == 0)) {
        throw InputError(fmt::format(
            "the piece {},{} is no leaper; give two lengths of at least 0, not both 0, such as 1,2",
            leap.a, leap.b));
    }
    check_move(leap.a, leap.b);
    return joined(turn_moves({leap.a, leap.b}), turn_moves({leap.b, leap.a}));
}

MoveList compound_moves(const std::vector<Leap>& leaps) {
    MoveList moves;
    for (const Leap leap : leaps) {
        moves = joined(std::move(moves), leap_moves(leap));
    }
    return moves;
}

std::set<Leap> leaps_among(const MoveList& moves) {
    std::set<Leap> leaps;
    for (const Square move : moves) {
        const Square size{std::abs(move.x), std::abs(move.y)};
        leaps.insert({std::min(size.x, size.y), std::max(size.x, size.y)});
    }
    return leaps;
}

Square sixth_turn(Square move) { return {move.x - move.y, move.x}; }

/// Gliński's knight: two cells in a line and then one at 60 degrees to it, in twelve ways.
MoveList hex_knight_moves() {
    MoveList moves{{3, 1}, {3, 2}};
    while (moves.size() < 12) {
        moves.push_back(sixth_turn(moves[moves.size() - 2]));
    }
    return moves;
}

struct NamedPiece {
    std::string name;
    MoveList jumps;
    MoveList rides{};
};

/// Those that are no single leaper, each before its own parts.
const std::vector<NamedPiece>& named_compounds() {
    static const MoveList knight = leap_moves({1, 2});
    static const MoveList wazir = leap_moves({0, 1});
    static const MoveList king = compound_moves({{0, 1}, {1, 1}});
    static const std::vector<NamedPiece> named{{"amazon", knight, king},
                                               {"queen", {}, king},
                                               {"empress", knight, wazir},
                                               {"rook", {}, wazir},
                                               {"bishop", {}, leap_moves({1, 1})},
                                               {"nightrider", {}, knight},
                                               {"king", king},
                                               {"hex_knight", hex_knight_moves()}};
    return named;
}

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

bool has_move(std::span<const Square> moves, Square move) {
    return std::ranges::find(moves, move) != moves.end();
}

bool has_all(const MoveList& moves, const MoveList& part) {
    return std::ranges::all_of(part, [&](Square move) { return has_move(moves, move); });
}

void remove_all(MoveList& moves, const MoveList& part) {
    std::erase_if(moves, [&](Square move) { return has_move(part, move); });
}

std::string piece_name(MoveList jumps, MoveList rides, bool is_leaper) {
    std::vector<std::string> parts;
    const auto take = [&](const NamedPiece& part) {
        if (has_all(jumps, part.jumps) && has_all(rides, part.rides)) {
            remove_all(jumps, part.jumps);
            remove_all(rides, part.rides);
            parts.push_back(part.name);
        }
    };
    for (const NamedPiece& named : named_compounds()) {
        // Knight, camel and zebra together hold the moves of hex_knight, but are named as leapers.
        if (!is_leaper || named.name == "king") {
            take(named);
        }
    }
    for (const Leap leap : leaps_among(rides)) {
        take({fmt::format("rider({},{})", leap.a, leap.b), {}, leap_moves(leap)});
    }
    for (const Leap leap : leaps_among(jumps)) {
        const auto* named = std::ranges::find(named_leaps, leap, &NamedLeap::leap);
        // Few readers know the antelope by name.
        const bool familiar = named != named_leaps.end() && named->name != "antelope";
        take({familiar ? std::string(named->name) : fmt::format("{},{}", leap.a, leap.b),
              leap_moves(leap)});
    }
    for (const Square move : MoveList(jumps)) {
        if (move.x > 0 && move.y > 0) {
            take({"turn(" + to_string(move) + ")", turn_moves(move)});
        }
    }
    for (const Square move : MoveList(jumps)) {
        if (move > Square{}) {
            take({"step(" + to_string(move) + ")", step_moves(move)});
        }
    }
    return fmt::format("{}", fmt::join(parts, "+"));
}

/// A leap, or a turn, step or rider of two numbers; empty if the text is none of them.
std::optional<Piece> parse_numbered_piece(std::string_view part) {
    if (part.ends_with("-leaper")) {
        part.remove_suffix(std::string_view("-leaper").size());
    }
    std::string_view kind;
    if (const auto open = part.find('('); open != std::string_view::npos && part.ends_with(')')) {
        kind = detail::trim(part.substr(0, open));
        part = part.substr(open + 1, part.size() - open - 2);
    }
    const auto lengths = detail::split(part, ',');
    const auto a = detail::parse_int64(lengths.front());
    const auto b = detail::parse_int64(lengths.back());
    if (lengths.size() != 2 || !a || !b) {
        return std::nullopt;
    }
    if (kind == "turn" || kind == "step") {
        return kind == "turn" ? Piece::turn(*a, *b) : Piece::step(*a, *b);
    }
    if (kind == "rider") {
        return Piece::rider(*a, *b);
    }
    return kind.empty() ? std::optional(Piece(*a, *b)) : std::nullopt;
}

Piece parse_simple_piece(std::string_view part, std::string_view whole) {
    std::vector<std::string> names;
    for (const NamedLeap& named : named_leaps) {
        if (named.name == part) {
            return {named.leap.a, named.leap.b};
        }
        names.emplace_back(named.name);
    }
    for (const NamedPiece& named : named_compounds()) {
        names.push_back(named.name);
    }
    if (auto piece = parse_numbered_piece(part)) {
        return std::move(*piece);
    }
    const auto nearest = detail::nearest_name(part, names);
    throw InputError(fmt::format("{} is not a piece; {}", detail::quote(whole),
                                 nearest
                                     ? "did you mean " + *nearest + "?"
                                     : "give knight, camel, zebra, giraffe, king, a leap such as "
                                       "3,4, turn(2,1), step(2,1), rider(1,2), or king+knight"));
}

}  // namespace

Piece::Piece() {
    static const Piece knight(1, 2);
    shared_ = knight.shared_;
}

Piece::Piece(std::int64_t a, std::int64_t b) : Piece(of(leap_moves({a, b}), {})) {}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is promised
Piece::Piece(std::vector<Leap> leaps) : Piece(of(compound_moves(leaps), {})) {}

Piece Piece::turn(std::int64_t x, std::int64_t y) {
    check_move(x, y);
    return of(turn_moves({x, y}), {});
}

Piece Piece::step(std::int64_t x, std::int64_t y) {
    check_move(x, y);
    return of(step_moves({x, y}), {});
}

Piece Piece::rider(std::int64_t a, std::int64_t b) {
    check_move(a, b);
    return of({}, leap_moves({a, b}));
}

Piece operator+(const Piece& a, const Piece& b) {
    return Piece::of(joined(a.shared_->jumps, b.jumps()), joined(a.shared_->rides, b.rides()));
}

Piece Piece::of(MoveList jumps, MoveList rides) {
    const std::set<Leap> leaps = leaps_among(joined(jumps, rides));
    if (leaps.empty()) {
        throw InputError("a piece needs a leap; give at least one, such as 1,2");
    }
    if (leaps.size() > max_leaps) {
        throw LimitError(fmt::format("a piece of {} leaps is too large; join at most {}",
                                     leaps.size(), max_leaps));
    }
    for (MoveList* moves : {&jumps, &rides}) {
        std::ranges::sort(*moves, {}, [](Square move) { return std::pair(move.y, move.x); });
        moves->erase(std::unique(moves->begin(), moves->end()), moves->end());
    }
    remove_all(jumps, rides);

    std::vector<Leap> whole(leaps.begin(), leaps.end());
    const std::int64_t reach = std::ranges::max(whole, {}, &Leap::b).b;
    if (!rides.empty() || !has_all(jumps, compound_moves(whole))) {
        whole.clear();
    }
    std::string name = piece_name(jumps, rides, !whole.empty());
    return {std::in_place,
            Shared{std::move(whole), std::move(jumps), std::move(rides), reach, std::move(name)}};
}

bool Piece::is_hexagonal() const {
    return !is_rider() && std::ranges::all_of(jumps(), [&](Square move) {
        return has_move(jumps(), sixth_turn(move));
    });
}

void Piece::refuse() const {
    throw InputError(
        fmt::format("the piece {} {}, which this does not allow; give a leaper", name(),
                    is_rider() ? "is a rider" : "lacks some symmetries of the square"));
}

Piece parse_piece(std::string_view text) {
    const std::string plain = detail::lower_case(detail::plain_signs(text));
    std::optional<Piece> sum;
    for (const std::string_view part : detail::split(plain, '+')) {
        const auto named =
            std::ranges::find(named_compounds(), detail::trim(part), &NamedPiece::name);
        const Piece piece = named != named_compounds().end()
                                ? Piece::of(named->jumps, named->rides)
                                : parse_simple_piece(detail::trim(part), text);
        sum = sum ? *sum + piece : piece;
    }
    return sum.value();
}

}  // namespace knightgraph
