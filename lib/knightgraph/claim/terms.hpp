// A user's table of values: an OEIS b-file or entry, a CSV in any common dialect, or a bare list.
//
// Columns are found by their names where a header has the variables, and otherwise by their order:
// the variables, then the value. The file is read a record at a time, and a term is kept as its
// text, in about 20 bytes more than it had in the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

inline constexpr std::size_t max_terms_bytes = 32'000'000;
/// As many as the 2^20 bits of a formula's numbers always hold.
inline constexpr std::size_t max_term_digits = 315'652;

struct Term {
    std::size_t line = 0;
    Value value;  ///< exact, as it is written; undefined for an empty cell
    /// Half a unit in the last digit of a decimal; 0 for an integer or a fraction.
    double rounding = 0;
};

/// Terms in the order of their points.
class Terms {
public:
    explicit Terms(std::size_t indices = 1) : indices_(indices) {}

    /// How many integers make a point: one for each variable, or only one if the file is a
    /// sequence.
    std::size_t indices() const { return indices_; }
    std::size_t size() const { return cells_.size(); }
    std::span<const std::int64_t> point(std::size_t i) const {
        return std::span(points_).subspan(i * indices_, indices_);
    }
    Term operator[](std::size_t i) const;

    /// `cell` is blank or a number.
    void add(std::size_t line, std::span<const std::int64_t> point, std::string_view cell);
    void sort();

    /// What was skipped or assumed, a sentence each.
    std::vector<std::string> notes;

private:
    struct Cell {
        std::uint32_t line;
        std::uint32_t start;  // in text_, up to a zero byte
    };
    std::size_t indices_;
    std::vector<std::int64_t> points_;
    std::vector<Cell> cells_;
    std::string text_;
};

/// What the reader is looking for.
struct TermsLayout {
    std::vector<std::string> variables;  ///< at least one; a sequence will do for two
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
Terms parse_terms(std::string_view bytes, const TermsLayout& layout,
                  std::string_view source = "the file");

}  // namespace knightgraph::detail
