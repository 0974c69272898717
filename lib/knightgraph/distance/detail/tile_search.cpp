#include "knightgraph/distance/detail/tile_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <set>
#include <string>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/division.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

constexpr double tile_bytes = tile_rows * sizeof(std::uint32_t);

std::int64_t rounded_up(std::int64_t value, std::int64_t unit) { return -floor_div(-value, unit); }

/// What a step along an axis can add to a coordinate: on a wrapped axis, either of two amounts.
std::vector<std::int64_t> unwrapped(std::int64_t step, std::int64_t side, bool wraps) {
    if (!wraps) {
        return {step};
    }
    const std::int64_t forward = floor_mod(step, side);
    if (forward == 0) {
        return {0};
    }
    return {forward, forward - side};
}

/// The moves of a piece on a board, as they act on tiles. The set of moves is its own negative, so
/// it serves both for where a tile reads and for which tiles it can reach.
class TileMoves {
public:
    TileMoves(const Board& board, const Piece& piece, const TileGrid& grid) : grid_(grid) {
        std::set<Square> jumps;
        for (const Square move : distinct_moves(board, piece)) {
            for (const auto dx : unwrapped(move.x, board.columns(), board.repeats_x())) {
                for (const auto dy : unwrapped(move.y, board.rows(), board.repeats_y())) {
                    add({dx, dy}, jumps);
                }
            }
        }
        for (const Square jump : jumps) {
            if (std::abs(jump.x) <= 1 && std::abs(jump.y) <= 1) {
                near_jumps_.push_back(static_cast<std::uint32_t>(jump.x * grid.stride + jump.y));
            } else {
                far_jumps_.push_back(jump);
            }
        }
    }

    void describe(TileLevel& level) const {
        level.right_shifts = right_shifts_;
        level.left_shifts = left_shifts_;
        level.far_shifts = far_shifts_;
    }

    /// Queues the idle tiles that a move from `grown` can land in, and returns their number.
    std::size_t queue_around(std::span<const std::uint32_t> grown, TileState* states,
                             std::vector<std::uint32_t>& queue) const {
        const std::size_t jumps = near_jumps_.size() + far_jumps_.size();
        queue.resize(std::max(queue.size(), std::min(grown.size() * jumps, grid_.size()) + 1));
        std::uint32_t* next = queue.data();
        const auto offer = [&next, states](std::uint32_t tile) {
            // No branch: whether a tile is idle cannot be predicted.
            const TileState state = states[tile];
            *next = tile;
            next += state == TileState::idle ? 1 : 0;
            states[tile] = std::max(state, TileState::queued);
        };
        for (const std::uint32_t jump : near_jumps_) {
            for (const std::uint32_t tile : grown) {
                offer(tile + jump);
            }
        }
        if (!far_jumps_.empty()) {
            for (const std::uint32_t tile : grown) {
                const Square from{grid_.strip_of(tile), grid_.band_of(tile)};
                for (const Square jump : far_jumps_) {
                    const Square to = from + jump;
                    if (to.x >= 0 && to.x < grid_.strips && to.y >= 0 && to.y < grid_.bands) {
                        offer(static_cast<std::uint32_t>(grid_.tile(to.x, to.y)));
                    }
                }
            }
        }
        return static_cast<std::size_t>(next - queue.data());
    }

private:
    void add(Square move, std::set<Square>& jumps) {
        for (auto strips = floor_div(move.x, tile_columns);
             strips <= rounded_up(move.x, tile_columns); ++strips) {
            const TileShift shift{strips * grid_.stride * tile_rows + move.y,
                                  static_cast<int>(move.x - strips * tile_columns), strips, move.y};
            if (std::abs(strips) > 1 || std::abs(move.y) > tile_rows) {
                far_shifts_.push_back(shift);
            } else {
                (shift.bits >= 0 ? right_shifts_ : left_shifts_).push_back(shift);
            }
            jumps.insert({strips, floor_div(move.y, tile_rows)});
            jumps.insert({strips, rounded_up(move.y, tile_rows)});
        }
    }

    TileGrid grid_;
    std::vector<TileShift> right_shifts_;
    std::vector<TileShift> left_shifts_;
    std::vector<TileShift> far_shifts_;
    std::vector<std::uint32_t> near_jumps_;  // added modulo 2^32
    std::vector<Square> far_jumps_;
};

/// The padding is closed, so it is never queued.
std::vector<TileState> initial_states(const TileGrid& grid) {
    std::vector<TileState> states(grid.size(), TileState::closed);
    for (std::int64_t strip = 0; strip < grid.strips; ++strip) {
        std::fill_n(&states[grid.tile(strip, 0)], grid.bands, TileState::idle);
    }
    return states;
}

std::uint32_t bits_from(std::span<const std::uint64_t> bits, std::size_t first) {
    const std::size_t word = first / 64;
    const std::size_t shift = first % 64;
    const std::uint64_t next = word + 1 < bits.size() ? bits[word + 1] : 0;
    return static_cast<std::uint32_t>((bits[word] >> shift) | ((next << 1) << (63 - shift)));
}

}  // namespace

TileSearch::TileSearch(const Board& board, const Piece& piece, Square from,
                       std::optional<Square> goal, Keep keep, const Control& control)
    : columns_(board.columns()) {
    board.require(from);
    if (goal) {
        board.require(*goal);
    }
    require_memory(cost(board, piece, keep).bytes, "a search of " + board.name());
    grid_.strips = rounded_up(board.columns(), tile_columns);
    grid_.bands = rounded_up(board.rows(), tile_rows);
    // An odd stride keeps the tiles of a band out of each other's cache sets.
    grid_.stride = (grid_.bands + 1) | 1;
    if (grid_.size() > std::numeric_limits<std::uint32_t>::max()) {
        throw LimitError("a search of " + board.name() +
                         " has more than 2^32 tiles; use a smaller board");
    }
    reached_ = ZeroedWords(grid_.size() * tile_rows);
    run(board, piece, from, goal, keep, control);
}

Cost TileSearch::cost(const Board& board, const Piece& piece, Keep keep) {
    const auto rows = static_cast<double>(board.rows());
    const auto columns = static_cast<double>(board.columns());
    const double tiles = (columns / tile_columns + 3) * (rows / tile_rows + 3);
    // A maze may need more planes than this; each one is checked again when it is added.
    const int planes = std::min(static_cast<int>(keep), std::ilogb(rows + columns) + 2);
    // Three more planes hold what is reached, blocked and fresh; a state and two queues take 9
    // bytes.
    return {(rows + tile_rows) * (columns + tile_columns) * most_moves(board, piece) / 6 + 3000,
            tiles * ((planes + 3) * tile_bytes + 9)};
}

ZeroedWords TileSearch::blocked_cells(const Board& board) const {
    ZeroedWords blocked(grid_.size() * tile_rows);
    const auto holes = board.hole_bits();
    const std::int64_t last_x = (grid_.strips - 1) * tile_columns;
    const auto past_last_column = static_cast<std::uint32_t>(~0ULL << (columns_ - last_x));
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        for (std::int64_t x = 0; !holes.empty() && x < columns_; x += tile_columns) {
            blocked.data()[word_of({x, y})] =
                bits_from(holes, static_cast<std::size_t>(y * columns_ + x));
        }
        blocked.data()[word_of({last_x, y})] |= past_last_column;
    }
    for (std::int64_t x = 0; x < columns_; x += tile_columns) {
        std::fill_n(blocked.data() + word_of({x, board.rows()}),
                    grid_.bands * tile_rows - board.rows(), ~std::uint32_t{0});
    }
    return blocked;
}

void TileSearch::planes_of_level(std::int64_t level, Keep keep,
                                 std::vector<std::uint32_t*>& planes) {
    if ((level >> planes_.size()) != 0) {
        if (planes_.size() < static_cast<std::size_t>(keep)) {
            require_memory(static_cast<double>(grid_.size() * (planes_.size() + 3)) * tile_bytes,
                           "keeping every distance of this search");
            planes_.emplace_back(grid_.size() * tile_rows);
        } else if (keep == Keep::distances) {
            throw LimitError("a matrix holds distances under 2^31; use a smaller board");
        }
    }
    planes.clear();
    for (std::size_t place = 0; place < planes_.size(); ++place) {
        if (((level >> place) & 1) != 0) {
            planes.push_back(planes_[place].data());
        }
    }
}

void TileSearch::run(const Board& board, const Piece& piece, Square from,
                     std::optional<Square> goal, Keep keep, const Control& control) {
    const TileMoves moves(board, piece, grid_);
    const ZeroedWords blocked = blocked_cells(board);
    std::vector<TileState> states = initial_states(grid_);
    TileLevel level;
    moves.describe(level);
    level.grid = grid_;
    level.reached = reached_.data();
    level.blocked = blocked.data();
    level.states = states.data();

    reached_.data()[word_of(from)] = 1U << (from.x % tile_columns);
    std::vector<std::uint32_t> grown{static_cast<std::uint32_t>(word_of(from) / tile_rows)};
    std::size_t grown_count = 1;
    std::vector<std::uint32_t> queue;
    std::vector<std::uint32_t*> planes;
    ZeroedWords fresh;
    std::size_t fresh_tiles = 0;
    std::size_t visits = 0;
    control.check();
    while (!goal || !reached(*goal)) {
        const std::size_t queued =
            moves.queue_around({grown.data(), grown_count}, states.data(), queue);
        if (queued > fresh_tiles) {
            fresh_tiles = std::min(2 * queued, grid_.size());
            fresh = ZeroedWords(fresh_tiles * tile_rows);
        }
        planes_of_level(level_ + 1, keep, planes);
        level.planes = planes;
        level.fresh = fresh.data();
        grown_count = advance_tiles(level, {queue.data(), queued});
        if (grown_count == 0) {
            break;
        }
        grown.swap(queue);
        ++level_;
        visits += queued;
        if (visits > std::max<std::size_t>(grid_.size() / 4, 1U << 20)) {
            visits = 0;
            const auto closed = std::count(states.begin(), states.end(), TileState::closed);
            control.report("searching", static_cast<std::uint64_t>(closed), states.size());
        }
        control.check();
    }
}

std::int64_t TileSearch::reached_count() const {
    std::int64_t count = 0;
    for (const std::uint32_t word : std::span(reached_.data(), grid_.size() * tile_rows)) {
        count += std::popcount(word);
    }
    return count;
}

std::int32_t TileSearch::at(Square square) const {
    if (!reached(square)) {
        return -1;
    }
    std::uint32_t value = 0;
    for (std::size_t place = 0; place < planes_.size(); ++place) {
        value |= bit(planes_[place], square) << place;
    }
    return static_cast<std::int32_t>(value);
}

std::span<const std::int32_t> TileSearch::row(std::int64_t y,
                                              std::vector<std::int32_t>& buffer) const {
    std::array<const std::uint32_t*, static_cast<std::size_t>(Keep::distances)> planes{};
    for (std::size_t place = 0; place < planes_.size(); ++place) {
        planes[place] = planes_[place].data();
    }
    buffer.resize(static_cast<std::size_t>(grid_.strips * tile_columns));
    decode_row(reached_.data(), {planes.data(), planes_.size()}, word_of({0, y}),
               static_cast<std::size_t>(grid_.stride * tile_rows),
               static_cast<std::size_t>(grid_.strips), buffer.data());
    return {buffer.data(), static_cast<std::size_t>(columns_)};
}

}  // namespace knightgraph::detail
