// The sources of an all-pairs search: one square of each orbit, in compact batches.
//
// A batch fills the 32-bit words of one vector. The sources in a word have one colour, kind and
// weight, so a population count of the word is all that a level needs. A cell stays active from
// when the first source of a batch reaches it until the last does, hence batches of near squares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "knightgraph/board/square_classes.hpp"
#include "knightgraph/distance/detail/cell_layout.hpp"

namespace knightgraph::detail {

struct WeightedSource {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t weight = 0;
    std::uint32_t colour = 0;  ///< 0 throughout a component that is not bipartite
    std::uint32_t kind = 0;
};

/// Up to 32 consecutive sources.
struct SourceWord {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
};

struct Batch {
    CellLayout::Component component;
    std::vector<SourceWord> words;
};

struct Batches {
    std::vector<WeightedSource> sources;
    std::vector<Batch> batches;
};

/// Batches of at most `words` words, each within one component. Isolated squares are left out.
/// `kinds` has an entry for each cell, or none if all are of kind 0.
Batches make_batches(const CellLayout& layout, const SquareClasses& orbits,
                     std::span<const std::uint32_t> kinds, std::size_t words);

}  // namespace knightgraph::detail
