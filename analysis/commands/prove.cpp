#include <fmt/format.h>

#include <ostream>

#include "command.hpp"
#include "formula_options.hpp"
#include "input_files.hpp"
#include "knightgraph/claim/certificate.hpp"
#include "knightgraph/claim/claim_file.hpp"
#include "knightgraph/claim/prove_explain.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

std::vector<detail::ClaimEntry> claims_of(const Invocation& call, const detail::Scope& scope) {
    if (!call.has("--file")) {
        return {{detail::parse_claim(
            call.required("claim", "knight prove 'edges(n,n) = 4(n-1)(n-2)'"), scope)}};
    }
    if (call.has("claim")) {
        throw InputError("give a claim or --file, not both");
    }
    for (const char* option : {"--smtlib", "--certificate"}) {
        if (call.has(option)) {
            throw InputError(fmt::format(
                "{} writes the proof of one claim; give the claim in place of --file", option));
        }
    }
    std::vector<detail::ClaimEntry> entries;
    for (const std::string& file : call.texts("--file")) {
        const auto more = claim_file(file, scope);
        entries.insert(entries.end(), more.begin(), more.end());
    }
    return entries;
}

/// Each field under the name of its column.
using Row = std::vector<std::pair<std::string, detail::Cell>>;

Row fields_of(const detail::ClaimEntry& entry, const ProofResult& result,
              const detail::Environment& environment) {
    const bool is_false = result.verdict == ProofVerdict::refuted;
    return {{"claim", result.claim},
            {"verdict", to_string(result.verdict)},
            {"method", result.method},
            {"counterexample", result.describe_counterexample()},
            {"left", result.left},
            {"right", result.right},
            {"confirmed", std::string(!is_false ? "" : (result.confirmed ? "yes" : "no"))},
            {"failure_set", result.failure_set},
            {"reason", result.reason},
            {"title", entry.title},
            {"oeis", entry.oeis},
            {"credit", entry.credit},
            {"board", given_board_of(entry.claim, environment)}};
}

/// A row is too wide for a terminal, so there each field that is not empty gets a line.
void write_for_reading(const std::vector<Row>& rows, std::ostream& out) {
    for (const Row& row : rows) {
        out << (&row == &rows.front() ? "" : "\n");
        for (const auto& [name, cell] : row) {
            const auto* number = std::get_if<Value>(&cell);
            const std::string text = number == nullptr      ? std::get<std::string>(cell)
                                     : number->is_defined() ? number->to_string()
                                                            : "";
            if (!text.empty()) {
                out << fmt::format("{:<16}{}\n", name, text);
            }
        }
    }
}

void write_proofs(const Invocation& call, const std::vector<Row>& rows) {
    if (call.table_format() == detail::TableFormat::text) {
        call.write([&](std::ostream& out) { write_for_reading(rows, out); });
        return;
    }
    std::vector<std::string> columns;
    for (const auto& field : rows.front()) {
        columns.push_back(field.first);
    }
    call.write_table(columns, [&](detail::TableWriter& table) {
        for (const Row& row : rows) {
            std::vector<detail::Cell> cells;
            for (const auto& field : row) {
                cells.push_back(field.second);
            }
            table.row(cells);
        }
    });
}

/// Empty without --explain. It refuses a bad --format before any work.
std::optional<ProofFormat> prose_format(const Invocation& call) {
    if (!call.has("--explain")) {
        call.table_format();
        return std::nullopt;
    }
    const std::string name =
        call.has("--format") ? call.choice("--format", {"markdown", "latex", "html"}) : "markdown";
    return name == "markdown" ? ProofFormat::markdown
                              : (name == "latex" ? ProofFormat::latex : ProofFormat::html);
}

Exit run_prove(const Invocation& call) {
    const detail::Environment environment = read_formula_input(call).environment;
    const auto entries = claims_of(call, environment.scope);
    if (!call.has("--file")) {
        require_board_used(entries.front().claim, environment);
    }
    const auto timeout = call.seconds("--timeout").value_or(default_proof_timeout);
    if (timeout.count() == 0) {
        throw InputError("--timeout 0 leaves no time for a proof; try 10 or 0.5");
    }
    const auto prose = prose_format(call);
    const auto certificate = call.text("--certificate");
    std::string sections;
    if (const auto path = call.text("--smtlib")) {
        const std::string script = detail::proof_obligations(entries.front().claim, environment);
        detail::write_file(*path, [&script](std::ostream& out) { out << script; });
    }
    std::vector<Row> rows;
    Exit exit = Exit::done;
    for (const detail::ClaimEntry& entry : entries) {
        environment.context.control.report("proving", rows.size(), entries.size());
        ProofResult result;
        detail::proof::Derivation derivation;
        try {
            result = detail::prove(entry.claim, environment, timeout,
                                   prose || certificate ? &derivation : nullptr);
        } catch (const InputError& error) {
            throw InputError(entry.line == 0
                                 ? error.what()
                                 : fmt::format("line {}: {}", entry.line, error.what()));
        }
        if (!result.proved() && exit != Exit::refuted) {
            exit = result.verdict == ProofVerdict::refuted ? Exit::refuted : Exit::undecided;
        }
        if (certificate && result.proved()) {
            const std::string json = detail::certificate_of(entry.claim, environment, derivation);
            detail::write_file(*certificate, [&json](std::ostream& out) { out << json; });
        }
        rows.push_back(fields_of(entry, result, environment));
        if (prose) {
            const std::string untitled =
                entries.size() == 1 ? "" : fmt::format("Claim {}", rows.size());
            sections += detail::proof_section(entry.claim, environment, result, derivation, *prose,
                                              entry.title.empty() ? untitled : entry.title);
        }
    }
    if (prose) {
        call.write([&](std::ostream& out) { out << detail::proof_document(sections, *prose); });
    } else {
        write_proofs(call, rows);
    }
    return exit;
}

Command prove_command() {
    return {"prove",
            "Prove or refute a claim on its whole domain",
            {"knight prove 'edges(m,n) = (2m-3)(2n-3) - 1 for m,n >= 2'",
             "knight prove 'sphere(k) = 28k - 20 for k >= 5' --explain",
             "knight prove 'distance(x,x) = 2*ceil(x/3) for x >= 3' --smtlib diagonal.smt2"},
            {{"claim", "CLAIM", "a relation, with its domain after `for`"},
             {"--file", "FILE", "prove every claim of a claim file; may be repeated", true},
             {"--timeout", "SECONDS", "the longest that one claim may take (default 60)"},
             {"--explain", "", "write the theorem and its proof for a reader"},
             {"--certificate", "FILE", "write the proof of a proved claim as JSON, for recheck"},
             {"--smtlib", "FILE", "write the obligations of a knight-distance proof, for Z3"},
             options::let(),
             options::swept_piece(),
             options::board(),
             options::board_file(),
             options::wrap(),
             options::threads(),
             options::format("csv|text|latex; with --explain, markdown|latex|html"),
             options::out()},
            run_prove};
}

const Registration prove_registration(prove_command);

}  // namespace
}  // namespace knight
