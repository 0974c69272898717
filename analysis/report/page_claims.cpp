#include "report/page_claims.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/io/embedded.hpp"
#include "knightgraph/io/table_writer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/picture/figure.hpp"

namespace knight::page {
namespace {

using detail::counted;

std::string at_point(const std::string& point) { return point.empty() ? "" : " at " + point; }

std::string refutation(const ClaimFinding& claim) {
    const CheckResult& check = claim.check;
    const ProofResult& proof = claim.proof;
    const bool seen = !check.counterexamples.empty();
    std::string text =
        fmt::format("False{}: the left side is {} and the right {}.",
                    at_point(seen ? check.describe(check.counterexamples[0].point)
                                  : proof.describe_counterexample()),
                    (seen ? check.counterexamples[0].left : proof.left).to_string(),
                    (seen ? check.counterexamples[0].right : proof.right).to_string());
    if (!proof.failure_set.empty()) {
        text += fmt::format(" It fails exactly where {}.", proof.failure_set);
    } else if (!check.holds_from.empty()) {
        text += fmt::format(" Within the range it holds for {}.", check.holds_from);
    }
    return text;
}

std::string evidence(const ClaimFinding& claim) {
    const CheckResult& check = claim.check;
    const std::string status = claim.status();
    std::string text = "Not proved. ";
    if (status == "refuted") {
        text = refutation(claim) + " ";
    } else if (status == "proved") {
        text = fmt::format("Proved ({}). ", claim.proof.method);
    }
    if (check.ranges.empty()) {
        return text + (check.cases > 0 ? "Computed on the graph." : "Undefined on the graph.");
    }
    return text + fmt::format("On the graph: {} in {} ({}).",
                              check.failures == 0
                                  ? "no failure"
                                  : counted(static_cast<std::int64_t>(check.failures), "failure"),
                              counted(static_cast<std::int64_t>(check.cases), "case"),
                              to_string(check.ranges));
}

std::string claim_item(const ClaimFinding& claim) {
    const std::string status = claim.status();
    std::string source = detail::escape_markup(claim.credit);
    if (!claim.oeis.empty()) {
        source += (source.empty() ? "OEIS " : ", OEIS ") + oeis_link(claim.oeis);
    }
    return element("li",
                   text_element("span", status, "badge") +
                       text_element("h4", claim.title.empty() ? "Untitled" : claim.title) +
                       text_element("code", claim.check.claim, "formula") +
                       text_element("p", evidence(claim)) +
                       (source.empty() ? "" : element("p", source, "credit")),
                   "claim " + status) +
           "\n";
}

// The claims name these, and cannot be read without them.
std::string definitions(const std::string& topic) {
    std::string html;
    for (const std::string_view line :
         detail::split(detail::embedded_file("claims/" + topic + ".claims"), '\n')) {
        if (line.starts_with("let ")) {
            html += text_element("code", line, "formula");
        }
    }
    return html.empty() ? "" : element("div", html, "definitions");
}

// Radio buttons and the style sheet filter the list, so the page needs no script.
std::string filter(const Findings& findings) {
    std::string html;
    for (const std::string_view status : {"all", "refuted", "proved", "checked", "undecided"}) {
        const std::int64_t count =
            status == "all" ? std::ssize(findings.claims) : count_claims(findings, status);
        if (count > 0) {
            html += fmt::format(
                "<input type=\"radio\" name=\"show\" id=\"show-{0}\"{1}>"
                "<label for=\"show-{0}\">{0} <b>{2}</b></label>\n",
                status, status == "all" ? " checked" : "", count);
        }
    }
    return html;
}

}  // namespace

std::int64_t count_claims(const Findings& findings, std::string_view status) {
    return std::count_if(findings.claims.begin(), findings.claims.end(),
                         [status](const ClaimFinding& claim) { return claim.status() == status; });
}

Section claims_section(const Findings& findings) {
    Section result{
        "claims",
        "Claims",
        "These statements circulate in write-ups and on the OEIS. Each was tested on the graphs "
        "themselves. <b>Proved</b> means true on its whole domain, <b>checked</b> only that no "
        "case in the stated range fails, and <b>refuted</b> that there is a counterexample.",
        filter(findings),
        {"claims.csv"},
        {}};
    // The conjectures are the longest to read, so they come last.
    std::vector<ClaimFinding> claims = findings.claims;
    std::stable_partition(claims.begin(), claims.end(),
                          [](const ClaimFinding& claim) { return claim.topic != "conjectures"; });
    for (auto claim = claims.begin(); claim != claims.end();) {
        const std::string& topic = claim->topic;
        std::string items;
        std::string kinds = "topic";
        for (; claim != claims.end() && claim->topic == topic; ++claim) {
            items += claim_item(*claim);
            const std::string kind = " has-" + claim->status();
            kinds += kinds.find(kind) == std::string::npos ? kind : "";
        }
        std::string heading = topic;
        std::replace(heading.begin(), heading.end(), '_', ' ');
        result.body_html += element(
            "div", text_element("h3", heading) + definitions(topic) + element("ul", items), kinds);
        result.commands.push_back(
            fmt::format("knight check --file data/embedded/claims/{}.claims", topic));
    }
    return result;
}

}  // namespace knight::page
