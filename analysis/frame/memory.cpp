// These libraries abort when malloc fails. An exception is no way out either, since it would unwind
// through numbers whose old limbs are already freed. So the allocator itself ends the program.
#include "frame/memory.hpp"

#include <gmp.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "command.hpp"
#include "frame/progress.hpp"
#include "knightgraph/io/file.hpp"

// As in flint.h, whose macros `ulong` and `slong` must not reach the other sources of this folder.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __flint_set_memory_functions(void* (*allocate)(std::size_t),
                                             void* (*allocate_zeroed)(std::size_t, std::size_t),
                                             void* (*reallocate)(void*, std::size_t),
                                             void (*release)(void*));

namespace knight {
namespace {

void* or_refuse(void* block, std::size_t bytes) {
    if (block != nullptr || bytes == 0) {
        return block;
    }
    static std::mutex first;  // never released, so that only one thread speaks
    first.lock();
    clear_progress();
    std::fprintf(stderr, "knight: %s\n", out_of_memory);
    detail::abandon_writes();
    std::_Exit(static_cast<int>(Exit::bad_input));
}

void* allocate_block(std::size_t bytes) { return or_refuse(std::malloc(bytes), bytes); }

void* resize_block(void* block, std::size_t bytes) {
    return or_refuse(std::realloc(block, bytes), bytes);
}

}  // namespace

void refuse_when_memory_runs_out() {
    mp_set_memory_functions(
        allocate_block,
        [](void* block, std::size_t, std::size_t bytes) { return resize_block(block, bytes); },
        nullptr);
    __flint_set_memory_functions(
        allocate_block,
        [](std::size_t count, std::size_t size) {
            return or_refuse(std::calloc(count, size), count * size);
        },
        resize_block, std::free);
}

}  // namespace knight
