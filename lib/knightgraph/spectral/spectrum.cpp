// Eigenvalues and eigenvectors: checks the request, splits the matrix, and puts the blocks'
// eigenvectors back on the board. The smallest eigenvalues are the largest of the negated matrix.
#include "knightgraph/spectral/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "knightgraph/spectral/accuracy.hpp"
#include "knightgraph/spectral/detail/eigenvalues.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

using namespace detail;
using namespace detail::spectral;

struct Solution {
    PlacedGraph graph;
    std::vector<Sector> sectors;
    std::vector<Block> blocks;
    std::vector<Modes> modes;
    Levels levels;
    bool negated = false;
};

/// Refuses what cannot be done, and returns the name of the work.
std::string admit_spectrum(const Outline& outline, const SpectrumOptions& options,
                           bool with_vectors, const Control& control) {
    if (options.top < 0 || options.bottom < 0) {
        throw InputError("a count of eigenvalues cannot be negative; give 1 or more, or 0 for all");
    }
    if (options.top > 0 && options.bottom > 0) {
        throw InputError("top and bottom cannot be combined; ask for one end of the spectrum");
    }
    std::string name = (with_vectors ? "the eigenbasis of " : "the spectrum of ") + outline.name;
    require(spectrum_cost(outline, options, with_vectors, control.method), name);
    return name;
}

Bounds bounds_of(MatrixKind matrix, double degree) {
    return matrix == MatrixKind::adjacency
               ? Bounds{-degree, degree}
               : Bounds{0, matrix == MatrixKind::laplacian ? 2 * degree : 2};
}

Request make_request(const PlacedGraph& graph, const SpectrumOptions& options, bool with_vectors,
                     std::string_view name) {
    const Bounds bounds = bounds_of(options.matrix, static_cast<double>(graph.largest_degree()));
    const std::int64_t count = std::max(options.top, options.bottom);
    return {options.bottom > 0 ? Bounds{-bounds.high, -bounds.low} : bounds,
            count < graph.size() ? count : 0, with_vectors, false, name};
}

Solution solve(PlacedGraph graph, const SpectrumOptions& options, bool with_vectors,
               std::string_view name, const Control& control) {
    Request request = make_request(graph, options, with_vectors, name);
    Solution solution;
    solution.sectors = sectors_of(graph.group);
    // The largest eigenvalue of a connected graph is simple, and its vector is positive (Perron and
    // Frobenius), so every symmetry keeps it.
    if (options.matrix == MatrixKind::adjacency && options.top == 1 &&
        Survey(graph).is_connected()) {
        solution.sectors.resize(1);
        request.top_is_simple = true;
    }
    solution.blocks = split(graph, solution.sectors, options.matrix, control);
    solution.negated = options.bottom > 0;
    if (solution.negated) {
        for (Block& block : solution.blocks) {
            for (Entry& entry : block.matrix.items) {
                entry.value = -entry.value;
            }
        }
    }
    solution.modes = solve_blocks(solution.blocks, request, control);
    solution.levels = gather(solution.blocks, solution.modes, request);
    solution.graph = std::move(graph);
    return solution;
}

Solution solve_plainly(const Graph& graph, const SpectrumOptions& options, const Control& control) {
    control.report("eigenvalues", 0, 0);
    Solution solution;
    solution.graph = PlacedGraph(graph);
    solution.sectors = sectors_of(solution.graph.group);
    solution.negated = options.bottom > 0;
    if (solution.graph.size() > 0) {
        solution.blocks.push_back(whole_block(solution.graph, options.matrix));
        solution.modes.push_back(
            dense_modes(solution.blocks[0], dense_matrix(graph, options.matrix)));
        for (double& value : solution.modes[0].values) {
            value = solution.negated ? -value : value;
        }
    }
    solution.levels =
        gather(solution.blocks, solution.modes, make_request(solution.graph, options, true, ""));
    return solution;
}

Solution solve(const Graph& graph, const SpectrumOptions& options, bool with_vectors,
               const Control& control) {
    const std::string name = admit_spectrum(outline_of(graph), options, with_vectors, control);
    return control.method == Method::reference
               ? solve_plainly(graph, options, control)
               : solve(PlacedGraph(graph), options, with_vectors, name, control);
}

Solution solve(const Board& board, const Piece& piece, const SpectrumOptions& options,
               bool with_vectors, const Control& control) {
    const std::string name =
        admit_spectrum(outline_of(board, piece), options, with_vectors, control);
    return control.method == Method::reference
               ? solve_plainly(knight_graph(board, piece, control), options, control)
               : solve(PlacedGraph(board, piece, control), options, with_vectors, name, control);
}

std::vector<Eigenvalue> values_of(const Solution& solution) {
    std::vector<Eigenvalue> values = solution.levels.distinct;
    if (solution.negated) {
        std::ranges::reverse(values);
        for (Eigenvalue& eigenvalue : values) {
            eigenvalue.value = 0 - eigenvalue.value;  // never -0
        }
    }
    return values;
}

/// Drops the digits of a tiny value that even its refinement does not fix.
std::vector<Eigenvalue> rounded(std::vector<Eigenvalue> values) {
    constexpr double last_decimal = 1e17;
    constexpr double least_with_twelve_digits = 1e-6;
    for (Eigenvalue& eigenvalue : values) {
        if (std::abs(eigenvalue.value) < least_with_twelve_digits) {
            eigenvalue.value = std::round(eigenvalue.value * last_decimal) / last_decimal;
        }
    }
    return values;
}

/// A matrix of the board's shape, with 0 at each square and NaN elsewhere.
Eigen::MatrixXd blank_board(const PlacedGraph& graph) {
    Eigen::MatrixXd blank = Eigen::MatrixXd::Constant(graph.board.rows(), graph.board.columns(),
                                                      std::numeric_limits<double>::quiet_NaN());
    for (const Square square : graph.squares) {
        if (!graph.board.contains(square) || blank(square.y, square.x) == 0) {
            throw InputError(
                "the graph's vertices are not distinct squares of its board; make it "
                "with knight_graph");
        }
        blank(square.y, square.x) = 0;
    }
    return blank;
}

/// Spreads a mode over its orbits, and moves the result by `then`.
Eigen::MatrixXd lift(const Solution& solution, const Mode& mode, const Symmetry& then,
                     Eigen::MatrixXd entries) {
    const PlacedGraph& graph = solution.graph;
    const Block& block = solution.blocks[mode.block];
    const Sector& sector = solution.sectors[block.sector];
    for (int row = 0; row < block.size(); ++row) {
        const Square first = graph.squares[block.vertices[row]];
        const auto fixing = std::ranges::count_if(sector.elements, [&](const Symmetry& element) {
            return element.apply(graph.board, first) == first;
        });
        const double entry =
            solution.modes[mode.block].vectors[mode.index][row] *
            std::sqrt(static_cast<double>(fixing) / static_cast<double>(sector.elements.size()));
        for (std::size_t index = 0; index < sector.elements.size(); ++index) {
            const Square square =
                then.apply(graph.board, sector.elements[index].apply(graph.board, first));
            entries(square.y, square.x) = sector.signs[index] * entry;
        }
    }
    constexpr double nearly_zero = 1e-9;
    const auto leading = std::ranges::find_if(graph.squares, [&](Square square) {
        return std::abs(entries(square.y, square.x)) > nearly_zero;
    });
    const double sign = entries(leading->y, leading->x) < 0 ? -1 : 1;
    for (const Square square : graph.squares) {
        entries(square.y, square.x) = sign * entries(square.y, square.x) + 0.0;  // never -0
    }
    return entries;
}

std::vector<Eigenvector> vectors_of(const Solution& solution, const Control& control) {
    // Only now is it known how often the last eigenvalue repeats.
    const std::int64_t count = solution.levels.count;
    require_memory(
        8 * static_cast<double>(count) * static_cast<double>(solution.graph.board.area()),
        "the eigenbasis of " + solution.graph.board.name());
    const Eigen::MatrixXd blank = blank_board(solution.graph);
    std::vector<Eigenvector> vectors;
    vectors.reserve(count);
    for (const Mode& mode : solution.levels.modes) {
        control.report("eigenvectors", vectors.size(), count);
        vectors.push_back({0, lift(solution, mode, Symmetry{}, blank)});
        if (const auto partner = solution.sectors[solution.blocks[mode.block].sector].partner) {
            vectors.push_back({0, lift(solution, mode, *partner, blank)});
        }
    }
    if (solution.negated) {
        std::ranges::reverse(vectors);
    }
    auto next = vectors.begin();
    for (const Eigenvalue& eigenvalue : rounded(values_of(solution))) {
        for (std::int64_t copy = 0; copy < eigenvalue.multiplicity; ++copy) {
            (next++)->value = eigenvalue.value;
        }
    }
    return vectors;
}

}  // namespace

double detail::spectral::twelfth_digit(double value) {
    return std::pow(10.0, std::floor(std::log10(std::abs(value))) - 11);
}

// Values within the tolerance were merged, and those within the margin of 0 were made 0.
double detail::spectral::eigenvalue_error(double value, MatrixKind matrix, double degree) {
    const Bounds bounds = bounds_of(matrix, degree);
    return value == 0
               ? bounds.margin()
               : std::min(twelfth_digit(value) + 2 * bounds.tolerance(), std::abs(value) / 2);
}

std::vector<Eigenvalue> detail::spectral::unrounded_spectrum(const Board& board, const Piece& piece,
                                                             const SpectrumOptions& options,
                                                             const Control& control) {
    if (control.method == Method::automatic && outline_of(board, piece).has_waves) {
        admit_spectrum(outline_of(board, piece), options, false, control);
        return torus_spectrum(board, piece, options, control);
    }
    return values_of(solve(board, piece, options, false, control));
}

std::vector<Eigenvalue> spectrum(const Board& board, const Piece& piece,
                                 const SpectrumOptions& options, const Control& control) {
    return rounded(unrounded_spectrum(board, piece, options, control));
}

std::vector<Eigenvalue> spectrum(const Graph& graph, const SpectrumOptions& options,
                                 const Control& control) {
    return rounded(values_of(solve(graph, options, false, control)));
}

std::vector<Eigenvector> eigenvectors(const Board& board, const Piece& piece,
                                      const SpectrumOptions& options, const Control& control) {
    return vectors_of(solve(board, piece, options, true, control), control);
}

std::vector<Eigenvector> eigenvectors(const Graph& graph, const SpectrumOptions& options,
                                      const Control& control) {
    return vectors_of(solve(graph, options, true, control), control);
}

}  // namespace knightgraph
