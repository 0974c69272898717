// The nullity, from the ranks of the blocks.
//
// A rank modulo a prime is only a lower bound. But if the true rank were above the largest r that
// is seen, some minor of order r + 1 would be a nonzero multiple of every prime tried; so once
// their product passes Hadamard's bound on the minors, r is certain. Elimination stays within the
// band: n b^2 steps for each of about n / 33 primes.
#include <algorithm>
#include <cmath>
#include <utility>

#include "knightgraph/spectral/detail/block_costs.hpp"
#include "knightgraph/spectral/detail/blocks.hpp"
#include "knightgraph/spectral/detail/meter.hpp"
#include "knightgraph/spectral/estimates.hpp"
#include "knightgraph/spectral/spectrum.hpp"
#include "knightgraph/support/parallel.hpp"
// The order matters.
#include "knightgraph/spectral/detail/exact.hpp"

namespace knightgraph {
namespace {

using namespace detail;
using namespace detail::spectral;

/// A matrix whose rank, times `factor`, is a block's. It has no empty row.
struct RankProblem {
    Rows<Entry> rows;
    int columns = 0;
    int factor = 1;
    /// No minor is above 2^bits.
    double bits = 0;
    double steps_a_prime = 0;
};

/// Of a bipartite block [0 B; B' 0], only B is kept.
RankProblem rank_problem(const Block& block) {
    const auto signs = colouring(block);
    RankProblem problem;
    problem.factor = signs ? 2 : 1;
    std::vector<int> place(block.size());
    for (int row = 0; row < block.size(); ++row) {
        if (!signs || (*signs)[row] < 0) {
            place[row] = problem.columns++;
        }
    }
    for (int row = 0; row < block.size(); ++row) {
        if ((signs && (*signs)[row] < 0) || block.matrix[row].empty()) {
            continue;
        }
        double squares = 0;
        for (const Entry entry : block.matrix[row]) {
            const int value = entry.value / block.weights[row];
            problem.rows.items.push_back({place[entry.column], value});
            squares += value * value;
        }
        problem.rows.end_row();
        problem.bits += std::log2(squares) / 2;
    }
    problem.steps_a_prime =
        elimination_steps(problem.rows.size(), 1.0 * block.bandwidth / problem.factor);
    return problem;
}

/// Reduces each row by those before it. Sums stay unreduced until their column comes up.
int rank_modulo(const RankProblem& problem, const Field& field, const Control& control) {
    std::vector<std::vector<Residue>> pivots(problem.columns);  // each starts with -1
    std::vector<ResidueSum> sums(problem.columns);
    int rank = 0;
    for (int row = 0; row < problem.rows.size(); ++row) {
        control.check();
        for (const Entry entry : problem.rows[row]) {
            sums[entry.column] = field.of(entry.value);
        }
        std::size_t end = problem.rows[row].back().column + 1;
        for (std::size_t column = problem.rows[row].front().column; column < end; ++column) {
            const Residue lead = field.reduce(sums[column]);
            std::vector<Residue>& pivot = pivots[column];
            if (lead != 0 && pivot.empty()) {
                const Residue scale = field.minus(0, field.inverse(lead));
                pivot.resize(end - column);
                for (std::size_t index = 0; index < pivot.size(); ++index) {
                    pivot[index] =
                        field.times(field.reduce(std::exchange(sums[column + index], 0)), scale);
                }
                ++rank;
                break;
            }
            if (lead != 0) {
                for (std::size_t index = 1; index < pivot.size(); ++index) {
                    sums[column + index] += ResidueSum{lead} * pivot[index];
                }
                end = std::max(end, column + pivot.size());
            }
            sums[column] = 0;
        }
    }
    return rank;
}

int certain_rank(const RankProblem& problem, Meter& meter) {
    const int full = std::min(problem.rows.size(), problem.columns);
    Primes primes;
    int rank = 0;
    for (std::size_t left = Primes::count_for(problem.bits); left > 0 && rank < full;) {
        // The first goes alone, since a full rank needs no more.
        const std::vector<Residue> batch = primes.take(rank == 0 ? 1 : left);
        std::vector<int> ranks(batch.size());
        parallel_for(batch.size(), meter.control(), [&](std::size_t index, unsigned) {
            ranks[index] = rank_modulo(problem, Field(batch[index]), meter.control());
            meter.advance(problem.steps_a_prime);
        });
        rank = std::max(rank, std::ranges::max(ranks));
        left -= batch.size();
    }
    return rank * problem.factor;
}

std::int64_t nullity_by_blocks(const PlacedGraph& graph, const Control& control) {
    const std::vector<Block> blocks =
        split(graph, sectors_of(graph.group), MatrixKind::adjacency, control);
    const std::vector<Twin> twins = find_twins(blocks);
    const std::vector<std::size_t> chosen = originals(twins);
    double steps = 0;
    for (const std::size_t index : chosen) {
        const RankProblem problem = rank_problem(blocks[index]);
        steps += static_cast<double>(Primes::count_for(problem.bits)) * problem.steps_a_prime;
    }
    Meter meter(control, "nullity", steps);
    std::vector<int> ranks(blocks.size());
    for_blocks(blocks, chosen, control, [&](std::size_t index) {
        ranks[index] = certain_rank(rank_problem(blocks[index]), meter);
    });
    std::int64_t result = graph.size();
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        result -= ranks[twins[index].original] * blocks[index].copies;
    }
    return result;
}

std::int64_t plain_nullity(const Graph& graph) {
    const FlintMatrix matrix(graph, MatrixKind::adjacency, num_vertices(graph));
    return static_cast<std::int64_t>(num_vertices(graph)) - fmpz_mat_rank(matrix.get());
}

void admit_nullity(const Outline& outline, const Control& control) {
    require(nullity_cost(outline, control.method), "the nullity of " + outline.name);
}

}  // namespace

std::int64_t nullity(const Board& board, const Piece& piece, const Control& control) {
    admit_nullity(outline_of(board, piece), control);
    return control.method == Method::reference
               ? plain_nullity(knight_graph(board, piece, control))
               : nullity_by_blocks(PlacedGraph(board, piece, control), control);
}

std::int64_t nullity(const Graph& graph, const Control& control) {
    admit_nullity(outline_of(graph), control);
    return control.method == Method::reference ? plain_nullity(graph)
                                               : nullity_by_blocks(PlacedGraph(graph), control);
}

}  // namespace knightgraph
