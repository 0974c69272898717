#include "knightgraph/distance/cone_table.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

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

/// The place in a table of the octant 0 <= y <= x of a square's image there.
std::size_t folded(Square square) {
    const std::int64_t x = std::max(std::abs(square.x), std::abs(square.y));
    const std::int64_t y = std::min(std::abs(square.x), std::abs(square.y));
    return static_cast<std::size_t>(x * (x + 1) / 2 + y);
}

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
    const std::int32_t here = values[folded(square)];
    bool falls = false;
    for (const Square move : piece.moves()) {
        const std::int32_t there = values[folded(square + move)];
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
    const std::int64_t largest = max_extent / extent_of(1) - move_span_ - 1;
    std::int64_t failed = -1;
    for (std::int64_t tried = 1;; tried *= 2) {
        if (failed >= largest) {
            throw LimitError("the cone table of the piece " + piece_.name() +
                             " would reach more than " + std::to_string(max_extent) +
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
    table_.resize(folded({extent_of(threshold_ + 1) + 1, 0}));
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
    const std::int64_t side = extent + 2 * margin + 1;
    const TileSearch search(Board(side, side), piece_, {margin, margin}, std::nullopt,
                            TileSearch::Keep::distances, control);
    table_.clear();
    table_.reserve(folded({extent + 1, 0}));
    std::vector<std::int32_t> buffer;
    for (std::int64_t x = 0; x <= extent; ++x) {
        const auto row = search.row(margin + x, buffer).begin() + margin;
        table_.insert(table_.end(), row, row + x + 1);
    }
}

std::vector<std::int32_t> ConeTable::extended(std::int64_t threshold, std::int64_t extent) const {
    std::vector<Cone> meeting_octant;
    for (const Cone& cone : cones_) {
        if (cone.v.y > 0 && cone.u.y < cone.u.x) {
            meeting_octant.push_back(cone);
        }
    }
    std::vector<std::int32_t> values;
    values.reserve(folded({extent + 1, 0}));
    for (std::int64_t x = 0; x <= extent; ++x) {
        for (std::int64_t y = 0; y <= x; ++y) {
            const Reduction parts = reduced(meeting_octant, threshold, x, y);
            const std::int32_t core = core_distance(parts.core);
            values.push_back(
                core < 0 ? -1 : core + static_cast<std::int32_t>(parts.along_u + parts.along_v));
        }
    }
    return values;
}

bool ConeTable::extends_from(std::int64_t threshold) const {
    if (threshold < 0 || threshold > threshold_) {
        throw InputError("a cone table can be checked only for thresholds from 0 to its own");
    }
    const std::int64_t window = extent_of(threshold + move_span_ + 1);
    const std::vector<std::int32_t> values = extended(threshold, window + piece_.reach());
    for (std::int64_t x = 0; x <= window; ++x) {
        for (std::int64_t y = 0; y <= x; ++y) {
            if (!is_distance_at({x, y}, values, piece_)) {
                return false;
            }
        }
    }
    return true;
}

ConeTable::Reduction ConeTable::reduce(Offset p) const {
    return reduced(cones_, threshold_, p.x, p.y);
}

std::int32_t ConeTable::core_distance(Square core) const { return table_.at(folded(core)); }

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
