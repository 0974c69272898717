// Each loop is compiled for states of one and of two words with one plain count, which are nearly
// all the work, and once for everything else (`known_words` is then 0).
#include "knightgraph/frontier/detail/entries.hpp"

#include <gmp.h>

#include <bit>

#include "knightgraph/support/error.hpp"

namespace knightgraph::frontier {
namespace {

__extension__ using DoubleWord = unsigned __int128;
static_assert(std::is_same_v<mp_limb_t, Word>);

std::size_t known_words_of(const EntryForm& form, const Semiring& semiring) {
    return semiring.kind == Semiring::counts && form.limbs == 1 && form.state_words <= 2
               ? form.state_words
               : 0;
}

/// Whether a value has any set left once the successor has added to their sizes.
bool survives(const Transition& transition, const Word* value, const Successor& next) {
    if (transition.semiring.kind != Semiring::counts_by_size || next.size == 0) {
        return true;
    }
    const std::size_t sizes = transition.from.sizes;
    return next.size < sizes &&
           std::any_of(value, value + (sizes - next.size) * transition.from.limbs,
                       [](Word limb) { return limb != 0; });
}

void extend_value(const Transition& transition, const Word* value, const Successor& next,
                  Word* extended) {
    const Semiring& semiring = transition.semiring;
    if (semiring.kind == Semiring::least || semiring.kind == Semiring::greatest) {
        *extended = *value + next.size;
        return;
    }
    if (semiring.kind == Semiring::residues) {
        *extended = next.ways == 1
                        ? *value
                        : static_cast<Word>(DoubleWord{*value} * next.ways % semiring.modulus);
        return;
    }
    const std::size_t limbs = transition.from.limbs;
    const std::size_t shift = semiring.kind == Semiring::counts_by_size ? next.size : 0;
    extended = std::fill_n(extended, shift * transition.to.limbs, 0);
    if (next.ways == 1 && limbs == transition.to.limbs) {
        std::copy_n(value, (semiring.sizes - shift) * limbs, extended);
        return;
    }
    for (std::size_t size = shift; size < semiring.sizes; ++size) {
        const Word carry = mpn_mul_1(extended, value, static_cast<mp_size_t>(limbs), next.ways);
        if (transition.to.limbs > limbs) {
            extended[limbs] = carry;
        }
        value += limbs;
        extended += transition.to.limbs;
    }
}

/// False, with `sum` as it was, if the result does not fit.
bool add_value(const Semiring& semiring, std::size_t limbs, Word* sum, const Word* value) {
    switch (semiring.kind) {
        case Semiring::least:
            *sum = std::min(*sum, *value);
            return true;
        case Semiring::greatest:
            *sum = std::max(*sum, *value);
            return true;
        case Semiring::residues:
            *sum += *value;
            *sum -= *sum >= semiring.modulus ? semiring.modulus : 0;
            return true;
        case Semiring::counts:
        case Semiring::counts_by_size:
            break;
    }
    // If the top limbs leave room for a carry, all sizes can be added as one long number.
    const std::size_t words = semiring.sizes * limbs;
    for (std::size_t top = limbs - 1; top < words; top += limbs) {
        if (sum[top] >= ~value[top]) {
            return false;
        }
    }
    mpn_add_n(sum, sum, value, static_cast<mp_size_t>(words));
    return true;
}

template <std::size_t known_words>
void spread_as(const Transition& transition, std::span<const Word> entries,
               std::span<Bucket> buckets, Successors& successors) {
    const std::size_t words = known_words != 0 ? known_words : transition.from.state_words;
    const std::size_t stride = known_words != 0 ? words + 1 : transition.from.stride();
    const std::size_t next_stride = known_words != 0 ? stride : transition.to.stride();
    const State kept = transition.kept;
    State state;
    State key;
    for (std::size_t at = 0; at < entries.size(); at += stride) {
        for (std::size_t i = 0; i < words; ++i) {
            state.words[i] = entries[at + i];
        }
        const Word* const value = &entries[at + words];
        successors.clear();
        transition.step(state, successors);
        for (const Successor& next : successors.all()) {
            if (known_words == 0 && !survives(transition, value, next)) {
                continue;
            }
            for (std::size_t i = 0; i < words; ++i) {
                key.words[i] = next.state.words[i] & kept.words[i];
            }
            const Word hash = hash_words(key.words.data(), words);
            Word* const entry = buckets[bucket_of(hash, buckets.size())].append(next_stride);
            for (std::size_t i = 0; i < words; ++i) {
                entry[i] = key.words[i];
            }
            if constexpr (known_words != 0) {
                entry[words] = *value * next.ways;
            } else {
                extend_value(transition, value, next, entry + words);
            }
        }
    }
}

}  // namespace

void spread(const Transition& transition, std::span<const Word> entries, std::span<Bucket> buckets,
            Successors& scratch) {
    constexpr std::array loops{spread_as<0>, spread_as<1>, spread_as<2>};
    loops.at(known_words_of(transition.to, transition.semiring))(transition, entries, buckets,
                                                                 scratch);
}

template <std::size_t known_words>
std::size_t Merger::gather(std::span<const Word> entries, std::size_t used, const EntryForm& form,
                           const Semiring& semiring) {
    const std::size_t words = known_words != 0 ? known_words : form.state_words;
    const std::size_t stride = known_words != 0 ? words + 1 : form.stride();
    const std::size_t last = index_.size() - 1;
    std::uint32_t* const index = index_.data();
    Word* const merged = entries_.data();
    const auto same_state = [&](const Word* a, const Word* b) {
        Word difference = 0;
        for (std::size_t i = 0; i < words; ++i) {
            difference |= a[i] ^ b[i];
        }
        return difference == 0;
    };
    const auto add = [&](Word* sum, const Word* value) {
        if constexpr (known_words != 0) {
            const bool fits = *sum <= ~*value;
            *sum += fits ? *value : 0;
            return fits;
        } else {
            return add_value(semiring, form.limbs, sum, value);
        }
    };
    for (std::size_t at = 0; at < entries.size(); at += stride) {
        const Word* const entry = &entries[at];
        std::size_t slot = (hash_words(entry, words) >> 20) & last;
        while (index[slot] != 0 && !same_state(merged + (index[slot] - 1) * stride, entry)) {
            slot = (slot + 1) & last;
        }
        if (index[slot] != 0) {
            if (add(merged + (index[slot] - 1) * stride + words, entry + words)) {
                continue;
            }
            overflowed = true;
        }
        for (std::size_t i = 0; i < stride; ++i) {
            merged[used * stride + i] = entry[i];
        }
        index[slot] = static_cast<std::uint32_t>(++used);
    }
    return used;
}

Bucket Merger::merge(std::span<Bucket* const> parts, const EntryForm& form,
                     const Semiring& semiring) {
    std::size_t words = 0;
    for (const Bucket* part : parts) {
        words += part->words();
    }
    if (words / form.stride() >= UINT32_MAX) {
        throw LimitError("this count has too many states for one table; choose a smaller case");
    }
    index_.assign(std::bit_ceil(2 * words / form.stride() + 1), 0);
    if (entries_.size() < words) {
        entries_.assign(words + words / 8, 0);
    }
    constexpr std::array loops{&Merger::gather<0>, &Merger::gather<1>, &Merger::gather<2>};
    const auto loop = loops.at(known_words_of(form, semiring));
    std::size_t used = 0;
    for (Bucket* part : parts) {
        part->for_each_block([&](std::span<const Word> block) {
            used = (this->*loop)(block, used, form, semiring);
        });
        *part = Bucket();
    }
    Bucket merged;
    merged.append_all({entries_.data(), used * form.stride()}, form.stride());
    return merged;
}

}  // namespace knightgraph::frontier
