#include "table_view.hpp"

#include <fmt/format.h>

#include <array>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "picture_options.hpp"

namespace knight {
namespace {

/// The OEIS's rule for a b-file.
constexpr std::size_t longest_bfile_line = 1000;

/// The words of a repeated option, each of which may be a list such as `x,y`.
std::vector<std::string> listed_words(const Invocation& call, std::string_view option) {
    std::vector<std::string> words;
    for (const std::string& text : call.texts(option)) {
        for (const std::string_view word : detail::split(text, ',')) {
            words.emplace_back(detail::trim(word));
        }
    }
    return words;
}

}  // namespace

std::vector<Option> options::with_view_options(std::vector<Option> own) {
    own.insert(own.end(),
               {{"--over", "VARIABLE",
                 "summarise each column over it: a row for the other variables", true},
                {"--summary", "LIST", "which of mean,least,greatest,count to give (all)", true},
                {"--matrix", "", "print one column of a table in two variables as a matrix"},
                {"--plot", "FILE", "draw the columns against one variable, or a heat map over two"},
                {"--x", "COLUMN", "the column that runs across the plot"},
                {"--y", "COLUMN", "a column to plot, or that of the matrix", true}});
    return with_style_options(std::move(own));
}

bool reshapes_rows(const Invocation& call) { return call.has("--over") || call.has("--matrix"); }

void require_consistent_view(const Invocation& call) {
    const char* const shown = call.has("--matrix") ? "--matrix" : "--plot";
    const std::array<std::pair<const char*, const char*>, 6> needs{{{"--summary", "--over"},
                                                                    {"--y", shown},
                                                                    {"--x", "--plot"},
                                                                    {"--title", "--plot"},
                                                                    {"--width", "--plot"},
                                                                    {"--dark", "--plot"}}};
    for (const auto& [option, needed] : needs) {
        if (call.has(option) && !call.has(needed)) {
            throw InputError(
                fmt::format("{} is for {}; add that, or leave it out", option, needed));
        }
    }
    require_two_files(call, "--out", "--plot");
    require_two_files(call, "--plot", "--board-file");
}

TableView::TableView(const Invocation& call, const detail::Sweep& sweep)
    : call_(call), sweep_(sweep), headings_(sweep.headings()) {
    std::vector<std::string> statistics = listed_words(call, "--summary");
    if (statistics.empty()) {
        statistics = {"mean", "least", "greatest", "count"};
    }
    if (call.has("--over")) {
        headings_ =
            summary_.emplace(headings_, listed_words(call, "--over"), statistics).headings();
    }
    if (call.has("--plot") || call.has("--matrix")) {
        if (!summary_ && sweep.grid().size() > detail::max_held_rows) {
            throw LimitError(
                fmt::format("a plot or a matrix takes at most {} rows; give shorter "
                            "ranges, or summarise them with --over",
                            detail::max_held_rows));
        }
        plot_.emplace(call, headings_, summary_ ? statistics.size() : 1);
    }
    names_boards_ = !sweep.recipe().boards.empty() && !headings_.variables.empty() &&
                    headings_.variables[0] == detail::board_variable;
}

void TableView::print_to(std::ostream& out, detail::TableFormat format) {
    format_ = format;
    names_boards_ = names_boards_ && format != detail::TableFormat::bfile;
    std::vector<std::string> columns = headings_.all();
    if (names_boards_) {
        columns.emplace(columns.begin() + 1, detail::board_name_column);
    }
    writer_.emplace(out, format, call_.has("--matrix") ? std::vector<std::string>() : columns);
}

void TableView::add(std::span<const Value> row) {
    if (summary_) {
        summary_->add(row);
    } else {
        show(row);
    }
}

void TableView::show(std::span<const Value> row) {
    if (plot_) {
        plot_->add(row);
    }
    if (!writer_ || call_.has("--matrix")) {
        return;
    }
    std::vector<detail::Cell> cells(row.begin(), row.end());
    const std::int64_t index = row[0].to_int64().value_or(0);
    if (names_boards_) {
        cells.emplace(cells.begin() + 1, sweep_.recipe().boards.at(index - 1).name);
    }
    writer_->row(cells);
    if (format_ == detail::TableFormat::bfile) {
        watch_bfile(row);
    }
    last_index_ = index;
}

void TableView::watch_bfile(std::span<const Value> row) {
    const std::int64_t index = row[0].to_int64().value_or(0);
    if (!first_gap_ && last_index_ && index - 1 != *last_index_) {
        first_gap_ = last_index_;
    }
    if (!first_long_ && !row[1].to_int64() &&
        row[0].to_string().size() + 1 + row[1].to_string().size() > longest_bfile_line) {
        first_long_ = index;
    }
}

void TableView::abandon() {
    if (writer_ && last_index_ && format_ == detail::TableFormat::text) {
        writer_->finish();
    }
}

void TableView::finish() {
    if (summary_) {
        summary_->each_row([this](std::span<const Value> row) { show(row); });
    }
    if (writer_ && plot_ && call_.has("--matrix")) {
        plot_->write_matrix(*writer_);
    }
    if (writer_) {
        writer_->finish();
    }
    if (const auto path = call_.text("--plot"); path && plot_) {
        plot_->picture().save(*path, picture_style(call_));
    }
    if (summary_ && summary_->undefined_cells() > 0) {
        say(fmt::format("the summary leaves out the undefined cells, {} in all",
                        summary_->undefined_cells()));
    }
    if (first_gap_) {
        say(
            fmt::format("warning: this b-file has a gap after index {}, and the OEIS takes none; "
                        "put the step in the formula, as in edges(2n,2n)",
                        *first_gap_));
    }
    if (first_long_) {
        say(
            fmt::format("warning: the line of index {} is over {} characters, which the OEIS does "
                        "not take in a b-file; end the range before it",
                        *first_long_, longest_bfile_line));
    }
}

}  // namespace knight
