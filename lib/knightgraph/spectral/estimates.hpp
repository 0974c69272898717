// What the spectral work on a whole graph will cost, known before any of it is built, so that
// oversized work is refused at once.
//
// No estimate looks at the clock or the thread count, so the same input always takes the same path.
#pragma once

#include <string>
#include <string_view>

#include "knightgraph/spectral/spectrum.hpp"
#include "knightgraph/support/cost.hpp"

namespace knightgraph::detail::spectral {

/// The sizes on which the costs depend.
struct Outline {
    std::string name;
    double size = 0;
    double cells = 0;
    /// At least the largest degree.
    double degree = 0;
    /// How many blocks as large as the largest the matrix amounts to; its size; its bandwidth.
    double blocks = 1;
    double block_size = 0;
    double width = 0;
    /// The longer side.
    double length = 0;
    /// Whether it is a torus without holes, for a piece that both reflections keep.
    bool has_waves = false;
};

Outline outline_of(const Board& board, const Piece& piece);
Outline outline_of(const Graph& graph);

/// Of the graph and its blocks.
Cost building_cost(const Outline& outline);
Cost spectrum_cost(const Outline& outline, const SpectrumOptions& options, bool with_vectors,
                   Method method);
Cost charpoly_cost(const Outline& outline, Method method);
Cost nullity_cost(const Outline& outline, Method method);
Cost spanning_trees_cost(const Outline& outline, Method method);
Cost closed_walks_cost(const Board& board, const Piece& piece, std::int64_t length, Method method);

/// Throws LimitError, which calls the work `name`, if the cost is past the limits.
void require(const Cost& cost, std::string_view name);

}  // namespace knightgraph::detail::spectral
