// What each family of sets means, as a test of one set on the stored graph.
#include <algorithm>
#include <boost/range/iterator_range.hpp>
#include <climits>
#include <utility>
#include <vector>

#include "knightgraph/invariant/enumeration.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::listed {
namespace {

using Labels = Enumeration::Labels;
using Items = std::vector<Enumeration::Item>;

auto around(const Graph& graph, Vertex vertex) {
    return boost::make_iterator_range(boost::adjacent_vertices(vertex, graph));
}

template <typename Test>
bool at_every_vertex(const Graph& graph, const Test& test) {
    const auto [first, last] = boost::vertices(graph);
    return std::all_of(first, last, test);
}

Items vertex_items(const Graph& graph) {
    Items items(boost::num_vertices(graph));
    for (Vertex vertex = 0; vertex < items.size(); ++vertex) {
        items[vertex] = {vertex, vertex};
    }
    return items;
}

/// The labellings of the vertices that pass `test(labels, vertex)` at every vertex. The test may
/// read the vertex and its neighbours, so it is first made when the last of those has its label.
template <typename Test>
Enumeration locally(const Graph& graph, Test test) {
    std::vector<std::vector<Vertex>> due(boost::num_vertices(graph));
    for (Vertex vertex = 0; vertex < due.size(); ++vertex) {
        Vertex last = vertex;
        for (const Vertex next : around(graph, vertex)) {
            last = std::max(last, next);
        }
        due[last].push_back(vertex);
    }
    return {.items = vertex_items(graph),
            .may_begin =
                [due, test](const Labels& labels, Vertex last) {
                    return std::ranges::all_of(due[last],
                                               [&](Vertex v) { return test(labels, v); });
                },
            .holds =
                [&graph, test](const Labels& labels) {
                    return at_every_vertex(graph, [&](Vertex v) { return test(labels, v); });
                }};
}

/// The sets of `of` that pass a further test.
template <typename Test>
Enumeration restricted(Enumeration of, const Test& test) {
    of.holds = [held = std::move(of.holds), test](const Labels& set) {
        return (!held || held(set)) && test(set);
    };
    return of;
}

int attackers(const Graph& graph, const Labels& set, Vertex vertex) {
    int count = 0;
    for (const Vertex next : around(graph, vertex)) {
        count += set[next];
    }
    return count;
}

bool dominates(const Graph& graph, const Labels& set) {
    return at_every_vertex(graph, [&](Vertex v) { return set[v] + attackers(graph, set, v) > 0; });
}

bool is_connected(const Graph& graph, Labels set) {
    const auto first = std::ranges::find(set, 1);
    if (first == set.end()) {
        return false;
    }
    *first = 0;
    for (std::vector<Vertex> open{static_cast<Vertex>(first - set.begin())}; !open.empty();) {
        const Vertex vertex = open.back();
        open.pop_back();
        for (const Vertex next : around(graph, vertex)) {
            if (std::exchange(set[next], 0) == 1) {
                open.push_back(next);
            }
        }
    }
    return std::ranges::count(set, 1) == 0;
}

/// Edges or arcs, and for each vertex those that start at it and those that end at it.
struct Links {
    explicit Links(const Graph& graph)
        : starting(boost::num_vertices(graph)), ending(starting.size()) {}

    void add(const Enumeration::Item& item) {
        starting[item.from].push_back(items.size());
        ending[item.to].push_back(items.size());
        items.push_back(item);
    }
    static int chosen(const Labels& set, const std::vector<std::size_t>& links) {
        return static_cast<int>(std::ranges::count_if(links, [&](auto i) { return set[i] == 1; }));
    }
    int touching(const Labels& set, Vertex vertex) const {
        return chosen(set, starting[vertex]) + chosen(set, ending[vertex]);
    }

    Items items;
    std::vector<std::vector<std::size_t>> starting;
    std::vector<std::vector<std::size_t>> ending;
};

Links edges_of(const Graph& graph) {
    Links links(graph);
    for (const auto edge : boost::make_iterator_range(boost::edges(graph))) {
        links.add({boost::source(edge, graph), boost::target(edge, graph)});
    }
    return links;
}

// A permutation is a set of arcs, of which one starts and one ends at each vertex.
Enumeration permutations_of(const Graph& graph, bool may_stay) {
    Links arcs(graph);
    for (Vertex vertex = 0; vertex < boost::num_vertices(graph); ++vertex) {
        if (may_stay) {
            arcs.add({vertex, vertex});
        }
        for (const Vertex next : around(graph, vertex)) {
            arcs.add({vertex, next, !may_stay});
        }
    }
    const auto may_begin = [arcs](const Labels& set, std::size_t arc) {
        const auto may_have_one = [&](const std::vector<std::size_t>& links) {
            const int chosen = Links::chosen(set, links);
            return chosen == 1 || (chosen == 0 && arc != links.back());
        };
        return may_have_one(arcs.starting[arcs.items[arc].from]) &&
               may_have_one(arcs.ending[arcs.items[arc].to]);
    };
    const auto holds = [&graph, arcs](const Labels& set) {
        return at_every_vertex(graph, [&](Vertex v) {
            return Links::chosen(set, arcs.starting[v]) == 1 &&
                   Links::chosen(set, arcs.ending[v]) == 1;
        });
    };
    return {.items = arcs.items, .is_directed = true, .may_begin = may_begin, .holds = holds};
}

std::int64_t listable(std::int64_t labels) {
    if (labels > SHRT_MAX) {
        throw LimitError("the reference method is limited to 32767 labels; use another method");
    }
    return labels;
}

}  // namespace

Enumeration matchings(const Graph& graph) {
    const Links edges = edges_of(graph);
    return {.items = edges.items, .may_begin = [edges](const Labels& set, std::size_t edge) {
                return edges.touching(set, edges.items[edge].from) <= 1 &&
                       edges.touching(set, edges.items[edge].to) <= 1;
            }};
}

Enumeration maximal_matchings(const Graph& graph) {
    return restricted(matchings(graph), [edges = edges_of(graph)](const Labels& set) {
        return std::ranges::all_of(edges.items, [&](const Enumeration::Item& edge) {
            return edges.touching(set, edge.from) + edges.touching(set, edge.to) > 0;
        });
    });
}

Enumeration edge_covers(const Graph& graph) {
    const Links edges = edges_of(graph);
    return {.items = edges.items, .holds = [&graph, edges](const Labels& set) {
                return at_every_vertex(graph, [&](Vertex v) { return edges.touching(set, v) > 0; });
            }};
}

Enumeration independent_sets(const Graph& graph) {
    return {.items = vertex_items(graph), .may_begin = [&graph](const Labels& set, Vertex vertex) {
                return set[vertex] == 0 || attackers(graph, set, vertex) == 0;
            }};
}

Enumeration maximal_independent_sets(const Graph& graph) {
    return restricted(independent_sets(graph),
                      [&graph](const Labels& set) { return dominates(graph, set); });
}

Enumeration dominating_sets(const Graph& graph) {
    return locally(graph, [&graph](const Labels& set, Vertex vertex) {
        return set[vertex] == 1 || attackers(graph, set, vertex) > 0;
    });
}

Enumeration total_dominating_sets(const Graph& graph) {
    return locally(graph, [&graph](const Labels& set, Vertex vertex) {
        return attackers(graph, set, vertex) > 0;
    });
}

Enumeration minimal_dominating_sets(const Graph& graph) {
    return restricted(dominating_sets(graph), [&graph](Labels set) {
        return at_every_vertex(graph, [&](Vertex vertex) {
            const int was = std::exchange(set[vertex], 0);
            const bool is_spare = was == 1 && dominates(graph, set);
            set[vertex] = was;
            return !is_spare;
        });
    });
}

// Each member covers some vertex that no other member does. Adding members never mends that.
Enumeration irredundant_sets(const Graph& graph) {
    return {.items = vertex_items(graph), .may_begin = [&graph](const Labels& set, Vertex) {
                const auto is_private = [&](Vertex v) {
                    return set[v] + attackers(graph, set, v) == 1;
                };
                return at_every_vertex(graph, [&](Vertex vertex) {
                    const auto near = around(graph, vertex);
                    return set[vertex] == 0 || is_private(vertex) ||
                           std::any_of(near.begin(), near.end(), is_private);
                });
            }};
}

Enumeration connected_sets(const Graph& graph) {
    return {.items = vertex_items(graph),
            .holds = [&graph](const Labels& set) { return is_connected(graph, set); }};
}

Enumeration connected_dominating_sets(const Graph& graph) {
    return restricted(dominating_sets(graph),
                      [&graph](const Labels& set) { return is_connected(graph, set); });
}

Enumeration permutations(const Graph& graph) { return permutations_of(graph, false); }
Enumeration rearrangements(const Graph& graph) { return permutations_of(graph, true); }

Enumeration colourings(const Graph& graph, std::int64_t colours) {
    const auto differs_from_earlier = [&graph](const Labels& labels, Vertex vertex) {
        const auto near = around(graph, vertex);
        return std::none_of(near.begin(), near.end(), [&](Vertex next) {
            return next < vertex && labels[next] == labels[vertex];
        });
    };
    return {.items = vertex_items(graph),
            .labels = listable(colours),
            .may_begin = differs_from_earlier,
            .holds = [&graph, differs_from_earlier](const Labels& labels) {
                return at_every_vertex(graph,
                                       [&](Vertex v) { return differs_from_earlier(labels, v); });
            }};
}

Enumeration labellings(const Graph& graph, std::int64_t labels, const LocalRule& rule) {
    Enumeration all = locally(graph, [&graph, &rule, labels](const Labels& held, Vertex vertex) {
        std::vector<int> near(labels);
        for (const Vertex next : around(graph, vertex)) {
            ++near[held[next]];
        }
        return rule.holds(held[vertex], near);
    });
    all.labels = listable(labels);
    return all;
}

}  // namespace knightgraph::detail::listed
