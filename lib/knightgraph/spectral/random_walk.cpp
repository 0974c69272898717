// Hitting times and resistances are potentials: solutions of L x = b for the Laplacian L.
//
// A unit current from u to v sets up a drop x(u) - x(v), which is the resistance. If instead every
// square takes in a current equal to its degree, and all of it leaves at v, the drop is the hitting
// time. The system is factored once modulo a prime p, and then solved digit by digit in base p
// (Dixon, doi:10.1007/BF01459082), until the digits can belong to only one fraction within
// Hadamard's bound.
//
// Kemeny's constant is the sum of 1/t over the nonzero eigenvalues t of the normalized Laplacian,
// and so a sum over the blocks. docs/methods/spectra.md has the formula for one block.
#include "knightgraph/spectral/random_walk.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/spectral/detail/block_costs.hpp"
#include "knightgraph/spectral/detail/meter.hpp"
// The order matters.
#include "knightgraph/spectral/detail/band_factor.hpp"

namespace knightgraph::detail::spectral {
namespace {

/// x(from) - x(to), where K x = currents on the rows kept, and x is 0 at the grounded one.
Rational drop_between(const Block& block, std::vector<std::int64_t> currents, std::size_t from,
                      std::size_t to, const Control& control) {
    Primes primes;
    std::optional<Field> field;
    std::optional<BandFactor> factor;
    do {
        factor.emplace(block, field.emplace(primes.take(1).front()), control);
    } while (!factor->exists());
    // The bottom divides the determinant. The drop is at most the total current, currents[to],
    // times the length of a path.
    const double bits = determinant_bits(block) + std::log2(-1.0 * currents[to] * block.size());
    const std::size_t digits = Primes::count_for(2 * bits + 1);
    const auto prime = static_cast<std::int64_t>(field->prime());
    Integer drop = 0;
    Integer modulus = 1;
    std::vector<Residue> digit(block.size());
    for (std::size_t place = 0; place < digits; ++place) {
        control.report("potentials", place, digits);
        for (int row = 0; row < rows_kept(block); ++row) {
            digit[row] = field->of(currents[row]);
        }
        factor->solve(digit);
        for (int row = 0; row < rows_kept(block); ++row) {
            __int128_t rest = currents[row];
            for (const Entry entry : block.matrix[row]) {
                rest -= __int128_t{entry.value} * digit[entry.column];
            }
            currents[row] = static_cast<std::int64_t>(rest / prime);
        }
        drop += modulus * (Integer(digit[from]) - digit[to]);
        modulus *= prime;
    }
    return algebra::fraction_of(drop, modulus).value();
}

enum class Potential { hitting_time, resistance };

std::optional<Rational> potential_on_band(Potential kind, const PlacedGraph& graph, int from,
                                          int to, const Control& control) {
    const std::vector<Block> parts =
        split(graph, sectors_of(std::vector<Symmetry>(1)), MatrixKind::laplacian, control);
    const auto row_of = [](const Block& block, int vertex) -> std::size_t {
        return std::ranges::find(block.vertices, vertex) - block.vertices.begin();
    };
    const Block& block = *std::ranges::find_if(
        parts, [&](const Block& part) { return row_of(part, to) < part.vertices.size(); });
    const std::size_t source = row_of(block, from);
    const std::size_t sink = row_of(block, to);
    if (source == block.vertices.size()) {
        return std::nullopt;
    }
    std::vector<std::int64_t> currents(block.size());
    currents[source] = 1;
    if (kind == Potential::hitting_time) {
        std::ranges::transform(block.vertices, currents.begin(),
                               [&](int vertex) { return graph.degree(vertex); });
    }
    const std::int64_t total = std::accumulate(currents.begin(), currents.end(), std::int64_t{0});
    if (from == to && kind == Potential::resistance) {
        return Rational(0);
    }
    if (from == to) {
        // The mean time of return is the reciprocal of the stationary chance.
        return total == 0 ? std::nullopt : std::optional(Rational(total) / graph.degree(to));
    }
    currents[sink] = -(total - currents[sink]);
    return drop_between(block, std::move(currents), source, sink, control);
}

/// With w the total degree of each orbit and Z the inverse of K, it is the sum of w(i) Z(i,i), less
/// w'Zw / arcs in the grounded block. Times the determinant, each of the two is an integer.
Rational reciprocal_sum(const PlacedGraph& graph, const Block& block, Meter& meter) {
    const auto arcs = static_cast<std::int64_t>(graph.arcs());
    std::vector<Residue> degrees(rows_kept(block));
    for (std::size_t row = 0; row < degrees.size(); ++row) {
        degrees[row] = block.weights[row] * graph.degree(block.vertices[row]);
    }
    // No entry of Z times the determinant is above the product of the diagonal.
    const double bits = determinant_bits(block) + 2 * std::log2(static_cast<double>(arcs));
    const auto sums = from_residues(bits, meter.control(), [&](const Field& field) -> Residues {
        meter.advance(elimination_steps(block.size(), block.bandwidth));
        const BandFactor factor(block, field, meter.control());
        if (!factor.exists()) {
            return std::nullopt;
        }
        const auto weighted = [&](const std::vector<Residue>& vector) {
            ResidueSum sum = 0;
            for (std::size_t row = 0; row < degrees.size(); ++row) {
                sum += ResidueSum{degrees[row]} * vector[row];
            }
            return field.times(field.reduce(sum), factor.determinant());
        };
        std::vector<Residue> solved = degrees;
        factor.solve(solved);
        return std::vector{factor.determinant(), weighted(factor.inverse_diagonal(meter.control())),
                           block.sector == 0 ? weighted(solved) : 0};
    });
    return (Rational(sums[1]) - Rational(sums[2]) / arcs) / Rational(sums[0]);
}

std::optional<Rational> kemeny_by_blocks(const PlacedGraph& graph, const Control& control) {
    if (!Survey(graph).is_connected()) {
        return std::nullopt;
    }
    if (graph.size() == 1) {
        return Rational(0);
    }
    const std::vector<Block> blocks =
        split(graph, sectors_of(graph.group), MatrixKind::laplacian, control);
    Meter meter(control, "Kemeny's constant", all_eliminations_steps(blocks));
    std::vector<Rational> sums(blocks.size());
    for_blocks(blocks, indices_below(blocks.size()), control, [&](std::size_t index) {
        sums[index] = reciprocal_sum(graph, blocks[index], meter) * blocks[index].copies;
    });
    return std::accumulate(sums.begin(), sums.end(), Rational(0));
}

/// The x that is 0 at `sink` and in other components, and elsewhere has (L x)(v) = current(v).
/// With the degree as the current, that says that x(v) is 1 more than its mean over v's neighbours.
template <typename Current>
std::vector<Rational> plain_potentials(const Graph& graph, Vertex sink, const Current& current) {
    const auto size = static_cast<slong>(num_vertices(graph));
    const std::vector<std::size_t> labels = components(graph).labels;
    FlintMatrix matrix(graph, MatrixKind::laplacian, size);
    FlintValue<fmpz_mat_struct> currents(fmpz_mat_clear, fmpz_mat_init, size, 1);
    FlintValue<fmpz_mat_struct> solution(fmpz_mat_clear, fmpz_mat_init, size, 1);
    for (slong row = 0; row < size; ++row) {
        const auto vertex = static_cast<Vertex>(row);
        if (vertex != sink && labels[vertex] == labels[sink]) {
            fmpz_set_ui(fmpz_mat_entry(currents.get(), row, 0), current(vertex));
            continue;
        }
        for (slong column = 0; column < size; ++column) {
            fmpz_set_ui(fmpz_mat_entry(matrix.get(), row, column), column == row ? 1 : 0);
        }
    }
    FlintInteger bottom;
    fmpz_mat_solve(solution.get(), bottom.get(), matrix.get(), currents.get());
    std::vector<Rational> potentials(size);
    for (slong row = 0; row < size; ++row) {
        potentials[row] = Rational(from_flint(fmpz_mat_entry(solution.get(), row, 0))) /
                          Rational(from_flint(bottom.get()));
    }
    return potentials;
}

std::vector<Rational> plain_hitting_times(const Graph& graph, Vertex to) {
    return plain_potentials(graph, to, [&](Vertex vertex) { return out_degree(vertex, graph); });
}

std::optional<Rational> plain_potential(Potential kind, const Graph& graph, Vertex from,
                                        Vertex to) {
    const std::vector<std::size_t> labels = components(graph).labels;
    if (labels[from] != labels[to]) {
        return std::nullopt;
    }
    if (kind == Potential::resistance) {
        return plain_potentials(graph, to, [&](Vertex v) { return v == from ? 1 : 0; })[from];
    }
    if (out_degree(from, graph) == 0) {
        return std::nullopt;
    }
    const std::vector<Rational> times = plain_hitting_times(graph, to);
    Rational sum = 0;
    for (const Vertex next : boost::make_iterator_range(adjacent_vertices(from, graph))) {
        sum += 1 + times[next];
    }
    return sum / out_degree(from, graph);
}

std::optional<Rational> plain_kemeny(const Graph& graph, const Control& control) {
    if (components(graph).count != 1) {
        return std::nullopt;
    }
    Rational sum = 0;
    for (Vertex to = 1; to < num_vertices(graph); ++to) {
        control.report("Kemeny's constant", to, num_vertices(graph));
        sum += plain_hitting_times(graph, to)[0] * out_degree(to, graph) / (2 * num_edges(graph));
    }
    return sum;
}

std::optional<Rational> potential(Potential kind, const Board& board, const Piece& piece,
                                  Square from, Square to, const Control& control) {
    return control.method == Method::reference
               ? plain_potential(kind, knight_graph(board, piece, control), board.vertex(from),
                                 board.vertex(to))
               : potential_on_band(kind, PlacedGraph(board, piece, control),
                                   static_cast<int>(board.vertex(from)),
                                   static_cast<int>(board.vertex(to)), control);
}

}  // namespace

std::optional<Rational> hitting_time(const Board& board, const Piece& piece, Square from, Square to,
                                     const Control& control) {
    return potential(Potential::hitting_time, board, piece, from, to, control);
}

std::optional<Rational> resistance(const Board& board, const Piece& piece, Square from, Square to,
                                   const Control& control) {
    return potential(Potential::resistance, board, piece, from, to, control);
}

std::optional<Rational> kemeny(const Board& board, const Piece& piece, const Control& control) {
    return control.method == Method::reference
               ? plain_kemeny(knight_graph(board, piece, control), control)
               : kemeny_by_blocks(PlacedGraph(board, piece, control), control);
}

Cost potential_cost(const Outline& outline, Method method) {
    if (method == Method::reference) {
        // FLINT's solver lifts in the same way, after a dense factorisation.
        const Cost determinant = spanning_trees_cost(outline, method);
        return {2 * determinant.steps, determinant.bytes};
    }
    // No reflection halves this band. A digit takes two passes over it, and a division a row.
    const double width = std::min(outline.size, (outline.blocks > 1 ? 2 : 1) * outline.width);
    const double digits = 2 * prime_count(outline.size, outline.degree);
    const Cost graph = building_cost(outline);
    return {graph.steps + elimination_steps(outline.size, width) +
                digits * outline.size * (2 * width + 60),
            graph.bytes + 8 * outline.size * width};
}

// The definition solves a system for each square. The diagonal of the inverse takes twice the
// products of the factorisation.
Cost kemeny_cost(const Outline& outline, Method method) {
    const Cost one = method == Method::reference ? potential_cost(outline, method)
                                                 : spanning_trees_cost(outline, method);
    return {one.steps * (method == Method::reference ? outline.size : 3), one.bytes};
}

}  // namespace knightgraph::detail::spectral
