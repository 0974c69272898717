// oneTBB lends the threads; the indices are dealt from one atomic counter.
#include "knightgraph/support/parallel.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace knightgraph::detail {
namespace {

using Body = std::function<void(std::size_t, unsigned)>;

/// Whether this thread is inside a shared loop. A loop nested in one runs on the caller alone: the
/// outer loop has the cores already, and a thread that waits must not pick up work that may need a
/// cache entry which it is making.
thread_local bool sharing = false;

class Loop {
public:
    Loop(std::size_t count, const Control& control, const Body& body)
        : count_(count), control_(control), body_(body) {}

    void work(unsigned worker) {
        sharing = true;
        while (!failed_) {
            const std::size_t index = next_++;
            if (index >= count_) {
                break;
            }
            run(index, worker);
        }
        sharing = false;
    }

    void rethrow() const {
        if (error_) {
            std::rethrow_exception(error_);
        }
    }

private:
    void run(std::size_t index, unsigned worker) {
        try {
            control_.check();
            body_(index, worker);
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            if (!failed_.exchange(true) || index < error_index_) {
                error_ = std::current_exception();
                error_index_ = index;
            }
        }
    }

    std::size_t count_;
    const Control& control_;
    const Body& body_;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<bool> failed_ = false;
    std::mutex mutex_;
    std::exception_ptr error_;
    std::size_t error_index_ = 0;
};

#ifdef __SANITIZE_THREAD__
// The sanitizer cannot see the synchronisation inside a system's oneTBB, and suppressing oneTBB's
// frames would hide our own races too.
void share(Loop& loop, unsigned workers) {
    std::vector<std::jthread> threads;
    for (unsigned worker = 1; worker < workers; ++worker) {
        threads.emplace_back([&loop, worker] { loop.work(worker); });
    }
    loop.work(0);
}
#else
void share(Loop& loop, unsigned workers) {
    tbb::this_task_arena::isolate([&] {
        tbb::task_group group;
        for (unsigned worker = 1; worker < workers; ++worker) {
            group.run([&loop, worker] { loop.work(worker); });
        }
        loop.work(0);
        group.wait();
    });
}
#endif

}  // namespace

unsigned worker_count(const Control& control) {
    static const auto cores = static_cast<unsigned>(std::max(1, tbb::info::default_concurrency()));
    return control.threads == 0 ? cores : std::min(control.threads, cores);
}

void parallel_for(std::size_t count, const Control& control, const Body& body) {
    const auto workers = static_cast<unsigned>(std::min<std::size_t>(worker_count(control), count));
    if (workers <= 1 || sharing) {
        for (std::size_t index = 0; index < count; ++index) {
            control.check();
            body(index, 0);
        }
        return;
    }
    Loop loop(count, control, body);
    share(loop, workers);
    loop.rethrow();
}

}  // namespace knightgraph::detail
