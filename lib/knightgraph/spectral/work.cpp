#include "knightgraph/spectral/work.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/spectral/detail/libraries.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail::spectral {
namespace {

double cube(double x) { return x * x * x; }

double polynomial_run_steps(double size, double width, double degree) {
    return (500 + 8 * size / std::max(width, 1.0)) * size * 0.7 * degree;
}

double inverse_run_steps(double size, double width) { return 40 * size * (2 * width + 50); }

double inverse_setup_steps(double size, double width) {
    return 30 * size * (width * width / 2 + 20);
}

/// Building the blocks, and then `each` on every one, with two under way at a time.
Work on_blocks(const Shape& shape, const Work& each) {
    const Work network = network_work(shape);
    return {network.steps + shape.blocks * each.steps,
            network.bytes + std::min(shape.blocks, 2.0) * each.bytes};
}

/// FLINT on the whole matrix.
Work plain_exact_work(const Shape& shape, double steps_an_entry, double bytes_an_entry) {
    const double entries = shape.size * shape.size;
    return {2e4 + entries * steps_an_entry, entries * bytes_an_entry};
}

}  // namespace

void require(const Work& work, std::string_view name) {
    require_memory(work.bytes, name);
    require_time(work.steps, name);
}

double reduction_steps(double size, double width) { return size * size * (width + 16) / 3; }

double bisection_steps(double size, double count) { return 12 * size * count; }

bool keeps_reflections(double size, double width) { return width * width > size / 14 + 60; }

double refinement_steps(double size, double width) {
    return size * (60 + std::min(width * width, size / 14 + 60));
}

Work band_work(double size, double width, bool bipartite) {
    const double needed = bipartite ? size / 2 : size;
    return {5000 + reduction_steps(needed, width) + bisection_steps(size, needed) +
                needed / 8 * refinement_steps(size, width),
            size * (80 * width + 1500) + (keeps_reflections(size, width) ? 5 * size * needed : 0)};
}

Work dense_work(double size) { return {1000 + size * size * (size + 100), 32 * size * size}; }

bool prefers_inverse(double size, double width) {
    return inverse_setup_steps(size, width) + 2 * inverse_run_steps(size, width) <
           2 * polynomial_run_steps(size, width, 8);
}

Work descent_work(double size, double width, double degree, double pairs) {
    const double deflation = 100 * size * pairs * pairs;
    const double bytes = size * (8 * (pairs + 2 * krylov_size) + 16 * degree);
    if (prefers_inverse(size, width)) {
        return {
            inverse_setup_steps(size, width) + pairs * inverse_run_steps(size, width) + deflation,
            bytes + 24 * size * width};
    }
    return {pairs * polynomial_run_steps(size, width, degree) + deflation, bytes};
}

double elimination_steps(double size, double width) {
    return size * (200 + width * (10 + width / 2));
}

double recurrence_steps(double size, double degree) {
    return size * size * (10 + degree + std::sqrt(size) / 4);
}

double prime_count(double size, double degree) { return 1 + size * std::log2(degree + 1) / 50; }

Shape shape_of(const Board& board, const Piece& piece) {
    const std::vector<Square> moves = distinct_moves(board, piece);
    const std::vector<Symmetry> group = symmetries(board);
    double reach = 0;
    for (const Square move : moves) {
        reach = std::max(reach, static_cast<double>(std::max(std::abs(move.x), std::abs(move.y))));
    }
    Shape shape;
    shape.name = board.name();
    shape.size = static_cast<double>(board.size());
    shape.cells = static_cast<double>(board.area());
    shape.degree = static_cast<double>(moves.size());
    shape.is_full_torus = board.wrap() == Wrap::torus && !board.has_holes();
    const auto order = static_cast<double>(std::min<std::size_t>(group.size(), 4));
    shape.blocks = group.size() == 8 ? 2 : order;
    shape.block_size = std::ceil(shape.size / order);
    // Reflections halve the band, and a wrap that they do not fold doubles it.
    const double fold = order == 4 ? 0.5 : board.wrap() == Wrap::none ? 1 : 2;
    const auto narrow = static_cast<double>(std::min(board.rows(), board.columns()));
    shape.width = std::min(reach * (narrow * fold + 1), shape.block_size);
    shape.length = static_cast<double>(std::max(board.rows(), board.columns()));
    if (moves.empty()) {
        shape.blocks = shape.size;
        shape.block_size = 1;
    }
    return shape;
}

Shape shape_of(const Box& box, const Piece& piece) {
    Shape shape;
    shape.name = fmt::format("{}x{}x{}", box.layers, box.rows, box.columns);
    shape.size = shape.cells = shape.block_size = static_cast<double>(box.layers) *
                                                  static_cast<double>(box.rows) *
                                                  static_cast<double>(box.columns);
    shape.degree = 3 * static_cast<double>(piece.moves().size());
    shape.length = static_cast<double>(std::max({box.layers, box.rows, box.columns}));
    shape.width = shape.size * std::min(static_cast<double>(piece.reach()) / shape.length, 1.0);
    return shape;
}

Shape shape_of(const Graph& graph) {
    const GraphOrigin& made = origin(graph);
    const std::int64_t layers = std::max<std::int64_t>(made.layers, 1);
    Shape shape =
        shape_of(Box{layers, made.board.rows() / layers, made.board.columns()}, made.piece);
    shape.name = "this graph";
    shape.size = shape.block_size = static_cast<double>(num_vertices(graph));
    shape.degree = 0;
    for (Vertex vertex = 0; vertex < num_vertices(graph); ++vertex) {
        shape.degree = std::max(shape.degree, static_cast<double>(out_degree(vertex, graph)));
    }
    return shape;
}

Work network_work(const Shape& shape) {
    // Where there are few moves, most squares may be blocks of their own.
    const double bytes = shape.degree < 8 ? 600 : 150 + 24 * shape.degree;
    return {2e4 + shape.cells + shape.size * (200 + 30 * shape.degree), shape.size * bytes};
}

Work spectrum_work(const Shape& shape, const SpectrumOptions& options, bool with_vectors,
                   Method method) {
    const auto asked = static_cast<double>(std::max(options.top, options.bottom));
    const double count = asked > 0 ? std::min(asked, shape.size) : shape.size;
    if (method == Method::automatic && shape.is_full_torus && !with_vectors) {
        const double waves = shape.size / 4 + shape.length;
        return {1e4 + waves * (10 * shape.degree + (asked > 0 ? 0 : 200)),
                100 * std::min(count, waves) + 16 * shape.length};
    }
    Work work = with_vectors ? dense_work(shape.block_size)
                             : band_work(shape.block_size, shape.width, false);
    if (asked > 0) {
        const Work descent =
            descent_work(shape.block_size, shape.width, shape.degree, count / shape.blocks + 1);
        work = descent.steps < work.steps ? descent : work;
    }
    work = method == Method::reference ? dense_work(shape.size) : on_blocks(shape, work);
    if (with_vectors) {
        work.bytes += 12 * count * shape.cells;
    }
    return work;
}

Work charpoly_work(const Shape& shape, Method method) {
    if (method == Method::reference) {
        return plain_exact_work(shape, shape.size * (prime_count(shape.size, shape.size) + 10), 64);
    }
    const double size = shape.block_size;
    const double primes = prime_count(size, shape.degree);
    const double factoring = 1e4 + 1000 * size * size + 2 * cube(size);
    return on_blocks(
        shape, {primes * recurrence_steps(size, shape.degree) + factoring, 100 * size * size});
}

Work nullity_work(const Shape& shape, Method method) {
    if (method == Method::reference) {
        return plain_exact_work(shape, shape.size * prime_count(shape.size, shape.degree), 100);
    }
    const double size = shape.block_size;
    return on_blocks(shape,
                     {prime_count(size, shape.degree) / 2 * elimination_steps(size, shape.width),
                      size * (16 * shape.width + 100)});
}

Work spanning_trees_work(const Shape& shape, Method method) {
    if (method == Method::reference) {
        return plain_exact_work(shape, 100 + 2 * shape.size, 64);
    }
    const double size = shape.block_size;
    return on_blocks(shape, {prime_count(size, shape.degree) * elimination_steps(size, shape.width),
                             8 * shape.width * shape.width});
}

}  // namespace knightgraph::detail::spectral
