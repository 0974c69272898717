// Kirchhoff's theorem, a block at a time.
//
// The count is the product of the Laplacian's nonzero eigenvalues over the number of squares. In a
// connected graph only the first block, that of the symmetric vectors, has the eigenvalue 0, and
// its share of that quotient is its determinant without the last row and column, over the last
// orbit's size. Every other block gives its determinant. These matrices are positive definite, so
// they are factored within the band, without exchanges, and the product of the diagonal bounds the
// result.
#include <algorithm>
#include <cmath>

#include "knightgraph/spectral/detail/block_costs.hpp"
#include "knightgraph/spectral/detail/blocks.hpp"
#include "knightgraph/spectral/detail/meter.hpp"
#include "knightgraph/spectral/estimates.hpp"
#include "knightgraph/spectral/spectrum.hpp"
// The order matters.
#include "knightgraph/spectral/detail/exact.hpp"

namespace knightgraph {
namespace {

using namespace detail;
using namespace detail::spectral;

int rows_kept(const Block& block) { return block.size() - (block.sector == 0 ? 1 : 0); }

double determinant_bits(const Block& block) {
    double bits = 0;
    for (int row = 0; row < rows_kept(block); ++row) {
        const auto diagonal = std::ranges::find(block.matrix[row], row, &Entry::column);
        bits += std::log2(1.0 * diagonal->value / block.weights[row]);
    }
    return bits;
}

/// det K / det W by K = L D L'. Empty if the prime divides a leading minor.
Residues determinant_modulo(const Block& block, const Field& field, const Control& control) {
    // Only the last b + 1 rows of L are needed. Each is kept from its first entry.
    const int kept = block.bandwidth + 1;
    std::vector<std::vector<Residue>> lower(kept);
    std::vector<Residue> inverse_pivots(kept);
    std::vector<Residue> scaled;  // the present row of L D
    Residue numerator = 1;
    Residue denominator = 1;
    for (int row = 0; row < rows_kept(block); ++row) {
        control.check();
        const int first = block.matrix[row].front().column;
        scaled.assign(row - first + 1, 0);
        for (const Entry entry : block.matrix[row]) {
            if (entry.column <= row) {
                scaled[entry.column - first] = field.of(entry.value);
            }
        }
        std::vector<Residue>& mine = lower[row % kept];
        mine.resize(row - first);
        for (int done = 0, slot = first % kept; done <= row - first; ++done) {
            const std::vector<Residue>& other = lower[slot];
            const std::size_t overlap = std::min<std::size_t>(done, other.size());
            const Residue* left = scaled.data() + done - overlap;
            const Residue* right = other.data() + other.size() - overlap;
            ResidueSum sum = 0;
            for (std::size_t index = 0; index < overlap; ++index) {
                sum += ResidueSum{left[index]} * right[index];
            }
            scaled[done] = field.minus(scaled[done], field.reduce(sum));
            if (done < row - first) {
                mine[done] = field.times(scaled[done], inverse_pivots[slot]);
            }
            slot = slot + 1 == kept ? 0 : slot + 1;
        }
        if (scaled.back() == 0) {
            return std::nullopt;
        }
        inverse_pivots[row % kept] = field.inverse(scaled.back());
        numerator = field.times(numerator, scaled.back());
        denominator = field.times(denominator, block.weights[row]);
    }
    return std::vector<Residue>{field.times(numerator, field.inverse(denominator))};
}

Integer spanning_trees_by_blocks(const PlacedGraph& graph, const Control& control) {
    if (!Survey(graph).is_connected()) {
        return 0;
    }
    const std::vector<Block> blocks =
        split(graph, sectors_of(graph.group), MatrixKind::laplacian, control);
    double steps = 0;
    for (const Block& block : blocks) {
        steps += determinant_bits(block) / algebra::prime_bits *
                 elimination_steps(block.size(), block.bandwidth);
    }
    Meter meter(control, "spanning trees", steps);
    std::vector<Integer> determinants(blocks.size());
    for_blocks(blocks, indices_below(blocks.size()), control, [&](std::size_t index) {
        const Block& block = blocks[index];
        determinants[index] =
            from_residues(determinant_bits(block), control, [&](const Field& field) {
                meter.advance(elimination_steps(block.size(), block.bandwidth));
                return determinant_modulo(block, field, control);
            }).front();
    });
    Integer product = 1;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        product *= pow(determinants[index], blocks[index].copies);
    }
    return product / blocks.front().weights.back();
}

Integer plain_spanning_trees(const Graph& graph) {
    if (num_vertices(graph) == 0) {
        return 0;
    }
    const FlintMatrix minor(graph, MatrixKind::laplacian, num_vertices(graph) - 1);
    FlintInteger determinant;
    fmpz_mat_det(determinant.get(), minor.get());
    return from_flint(determinant.get());
}

void admit_spanning_trees(const Outline& outline, const Control& control) {
    require(spanning_trees_cost(outline, control.method),
            "the count of spanning trees of " + outline.name);
}

}  // namespace

Integer spanning_trees(const Board& board, const Piece& piece, const Control& control) {
    admit_spanning_trees(outline_of(board, piece), control);
    return control.method == Method::reference
               ? plain_spanning_trees(knight_graph(board, piece, control))
               : spanning_trees_by_blocks(PlacedGraph(board, piece, control), control);
}

Integer spanning_trees(const Graph& graph, const Control& control) {
    admit_spanning_trees(outline_of(graph), control);
    return control.method == Method::reference
               ? plain_spanning_trees(graph)
               : spanning_trees_by_blocks(PlacedGraph(graph), control);
}

}  // namespace knightgraph
