// Closed walks: the sum over squares v of <A^a v, A^b v>, where a + b is the length.
//
// The sum runs over a CutBoard, so that its cost does not grow with the board, and one square of
// each symmetry orbit is enough. For long walks it is cheaper to sum the powers of the
// characteristic polynomial's roots, exactly.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "knightgraph/algebra/recurrence.hpp"
#include "knightgraph/spectral/detail/block_costs.hpp"
#include "knightgraph/spectral/detail/spread.hpp"
#include "knightgraph/spectral/estimates.hpp"
#include "knightgraph/spectral/spectrum.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph {
namespace {

using namespace detail;
using namespace detail::spectral;

/// Walks of half the length number at most 2 to this power.
double half_bits(double degree, std::int64_t length) {
    return std::ceil(static_cast<double>(length) / 2) * std::log2(std::max(degree, 1.0));
}

/// Count holds the numbers of walks of half the length.
template <typename Count>
Integer closed_from(Spread<Count>& spread, int source, std::int64_t length,
                    const Control& control) {
    spread.start(source);
    spread.advance(length - length / 2, control);
    const std::vector<Count>& shorter = length % 2 == 0 ? spread.counts() : spread.counts_before();
    std::conditional_t<std::is_integral_v<Count>, __uint128_t, Integer> sum = 0;
    for (const auto vertex : spread.reached()) {
        sum += static_cast<decltype(sum)>(spread.counts()[vertex]) * shorter[vertex];
    }
    if constexpr (std::is_integral_v<Count>) {
        return (Integer(static_cast<std::uint64_t>(sum >> 64)) << 64) +
               static_cast<std::uint64_t>(sum);
    } else {
        return sum;
    }
}

template <typename Count>
Integer sum_over_sources(const PlacedGraph& graph, const std::vector<std::int64_t>& weights,
                         std::int64_t length, const Control& control) {
    std::vector<Spread<Count>> spreads(worker_count(control), Spread<Count>(graph));
    std::vector<Integer> sums(spreads.size());
    parallel_for(weights.size(), control, [&](std::size_t source, unsigned worker) {
        if (weights[source] != 0) {
            control.report("closed walks", source, weights.size());
            sums[worker] += weights[source] *
                            closed_from(spreads[worker], static_cast<int>(source), length, control);
        }
    });
    return std::accumulate(sums.begin(), sums.end(), Integer(0));
}

Integer by_spreading(const PlacedGraph& graph, std::vector<std::int64_t> weights,
                     std::int64_t length, const Control& control) {
    for (int vertex = 0; vertex < graph.size(); ++vertex) {
        int first = vertex;
        for (const Symmetry& symmetry : graph.group) {
            first = std::min(first, graph.image(symmetry, vertex));
        }
        const std::int64_t weight = std::exchange(weights[vertex], 0);
        weights[first] += weight;
    }
    return half_bits(static_cast<double>(graph.largest_degree()), length) < 63
               ? sum_over_sources<std::uint64_t>(graph, weights, length, control)
               : sum_over_sources<Integer>(graph, weights, length, control);
}

/// The sums of the powers of a factor's roots obey the recurrence whose polynomial it is.
Integer by_roots(const std::vector<Factor>& factors, std::int64_t length, const Control& control) {
    Integer total = 0;
    for (std::size_t index = 0; index < factors.size(); ++index) {
        control.report("closed walks", index, factors.size());
        const std::vector<Integer>& coefficients = factors[index].coefficients;
        const algebra::Polynomial factor(
            std::vector<Rational>(coefficients.begin(), coefficients.end()));
        const algebra::Recurrence recurrence{{coefficients.rbegin(), coefficients.rend()}};
        total += factors[index].multiplicity *
                 numerator(recurrence.term(factor.root_power_sums(), length, control));
    }
    return total;
}

Integer plain_closed_walks(const Graph& graph, std::int64_t length, const Control& control) {
    const std::size_t size = num_vertices(graph);
    Integer trace = 0;
    std::vector<Integer> counts(size);
    std::vector<Integer> next(size);
    for (Vertex source = 0; source < size; ++source) {
        std::ranges::fill(counts, 0);
        counts[source] = 1;
        for (std::int64_t move = 0; move < length; ++move) {
            control.report("closed walks", source, size);
            for (Vertex vertex = 0; vertex < size; ++vertex) {
                next[vertex] = 0;
                for (const Vertex to :
                     boost::make_iterator_range(adjacent_vertices(vertex, graph))) {
                    next[vertex] += counts[to];
                }
            }
            counts.swap(next);
        }
        trace += counts[source];
    }
    return trace;
}

struct Choice {
    Cost cost;
    bool by_roots = false;
};

/// `sample` is the shape that spreading would run on, and `near` the squares that a walk can reach.
Choice choose(const Outline& whole, const Outline& sample, double near, std::int64_t length,
              Method method) {
    const auto moves = static_cast<double>(length);
    const double words = half_bits(whole.degree, length) / 63;
    const double arcs = whole.degree + 1;
    if (method == Method::reference) {
        return {{1e3 + whole.size * whole.size * (moves + 1) * arcs * (8 + words),
                 whole.size * (100 + 44 * arcs + 32 * words)}};
    }
    const Cost graph = building_cost(sample);
    const double sources = sample.has_waves ? 1 : sample.block_size;
    const double each = std::min({near, sample.size, std::exp2(half_bits(whole.degree, length))}) *
                        (moves / 4 + 1) * arcs;
    // A sum takes a step in one word, and otherwise ten and half a step a word.
    const Cost spreading{graph.steps + sources * each * (words < 1 ? 1 : 10 + words / 2),
                         graph.bytes + sample.size * 32 * words};
    Cost roots = charpoly_cost(whole, method);
    // The remainder of x^length has a large integer a root. Its last squaring takes about 100 steps
    // a byte, and its reduction a step a byte for each root.
    const double bytes = 16 * words * whole.block_size;
    roots.steps +=
        bytes < max_number_bytes ? whole.blocks * bytes * (100 + whole.block_size) : HUGE_VAL;
    roots.bytes += 20 * bytes;
    return roots.steps < spreading.steps ? Choice{roots, true} : Choice{spreading};
}

Choice choose(const Board& board, const Piece& piece, std::int64_t length, Method method) {
    const double span = board.is_lattice() && !piece.is_rider()
                            ? static_cast<double>(length) * static_cast<double>(piece.reach()) + 1
                            : HUGE_VAL;
    const double near = std::min(span, static_cast<double>(board.rows())) *
                        std::min(span, static_cast<double>(board.columns()));
    const Outline whole = outline_of(board, piece);
    const CutBoard cut(board, piece, length);
    const Outline sample = cut.is_cut() ? outline_of(cut.board(), piece) : whole;
    return choose(whole, sample, near, length, method);
}

void require_length(std::int64_t length) {
    if (length < 0) {
        throw InputError(fmt::format("a walk cannot have {} moves; give 0 or more", length));
    }
}

std::string work_name(std::int64_t length, std::string_view subject) {
    return fmt::format("the count of closed walks of {} moves on {}", length, subject);
}

}  // namespace

Cost detail::spectral::closed_walks_cost(const Board& board, const Piece& piece,
                                         std::int64_t length, Method method) {
    return choose(board, piece, length, method).cost;
}

Integer closed_walks(const Board& board, const Piece& piece, std::int64_t length,
                     const Control& control) {
    require_length(length);
    const Choice choice = choose(board, piece, length, control.method);
    require(choice.cost, work_name(length, board.name()));
    if (control.method == Method::reference) {
        return plain_closed_walks(knight_graph(board, piece, control), length, control);
    }
    if (choice.by_roots) {
        return by_roots(characteristic_polynomial(board, piece, MatrixKind::adjacency, control),
                        length, control);
    }
    const CutBoard cut(board, piece, length);
    const PlacedGraph graph(cut.board(), piece, control);
    return by_spreading(graph, cut.weights(graph.squares), length, control);
}

Integer closed_walks(const Graph& graph, std::int64_t length, const Control& control) {
    require_length(length);
    const Outline outline = outline_of(graph);

    const Choice choice = choose(outline, outline, outline.size, length, control.method);
    require(choice.cost, work_name(length, outline.name));
    if (control.method == Method::reference) {
        return plain_closed_walks(graph, length, control);
    }
    if (choice.by_roots) {
        return by_roots(characteristic_polynomial(graph, MatrixKind::adjacency, control), length,
                        control);
    }
    return by_spreading(PlacedGraph(graph), std::vector<std::int64_t>(num_vertices(graph), 1),
                        length, control);
}

}  // namespace knightgraph
