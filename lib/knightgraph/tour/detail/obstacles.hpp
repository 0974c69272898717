// The quick arguments that rule a tour out: connectivity, colours and degrees.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knightgraph::detail {

/// A vertex: the place of a square in row order.
using SquareIndex = CompactGraph::Index;
inline constexpr SquareIndex no_node = CompactGraph::none;

inline constexpr std::int64_t max_search_squares = std::int64_t{1} << 24;

/// The parity of each vertex's distance from vertex 0.
struct Colouring {
    std::vector<std::uint8_t> colour;
    std::array<std::int64_t, 2> count{};
    /// Whether every move changes colour.
    bool alternates = true;
    /// The first vertex that cannot be reached, if any; the rest is then incomplete.
    SquareIndex unreached = no_node;

    /// Whether colour alone lets an open tour begin or end at v.
    bool may_end(SquareIndex v) const {
        return !alternates || count[colour[v]] >= count[1 - colour[v]];
    }
};

Colouring colour_graph(const CompactGraph& graph);

/// Why there is no tour, where connectivity, colours or degrees show it. Linear time.
std::optional<std::string> find_obstacle(const Board& board, const CompactGraph& graph,
                                         const Colouring& colouring, const TourOptions& options);

/// Why there is no tour, where squares whose removal parts the board show it. `ends` are the given
/// ends of an open tour, or no_node. It stores the graph, so it is for boards that prove hard.
std::optional<std::string> cut_obstacle(const Board& board, const CompactGraph& graph, bool closed,
                                        const std::array<SquareIndex, 2>& ends);

inline constexpr const char* ends_of_one_colour =
    "every move changes colour and the moves are odd in number, but the two ends have one colour";

/// The argument against an open tour from a square of the rarer colour.
std::string minority_start(Square start, std::int64_t majority);

}  // namespace knightgraph::detail
