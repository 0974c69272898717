#include "knightgraph/walk/detail/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <optional>
#include <ostream>
#include <system_error>

#include "knightgraph/io/file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::string_view magic = "knightgraph walk checkpoint ";
constexpr std::string_view version = "1";
constexpr std::size_t checksum_bytes = 4;

std::string checksum(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    std::string text;
    for (std::size_t byte = 0; byte < checksum_bytes; ++byte) {
        text += static_cast<char>(crc.checksum() >> (8 * byte));
    }
    return text;
}

/// Seven bits a byte, lowest first; the top bit says that more follow.
void put(std::string& bytes, std::uint64_t value) {
    for (; value >= 128; value >>= 7) {
        bytes += static_cast<char>(value | 128);
    }
    bytes += static_cast<char>(value);
}

void put(std::string& bytes, Square square) {
    for (const std::int64_t part : {square.x, square.y}) {
        put(bytes, part < 0 ? -2 * part - 1 : 2 * part);
    }
}

void put_runs(std::string& bytes, const std::vector<std::uint8_t>& cells) {
    for (auto run = cells.begin(); run != cells.end();) {
        const auto end = std::find_if(run, cells.end(), [&](auto cell) { return cell != *run; });
        put(bytes, *run);
        put(bytes, end - run);
        run = end;
    }
}

/// Trusts nothing that it reads, whatever the checksum says.
class Reader {
public:
    Reader(std::string_view bytes, std::string_view name) : rest_(bytes), name_(name) {}

    [[noreturn]] void refuse(std::string_view why) const {
        throw InputError(fmt::format("checkpoint {} {}", quote_path(name_), why));
    }
    void expect(bool condition, std::string_view fault) const {
        if (!condition) {
            refuse(
                fmt::format("is damaged ({}); restore a copy, or delete it to start again", fault));
        }
    }

    /// Checks the first line and the checksum, and leaves what is between them.
    void open() {
        const std::string_view whole = rest_;
        if (!whole.starts_with(magic)) {
            refuse("is damaged, or is not the checkpoint of a walk; name another file");
        }
        expect(whole.size() >= magic.size() + checksum_bytes, "it is cut short");
        rest_ = whole.substr(magic.size(), whole.size() - magic.size() - checksum_bytes);
        if (const std::string_view found = line(); found != version) {
            refuse(fmt::format("has format {}, not {}; use the release that wrote it", quote(found),
                               version));
        }
        expect(whole.ends_with(checksum(whole.substr(0, whole.size() - checksum_bytes))),
               "its checksum is wrong");
    }

    std::string_view take(std::size_t count) {
        expect(count <= rest_.size(), "it is cut short");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    std::string_view line() {
        const std::string_view text = take(rest_.find('\n'));
        take(1);
        return text;
    }
    std::uint64_t word() {
        std::uint64_t value = 0;
        for (int shift = 0;; shift += 7) {
            const std::uint64_t byte = static_cast<unsigned char>(take(1).front());
            expect(shift < 63 || byte <= 1, "a number is too long");
            value |= (byte & 127) << shift;
            if (byte < 128) {
                return value;
            }
        }
    }
    std::int64_t count(std::int64_t most) {
        const std::uint64_t value = word();
        expect(value <= static_cast<std::uint64_t>(most), "a number is out of range");
        return static_cast<std::int64_t>(value);
    }
    /// The length of a list, whose entries take a byte or more each.
    std::int64_t length() { return count(static_cast<std::int64_t>(rest_.size())); }
    Square square() {
        const auto part = [this] {
            const std::int64_t folded = count(4 * max_numbered_coordinate);
            return folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
        };
        const std::int64_t x = part();
        return {x, part()};
    }
    bool at_end() const { return rest_.empty(); }

private:
    std::string_view rest_;
    std::string_view name_;
};

void read_counts(Reader& reader, const WalkRule& rule, WalkState& state) {
    state.steps = reader.count(INT64_MAX);
    state.visits_made = reader.count(std::min(state.steps, INT64_MAX - 1) + 1);
    state.crowded = reader.count(state.steps);
    state.forced = reader.count(state.crowded);
    state.escapes = reader.count(std::min(state.steps, INT64_MAX / 2));
    if (state.steps > step_bound(rule)) {
        reader.refuse(fmt::format("is already {} steps into the walk; raise max-steps to go on",
                                  state.steps));
    }
    if (state.escapes >= rule.max_traps.value_or(INT64_MAX)) {
        reader.refuse(
            fmt::format("is already past {} traps; raise max-traps to go on", state.escapes));
    }
}

void read_trail(Reader& reader, const WalkRule& rule, Square position, WalkState& state) {
    const std::string_view trail = reader.take(reader.length());
    state.retreat = reader.count(static_cast<std::int64_t>(trail.size() / 2));
    state.trail.assign(trail.begin(), trail.end());
    Square cell;
    for (const std::uint8_t move : state.trail) {
        reader.expect(move < state.lattice.moves().size(), "its trail has an unknown move");
        cell = cell + state.lattice.moves()[move];
        reader.expect(state.lattice.holds(cell), "its trail leaves the board");
    }
    reader.expect(keeps_trail(rule) ? cell == position : trail.empty(),
                  "its trail does not lead to the piece");
}

void read_blocked(Reader& reader, WalkState& state) {
    state.blocked.clear();
    for (std::int64_t left = reader.length(); left > 0; --left) {
        const Square cell = reader.square();
        reader.expect(state.lattice.holds(cell) && cell != Square{}, "it blocks a wrong square");
        state.blocked.insert(cell);
    }
}

void read_tiles(Reader& reader, const WalkRule& rule, Tiles& tiles) {
    const int side = tiles.shape().side();
    reader.expect(reader.count(INT64_MAX) == side, "its tiles have the wrong size");
    Tiles::FullTiles full;
    for (std::int64_t left = reader.length(); left > 0; --left) {
        const Square key = reader.square();
        full[key] = reader.word();
    }
    tiles.restore_full(std::move(full));
    const std::int64_t area = std::int64_t{side} * side;
    std::optional<Square> last;
    std::vector<std::uint8_t> cells;
    for (std::int64_t left = reader.length(); left > 0; --left) {
        const Square key = reader.square();
        reader.expect(!last || *last < key, "its tiles are out of order");
        reader.expect(std::max(std::abs(key.x), std::abs(key.y)) <= max_numbered_coordinate / 4,
                      "a tile is off the board");
        last = key;
        cells.clear();
        while (std::ssize(cells) < area) {
            const auto visits_left = static_cast<std::uint8_t>(reader.count(rule.visits));
            cells.insert(cells.end(), reader.count(area - std::ssize(cells)), visits_left);
        }
        tiles.restore_tile(key, cells);
    }
}

void require_named_rule(const WalkRule& rule) {
    if (rule.rank) {
        throw InputError(
            "a checkpoint cannot tell one rank function from another; run this walk without one");
    }
}

}  // namespace

std::string seal_checkpoint(std::string bytes) {
    bytes += checksum(bytes);
    return bytes;
}

std::string write_checkpoint(const WalkRule& rule, const WalkState& state) {
    std::string bytes = fmt::format("{}{}\n{}\n", magic, version, to_string(rule));
    for (const std::int64_t count :
         {state.steps, state.visits_made, state.crowded, state.forced, state.escapes}) {
        put(bytes, count);
    }
    put(bytes, state.tiles.position());
    put(bytes, state.trail.size());
    bytes.append(state.trail.begin(), state.trail.end());
    put(bytes, state.retreat);
    put(bytes, state.blocked.size());
    for (const Square& cell : state.blocked) {
        put(bytes, cell);
    }
    put(bytes, state.tiles.shape().side());
    put(bytes, state.tiles.full().size());
    for (const auto& [key, bits] : state.tiles.full()) {
        put(bytes, key);
        put(bytes, bits);
    }
    put(bytes, state.tiles.live().size());
    for (const auto& [key, tile] : state.tiles.live()) {
        put(bytes, key);
        put_runs(bytes, state.tiles.own_cells(*tile));
    }
    return seal_checkpoint(std::move(bytes));
}

void parse_checkpoint(std::string_view bytes, std::string_view name, const WalkRule& rule,
                      WalkState& state) {
    Reader reader(bytes, name);
    reader.open();
    if (const std::string_view found = reader.line(); found != to_string(rule)) {
        reader.refuse(fmt::format("is of another walk, {}, not {}; give that rule or another file",
                                  quote(found, 200), quote(to_string(rule), 200)));
    }
    read_counts(reader, rule, state);
    const Square position = reader.square();
    reader.expect(state.lattice.holds(position), "the piece is off the board");
    read_trail(reader, rule, position, state);
    read_blocked(reader, state);
    read_tiles(reader, rule, state.tiles);
    reader.expect(reader.at_end(), "it has bytes after its last tile");
    state.tiles.restore_piece(position);
}

void save_checkpoint(const std::filesystem::path& path, const WalkRule& rule,
                     const WalkState& state) {
    require_named_rule(rule);
    write_file(path, [&](std::ostream& out) { out << write_checkpoint(rule, state); });
}

bool load_checkpoint(const std::filesystem::path& path, const WalkRule& rule, WalkState& state) {
    require_named_rule(rule);
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) {
        return false;
    }
    if (!std::filesystem::is_regular_file(path, ignored)) {
        throw InputError(fmt::format("checkpoint {} is not a file; name a file", quote_path(path)));
    }
    const auto limit = static_cast<std::size_t>(memory_budget());
    parse_checkpoint(read_bytes(path, limit), path.string(), rule, state);
    return true;
}

}  // namespace knightgraph::detail
