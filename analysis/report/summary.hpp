// The report in words.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "report/findings.hpp"

namespace knight {

/// Every figure of A329519, in words.
std::vector<std::string> crowded_walk_sentences(const CrowdedWalk& walk);
/// How the count of forced moves stands to that of the OEIS entry.
std::string forced_moves_remark(const CrowdedWalk& walk);

std::string report_summary(const Findings& findings, const std::filesystem::path& folder);

}  // namespace knight
