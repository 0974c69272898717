// Rows of a sweep as they travel between threads, ranks and files: lines of comma-separated
// numbers.
//
// A worker formats the rows that it computes, so formatting runs on all cores, and the memory that
// waiting rows take is known exactly. No cell is ever quoted, apart from a lone empty one.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

enum class RowForm {
    csv,       ///< as the table is published
    lossless,  ///< the same, but a real is `~` and all of its digits
};

/// Consecutive rows, numbered from 0.
struct RowSpan {
    std::uint64_t first = 0;
    std::uint64_t count = 0;

    std::uint64_t end() const { return first + count; }
};

struct Block {
    RowSpan rows;
    std::string text{};
    /// What the row after the last one threw, if anything.
    std::exception_ptr error{};
};

void append_row(std::string& text, std::span<const Value> row, RowForm form);

/// A cell of either form. Throws InputError if it is no number.
Value parse_cell(std::string_view cell);

/// Calls `row` for each line of `text`.
void read_rows(std::string_view text, const std::function<void(std::span<const Value>)>& row);

}  // namespace knightgraph::detail
