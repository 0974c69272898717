// Rows of integers with no header: a list if its rows are squares or moves, a matrix if its entries
// are steps, or else the numbers of squares.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "knightgraph/tour/detail/listing.hpp"

namespace knightgraph::detail {

using TableEntry = std::optional<std::int64_t>;

struct NumberRow {
    std::size_t line = 0;
    std::vector<TableEntry> entries;
    bool is_numbered = false;  ///< whether the first entry is written as a label, `1:` or `1.`
    bool is_mirrored = false;  ///< whether the columns are lettered from right to left
};
using NumberTable = std::vector<NumberRow>;

/// Throws InputError for ragged rows, or a list with an empty cell.
std::vector<Listing> interpret_table(NumberTable table, const std::optional<Board>& board);

}  // namespace knightgraph::detail
