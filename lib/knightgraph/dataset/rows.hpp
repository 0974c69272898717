// Rows of a sweep as they travel between threads, ranks and files: lines of comma-separated
// numbers.
//
// A worker formats the rows that it computes, so formatting runs on all cores, and the memory that
// waiting rows take is known exactly. No cell is ever quoted, apart from a lone empty one.
// A value that rests on the tolerance carries a `?` until it is shown.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

/// A row is its cells, and then end_row with the size that the text had before them.
void append_cell(std::string& text, const Value& value, RowForm form,
                 bool rests_on_tolerance = false);
void end_row(std::string& text, std::size_t start);

/// The values of a table that rest on the tolerance.
struct Doubts {
    std::map<std::size_t, std::uint64_t> by_column;  ///< how many; variables count as columns
    std::vector<std::int64_t> first_point;

    /// Counts the marks in whole lines of a table of so many variables, and returns them without.
    std::string take(std::string_view rows, std::size_t variables);
    std::uint64_t count() const;
};

/// A cell of either form. Throws InputError if it is no number.
Value parse_cell(std::string_view cell);

/// Calls `row` for each line of `text`.
void read_rows(std::string_view text, const std::function<void(std::span<const Value>)>& row);

}  // namespace knightgraph::detail
