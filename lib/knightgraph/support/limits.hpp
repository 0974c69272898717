// Refusal of work that is too large, before any of it is done.
#pragma once

#include <string>
#include <string_view>

namespace knightgraph::detail {

/// A step is about a nanosecond of one core, so this is about a day.
inline constexpr double max_steps = 1e14;

/// The bytes that one computation may take: three quarters of the least of the physical memory,
/// the control group's limit and the address-space limit.
double memory_budget();

/// Throws LimitError, with the estimate, if `work` ("the graph of 9x9") cannot fit.
void require_memory(double bytes, std::string_view work);

/// Throws LimitError, with the estimate, if `work` takes more than max_steps.
void require_time(double steps, std::string_view work);

/// `1.5 GB`.
std::string format_bytes(double bytes);

}  // namespace knightgraph::detail
