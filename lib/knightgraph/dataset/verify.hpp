// Verifying a dataset: its sums, its shape, and a sample of its cells by the plain method.
//
// The table is read as a stream. The sample is drawn by a seed, and each column gets an equal share
// of the effort, spent by cost estimates, so the same options always recompute the same cells.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "knightgraph/support/control.hpp"

namespace knightgraph::detail {

struct VerifyOptions {
    std::uint64_t sample = 200;  ///< rows; all of them if there are no more
    double steps = 1e10;         ///< the estimated work on all the columns together
    std::uint64_t seed = 1;
    Control control{};  ///< its method is ignored
};

enum class FindingVerdict { ok, failed, skipped };

struct Finding {
    std::string check;    ///< `sha256`, `rows` or `values`
    std::string subject;  ///< a file or a column
    FindingVerdict verdict = FindingVerdict::ok;
    std::uint64_t checked = 0;  ///< bytes, rows or cells
    std::string detail{};
};

/// Later checks are left out once a sum or the shape is wrong. Throws FileError or InputError if
/// the folder has no manifest that can be read.
std::vector<Finding> verify_dataset(const std::filesystem::path& folder,
                                    const VerifyOptions& options = {});

std::string to_string(FindingVerdict verdict);

}  // namespace knightgraph::detail
