#include "knightgraph/tour/detail/obstacles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "knightgraph/invariant/structure.hpp"

namespace knightgraph::detail {
namespace {

std::optional<std::string> colour_obstacle(const Board& board, const Colouring& colouring,
                                           const TourOptions& options) {
    const std::int64_t most = std::max(colouring.count[0], colouring.count[1]);
    const std::int64_t fewest = std::min(colouring.count[0], colouring.count[1]);
    if (!colouring.alternates) {
        return std::nullopt;
    }
    if (most - fewest > (options.closed ? 0 : 1)) {
        return fmt::format("every move changes colour, but the colours have {} and {} squares",
                           most, fewest);
    }
    const auto vertex = [&board](Square end) {
        return static_cast<SquareIndex>(board.vertex(end));
    };
    for (const auto& end : {options.start, options.finish}) {
        if (end && !colouring.may_end(vertex(*end))) {
            return minority_start(*end, most);
        }
    }
    if (options.start && options.finish && most == fewest &&
        colouring.colour[vertex(*options.start)] == colouring.colour[vertex(*options.finish)]) {
        return ends_of_one_colour;
    }
    return std::nullopt;
}

std::optional<std::string> degree_obstacle(const Board& board, const CompactGraph& graph,
                                           const TourOptions& options) {
    std::vector<std::string> dead_ends;
    for (SquareIndex v = 0; v < graph.size() && dead_ends.size() < 3; ++v) {
        if (graph.neighbours(v).size() == 1 &&
            (options.closed ||
             (board.square(v) != options.start && board.square(v) != options.finish))) {
            dead_ends.push_back(to_string(board.square(v)));
        }
    }
    if (options.closed && !dead_ends.empty()) {
        return fmt::format("square {} has only one move", dead_ends[0]);
    }
    if (options.start && options.finish && !dead_ends.empty()) {
        return fmt::format("square {} has only one move, and is neither end", dead_ends[0]);
    }
    if ((options.start || options.finish) && dead_ends.size() >= 2) {
        return fmt::format("squares {} and {} have one move each, and only one end is free",
                           dead_ends[0], dead_ends[1]);
    }
    if (dead_ends.size() == 3) {
        return fmt::format("squares {}, {} and {} have one move each, and a tour has two ends",
                           dead_ends[0], dead_ends[1], dead_ends[2]);
    }
    return std::nullopt;
}

// Pósa's argument. If no move joins two of the squares on the outer lines and they are half of all,
// a closed tour takes them at every second step, so they must have one colour.
bool outer_lines_forbid_closing(const Board& board, const CompactGraph& graph,
                                const Colouring& colouring, std::int64_t Square::*axis) {
    const std::int64_t side = Square{board.columns(), board.rows()}.*axis;
    if (side != 4 || !colouring.alternates) {
        return false;
    }
    const auto is_outer = [&](SquareIndex v) { return board.square(v).*axis % 3 == 0; };
    std::array<std::int64_t, 2> outer{};
    for (SquareIndex v = 0; v < graph.size(); ++v) {
        if (is_outer(v)) {
            const auto near = graph.neighbours(v);
            if (std::any_of(near.begin(), near.end(), is_outer)) {
                return false;
            }
            ++outer[colouring.colour[v]];
        }
    }
    return outer[0] > 0 && outer[1] > 0 && 2 * (outer[0] + outer[1]) >= graph.size();
}

}  // namespace

Colouring colour_graph(const CompactGraph& graph) {
    constexpr std::uint8_t unseen = 2;
    Colouring result;
    result.colour.assign(graph.size(), unseen);
    if (graph.size() == 0) {
        return result;
    }
    std::vector<SquareIndex> queue{0};
    result.colour[0] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::uint8_t colour = result.colour[queue[next]];
        ++result.count[colour];
        for (const SquareIndex w : graph.neighbours(queue[next])) {
            if (result.colour[w] == unseen) {
                result.colour[w] = 1 - colour;
                queue.push_back(w);
            } else if (result.colour[w] == colour) {
                result.alternates = false;
            }
        }
    }
    const auto missed = std::find(result.colour.begin(), result.colour.end(), unseen);
    if (missed != result.colour.end()) {
        result.unreached = static_cast<SquareIndex>(missed - result.colour.begin());
    }
    return result;
}

std::optional<std::string> find_obstacle(const Board& board, const CompactGraph& graph,
                                         const Colouring& colouring, const TourOptions& options) {
    if (graph.size() == 0) {
        return "the board has no squares";
    }
    if (options.closed && graph.size() < 3) {
        return "a closed tour needs at least three squares";
    }
    if (colouring.unreached != no_node) {
        return fmt::format("square {} cannot be reached from {}",
                           to_string(board.square(colouring.unreached)),
                           to_string(board.square(0)));
    }
    if (auto reason = colour_obstacle(board, colouring, options)) {
        return reason;
    }
    if (options.closed && (outer_lines_forbid_closing(board, graph, colouring, &Square::x) ||
                           outer_lines_forbid_closing(board, graph, colouring, &Square::y))) {
        return "the squares of the two outer lines would have to take every second step, and they "
               "are not of one colour";
    }
    return degree_obstacle(board, graph, options);
}

// A tour passes each square once, so a room with only one door holds one of its ends.
std::optional<std::string> cut_obstacle(const Board& board, const CompactGraph& graph, bool closed,
                                        const std::array<SquareIndex, 2>& ends) {
    std::vector<bool> is_door(graph.size(), false);
    for (const Vertex v : cut_vertices(graph)) {
        is_door[v] = true;
    }
    auto free_ends = closed ? 0 : std::ranges::count(ends, no_node);
    std::vector<bool> is_seen = is_door;
    for (SquareIndex first = 0; first < graph.size(); ++first) {
        if (is_seen[first]) {
            continue;
        }
        is_seen[first] = true;
        std::vector<SquareIndex> room{first};
        std::set<SquareIndex> doors;
        for (std::size_t next = 0; next < room.size(); ++next) {
            for (const SquareIndex w : graph.neighbours(room[next])) {
                if (is_door[w]) {
                    doors.insert(w);
                } else if (!is_seen[w]) {
                    is_seen[w] = true;
                    room.push_back(w);
                }
            }
        }
        if (doors.size() == 1 && std::ranges::find_first_of(room, ends) == room.end() &&
            free_ends-- == 0) {
            return fmt::format(
                "square {} is the only way to and from {}, so a tour would need one more end there",
                to_string(board.square(*doors.begin())), to_string(board.square(first)));
        }
    }
    return std::nullopt;
}

std::string minority_start(Square start, std::int64_t majority) {
    return fmt::format(
        "the end {} has the minority colour ({} squares against {}), and every "
        "move changes colour",
        to_string(start), majority - 1, majority);
}

}  // namespace knightgraph::detail
