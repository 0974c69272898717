// Independent sets: the plain enumeration, and the choice among the quicker methods.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/invariant/detail/placement_series.hpp"
#include "knightgraph/invariant/placement_methods.hpp"
#include "knightgraph/invariant/placements.hpp"
#include "knightgraph/invariant/structure_methods.hpp"
#include "knightgraph/invariant/sweep.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

class SetLister {
public:
    SetLister(const Graph& graph, const Control& control)
        : graph_(graph), control_(control), attackers_(boost::num_vertices(graph)) {}

    /// The ways to add `wanted` vertices, or any number of them, from `first` on.
    std::uint64_t count(Vertex first, std::optional<std::int64_t> wanted) {
        if (wanted == 0) {
            return 1;
        }
        std::uint64_t sets = wanted ? 0 : 1;
        for (Vertex vertex = first; vertex < attackers_.size(); ++vertex) {
            if (++tries_ % 0x100000 == 0) {
                control_.check();
            }
            if (attackers_[vertex] == 0) {
                attack(vertex, 1);
                sets += count(vertex + 1, wanted ? std::optional(*wanted - 1) : wanted);
                attack(vertex, -1);
            }
        }
        return sets;
    }

private:
    void attack(Vertex vertex, int change) {
        for (const Vertex next : detail::neighbours_of(vertex, graph_)) {
            attackers_[next] += change;
        }
    }

    const Graph& graph_;
    const Control& control_;
    std::vector<int> attackers_;
    std::uint64_t tries_ = 0;
};

bool can_hold(std::int64_t squares, std::int64_t pieces) {
    return pieces >= 0 && pieces <= squares;
}

struct PlacementMethod {
    detail::Estimate estimate;
    std::optional<detail::SetSweep> sweep;  ///< empty for the series
};

PlacementMethod choose_method(const Board& board, std::int64_t pieces, const Piece& piece) {
    const detail::Estimate series = detail::placement_series_estimate(board, pieces, piece);
    const double planning = 1000 * static_cast<double>(board.size());
    if (board.size() > detail::max_sweep_vertices || series.steps < 10 * planning) {
        return {series, std::nullopt};
    }
    detail::SetSweep sweep(knight_graph(board, piece));
    detail::Estimate swept = sweep.count_of_size_estimate(pieces);
    swept.steps += planning;
    const bool fits = swept.bytes <= detail::memory_budget() || series.steps > detail::max_steps;
    if (swept.steps < series.steps && fits) {
        return {swept, std::move(sweep)};
    }
    return {series, std::nullopt};
}

}  // namespace

Integer detail::count_independent_sets_plainly(const Graph& graph, std::optional<std::int64_t> size,
                                               const Control& control) {
    if (size && !can_hold(static_cast<std::int64_t>(boost::num_vertices(graph)), *size)) {
        return 0;
    }
    return SetLister(graph, control).count(0, size);
}

detail::Estimate detail::plain_independent_sets_estimate(const Board& board,
                                                         std::optional<std::int64_t> size,
                                                         const Piece& piece) {
    if (size && !can_hold(board.size(), *size)) {
        return {};
    }
    const auto squares = static_cast<double>(board.size());
    double sets = 1e99;
    if (squares < 1e4) {  // every larger graph has more sets than that
        const double degree =
            2 * edge_count(board, piece).convert_to<double>() / std::max(squares, 1.0);
        sets = std::min(sets, std::pow(independent_sets_per_vertex(degree), squares));
    }
    double subsets = 1;
    double of_size = 1;
    for (std::int64_t held = 0; size && held < *size && subsets < sets; ++held) {
        of_size *= (squares - static_cast<double>(held)) / static_cast<double>(held + 1);
        subsets += of_size;
    }
    return {(size ? std::min(sets, subsets) : sets) * 25, 4 * squares};
}

detail::Estimate detail::placement_count_estimate(const Board& board, std::int64_t pieces,
                                                  const Piece& piece) {
    return pieces > 0 && can_hold(board.size(), pieces)
               ? choose_method(board, pieces, piece).estimate
               : Estimate{100, 0};
}

std::vector<Vertex> maximum_independent_set(const Graph& graph, const Control& control) {
    const auto sides = detail::two_colouring(graph);
    return sides ? detail::solve_bipartite(graph, *sides, control).independent_set
                 : detail::SetSweep(graph).largest(control);
}

Integer independent_set_count(const Graph& graph, const Control& control) {
    return detail::SetSweep(graph).count_all(control);
}

Integer placement_count(const Graph& graph, std::int64_t pieces, const Control& control) {
    return can_hold(static_cast<std::int64_t>(boost::num_vertices(graph)), pieces)
               ? detail::SetSweep(graph).count_of_size(pieces, control)
               : 0;
}

Integer placement_count(const Board& board, std::int64_t pieces, const Piece& piece,
                        const Control& control) {
    if (pieces == 0 || !can_hold(board.size(), pieces)) {
        return pieces == 0 ? 1 : 0;
    }
    const PlacementMethod method = choose_method(board, pieces, piece);
    if (method.sweep) {
        return method.sweep->count_of_size(pieces, control);
    }
    if (std::isinf(method.estimate.steps)) {
        throw LimitError(fmt::format(
            "placements on {} are limited to {} pieces, not {}; more need a board of at most {} "
            "squares with a frontier of at most {}",
            board.name(), detail::most_series_pieces(board, piece), pieces,
            detail::max_sweep_vertices, detail::max_frontier));
    }
    return detail::placements_by_series(board, pieces, piece, control);
}

}  // namespace knightgraph
