// Independent sets: the choice among the series, the search and the frontier engine.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "knightgraph/invariant/detail/placement_search.hpp"
#include "knightgraph/invariant/detail/placement_series.hpp"
#include "knightgraph/invariant/placement_methods.hpp"
#include "knightgraph/invariant/structure_methods.hpp"

namespace knightgraph {
namespace detail {
namespace {

/// About the steps that it takes to plan a search or a run of the engine, for each vertex.
constexpr double planning_steps = 1e4;
constexpr std::string_view placements_name = "counting placements";

Plan<Integer> plan_search(const CompactGraph& graph, std::vector<std::int64_t> weights,
                          std::int64_t pieces) {
    const auto search = std::make_shared<const PlacementSearch>(graph, std::move(weights));
    return {search->cost(pieces),
            [search, pieces](const Control& run) { return search->count(pieces, run); }};
}

Plan<Integer> plan_series(const Board& board, const Piece& piece, std::int64_t pieces) {
    const std::int64_t most = most_series_pieces(board, piece);
    return {placement_series_cost(board, pieces, piece), [=](const Control& run) {
                if (pieces > most) {
                    throw LimitError(fmt::format(
                        "placements on {} are limited to {} pieces, not {}; more need a smaller or "
                        "narrower board",
                        board.name(), most, pieces));
                }
                return placements_by_series(board, pieces, piece, run);
            }};
}

// Burnside's lemma, given the plan for all placements. One that a symmetry keeps is a placement of
// whole orbits.
Plan<Integer> plan_orbits(const Arena& arena, std::int64_t pieces, const Plan<Integer>& all) {
    std::vector<Plan<Integer>> plans{all};
    Cost cost = all.cost;
    for (std::size_t i = 1; i < arena.symmetries.size(); ++i) {
        const frontier::Quotient quotient(arena.graph, arena.symmetries[i]);
        std::vector<std::int64_t> weights(quotient.orbits.size());
        for (std::size_t orbit = 0; orbit < weights.size(); ++orbit) {
            weights[orbit] = quotient.has_loop[orbit] ? 0 : std::ssize(quotient.orbits[orbit]);
        }
        plans.push_back(plan_search(quotient.graph, std::move(weights), pieces));
        cost.steps += plans.back().cost.steps;
        cost.bytes += plans.back().cost.bytes;
    }
    return {cost, [plans](const Control& run) {
                Integer total = 0;
                for (const Plan<Integer>& plan : plans) {
                    total += plan.work(run);
                }
                return total / plans.size();
            }};
}

// Places ever more pieces, until a search of every branch finds no way. A short search guesses
// which number that will be.
Plan<BestSet> plan_largest_by_search(const CompactGraph& graph, const Control& control) {
    constexpr std::uint64_t short_search = 20'000;
    const auto search = std::make_shared<const PlacementSearch>(graph);
    const auto improve = [search](std::vector<Vertex> best, std::uint64_t branches,
                                  const Control& run) {
        while (auto more = search->find(std::ssize(best) + 1, branches, run)) {
            best = std::move(*more);
        }
        return best;
    };
    const std::vector<Vertex> start = improve({}, short_search, control);
    return {search->cost(std::ssize(start) + 1), [=](const Control& run) -> BestSet {
                const std::vector<Vertex> best = improve(start, UINT64_MAX, run);
                return {std::ssize(best), best};
            }};
}

Integer count_sets(const Arena& arena, const Control& control) {
    return plan_count(arena, frontier::independent_sets(), {}, control)
        .run("counting independent sets", control);
}

}  // namespace

Plan<Integer> plan_placements(const Arena& arena, std::int64_t pieces, const Control& control) {
    const auto by_engine = [&] {
        return plan_count(arena, frontier::independent_sets(), pieces, control);
    };
    if (!arena.symmetries.empty()) {
        return by_engine();
    }
    return cheaper(plan_or_refusal([&] { return plan_search(arena.graph, {}, pieces); }),
                   planning_steps * arena.graph.size(), by_engine);
}

Plan<Integer> plan_placements(const Board& board, const Piece& piece, std::int64_t pieces,
                              bool up_to_symmetry, const Control& control) {
    if (pieces <= 0 || pieces > board.size()) {
        return {{}, [pieces](const Control&) { return Integer(pieces == 0 ? 1 : 0); }};
    }
    const double planning = planning_steps * static_cast<double>(board.size());
    Plan<Integer> all = cheaper(plan_series(board, piece, pieces), planning, [&] {
        return plan_placements(Arena(board, piece, false), pieces, control);
    });
    if (!up_to_symmetry) {
        return all;
    }
    const Arena arena(board, piece, true);
    return cheaper(plan_or_refusal([&] { return plan_orbits(arena, pieces, all); }), planning,
                   [&] { return plan_placements(arena, pieces, control); });
}

Plan<BestSet> plan_independence(const Arena& arena, bool with_witness, const Control& control) {
    constexpr double short_search_steps = 1e7;
    return cheaper(plan_optimum(arena, frontier::independent_sets(), frontier::Goal::greatest,
                                with_witness, control),
                   short_search_steps,
                   [&] { return plan_largest_by_search(arena.graph, control); });
}

}  // namespace detail

std::vector<Vertex> maximum_independent_set(const Graph& graph, const Control& control) {
    if (const auto sides = detail::two_colouring(graph)) {
        return detail::solve_bipartite(graph, *sides, control).independent_set;
    }
    return detail::plan_independence(detail::Arena(graph), true, control)
        .run("the search for an independent set", control)
        .members;
}

std::vector<Vertex> maximum_independent_set(const CompactGraph& graph, const Control& control) {
    return maximum_independent_set(as_graph(graph), control);
}

Integer independent_set_count(const Graph& graph, const Control& control) {
    return detail::count_sets(detail::Arena(graph), control);
}

Integer independent_set_count(const CompactGraph& graph, const Control& control) {
    return detail::count_sets(detail::Arena(graph), control);
}

Integer placement_count(const Graph& graph, std::int64_t pieces, const Control& control) {
    return detail::plan_placements(detail::Arena(graph), pieces, control)
        .run(detail::placements_name, control);
}

Integer placement_count(const CompactGraph& graph, std::int64_t pieces, const Control& control) {
    return detail::plan_placements(detail::Arena(graph), pieces, control)
        .run(detail::placements_name, control);
}

Integer placement_count(const Board& board, std::int64_t pieces, const Piece& piece,
                        const Control& control) {
    return detail::plan_placements(board, piece, pieces, false, control)
        .run(detail::placements_name, control);
}

}  // namespace knightgraph
