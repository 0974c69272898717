// Compares a formula with a user's table of values, and finds an index that is off by a constant.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/claim/check.hpp"
#include "knightgraph/claim/evaluator.hpp"

namespace knightgraph::detail {

inline constexpr std::int64_t max_shift = 10;

struct TermsFile {
    std::string_view bytes;
    std::string name = "the file";
    std::string column{};  ///< as in TermsLayout
};

struct Comparison {
    /// The left side is the formula, and the right side the file.
    CheckResult result;
    /// If it is not 0, the comparison fails as it stands, but the file's term n is the formula's
    /// value at n + shift, in all the `shifted_cases` that could be compared.
    std::int64_t shift = 0;
    std::uint64_t shifted_cases = 0;
    /// The formula with that shift written in.
    std::string shifted_formula{};
    /// How the file was read: what was skipped or assumed.
    std::vector<std::string> notes{};
};

/// `formula` is from parse_qualified. Rows outside its domain or the ranges are left out. A decimal
/// agrees with a value that rounds to it. Values come from the graph, as in `check`. With two
/// variables, a sequence is taken for an array or a triangle, read in the order that agrees best.
Comparison compare(const Claim& formula, const std::vector<Range>& ranges, const TermsFile& file,
                   const Environment& environment,
                   const CounterexampleOptions& counterexamples = {});

}  // namespace knightgraph::detail
