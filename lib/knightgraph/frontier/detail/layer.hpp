// The states between two stages, each with its value.
//
// An entry is the words of a state, then those of its value. Entries are dealt by hash into buckets
// small enough for the processor's cache, where like states are merged. A bucket is a list of plain
// blocks with no gaps, so memory follows the number of states, and is given back as it is read.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "knightgraph/frontier/family.hpp"

namespace knightgraph::frontier {

/// What a value means, and so how two are merged.
struct Semiring {
    enum Kind : std::uint32_t { counts, counts_by_size, residues, least, greatest };
    Kind kind = counts;
    std::size_t sizes = 1;  ///< of counts_by_size: one more than the greatest size that is kept
    Word modulus = 0;       ///< of residues
};

/// The words of an entry: the state, then for each size a number of `limbs` words, lowest first.
struct EntryForm {
    std::size_t state_words = 1;
    std::size_t sizes = 1;
    std::size_t limbs = 1;

    std::size_t stride() const { return state_words + sizes * limbs; }
    State state(const Word* entry) const {
        State read;
        std::copy_n(entry, state_words, read.words.begin());
        return read;
    }
};

/// The bytes of all blocks of all counts in this process.
std::size_t bytes_in_blocks();

class Bucket {
public:
    /// Room for one more entry.
    Word* append(std::size_t stride) {
        if (static_cast<std::size_t>(end_ - at_) < stride) {
            grow(stride, 1);
        }
        Word* const entry = at_;
        at_ += stride;
        return entry;
    }
    void append_all(std::span<const Word> entries, std::size_t stride);

    std::size_t words() const {
        return blocks_.empty() ? 0 : earlier_words_ + static_cast<std::size_t>(at_ - last());
    }
    /// Calls visit(span) for each run of whole entries.
    template <typename Visit>
    void for_each_block(const Visit& visit) const {
        for (const Block& block : blocks_) {
            const Word* const first = block.get();
            visit(std::span<const Word>(first, first == last() ? at_ - first : size_of(block)));
        }
    }

private:
    struct Release {
        std::size_t words;
        void operator()(const Word* block) const;
    };
    using Block = std::unique_ptr<Word, Release>;
    static std::ptrdiff_t size_of(const Block& block) {
        return static_cast<std::ptrdiff_t>(block.get_deleter().words);
    }
    const Word* last() const { return blocks_.back().get(); }
    void grow(std::size_t stride, std::size_t expected_entries);

    std::vector<Block> blocks_;  // all full but the last
    std::size_t earlier_words_ = 0;
    Word* at_ = nullptr;
    Word* end_ = nullptr;
};

struct Layer {
    EntryForm form;
    std::vector<Bucket> buckets;

    std::size_t words() const;
    std::size_t size() const { return words() / form.stride(); }

    /// Calls visit(state, value) for each entry of a bucket. A state may come more than once.
    template <typename Visit>
    void for_each(std::size_t bucket, const Visit& visit) const {
        buckets[bucket].for_each_block([&](std::span<const Word> block) {
            for (std::size_t at = 0; at < block.size(); at += form.stride()) {
                visit(form.state(&block[at]), &block[at + form.state_words]);
            }
        });
    }
    template <typename Visit>
    void for_each(const Visit& visit) const {
        for (std::size_t bucket = 0; bucket < buckets.size(); ++bucket) {
            for_each(bucket, visit);
        }
    }
};

/// Every bit of the words reaches the high bits of the result.
inline Word hash_words(const Word* words, std::size_t count) {
    Word hash = 0;
    for (std::size_t i = 0; i < count; ++i) {
        hash = (hash ^ words[i]) * 0x9E3779B97F4A7C15U;  // 2^64 over the golden ratio
        hash ^= hash >> 32;
    }
    return hash * 0xD6E8FEB86659FD93U;  // another odd number with well mixed bits
}

}  // namespace knightgraph::frontier
