// The cases that a model gives for all sizes, held to the graph: each at its first point, and at
// one that lies well past it.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "knightgraph/claim/detail/partition_link.hpp"
#include "knightgraph/claim/domain.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t cases_compared = 40;
constexpr int far_out = 45;

/// `text` is a formula with a domain in which n is unbounded, and perhaps with settings.
void expect_cases_of_graph(const std::string& text) {
    SCOPED_TRACE(text);
    const Environment plain;
    const Claim claim = parse_qualified(text, plain.scope);
    const Environment environment = plain.with(claim.settings);
    const std::vector<std::string> variables = variables_of(claim, environment);
    const proof::Frame frame = proof::frame_of(variables);
    const Evaluator graph(claim.relation, variables, environment.without_models());

    const Control control;
    proof::Account account{1e10, 1e10};
    proof::Expander expander(link_to(environment), account);
    proof::Cases cases = branch(
        expander.test(full_domain(claim, environment), frame,
                      proof::Region::everything(variables.size(), control)),
        [&](const proof::Case& c) { return expander.expand(claim.relation, frame, c.region); },
        [](const proof::Case&) { return proof::Cases(); });
    for (const proof::Case& each : cases) {
        ASSERT_NE(each.status, proof::Status::unknown) << each.reason;
    }

    const auto expect_at = [&](const proof::Case& each, const proof::Vector& place) {
        std::vector<std::int64_t> point(variables.size());
        for (std::size_t i = 0; i < point.size(); ++i) {
            point[i] = place[i].convert_to<std::int64_t>();
        }
        const Value modelled = each.status == proof::Status::known
                                   ? Value(each.value.at(place) / each.divisor.at(place))
                                   : Value();
        EXPECT_EQ(modelled, graph.value(point)) << testing::PrintToString(point);
    };
    std::ranges::shuffle(cases, std::mt19937_64(16));
    const std::size_t n = std::ranges::find(variables, "n") - variables.begin();
    std::size_t near = 0;
    std::size_t far = 0;
    for (const proof::Case& each : cases) {
        const proof::Vector& first = each.region.witness();
        if (near++ < cases_compared) {
            expect_at(each, first);
        }
        const auto later =
            far < cases_compared
                ? each.region.where(proof::Linear::variable(n) - Integer(first[n] + far_out))
                : std::nullopt;
        if (later) {
            expect_at(each, later->witness());
            ++far;
        }
    }
    EXPECT_GT(far, 0U);
}

TEST(FarOut, LeapersOnBoards) {
    for (const std::string piece : {"zebra", "giraffe", "camel", "king", "1,2+0,3", "0,1+2,2"}) {
        for (const std::string call : {"diameter(m,n)", "radius(m,n)", "components(m,n)",
                                       "eccentricity(m,n,3,1)", "distance(m,n,n-2,1)"}) {
            expect_cases_of_graph(fmt::format("{} for m,n >= 8 with piece = {}", call, piece));
        }
        expect_cases_of_graph("mean_distance(n,n) with piece = " + piece);
        expect_cases_of_graph("wiener(9,n) for n >= 8 with piece = " + piece);
    }
    expect_cases_of_graph("diameter(n,n) with piece = 2,5");
    expect_cases_of_graph("diameter(n,2n) with piece = 3,4");
}

TEST(FarOut, Detours) {
    for (const std::string offset : {"x+1,y+1", "x-2,y+2", "x,y+1", "x+5,y"}) {
        expect_cases_of_graph("distance(m,n,x,y," + offset +
                              ") for m,n >= 6, 2 <= x < n-5, 0 <= y < m-2 with piece = zebra");
    }
    expect_cases_of_graph(
        "distance(m,n,x,y) for m,n >= 6, 0 <= x < n, 0 <= y < m with piece = 2,3");
}

TEST(FarOut, CylindersAndTori) {
    for (const std::string wrap : {"cylinder", "torus"}) {
        for (const std::string call : {"diameter(m,n)", "radius(m,n)", "components(m,n)",
                                       "eccentricity(m,n,1,1)", "distance(m,n,1,0,n-1,m-2)"}) {
            expect_cases_of_graph(fmt::format("{} for m,n >= 3 with wrap = {}", call, wrap));
        }
    }
    expect_cases_of_graph("wiener(n,n) with wrap = cylinder");
}

TEST(FarOut, StripsAndRings) {
    for (const std::string settings :
         {"piece = knight", "piece = turn(2,1)+step(1,0)", "wrap = cylinder", "wrap = torus",
          "wrap = torus, piece = zebra",
          "wrap = cylinder, piece = step(1,1)+step(3,0)+step(0,1)"}) {
        for (const std::string call :
             {"diameter(3,n)", "radius(4,n)", "radius(n,3)", "wiener(3,n)", "mean_distance(n,4)",
              "components(3,n)", "eccentricity(3,n,floor(n/3),1)", "eccentricity(n,3,2,n-1)",
              "distance(3,n,0,0,floor(2n/3),1)", "distance(n,3,2,n-1,0,floor(n/2))"}) {
            expect_cases_of_graph(fmt::format("{} with {}", call, settings));
        }
    }
}

TEST(FarOut, OptimaAndToursOnStrips) {
    for (const char* text :
         {"longest_path(3,n)", "longest_cycle(3,n)", "longest_path(n,2)", "longest_path(1,n)",
          "longest_cycle(2,n)", "longest_cycle(2,n) with piece = 1,1+0,2", "hamiltonian(3,n)",
          "traceable(n,3)", "traceable(2,n)", "matching_number(3,n)", "matching_number(n,2)",
          "connected_domination_number(3,n)", "paths_from(3,n,4,n-2,1)", "paths_from(n,3,5,2,1)",
          "least_total(2,n,3, own = near(1)) with piece = king"}) {
        expect_cases_of_graph(text);
    }
}

}  // namespace
}  // namespace knightgraph::detail
