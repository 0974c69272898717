#include "knightgraph/frontier/frontier.hpp"

#include <cmath>
#include <deque>

#include "knightgraph/frontier/detail/run.hpp"
#include "knightgraph/frontier/ranks.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::frontier {
namespace {

/// Called after each stage; false ends the pass there.
using Watcher = std::function<bool(const Stages&, const Run&)>;

/// Gives `take` this rank's values of the states that the family accepts at the end. False if the
/// watcher ended the pass.
bool pass_all(const CompactGraph& graph, const Order& order, const Family& family,
              const Semiring& semiring, const Control& control,
              const std::function<void(const Word* value, std::size_t limbs)>& take,
              const Watcher& watch = {}) {
    require_whole(graph, order);
    Stages stages(graph, order, family);
    Run run(
        stages, semiring, [&] { return name_of(graph, order, family, semiring); }, order.size(),
        control);
    while (run.size() > 0 && stages.next()) {
        run.advance(family.pass(stages.stage()), stages.kept());
        if (watch && !watch(stages, run)) {
            return false;
        }
    }
    run.layer().for_each([&](const State& state, const Word* value) {
        if (family.accepts(state.get(stages.stage().shared))) {
            take(value, run.layer().form.limbs);
        }
    });
    run.finish();
    return true;
}

std::vector<Integer> add_up(const CompactGraph& graph, const Order& order, const Family& family,
                            const Semiring& semiring, const Control& control) {
    std::vector<Integer> sums(semiring.sizes);
    pass_all(graph, order, family, semiring, control, [&](const Word* value, std::size_t limbs) {
        for (std::size_t size = 0; size < sums.size(); ++size) {
            sums[size] += integer_of({value + size * limbs, limbs});
        }
    });
    for (Integer& sum : sums) {
        sum = sum_over_ranks(sum, control);
    }
    return sums;
}

std::optional<std::int64_t> best_size(const CompactGraph& graph, const Order& order,
                                      const Family& family, Goal goal, const Control& control,
                                      const Watcher& watch) {
    std::vector<Word> sizes;
    pass_all(
        graph, order, family, {goal == Goal::least ? Semiring::least : Semiring::greatest}, control,
        [&](const Word* value, std::size_t /*limbs*/) { sizes.push_back(*value); }, watch);
    if (control.ranks) {
        for (const auto& parcel : control.ranks->gather(sizes)) {
            sizes.insert(sizes.end(), parcel.begin(), parcel.end());
        }
    }
    if (sizes.empty()) {
        return std::nullopt;
    }
    return goal == Goal::least ? std::ranges::min(sizes) : std::ranges::max(sizes);
}

/// The states of a pass, if it has few enough to be tried in some milliseconds.
std::optional<Forecast> try_out(const CompactGraph& graph, const Order& order, const Family& family,
                                const Control& control) {
    constexpr double most_trial_states = 500'000;
    Control quiet = alone(control);
    quiet.progress = {};
    Forecast found;
    const bool finished = pass_all(
        graph, order, family, {Semiring::least}, quiet, [](const Word*, std::size_t) {},
        [&](const Stages& /*stages*/, const Run& run) {
            found.peak = std::max(found.peak, static_cast<double>(run.size()));
            found.total += static_cast<double>(run.size());
            return found.total <= most_trial_states && found.peak <= most_trial_states / 10;
        });
    return finished ? std::optional(found) : std::nullopt;
}

}  // namespace

Integer count(const CompactGraph& graph, const Order& order, const Family& family,
              const Control& control) {
    return add_up(graph, order, family, {}, control)[0];
}

std::vector<Integer> count_by_size(const CompactGraph& graph, const Order& order,
                                   const Family& family, std::size_t most, const Control& control) {
    knightgraph::detail::require_memory(64 * (static_cast<double>(most) + 1), "a count by size");
    return add_up(graph, order, family, {Semiring::counts_by_size, most + 1}, control);
}

Word count_modulo(const CompactGraph& graph, const Order& order, const Family& family, Word modulus,
                  const Control& control) {
    if (modulus == 0 || modulus > Word{1} << 63) {
        throw InputError("a modulus must be from 1 to 2^63");
    }
    const Integer sum = add_up(graph, order, family, {Semiring::residues, 1, modulus}, control)[0];
    return Integer(sum % modulus).convert_to<Word>();
}

std::optional<std::int64_t> optimum(const CompactGraph& graph, const Order& order,
                                    const Family& family, Goal goal, const Control& control) {
    return best_size(graph, order, family, goal, control, {});
}

// Walks back from the best final state, each time to the least state that leads to the present one
// with the right size, so that the witness does not depend on the threads.
std::optional<Witness> find_optimum(const CompactGraph& graph, const Order& order,
                                    const Family& family, Goal goal, const Control& control) {
    struct Kept {
        Stage stage;
        State bits;
        Layer before;
    };
    std::deque<Kept> trail;
    Layer last{{State::max_words}, std::vector<Bucket>(1)};
    std::fill_n(last.buckets[0].append(last.form.stride()), last.form.stride(), 0);
    const auto size = best_size(
        graph, order, family, goal, alone(control), [&](const Stages& stages, const Run& run) {
            trail.push_back({stages.stage(), stages.kept(), std::move(last)});
            last = {run.layer().form, std::vector<Bucket>(1)};
            for (const Bucket& bucket : run.layer().buckets) {
                bucket.for_each_block([&](std::span<const Word> block) {
                    last.buckets[0].append_all(block, last.form.stride());
                });
            }
            return true;
        });
    if (!size) {
        return std::nullopt;
    }
    Witness witness{*size, std::vector<Word>(graph.size())};
    std::optional<State> target;  // empty at the end, where any accepted state will do
    auto left = static_cast<Word>(*size);
    Successors successors;
    for (; !trail.empty(); trail.pop_back()) {
        control.check();
        const Kept& kept = trail.back();
        const Step step = family.pass(kept.stage);
        std::optional<State> source;
        Word source_size = 0;
        kept.before.for_each([&](const State& state, const Word* value) {
            if (*value > left || (source && source->words < state.words)) {
                return;
            }
            successors.clear();
            step(state, successors);
            for (Successor next : successors.all()) {
                std::ranges::transform(next.state.words, kept.bits.words, next.state.words.begin(),
                                       std::bit_and{});
                if (*value + next.size == left &&
                    (target ? next.state == *target
                            : family.accepts(next.state.get(kept.stage.shared)))) {
                    source = state;
                    source_size = *value;
                    witness.choices[kept.stage.own.vertex] = next.choice;
                }
            }
        });
        target = source;
        left = source_size;
    }
    return witness;
}

Cost estimate(const CompactGraph& graph, const Order& order, const Family& family,
              std::size_t sizes, const Control& control) {
    Stages stages(graph, order, family);
    // A count of sets has about a bit for each vertex that is passed.
    const double limbs = 1 + std::floor(static_cast<double>(graph.size()) / 100);
    const double words = static_cast<double>(stages.words()) + static_cast<double>(sizes) * limbs;
    const Cost cost = cost_of(forecast(stages, family), graph.size(), words, control);
    if (stages.fit() && (cost.steps > knightgraph::detail::max_steps ||
                         cost.bytes > knightgraph::detail::memory_budget())) {
        if (const auto found = try_out(graph, order, family, control)) {
            return cost_of(*found, graph.size(), words, control);
        }
    }
    return cost;
}

std::vector<std::size_t> measure_states(const CompactGraph& graph, const Order& order,
                                        const Family& family, const Control& control) {
    std::vector<std::size_t> states;
    best_size(graph, order, family, Goal::least, control,
              [&](const Stages& /*stages*/, const Run& run) {
                  states.push_back(run.size());
                  return true;
              });
    states.resize(order.size(), 0);
    return states;
}

}  // namespace knightgraph::frontier
