// A claim compiled for the points of a grid, and what it would cost to try them all.
#pragma once

#include <optional>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/grid.hpp"

namespace knightgraph::detail {

struct Workload {
    double steps = 0;       ///< of the whole grid
    double case_steps = 0;  ///< of its dearest case, shared work aside
    double bytes = 0;       ///< of its largest case
    /// What a thin domain, such as a diagonal, might cost although few samples fell in it.
    double unseen_steps = 0;

    /// How many cases make a thread's turn: enough to be worth handing out, and few enough to
    /// share.
    std::uint64_t chunk_cases() const;
};

/// `control`, on no more threads than the memory allows. Throws LimitError, naming `work`, if the
/// load is past the limits.
Control control_for(const Workload& load, std::string_view work, Control control);

class Trials {
public:
    /// The environment is already `with(claim.settings)`.
    Trials(const Claim& claim, const std::vector<std::string>& variables,
           const Environment& environment);

    const Evaluator& relation() const { return relation_; }
    Trial in_domain(Point point) const;
    /// Empty outside the domain. It is false only where it is certainly in the domain.
    std::optional<Trial> at(Point point) const;
    /// From a fixed sample of points that includes the first and the last. Computes no quantity.
    Workload workload(const Grid& grid) const;

private:
    double unseen_steps(const std::vector<std::vector<std::int64_t>>& points) const;

    Evaluator relation_;
    std::optional<Evaluator> domain_;
    bool domain_is_cheap_;
};

}  // namespace knightgraph::detail
