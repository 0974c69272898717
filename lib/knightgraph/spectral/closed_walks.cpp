// Closed walks: the sum over squares v of <A^a v, A^b v>, where a + b is the length.
//
// A short walk sees only the squares near its start. So a board without holes is cut down to one
// whose middle row and column stand for all those that are far from the edges, and the cost does
// not grow with the board. One square of each symmetry orbit is enough. For long walks it is
// cheaper to sum the powers of the characteristic polynomial's roots, exactly.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "knightgraph/algebra/recurrence.hpp"
#include "knightgraph/spectral/detail/placed_graph.hpp"
#include "knightgraph/spectral/estimates.hpp"
#include "knightgraph/spectral/spectrum.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph {
namespace {

using namespace detail;
using namespace detail::spectral;

/// One side of a board, cut down.
class Side {
public:
    Side(std::int64_t full, bool wraps, bool can_cut, const Piece& piece, std::int64_t length)
        : full_(full), kept_(full), uniform_(wraps && can_cut) {
        // No closed walk spans this many lines or winds round them, and no two moves coincide.
        const std::int64_t moves = std::max<std::int64_t>(length, 2);
        if (can_cut && moves <= (full - 1) / piece.reach()) {
            kept_ = moves * piece.reach() + 1;
        }
    }

    std::int64_t kept() const { return kept_; }
    /// How many lines of the full board this one stands for.
    std::int64_t weight(std::int64_t line) const {
        if (uniform_) {
            return line == 0 ? full_ : 0;
        }
        return line == kept_ / 2 ? full_ - kept_ + 1 : 1;
    }

private:
    std::int64_t full_;
    std::int64_t kept_;
    bool uniform_;
};

bool can_cut(const Board& board, const Piece& piece) {
    return board.is_lattice() && !board.has_holes() && !piece.is_rider();
}

struct Sample {
    Sample(const Board& full, const Piece& piece, std::int64_t length)
        : across(full.columns(), full.repeats_x(), can_cut(full, piece), piece, length),
          down(full.rows(), full.repeats_y(), can_cut(full, piece), piece, length),
          board(can_cut(full, piece) ? Board(down.kept(), across.kept(), full.wrap()) : full) {}

    Side across;
    Side down;
    Board board;
};

/// The numbers of walks from one square, as they spread. Count holds those of half the length.
template <typename Count>
class Spread {
public:
    explicit Spread(const PlacedGraph& graph) : graph_(graph) {}

    Integer closed(int source, std::int64_t length, const Control& control) {
        now_.counts.resize(graph_.size());
        next_.counts.resize(graph_.size());
        now_.clear();
        now_.counts[source] = 1;
        now_.reached.push_back(source);
        for (std::int64_t move = 0; move < length / 2 && !now_.reached.empty(); ++move) {
            control.check();
            step();
            std::swap(now_, next_);
        }
        if (length % 2 != 0) {
            step();
        }
        const Layer& other = length % 2 != 0 ? next_ : now_;
        std::conditional_t<std::is_integral_v<Count>, __uint128_t, Integer> sum = 0;
        for (const int vertex : now_.reached) {
            sum += static_cast<decltype(sum)>(now_.counts[vertex]) * other.counts[vertex];
        }
        if constexpr (std::is_integral_v<Count>) {
            return (Integer(static_cast<std::uint64_t>(sum >> 64)) << 64) +
                   static_cast<std::uint64_t>(sum);
        } else {
            return sum;
        }
    }

private:
    struct Layer {
        std::vector<Count> counts;
        std::vector<int> reached;

        void clear() {
            for (const int vertex : reached) {
                counts[vertex] = 0U;
            }
            reached.clear();
        }
    };

    void step() {
        next_.clear();
        for (const int from : now_.reached) {
            for (const auto to : graph_.neighbours(from)) {
                if (next_.counts[to] == 0U) {
                    next_.reached.push_back(static_cast<int>(to));
                }
                next_.counts[to] += now_.counts[from];
            }
        }
    }

    const PlacedGraph& graph_;
    Layer now_;
    Layer next_;
};

/// Walks of half the length number at most 2 to this power.
double half_bits(double degree, std::int64_t length) {
    return std::ceil(static_cast<double>(length) / 2) * std::log2(std::max(degree, 1.0));
}

template <typename Count>
Integer sum_over_sources(const PlacedGraph& graph, const std::vector<std::int64_t>& weights,
                         std::int64_t length, const Control& control) {
    std::vector<Spread<Count>> spreads(worker_count(control), Spread<Count>(graph));
    std::vector<Integer> sums(spreads.size());
    parallel_for(weights.size(), control, [&](std::size_t source, unsigned worker) {
        if (weights[source] != 0) {
            control.report("closed walks", source, weights.size());
            sums[worker] +=
                weights[source] * spreads[worker].closed(static_cast<int>(source), length, control);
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
    const Cost spreading{graph.steps + sources * each * (words < 1 ? 1 : 10 + words / 2),
                         graph.bytes + sample.size * 32 * words};
    Cost roots = charpoly_cost(whole, method);
    // GMP holds no number of more than 2^31 words, which 2^33 bytes are well short of.
    const double bytes = 16 * words * whole.block_size;
    roots.steps += bytes < 0x1p33 ? whole.blocks * bytes * (100 + whole.block_size) : HUGE_VAL;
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
    const Outline sample =
        can_cut(board, piece) ? outline_of(Sample(board, piece, length).board, piece) : whole;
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
    const Sample sample(board, piece, length);
    const PlacedGraph graph(sample.board, piece, control);
    std::vector<std::int64_t> weights(graph.size());
    std::ranges::transform(graph.squares, weights.begin(), [&](Square square) {
        return sample.across.weight(square.x) * sample.down.weight(square.y);
    });
    return by_spreading(graph, std::move(weights), length, control);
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
