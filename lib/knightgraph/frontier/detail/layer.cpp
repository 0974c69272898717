#include "knightgraph/frontier/detail/layer.hpp"

#include <atomic>

namespace knightgraph::frontier {
namespace {

/// Blocks double up to this many words. Being mostly of one size, they leave no gaps in the heap.
constexpr std::size_t most_block_words = 2048;
constexpr std::size_t least_block_words = 128;

std::atomic<std::size_t> block_bytes = 0;

}  // namespace

std::size_t bytes_in_blocks() { return block_bytes; }

void Bucket::Release::operator()(const Word* block) const {
    block_bytes -= words * sizeof(Word);
    delete[] block;
}

void Bucket::grow(std::size_t stride, std::size_t expected_entries) {
    earlier_words_ = words();
    const std::size_t wanted = std::clamp(std::max(earlier_words_, expected_entries * stride),
                                          least_block_words, most_block_words);
    const std::size_t size = std::max<std::size_t>(1, wanted / stride) * stride;
    Block block(new Word[size], Release{size});
    block_bytes += size * sizeof(Word);
    blocks_.push_back(std::move(block));
    at_ = blocks_.back().get();
    end_ = at_ + size;
}

void Bucket::append_all(std::span<const Word> entries, std::size_t stride) {
    while (!entries.empty()) {
        if (at_ == end_) {
            grow(stride, entries.size() / stride);
        }
        const std::size_t count = std::min(entries.size(), static_cast<std::size_t>(end_ - at_));
        at_ = std::copy_n(entries.begin(), count, at_);
        entries = entries.subspan(count);
    }
}

std::size_t Layer::words() const {
    std::size_t total = 0;
    for (const Bucket& bucket : buckets) {
        total += bucket.words();
    }
    return total;
}

}  // namespace knightgraph::frontier
