// knight verify: whether a dataset is intact, and whether the plain method agrees with it.
#include "knightgraph/dataset/verify.hpp"

#include <algorithm>
#include <limits>

#include "command.hpp"
#include "knightgraph/dataset/manifest.hpp"
#include "knightgraph/io/text.hpp"

namespace knight {
namespace {

using detail::Finding;
using detail::FindingVerdict;

constexpr double steps_a_second = 1e9;

detail::VerifyOptions read_options(const Invocation& call) {
    detail::VerifyOptions wanted{.control = call.control()};
    if (detail::lower_case(detail::trim(call.text("--sample").value_or(""))) == "all") {
        wanted.sample = std::numeric_limits<std::uint64_t>::max();
        wanted.steps = std::numeric_limits<double>::infinity();
    } else if (const auto rows = call.integer("--sample", 1)) {
        wanted.sample = static_cast<std::uint64_t>(*rows);
    }
    if (const auto seconds = call.integer("--effort", 1)) {
        wanted.steps = static_cast<double>(*seconds) * steps_a_second;
    }
    if (const auto seed = call.integer("--seed", 0)) {
        wanted.seed = static_cast<std::uint64_t>(*seed);
    }
    return wanted;
}

Exit run_verify(const Invocation& call) {
    std::filesystem::path folder = call.required("folder", "knight verify results");
    if (folder.filename() == detail::manifest_name) {
        folder = folder.parent_path();
    }
    const std::vector<Finding> findings = detail::verify_dataset(folder, read_options(call));
    call.write_table({"check", "subject", "verdict", "checked", "detail"}, [&](auto& table) {
        for (const Finding& finding : findings) {
            table.row({finding.check, finding.subject, to_string(finding.verdict),
                       Value(finding.checked), finding.detail});
        }
    });
    const auto any = [&](FindingVerdict verdict) {
        return std::ranges::find(findings, verdict, &Finding::verdict) != findings.end();
    };
    if (any(FindingVerdict::failed)) {
        return Exit::refuted;
    }
    if (any(FindingVerdict::skipped)) {
        say("the sums are right, but no sampled cell of some column is within the plain method's "
            "reach; raise --effort or --sample");
        return Exit::undecided;
    }
    return Exit::done;
}

Command verify_command() {
    return {.name = "verify",
            .summary = "Check a dataset's sums, and recompute a sample by the plain method",
            .examples = {"knight table 'edges(n,n)' --for n=1..9 --dataset edges",
                         "knight verify edges"},
            .options = {{"folder", "DIR", "a folder that knight table --dataset wrote"},
                        {"--sample", "N|all", "how many rows to recompute (200)"},
                        {"--effort", "SECONDS",
                         "the estimated work to spend on them (10; no limit with --sample all)"},
                        {"--seed", "S", "which sample to draw (1)"},
                        options::threads(),
                        options::format(),
                        options::out()},
            .run = run_verify};
}

const Registration verify_registration(verify_command);

}  // namespace
}  // namespace knight
