// Dominating sets: the choice between branch and bound, which is far ahead on square boards and for
// sets near the least size, and the frontier engine, which serves long boards and all sizes.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "knightgraph/invariant/detail/domination_search.hpp"
#include "knightgraph/invariant/placement_methods.hpp"

namespace knightgraph {
namespace detail {
namespace {

CoverTask whole_graph(const CompactGraph& graph) {
    std::vector<Vertex> all(graph.size());
    std::iota(all.begin(), all.end(), Vertex{0});
    return {all, all};
}

Plan<BestSet> known_best(BestSet best) {
    return {{}, [best = std::move(best)](const Control&) { return best; }};
}

// The search is long where the prices leave a wide gap. Corners and edges narrow it, and more for
// the knight than for most pieces. The rates are fitted to runs on square boards.
double cover_steps(const Arena& arena, const CoverTask& task, Domination kind) {
    constexpr double steps_per_place = 100;
    const auto degree = [&](Vertex vertex) { return arena.graph.neighbours(vertex).size(); };
    const auto [least, most] = std::ranges::minmax(task.places, {}, degree);
    double growth = degree(least) == degree(most) ? 1.12 : arena.is_usual ? 1.06 : 1.09;
    growth += kind == Domination::plain ? 0 : kind == Domination::connected ? 0.12 : 0.05;
    const auto places = static_cast<double>(task.places.size());
    return steps_per_place * places * (degree(most) > 2 ? std::pow(growth, places) : places);
}

Plan<BestSet> plan_least_covers(const Arena& arena, Domination kind,
                                const std::vector<CoverTask>& tasks) {
    Cost cost;
    for (const CoverTask& task : tasks) {
        CoverSearch::require_size(task);
        cost.steps += cover_steps(arena, task, kind);
    }
    return {cost, [graph = arena.graph, tasks, kind](const Control& run) -> BestSet {
                std::vector<Vertex> chosen;
                for (const CoverTask& task : tasks) {
                    const auto cover = CoverSearch(graph, task, kind, run).smallest_cover();
                    chosen.insert(chosen.end(), cover.begin(), cover.end());
                }
                std::ranges::sort(chosen);
                return {std::ssize(chosen), chosen};
            }};
}

bool is_least_image(std::vector<Vertex> set, const std::vector<frontier::Permutation>& group) {
    std::ranges::sort(set);
    std::vector<Vertex> image(set.size());
    return std::ranges::all_of(group, [&](const frontier::Permutation& symmetry) {
        std::ranges::transform(set, image.begin(), [&](Vertex v) { return symmetry[v]; });
        std::ranges::sort(image);
        return set <= image;
    });
}

Plan<Integer> plan_listing(const Arena& arena, Domination kind, std::int32_t pieces,
                           const Control& control) {
    const CoverTask task = whole_graph(arena.graph);
    return {{CoverSearch(arena.graph, task, kind, control).listing_steps(pieces)},
            [=](const Control& run) {
                std::uint64_t count = 0;
                CoverSearch(arena.graph, task, kind, run)
                    .list_covers(pieces, [&](const std::vector<Vertex>& cover) {
                        count += is_least_image(cover, arena.symmetries) ? 1 : 0;
                    });
                return Integer(count);
            }};
}

std::optional<std::vector<Vertex>> least_set(const Arena& arena, Domination kind,
                                             const Control& control) {
    const BestSet best =
        plan_domination(arena, kind, true, control).run("the search for a dominating set", control);
    return best.size ? std::optional(best.members) : std::nullopt;
}

}  // namespace

frontier::SharedFamily dominating_family(Domination kind, std::uint32_t most_degree) {
    switch (kind) {
        case Domination::total:
            return frontier::total_dominating_sets(most_degree);
        case Domination::independent:
            return frontier::maximal_independent_sets(most_degree);
        case Domination::connected:
            return frontier::connected_dominating_sets();
        case Domination::plain:
            break;
    }
    return frontier::dominating_sets(most_degree);
}

Plan<BestSet> plan_domination(const Arena& arena, Domination kind, bool with_witness,
                              const Control& control) {
    const CompactGraph& graph = arena.graph;
    const bool is_joined = kind == Domination::connected;
    const std::vector<CoverTask> tasks = cover_tasks(graph, is_joined ? Domination::plain : kind);
    if (std::ranges::any_of(tasks, [](const CoverTask& task) { return task.places.empty(); }) ||
        (is_joined && tasks.size() != 1)) {
        return known_best({});
    }
    for (Vertex vertex = 0; is_joined && vertex < graph.size(); ++vertex) {
        if (graph.neighbours(vertex).size() + 1 == graph.size()) {
            return known_best({1, {vertex}});
        }
    }
    constexpr double engine_planning = 1e6;
    return cheaper(plan_or_refusal([&] { return plan_least_covers(arena, kind, tasks); }),
                   engine_planning, [&] {
                       return plan_optimum(arena, dominating_family(kind, graph.largest_degree()),
                                           frontier::Goal::least, with_witness, control);
                   });
}

Plan<Integer> plan_dominating_sets(const Arena& arena, Domination kind, Size size,
                                   const Control& control) {
    Plan<Integer> by_engine = plan_or_refusal([&] {
        const auto family = dominating_family(kind, arena.graph.largest_degree());
        return plan_count(arena, family, size, control);
    });
    if (!size || *size < 2 || *size > arena.graph.size()) {
        return by_engine;
    }
    constexpr double search_planning = 1e8;
    return cheaper(by_engine, search_planning, [&] {
        return plan_listing(arena, kind, static_cast<std::int32_t>(*size), control);
    });
}

}  // namespace detail

std::vector<Vertex> minimum_dominating_set(const Graph& graph, const Control& control) {
    return *minimum_dominating_set(graph, Domination::plain, control);
}

std::optional<std::vector<Vertex>> minimum_dominating_set(const Graph& graph, Domination kind,
                                                          const Control& control) {
    return detail::least_set(detail::Arena(graph), kind, control);
}

std::optional<std::vector<Vertex>> minimum_dominating_set(const CompactGraph& graph,
                                                          Domination kind, const Control& control) {
    return detail::least_set(detail::Arena(graph), kind, control);
}

}  // namespace knightgraph
