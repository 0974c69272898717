#include "knightgraph/walk/tiles.hpp"

#include <algorithm>
#include <utility>

#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

constexpr int slot(std::int64_t x, std::int64_t y) { return static_cast<int>(3 * y + x + 4); }
constexpr Square direction(int slot) { return {slot % 3 - 1, slot / 3 - 1}; }
constexpr int own_slot = slot(0, 0);

std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

Square word_of(Square key) { return {key.x >> 3, key.y >> 3}; }
std::uint64_t bit_of(Square key) { return std::uint64_t{1} << (8 * (key.y & 7) + (key.x & 7)); }

}  // namespace

Tiles::Tiles(const Lattice& lattice, TileShape shape, std::uint8_t visits)
    : lattice_(lattice), shape_(shape), visits_(visits) {
    clear();
}

void Tiles::clear() {
    restore_full({});
    restore_piece({});
}

// Cell 0,0 is the middle of its tile, so that a short walk needs no other.
Square Tiles::key_of(Square cell) const {
    const int side = shape_.side();
    return {floor_divide(cell.x + side / 2, side), floor_divide(cell.y + side / 2, side)};
}

Tile* Tiles::find(Square cell) const {
    const std::int64_t side = shape_.side();
    const Square at = cell - tile_->corner - Square{shape_.halo, shape_.halo};
    if (at.x >= -side && at.x < 2 * side && at.y >= -side && at.y < 2 * side) {
        const auto way = [side](std::int64_t part) { return part < 0 ? -1 : part >= side ? 1 : 0; };
        return tile_->around[slot(way(at.x), way(at.y))];
    }
    const auto found = live_.find(key_of(cell));
    return found == live_.end() ? nullptr : found->second.get();
}

bool Tiles::is_full(Square key) const {
    const auto found = full_.find(word_of(key));
    return found != full_.end() && (found->second & bit_of(key)) != 0;
}

std::uint8_t Tiles::visits_left_elsewhere(Square cell) const {
    if (const Tile* tile = find(cell)) {
        return tile->cells[index_of(*tile, cell - tile->corner)];
    }
    return is_full(key_of(cell)) ? 0 : visits_;
}

void Tiles::move_to(Square cell) {
    if (!is_own(cell - tile_->corner)) {
        Tile* next = find(cell);
        if (next == nullptr) {
            next = &create(key_of(cell));
        }
        if (tile_->open == 0) {
            retire(*tile_);
        }
        tile_ = next;
    }
    index_ = index_of(*tile_, cell - tile_->corner);
}

void Tiles::move_to_index(int index) {
    const int side = shape_.side();
    const auto way = [&](int part) { return (part >= shape_.halo + side) - (part < shape_.halo); };
    const int along = way(index & (shape_.stride() - 1));
    const int across = way(index >> shape_.shift);
    Tile* next = tile_->around[tile_->transposed ? slot(across, along) : slot(along, across)];
    if (next != nullptr && next->transposed == tile_->transposed && tile_->open > 0) [[likely]] {
        tile_ = next;
        index_ = index - side * (along + across * shape_.stride());
    } else {
        move_to(tile_->corner + place(*tile_, index));
    }
}

void Tiles::use_visits(std::uint8_t count) {
    std::uint8_t& left = tile_->cells[index_];
    left -= count;
    if (left == 0) {
        note_closed(index_);
    }
}

void Tiles::note_closed(int index) {
    --tile_->open;
    const Square at = place(*tile_, index);
    const auto way = [this](std::int64_t part) {
        return part < 2 * shape_.halo ? -1 : part >= shape_.side() ? 1 : 0;
    };
    const auto pass_on = [&](int x, int y) {
        if (Tile* other = tile_->around[slot(x, y)]) {
            other->cells[index_of(*other, tile_->corner + at - other->corner)] = 0;
        }
    };
    const int x = way(at.x);
    const int y = way(at.y);
    if (x != 0 || y != 0) {
        pass_on(x, y);
    }
    if (x != 0 && y != 0) {
        pass_on(x, 0);
        pass_on(0, y);
    }
}

Tile& Tiles::create(Square key) {
    const std::size_t bytes = std::size_t{1} << (2 * shape_.shift);
    if (live_.size() >= tiles_allowed_) {
        // The system is asked once for every 32 MB, and not at all for the first.
        constexpr std::size_t upkeep = sizeof(Tile) + 128;
        const bool is_first = tiles_allowed_ == 0;
        const std::size_t wanted = tiles_allowed_ + (std::size_t{32} << 20) / (bytes + upkeep);
        if (!is_first) {
            require_memory(static_cast<double>(wanted * (bytes + upkeep)),
                           "following this walk any further");
        }
        tiles_allowed_ = wanted;
    }
    const int side = shape_.side();
    const int margin = side / 2 + shape_.halo;
    // A piece that steps back may return to a tile that was dropped.
    const bool was_full = is_full(key);
    auto made = std::make_unique<Tile>();
    made->cells.assign(bytes, was_full ? 0 : visits_);
    made->open = was_full ? 0 : side * side / (lattice_.keeps_colour() ? 2 : 1);
    made->key = key;
    made->corner = {key.x * side - margin, key.y * side - margin};
    Tile& tile = *(live_[key] = std::move(made));
    if (was_full) {
        full_[word_of(key)] &= ~bit_of(key);
    }
    for (int way = 0; way < 9; ++way) {
        const auto found = live_.find(key + direction(way));
        if (found != live_.end()) {
            tile.around[way] = found->second.get();
            found->second->around[8 - way] = &tile;
        }
    }
    orient(tile);
    fill_halo(tile);
    return tile;
}

void Tiles::orient(Tile& tile) const {
    const int first = shape_.halo;
    const int last = first + shape_.side() - 1;
    const int middle = shape_.stride() / 2;
    tile.side = lattice_.zone(tile.corner + Square{middle, middle}).side;
    tile.transposed = tile.side % 2 == 0;
    for (const Square at : {Square{first, first}, {first, last}, {last, first}, {last, last}}) {
        const Zone zone = lattice_.zone(tile.corner + at);
        if (zone.side != tile.side || zone.clear_steps == 0) {
            tile.side = Tile::mixed;
        }
    }
}

void Tiles::fill_halo(Tile& tile) const {
    const std::array<int, 4> cuts{0, shape_.halo, shape_.halo + shape_.side(), shape_.stride()};
    for (int way = 0; way < 9 && shape_.halo > 0; ++way) {
        if (way == own_slot) {
            continue;
        }
        const Tile* other = tile.around[way];
        const bool is_open_if_absent = !is_full(tile.key + direction(way));
        for (int y = cuts[way / 3]; y < cuts[way / 3 + 1]; ++y) {
            for (int x = cuts[way % 3]; x < cuts[way % 3 + 1]; ++x) {
                const Square cell = tile.corner + Square{x, y};
                const bool is_open = other != nullptr
                                         ? other->cells[index_of(*other, cell - other->corner)] != 0
                                         : is_open_if_absent;
                tile.cells[index_of(tile, {x, y})] = is_open ? 1 : 0;
            }
        }
    }
}

void Tiles::retire(Tile& tile) {
    const Square key = tile.key;
    full_[word_of(key)] |= bit_of(key);
    for (int way = 0; way < 9; ++way) {
        if (way != own_slot && tile.around[way] != nullptr) {
            tile.around[way]->around[8 - way] = nullptr;
        }
    }
    live_.erase(key);
}

std::vector<std::uint8_t> Tiles::own_cells(const Tile& tile) const {
    const int side = shape_.side();
    std::vector<std::uint8_t> cells(static_cast<std::size_t>(side) * side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            cells[y * side + x] = tile.cells[index_of(tile, {x + shape_.halo, y + shape_.halo})];
        }
    }
    return cells;
}

void Tiles::restore_full(FullTiles full) {
    tile_ = nullptr;
    live_.clear();
    full_ = std::move(full);
}

void Tiles::restore_tile(Square key, std::span<const std::uint8_t> own_cells) {
    Tile& tile = create(key);
    const int side = shape_.side();
    tile.open = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const std::uint8_t left = own_cells[y * side + x];
            tile.cells[index_of(tile, {x + shape_.halo, y + shape_.halo})] = left;
            // A tile's first own cell has the colour of cell 0,0.
            tile.open += left != 0 && (!lattice_.keeps_colour() || (x + y) % 2 == 0) ? 1 : 0;
        }
    }
}

void Tiles::restore_piece(Square cell) {
    for (const auto& entry : live_) {
        fill_halo(*entry.second);
    }
    const auto found = live_.find(key_of(cell));
    tile_ = found != live_.end() ? found->second.get() : &create(key_of(cell));
    index_ = index_of(*tile_, cell - tile_->corner);
}

}  // namespace knightgraph::detail
