// The mean, the least and the greatest of a table's columns, over some of its variables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

/// Of the rows that a summary, a matrix or a plot may hold in memory.
inline constexpr std::size_t max_held_rows = 1'000'000;

/// The names of a table's variables, and of the columns that follow them.
struct Headings {
    std::vector<std::string> variables;
    std::vector<std::string> values;

    std::vector<std::string> all() const;
};

/// Undefined cells are left out. A mean of exact values is exact.
class Summary {
public:
    /// `statistics` are among `mean`, `least`, `greatest` and `count`. Throws InputError for any
    /// other, and for a name in `over` that is no variable.
    Summary(const Headings& table, const std::vector<std::string>& over,
            const std::vector<std::string>& statistics);

    /// The other variables, then `mean(COLUMN)` and so on for each column in turn.
    const Headings& headings() const { return headings_; }
    /// Throws LimitError past max_held_rows.
    void add(std::span<const Value> row);
    /// Sorted by the variables.
    void each_row(const std::function<void(std::span<const Value>)>& row) const;
    std::uint64_t undefined_cells() const { return undefined_; }

private:
    enum class Statistic { mean, least, greatest, count };
    struct Totals {
        std::uint64_t count = 0;
        Rational exact_sum = 0;
        long double real_sum = 0;
        bool has_real = false;
        Value least;
        Value greatest;

        void add(const Value& value);
        Value of(Statistic statistic) const;
    };

    Headings headings_;
    std::size_t first_value_;
    std::vector<std::size_t> kept_;  // the places of the other variables in a row
    std::vector<Statistic> statistics_;
    std::map<std::vector<std::int64_t>, std::vector<Totals>> groups_;
    std::uint64_t undefined_ = 0;
};

}  // namespace knightgraph::detail
