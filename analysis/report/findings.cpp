#include "report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "knightgraph/claim/checker.hpp"
#include "knightgraph/claim/claim_file.hpp"
#include "knightgraph/claim/prove_explain.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/io/embedded.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knight {
namespace {

using detail::Environment;
using Pair = std::array<std::int64_t, 2>;

constexpr std::int64_t largest_edge_board = 20;
constexpr std::int64_t largest_square_board = 12;

detail::Evaluator compile(std::string_view formula, const std::vector<std::string>& variables,
                          const Environment& environment) {
    return {detail::parse_formula(formula, environment.scope), variables, environment};
}

bool has_word(std::string_view text, std::string_view word) {
    const auto is_letter_at = [text](std::size_t at) {
        return at < text.size() && std::isalpha(static_cast<unsigned char>(text[at])) != 0;
    };
    for (std::size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
        if (!is_letter_at(at - 1) && !is_letter_at(at + word.size())) {
            return true;
        }
    }
    return false;
}

/// The `let` lines above a claim that it names, or that those name in turn.
std::vector<std::string> definitions_of(const detail::ClaimEntry& entry, std::string_view file) {
    constexpr std::string_view let = "let ";
    const std::vector<std::string_view> lines = detail::split(file, '\n');
    std::vector<std::string> definitions;
    std::string text = entry.claim.text;
    for (std::size_t above = entry.line; above-- > 0;) {
        const std::string_view line = lines[above];
        if (line.starts_with(let) &&
            has_word(text, line.substr(let.size(), line.find('(') - let.size()))) {
            definitions.emplace(definitions.begin(), line.substr(let.size()));
            text += " " + definitions.front();
        }
    }
    return definitions;
}

/// Marks the corrections, and moves each false claim with its own to the front of its source.
void put_false_first(std::vector<ClaimFinding>& claims) {
    for (std::size_t i = 0; i < claims.size(); ++i) {
        if (!claims[i].is_refuted()) {
            continue;
        }
        if (i + 1 == claims.size() || claims[i + 1].topic != claims[i].topic ||
            !claims[i + 1].proof.proved()) {
            throw Error("a false claim is not followed by a proved correction: " + claims[i].title);
        }
        claims[i + 1].is_correction = true;
    }
    for (auto first = claims.begin(); first != claims.end();) {
        const auto end = std::find_if(first, claims.end(), [&](const ClaimFinding& claim) {
            return claim.source != first->source;
        });
        std::stable_partition(first, end, [](const ClaimFinding& claim) {
            return claim.is_refuted() || claim.is_correction;
        });
        first = end;
    }
}

void prove_claim(const detail::ClaimEntry& entry, const Environment& environment,
                 ClaimFinding& finding) {
    detail::proof::Derivation derivation;
    finding.proof = detail::prove(entry.claim, environment, default_proof_timeout, &derivation);
    if (finding.proof.verdict != ProofVerdict::undecided) {
        finding.proof_page = detail::proof_document(
            detail::proof_section(entry.claim, environment, finding.proof, derivation,
                                  ProofFormat::html, entry.title),
            ProofFormat::html);
        finding.proof_file = fmt::format("proofs/{}-{}.html", finding.topic, entry.line);
    }
}

std::vector<ClaimFinding> judge_claims(const std::vector<ClaimSource>& sources,
                                       const Environment& environment) {
    std::vector<detail::ClaimEntry> entries;
    std::vector<ClaimFinding> findings;
    for (const ClaimSource& source : sources) {
        for (const std::string& topic : source.topics) {
            const std::string name = "claims/" + topic + ".claims";
            const std::string_view file = detail::embedded_file(name);
            for (auto& entry : detail::parse_claim_file(file, environment.scope, name)) {
                findings.push_back({source.id, topic, entry.title, entry.credit, entry.oeis,
                                    definitions_of(entry, file)});
                entries.push_back(std::move(entry));
            }
        }
    }
    const Control& control = environment.context.control;
    Environment quiet = environment;
    quiet.context.control.progress = {};
    detail::parallel_for(entries.size(), control, [&](std::size_t i, unsigned) {
        control.report("judging claims", i, entries.size());
        findings[i].check = detail::check(entries[i].claim, entries[i].ranges, quiet);
        prove_claim(entries[i], quiet, findings[i]);
        if (findings[i].proof.proved() && findings[i].check.failures > 0) {
            throw Error(
                "the graph refutes a proved claim, which is a fault in this program; "
                "please report it: " +
                findings[i].check.claim);
        }
    });
    put_false_first(findings);
    return findings;
}

std::vector<std::int64_t> walk_terms(const WalkRule& rule, const Control& control) {
    std::vector<std::int64_t> terms;
    run_walk(rule, {.on_visit = [&terms](const WalkStep& at) { terms.push_back(at.number); }},
             control);
    return terms;
}

CrowdedWalk follow_crowded_walk(const Control& control) {
    CrowdedWalk walk;
    const std::vector<std::int64_t> plain = walk_terms({}, control);
    const std::vector<std::int64_t> own =
        walk_terms({.cutoff = CrowdedWalk::cutoff, .max_steps = std::ssize(plain)}, control);
    walk.opening.assign(own.begin(), own.begin() + CrowdedWalk::opening_length);
    walk.shared_terms = std::ranges::mismatch(own, plain).in1 - own.begin();
    walk.parts_to = own.at(walk.shared_terms);
    walk.plain_parts_to = plain.at(walk.shared_terms);

    WalkOptions watch;
    watch.on_crowded = [&walk](const CrowdedMove& move) {
        ++walk.crowded[move.preferred.crowding];
        if (move.forced) {
            ++walk.forced[move.taken.crowding];
            walk.forced_moves.push_back(move);
        }
    };
    watch.on_unvisited = [&walk](std::int64_t number) {
        walk.lowest_unvisited = number;
        return false;
    };
    walk.end = run_walk({.cutoff = CrowdedWalk::cutoff}, watch, control);
    walk.steps_taking_lowest =
        run_walk({.cutoff = CrowdedWalk::cutoff, .when_crowded = WhenCrowded::lowest}, {}, control)
            .steps;
    return walk;
}

std::vector<EdgeFinding> count_edges(const Environment& environment) {
    const auto formula = compile(Findings::edge_formula, {"m", "n"}, environment);
    std::vector<EdgeFinding> findings;
    for (std::int64_t m = 1; m <= largest_edge_board; ++m) {
        for (std::int64_t n = 1; n <= largest_edge_board; ++n) {
            const Graph graph = knight_graph({m, n});
            findings.push_back({{m, n},
                                static_cast<std::int64_t>(boost::num_edges(graph)),
                                static_cast<std::int64_t>(components(graph).count),
                                formula.value(Pair{m, n})});
        }
    }
    return findings;
}

std::vector<DistanceFinding> measure_distances(const Control& control) {
    const auto& definitions = Findings::literal_definitions;
    const Environment environment(
        {.context = {.control = control}, .definitions = {definitions.begin(), definitions.end()}});
    const auto searched = compile("distance(x,y)", {"x", "y"}, environment.without_models());
    const auto literal = compile(Findings::literal_formula, {"x", "y"}, environment);
    std::vector<DistanceFinding> findings;
    for (std::int64_t y = -Findings::distance_reach; y <= Findings::distance_reach; ++y) {
        for (std::int64_t x = -Findings::distance_reach; x <= Findings::distance_reach; ++x) {
            findings.push_back({{x, y},
                                searched.value(Pair{x, y}).to_int64().value(),
                                static_cast<std::int64_t>(knight_distance({}, {x, y})),
                                literal.value(Pair{x, y}).to_int64().value()});
        }
    }
    return findings;
}

std::vector<Board> shown_boards() {
    std::vector<Board> boards;
    for (std::int64_t n = 1; n <= largest_square_board; ++n) {
        boards.emplace_back(n, n);
    }
    boards.insert(boards.end(), {{2, 3}, {2, 10}, {3, 4}, {3, 5}, {4, 5}});
    return boards;
}

}  // namespace

std::string ClaimFinding::status() const {
    if (check.verdict == CheckVerdict::fails || proof.verdict == ProofVerdict::refuted) {
        return "refuted";
    }
    if (proof.proved()) {
        return "proved";
    }
    return check.holds() ? "checked" : "undecided";
}

std::string ClaimFinding::smallest_point() const {
    return check.counterexamples.empty() ? proof.describe_counterexample()
                                         : check.describe(check.counterexamples[0].point);
}

Counterexample ClaimFinding::smallest() const {
    return check.counterexamples.empty() ? Counterexample{{}, proof.left, proof.right}
                                         : check.counterexamples[0];
}

std::string ClaimFinding::refutation() const {
    const std::string point = smallest_point();
    return fmt::format("{}the graph gives {}, not {}", point.empty() ? "" : "at " + point + " ",
                       smallest().left.to_string(), smallest().right.to_string());
}

std::int64_t Findings::count(std::string_view status, std::string_view source) const {
    return std::ranges::count_if(claims, [&](const ClaimFinding& claim) {
        return claim.status() == status && (source.empty() || claim.source == source);
    });
}

std::string Findings::score(std::string_view source) const {
    const std::int64_t wrong = count("refuted", source);
    std::string text = wrong == 0 ? "none false" : fmt::format("{} false", wrong);
    for (const std::string_view status : {"proved", "checked", "undecided"}) {
        if (const std::int64_t number = count(status, source); number > 0) {
            text += fmt::format(", {} {}", number, status);
        }
    }
    return text;
}

Findings find_all(const Control& control) {
    const Environment environment({.context = {.control = control}});
    Findings findings;
    findings.sources = {{"distances", "The distance formula", {"distances"}},
                        {"graphs", "The graph art: edges and degrees", {"edges", "degrees"}},
                        {"walks", "The trapped knight", {"walks"}},
                        {"conjectures", "OEIS conjectures", {"conjectures"}},
                        {"examples", "Our own examples", {"examples", "spectra"}}};
    findings.claims = judge_claims(findings.sources, environment);
    findings.crowded_walk = follow_crowded_walk(control);
    findings.degree_pattern =
        degree_pattern("NxN", {}, Wrap::none, control).value_or(DegreePattern{});
    findings.edges = count_edges(environment);
    findings.distances = measure_distances(control);
    for (const Board& board : shown_boards()) {
        findings.degrees.push_back({board, degree_matrix(knight_graph(board))});
        findings.spectra.push_back({board, spectrum(board, {}, {}, control)});
    }
    for (std::int64_t cutoff = 1; cutoff <= 8; ++cutoff) {
        findings.walks.push_back({cutoff, run_walk({.cutoff = cutoff}, {}, control)});
    }
    return findings;
}

}  // namespace knight
