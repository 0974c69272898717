#include "report/findings.hpp"

#include <array>
#include <filesystem>

#include "knightgraph/claim/checker.hpp"
#include "knightgraph/claim/claim_file.hpp"
#include "knightgraph/claim/prover.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/io/embedded.hpp"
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

std::vector<ClaimFinding> judge_claims(const Environment& environment) {
    std::vector<detail::ClaimEntry> entries;
    std::vector<ClaimFinding> findings;
    for (const std::string& name : detail::embedded_names("claims/")) {
        for (auto& entry :
             detail::parse_claim_file(detail::embedded_file(name), environment.scope, name)) {
            findings.push_back({std::filesystem::path(name).stem(),
                                entry.title,
                                entry.credit,
                                entry.oeis,
                                {},
                                {}});
            entries.push_back(std::move(entry));
        }
    }
    const Control& control = environment.context.control;
    Environment quiet = environment;
    quiet.context.control.progress = {};
    detail::parallel_for(entries.size(), control, [&](std::size_t i, unsigned) {
        control.report("judging claims", i, entries.size());
        findings[i].check = detail::check(entries[i].claim, entries[i].ranges, quiet);
        findings[i].proof = detail::prove(entries[i].claim, quiet);
        if (findings[i].proof.proved() && findings[i].check.failures > 0) {
            throw Error(
                "the graph refutes a proved claim, which is a fault in this program; "
                "please report it: " +
                findings[i].check.claim);
        }
    });
    return findings;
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

Findings find_all(const Control& control) {
    const Environment environment({.context = {.control = control}});
    Findings findings;
    findings.claims = judge_claims(environment);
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
