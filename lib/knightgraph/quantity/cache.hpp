// Results shared by the cases of one check or sweep, so that one graph or search serves many.
//
// Thread-safe. An entry is made once, while other threads that want it wait. The least recently
// used entries are dropped past a budget of bytes, but the newest few stay while they fit in
// memory.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace knightgraph::detail {

class Cache {
public:
    explicit Cache(double budget_bytes = 32e6) : budget_(budget_bytes) {}

    /// The entry under `key`, from `make()` if there is none. A key must always mean one type.
    template <typename Make>
    auto get(const std::string& key, double bytes, const Make& make) {
        using T = std::remove_cvref_t<decltype(make())>;
        return std::static_pointer_cast<const T>(find(key, bytes, [&make] {
            // `new` builds the result in place: Boost's graphs are copied, not moved.
            return std::shared_ptr<const void>(new T(make()));
        }));
    }

private:
    struct Slot {
        std::mutex making;
        std::shared_ptr<const void> value;
    };
    struct Entry {
        std::string key;
        double bytes = 0;
        std::shared_ptr<Slot> slot;
    };
    std::shared_ptr<const void> find(const std::string& key, double bytes,
                                     const std::function<std::shared_ptr<const void>()>& make);

    std::mutex mutex_;
    double budget_;
    double used_ = 0;
    std::list<Entry> entries_;  // the most recently used first
    std::unordered_map<std::string, std::list<Entry>::iterator> index_;
};

}  // namespace knightgraph::detail
