// Formulas evaluated over ranges, a row a case, on all cores and in constant memory.
//
//     table({"edges(m,n)", "diameter(m,n)"}, {{"m", 3, 9}, {"n", "m", 20}},
//           [](std::span<const Value> row) { /* m, n, edges, diameter */ });
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "knightgraph/claim/evaluate.hpp"
#include "knightgraph/claim/range.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph {

/// The variables, then each formula as it was typed, or its label if it has one.
std::vector<std::string> table_columns(const std::vector<std::string>& formulas,
                                       const std::vector<Range>& ranges);

/// Gives `row` the variables and then the formulas of each case. Rows come in the order of the
/// ranges, the last of which moves fastest, and one at a time, but not always on the calling
/// thread.
///
/// A formula is `[LABEL:] FORMULA [for DOMAIN] [with SETTINGS]`, and is undefined outside its
/// domain. Throws InputError for text that cannot be read, LimitError for work past the limits, and
/// whatever `row` throws. If a case throws, every row before it has been given.
void table(const std::vector<std::string>& formulas, const std::vector<Range>& ranges,
           const std::function<void(std::span<const Value>)>& row,
           const FormulaOptions& options = {});

/// The same, and counts the values that rest on the tolerance, as `evaluate` reports it of one.
void table(const std::vector<std::string>& formulas, const std::vector<Range>& ranges,
           const std::function<void(std::span<const Value>)>& row, const FormulaOptions& options,
           std::uint64_t& resting_on_tolerance);

}  // namespace knightgraph
