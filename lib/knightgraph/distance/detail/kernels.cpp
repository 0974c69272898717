// Highway compiles this file once for each instruction set.

// Without this, Highway 1.0 leaves out the target that has a vector population count.
#define HWY_WANT_AVX3_DL

#include "knightgraph/distance/detail/kernels.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "knightgraph/distance/detail/kernels.cpp"
#include <hwy/foreach_target.h>
// This one must follow it.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace knightgraph::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint32_t, max_set_words>;
using Vector = hn::Vec<Words>;
constexpr std::size_t tile_words = tile_rows;

HWY_INLINE bool is_zero(Vector v) { return hn::AllTrue(Words(), hn::Eq(v, hn::Zero(Words()))); }

HWY_INLINE Vector pull_near(const TileLevel& level, const std::uint32_t* words) {
    const Words d;
    Vector right = hn::Zero(d);
    Vector left = hn::Zero(d);
    for (const TileShift& shift : level.right_shifts) {
        right = hn::Or(right, hn::ShiftRightSame(hn::LoadU(d, words + shift.words), shift.bits));
    }
    for (const TileShift& shift : level.left_shifts) {
        left = hn::Or(left, hn::ShiftLeftSame(hn::LoadU(d, words + shift.words), -shift.bits));
    }
    return hn::Or(right, left);
}

HWY_INLINE Vector pull_far(const TileLevel& level, std::uint32_t tile, const std::uint32_t* words) {
    const Words d;
    const std::int64_t own_strip = level.grid.strip_of(tile);
    const std::int64_t own_row = level.grid.band_of(tile) * tile_rows;
    Vector sum = hn::Zero(d);
    for (const TileShift& shift : level.far_shifts) {
        const std::int64_t strip = own_strip + shift.strips;
        const std::int64_t row = own_row + shift.rows;
        if (strip >= 0 && strip < level.grid.strips && row > -tile_rows &&
            row < level.grid.bands * tile_rows) {
            const Vector read = hn::LoadU(d, words + shift.words);
            sum = hn::Or(sum, shift.bits >= 0 ? hn::ShiftRightSame(read, shift.bits)
                                              : hn::ShiftLeftSame(read, -shift.bits));
        }
    }
    return sum;
}

HWY_INLINE std::size_t find_fresh(const TileLevel& level, std::span<std::uint32_t> candidates) {
    const Words d;
    std::size_t grown = 0;
    for (const std::uint32_t tile : candidates) {
        Vector any = hn::Zero(d);
        for (std::size_t row = 0; row < tile_words; row += hn::Lanes(d)) {
            const std::size_t at = tile * tile_words + row;
            Vector pulled = pull_near(level, level.reached + at);
            if (!level.far_shifts.empty()) {
                pulled = hn::Or(pulled, pull_far(level, tile, level.reached + at));
            }
            const Vector shut =
                hn::Or(hn::Load(d, level.reached + at), hn::Load(d, level.blocked + at));
            const Vector fresh = hn::AndNot(shut, pulled);
            hn::Store(fresh, d, level.fresh + grown * tile_words + row);
            any = hn::Or(any, fresh);
        }
        level.states[tile] = TileState::idle;
        candidates[grown] = tile;
        grown += is_zero(any) ? 0 : 1;
    }
    return grown;
}

HWY_INLINE void record_fresh(const TileLevel& level, std::span<const std::uint32_t> grown) {
    const Words d;
    const std::uint32_t* next = level.fresh;
    for (const std::uint32_t tile : grown) {
        Vector open = hn::Zero(d);
        for (std::size_t row = 0; row < tile_words; row += hn::Lanes(d)) {
            const std::size_t at = tile * tile_words + row;
            const Vector fresh = hn::Load(d, next + row);
            const Vector reached = hn::Or(hn::Load(d, level.reached + at), fresh);
            hn::Store(reached, d, level.reached + at);
            for (std::uint32_t* plane : level.planes) {
                hn::Store(hn::Or(hn::Load(d, plane + at), fresh), d, plane + at);
            }
            open = hn::Or(open, hn::Not(hn::Or(reached, hn::Load(d, level.blocked + at))));
        }
        level.states[tile] = is_zero(open) ? TileState::closed : TileState::idle;
        next += tile_words;
    }
}

std::size_t advance_tiles_here(const TileLevel& shared, std::span<std::uint32_t> candidates) {
    // Vector stores may alias anything but a local copy, whose fields stay in registers.
    const TileLevel level = shared;
    const std::size_t grown = find_fresh(level, candidates);
    record_fresh(level, candidates.first(grown));
    return grown;
}

void decode_row_here(const std::uint32_t* reached, std::span<const std::uint32_t* const> planes,
                     std::size_t first, std::size_t step, std::size_t strips, std::int32_t* out) {
    const Words d;
    const hn::RebindToSigned<Words> numbers;
    const Vector one = hn::Set(d, 1);
    for (std::size_t column = 0; column < tile_columns; column += hn::Lanes(d)) {
        const Vector own_bit = hn::Shl(one, hn::Iota(d, static_cast<std::uint32_t>(column)));
        for (std::size_t strip = 0; strip < strips; ++strip) {
            const std::size_t at = first + strip * step;
            Vector value = hn::IfThenZeroElse(hn::TestBit(hn::Set(d, reached[at]), own_bit),
                                              hn::Set(d, ~std::uint32_t{0}));
            Vector place = one;
            for (const std::uint32_t* plane : planes) {
                const auto is_set = hn::TestBit(hn::Set(d, plane[at]), own_bit);
                value = hn::Or(value, hn::IfThenElseZero(is_set, place));
                place = hn::Add(place, place);
            }
            hn::StoreU(hn::BitCast(numbers, value), numbers, out + strip * tile_columns + column);
        }
    }
}

std::size_t set_words_here() { return hn::Lanes(Words()); }

/// Hops is their number, so that a knight's eight stay in registers; or 0 for any number.
template <std::size_t Hops>
HWY_INLINE std::size_t advance_sets_of(const SetLevel& shared, std::span<std::uint32_t> active) {
    const SetLevel level = shared;
    const Words d;
    const std::size_t width = hn::Lanes(d);
    const Vector full = hn::Load(d, level.full);
    Vector count = hn::Zero(d);
    Vector bits = hn::Zero(d);
    std::array<std::int32_t, Hops> local_hops{};
    std::copy_n(level.hops.begin(), Hops, local_hops.begin());
    const std::span<const std::int32_t> hops =
        Hops != 0 ? std::span<const std::int32_t>(local_hops) : level.hops;
    std::size_t kept = 0;
    for (const std::uint32_t cell : active) {
        const std::uint32_t* own = level.before + cell * width;
        const Vector old = hn::Load(d, own);
        Vector set = old;
#pragma GCC unroll 8
        for (const std::int32_t hop : hops) {
            set = hn::Or(set, hn::Load(d, own + hop * static_cast<std::ptrdiff_t>(width)));
        }
        if (level.graph != nullptr) {
            for (const std::uint32_t other : level.graph->neighbours(cell)) {
                set = hn::Or(set, hn::Load(d, level.before + other * width));
            }
        }
        hn::Store(set, d, level.after + cell * width);
        const Vector gained = hn::Xor(set, old);
        count = hn::Add(count, hn::PopulationCount(gained));
        bits = hn::Or(bits, gained);
        active[kept] = cell;
        kept += hn::AllTrue(d, hn::Eq(set, full)) ? 0 : 1;
    }
    hn::Store(count, d, level.gained_count);
    hn::Store(bits, d, level.gained_bits);
    return kept;
}

std::size_t advance_sets_here(const SetLevel& level, std::span<std::uint32_t> active) {
    return level.hops.size() == 8 ? advance_sets_of<8>(level, active)
                                  : advance_sets_of<0>(level, active);
}

}  // namespace knightgraph::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace knightgraph::detail {

HWY_EXPORT(advance_tiles_here);
HWY_EXPORT(decode_row_here);
HWY_EXPORT(set_words_here);
HWY_EXPORT(advance_sets_here);

std::size_t advance_tiles(const TileLevel& level, std::span<std::uint32_t> candidates) {
    return HWY_DYNAMIC_DISPATCH(advance_tiles_here)(level, candidates);
}

void decode_row(const std::uint32_t* reached, std::span<const std::uint32_t* const> planes,
                std::size_t first, std::size_t step, std::size_t strips, std::int32_t* out) {
    HWY_DYNAMIC_DISPATCH(decode_row_here)(reached, planes, first, step, strips, out);
}

std::size_t set_words() { return HWY_DYNAMIC_DISPATCH(set_words_here)(); }

std::size_t advance_sets(const SetLevel& level, std::span<std::uint32_t> active) {
    return HWY_DYNAMIC_DISPATCH(advance_sets_here)(level, active);
}

}  // namespace knightgraph::detail
#endif
