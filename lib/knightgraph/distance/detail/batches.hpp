// The sources of an all-pairs search: one square of each orbit, in compact batches.
//
// A batch fills the 32-bit words of one vector. The sources in a word have one colour and one
// weight, so a population count of the word is all that a level needs. A cell stays active from
// when the first source of a batch reaches it until the last does, hence batches of near squares.
#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/distance/detail/cell_graph.hpp"

namespace knightgraph::detail {

/// Orbits under the board's reflections and rotations, and under the turns of a full cylinder.
class Orbits {
public:
    explicit Orbits(const Board& board);

    /// The size of the orbit if the square is its first in row order, and otherwise 0.
    std::uint32_t weight(Square square) const;
    /// Sets the entry of every square in the orbit.
    void fill(Eigen::MatrixXi& matrix, Square square, int value) const;

private:
    Board board_;
    std::vector<Symmetry> symmetries_;
    bool turns_;
};

struct WeightedSource {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t weight = 0;
    std::uint32_t colour = 0;  ///< 0 throughout a component that is not bipartite
};

/// Up to 32 consecutive sources.
struct SourceWord {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
};

struct Batch {
    CellGraph::Component component;
    std::vector<SourceWord> words;
};

struct Batches {
    std::vector<WeightedSource> sources;
    std::vector<Batch> batches;
};

/// Batches of at most `words` words, each within one component. Isolated squares are left out.
Batches make_batches(const CellGraph& graph, const Orbits& orbits, std::size_t words);

}  // namespace knightgraph::detail
