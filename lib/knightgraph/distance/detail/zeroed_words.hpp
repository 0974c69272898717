// A block of zero words on a cache-line boundary. Large blocks take no memory until written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

namespace knightgraph::detail {

class ZeroedWords {
public:
    ZeroedWords() = default;
    explicit ZeroedWords(std::size_t count) {
        constexpr std::size_t line = 64;
        const std::size_t bytes = count * sizeof(std::uint32_t);
        std::size_t space = bytes + line;
        block_.reset(std::calloc(space, 1));
        void* start = block_.get();
        if (start == nullptr) {
            throw std::bad_alloc();
        }
        words_ = static_cast<std::uint32_t*>(std::align(line, bytes, start, space));
    }

    std::uint32_t* data() { return words_; }
    const std::uint32_t* data() const { return words_; }

private:
    struct Free {
        void operator()(void* block) const { std::free(block); }
    };
    std::unique_ptr<void, Free> block_;
    std::uint32_t* words_ = nullptr;
};

}  // namespace knightgraph::detail
