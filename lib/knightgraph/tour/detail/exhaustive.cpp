// Exhaustive search for a Hamiltonian cycle, deciding one edge at a time.
//
// After each decision three rules run until nothing changes: a vertex with two edges left takes
// both, a vertex with two taken drops the rest, and the edge that would close a short cycle is
// dropped. The next decision is made at the vertex with the fewest choices for the failures that it
// has caused, and the search restarts with a growing allowance so that one early mistake cannot
// hold it.
//
// A decision costs O(vertices); every change is logged so that it can be undone.
#include <random>

#include "knightgraph/tour/detail/search.hpp"

namespace knightgraph::detail {
namespace {

class CycleSearch {
public:
    CycleSearch(const SearchProblem& problem, Budget budget, std::uint64_t seed)
        : squares_(problem.graph.size()),
          vertices_(squares_ + (problem.closed ? 0 : 2)),
          budget_(budget),
          random_(seed) {
        for (SquareIndex v = 0; v < vertices_.size(); ++v) {
            vertices_[v].mate = v;
            pending_.push_back(v);
        }
        for (const auto& [a, b] : cycle_edges(problem)) {
            add_edge(a, b);
        }
    }

    SearchResult run(const SearchProblem& problem) {
        bool feasible = problem.closed || take(edge_between(squares_, squares_ + 1));
        for (const auto& [a, b] : problem.required) {
            feasible = feasible && take(edge_between(a, b));
        }
        if (!feasible || !propagate()) {
            return {TourVerdict::impossible};
        }
        const std::size_t root = log_.size();
        constexpr std::uint64_t failures_before_a_restart = 16;
        for (std::uint64_t failures = failures_before_a_restart; budget_.lasts();
             failures += failures / 2) {
            const TourVerdict verdict = descend(failures);
            if (verdict != TourVerdict::undecided) {
                return {verdict,
                        verdict == TourVerdict::found ? order() : std::vector<SquareIndex>()};
            }
            undo(root);
        }
        return {};
    }

private:
    static constexpr std::uint32_t no_edge = UINT32_MAX;
    enum : std::uint32_t { undecided, taken, dropped };

    struct Edge {
        SquareIndex a = 0;
        SquareIndex b = 0;
        std::uint32_t state = undecided;
    };
    struct Vertex {
        std::vector<std::uint32_t> edges;
        std::uint32_t undecided = 0;
        std::uint32_t taken = 0;
        SquareIndex mate = 0;  // the other end of the path that ends here
        std::uint64_t failures = 1;
    };

    void add_edge(SquareIndex a, SquareIndex b) {
        for (const SquareIndex v : {a, b}) {
            vertices_[v].edges.push_back(static_cast<std::uint32_t>(edges_.size()));
            ++vertices_[v].undecided;
        }
        edges_.push_back({a, b});
    }

    SquareIndex other_end(std::uint32_t edge, SquareIndex v) const {
        return edges_[edge].a ^ edges_[edge].b ^ v;
    }

    std::uint32_t edge_between(SquareIndex a, SquareIndex b) const {
        const SquareIndex from = vertices_[a].edges.size() < vertices_[b].edges.size() ? a : b;
        for (const std::uint32_t edge : vertices_[from].edges) {
            if (other_end(edge, from) == (a ^ b ^ from)) {
                return edge;
            }
        }
        return no_edge;
    }

    void set(std::uint32_t& place, std::uint32_t value) {
        log_.emplace_back(&place, place);
        place = value;
    }

    void undo(std::size_t size) {
        for (; log_.size() > size; log_.pop_back()) {
            *log_.back().first = log_.back().second;
        }
        pending_.clear();
    }

    void decide(std::uint32_t edge, std::uint32_t state) {
        constexpr std::uint64_t steps_of_a_decision = 8;  // with its undoing
        budget_.spend(steps_of_a_decision);
        set(edges_[edge].state, state);
        for (const SquareIndex v : {edges_[edge].a, edges_[edge].b}) {
            set(vertices_[v].undecided, vertices_[v].undecided - 1);
            pending_.push_back(v);
        }
    }

    bool take(std::uint32_t edge) {
        if (edge == no_edge || edges_[edge].state != undecided) {
            return edge != no_edge && edges_[edge].state == taken;
        }
        Vertex& a = vertices_[edges_[edge].a];
        Vertex& b = vertices_[edges_[edge].b];
        if (a.taken == 2 || b.taken == 2) {
            return false;
        }
        decide(edge, taken);
        set(a.taken, a.taken + 1);
        set(b.taken, b.taken + 1);
        set(taken_, taken_ + 1);
        if (a.mate == edges_[edge].b) {
            return taken_ == vertices_.size();
        }
        const SquareIndex left = a.mate;
        const SquareIndex right = b.mate;
        set(vertices_[left].mate, right);
        set(vertices_[right].mate, left);
        const std::uint32_t shortcut = edge_between(left, right);
        if (taken_ + 1 < vertices_.size() && shortcut != no_edge &&
            edges_[shortcut].state == undecided) {
            decide(shortcut, dropped);
        }
        return true;
    }

    bool settle(const Vertex& vertex) {
        const std::uint32_t possible = vertex.taken + vertex.undecided;
        if (vertex.undecided == 0 || possible < 2 || (possible > 2 && vertex.taken < 2)) {
            return possible >= 2;
        }
        const bool full = vertex.taken == 2;
        for (const std::uint32_t edge : vertex.edges) {
            if (edges_[edge].state != undecided) {
                continue;
            }
            if (full) {
                decide(edge, dropped);
            } else if (!take(edge)) {
                return false;
            }
        }
        return true;
    }

    bool propagate() {
        while (!pending_.empty()) {
            Vertex& vertex = vertices_[pending_.back()];
            pending_.pop_back();
            if (!settle(vertex)) {
                ++vertex.failures;
                return false;
            }
        }
        return true;
    }

    std::uint32_t choose_edge() {
        budget_.spend(vertices_.size());
        const auto choices = [](const Vertex& v) { return v.undecided + (v.taken == 0 ? 2 : 0); };
        const Vertex* best = nullptr;
        for (const Vertex& v : vertices_) {
            if (v.undecided > 0 &&
                (best == nullptr || choices(v) * best->failures < choices(*best) * v.failures)) {
                best = &v;
            }
        }
        // Warnsdorff's rule (go where the fewest edges are left), blurred at random by up to two.
        const auto from = static_cast<SquareIndex>(best - vertices_.data());
        std::pair<std::uint64_t, std::uint32_t> least{UINT64_MAX, no_edge};
        for (const std::uint32_t edge : best->edges) {
            if (edges_[edge].state == undecided) {
                const Vertex& to = vertices_[other_end(edge, from)];
                least = std::min(least, {8 * (to.undecided + to.taken) + random_() % 16, edge});
            }
        }
        return least.second;
    }

    TourVerdict descend(std::uint64_t failures_allowed) {
        std::vector<std::pair<std::size_t, std::uint32_t>> decisions;
        while (taken_ < vertices_.size()) {
            if (failures_allowed == 0 || !budget_.lasts()) {
                return TourVerdict::undecided;
            }
            decisions.emplace_back(log_.size(), choose_edge());
            bool consistent = take(decisions.back().second) && propagate();
            while (!consistent) {
                if (decisions.empty()) {
                    return TourVerdict::impossible;
                }
                failures_allowed -= failures_allowed > 0 ? 1 : 0;
                undo(decisions.back().first);
                decide(decisions.back().second, dropped);
                decisions.pop_back();
                consistent = propagate();
            }
        }
        return TourVerdict::found;
    }

    std::vector<SquareIndex> order() const {
        std::vector<CompactGraph::Edge> cycle;
        for (const Edge& edge : edges_) {
            if (edge.state == taken) {
                cycle.emplace_back(edge.a, edge.b);
            }
        }
        return tour_of_cycle(cycle, squares_);
    }

    SquareIndex squares_;
    std::vector<Vertex> vertices_;
    std::vector<Edge> edges_;
    std::uint32_t taken_ = 0;
    std::vector<SquareIndex> pending_;
    std::vector<std::pair<std::uint32_t*, std::uint32_t>> log_;
    Budget budget_;
    std::mt19937_64 random_;
};

}  // namespace

SearchResult search_exhaustively(const SearchProblem& problem, Budget budget, std::uint64_t seed) {
    return CycleSearch(problem, budget, seed).run(problem);
}

}  // namespace knightgraph::detail
