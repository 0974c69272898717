// Files of claims: a claim a line, `#` comments, `let` definitions, and labels for the next claim.
//
//     version: 1
//     let T(k) = k(k+1)/2
//
//     title: The edges of a square board
//     credit: ...
//     oeis: A033996
//     range: n=1..100
//     piece: knight
//     edges(n,n) = 8*T(n-2)
//
// A CSV file with a `claim` column, and perhaps columns named after the labels, is read too.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/claim/range.hpp"
#include "knightgraph/formula/parser.hpp"

namespace knightgraph::detail {

inline constexpr int claim_file_version = 1;
inline constexpr std::size_t max_claim_file_bytes = 2 * max_formula_bytes;

struct ClaimEntry {
    Claim claim;
    std::size_t line = 0;  ///< from 1
    // Each label may be empty.
    std::string title{};
    std::string credit{};
    std::string oeis{};
    std::vector<Range> ranges{};  ///< their bounds use no definition
};

/// Reads bytes in any common encoding. `scope` is usually Environment::scope. Throws InputError,
/// with `source` and the line, for a line that cannot be read or a file with no claim. `notes` is
/// told what was skipped.
std::vector<ClaimEntry> parse_claim_file(std::string_view bytes, const Scope& scope,
                                         std::string_view source = "the claim file",
                                         std::vector<std::string>* notes = nullptr);

/// Runs `action`, and puts the file and the line before the message of any refusal.
void on_line(std::string_view source, std::size_t line, const std::function<void()>& action);

}  // namespace knightgraph::detail
