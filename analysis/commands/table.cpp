// knight table: formulas over ranges, to a stream or into a dataset, alone or on MPI ranks.
#include <fmt/format.h>

#include <ostream>

#include "cluster/cluster.hpp"
#include "command.hpp"
#include "formula_options.hpp"
#include "knightgraph/dataset/schema.hpp"
#include "knightgraph/dataset/writer.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

using detail::Block;
using detail::Delivery;
using detail::Schedule;
using detail::Sweep;
using detail::TableFormat;

detail::Recipe read_recipe(const Invocation& call, TableFormat format) {
    call.required("formula", "knight table 'edges(n,n)' --for n=1..10");
    if (call.has("--dataset") && (call.has("--out") || format != TableFormat::csv)) {
        throw InputError("a dataset is a folder with a CSV file; leave out --out and --format");
    }
    if (call.has("--replace") && !call.has("--dataset")) {
        throw InputError("--replace is for a dataset; add --dataset DIR, or leave it out");
    }
    const FormulaInput input = read_formula_input(call);
    detail::Claim all;
    for (const std::string& text : call.texts("formula")) {
        const auto formula =
            detail::parse_qualified(detail::split_label(text).formula, input.environment.scope);
        all.relation = detail::make_and(all.relation, formula.relation);
    }
    require_board_used(all, input.environment);
    return {.formulas = call.texts("formula"),
            .ranges = input.ranges,
            .options = {.context = input.environment.context, .definitions = call.texts("--let")},
            .swept_piece = input.environment.swept.empty() ? "" : *call.text("--piece")};
}

void write_dataset(const Invocation& call, const Sweep& sweep, const RunRows& run_rows) {
    const std::filesystem::path folder = *call.text("--dataset");
    detail::DatasetWriter dataset(folder, sweep, call.has("--replace"));
    if (dataset.complete()) {
        say(detail::quote_path(folder) + " holds this dataset already");
        return;
    }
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
    dataset.publish();
    say(fmt::format("wrote {} {} to {}", sweep.grid().size(),
                    sweep.grid().size() == 1 ? "row" : "rows", detail::quote_path(folder)));
}

/// The workers' own text, flushed as it comes, since the next row may be an hour away.
void write_csv(std::ostream& out, const Sweep& sweep, const RunRows& run_rows) {
    Schedule schedule(sweep, Delivery::in_order, [&](const Block& block) {
        if (block.rows.first == 0) {
            out << detail::header_line(sweep);
        }
        if (!(out << block.text << std::flush)) {
            throw FileError("cannot write the results; check that there is space for them");
        }
    });
    run_rows(schedule);
}

void write_formatted(std::ostream& out, TableFormat format, const Sweep& sweep,
                     const RunRows& run_rows) {
    detail::TableWriter writer(out, format, sweep.names());
    std::vector<detail::Cell> cells;
    Schedule schedule(sweep, Delivery::in_order, [&](const Block& block) {
        detail::read_rows(block.text, [&](std::span<const Value> row) {
            cells.assign(row.begin(), row.end());
            writer.row(cells);
        });
        out.flush();
    });
    try {
        run_rows(schedule);
    } catch (const Error&) {
        // Aligned text is held back for its widths, and the rows so far may have taken long.
        if (format == TableFormat::text && !cells.empty()) {
            writer.finish();
        }
        throw;
    }
    writer.finish();
}

Exit run_table(const Invocation& call) {
    const std::optional<std::int64_t> ranks =
        call.has("--no-mpi") ? std::nullopt : launched_ranks();
    // mpirun gives its ranks a terminal even when its own output is a file.
    const bool always_csv = !call.has("--format") && (launched_ranks() || call.has("--dataset"));
    const TableFormat format = always_csv ? TableFormat::csv : call.table_format();

    SweepJob job;
    job.recipe = [&] { return read_recipe(call, format); };
    job.form = format == TableFormat::csv ? detail::RowForm::csv : detail::RowForm::lossless;
    job.write = [&](const Sweep& sweep, const RunRows& run_rows) {
        if (call.has("--dataset")) {
            write_dataset(call, sweep, run_rows);
        } else if (format == TableFormat::csv) {
            call.write([&](std::ostream& out) { write_csv(out, sweep, run_rows); });
        } else {
            call.write([&](std::ostream& out) { write_formatted(out, format, sweep, run_rows); });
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
            .examples = {"knight table 'edges(m,n)' 'diameter(m,n)' --for m=3..5 --for n=m..6",
                         "knight table 'edges(8,8)' --piece a,b --for a=1..3 --for b=a..3",
                         "knight table 'sphere(k)' --for k=0..10 --format bfile",
                         "knight table 'wiener(n,n)' --for n=4..12 --dataset wiener"},
            .options = options::with_formula_options(
                {{"formula", "FORMULA", "a column: [LABEL:] FORMULA [for DOMAIN] [with SETTINGS]",
                  true},
                 options::ranges(),
                 options::format("csv|text|latex|bfile"),
                 options::out(),
                 {"--dataset", "DIR",
                  "write table.csv and datapackage.json there; resumes a killed run"},
                 {"--replace", "", "let --dataset replace other work in its folder"},
                 {"--no-mpi", "", "run alone, even under mpirun or srun"}}),
            .run = run_table};
}

const Registration table_registration(table_command);

}  // namespace
}  // namespace knight
