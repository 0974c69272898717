// A graph's matrix, split into independent blocks by the symmetries of the board and the piece.
//
// On a board with one mirror, every vector is an even one plus an odd one, the matrix keeps each
// kind, and either is fixed by its entries on half the board. In general, a *sector* is a group of
// symmetries with a sign for each. The vectors that every symmetry multiplies by its sign are fixed
// by one entry for each orbit, and a connected part of the matrix on those entries is a *block*.
//
// A block is kept in integers, as the problem K x = t W x with W diagonal, so that the floating and
// the exact methods share it. Splitting costs a few sorts of the squares.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "knightgraph/graph/matrices.hpp"
#include "knightgraph/spectral/detail/placed_graph.hpp"

namespace knightgraph::detail::spectral {

/// Lists packed end to end.
template <typename T>
struct Rows {
    std::vector<std::size_t> start{0};
    std::vector<T> items;

    int size() const { return static_cast<int>(start.size() - 1); }
    std::span<const T> operator[](int row) const {
        return {items.data() + start[row], start[row + 1] - start[row]};
    }
    void end_row() { start.push_back(items.size()); }
};

struct Sector {
    std::vector<Symmetry> elements;
    std::vector<int> signs;
    /// Carries this sector to another with the same blocks, which is then not listed.
    std::optional<Symmetry> partner{};
};

struct Entry {
    int column = 0;
    int value = 0;
};

struct Block {
    /// K: symmetric, with each row in order of column.
    Rows<Entry> matrix;
    /// W: the orbit's size, times the degree for the normalized matrix. For the other two matrices
    /// it divides its row of K.
    std::vector<int> weights;
    /// The first vertex of each row's orbit.
    std::vector<int> vertices;
    int sector = 0;
    /// How often its eigenvalues occur in the whole matrix.
    int copies = 1;
    /// No entry is further from the diagonal.
    int bandwidth = 0;

    int size() const { return matrix.size(); }
};

/// Sectors that, with their partners, hold every vector. The first has no negative sign.
std::vector<Sector> sectors_of(std::span<const Symmetry> group);

/// The blocks of each sector in turn, with rows ordered for a narrow band.
std::vector<Block> split(const PlacedGraph& graph, std::span<const Sector> sectors, MatrixKind kind,
                         const Control& control);

/// The whole matrix as one block, with the vertices in their own order.
Block whole_block(const PlacedGraph& graph, MatrixKind kind);

/// A sign for each row such that every entry joins opposite signs, if there is such a colouring.
std::optional<std::vector<int>> colouring(const Block& block);

/// A block whose eigenvalues are `sign` times those of block `original`, which may be itself.
struct Twin {
    std::size_t original = 0;
    int sign = 1;
};

/// For each block, the first that differs from it, or from its negative, only by signs of the
/// basis. A reflection that exchanges the colours of a bipartite graph makes such pairs.
std::vector<Twin> find_twins(std::span<const Block> blocks);

/// The indices of the blocks that are their own originals.
std::vector<std::size_t> originals(std::span<const Twin> twins);

std::vector<std::size_t> indices_below(std::size_t count);

/// Calls `body` on the chosen blocks, largest first, side by side. One that outweighs the rest runs
/// alone, which leaves the threads to the loops inside `body`.
void for_blocks(std::span<const Block> blocks, std::vector<std::size_t> chosen,
                const Control& control, const std::function<void(std::size_t)>& body);

}  // namespace knightgraph::detail::spectral
