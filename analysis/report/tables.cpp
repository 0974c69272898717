#include "report/tables.hpp"

#include <fmt/ranges.h>

#include "knightgraph/io/file.hpp"
#include "matrix_rows.hpp"

namespace knight {
namespace {

using detail::TableWriter;

void write_csv_file(const std::filesystem::path& path, const std::vector<std::string>& columns,
                    const std::function<void(TableWriter&)>& rows) {
    detail::write_file(path, [&](std::ostream& out) {
        TableWriter table(out, detail::TableFormat::csv, columns);
        rows(table);
        table.finish();
    });
}

void write_claim(const ClaimFinding& claim, const std::string& corrected, TableWriter& table) {
    const CheckResult& check = claim.check;
    table.row({check.claim,
               claim.is_refuted() ? "false" : to_string(check.verdict),
               Value(check.cases),
               Value(check.failures),
               claim.smallest_point(),
               claim.smallest().left,
               claim.smallest().right,
               check.holds_from,
               to_string(check.ranges),
               claim.status(),
               claim.proof.method,
               claim.proof.failure_set,
               claim.topic,
               claim.title,
               claim.oeis,
               claim.credit,
               claim.source,
               corrected,
               fmt::format("{}", fmt::join(claim.definitions, "; ")),
               claim.proof_file});
}

void write_crowded_walk(const CrowdedWalk& walk, TableWriter& table) {
    const auto row = [&table](const std::string& figure, std::int64_t value) {
        table.row({figure, value});
    };
    row("steps", walk.end.steps);
    row("last_square", walk.end.last_square);
    row("terms_shared_with_A316667", walk.shared_terms);
    row("next_term", walk.parts_to);
    row("next_term_of_A316667", walk.plain_parts_to);
    row("lowest_unvisited", walk.lowest_unvisited);
    row("crowded", walk.end.crowded);
    for (const auto& [neighbours, times] : walk.crowded) {
        row(fmt::format("crowded_by_{}", neighbours), times);
    }
    row("forced", walk.end.forced);
    for (const auto& [neighbours, times] : walk.forced) {
        row(fmt::format("forced_by_{}", neighbours), times);
    }
    row("first_forced_move", walk.forced_moves.at(0).from.step + 1);
    row("first_forced_from", walk.forced_moves.at(0).from.number);
    row("last_forced_move", walk.forced_moves.back().from.step + 1);
    row("steps_taking_lowest", walk.steps_taking_lowest);
}

std::string truth(bool value) { return value ? "true" : "false"; }

}  // namespace

void write_tables(const Findings& findings, const std::filesystem::path& folder) {
    write_csv_file(folder / "claims.csv",
                   {"claim",  "verdict",     "cases",      "failures", "first_counterexample",
                    "left",   "right",       "holds_from", "range",    "status",
                    "method", "failure_set", "topic",      "title",    "oeis",
                    "credit", "source",      "corrected",  "let",      "proof"},
                   [&](TableWriter& table) {
                       const std::vector<ClaimFinding>& claims = findings.claims;
                       for (std::size_t i = 0; i < claims.size(); ++i) {
                           write_claim(claims[i],
                                       claims[i].is_refuted() ? claims[i + 1].check.claim : "",
                                       table);
                       }
                   });
    write_csv_file(folder / "A329519.csv", {"figure", "value"},
                   [&](TableWriter& table) { write_crowded_walk(findings.crowded_walk, table); });
    write_csv_file(
        folder / "edges.csv", {"m", "n", "edges", "components", "formula", "agrees"},
        [&](TableWriter& table) {
            for (const EdgeFinding& row : findings.edges) {
                table.row({row.board.rows(), row.board.columns(), row.edges, row.components,
                           row.formula, truth(row.formula == row.edges)});
            }
        });
    write_csv_file(folder / "distances.csv",
                   {"x", "y", "distance", "closed_form", "literal_formula"},
                   [&](TableWriter& table) {
                       for (const DistanceFinding& row : findings.distances) {
                           table.row({row.square.x, row.square.y, row.distance, row.closed_form,
                                      row.literal_formula});
                       }
                   });
    write_csv_file(folder / "spectra.csv", {"m", "n", "eigenvalue", "multiplicity"},
                   [&](TableWriter& table) {
                       for (const SpectrumFinding& spectrum : findings.spectra) {
                           for (const Eigenvalue& row : spectrum.eigenvalues) {
                               table.row({spectrum.board.rows(), spectrum.board.columns(),
                                          Value::real(row.value), row.multiplicity});
                           }
                       }
                   });
    write_csv_file(folder / "walks.csv",
                   {"cutoff", "steps", "last_square", "trapped", "crowded", "forced"},
                   [&](TableWriter& table) {
                       for (const WalkFinding& row : findings.walks) {
                           table.row({row.cutoff, row.end.steps, row.end.last_square,
                                      truth(row.end.trapped), row.end.crowded, row.end.forced});
                       }
                   });
    detail::make_directory(folder / "degree_matrices");
    for (const DegreeFinding& matrix : findings.degrees) {
        write_csv_file(folder / "degree_matrices" / (matrix.board.name() + ".csv"), {},
                       [&](TableWriter& table) { write_matrix_rows(matrix.degrees, table); });
    }
}

}  // namespace knight
