// The numbers here are fitted as those of block_costs.hpp are.
#include "knightgraph/spectral/estimates.hpp"

#include <algorithm>
#include <cmath>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/spectral/detail/block_costs.hpp"
#include "knightgraph/spectral/detail/placed_graph.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail::spectral {
namespace {

/// What any call spends on its threads and small allocations.
constexpr double call_steps = 2e4;

/// Building the blocks, and then `each` on every one, with two under way at a time.
Cost on_blocks(const Outline& outline, const Cost& each) {
    const Cost graph = building_cost(outline);
    return {graph.steps + outline.blocks * each.steps,
            graph.bytes + std::min(outline.blocks, 2.0) * each.bytes};
}

/// FLINT on the whole matrix, which takes a cubic number of steps for each prime.
Cost plain_exact_cost(const Outline& outline, double steps_an_entry, double bytes_an_entry) {
    const double entries = outline.size * outline.size;
    return {call_steps + entries * steps_an_entry, entries * bytes_an_entry};
}

}  // namespace

void require(const Cost& cost, std::string_view name) {
    require_memory(cost.bytes, name);
    require_time(cost.steps, name);
}

Outline outline_of(const Board& board, const Piece& piece) {
    const std::vector<Symmetry> group = symmetries(board, piece);
    const auto has = [&](Symmetry one) { return std::ranges::find(group, one) != group.end(); };
    const bool has_mirrors = has({.flip_x = true}) && has({.flip_y = true});
    const bool only_turns = !has_mirrors && has({.flip_x = true, .transpose = true});
    const double order = only_turns ? 2 : std::min(static_cast<double>(group.size()), 4.0);
    Outline outline{.name = board.name(),
                    .size = static_cast<double>(board.size()),
                    .cells = static_cast<double>(board.area()),
                    .degree = most_moves(board, piece),
                    .blocks = group.size() == 8 ? 2 : order,
                    .length = static_cast<double>(
                        std::max({board.layers(), board.layer_rows(), board.columns()}))};
    outline.has_waves = has_mirrors && board.is_lattice() && board.repeats_y() &&
                        board.repeats_x() && !board.has_holes();
    outline.block_size = std::ceil(outline.size / order);
    double reach = piece.is_rider() ? outline.length : static_cast<double>(piece.reach());
    if (board.is_lattice() && !piece.is_rider()) {
        const std::vector<Square> moves = distinct_moves(board, piece);
        outline.degree = static_cast<double>(moves.size());
        reach = 0;
        for (const Square move : moves) {
            reach = std::max<double>(reach, std::max(std::abs(move.x), std::abs(move.y)));
        }
    }
    // Reflections halve the band, and a wrap that they do not fold doubles it.
    const double fold = has_mirrors ? 0.5 : board.wrap() == Wrap::none ? 1 : 2;
    const double across = outline.cells / outline.length;
    outline.width = std::min(reach * (across * fold + 1), outline.block_size);
    if (outline.degree == 0) {
        outline.blocks = outline.size;
        outline.block_size = 1;
    }
    return outline;
}

Outline outline_of(const Graph& graph) {
    const CompactGraph compact(graph);
    return {.name = "this graph",
            .size = static_cast<double>(compact.size()),
            .cells = static_cast<double>(origin(graph).board.area()),
            .degree = static_cast<double>(compact.largest_degree()),
            .block_size = static_cast<double>(compact.size()),
            .width = static_cast<double>(Survey(compact).bandwidth)};
}

// The lists of neighbours are copied into each sector, and then into its blocks. Where there are
// fewer moves than the knight's, most squares may be blocks of their own, of 600 bytes.
Cost building_cost(const Outline& outline) {
    const double bytes = outline.degree < 8 ? 600 : 150 + 24 * outline.degree;
    return {call_steps + outline.cells + outline.size * (200 + 30 * outline.degree),
            outline.size * bytes};
}

Cost spectrum_cost(const Outline& outline, const SpectrumOptions& options, bool with_vectors,
                   Method method) {
    const auto asked = static_cast<double>(std::max(options.top, options.bottom));
    const double count = asked > 0 ? std::min(asked, outline.size) : outline.size;
    if (method == Method::automatic && outline.has_waves && !with_vectors) {
        // A cosine for each move of each wave, and a sort if all of them are kept.
        const double waves = outline.size / 4 + outline.length;
        return {call_steps + waves * (10 * outline.degree + (asked > 0 ? 0 : 200)),
                100 * std::min(count, waves) + 16 * outline.length};
    }
    Cost cost = with_vectors ? dense_cost(outline.block_size)
                             : band_cost(outline.block_size, outline.width, false);
    if (asked > 0) {
        const Cost descent = descent_cost(outline.block_size, outline.width, outline.degree,
                                          count / outline.blocks + 1);
        cost = descent.steps < cost.steps ? descent : cost;
    }
    cost = method == Method::reference ? dense_cost(outline.size) : on_blocks(outline, cost);
    if (with_vectors) {
        cost.bytes += 12 * count * outline.cells;  // a double a cell, and half again in blocks
    }
    return cost;
}

Cost charpoly_cost(const Outline& outline, Method method) {
    if (method == Method::reference) {
        return plain_exact_cost(outline,
                                outline.size * (prime_count(outline.size, outline.size) + 10), 64);
    }
    const double size = outline.block_size;
    const double primes = prime_count(size, outline.degree);
    const double factoring = call_steps + size * size * (1000 + 2 * size);
    return on_blocks(
        outline, {primes * recurrence_steps(size, outline.degree) + factoring, 100 * size * size});
}

Cost nullity_cost(const Outline& outline, Method method) {
    if (method == Method::reference) {
        return plain_exact_cost(outline, outline.size * prime_count(outline.size, outline.degree),
                                100);
    }
    const double size = outline.block_size;
    return on_blocks(
        outline, {prime_count(size, outline.degree) / 2 * elimination_steps(size, outline.width),
                  size * (16 * outline.width + 100)});
}

Cost spanning_trees_cost(const Outline& outline, Method method) {
    if (method == Method::reference) {
        return plain_exact_cost(outline, 100 + 2 * outline.size, 64);
    }
    const double size = outline.block_size;
    return on_blocks(outline,
                     {prime_count(size, outline.degree) * elimination_steps(size, outline.width),
                      8 * size * outline.width});
}

}  // namespace knightgraph::detail::spectral
