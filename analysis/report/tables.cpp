#include "report/tables.hpp"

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

void write_claim(const ClaimFinding& claim, TableWriter& table) {
    const CheckResult& check = claim.check;
    const bool failed = !check.counterexamples.empty();
    const Counterexample first =
        failed ? check.counterexamples[0] : Counterexample{{}, claim.proof.left, claim.proof.right};
    table.row({check.claim, claim.status() == "refuted" ? "false" : to_string(check.verdict),
               Value(check.cases), Value(check.failures),
               failed ? check.describe(first.point) : claim.proof.describe_counterexample(),
               first.left, first.right, check.holds_from, to_string(check.ranges), claim.status(),
               claim.proof.method, claim.proof.failure_set, claim.topic, claim.title, claim.oeis,
               claim.credit});
}

std::string truth(bool value) { return value ? "true" : "false"; }

}  // namespace

void write_tables(const Findings& findings, const std::filesystem::path& folder) {
    write_csv_file(folder / "claims.csv",
                   {"claim", "verdict", "cases", "failures", "first_counterexample", "left",
                    "right", "holds_from", "range", "status", "method", "failure_set", "topic",
                    "title", "oeis", "credit"},
                   [&](TableWriter& table) {
                       for (const ClaimFinding& claim : findings.claims) {
                           write_claim(claim, table);
                       }
                   });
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
