// A way to an answer, with its cost. Where there are several ways, the cheapest is taken.
#pragma once

#include <cmath>
#include <exception>
#include <functional>
#include <limits>
#include <string_view>
#include <utility>

#include "knightgraph/support/control.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {

template <typename Result>
struct Plan {
    /// Infinite for work past a stated limit of size, which `work` refuses by name.
    Cost cost;
    std::function<Result(const Control&)> work;

    /// The steps, or infinity if memory is too small.
    double rank() const {
        return cost.bytes <= memory_budget() ? cost.steps : std::numeric_limits<double>::infinity();
    }

    /// Throws LimitError, first, if the cost is past the limits.
    Result run(std::string_view name, const Control& control) const {
        if (std::isfinite(cost.steps)) {
            require_memory(cost.bytes, name);
            require_time(cost.steps, name);
        }
        return work(control);
    }
};

/// The plan that `make` gives. If that throws LimitError, a plan that throws it when it is run.
template <typename Make>
auto plan_or_refusal(const Make& make) -> decltype(make()) {
    using Result = decltype(make().work(Control{}));
    try {
        return make();
    } catch (const LimitError&) {
        return {{std::numeric_limits<double>::infinity()},
                [error = std::current_exception()](const Control&) -> Result {
                    std::rethrow_exception(error);
                }};
    }
}

/// The cheaper of two plans. The second is made only if the first takes more than `enough` steps,
/// which should be what making it takes.
template <typename Result, typename Make>
Plan<Result> cheaper(Plan<Result> first, double enough, const Make& make_second) {
    if (first.rank() <= enough) {
        return first;
    }
    Plan<Result> second = plan_or_refusal(make_second);
    return second.rank() < first.rank() ? second : first;
}

}  // namespace knightgraph::detail
