// Numbers as the cells of a user's table spell them, and the terms within an OEIS entry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/claim/terms.hpp"
#include "knightgraph/io/records.hpp"

namespace knightgraph::detail {

/// Empty, or a word for a missing value such as `NA`.
bool is_blank_cell(std::string_view cell);

/// An integer, a fraction or a decimal, with or without marks between its thousands.
std::optional<Term> read_cell(std::string_view cell);

/// How many times `mark` stands before a group of three digits, if the cell is such groups alone.
std::size_t thousands_marks(std::string_view cell, char mark);

struct OeisEntry {
    std::vector<Record> data;  ///< the lines of terms
    std::int64_t offset = 0;
};

/// The entry that the text is, in the internal format or as its page was pasted; empty if it is
/// neither. Throws InputError for several entries, or for one with no offset.
std::optional<OeisEntry> find_oeis_entry(std::string_view text, std::string_view source);

}  // namespace knightgraph::detail
