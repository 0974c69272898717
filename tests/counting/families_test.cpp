// Holds each family of the frontier engine to its definition by enumeration.
#include <gtest/gtest.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <boost/graph/adjacency_list.hpp>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "common/boards.hpp"
#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/frontier/set_problem.hpp"
#include "knightgraph/frontier/transfer.hpp"
#include "knightgraph/invariant/enumeration.hpp"
#include "knightgraph/invariant/placements.hpp"
#include "knightgraph/spectral/spectrum.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

namespace listed = detail::listed;
using detail::Enumeration;
using frontier::Goal;
using frontier::SetProblem;
using frontier::SharedFamily;
using Near = std::span<const int>;

constexpr double affordable_listing = 4e6;

std::vector<std::pair<Board, Piece>> small_settings(std::uint64_t seed, int random_ones) {
    std::vector<std::pair<Board, Piece>> settings;
    for (const Board& board : {Board(1, 1), Board(1, 5), Board(2, 6), Board(3, 3), Board(3, 4),
                               Board(4, 4), Board(3, 3, Wrap::torus), Board(2, 4, Wrap::torus)}) {
        settings.emplace_back(board, Piece());
    }
    settings.emplace_back(Board(3, 3), parse_piece("king"));
    settings.emplace_back(Board(2, 2), parse_piece("king"));
    settings.emplace_back(Board::box(2, 2, 2), parse_piece("wazir"));
    settings.emplace_back(triangle(Board(4, 4)), parse_piece("step(1,0)+step(0,1)+step(1,1)"));
    std::mt19937_64 random(seed);
    for (int i = 0; i < random_ones; ++i) {
        settings.push_back(test::random_setting(random, 4));
    }
    return settings;
}

void expect_witness(const SetProblem& problem, const Enumeration& all, Goal goal) {
    const auto best = all.optimum(goal == Goal::greatest, {});
    EXPECT_EQ(problem.optimum(goal), best);
    const auto labels = problem.best_labels(goal);
    ASSERT_EQ(labels.has_value(), best.has_value());
    if (labels && all.holds) {
        EXPECT_TRUE(all.holds(*labels));
        EXPECT_EQ(std::accumulate(labels->begin(), labels->end(), 0), *best);
    }
}

/// Whether the case was cheap enough to compare.
bool agrees(const Board& board, const Piece& piece, const SharedFamily& family,
            const Enumeration& all, std::mt19937_64& random) {
    if (all.cost({}).steps > affordable_listing) {
        return false;
    }
    SCOPED_TRACE(family->name() + ", " + piece.name() + " on " + board.name());
    const CompactGraph graph(board, piece);
    const auto size = static_cast<std::int64_t>(random() % (1 + graph.size()) / 2);
    for (const auto& group : {Enumeration::Group(), detail::vertex_symmetries(board, piece)}) {
        const SetProblem problem(graph, family, frontier::orders_of(board), group);
        EXPECT_EQ(problem.count(), all.count({}, group, {})) << group.size() << " symmetries";
        if (family->choice() != frontier::Choice::colour) {
            EXPECT_EQ(problem.count(size), all.count(size, group, {})) << "of size " << size;
        }
    }
    // Without SetProblem there is no split by colour, and any order must do.
    frontier::Order order(graph.size());
    std::iota(order.begin(), order.end(), 0U);
    std::shuffle(order.begin(), order.end(), random);
    const Integer expected = all.count({}, {}, {});
    for (const SharedFamily& same : {family, family->without_sizes()}) {
        EXPECT_TRUE(!same || frontier::count(graph, order, *same) == expected);
    }
    return true;
}

struct Named {
    std::string name;
    std::function<SharedFamily(std::uint32_t)> family;
    std::function<Enumeration(const Graph&)> listed;
};

Named named(std::string name, SharedFamily (*family)(), Enumeration (*list)(const Graph&)) {
    return {std::move(name), [family](std::uint32_t) { return family(); }, list};
}

Named coloured(int colours) {
    return {"colourings" + std::to_string(colours),
            [colours](std::uint32_t) { return frontier::colourings(colours); },
            [colours](const Graph& graph) { return listed::colourings(graph, colours); }};
}

class EachFamily : public testing::TestWithParam<Named> {};

TEST_P(EachFamily, AgreesWithItsDefinition) {
    std::mt19937_64 random(1);
    int compared = 0;
    for (const auto& [board, piece] : small_settings(2, 40)) {
        const Graph graph = knight_graph(board, piece);
        const auto family = GetParam().family(CompactGraph(graph).largest_degree());
        compared += agrees(board, piece, family, GetParam().listed(graph), random) ? 1 : 0;
    }
    EXPECT_GE(compared, 20);
}

INSTANTIATE_TEST_SUITE_P(
    Sets, EachFamily,
    testing::Values(
        named("matchings", frontier::matchings, listed::matchings),
        named("maximal_matchings", frontier::maximal_matchings, listed::maximal_matchings),
        named("edge_covers", frontier::edge_covers, listed::edge_covers),
        named("independent", frontier::independent_sets, listed::independent_sets),
        named("connected", frontier::connected_sets, listed::connected_sets),
        named("connected_dominating", frontier::connected_dominating_sets,
              listed::connected_dominating_sets),
        named("permutations", frontier::permutations, listed::permutations),
        named("rearrangements", frontier::rearrangements, listed::rearrangements),
        Named{"maximal_independent", frontier::maximal_independent_sets,
              listed::maximal_independent_sets},
        Named{"dominating", frontier::dominating_sets, listed::dominating_sets},
        Named{"total_dominating", frontier::total_dominating_sets, listed::total_dominating_sets},
        Named{"minimal_dominating", frontier::minimal_dominating_sets,
              listed::minimal_dominating_sets},
        Named{"irredundant", frontier::irredundant_sets, listed::irredundant_sets}, coloured(0),
        coloured(2), coloured(3), coloured(4)),
    [](const auto& tested) { return tested.param.name; });

TEST(SpanningTrees, AreAsManyAsTheDeterminantSays) {
    for (const auto& [board, piece] : small_settings(3, 40)) {
        const CompactGraph graph(board, piece);
        if (graph.size() <= 12 || graph.largest_degree() <= 4) {
            EXPECT_EQ(
                frontier::count(graph, frontier::orders_of(board)[0], *frontier::spanning_trees()),
                spanning_trees(knight_graph(board, piece)))
                << piece.name() << " on " << board.name();
        }
    }
}

/// Its verdicts are drawn at random. By the seed, it also forbids a pair or ignores `own`.
LocalRule random_rule(std::size_t seed) {
    return {[seed](int own, Near near) {
        std::size_t hash = seed;
        boost::hash_combine(hash, seed % 3 == 0 ? 0 : own);
        boost::hash_range(hash, near.begin(), near.end());
        const bool clashes = seed % 3 == 1 && own == 1 && near[seed % near.size()] > 0;
        return !clashes && (hash * 0x9E3779B97F4A7C15U) >> 61 != 0;
    }};
}

TEST(Rules, RandomRulesAgreeWithTheirDefinition) {
    std::mt19937_64 random(3);
    int compared = 0;
    for (const auto& [board, piece] : small_settings(4, 150)) {
        const Graph graph = knight_graph(board, piece);
        const LocalRule rule = random_rule(random() % 1000);
        const auto labels = static_cast<std::int64_t>(1 + random() % 4);
        const Enumeration all = listed::labellings(graph, labels, rule);
        const auto family =
            frontier::labellings(rule, labels, CompactGraph(graph).largest_degree());
        if (agrees(board, piece, family, all, random)) {
            ++compared;
            expect_witness(SetProblem(graph, family), all, Goal::least);
            expect_witness(SetProblem(graph, family), all, Goal::greatest);
        }
    }
    EXPECT_GE(compared, 80);
}

TEST(Rules, ARuleNeedsNoMoreStatesThanTheFamilyThatItRestates) {
    const CompactGraph graph(Board(6, 6));
    const auto rule =
        frontier::labellings({[](int own, Near near) { return own == 0 || near[1] == 0; }}, 2, 8);
    const frontier::Order order = frontier::choose_order(graph, *rule);
    EXPECT_EQ(frontier::measure_states(graph, order, *rule),
              frontier::measure_states(graph, order, *frontier::independent_sets()));

    const auto proper = [](int own, Near near) { return near[own] == 0; };
    EXPECT_EQ(frontier::labellings({proper}, 3, 8)->without_sizes()->name(),
              frontier::colourings(3)->name());
    EXPECT_EQ(rule->without_sizes(), nullptr);
}

TEST(Rules, ARuleWithTooManyCasesIsRefusedBeforeItIsCalled) {
    EXPECT_THROW(frontier::labellings({}, 40, 8), LimitError);
    EXPECT_THROW(frontier::labellings({}, INT64_MAX, 0), LimitError);
    EXPECT_THROW(SetProblem(CompactGraph(Board(5, 5)), frontier::dominating_sets(4)), InputError);
}

TEST(Rules, TheBestLabellingObeysTheRule) {
    const Graph graph = knight_graph(Board(5, 5));
    const LocalRule rule{[](int own, Near near) { return own == 0 || near[1] == 2; }};
    const auto labels = best_labelling(graph, 2, rule, true).value();
    EXPECT_TRUE(listed::labellings(graph, 2, rule).holds(labels));
    EXPECT_EQ(std::ranges::count(labels, 1), listed::labellings(graph, 2, rule).optimum(true, {}));
}

TEST(Families, ServeAnyBoostGraph) {
    constexpr int length = 100;
    boost::adjacency_list<boost::setS, boost::vecS, boost::undirectedS> cycle(length);
    for (int vertex = 0; vertex < length; ++vertex) {
        add_edge(vertex, (vertex + 1) % length, cycle);
    }
    // The Lucas number L(100), and (q-1)^n + (q-1).
    EXPECT_EQ(SetProblem(cycle, frontier::matchings()).count(), Integer("792070839848372253127"));
    constexpr std::uint64_t colours = 1'000'000'000'000'000'000;
    EXPECT_EQ(SetProblem(cycle, frontier::colourings(colours)).count(),
              pow(Integer(colours - 1), length) + (colours - 1));
}

TEST_P(EachFamily, HasATransferMatrix) {
    const auto family = GetParam().family(8);
    const frontier::TransferMatrix matrix = frontier::transfer_matrix({.rows = 2}, *family);
    std::vector<Integer> ways(matrix.states);
    for (const auto& term : matrix.start) {
        ways[term.to] += term.ways;
    }
    for (std::int64_t more = 0; more < 6; ++more) {
        Integer total = 0;
        for (const auto& term : matrix.finish) {
            total += ways[term.from] * term.ways;
        }
        const CompactGraph strip(Board(2, matrix.least_length + more));
        EXPECT_EQ(total, SetProblem(strip, family).count());
        std::vector<Integer> next(matrix.states);
        for (const auto& term : matrix.steps) {
            next[term.to] += ways[term.from] * term.ways;
        }
        ways = next;
    }
}

}  // namespace
}  // namespace knightgraph
