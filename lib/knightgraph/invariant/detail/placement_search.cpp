#include "knightgraph/invariant/detail/placement_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>
#include <utility>

#include "knightgraph/support/error.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t seats_per_word = 64;
using Clique = std::vector<std::size_t>;

// The largest of the cliques that grow greedily from a vertex and one of its neighbours.
Clique large_clique(const CompactGraph& graph, std::size_t first, const std::vector<bool>& taken) {
    constexpr std::size_t tries = 16;
    Clique around(graph.neighbours(first).begin(), graph.neighbours(first).end());
    std::erase_if(around, [&](std::size_t vertex) { return taken[vertex]; });
    Clique best{first};
    for (std::size_t second = 0; second < around.size(); second += 1 + around.size() / tries) {
        Clique clique{first, around[second]};
        for (const std::size_t vertex : around) {
            const auto sees = [&](std::size_t member) { return graph.adjacent(member, vertex); };
            if (clique.size() < seats_per_word &&
                std::all_of(clique.begin() + 1, clique.end(), sees)) {
                clique.push_back(vertex);
            }
        }
        if (clique.size() > best.size()) {
            best = std::move(clique);
        }
    }
    return best;
}

}  // namespace

/// One thread's search. The sets of its branches lie one after another in a stack.
class PlacementSearch::Descent {
public:
    Descent(const PlacementSearch& search, std::int64_t pieces, const Control& control)
        : search_(search), control_(control), stack_((pieces + 1) * search.words_) {}

    Word* root() { return stack_.data(); }

    /// The placements within `free`, which is used up. With `Seeks` it ends at the first.
    template <bool Seeks>
    std::uint64_t count(Word* free, std::size_t first, std::int64_t wanted) {
        const std::size_t words = search_.words_;
        if (wanted <= 0) {
            return wanted == 0 ? 1 : 0;
        }
        if (++branches_ % 0x100000 == 0) {
            control_.check();
        }
        std::uint64_t total = 0;
        if (!Seeks && wanted < 2 * search_.lightest_) {
            for (std::size_t word = first; word < words && wanted <= search_.heaviest_; ++word) {
                total += std::popcount(free[word] & search_.of_weight_[wanted][word]);
            }
            return total;
        }
        std::int64_t room = search_.room(free, first);
        for (std::size_t word = first; word < words && room >= wanted; ++word) {
            while (free[word] != 0 && room >= wanted && (!Seeks || branches_ < most_branches)) {
                const std::size_t bit = word * seats_per_word + std::countr_zero(free[word]);
                const Seat& seat = search_.seats_[bit];
                free[word] &= free[word] - 1;
                const Word* attacks = search_.attacks(bit);
                for (std::size_t later = word; later < words; ++later) {
                    free[words + later] = free[later] & ~attacks[later];
                }
                total += count<Seeks>(free + words, word, wanted - seat.weight);
                if (Seeks && total > 0) {
                    found.push_back(seat.vertex);
                    return total;
                }
                room -= (free[word] & seat.clique) == 0 ? search_.heaviest_ : 0;
            }
        }
        return total;
    }

    std::uint64_t most_branches = 0;
    std::vector<std::size_t> found;

private:
    const PlacementSearch& search_;
    const Control& control_;
    std::vector<Word> stack_;
    std::uint64_t branches_ = 0;
};

PlacementSearch::PlacementSearch(const CompactGraph& graph, std::vector<std::int64_t> weights) {
    if (graph.size() > max_vertices) {
        throw LimitError(fmt::format(
            "the search for placements is limited to {} squares, not {}; choose a smaller board",
            max_vertices, graph.size()));
    }
    weights.resize(graph.size(), 1);
    std::vector<bool> taken(graph.size());
    std::transform(weights.begin(), weights.end(), taken.begin(),
                   [](std::int64_t weight) { return weight == 0; });
    std::vector<std::size_t> bit_of(graph.size());
    for (std::size_t first = 0; first < graph.size(); ++first) {
        if (taken[first]) {
            continue;
        }
        const Clique clique = large_clique(graph, first, taken);
        if (seats_.size() + clique.size() > words_ * seats_per_word) {
            seats_.resize(words_++ * seats_per_word);
            all_.push_back(0);
            tops_.push_back(0);
        }
        const Word mask = ~Word{0} >> (seats_per_word - clique.size())
                                          << (seats_.size() % seats_per_word);
        all_.back() |= mask;
        tops_.back() |= std::bit_floor(mask);
        for (const std::size_t vertex : clique) {
            taken[vertex] = true;
            bit_of[vertex] = seats_.size();
            seats_.push_back({vertex, weights[vertex], mask});
            lightest_ = std::min(lightest_, weights[vertex]);
            heaviest_ = std::max(heaviest_, weights[vertex]);
        }
    }
    attacks_.resize(seats_.size() * words_);
    of_weight_.assign(heaviest_ + 1, std::vector<Word>(words_));
    const auto add = [&](Word* set, std::size_t vertex) {
        if (weights[vertex] > 0) {
            set[bit_of[vertex] / seats_per_word] |= Word{1} << bit_of[vertex] % seats_per_word;
        }
    };
    for (std::size_t bit = 0; bit < seats_.size(); ++bit) {
        if (const Seat& seat = seats_[bit]; seat.weight > 0) {
            add(of_weight_[seat.weight].data(), seat.vertex);
            for (const std::size_t next : graph.neighbours(seat.vertex)) {
                add(&attacks_[bit * words_], next);
            }
        }
    }
}

// Adding ones to all but the top bit of a clique carries into that bit unless the rest is empty.
std::int64_t PlacementSearch::room(const Word* set, std::size_t first) const {
    std::int64_t cliques = 0;
    for (std::size_t word = first; word < words_; ++word) {
        const Word rest = all_[word] & ~tops_[word];
        cliques += std::popcount((((set[word] & rest) + rest) | set[word]) & tops_[word]);
    }
    return cliques * heaviest_;
}

void PlacementSearch::free_after(const Word* set, std::size_t bit, Word* free) const {
    for (std::size_t word = 0; word < words_; ++word) {
        free[word] = word < bit / seats_per_word ? 0 : set[word] & ~attacks(bit)[word];
    }
    free[bit / seats_per_word] &= ~Word{1} << bit % seats_per_word;
}

Integer PlacementSearch::count(std::int64_t pieces, const Control& control) const {
    if (pieces <= 0 || pieces > room(all_.data(), 0)) {
        return pieces == 0 ? 1 : 0;
    }
    std::vector<std::uint64_t> totals(seats_.size());  // no run lasts until one overflows
    parallel_for(seats_.size(), control, [&](std::size_t bit, unsigned /*worker*/) {
        if (seats_[bit].weight > 0) {
            control.report("placing pieces", bit, seats_.size());
            Descent descent(*this, pieces, control);
            free_after(all_.data(), bit, descent.root());
            totals[bit] = descent.count<false>(descent.root(), bit / seats_per_word,
                                               pieces - seats_[bit].weight);
        }
    });
    return std::accumulate(totals.begin(), totals.end(), Integer(0));
}

std::optional<std::vector<std::size_t>> PlacementSearch::find(std::int64_t pieces,
                                                              std::uint64_t most_branches,
                                                              const Control& control) const {
    Descent descent(*this, pieces, control);
    descent.most_branches = most_branches;
    std::ranges::copy(all_, descent.root());
    if (descent.count<true>(descent.root(), 0, pieces) == 0) {
        return std::nullopt;
    }
    std::ranges::sort(descent.found);
    return descent.found;
}

// An early branch has far more below it than a late one. So a branch is drawn in proportion to the
// ways to choose cliques for the other pieces from those that come after it.
Cost PlacementSearch::cost(std::int64_t pieces) const {
    constexpr int probes = 48;
    std::mt19937_64 random(1);
    double branches = 0;
    std::vector<std::size_t> bits;
    std::vector<double> shares;
    for (int probe = 0; probe < probes; ++probe) {
        std::vector<Word> free = all_;
        double like_branches = 1.0 / probes;
        for (std::int64_t wanted = pieces; wanted >= 2 * lightest_;) {
            const std::int64_t others = (wanted - 1) / heaviest_;
            std::int64_t cliques = room(free.data(), 0) / heaviest_;
            bits.clear();
            shares.clear();
            double share = 1;
            for (std::size_t word = 0; word < words_; ++word) {
                for (Word left = free[word]; left != 0 && cliques > others;) {
                    bits.push_back(word * seats_per_word + std::countr_zero(left));
                    shares.push_back(share);
                    left &= left - 1;
                    if ((left & seats_[bits.back()].clique) == 0 && --cliques > 0) {
                        share *=
                            static_cast<double>(cliques - others) / static_cast<double>(cliques);
                    }
                }
            }
            if (bits.empty()) {
                break;
            }
            branches += like_branches * static_cast<double>(bits.size());
            const std::size_t drawn =
                std::discrete_distribution<std::size_t>(shares.begin(), shares.end())(random);
            like_branches *= std::accumulate(shares.begin(), shares.end(), 0.0) / shares[drawn];
            free_after(free.data(), bits[drawn], free.data());
            wanted -= seats_[bits[drawn]].weight;
        }
    }
    constexpr double steps_per_branch = 8;
    constexpr double steps_per_word = 2;
    return {std::min(branches, 1e200) *
                (steps_per_branch + steps_per_word * static_cast<double>(words_)),
            static_cast<double>(attacks_.size() * sizeof(Word))};
}

}  // namespace knightgraph::detail
