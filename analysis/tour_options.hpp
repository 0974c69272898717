// What `tour` and `draw tour` share: their options, and what they say when there is no tour.
#pragma once

#include "command.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knight {

/// From --open, --closed, --from, --to and --max-steps.
TourOptions tour_options(const Invocation& call);

/// The tours in a file, on --board or --board-file if one is given, with --wrap.
std::vector<SavedTour> saved_tours(const Invocation& call, const std::string& path);
/// The first of them.
SavedTour saved_tour(const Invocation& call, const std::string& path);

/// Gives the reason on standard error, and returns the exit code that goes with it.
Exit explain_no_tour(const Invocation& call, const TourOptions& wanted, const TourResult& result);

}  // namespace knight
