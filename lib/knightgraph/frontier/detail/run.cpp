// A step has two phases, both shared among threads with no locks. Each thread reads whole buckets
// and deals their successors into buckets of its own; then each takes the parts of a bucket from
// all threads, and merges them. Between the two, ranks send each other the buckets that they own.
#include "knightgraph/frontier/detail/run.hpp"

#include <fmt/format.h>
#include <gmp.h>

#include <bit>
#include <utility>

#include "knightgraph/frontier/ranks.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::frontier {
namespace {

using knightgraph::detail::Ranks;

/// A bucket of this many words, with its successors and their index, fits a second-level cache.
constexpr std::size_t bucket_words = 12'000;
/// Dealing into more buckets than this misses the cache at every entry.
constexpr std::size_t most_buckets = 4096;
/// A step reads its buckets in so many rounds, between which it can merge and send.
constexpr std::size_t most_rounds = 32;
constexpr std::size_t least_buckets_in_round = 64;

std::size_t rank_count(const Control& control) { return control.ranks ? control.ranks->size() : 1; }

}  // namespace

Control alone(Control control) {
    control.ranks.reset();
    control.checkpoint.clear();
    return control;
}

Integer integer_of(std::span<const Word> limbs) {
    Integer number;
    mpz_import(number.backend().data(), limbs.size(), -1, sizeof(Word), 0, 0, limbs.data());
    return number;
}

Integer sum_over_ranks(const Integer& own, const Control& control) {
    if (!control.ranks) {
        return own;
    }
    const Word* const limbs = mpz_limbs_read(own.backend().data());
    Integer sum = 0;
    for (const auto& parcel :
         control.ranks->gather({limbs, limbs + mpz_size(own.backend().data())})) {
        sum += integer_of(parcel);
    }
    return sum;
}

Cost cost_of(const Forecast& states, std::size_t steps, double words, const Control& control) {
    // Measured: the nanoseconds of an empty step, of a state, and of each of its words. At the
    // peak, a layer's successors take the room of about two layers.
    constexpr double step_time = 1500;
    constexpr double state_time = 40;
    constexpr double word_time = 3;
    constexpr double layers = 2;
    const auto ranks = static_cast<double>(rank_count(control));
    const auto sharers = static_cast<double>(control.ranks ? control.ranks->on_this_machine() : 1);
    return {step_time * static_cast<double>(steps) +
                states.total * (state_time + word_time * words) / ranks,
            layers * states.peak * words * sizeof(Word) * sharers / ranks};
}

Word name_of(const CompactGraph& graph, std::span<const std::uint32_t> order, const Family& family,
             const Semiring& semiring) {
    const std::string family_name = family.name();
    std::vector<Word> words{semiring.kind, semiring.sizes, semiring.modulus, graph.size()};
    for (const char letter : family_name) {
        words.push_back(static_cast<unsigned char>(letter));
    }
    words.insert(words.end(), order.begin(), order.end());
    for (std::uint32_t v = 0; v < graph.size(); ++v) {
        words.push_back(graph.neighbours(v).size());
        words.insert(words.end(), graph.neighbours(v).begin(), graph.neighbours(v).end());
    }
    return hash_words(words.data(), words.size());
}

Run::Run(const Stages& stages, Semiring semiring, const std::function<Word()>& name,
         std::size_t steps, const Control& control)
    : semiring_(semiring),
      most_ways_(stages.layout().most_ways),
      control_(control),
      steps_(steps),
      workers_(knightgraph::detail::worker_count(control)) {
    stages.require_fit();
    layer_.form = {stages.words(), semiring.sizes, 1};
    layer_.buckets.resize(1);
    if (!control.ranks || control.ranks->own() == 0) {
        Word* const entry = layer_.buckets[0].append(layer_.form.stride());
        std::fill_n(entry, layer_.form.stride(), 0);
        const bool is_optimum =
            semiring.kind == Semiring::least || semiring.kind == Semiring::greatest;
        entry[stages.words()] = is_optimum || semiring.modulus == 1 ? 0 : 1;
    }
    if (control.ranks) {
        const auto names = control.ranks->gather({name()});
        if (std::ranges::count(names, names[0]) != std::ssize(names)) {
            throw InputError(
                "the ranks differ in their command, files or memory; give them all the same");
        }
    }
    if (!control.checkpoint.empty()) {
        checkpoint_.emplace(control, name());
        resumed_at_ = checkpoint_->load(layer_, steps);
    }
    take_stock();
}

std::size_t Run::buckets_wanted() const {
    const std::size_t ranks = rank_count(control_);
    const std::size_t each = size_ * layer_.form.stride() / bucket_words / ranks + 1;
    return ranks * std::min(each, std::max<std::size_t>(1, most_buckets / ranks));
}

void Run::advance(const Step& step, const State& kept) {
    if (taken_ < resumed_at_) {
        ++taken_;
        return;
    }
    try {
        control_.report("counting", taken_, steps_);
    } catch (const Stopped&) {
        if (checkpoint_ && !control_.ranks) {
            checkpoint_->save(layer_, taken_);
        }
        throw;
    }
    EntryForm form = layer_.form;
    form.limbs += must_widen_ ? 1 : 0;
    const Transition transition{step, kept, semiring_, layer_.form, form};
    turn([&](std::span<const Word> entries,
             Worker& worker) { spread(transition, entries, worker.dealt, worker.successors); },
         form, buckets_wanted(), true);
    ++taken_;
    take_stock();
    if (checkpoint_ && checkpoint_->is_due(layer_)) {
        checkpoint_->save(layer_, taken_);
    }
}

void Run::regroup(const std::function<Word(const State&)>& group, std::size_t buckets) {
    const EntryForm form = layer_.form;
    const std::size_t stride = form.stride();
    turn(
        [&](std::span<const Word> entries, Worker& worker) {
            for (std::size_t at = 0; at < entries.size(); at += stride) {
                const Word key = group(form.state(&entries[at]));
                Bucket& bucket = worker.dealt[bucket_of(hash_words(&key, 1), buckets)];
                std::copy_n(&entries[at], stride, bucket.append(stride));
            }
        },
        form, buckets, false);
}

void Run::finish() const {
    if (checkpoint_) {
        checkpoint_->remove();
    }
}

void Run::turn(const Deal& deal, EntryForm form, std::size_t buckets, bool merges) {
    Layer next{form, std::vector<Bucket>(buckets)};
    for (Worker& worker : workers_) {
        worker.dealt.resize(buckets);
    }
    // The same on every rank, as they must send equally often.
    const std::size_t rounds = std::min(most_rounds, buckets / least_buckets_in_round + 1);
    const std::size_t words_before = layer_.words();
    for (std::size_t round = 0; round < rounds; ++round) {
        const std::size_t first = layer_.buckets.size() * round / rounds;
        const std::size_t end = layer_.buckets.size() * (round + 1) / rounds;
        knightgraph::detail::parallel_for(end - first, control_, [&](std::size_t i, unsigned w) {
            Bucket& bucket = layer_.buckets[first + i];
            bucket.for_each_block([&](std::span<const Word> block) {
                deal(block, workers_[w]);
                require_room();
            });
            bucket = Bucket();
        });
        if (control_.ranks) {
            send_to_owners(form.stride());
        }
        // Merging early costs time, and is worth it only where a state has many successors.
        std::size_t waiting = 0;
        for (const Worker& worker : workers_) {
            for (const Bucket& bucket : worker.dealt) {
                waiting += bucket.words();
            }
        }
        if (round + 1 == rounds || waiting > 2 * std::max(words_before, next.words())) {
            collect(next, merges);
        }
    }
    layer_ = std::move(next);
}

// A parcel is a list of runs, each the number of a bucket, a count of words, and those words.
void Run::send_to_owners(std::size_t stride) {
    Ranks& ranks = *control_.ranks;
    std::vector<Ranks::Parcel> parcels(ranks.size());
    for (Worker& worker : workers_) {
        for (std::size_t b = 0; b < worker.dealt.size(); ++b) {
            if (b % ranks.size() == ranks.own()) {
                continue;
            }
            Ranks::Parcel& parcel = parcels[b % ranks.size()];
            worker.dealt[b].for_each_block([&](std::span<const Word> block) {
                parcel.insert(parcel.end(), {b, block.size()});
                parcel.insert(parcel.end(), block.begin(), block.end());
            });
            worker.dealt[b] = Bucket();
        }
    }
    for (const Ranks::Parcel& parcel : ranks.exchange(std::move(parcels))) {
        for (std::size_t at = 0; at < parcel.size(); at += 2 + parcel[at + 1]) {
            workers_[0].dealt[parcel[at]].append_all({parcel.data() + at + 2, parcel[at + 1]},
                                                     stride);
        }
    }
}

void Run::collect(Layer& next, bool merges) {
    const auto collect_one = [&](std::size_t b, unsigned w) {
        std::vector<Bucket*> parts{&next.buckets[b]};
        for (Worker& worker : workers_) {
            parts.push_back(&worker.dealt[b]);
        }
        if (merges) {
            next.buckets[b] = workers_[w].merger.merge(parts, next.form, semiring_);
            return;
        }
        for (Bucket* part : std::span(parts).subspan(1)) {
            part->for_each_block([&](std::span<const Word> block) {
                next.buckets[b].append_all(block, next.form.stride());
            });
            *part = Bucket();
        }
    };
    knightgraph::detail::parallel_for(next.buckets.size(), control_, collect_one);
}

void Run::require_room() const {
    using namespace knightgraph::detail;
    const auto sharers =
        static_cast<double>(control_.ranks ? control_.ranks->on_this_machine() : 1);
    if (static_cast<double>(bytes_in_blocks()) * sharers > memory_budget()) {
        throw LimitError(fmt::format(
            "this count outgrew the limit of {} of memory at step {} of {}, with {} states; choose "
            "a smaller case, or share it among machines with mpirun",
            format_bytes(memory_budget()), taken_ + 1, steps_, size_));
    }
}

bool Run::may_outgrow_limbs() const {
    if (most_ways_ == 1 ||
        (semiring_.kind != Semiring::counts && semiring_.kind != Semiring::counts_by_size)) {
        return false;
    }
    Word top = 0;
    layer_.for_each([&](const State& /*state*/, const Word* value) {
        for (std::size_t size = 1; size <= semiring_.sizes; ++size) {
            top |= value[size * layer_.form.limbs - 1];
        }
    });
    return std::bit_width(top) + std::bit_width(most_ways_ - 1) > 64;
}

void Run::take_stock() {
    size_ = layer_.size();
    must_widen_ = may_outgrow_limbs();
    for (Worker& worker : workers_) {
        must_widen_ = std::exchange(worker.merger.overflowed, false) || must_widen_;
    }
    if (control_.ranks) {
        const auto stocks = control_.ranks->gather({size_, must_widen_ ? 1U : 0U});
        size_ = 0;
        for (const auto& stock : stocks) {
            size_ += stock[0];
            must_widen_ = must_widen_ || stock[1] != 0;
        }
    }
}

}  // namespace knightgraph::frontier
