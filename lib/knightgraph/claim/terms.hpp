// A user's table of values: an OEIS b-file, a CSV in any common dialect, or a bare list of terms.
//
// Columns are found by their names where a header has the variables, and otherwise by their order:
// the variables, then the value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

inline constexpr std::size_t max_terms_bytes = 32'000'000;

struct Term {
    std::size_t line = 0;
    std::vector<std::int64_t> point;
    Value value;  ///< exact, as it is written; undefined for an empty cell
    /// Half a unit in the last digit of a decimal; 0 for an integer or a fraction.
    double rounding = 0;
};

/// What the reader is looking for.
struct TermsLayout {
    std::vector<std::string> variables;  ///< at least one
    /// The header of the values, or the number of their column from 1. It may be empty if only one
    /// column of numbers is left over, or if one is headed by `formula`, its first name, `value` or
    /// `a(n)`.
    std::string column{};
    std::string formula{};
    /// Whether the values should be integers, which settles what `1,234` means.
    bool has_integers = true;
    std::int64_t first_index = 1;  ///< of a list that has no indices
};

/// Reads bytes in any common encoding. Throws InputError, with `source` and the line, for a cell
/// that is no number, a repeated point, or columns that could be read in two ways.
std::vector<Term> parse_terms(std::string_view bytes, const TermsLayout& layout,
                              std::string_view source = "the file");

}  // namespace knightgraph::detail
