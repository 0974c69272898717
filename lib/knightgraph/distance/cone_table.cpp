#include "knightgraph/distance/cone_table.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "knightgraph/board/numbering.hpp"
#include "knightgraph/distance/detail/tile_search.hpp"
#include "knightgraph/distance/margin.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

std::int64_t turn(Square a, Square b, Square c) { return Cone{b - a, c - a}.determinant(); }

/// The cones between the corners of the moves' convex hull, by Andrew's monotone chain.
std::vector<Cone> cones_of(const Piece& piece) {
    std::vector<Square> moves(piece.moves().begin(), piece.moves().end());
    std::sort(moves.begin(), moves.end());
    std::vector<Square> lower;
    for (const Square move : moves) {
        while (lower.size() >= 2 && turn(lower[lower.size() - 2], lower.back(), move) <= 0) {
            lower.pop_back();
        }
        lower.push_back(move);
    }
    if (lower.size() < 3) {
        throw LimitError("the moves of the piece " + piece.name() +
                         " lie in a line, so it has no cone table; add a move");
    }
    // The upper half of the hull is the negative of the lower.
    std::vector<Cone> cones;
    for (const std::int64_t sign : {1, -1}) {
        for (std::size_t corner = 0; corner + 1 < lower.size(); ++corner) {
            const Square u = lower[corner];
            const Square v = lower[corner + 1];
            cones.push_back({{sign * u.x, sign * u.y}, {sign * v.x, sign * v.y}});
        }
    }
    return cones;
}

std::int64_t span_of(std::span<const Cone> cones, const Piece& piece) {
    std::int64_t span = 0;
    for (const Cone& cone : cones) {
        for (const Square move : piece.moves()) {
            const std::int64_t scaled =
                std::max(std::abs(cone.scaled_alpha(move)), std::abs(cone.scaled_beta(move)));
            span = std::max(span, (scaled + cone.determinant() - 1) / cone.determinant());
        }
    }
    return span;
}

/// The squares that a table keeps, a ring after another: the octant 0 <= y <= x for a leaper, which
/// has the square's eight symmetries, and all of them for any other piece.
struct TableOrder {
    bool is_folded;

    /// The place of a square, or of its image in the octant.
    std::size_t operator()(Square square) const {
        const std::int64_t x = std::max(std::abs(square.x), std::abs(square.y));
        const std::int64_t y = std::min(std::abs(square.x), std::abs(square.y));
        return static_cast<std::size_t>(is_folded ? x * (x + 1) / 2 + y
                                                  : spiral_number(square) - 1);
    }
    std::size_t size(std::int64_t extent) const {
        return is_folded ? (*this)({extent + 1, 0}) : (*this)({extent, -extent}) + 1;
    }
    /// Whether `holds` is true of every kept square with no coordinate beyond the extent.
    template <typename Holds>
    bool all_within(std::int64_t extent, const Holds& holds) const {
        for (std::int64_t x = is_folded ? 0 : -extent; x <= extent; ++x) {
            for (std::int64_t y = is_folded ? 0 : -extent; y <= (is_folded ? x : extent); ++y) {
                if (!holds(Square{x, y})) {
                    return false;
                }
            }
        }
        return true;
    }
};

/// Number is 64 bits wide for the millions of squares in a window, and 128 for a user's square.
template <typename Number>
ConeTable::Reduction reduced(std::span<const Cone> cones, std::int64_t threshold, Number x,
                             Number y) {
    for (const Cone& cone : cones) {
        const Number alpha = x * cone.v.y - y * cone.v.x;
        const Number beta = cone.u.x * y - cone.u.y * x;
        if (alpha >= 0 && beta >= 0) {
            const Number i = std::max<Number>(alpha / cone.determinant() - threshold, 0);
            const Number j = std::max<Number>(beta / cone.determinant() - threshold, 0);
            const Square core{static_cast<std::int64_t>(x - i * cone.u.x - j * cone.v.x),
                              static_cast<std::int64_t>(y - i * cone.u.y - j * cone.v.y)};
            return {cone, core, i, j};
        }
    }
    throw std::logic_error("the cones do not cover the plane");
}

/// The conditions that only the distance from the origin meets, at one square.
bool is_distance_at(Square square, const std::vector<std::int32_t>& values, const Piece& piece) {
    const TableOrder place{piece.is_leaper()};
    const std::int32_t here = values[place(square)];
    bool falls = false;
    for (const Square move : piece.moves()) {
        const std::int32_t there = values[place(square + move)];
        if ((here < 0) != (there < 0) || std::abs(here - there) > 1) {
            return false;
        }
        falls = falls || there < here;
    }
    return square == Square{0, 0} ? here == 0 : falls || here < 0;
}

}  // namespace

ConeTable::ConeTable(Piece piece, const Control& control)
    : piece_(std::move(piece)), cones_(cones_of(piece_)), move_span_(span_of(cones_, piece_)) {
    const std::int64_t farthest = piece_.is_leaper() ? max_extent : max_extent / 2;
    const std::int64_t largest = farthest / extent_of(1) - move_span_ - 1;
    std::int64_t failed = -1;
    for (std::int64_t tried = 1;; tried *= 2) {
        if (failed >= largest) {
            throw LimitError("the cone table of the piece " + piece_.name() +
                             " would reach more than " + std::to_string(farthest) +
                             " squares from the origin; use a piece with shorter leaps");
        }
        tabulate(std::min(tried, largest), control);
        if (extends_from(threshold_)) {
            break;
        }
        failed = threshold_;
    }
    // The rule holds for every threshold above the least, and threshold_ is always one that passed.
    while (failed + 1 < threshold_) {
        control.check();
        const std::int64_t middle = (failed + threshold_ + 1) / 2;
        (extends_from(middle) ? threshold_ : failed) = middle;
    }
    table_.resize(TableOrder{piece_.is_leaper()}.size(extent_of(threshold_ + 1)));
    table_.shrink_to_fit();
}

/// No coordinate of a square with alpha, beta <= coordinate_bound is larger than this.
std::int64_t ConeTable::extent_of(std::int64_t coordinate_bound) const {
    std::int64_t unit = 0;
    for (const Cone& cone : cones_) {
        unit = std::max({unit, std::abs(cone.u.x) + std::abs(cone.v.x),
                         std::abs(cone.u.y) + std::abs(cone.v.y)});
    }
    return unit * coordinate_bound;
}

void ConeTable::tabulate(std::int64_t threshold, const Control& control) {
    threshold_ = threshold;
    const std::int64_t extent = extent_of(threshold + 1);
    // The proof does not rest on this margin or on the search: a wrong entry fails the check.
    const std::int64_t margin = plane_margin(piece_);
    const TableOrder place{piece_.is_leaper()};
    const std::int64_t centre = place.is_folded ? margin : margin + extent;
    const std::int64_t side = centre + extent + margin + 1;
    const TileSearch search(Board(side, side), piece_, {centre, centre}, std::nullopt,
                            TileSearch::Keep::distances, control);
    table_.resize(place.size(extent));
    std::vector<std::int32_t> buffer;
    for (std::int64_t y = margin - centre; y <= extent; ++y) {
        const auto row = search.row(centre + y, buffer).begin() + centre;
        for (std::int64_t x = margin - centre; x <= (place.is_folded ? y : extent); ++x) {
            table_[place({x, y})] = row[x];
        }
    }
}

std::vector<std::int32_t> ConeTable::extended(std::int64_t threshold, std::int64_t extent) const {
    const TableOrder place{piece_.is_leaper()};
    std::vector<Cone> needed;
    for (const Cone& cone : cones_) {
        if (!place.is_folded || (cone.v.y > 0 && cone.u.y < cone.u.x)) {
            needed.push_back(cone);
        }
    }
    std::vector<std::int32_t> values(place.size(extent));
    place.all_within(extent, [&](Square square) {
        const Reduction parts = reduced(needed, threshold, square.x, square.y);
        const std::int32_t core = core_distance(parts.core);
        values[place(square)] =
            core < 0 ? -1 : core + static_cast<std::int32_t>(parts.along_u + parts.along_v);
        return true;
    });
    return values;
}

bool ConeTable::extends_from(std::int64_t threshold) const {
    if (threshold < 0 || threshold > threshold_) {
        throw InputError("a cone table can be checked only for thresholds from 0 to its own");
    }
    const std::int64_t window = extent_of(threshold + move_span_ + 1);
    const std::vector<std::int32_t> values = extended(threshold, window + piece_.reach());
    return TableOrder{piece_.is_leaper()}.all_within(
        window, [&](Square square) { return is_distance_at(square, values, piece_); });
}

ConeTable::Reduction ConeTable::reduce(Offset p) const {
    return reduced(cones_, threshold_, p.x, p.y);
}

std::int32_t ConeTable::core_distance(Square core) const {
    return table_.at(TableOrder{piece_.is_leaper()}(core));
}

std::optional<Wide> ConeTable::distance(Offset p) const {
    const Reduction parts = reduce(p);
    const std::int32_t core = core_distance(parts.core);
    return core < 0 ? std::nullopt : std::optional(core + parts.along_u + parts.along_v);
}

std::shared_ptr<const ConeTable> cone_table(const Piece& piece, const Control& control) {
    static std::mutex mutex;
    static std::deque<std::shared_ptr<const ConeTable>> kept;
    {
        const std::lock_guard lock(mutex);
        for (const auto& table : kept) {
            if (table->piece() == piece) {
                return table;
            }
        }
    }
    // Made outside the lock, so that no caller waits on work that it cannot stop.
    auto table = std::make_shared<const ConeTable>(piece, control);
    const std::lock_guard lock(mutex);
    kept.push_front(table);
    kept.resize(std::min<std::size_t>(kept.size(), 8));
    return table;
}

}  // namespace knightgraph::detail
