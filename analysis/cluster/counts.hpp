// Counts shared among the ranks that an MPI launcher starts.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "knightgraph/support/control.hpp"

namespace knight {

/// Runs `work` with the ranks for its Control, which are null without a launcher or without MPI.
/// MPI starts only if a count asks for it, and ranks whose `command` differs each work alone.
/// Gives whether this process is to write the result; of ranks that shared a count, only the first
/// does, and only it throws, whichever of them failed.
bool share_counts(const std::vector<std::string>& command,
                  const std::function<void(std::shared_ptr<knightgraph::detail::Ranks>)>& work);

}  // namespace knight
