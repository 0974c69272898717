// A tour from a cover of the squares by disjoint cycles.
//
// Giving every vertex two links is a matching problem, which alternating paths solve. Two cycles
// become one where a link a-b of one and a link c-d of the other can be exchanged for a-c and b-d.
// When no exchange is left, each stray cycle is broken at random and the cover is mended. An open
// tour is the same with one link at its start, and one at its finish or at any one other vertex.
//
// A round costs O(arcs), and a roomy board needs very few.
#include <numeric>
#include <random>

#include "knightgraph/tour/detail/search.hpp"

namespace knightgraph::detail {
namespace {

class Patcher {
public:
    Patcher(const SearchProblem& problem, Budget budget, std::uint64_t seed)
        : problem_(problem),
          graph_(problem.graph),
          budget_(budget),
          random_(seed),
          seen_(graph_.size(), 0),
          parent_(graph_.size()),
          leader_(graph_.size()) {}

    SearchResult run() {
        constexpr int rounds_before_a_fresh_start = 200;
        for (bool has_tried_cover = false; budget_.lasts();) {
            links_.assign(graph_.size(), {no_node, no_node});
            start_ = choose_start();
            for (int round = 0; round < rounds_before_a_fresh_start && mend(); ++round) {
                if (merge_all()) {
                    return {TourVerdict::found, follow_links(links_, problem_.closed ? 0 : start_)};
                }
                break_strays();
            }
            if (stuck_ && !std::exchange(has_tried_cover, true) && has_no_cover()) {
                return {TourVerdict::impossible};
            }
        }
        return {};
    }

private:
    // Alternating paths miss nothing in a bipartite graph. So if they leave more links lacking than
    // a tour has free ends, there is none.
    bool has_no_cover() {
        if (!problem_.colouring.alternates || problem_.closed) {
            return problem_.colouring.alternates;
        }
        links_.assign(graph_.size(), {no_node, no_node});
        start_ = problem_.start;
        mend();
        return stuck_;
    }

    SquareIndex choose_start() {
        if (problem_.closed || problem_.start != no_node) {
            return problem_.closed ? no_node : problem_.start;
        }
        for (SquareIndex v = 0; v < graph_.size(); ++v) {
            if (graph_.neighbours(v).size() == 1) {
                return v;
            }
        }
        auto start = static_cast<SquareIndex>(random_() % graph_.size());
        while (!problem_.colouring.may_end(start)) {
            start = (start + 1) % graph_.size();
        }
        return start;
    }

    int lacking(SquareIndex v) const {
        return (links_[v][0] == no_node ? 1 : 0) + (links_[v][1] == no_node ? 1 : 0) -
               (v == start_ || v == problem_.finish ? 1 : 0);
    }
    bool linked(SquareIndex a, SquareIndex b) const {
        return links_[a][0] == b || links_[a][1] == b;
    }
    void replace(SquareIndex v, SquareIndex from, SquareIndex to) {
        links_[v][links_[v][0] == from ? 0 : 1] = to;
    }
    void join(SquareIndex a, SquareIndex b) {
        replace(a, no_node, b);
        replace(b, no_node, a);
    }
    void cut(SquareIndex a, SquareIndex b) {
        replace(a, b, no_node);
        replace(b, a, no_node);
    }

    // Links `outer` to `free`, and passes the shortage back along the search tree to its root.
    void flip_path(SquareIndex root, SquareIndex outer, SquareIndex free) {
        for (; outer != root; outer = parent_[free]) {
            const SquareIndex inner = parent_[outer];
            cut(outer, inner);
            join(outer, free);
            free = inner;
        }
        join(root, free);
    }

    // Gives `root` one more link, by breadth-first search along new and existing links in turn.
    bool augment(SquareIndex root) {
        seen_[root] = ++stamp_;
        queue_.assign(1, root);
        for (std::size_t next = 0; next < queue_.size(); ++next) {
            const SquareIndex outer = queue_[next];
            const auto near = graph_.neighbours(outer);
            const std::size_t offset = random_() % near.size();
            budget_.spend(2 * near.size());
            for (std::size_t i = offset; i < offset + near.size(); ++i) {
                const SquareIndex inner = near[i < near.size() ? i : i - near.size()];
                const bool fresh = seen_[inner] != stamp_;
                if (linked(outer, inner) || (!fresh && (inner != root || lacking(root) < 2))) {
                    continue;
                }
                if (lacking(inner) > 0) {
                    flip_path(root, outer, inner);
                    return true;
                }
                seen_[inner] = stamp_;
                parent_[inner] = outer;
                for (const SquareIndex freed : links_[inner]) {
                    if (freed != no_node && seen_[freed] != stamp_) {
                        seen_[freed] = stamp_;
                        parent_[freed] = inner;
                        queue_.push_back(freed);
                    }
                }
            }
        }
        return false;
    }

    // Whether every vertex has its links again, but for the free ends of an open tour.
    bool mend() {
        budget_.spend(graph_.size());
        stuck_ = start_ != no_node && lacking(start_) > 0 && !augment(start_);
        int spare = problem_.closed || problem_.finish != no_node ? 0 : (start_ == no_node ? 2 : 1);
        for (SquareIndex v = 0; v < graph_.size() && !stuck_; ++v) {
            while (lacking(v) > 0) {
                if (!budget_.lasts()) {
                    return false;
                }
                if (!augment(v)) {
                    spare -= lacking(v);
                    stuck_ = spare < 0;
                    break;
                }
            }
        }
        return !stuck_ && budget_.lasts();
    }

    SquareIndex find(SquareIndex v) {
        while (leader_[v] != v) {
            v = leader_[v] = leader_[leader_[v]];
        }
        return v;
    }

    void unite(SquareIndex a, SquareIndex b) {
        const SquareIndex left = find(a);
        const SquareIndex right = find(b);
        if (left != right) {
            leader_[std::max(left, right)] = std::min(left, right);
            --pieces_;
        }
    }

    bool exchange(SquareIndex a, SquareIndex c) {
        for (const SquareIndex b : links_[a]) {
            for (const SquareIndex d : links_[c]) {
                if (b != no_node && d != no_node && graph_.adjacent(b, d)) {
                    cut(a, b);
                    cut(c, d);
                    join(a, c);
                    join(b, d);
                    return true;
                }
            }
        }
        return false;
    }

    // Whether the cover has become one piece.
    bool merge_all() {
        std::iota(leader_.begin(), leader_.end(), SquareIndex{0});
        pieces_ = graph_.size();
        for (SquareIndex v = 0; v < graph_.size(); ++v) {
            for (const SquareIndex w : links_[v]) {
                if (w != no_node) {
                    unite(v, w);
                }
            }
        }
        for (SquareIndex before = no_node; pieces_ > 1 && pieces_ < before;) {
            before = pieces_;
            budget_.spend(4 * graph_.arcs());
            for (SquareIndex a = 0; a < graph_.size(); ++a) {
                for (const SquareIndex c : graph_.neighbours(a)) {
                    if (a < c && find(a) != find(c) && exchange(a, c)) {
                        unite(a, c);
                    }
                }
            }
        }
        return pieces_ == 1;
    }

    void make_room(SquareIndex v) {
        if (lacking(v) == 0) {
            const std::size_t side = random_() % 2;
            cut(v, links_[v][links_[v][side] == no_node ? 1 - side : side]);
        }
    }

    // Forces one new link at a random vertex of each piece.
    void break_strays() {
        std::vector<SquareIndex> size(graph_.size(), 0);
        std::vector<SquareIndex> chosen(graph_.size(), no_node);
        for (SquareIndex v = 0; v < graph_.size(); ++v) {
            const SquareIndex piece = find(v);
            if (random_() % ++size[piece] == 0) {
                chosen[piece] = v;
            }
        }
        for (const SquareIndex a : chosen) {
            if (a == no_node) {
                continue;
            }
            const auto near = graph_.neighbours(a);
            const SquareIndex c = near[random_() % near.size()];
            if (!linked(a, c)) {
                make_room(a);
                make_room(c);
                join(a, c);
            }
        }
    }

    const SearchProblem& problem_;
    const CompactGraph& graph_;
    Budget budget_;
    std::mt19937_64 random_;
    SquareIndex start_ = no_node;
    bool stuck_ = false;  // whether mend() last failed for want of an alternating path
    LinkPairs links_;
    std::vector<std::uint64_t> seen_;
    std::uint64_t stamp_ = 0;
    std::vector<SquareIndex> parent_;
    std::vector<SquareIndex> queue_;
    std::vector<SquareIndex> leader_;  // union-find over the pieces of the cover
    SquareIndex pieces_ = 0;
};

}  // namespace

SearchResult search_by_patching(const SearchProblem& problem, Budget budget, std::uint64_t seed) {
    return Patcher(problem, budget, seed).run();
}

}  // namespace knightgraph::detail
