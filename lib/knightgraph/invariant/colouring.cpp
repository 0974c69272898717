// The fewest colours. A greedy colouring gives an upper bound and a clique a lower one. Between
// them, a SAT solver (CaDiCaL) is asked for a colouring with ever more colours.
#include <fmt/format.h>

#include <algorithm>
#include <cadical.hpp>
#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

#include "knightgraph/invariant/placement_methods.hpp"

namespace knightgraph {
namespace {

/// The solver gives up after so many conflicts, which take some minutes.
constexpr int max_colouring_conflicts = 5'000'000;
constexpr int conflicts_between_checks = 5'000;

// Each vertex takes the least colour that it can. In breadth-first order, that needs only two
// colours for a bipartite graph.
std::vector<int> greedy_colouring(const CompactGraph& graph) {
    constexpr int unmet = -2;
    constexpr int queued = -1;
    std::vector<int> colours(graph.size(), unmet);
    std::vector<Vertex> queue;
    std::vector<bool> is_near;
    for (Vertex first = 0; first < graph.size(); ++first) {
        queue.assign(colours[first] == unmet ? 1 : 0, first);
        for (std::size_t at = 0; at < queue.size(); ++at) {
            const Vertex vertex = queue[at];
            is_near.assign(graph.largest_degree() + 1, false);
            for (const Vertex next : graph.neighbours(vertex)) {
                if (colours[next] == unmet) {
                    colours[next] = queued;
                    queue.push_back(next);
                } else if (colours[next] != queued) {
                    is_near[colours[next]] = true;
                }
            }
            colours[vertex] = static_cast<int>(std::ranges::find(is_near, false) - is_near.begin());
        }
    }
    return colours;
}

int colours_in(const std::vector<int>& colours) {
    return colours.empty() ? 0 : std::ranges::max(colours) + 1;
}

std::vector<Vertex> greedy_clique(const CompactGraph& graph) {
    std::vector<Vertex> best;
    for (Vertex first = 0; first < graph.size(); ++first) {
        std::vector<Vertex> clique{first};
        for (const Vertex next : graph.neighbours(first)) {
            if (next > first &&
                std::ranges::all_of(clique, [&](Vertex v) { return graph.adjacent(v, next); })) {
                clique.push_back(next);
            }
        }
        if (clique.size() > best.size()) {
            best = clique;
        }
    }
    return best;
}

// The clique's colours are fixed, since any colouring can be renamed to suit.
std::optional<std::vector<int>> solve_colouring(const CompactGraph& graph, int colours,
                                                const std::vector<Vertex>& clique,
                                                const Control& control) {
    CaDiCaL::Solver solver;
    solver.set("quiet", 1);
    const auto has = [&](Vertex v, int colour) {
        return static_cast<int>(v) * colours + colour + 1;
    };
    const auto require = [&](const std::vector<int>& clause) {
        for (const int literal : clause) {
            solver.add(literal);
        }
        solver.add(0);
    };
    std::vector<int> any_colour(colours);
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        std::iota(any_colour.begin(), any_colour.end(), has(vertex, 0));
        require(any_colour);
        for (const Vertex next : graph.neighbours(vertex)) {
            for (int colour = 0; next > vertex && colour < colours; ++colour) {
                require({-has(vertex, colour), -has(next, colour)});
            }
        }
    }
    for (std::size_t place = 0; place < clique.size(); ++place) {
        require({has(clique[place], static_cast<int>(place))});
    }
    constexpr int satisfiable = 10;
    for (int spent = 0; spent < max_colouring_conflicts; spent += conflicts_between_checks) {
        control.report("colours tried", colours, 0);
        solver.limit("conflicts", conflicts_between_checks);
        if (const int verdict = solver.solve(); verdict == satisfiable) {
            std::vector<int> found(graph.size());
            for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
                while (solver.val(has(vertex, found[vertex])) < 0) {
                    ++found[vertex];
                }
            }
            return found;
        } else if (verdict != 0) {
            return std::nullopt;
        }
    }
    throw LimitError(
        fmt::format("the search for a colouring gave up on whether {} colours are enough, after {} "
                    "conflicts; choose a smaller board",
                    colours, max_colouring_conflicts));
}

}  // namespace

// How long a solver takes cannot be foretold. This only keeps dense graphs out of default ranges.
Cost detail::colouring_cost(const CompactGraph& graph) {
    const auto size = static_cast<double>(graph.arcs() + graph.size());
    const int colours = colours_in(greedy_colouring(graph));
    if (colours <= 2) {
        return {30 * size, 16 * size};
    }
    constexpr double steps_per_conflict = 5e4;
    const double conflicts = std::min<double>(std::pow(3, colours), max_colouring_conflicts);
    return {1000 * colours * size + steps_per_conflict * conflicts, 100 * colours * size};
}

std::vector<int> minimum_colouring(const CompactGraph& graph, const Control& control) {
    std::vector<int> greedy = greedy_colouring(graph);
    const int enough = colours_in(greedy);
    if (enough <= 3) {  // it needed a third only if the graph is not bipartite
        return greedy;
    }
    detail::require_memory(detail::colouring_cost(graph).bytes, "the search for a colouring");
    const std::vector<Vertex> clique = greedy_clique(graph);
    for (int colours = std::max(3, static_cast<int>(clique.size())); colours < enough; ++colours) {
        if (auto found = solve_colouring(graph, colours, clique, control)) {
            return *found;
        }
    }
    return greedy;
}

}  // namespace knightgraph
