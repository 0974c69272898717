// Pieces: leapers, riders, pieces with fewer symmetries, and any sum of them.
//
// A piece has jumps, which it makes once, and rides, which it repeats in a line until a hole or the
// edge. Every move can be reversed, so that its graph is undirected.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "knightgraph/board/square.hpp"

namespace knightgraph {

/// `a` squares along one axis and `b` along the other.
struct Leap {
    std::int64_t a = 0;
    std::int64_t b = 0;

    friend constexpr auto operator<=>(const Leap&, const Leap&) = default;
};

class Piece {
public:
    static constexpr std::int64_t max_reach = 1'000'000;
    static constexpr std::size_t max_leaps = 30;

    /// The knight.
    Piece();
    /// The (a,b)-leaper. Throws InputError for (0,0) or a negative length.
    Piece(std::int64_t a, std::int64_t b);
    /// A compound, which may make any of the leaps.
    explicit Piece(std::vector<Leap> leaps);
    /// Only the four quarter turns of the move x,y. These three throw InputError for 0,0.
    static Piece turn(std::int64_t x, std::int64_t y);
    /// Only the move x,y and its reverse.
    static Piece step(std::int64_t x, std::int64_t y);
    /// Any number of like (a,b)-leaps in a line.
    static Piece rider(std::int64_t a, std::int64_t b);
    /// The piece that may move as either.
    friend Piece operator+(const Piece& a, const Piece& b);

    /// Whether it is a leaper or a compound of them: no rides, and all eight symmetries.
    bool is_leaper() const { return !shared_->leaps.empty(); }
    bool is_rider() const { return !shared_->rides.empty(); }
    /// Whether a sixth of a turn of the hexagonal grid, x,y to x-y,x, keeps its moves.
    bool is_hexagonal() const;
    /// The moves that it makes once, and the first step of each line that it rides. In row order.
    std::span<const Square> jumps() const { return shared_->jumps; }
    std::span<const Square> rides() const { return shared_->rides; }

    /// Distinct and sorted, each with a <= b. Throws InputError unless it is a leaper.
    std::span<const Leap> leaps() const { return checked(is_leaper()).leaps; }
    /// Every distinct displacement, in row order (by y, then x). Throws InputError for a rider.
    std::span<const Square> moves() const { return checked(!is_rider()).jumps; }
    /// The longest step along an axis. Throws InputError for a rider.
    std::int64_t reach() const { return checked(!is_rider()).reach; }
    /// The same for equal pieces, and read back by parse_piece: `knight`, `3,4`, `king+knight`.
    const std::string& name() const { return shared_->name; }
    bool is_knight() const { return shared_->leaps.size() == 1 && leaps()[0] == Leap{1, 2}; }

    friend bool operator==(const Piece& a, const Piece& b) { return a.name() == b.name(); }

private:
    struct Shared {
        std::vector<Leap> leaps;
        std::vector<Square> jumps;
        std::vector<Square> rides;
        std::int64_t reach = 0;
        std::string name;
    };
    friend Piece parse_piece(std::string_view text);
    static Piece of(std::vector<Square> jumps, std::vector<Square> rides);
    const Shared& checked(bool applies) const {
        if (!applies) {
            refuse();
        }
        return *shared_;
    }
    [[noreturn]] void refuse() const;

    Piece(std::in_place_t, Shared made)
        : shared_(std::make_shared<const Shared>(std::move(made))) {}
    std::shared_ptr<const Shared> shared_;
};

/// Reads a name (`knight`, `camel`, `zebra`, `giraffe`, `king`, `wazir`, `ferz`, `dabbaba`,
/// `alfil`, `antelope`, `hex_knight`, `nightrider`, `rook`, `bishop`, `queen`, `empress`,
/// `amazon`), a leap `A,B`, `turn(X,Y)`, `step(X,Y)`, `rider(A,B)`, or several joined by `+`.
/// Throws InputError.
Piece parse_piece(std::string_view text);

}  // namespace knightgraph
