#include "knightgraph/invariant/sweep.hpp"

#include <fmt/format.h>
#include <gmp.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <string_view>
#include <utility>

#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

using Word = mp_limb_t;
constexpr std::size_t word_bits = GMP_NUMB_BITS;
constexpr std::string_view work_name = "the sweep over independent sets";

// The states after one stage, in the order of their arrival, each with a tally of `words` words.
class States {
public:
    explicit States(std::size_t words) : words_(words) {}

    /// Empties the table, and makes it ready for the successors of so many states.
    void reset(std::size_t predecessors) {
        masks_.clear();
        tallies_.clear();
        slots_.assign(std::bit_ceil(3 * predecessors), 0);
        shift_ = 64 - std::countr_zero(slots_.size());
    }

    std::size_t size() const { return masks_.size(); }
    std::uint64_t mask(std::size_t index) const { return masks_[index]; }
    const Word* tally(std::size_t index) const { return &tallies_[index * words_]; }

    /// The tally of a state, which starts as zeros. It is valid until the next call.
    Word* operator[](std::uint64_t mask) {
        std::size_t slot = (mask * 0x9E3779B97F4A7C15U) >> shift_;
        while (slots_[slot] != 0 && masks_[slots_[slot] - 1] != mask) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        if (slots_[slot] == 0) {
            masks_.push_back(mask);
            tallies_.resize(tallies_.size() + words_);
            slots_[slot] = static_cast<std::uint32_t>(masks_.size());
        }
        return &tallies_[(slots_[slot] - 1) * words_];
    }

private:
    std::size_t words_;
    int shift_ = 0;
    std::vector<std::uint64_t> masks_;
    std::vector<Word> tallies_;
    std::vector<std::uint32_t> slots_;  // an index plus 1, or 0
};

double table_bytes(double states, double words) { return 2 * states * (24 + 12 * words); }

// The first tally is a 1 followed by zeros. `merge(into, from, vertex, taken)` adds one to another.
template <typename Merge>
std::vector<Word> run(const SweepPlan& plan, std::size_t words, const Control& control,
                      const Merge& merge) {
    States states(words);
    States next(words);
    states.reset(1);
    *states[0] = 1;
    for (std::size_t done = 0; done < plan.stages.size(); ++done) {
        const SweepStage& stage = plan.stages[done];
        if (states.size() > INT32_MAX) {
            throw LimitError(
                "the sweep over independent sets has over 2^31 states; choose a "
                "narrower board");
        }
        require_memory(table_bytes(static_cast<double>(states.size()), static_cast<double>(words)),
                       work_name);
        next.reset(states.size());
        for (std::size_t index = 0; index < states.size(); ++index) {
            if (index % 0x10000 == 0) {
                control.report("sweeping the board", done, plan.stages.size());
            }
            const std::uint64_t mask = states.mask(index);
            merge(next[mask & ~stage.own], states.tally(index), stage.vertex, false);
            if ((mask & stage.own) == 0) {
                merge(next[mask | stage.attacks], states.tally(index), stage.vertex, true);
            }
        }
        std::swap(states, next);
    }
    return {states.tally(0), states.tally(0) + words};
}

Integer to_integer(const Word* limbs, std::size_t count) {
    Integer result;
    mpz_import(result.backend().data(), count, -1, sizeof(Word), 0, 0, limbs);
    return result;
}

// Room for the number of subsets of the vertices, or of those with at most `size` members.
std::size_t count_words(std::size_t vertices) { return vertices / word_bits + 1; }
std::size_t count_words(std::size_t vertices, std::size_t size) {
    return count_words(std::min<std::size_t>(vertices, size * std::bit_width(vertices)));
}

}  // namespace

void require_sweep_size(std::int64_t vertices) {
    if (vertices > max_sweep_vertices) {
        throw LimitError(fmt::format("{} is limited to {} squares, not {}; choose a smaller board",
                                     work_name, max_sweep_vertices, vertices));
    }
}

SetSweep::SetSweep(const Graph& graph) {
    require_sweep_size(static_cast<std::int64_t>(boost::num_vertices(graph)));
    plan_ = plan_sweep(graph);
}

Estimate SetSweep::estimate(double words) const {
    if (plan_.too_wide) {
        return refused;
    }
    return {static_cast<double>(plan_.stages.size()) * (300 + plan_.most_states * (10 + words)),
            table_bytes(plan_.most_states, words)};
}

void SetSweep::require(double words) const {
    if (plan_.too_wide) {
        throw LimitError(fmt::format(
            "{} is limited to a frontier of {} squares, which for the knight is a board up to {} "
            "wide; choose a narrower board",
            work_name, max_frontier, (max_frontier - 1) / 2));
    }
    require_memory(estimate(words).bytes, work_name);
    require_time(estimate(words).steps, work_name);
}

Estimate SetSweep::count_all_estimate() const {
    return estimate(static_cast<double>(count_words(plan_.stages.size())));
}

Integer SetSweep::count_all(const Control& control) const {
    const std::size_t words = count_words(plan_.stages.size());
    require(static_cast<double>(words));
    const auto add = [words](Word* into, const Word* from, Vertex, bool) {
        mpn_add_n(into, into, from, static_cast<mp_size_t>(words));
    };
    return to_integer(run(plan_, words, control, add).data(), words);
}

Estimate SetSweep::count_of_size_estimate(std::int64_t size) const {
    const auto pieces = static_cast<std::size_t>(size);
    return estimate(static_cast<double>((pieces + 1) * count_words(plan_.stages.size(), pieces)));
}

// A tally is a count for each number of pieces. None overflows its words, so one long addition,
// shifted by a count if a piece is placed, adds them all.
Integer SetSweep::count_of_size(std::int64_t size, const Control& control) const {
    const auto pieces = static_cast<std::size_t>(size);
    const std::size_t each = count_words(plan_.stages.size(), pieces);
    const std::size_t words = (pieces + 1) * each;
    require(static_cast<double>(words));
    const auto add = [=](Word* into, const Word* from, Vertex, bool taken) {
        const std::size_t shift = taken ? each : 0;
        if (shift < words) {
            mpn_add_n(into + shift, into + shift, from, static_cast<mp_size_t>(words - shift));
        }
    };
    return to_integer(run(plan_, words, control, add).data() + pieces * each, each);
}

Estimate SetSweep::largest_estimate() const {
    return estimate(static_cast<double>(1 + count_words(plan_.stages.size())));
}

// A tally is the size of the best set plus 1, followed by its members as bits.
std::vector<Vertex> SetSweep::largest(const Control& control) const {
    const std::size_t words = 1 + count_words(plan_.stages.size());
    require(static_cast<double>(words));
    const auto keep_larger = [words](Word* into, const Word* from, Vertex vertex, bool taken) {
        const Word added = taken ? 1 : 0;
        if (from[0] + added > into[0]) {
            std::copy_n(from, words, into);
            into[0] += added;
            into[1 + vertex / word_bits] |= added << (vertex % word_bits);
        }
    };
    const std::vector<Word> best = run(plan_, words, control, keep_larger);
    std::vector<Vertex> members;
    for (Vertex vertex = 0; vertex < plan_.stages.size(); ++vertex) {
        if (((best[1 + vertex / word_bits] >> (vertex % word_bits)) & 1U) != 0) {
            members.push_back(vertex);
        }
    }
    return members;
}

}  // namespace knightgraph::detail
