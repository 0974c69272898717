// The two inner loops of a count: making the successors of entries, and merging like ones.
#pragma once

#include <span>
#include <vector>

#include "knightgraph/frontier/detail/layer.hpp"

namespace knightgraph::frontier {

/// Which of that many buckets a hash falls in. It takes the high half, and a merge the bits below.
inline std::size_t bucket_of(Word hash, std::size_t buckets) {
    return static_cast<std::size_t>(((hash >> 32) * buckets) >> 32);
}

struct Transition {
    const Step& step;
    const State& kept;
    Semiring semiring;
    EntryForm from;
    EntryForm to;  ///< has limbs enough for any value times any Successor::ways
};

/// Deals the successors of some entries into buckets.
void spread(const Transition& transition, std::span<const Word> entries, std::span<Bucket> buckets,
            Successors& scratch);

/// One thread's table for merging buckets.
class Merger {
public:
    /// Empties `parts`, and gives their entries with those of like states merged.
    Bucket merge(std::span<Bucket* const> parts, const EntryForm& form, const Semiring& semiring);

    /// Whether some sum did not fit its limbs. Both entries were then kept, so nothing is lost.
    bool overflowed = false;

private:
    template <std::size_t known_words>
    std::size_t gather(std::span<const Word> entries, std::size_t used, const EntryForm& form,
                       const Semiring& semiring);

    std::vector<std::uint32_t> index_;  // by open addressing: an entry's number from 1, or 0
    std::vector<Word> entries_;
};

}  // namespace knightgraph::frontier
