// Shares the blocks among the solvers, and merges what they find.
#include "knightgraph/spectral/detail/eigenvalues.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "knightgraph/spectral/detail/descent.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail::spectral {
namespace {

constexpr std::string_view task = "eigenvalues";

Levels gather_within(double tolerance, std::span<const Block> blocks, std::span<const Modes> modes,
                     const Request& request) {
    Levels levels;
    for (std::size_t block = 0; block < modes.size(); ++block) {
        for (std::size_t index = 0; index < modes[block].values.size(); ++index) {
            const double value = modes[block].values[index];
            levels.modes.push_back(
                {std::abs(value) <= request.bounds.margin() ? 0 : value, block, index});
        }
    }
    std::ranges::stable_sort(levels.modes, std::ranges::greater(), &Mode::value);
    // A level reaches down from its largest member, so a chain of near values cannot stretch it.
    std::size_t end = 0;
    while (end < levels.modes.size() && (request.count == 0 || levels.count < request.count)) {
        const std::size_t first = end;
        levels.floor = levels.modes[first].value - tolerance;
        std::int64_t multiplicity = 0;
        for (; end < levels.modes.size() && levels.modes[end].value >= levels.floor; ++end) {
            multiplicity += blocks[levels.modes[end].block].copies;
        }
        levels.distinct.push_back({levels.modes[(first + end) / 2].value, multiplicity});
        levels.ends.push_back(end);
        levels.count += multiplicity;
    }
    levels.modes.resize(end);
    return levels;
}

/// Values that are near enough to be one eigenvalue, but further apart than the tolerance, are
/// refined. Repeats then agree, and distinct eigenvalues stay apart.
void settle_close_values(std::span<const Block> blocks, std::span<Modes> modes,
                         const Request& request, const Control& control) {
    const Bounds& bounds = request.bounds;
    const auto refine = [&](const Mode& mode) {
        control.check();
        double& value = modes[mode.block].values[mode.index];
        if (modes[mode.block].vectors.empty()) {  // those with vectors are refined already
            value = refined(blocks[mode.block], value, bounds);
        }
        return value;
    };
    const Levels levels = gather_within(bounds.margin(), blocks, modes, request);
    std::size_t first = 0;
    for (const std::size_t end : levels.ends) {
        const auto close = std::span(levels.modes).subspan(first, end - first);
        first = end;
        if (close.front().value - close.back().value <= bounds.tolerance()) {
            continue;
        }
        const double middle = refine(close[close.size() / 2]);
        for (const Mode& mode : close) {
            if (std::abs(mode.value - middle) > bounds.tolerance() / 4) {
                refine(mode);
            }
        }
    }
}

std::vector<Modes> solve_all(std::span<const Block> blocks, const Request& request,
                             const Control& control) {
    const std::vector<Twin> twins = request.with_vectors ? std::vector<Twin>() : find_twins(blocks);
    const std::vector<std::size_t> chosen =
        request.with_vectors ? indices_below(blocks.size()) : originals(twins);
    double steps = 0;
    for (const std::size_t index : chosen) {
        steps += all_modes_cost(blocks[index], request.with_vectors).steps;
    }
    require_time(steps, request.name);
    Meter meter(control, task, steps);
    std::vector<Modes> modes(blocks.size());
    for_blocks(blocks, chosen, control, [&](std::size_t index) {
        modes[index] =
            all_modes(blocks[index], request.bounds, request.with_vectors, request.name, meter);
    });
    for (std::size_t index = 0; index < twins.size(); ++index) {
        if (twins[index].original != index) {
            for (const double value : modes[twins[index].original].values) {
                modes[index].values.push_back(twins[index].sign * value);
            }
        }
    }
    return modes;
}

/// How a block's largest eigenvalues are found.
struct Plan {
    /// What a descent may spend before the whole block would have been cheaper; 0 to skip it.
    double budget = 0;
    double steps = 0;
};

std::vector<Plan> make_plans(std::span<const Block> blocks, const Request& request) {
    double size = 0;
    for (const Block& block : blocks) {
        size += block.size() * block.copies;
    }
    std::vector<Plan> plans;
    plans.reserve(blocks.size());
    for (const Block& block : blocks) {
        const double pairs = static_cast<double>(request.count) * block.size() / size +
                             (request.top_is_simple ? 0 : 1);
        const double degree = static_cast<double>(block.matrix.items.size()) / block.size();
        const double descent = descent_cost(block.size(), block.bandwidth, degree, pairs).steps;
        const double whole = all_modes_cost(block, request.with_vectors).steps;
        plans.push_back(descent < whole ? Plan{std::min(whole, max_steps), descent}
                                        : Plan{0, whole});
    }
    return plans;
}

/// Takes one more eigenvalue from the most promising blocks, in rounds, until no block can have
/// another that is wanted.
class Race {
public:
    Race(std::span<const Block> blocks, const Request& request, Meter& meter)
        : blocks_(blocks),
          request_(request),
          meter_(meter),
          modes_(blocks.size()),
          descents_(blocks.size()) {}

    std::vector<Modes> run(std::span<const Plan> plans) {
        std::vector<std::size_t> open = indices_below(blocks_.size());
        for_blocks(blocks_, open, meter_.control(), [&](std::size_t index) {
            if (plans[index].budget > 0) {
                descents_[index] = std::make_unique<Descent>(blocks_[index], request_.bounds,
                                                             plans[index].budget, meter_);
            } else {
                solve_whole(index);
            }
        });
        for (drop_finished(open); !open.empty(); drop_finished(open)) {
            for_blocks(blocks_, leaders(open), meter_.control(), [&](std::size_t index) {
                if (!descents_[index]->extend(modes_[index])) {
                    solve_whole(index);
                }
            });
        }
        return std::move(modes_);
    }

private:
    double ceiling(std::size_t index) const { return descents_[index]->ceiling(modes_[index]); }

    void solve_whole(std::size_t index) {
        descents_[index].reset();
        modes_[index] = all_modes(blocks_[index], request_.bounds, request_.with_vectors,
                                  request_.name, meter_);
    }

    void drop_finished(std::vector<std::size_t>& open) {
        const Levels levels = gather_within(request_.bounds.margin(), blocks_, modes_, request_);
        std::erase_if(open, [&](std::size_t index) {
            if (descents_[index] && levels.count >= request_.count &&
                (request_.top_is_simple || ceiling(index) < levels.floor)) {
                descents_[index].reset();
            }
            return !descents_[index];
        });
    }

    /// A block that lags well behind may never be needed, and its top may be very hard to resolve.
    std::vector<std::size_t> leaders(std::vector<std::size_t> open) const {
        double best = request_.bounds.low;
        for (const std::size_t index : open) {
            best = std::max(best, ceiling(index));
        }
        constexpr double allowed_lag = 1e-3;
        const double least = best - allowed_lag * request_.bounds.norm();
        std::erase_if(open, [&](std::size_t index) { return ceiling(index) < least; });
        return open;
    }

    std::span<const Block> blocks_;
    const Request& request_;
    Meter& meter_;
    std::vector<Modes> modes_;
    std::vector<std::unique_ptr<Descent>> descents_;
};

std::vector<Modes> solve_largest(std::span<const Block> blocks, const Request& request,
                                 const Control& control) {
    const std::vector<Plan> plans = make_plans(blocks, request);
    double steps = 0;
    for (const Plan& plan : plans) {
        steps += plan.steps;
    }
    require_time(steps, request.name);
    Meter meter(control, task, steps);
    return Race(blocks, request, meter).run(plans);
}

}  // namespace

std::vector<Modes> solve_blocks(std::span<const Block> blocks, const Request& request,
                                const Control& control) {
    std::vector<Modes> modes = request.count == 0 ? solve_all(blocks, request, control)
                                                  : solve_largest(blocks, request, control);
    settle_close_values(blocks, modes, request, control);
    return modes;
}

Levels gather(std::span<const Block> blocks, std::span<const Modes> modes, const Request& request) {
    return gather_within(request.bounds.tolerance(), blocks, modes, request);
}

}  // namespace knightgraph::detail::spectral
