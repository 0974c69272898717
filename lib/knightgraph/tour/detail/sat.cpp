// A tour from the SAT solver CaDiCaL.
//
// There is a variable for each edge, and every vertex takes exactly two. A solution is then a cover
// by cycles. While it has several, each gets a clause that some edge must leave it, and the solver
// goes on with all that it has learnt: the subtour cuts of Dantzig, Fulkerson and Johnson (1954,
// doi:10.1287/opre.2.4.393). Every clause holds of every tour, so no solution means no tour.
#include <cadical.hpp>

#include "knightgraph/tour/detail/search.hpp"

namespace knightgraph::detail {
namespace {

// A conflict takes about as long as so many steps of the other searches.
constexpr std::uint64_t steps_of_a_conflict = 20'000;

/// Charges the budget for each clause that is learnt, and ends the solving when it is spent.
class SolverMeter : public CaDiCaL::Learner, public CaDiCaL::Terminator {
public:
    explicit SolverMeter(Budget& budget) : budget_(budget) {}

    bool learning(int /*size*/) override {
        budget_.spend(steps_of_a_conflict);
        return false;
    }
    void learn(int /*literal*/) override {}
    bool terminate() override { return budget_.is_over(); }

private:
    Budget& budget_;
};

class CycleSolver {
public:
    CycleSolver(const SearchProblem& problem, Budget budget)
        : problem_(problem),
          edges_(cycle_edges(problem)),
          edges_at_(problem.graph.size() + (problem.closed ? 0 : 2)),
          variables_(static_cast<int>(edges_.size())),
          budget_(budget),
          meter_(budget_) {
        solver_.set("quiet", 1);
        solver_.connect_learner(&meter_);
        solver_.connect_terminator(&meter_);
        for (int edge = 1; edge <= std::ssize(edges_); ++edge) {
            edges_at_[ends(edge).first].push_back(edge);
            edges_at_[ends(edge).second].push_back(edge);
            solver_.freeze(edge);  // later clauses name it
        }
        for (const std::vector<int>& edges : edges_at_) {
            require_two_of(edges);
        }
        if (!problem.closed) {
            add({static_cast<int>(edges_.size())});
        }
    }

    SearchResult run() {
        constexpr int satisfiable = 10;
        constexpr int unsatisfiable = 20;
        while (budget_.lasts()) {
            budget_.spend(50 * static_cast<std::uint64_t>(variables_));
            const int answer = solver_.solve();
            if (answer == unsatisfiable) {
                return {TourVerdict::impossible};
            }
            if (answer != satisfiable) {
                continue;
            }
            std::vector<CompactGraph::Edge> taken;
            for (int edge = 1; edge <= std::ssize(edges_); ++edge) {
                if (solver_.val(edge) > 0) {
                    taken.push_back(ends(edge));
                }
            }
            if (!forbid_short_cycles(links_of(taken, edges_at_.size()))) {
                return {TourVerdict::found, tour_of_cycle(taken, problem_.graph.size())};
            }
        }
        return {};
    }

private:
    CompactGraph::Edge ends(int edge) const { return edges_[static_cast<std::size_t>(edge - 1)]; }

    void add(const std::vector<int>& clause) {
        for (const int literal : clause) {
            solver_.add(literal);
        }
        solver_.add(0);
    }

    // A running count: `one` and `two` say that at least so many of the edges so far are taken.
    void require_two_of(const std::vector<int>& edges) {
        int one = ++variables_;
        int two = one;
        add({-one});
        for (const int edge : edges) {
            const int next_one = ++variables_;
            const int next_two = ++variables_;
            add({-one, next_one});
            add({-edge, next_one});
            add({-next_one, one, edge});
            add({-two, next_two});
            add({-one, -edge, next_two});
            add({-next_two, two, edge});
            add({-next_two, one});
            add({-two, -edge});
            one = next_one;
            two = next_two;
        }
        add({two});
    }

    // False if the cover is one cycle already.
    bool forbid_short_cycles(const LinkPairs& links) {
        std::vector<SquareIndex> cycle_of(links.size(), no_node);
        for (SquareIndex first = 0; first < links.size(); ++first) {
            if (cycle_of[first] != no_node) {
                continue;
            }
            const std::vector<SquareIndex> cycle = follow_links(links, first);
            if (cycle.size() == links.size()) {
                return false;
            }
            for (const SquareIndex v : cycle) {
                cycle_of[v] = first;
            }
            std::vector<int> leaving;
            for (const SquareIndex v : cycle) {
                for (const int edge : edges_at_[v]) {
                    if (cycle_of[ends(edge).first] != cycle_of[ends(edge).second]) {
                        leaving.push_back(edge);
                    }
                }
            }
            add(leaving);
        }
        return true;
    }

    const SearchProblem& problem_;
    std::vector<CompactGraph::Edge> edges_;  // edge i is the variable i + 1
    std::vector<std::vector<int>> edges_at_;
    int variables_;
    Budget budget_;
    SolverMeter meter_;
    CaDiCaL::Solver solver_;
};

}  // namespace

SearchResult search_by_sat(const SearchProblem& problem, Budget budget, std::uint64_t /*seed*/) {
    return CycleSolver(problem, budget).run();
}

}  // namespace knightgraph::detail
