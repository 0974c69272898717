#include "knightgraph/dataset/schedule.hpp"

#include <algorithm>
#include <chrono>
#include <utility>
#include <vector>

#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

using Clock = std::chrono::steady_clock;

/// Long enough to hide the cost of handing rows over, and short enough that a kill loses nothing
/// worth the name.
constexpr std::chrono::milliseconds block_time{5};
constexpr std::size_t block_bytes = std::size_t{1} << 18;
constexpr std::size_t window_bytes = std::size_t{1} << 24;

std::size_t bytes_of(const Block& block) { return block.text.capacity() + 2 * sizeof(Block); }

class Worker {
public:
    Worker(const Sweep& sweep, RowForm form)
        : sweep_(sweep), form_(form), cursor_(sweep.grid().at()) {}

    void run(RowDealer& dealer) {
        std::uint64_t wanted = 1;
        while (const std::optional<RowSpan> taken = dealer.take(wanted)) {
            Block block = compute(*taken);
            wanted = std::max<std::uint64_t>(1, ran_out_ ? block.rows.count : 2 * block.rows.count);
            dealer.give(*taken, std::move(block));
        }
    }

private:
    /// The first of `rows`, and as many more as fit a block.
    Block compute(RowSpan rows) {
        Block block{.rows = {rows.first, 0}};
        try {
            move_to(rows.first);
            const Clock::time_point deadline = Clock::now() + block_time;
            ran_out_ = false;
            while (block.rows.count < rows.count && !ran_out_) {
                sweep_.write_row(cursor_.point(), form_, block.text);
                ++block.rows.count;
                cursor_.next();
                ++index_;
                ran_out_ = block.text.size() >= block_bytes || Clock::now() >= deadline;
            }
        } catch (...) {
            block.error = std::current_exception();
            block.text.resize(block.text.rfind('\n') + 1);
        }
        return block;
    }

    void move_to(std::uint64_t index) {
        if (index < index_) {
            cursor_ = sweep_.grid().at(index);
        } else {
            cursor_.skip(index - index_);
        }
        index_ = index;
    }

    const Sweep& sweep_;
    RowForm form_;
    Grid::Cursor cursor_;
    std::uint64_t index_ = 0;
    bool ran_out_ = false;  // of time or of room, in the last block
};

}  // namespace

void compute_rows(const Sweep& sweep, RowForm form, RowDealer& dealer) {
    // No stop token here: a stop must reach the dealer, as the error of a row, to wake its waiters.
    parallel_for(sweep.workers(), Control{.threads = sweep.workers()},
                 [&](std::size_t, unsigned) { Worker(sweep, form).run(dealer); });
}

Schedule::Schedule(const Sweep& sweep, Delivery delivery, Sink sink,
                   std::span<const RowSpan> finished)
    : sweep_(sweep), delivery_(delivery), sink_(std::move(sink)) {
    std::uint64_t next = 0;
    for (const RowSpan& rows : finished) {
        if (rows.first > next) {
            free_.emplace(next, rows.first - next);
        }
        hold(rows, {.rows = rows});
        next = rows.end();
    }
    if (next < sweep.grid().size()) {
        free_.emplace(next, sweep.grid().size() - next);
    }
    std::unique_lock lock(mutex_);
    deliver(lock);
}

std::optional<RowSpan> Schedule::deal(std::uint64_t wanted) {
    if (is_over() || free_.empty()) {
        return std::nullopt;
    }
    const auto [first, count] = *free_.begin();
    if (first > failed_row_ || (held_bytes_ > window_bytes && first != delivered_)) {
        return std::nullopt;
    }
    free_.erase(free_.begin());
    if (wanted < count) {
        free_.emplace(first + wanted, count - wanted);
    }
    return RowSpan{first, std::min(wanted, count)};
}

std::optional<RowSpan> Schedule::take(std::uint64_t wanted) {
    std::unique_lock lock(mutex_);
    std::optional<RowSpan> rows;
    changed_.wait(lock, [&] {
        rows = deal(wanted);
        return rows || is_over();
    });
    return rows;
}

std::optional<RowSpan> Schedule::try_take(std::uint64_t wanted) {
    const std::scoped_lock lock(mutex_);
    return deal(wanted);
}

void Schedule::give(RowSpan taken, Block block) {
    try {
        if (delivery_ == Delivery::as_finished && block.rows.count > 0) {
            sink_(block);
            std::string().swap(block.text);
        }
        std::unique_lock lock(mutex_);
        hold(taken, std::move(block));
        changed_.notify_all();
        deliver(lock);
        const std::uint64_t finished = finished_;
        lock.unlock();
        if (sweep_.control().progress) {
            sweep_.control().progress({"table", finished, sweep_.grid().size()});
        }
    } catch (...) {
        fail(std::current_exception());
    }
}

void Schedule::hold(RowSpan taken, Block block) {
    if (block.error) {
        failed_row_ = std::min(failed_row_, block.rows.end());
    } else if (block.rows.count < taken.count) {
        RowSpan rest{block.rows.end(), taken.count - block.rows.count};
        if (const auto after = free_.extract(rest.end())) {
            rest.count += after.mapped();
        }
        free_.emplace(rest.first, rest.count);
    }
    finished_ += block.rows.count;
    held_bytes_ += bytes_of(block);
    held_.emplace(taken.first, std::move(block));
}

void Schedule::deliver(std::unique_lock<std::mutex>& lock) {
    if (std::exchange(delivering_, true)) {
        return;
    }
    // An exception leaves `delivering_` set, so that no later block is delivered.
    while (!error_ && held_.contains(delivered_)) {
        const Block block = std::move(held_.extract(delivered_).mapped());
        lock.unlock();
        if (!block.text.empty()) {
            sink_(block);
        }
        if (block.error) {
            std::rethrow_exception(block.error);
        }
        lock.lock();
        held_bytes_ -= bytes_of(block);
        delivered_ = block.rows.end();
        changed_.notify_all();
    }
    delivering_ = false;
}

void Schedule::fail(std::exception_ptr error) {
    const std::scoped_lock lock(mutex_);
    if (!error_) {
        error_ = std::move(error);
    }
    sweep_.halt();
    changed_.notify_all();
}

bool Schedule::over() const {
    const std::scoped_lock lock(mutex_);
    return is_over();
}

void Schedule::rethrow() const {
    const std::scoped_lock lock(mutex_);
    if (error_) {
        std::rethrow_exception(error_);
    }
}

}  // namespace knightgraph::detail
