// What `knight table` shows of its rows: the rows themselves, a summary or a matrix, and a plot.
#pragma once

#include <iosfwd>
#include <optional>
#include <span>
#include <vector>

#include "command.hpp"
#include "knightgraph/dataset/summary.hpp"
#include "knightgraph/dataset/sweep.hpp"
#include "table_plot.hpp"

namespace knight {

namespace options {
/// `own`, then --over, --summary, --matrix, --plot, --x, --y and the style of a picture.
std::vector<Option> with_view_options(std::vector<Option> own);
}  // namespace options

/// Whether something is printed in place of the rows: a summary or a matrix.
bool reshapes_rows(const Invocation& call);

/// Throws InputError for an option that is given without the one that it refines.
void require_consistent_view(const Invocation& call);

class TableView {
public:
    /// Throws InputError, before any row is computed, if the options do not suit the table.
    TableView(const Invocation& call, const detail::Sweep& sweep);

    /// Without this, only the plot is made.
    void print_to(std::ostream& out, detail::TableFormat format);
    void add(std::span<const Value> row);
    /// Prints the rows that aligned text holds back for their widths, when no more will come.
    void abandon();
    void finish();

private:
    void show(std::span<const Value> row);
    void watch_bfile(std::span<const Value> row);

    const Invocation& call_;
    const detail::Sweep& sweep_;
    std::optional<detail::Summary> summary_;
    detail::Headings headings_;  // of the summary, if there is one
    std::optional<TablePlot> plot_;
    std::optional<detail::TableWriter> writer_;
    detail::TableFormat format_ = detail::TableFormat::csv;
    bool names_boards_ = false;
    std::optional<std::int64_t> last_index_;
    std::optional<std::int64_t> first_gap_;   // the index of a b-file before it
    std::optional<std::int64_t> first_long_;  // the index of a line that is too long
};

}  // namespace knight
