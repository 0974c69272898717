// Meeting in the middle. The states of a spanning route go on growing for many rows, and shrink
// only in the last two, so two short passes from opposite sides are far smaller than one long one.
// Both stop at a middle set of vertices. Two of their states make a route if each middle vertex
// gets two edges in all, and their pieces join into one cycle. McKay counted the tours of the
// chessboard so (Knight's tours of an 8x8 chessboard, ANU report TR-CS-97-03).
#include "knightgraph/frontier/routes.hpp"

#include <array>
#include <atomic>
#include <bit>

#include "knightgraph/frontier/detail/pairings.hpp"
#include "knightgraph/frontier/detail/route_family.hpp"
#include "knightgraph/frontier/detail/run.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::frontier {
namespace {

/// A graph with more vertices than this for each one in the middle is long: its states stop growing
/// early, and a second half would save little.
constexpr std::size_t longest_halved = 6;

/// How many vertices of the order the first half passes; 0 if no cut will do.
std::size_t choose_cut(const CompactGraph& graph, const Order& order, bool has_apex) {
    std::vector<char> seen(graph.size(), 0);
    std::size_t reached = 0;
    std::size_t best = 0;
    std::size_t least = SIZE_MAX;
    for (std::size_t cut = 1; cut < order.size(); ++cut) {
        reached += std::exchange(seen[order[cut - 1]], 1) == 0 ? 1 : 0;
        for (const std::uint32_t w : graph.neighbours(order[cut - 1])) {
            reached += std::exchange(seen[w], 1) == 0 ? 1 : 0;
        }
        const std::size_t middle = reached - cut;
        const std::size_t rest = order.size() - reached;
        // Ends come in pairs, so one vertex more than the most ends does no harm.
        const bool can_join = middle + (has_apex ? 1 : 0) <= max_paired_ends + 1;
        if (rest > 0 && can_join && order.size() <= longest_halved * middle &&
            std::max(cut, rest) + middle < least && cut <= 2 * rest && rest <= 2 * cut) {
            least = std::max(cut, rest) + middle;
            best = cut;
        }
    }
    return best;
}

using Edge = std::pair<std::uint32_t, std::uint32_t>;

/// What each half passes: its own vertices, then its share of the edges within the middle.
struct Halving {
    Halving(const CompactGraph& graph, const Routes& routes, const Order& order, std::size_t cut) {
        orders[0].assign(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(cut));
        std::vector<char> near(graph.size(), 0);
        for (const std::uint32_t v : orders[0]) {
            for (const std::uint32_t w : graph.neighbours(v)) {
                near[w] = 1;
            }
        }
        for (const std::uint32_t v : std::span(order).subspan(cut)) {
            (near[v] != 0 ? middle : orders[1]).push_back(v);
        }
        std::ranges::reverse(orders[1]);
        // Each edge goes to the half that has fewer so far, an edge to the apex counting as one.
        std::array<std::size_t, 2> load{};
        for (std::size_t half = 0; half < 2; ++half) {
            for (const std::uint32_t v : orders[half]) {
                load[half] += graph.neighbours(v).size();
            }
            load[half] /= 2;
        }
        const auto deal = [&](Edge edge) {
            const std::size_t half = load[0] <= load[1] ? 0 : 1;
            edges[half].push_back(edge);
            ++load[half];
        };
        for (const std::uint32_t v : middle) {
            for (const std::uint32_t w : graph.neighbours(v)) {
                if (v < w && std::ranges::count(middle, w) > 0) {
                    deal({v, w});
                }
            }
        }
        for (const std::uint32_t v : middle) {
            if (may_end_at(routes, v)) {
                deal({v, apex});
            }
        }
    }

    std::array<Order, 2> orders;
    std::array<std::vector<Edge>, 2> edges;
    Order middle;
};

/// One half, counted.
class Half {
public:
    Half(const CompactGraph& graph, const Routes& routes, const Halving& halving, std::size_t which,
         const Control& control)
        : family_(routes),
          stages_(graph, halving.orders[which], family_,
                  static_cast<std::uint32_t>(halving.middle.size())),
          run_(
              stages_, {},
              [&] {
                  const std::array names{name_of(graph, halving.orders[which], family_),
                                         name_of(graph, halving.middle, family_), Word{which}};
                  return hash_words(names.data(), names.size());
              },
              halving.orders[which].size() + halving.edges[which].size(), control),
          shared_(stages_.stage().shared),
          is_second_(which == 1),
          is_odd_(routes.odd) {
        while (stages_.next()) {
            run_.advance(family_.pass(stages_.stage()), stages_.kept());
        }
        std::vector<Place> places;
        for (const std::uint32_t v : halving.middle) {
            places.push_back(stages_.reach(v));
            add_end(places.back().field, first_mate + places.back().slot);
        }
        if (!routes.ends.empty()) {
            add_end(shared_.of_apex, apex_mate);
        }
        State all;
        all.words.fill(~Word{0});
        for (const auto& [from, to] : halving.edges[which]) {
            for (Place& place : places) {
                place.moves_left -=
                    to != apex && (place.vertex == from || place.vertex == to) ? 1 : 0;
            }
            run_.advance(family_.pass_edge(places, stages_.stage().shared, from, to), all);
        }
    }

    Run& run() { return run_; }

    /// Equal for two states of opposite halves if their edges and parities add up. Its low word has
    /// the middle vertices with one edge; above are those that the first half fills, and a parity.
    Word pattern(const State& state) const {
        Word pattern = (state.get(shared_.parity) ^ (is_second_ && is_odd_ ? 1 : 0)) << 63;
        for (std::size_t i = 0; i < fields_.size(); ++i) {
            const Word code = state.get(fields_[i]);
            pattern |= (code > full ? Word{1} : 0) << i;
            pattern |= (code == (is_second_ ? untouched : full) ? Word{1} : 0) << (32 + i);
        }
        return pattern;
    }

    struct Entry {
        Word pattern;
        std::uint32_t pairing;
        const Word* count;
    };
    /// The entries of a bucket, by pattern and then by pairing.
    std::vector<Entry> sorted(std::size_t bucket) const {
        std::vector<Entry> entries;
        run_.layer().for_each(bucket, [&](const State& state, const Word* count) {
            Partners partners{};
            for (std::size_t i = 0; i < fields_.size(); ++i) {
                partners[i] = end_named_[state.get(fields_[i])];
            }
            const Word key = pattern(state);
            entries.push_back(
                {key, number_of_pairing(partners, static_cast<std::uint32_t>(key)), count});
        });
        std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
            return a.pattern != b.pattern ? a.pattern < b.pattern : a.pairing < b.pairing;
        });
        return entries;
    }

    /// Counts are joined by digits of this many bits, so that a sum over all pairings fits a word.
    static constexpr std::size_t digit_bits = 40;
    std::size_t digits() const { return (64 * run_.layer().form.limbs - 1) / digit_bits + 1; }
    /// The entries whose counts have this digit, with it as their weight.
    void take_digit(std::span<const Entry> entries, std::size_t digit,
                    std::vector<WeightedPairing>& pairings) const {
        const std::size_t limb = digit * digit_bits / 64;
        const bool is_last = limb + 1 == run_.layer().form.limbs;
        pairings.clear();
        for (const Entry& entry : entries) {
            const auto pair =
                CycleSummer::Sum{is_last ? 0 : entry.count[limb + 1]} << 64 | entry.count[limb];
            const Word weight = static_cast<Word>(pair >> (digit * digit_bits % 64)) &
                                ((Word{1} << digit_bits) - 1);
            if (weight != 0) {
                pairings.push_back({entry.pairing, weight});
            }
        }
    }

private:
    void add_end(Field field, Word code) {
        end_named_.resize(std::max<std::size_t>(end_named_.size(), code + 1));
        end_named_[code] = static_cast<std::uint8_t>(fields_.size());
        fields_.push_back(field);
    }

    RouteFamily family_;
    Stages stages_;
    Run run_;
    RouteFields shared_;
    bool is_second_;
    bool is_odd_;
    std::vector<Field> fields_;  // of the middle vertices, and then of the apex
    std::vector<std::uint8_t> end_named_;
};

Integer join_bucket(const Half& first, const Half& second, std::size_t bucket,
                    CycleSummer& summer) {
    const auto firsts = first.sorted(bucket);
    const auto seconds = second.sorted(bucket);
    std::vector<WeightedPairing> lefts;
    std::vector<WeightedPairing> rights;
    Integer total = 0;
    for (auto at = firsts.begin(); at != firsts.end();) {
        const Word pattern = at->pattern;
        const auto group = [pattern](const std::vector<Half::Entry>& entries) {
            const auto range =
                std::ranges::equal_range(entries, pattern, {}, &Half::Entry::pattern);
            return std::span<const Half::Entry>(range.begin(), range.end());
        };
        const auto left = group(firsts);
        const auto right = group(seconds);
        const int ends = std::popcount(static_cast<std::uint32_t>(pattern));
        for (std::size_t i = 0; !right.empty() && i < first.digits(); ++i) {
            first.take_digit(left, i, lefts);
            for (std::size_t j = 0; !lefts.empty() && j < second.digits(); ++j) {
                second.take_digit(right, j, rights);
                if (const auto sum = summer.sum(ends, lefts, rights); sum != 0) {
                    const std::array limbs{static_cast<Word>(sum), static_cast<Word>(sum >> 64)};
                    total += integer_of(limbs) << ((i + j) * Half::digit_bits);
                }
            }
        }
        at += std::ssize(left);
    }
    return total;
}

Integer join(Half& first, Half& second, const Control& control) {
    const std::size_t buckets =
        std::max(first.run().buckets_wanted(), second.run().buckets_wanted());
    for (Half* half : {&first, &second}) {
        half->run().regroup([half](const State& state) { return half->pattern(state); }, buckets);
    }
    const unsigned workers = knightgraph::detail::worker_count(control);
    std::vector<CycleSummer> summers(workers);
    std::vector<Integer> sums(workers);
    std::atomic<std::size_t> done = 0;
    knightgraph::detail::parallel_for(buckets, control, [&](std::size_t bucket, unsigned worker) {
        sums[worker] += join_bucket(first, second, bucket, summers[worker]);
        control.report("joining the halves", ++done, buckets);
    });
    Integer total = 0;
    for (const Integer& sum : sums) {
        total += sum;
    }
    total = sum_over_ranks(total, control);
    first.run().finish();
    second.run().finish();
    return total;
}

}  // namespace

RouteCount::RouteCount(CompactGraph graph, Routes routes, std::vector<Order> candidates)
    : graph_(std::move(graph)),
      routes_(std::move(routes)),
      order_(choose_order(graph_, RouteFamily(routes_), std::move(candidates))),
      cut_(routes_.spanning ? choose_cut(graph_, order_, !routes_.ends.empty()) : 0) {}

Cost RouteCount::cost(const Control& control) const {
    const RouteFamily family(routes_);
    if (cut_ == 0) {
        return estimate(graph_, order_, family, 1, control);
    }
    // Measured on the knight's boards: what an edge of the middle multiplies the states by, and the
    // stages that the join is worth.
    constexpr double growth_by_edge = 1.33;
    constexpr double stages_in_join = 5;
    const Halving halving(graph_, routes_, order_, cut_);
    Forecast both;
    std::size_t words = 1;
    for (std::size_t half = 0; half < 2; ++half) {
        Stages stages(graph_, halving.orders[half], family,
                      static_cast<std::uint32_t>(halving.middle.size()));
        Forecast one = forecast(stages, family);
        for (const Edge& edge : halving.edges[half]) {
            one.last *= edge.second == apex ? 1 : growth_by_edge;
            one.total += one.last;
        }
        both.total += one.total + stages_in_join * one.last;
        // The first half waits, as one layer, while the second takes the room of two.
        both.peak += std::max(one.peak, one.last) * (half == 0 ? 0.5 : 1);
        words = std::max(words, stages.words());
    }
    return cost_of(both, order_.size(), static_cast<double>(words + 1), control);
}

Integer RouteCount::count(const Control& control) const {
    if (cut_ == 0) {
        return frontier::count(graph_, order_, RouteFamily(routes_), control);
    }
    const Halving halving(graph_, routes_, order_, cut_);
    Half first(graph_, routes_, halving, 0, control);
    Half second(graph_, routes_, halving, 1, control);
    return join(first, second, control) * routes_.directions;
}

}  // namespace knightgraph::frontier
