#include "knightgraph/quantity/cache.hpp"

#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t always_kept = 3;
/// What the cache itself spends on an entry, so that tiny results fill the budget too.
constexpr double entry_bytes = 400;

}  // namespace

std::shared_ptr<const void> Cache::find(const std::string& key, double bytes,
                                        const std::function<std::shared_ptr<const void>()>& make) {
    std::shared_ptr<Slot> slot;
    std::list<Entry> dropped;  // freed outside the lock
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = index_.find(key); found != index_.end()) {
            entries_.splice(entries_.begin(), entries_, found->second);
        } else {
            entries_.push_front({key, bytes + entry_bytes, std::make_shared<Slot>()});
            index_.emplace(key, entries_.begin());
            used_ += entries_.front().bytes;
        }
        slot = entries_.front().slot;
        while (entries_.size() > 1 &&
               used_ > (entries_.size() > always_kept ? budget_ : memory_budget())) {
            used_ -= entries_.back().bytes;
            index_.erase(entries_.back().key);
            dropped.splice(dropped.begin(), entries_, std::prev(entries_.end()));
        }
    }
    dropped.clear();
    const std::scoped_lock lock(slot->making);
    if (!slot->value) {
        slot->value = make();
    }
    return slot->value;
}

}  // namespace knightgraph::detail
