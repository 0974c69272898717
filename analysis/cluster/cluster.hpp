// A sweep shared among the ranks that an MPI launcher starts.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "knightgraph/dataset/schedule.hpp"

namespace knight {

/// Computes all the rows of a schedule, and throws what ended it early.
using RunRows = std::function<void(knightgraph::detail::Schedule&)>;

struct SweepJob {
    /// Called on every rank.
    std::function<knightgraph::detail::Recipe()> recipe;
    knightgraph::detail::RowForm form = knightgraph::detail::RowForm::csv;
    /// Called on the first rank only, which alone writes results and messages.
    std::function<void(const knightgraph::detail::Sweep&, const RunRows&)> write;
};

/// How many ranks a launcher started, by its environment variables; empty if none did.
std::optional<std::int64_t> launched_ranks();

/// Runs the job as one of that many ranks. A build without MPI throws InputError.
void run_on_ranks(const SweepJob& job, std::int64_t ranks);

}  // namespace knight
