#include "report/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "knightgraph/io/text.hpp"

namespace knight {
namespace {

constexpr std::size_t summary_width = 100;

/// `text` after `lead`, broken at spaces into lines that stand under each other.
std::string hanging(std::string_view lead, std::string_view text) {
    std::string lines;
    std::string line(lead);
    for (const std::string_view word : detail::split(text, ' ')) {
        if (line.size() + 1 + word.size() > summary_width) {
            lines += line + '\n';
            line.assign(lead.size(), ' ');
        }
        line += fmt::format(" {}", word);
    }
    return lines + line + '\n';
}

std::string false_claim_lines(const ClaimFinding& claim, const ClaimFinding& correction) {
    std::string corrected = correction.check.claim;
    if (!correction.definitions.empty()) {
        corrected += fmt::format(", where {}", fmt::join(correction.definitions, "; "));
    }
    return hanging("  False: ", fmt::format("{}{}: {}.", claim.title,
                                            claim.oeis.empty() ? "" : " (" + claim.oeis + ")",
                                            claim.refutation())) +
           hanging("  Proved:", corrected);
}

std::string source_summary(const ClaimSource& source, const Findings& findings) {
    std::string text = fmt::format("{} ({})\n", source.title, findings.score(source.id));
    for (std::size_t i = 0; i < findings.claims.size(); ++i) {
        const ClaimFinding& claim = findings.claims[i];
        if (claim.source == source.id && claim.is_refuted()) {
            text += false_claim_lines(claim, findings.claims[i + 1]);
        } else if (claim.source == source.id && claim.status() == "checked") {
            text += hanging("  Checked, not proved:",
                            fmt::format("{} ({})", claim.title, to_string(claim.check.ranges)));
        }
    }
    if (source.id == "walks") {
        const WalkResult& plain = findings.walks.back().end;
        text += hanging("  A316667:", fmt::format("It is trapped on square {} after {} moves.",
                                                  plain.last_square, plain.steps));
        text += hanging(
            "  A329519:",
            fmt::format("{}", fmt::join(crowded_walk_sentences(findings.crowded_walk), " ")));
    }
    return text + '\n';
}

/// `13 with 7 visited neighbours, 1 with 8`.
std::string by_neighbours(const std::map<std::int64_t, std::int64_t>& times) {
    std::string text;
    for (const auto& [neighbours, count] : times) {
        text += text.empty() ? fmt::format("{} with {} visited neighbours", count, neighbours)
                             : fmt::format(", {} with {}", count, neighbours);
    }
    return text;
}

}  // namespace

std::string forced_moves_remark(const CrowdedWalk& walk) {
    constexpr std::int64_t in_the_entry = 13;
    const bool last_is_extra = walk.end.forced == in_the_entry + 1 &&
                               walk.forced_moves.back().from.step + 1 == walk.end.steps;
    return "The entry speaks of thirteen forced moves" +
           (last_is_extra ? std::string("; the fourteenth is the last move.")
                          : fmt::format(", and there are {}.", walk.end.forced));
}

std::vector<std::string> crowded_walk_sentences(const CrowdedWalk& walk) {
    const WalkStep& first = walk.forced_moves.at(0).from;
    return {
        fmt::format("It begins {}, and is trapped on square {} after {} moves.",
                    fmt::join(walk.opening, ", "), walk.end.last_square, walk.end.steps),
        fmt::format("It agrees with A316667 for {} terms, then takes {} instead of {}. The "
                    "lowest square that it never visits is {}.",
                    walk.shared_terms, walk.parts_to, walk.plain_parts_to, walk.lowest_unvisited),
        fmt::format("The lowest free square is crowded {} times: {}.", walk.end.crowded,
                    by_neighbours(walk.crowded)),
        fmt::format("{} moves are forced onto a crowded square: {}. {}", walk.end.forced,
                    by_neighbours(walk.forced), forced_moves_remark(walk)),
        fmt::format("The first forced one is move {}, from square {}. A knight that took the "
                    "lowest number there would be trapped after {} moves.",
                    first.step + 1, first.number, walk.steps_taking_lowest)};
}

std::string report_summary(const Findings& findings, const std::filesystem::path& folder) {
    std::string text = fmt::format("{} claims about knight graphs: {}.\n\n", findings.claims.size(),
                                   findings.score());
    // The project's own examples are the last source, and are left to the page.
    for (std::size_t i = 0; i + 1 < findings.sources.size(); ++i) {
        text += source_summary(findings.sources[i], findings);
    }
    const ClaimSource& own = findings.sources.back();
    return text + fmt::format(
                      "{} ({}) are on the page.\n"
                      "Open {} for the pictures. Beside it are the proofs, claims.csv and other "
                      "tables.\n",
                      own.title, findings.score(own.id), (folder / "index.html").string());
}

}  // namespace knight
