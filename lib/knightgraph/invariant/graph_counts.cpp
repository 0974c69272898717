// The counts on a stored graph, written as plainly as they are defined. The methods that work from
// a Board are held to these.
#include <fmt/format.h>

#include <algorithm>
#include <boost/graph/connected_components.hpp>
#include <boost/range/iterator_range.hpp>
#include <functional>

#include "knightgraph/invariant/count_methods.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

using detail::Route;

// Backtracks through every directed path, or through every cycle once.
class RouteLister {
public:
    using Visit = std::function<void(const std::vector<Vertex>&)>;

    RouteLister(const Graph& graph, Route route, std::int64_t length, const Control& control)
        : graph_(graph),
          route_(route),
          length_(length),
          control_(control),
          used_(boost::num_vertices(graph)) {}

    void list(const Visit& visit) {
        if (!detail::needs_search(route_, length_, static_cast<std::int64_t>(used_.size()))) {
            return;
        }
        for (Vertex start = 0; start < used_.size(); ++start) {
            extend(start, visit);
        }
    }

private:
    void extend(Vertex vertex, const Visit& visit) {
        path_.push_back(vertex);
        if (++visits_ % 0x10000 == 0) {
            control_.report("listing paths", path_.front(), used_.size());
        }
        if (std::ssize(path_) < length_) {
            used_[vertex] = true;
            for (const Vertex next :
                 boost::make_iterator_range(boost::adjacent_vertices(vertex, graph_))) {
                if (!used_[next] && (route_ == Route::path || next > path_.front())) {
                    extend(next, visit);
                }
            }
            used_[vertex] = false;
        } else if (route_ == Route::path ||
                   (path_[1] < vertex && boost::edge(vertex, path_.front(), graph_).second)) {
            visit(path_);
        }
        path_.pop_back();
    }

    const Graph& graph_;
    Route route_;
    std::int64_t length_;
    const Control& control_;
    std::vector<bool> used_;
    std::vector<Vertex> path_;
    std::uint64_t visits_ = 0;
};

Integer count_routes_plainly(const Graph& graph, Route route, std::int64_t length,
                             const Control& control) {
    std::uint64_t count = 0;  // counted one at a time, so it cannot overflow
    RouteLister(graph, route, length, control).list([&count](const auto&) { ++count; });
    return count;
}

}  // namespace

bool detail::needs_search(Route route, std::int64_t length, std::int64_t squares) {
    if (length < (route == Route::cycle ? 3 : 1) || length > squares) {
        return false;
    }
    if (length > max_path_length) {
        throw LimitError(fmt::format(
            "paths and cycles are counted through at most {} squares, not {}; ask for shorter ones",
            max_path_length, length));
    }
    return true;
}

std::vector<std::int64_t> degree_counts(const Graph& graph) {
    std::vector<std::int64_t> counts;
    for (Vertex vertex = 0; vertex < boost::num_vertices(graph); ++vertex) {
        const std::size_t neighbours = boost::degree(vertex, graph);
        counts.resize(std::max(counts.size(), neighbours + 1));
        ++counts[neighbours];
    }
    return counts;
}

Components components(const Graph& graph) {
    Components result;
    result.labels.resize(boost::num_vertices(graph));
    result.count = boost::connected_components(graph, result.labels.data());
    return result;
}

Integer path_count(const Graph& graph, std::int64_t length, const Control& control) {
    return count_routes_plainly(graph, Route::path, length, control);
}

Integer cycle_count(const Graph& graph, std::int64_t length, const Control& control) {
    return count_routes_plainly(graph, Route::cycle, length, control);
}

std::vector<std::vector<Vertex>> list_cycles(const Graph& graph, std::int64_t length,
                                             const Control& control) {
    std::vector<std::vector<Vertex>> cycles;
    RouteLister(graph, Route::cycle, length, control).list([&](const std::vector<Vertex>& cycle) {
        if (cycles.size() == cycles.capacity()) {
            const auto each = static_cast<double>(sizeof(Vertex) * cycle.size() + 64);
            detail::require_memory(2 * each * static_cast<double>(cycles.size()),
                                   "the list of cycles");
        }
        cycles.push_back(cycle);
    });
    std::sort(cycles.begin(), cycles.end());
    return cycles;
}

}  // namespace knightgraph
