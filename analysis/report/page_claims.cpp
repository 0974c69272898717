#include "report/page_claims.hpp"

#include <fmt/format.h>

#include <span>

#include "knightgraph/io/table_writer.hpp"
#include "knightgraph/picture/figure.hpp"
#include "report/summary.hpp"

namespace knight::page {
namespace {

using detail::counted;

std::string falsity(const ClaimFinding& claim) {
    std::string text = fmt::format("False: {}.", claim.refutation());
    if (!claim.proof.failure_set.empty()) {
        text += fmt::format(" It fails exactly where {}.", claim.proof.failure_set);
    } else if (!claim.check.holds_from.empty()) {
        text += fmt::format(" Within the range it holds for {}.", claim.check.holds_from);
    }
    return text;
}

std::string evidence(const ClaimFinding& claim) {
    const CheckResult& check = claim.check;
    const std::string status = claim.status();
    std::string text = "Not proved. ";
    if (status == "refuted") {
        text = falsity(claim) + " ";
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

std::string proof_link(const ClaimFinding& claim) {
    const std::string_view text = claim.is_refuted() ? "Read why." : "Read the proof.";
    return claim.proof_file.empty() ? "" : " " + link(claim.proof_file, text);
}

std::string claim_item(const ClaimFinding& claim) {
    const std::string status = claim.status();
    std::string source = detail::escape_markup(claim.credit);
    if (!claim.oeis.empty()) {
        source += (source.empty() ? "OEIS " : ", OEIS ") + oeis_link(claim.oeis);
    }
    std::string definitions;
    for (const std::string& definition : claim.definitions) {
        definitions += text_element("code", "let " + definition, "formula definition");
    }
    return element(
               "li",
               text_element("span", status, "badge") +
                   text_element("h4", (claim.is_correction ? "Corrected: " : "") + claim.title) +
                   text_element("code", claim.check.claim, "formula") + definitions +
                   element("p", detail::escape_markup(evidence(claim)) + proof_link(claim)) +
                   (source.empty() ? "" : element("p", source, "credit")),
               "claim " + status + (claim.is_correction ? " correction" : "")) +
           "\n";
}

/// Those of a source's claims that are false or correct one that is, or else the others.
std::string claim_list(std::string_view heading, const ClaimSource& source,
                       const Findings& findings, bool of_errors) {
    std::string items;
    std::string kinds = "topic";
    for (const ClaimFinding& claim : findings.claims) {
        if (claim.source == source.id && (claim.is_refuted() || claim.is_correction) == of_errors) {
            items += claim_item(claim);
            const std::string kind = " has-" + claim.status();
            kinds += kinds.find(kind) == std::string::npos ? kind : "";
        }
    }
    return items.empty()
               ? ""
               : element("div", text_element("h3", heading) + element("ul", items), kinds);
}

}  // namespace

std::string overview(const Findings& findings) {
    std::string cards;
    // The last source is this project, whose false claims are made so on purpose.
    for (const ClaimSource& source :
         std::span(findings.sources).first(findings.sources.size() - 1)) {
        std::string items;
        for (std::size_t i = 0; i < findings.claims.size(); ++i) {
            const ClaimFinding& claim = findings.claims[i];
            if (claim.source == source.id && claim.is_refuted()) {
                items += element(
                    "li",
                    text_element(
                        "b", claim.title + (claim.oeis.empty() ? "" : " (" + claim.oeis + ")")) +
                        text_element("span", "False: " + claim.refutation() + ".", "refuted") +
                        text_element("span", "Proved: " + findings.claims[i + 1].title + ".",
                                     "proved"));
            }
        }
        if (source.id == "walks") {
            const WalkResult& end = findings.crowded_walk.end;
            items += element(
                "li",
                text_element("b", fmt::format("A329519 is trapped after {} moves", end.steps)) +
                    text_element("span", forced_moves_remark(findings.crowded_walk)));
        }
        cards += element("div",
                         element("h2", link("#" + source.id, source.title)) +
                             text_element("p", findings.score(source.id)) + element("ul", items),
                         "card");
    }
    return element("div", cards, "overview");
}

// Radio buttons and the style sheet filter the claims, so the page needs no script.
std::string claim_filter(const Findings& findings) {
    std::string html = element(
        "p",
        "<b>Proved</b> means true on its whole domain, <b>checked</b> only that no case in the "
        "stated range fails, and <b>refuted</b> that there is a counterexample. Show the claims:",
        "lead legend");
    for (const std::string_view status : {"all", "refuted", "proved", "checked", "undecided"}) {
        const std::int64_t count =
            status == "all" ? std::ssize(findings.claims) : findings.count(status);
        if (count > 0) {
            html += fmt::format(
                "<input type=\"radio\" name=\"show\" id=\"show-{0}\"{1}>"
                "<label for=\"show-{0}\">{0} <b>{2}</b></label>\n",
                status, status == "all" ? " checked" : "", count);
        }
    }
    return html;
}

Section with_claims(Section section, const ClaimSource& source, const Findings& findings) {
    section.body_html = claim_list("What is false", source, findings, true) + section.body_html +
                        claim_list("What holds", source, findings, false);
    section.files.insert(section.files.begin(), "claims.csv");
    for (const std::string& topic : source.topics) {
        section.commands.push_back(
            fmt::format("knight check --file data/embedded/claims/{}.claims", topic));
    }
    return section;
}

}  // namespace knight::page
