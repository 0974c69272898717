// Kirchhoff's theorem, a block at a time.
//
// The count is the product of the Laplacian's nonzero eigenvalues over the number of squares. In a
// connected graph only the first block, that of the symmetric vectors, has the eigenvalue 0, and
// its share of that quotient is its determinant without the last row and column, over the last
// orbit's size. Every other block gives its determinant.
#include "knightgraph/spectral/detail/block_costs.hpp"
#include "knightgraph/spectral/detail/blocks.hpp"
#include "knightgraph/spectral/detail/meter.hpp"
#include "knightgraph/spectral/estimates.hpp"
#include "knightgraph/spectral/spectrum.hpp"
// The order matters.
#include "knightgraph/spectral/detail/band_factor.hpp"

namespace knightgraph {
namespace {

using namespace detail;
using namespace detail::spectral;

Integer spanning_trees_by_blocks(const PlacedGraph& graph, const Control& control) {
    if (!Survey(graph).is_connected()) {
        return 0;
    }
    const std::vector<Block> blocks =
        split(graph, sectors_of(graph.group), MatrixKind::laplacian, control);
    Meter meter(control, "spanning trees", all_eliminations_steps(blocks));
    std::vector<Integer> determinants(blocks.size());
    for_blocks(blocks, indices_below(blocks.size()), control, [&](std::size_t index) {
        const Block& block = blocks[index];
        determinants[index] =
            from_residues(determinant_bits(block), control, [&](const Field& field) -> Residues {
                meter.advance(elimination_steps(block.size(), block.bandwidth));
                const BandFactor factor(block, field, control);
                return factor.exists() ? Residues(std::vector{factor.determinant()}) : std::nullopt;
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
