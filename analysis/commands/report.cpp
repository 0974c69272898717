// knight report: the known claims judged, as a summary, a page, proofs and CSV files.
#include <iostream>

#include "command.hpp"
#include "frame/progress.hpp"
#include "knightgraph/io/file.hpp"
#include "report/page.hpp"
#include "report/summary.hpp"
#include "report/tables.hpp"

namespace knight {
namespace {

Exit run_report(const Invocation& call) {
    const Control control = call.control();
    const std::filesystem::path folder = call.text("--out").value_or("report");
    detail::make_directory(folder);
    const Findings findings = find_all(control);
    write_tables(findings, folder);
    detail::make_directory(folder / "proofs");
    for (const ClaimFinding& claim : findings.claims) {
        if (!claim.proof_file.empty()) {
            detail::write_file(folder / claim.proof_file,
                               [&claim](std::ostream& out) { out << claim.proof_page; });
        }
    }
    const std::string page = report_page(findings, control);
    detail::write_file(folder / "index.html", [&page](std::ostream& out) { out << page; });
    clear_progress();
    std::cout << report_summary(findings, folder);
    return Exit::done;
}

Command report_command() {
    return {"report",
            "Judge the known claims, and write CSV files and a page of pictures",
            {"knight report --out report"},
            {{"--out", "DIR", "the folder to write (default: report)"}, options::threads()},
            run_report};
}

const Registration report_registration(report_command);

}  // namespace
}  // namespace knight
