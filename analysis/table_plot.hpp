// The rows of a table, held to be laid out as a matrix or drawn.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "command.hpp"
#include "knightgraph/dataset/summary.hpp"
#include "knightgraph/picture/picture.hpp"

namespace knight {

class TablePlot {
public:
    /// Reads --matrix, --plot, --x and --y, and throws InputError if they do not suit the table.
    /// Without --y, it takes the first of every `stride` values: of a summary, its first statistic.
    TablePlot(const Invocation& call, const detail::Headings& headings, std::size_t stride);

    void add(std::span<const Value> row) { rows_.emplace_back(row.begin(), row.end()); }
    /// The first variable goes down and the second across, except that x always goes across and y
    /// down, as on a board.
    void write_matrix(detail::TableWriter& table) const;
    Picture picture() const;

private:
    struct Layout {
        HeatAxis across;
        HeatAxis down;
        std::vector<std::vector<Value>> cells;
    };
    std::size_t column_named(const std::string& name) const;
    Layout layout() const;
    std::vector<PlotSeries> series(std::size_t across) const;

    std::size_t variables_;
    std::vector<std::string> names_;
    std::optional<std::size_t> across_;  // empty for a heat map
    std::vector<std::size_t> shown_;
    std::vector<std::vector<Value>> rows_;
};

}  // namespace knight
