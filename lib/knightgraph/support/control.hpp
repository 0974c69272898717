// How a computation runs: by which method, on how many threads, and who may watch or stop it.
// None of it changes a result.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

namespace knightgraph {

namespace detail {
class Ranks;
}

enum class Method {
    automatic,  ///< the quickest that applies, proved closed forms included
    search,     ///< the quickest computation on the graph, never a closed form
    reference,  ///< the plain Boost.Graph or Eigen computation
};

struct Progress {
    std::string_view task;
    std::uint64_t done = 0;
    std::uint64_t total = 0;  ///< 0 when it is not known
};

struct Control {
    Method method = Method::automatic;
    unsigned threads = 0;  ///< 0 uses every core
    std::stop_token stop{};
    /// May be called often and from any thread.
    std::function<void(const Progress&)> progress{};
    /// A folder in which long counts save their states now and then, and from which they resume.
    std::string checkpoint{};
    /// The processes that share each count, if there are several.
    std::shared_ptr<detail::Ranks> ranks{};

    /// Throws Stopped if a stop was requested.
    void check() const;
    /// Reports progress, then checks.
    void report(std::string_view task, std::uint64_t done, std::uint64_t total) const;
};

}  // namespace knightgraph
