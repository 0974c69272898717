// Estimates for the functions of counts.hpp, and the rules that their two forms share.
#pragma once

#include <cstdint>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {

/// Work past a stated limit gets the highest cost that is let through. No default range then holds
/// it, and the refusal that the user sees is the method's own, which names the limit.
inline constexpr Cost refused{max_steps, 0};

enum class Route { path, cycle };

/// Whether so many squares leave any route of that length to look for. Throws LimitError if they
/// do and the length is past max_path_length.
bool needs_search(Route route, std::int64_t length, std::int64_t squares);

/// For edge_count and degree_counts of a Board.
Cost degree_counts_estimate(const Board& board, const Piece& piece);
Cost component_count_estimate(const Board& board, const Piece& piece);
/// For path_count and cycle_count of a Board.
Cost route_count_estimate(Route route, const Board& board, std::int64_t length, const Piece& piece);
/// For the same of the board's Graph, once that is built.
Cost stored_route_count_estimate(Route route, const Board& board, std::int64_t length,
                                 const Piece& piece);

}  // namespace knightgraph::detail
