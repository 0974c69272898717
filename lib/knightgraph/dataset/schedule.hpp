// Sharing the rows of a sweep among workers, and putting them back in order.
//
// A worker asks for as many rows as it expects to finish in a moment, always gets the lowest that
// are left, and returns those that it had no time for. So cheap rows move in thousands, slow rows
// one by one, and no estimate is needed. The clock decides only who computes a row, never a byte of
// the result. Rows that finish early wait in a window of bounded size, which stalls workers if
// full.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <span>

#include "knightgraph/dataset/rows.hpp"
#include "knightgraph/dataset/sweep.hpp"

namespace knightgraph::detail {

/// Where a worker gets its rows: the schedule itself, or a link to another machine's. Thread-safe.
class RowDealer {
public:
    virtual ~RowDealer() = default;
    /// At most `wanted` rows, waiting if need be. Empty once the sweep is over.
    virtual std::optional<RowSpan> take(std::uint64_t wanted) = 0;
    /// `block` holds the first rows of `taken`; the rest are dealt again.
    virtual void give(RowSpan taken, Block block) = 0;
};

/// Computes the dealer's rows on the sweep's threads until it has no more.
void compute_rows(const Sweep& sweep, RowForm form, RowDealer& dealer);

enum class Delivery {
    in_order,     ///< one block at a time
    as_finished,  ///< at once, and so perhaps from several threads together
};

class Schedule final : public RowDealer {
public:
    using Sink = std::function<void(const Block&)>;

    /// `finished` rows, which are sorted and disjoint, are neither dealt nor delivered.
    Schedule(const Sweep& sweep, Delivery delivery, Sink sink,
             std::span<const RowSpan> finished = {});

    std::optional<RowSpan> take(std::uint64_t wanted) override;
    /// The same without waiting, so empty also while no row is free.
    std::optional<RowSpan> try_take(std::uint64_t wanted);
    void give(RowSpan taken, Block block) override;

    /// Ends the sweep and halts the rows under way. Only the first error is kept.
    void fail(std::exception_ptr error);
    bool over() const;
    /// Throws what ended the sweep early, if anything did.
    void rethrow() const;

private:
    bool is_over() const { return error_ || delivered_ == sweep_.grid().size(); }
    std::optional<RowSpan> deal(std::uint64_t wanted);
    void hold(RowSpan taken, Block block);
    void deliver(std::unique_lock<std::mutex>& lock);

    const Sweep& sweep_;
    Delivery delivery_;
    Sink sink_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::uint64_t, std::uint64_t> free_;  // first row -> count
    std::map<std::uint64_t, Block> held_;          // by first row
    std::size_t held_bytes_ = 0;
    std::uint64_t delivered_ = 0;  // every row before this one
    std::uint64_t finished_ = 0;
    std::uint64_t failed_row_ = UINT64_MAX;
    bool delivering_ = false;
    std::exception_ptr error_;
};

}  // namespace knightgraph::detail
