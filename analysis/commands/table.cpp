// knight table: formulas over ranges, to a stream or into a dataset, alone or on MPI ranks.
#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cluster/cluster.hpp"
#include "command.hpp"
#include "formula_options.hpp"
#include "input_files.hpp"
#include "knightgraph/dataset/schema.hpp"
#include "knightgraph/dataset/writer.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/picture/figure.hpp"
#include "knightgraph/support/error.hpp"
#include "table_view.hpp"

namespace knight {
namespace {

using detail::Block;
using detail::Delivery;
using detail::Doubts;
using detail::Schedule;
using detail::Sweep;
using detail::TableFormat;

std::vector<detail::NamedBoard> listed_boards(const Invocation& call) {
    constexpr std::size_t most_notes = 10;
    if (call.has("--board") || call.has("--board-file")) {
        throw InputError("--boards gives the boards; leave out --board and --board-file");
    }
    require_two_files(call, "--out", "--boards");
    detail::BoardList list =
        detail::read_board_list(*call.text("--boards"), call.text("--hole-marks").value_or(""));
    if (const std::size_t notes = list.notes.size(); notes > most_notes) {
        list.notes.resize(most_notes);
        list.notes.push_back(fmt::format("and {} more such notes", notes - most_notes));
    }
    list.notes.push_back("read " + detail::counted(std::ssize(list.boards), "board"));
    note(*call.text("--boards"), list.notes);
    return std::move(list.boards);
}

detail::Recipe read_recipe(const Invocation& call, TableFormat format) {
    call.required("formula", "knight table 'edges(n,n)' --for n=1..10");
    require_consistent_view(call);
    if (call.has("--dataset") && !reshapes_rows(call) &&
        (call.has("--out") || format != TableFormat::csv)) {
        throw InputError("a dataset is a folder with a CSV file; leave out --out and --format");
    }
    if (call.has("--replace") && !call.has("--dataset")) {
        throw InputError("--replace is for a dataset; add --dataset DIR, or leave it out");
    }
    FormulaInput input = read_formula_input(call);
    detail::Recipe recipe{call.texts("formula"), input.ranges, input.options};
    if (call.has("--boards")) {
        recipe.boards = listed_boards(call);
        input.environment.context.board = recipe.boards.front().board;
        input.environment.scope.variables.emplace_back(detail::board_variable);
    }
    // A fixed piece is recorded by its name, however it was typed.
    if (std::ranges::count(input.environment.swept, "piece", &detail::Setting::name) == 0) {
        std::erase_if(recipe.options.settings,
                      [](const auto& setting) { return setting.first == "piece"; });
        recipe.options.context.piece = input.environment.context.piece;
    }
    detail::Claim all;
    for (const std::string& text : call.texts("formula")) {
        const auto formula =
            detail::parse_qualified(detail::split_label(text).formula, input.environment.scope);
        all.relation = detail::make_and(all.relation, formula.relation);
    }
    require_board_used(all, input.environment);
    return recipe;
}

void report_doubts(const Sweep& sweep, const Doubts& doubts) {
    if (doubts.count() > 0) {
        say(fmt::format(
            "{} on the tolerance, since reals within their errors were taken as equal{}",
            doubts.count() == 1 ? "1 value rests" : fmt::format("{} values rest", doubts.count()),
            doubts.first_point.empty()
                ? ""
                : "; the first is at " + sweep.describe(doubts.first_point)));
    }
}

void fill_dataset(const std::filesystem::path& folder, detail::DatasetWriter& dataset,
                  const Sweep& sweep, const RunRows& run_rows) {
    std::uint64_t recovered = 0;
    for (const detail::RowSpan& rows : dataset.recovered()) {
        recovered += rows.count;
    }
    if (recovered > 0) {
        say(fmt::format("resuming with {} of {} rows finished", recovered, sweep.grid().size()));
    }
    Schedule schedule(
        sweep, Delivery::as_finished, [&](const Block& block) { dataset.save(block); },
        dataset.recovered());
    run_rows(schedule);
    report_doubts(sweep, dataset.publish());
    say(fmt::format("wrote {} to {}",
                    detail::counted(static_cast<std::int64_t>(sweep.grid().size()), "row"),
                    detail::quote_path(folder)));
}

/// A dataset keeps every row. A summary or a plot is made from it, even if it was there already.
void write_dataset(const Invocation& call, TableFormat format, const Sweep& sweep,
                   const RunRows& run_rows) {
    TableView view(call, sweep);
    const std::filesystem::path folder = *call.text("--dataset");
    detail::DatasetWriter dataset(folder, sweep, call.has("--replace"));
    if (dataset.complete()) {
        say(detail::quote_path(folder) + " holds this dataset already");
    } else {
        fill_dataset(folder, dataset, sweep, run_rows);
    }
    const auto show = [&] {
        dataset.read([&view](std::span<const Value> row) { view.add(row); });
        view.finish();
    };
    if (reshapes_rows(call)) {
        call.write([&](std::ostream& out) {
            view.print_to(out, format);
            show();
        });
    } else if (call.has("--plot")) {
        show();
    }
}

/// The workers' own text, flushed as it comes, since the next row may be an hour away.
void write_csv(std::ostream& out, const Sweep& sweep, const RunRows& run_rows) {
    Doubts doubts;
    Schedule schedule(sweep, Delivery::in_order, [&](const Block& block) {
        if (block.rows.first == 0) {
            out << detail::header_line(sweep);
        }
        out << detail::with_board_names(sweep, doubts.take(block.text, sweep.ranges().size()));
        if (!out.flush()) {
            throw FileError("cannot write the results; check that there is space for them");
        }
    });
    run_rows(schedule);
    report_doubts(sweep, doubts);
}

void write_view(std::ostream& out, TableView& view, const Sweep& sweep, const RunRows& run_rows) {
    Doubts doubts;
    Schedule schedule(sweep, Delivery::in_order, [&](const Block& block) {
        detail::read_rows(doubts.take(block.text, sweep.ranges().size()),
                          [&view](std::span<const Value> row) { view.add(row); });
        out.flush();
    });
    try {
        run_rows(schedule);
    } catch (const Error&) {
        view.abandon();  // the rows so far may have taken long
        throw;
    }
    view.finish();
    report_doubts(sweep, doubts);
}

Exit run_table(const Invocation& call) {
    const std::optional<std::int64_t> ranks =
        call.has("--no-mpi") ? std::nullopt : launched_ranks();
    // mpirun gives its ranks a terminal even when its own output is a file.
    const bool always_csv = !call.has("--format") &&
                            (launched_ranks() || (call.has("--dataset") && !reshapes_rows(call)));
    const TableFormat format = always_csv ? TableFormat::csv : call.table_format();

    SweepJob job;
    job.recipe = [&] { return read_recipe(call, format); };
    const bool is_plain_csv =
        format == TableFormat::csv && !reshapes_rows(call) && !call.has("--plot");
    job.form =
        is_plain_csv || call.has("--dataset") ? detail::RowForm::csv : detail::RowForm::lossless;
    job.write = [&](const Sweep& sweep, const RunRows& run_rows) {
        if (call.has("--dataset")) {
            write_dataset(call, format, sweep, run_rows);
        } else if (is_plain_csv) {
            call.write([&](std::ostream& out) { write_csv(out, sweep, run_rows); });
        } else {
            TableView view(call, sweep);
            call.write([&](std::ostream& out) {
                view.print_to(out, format);
                write_view(out, view, sweep, run_rows);
            });
        }
    };
    if (ranks) {
        run_on_ranks(job, *ranks);
    } else {
        const Sweep sweep(job.recipe());
        job.write(sweep, [&](Schedule& schedule) {
            detail::compute_rows(sweep, job.form, schedule);
            schedule.rethrow();
        });
    }
    return Exit::done;
}

Command table_command() {
    return {.name = "table",
            .summary = "Tabulate formulas over ranges, or write them as a dataset",
            .examples =
                {"knight table 'edges(m,n)' 'diameter(m,n)' --for m=3..5 --for n=m..6",
                 "knight table 'edges(8,8)' --piece a,b --for a=1..3 --for b=a..3",
                 "knight table 'sphere(k)' --for k=0..10 --format bfile",
                 "knight table 'wiener(n,n)' --for n=4..12 --dataset wiener",
                 "knight table 'eccentricity(8,8,x,y)' --for x,y=0..7 --matrix --plot heat.svg"},
            .options = options::with_formula_options(options::with_view_options(
                {{"formula", "FORMULA", "a column: [LABEL:] FORMULA [for DOMAIN] [with SETTINGS]",
                  true},
                 options::ranges(),
                 {"--boards", "PATH", "a file or a folder of boards, each of which gets its rows"},
                 options::format("csv|text|latex|bfile"),
                 options::out(),
                 {"--dataset", "DIR",
                  "write table.csv and datapackage.json there; resumes a killed run"},
                 {"--replace", "", "let --dataset replace other work in its folder"},
                 {"--no-mpi", "", "run alone, even under mpirun or srun"}})),
            .run = run_table};
}

const Registration table_registration(table_command);

}  // namespace
}  // namespace knight
