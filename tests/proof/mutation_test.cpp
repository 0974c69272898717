// True claims, each changed in one place: `prove` must decide nearly all of them, and agree with
// `check`, which takes its values from the graph, about every point that `check` sees.
#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>
#include <random>

#include "knightgraph/claim/checker.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/prover.hpp"
#include "knightgraph/formula/printer.hpp"

namespace knightgraph::detail {
namespace {

const std::vector<std::string> true_claims{
    "edges(m,n) = (2m-3)(2n-3) - 1 for m,n >= 2",
    "edges(n,n) = 8*binomial(n-1,2) for n >= 1",
    "edges(m,n) <= 4m*n - 4 for m,n >= 1",
    "edges(n,n) = 3*edges(n-1,n-1) - 3*edges(n-2,n-2) + edges(n-3,n-3) for n >= 4",
    "edges(n,n) = coefficient(8x^3/(1-x)^3, x, n) for n >= 1",
    "degree_count(m,n,6) = 2(m-4) + 2(n-4) for m,n >= 4",
    "degree(7,n,x,3) = 8 for 2 <= x < n-2",
    "cycles(n,n,4) = 6n^2 - 36n + 52 for n >= 4",
    "paths(n,n,3) = 240n^2 - 904n + 832 for n > 3 with piece = king+knight",
    "distance(x,x) = 2*ceil(x/3) for x >= 0, x != 2",
    "distance(x,0) = if(x = 1, 3, 2*floor(x/4) + x mod 4) for x >= 0",
    "distance(x,y) mod 2 = (x+y) mod 2 for x >= y >= 0",
    "distance(x,y) = distance(x-2,y-1) + 1 for x > y >= 1, x >= 5",
    "distance(n,n,n-1,0) = distance(n-1,0) for n >= 5",
    "distance(n+6,0) = distance(n,0) + 2 for n >= 12 with piece = zebra",
    "diameter(n,n) = ceil(2n/3) for n >= 5",
    "sphere(k) = 28k - 20 for k >= 5",
    "sum(sphere(k), k=0..n) = ball(n) for n >= 0",
    "ball(k) = 34k^2 - 38k + 13 for k >= 7 with piece = zebra",
    "sum(distance(j,j), j=1..3n) = 3n^2 + 3n + 2 for n >= 1",
};

/// The node with a neighbouring constant or a like operator; null if it has neither.
Expr changed(const Expr& node, std::mt19937_64& random) {
    if (node->op == Op::number) {
        return make_number(node->number + (random() % 2 == 0 ? 1 : -1));
    }
    static const std::vector<std::vector<Op>> families{
        {Op::add, Op::subtract},
        {Op::floor, Op::ceil},
        {Op::modulo, Op::floor_divide},
        {Op::equal, Op::not_equal, Op::less, Op::less_equal, Op::greater, Op::greater_equal}};
    for (std::vector<Op> family : families) {
        if (std::erase(family, node->op) != 0) {
            return make_node(family[random() % family.size()], node->operands);
        }
    }
    return nullptr;
}

/// Changes the node at a place in prefix order.
Expr mutated(const Expr& node, std::size_t place, std::mt19937_64& random) {
    if (place == 0) {
        return changed(node, random);
    }
    std::vector<Expr> operands = node->operands;
    --place;
    for (Expr& operand : operands) {
        if (place < operand->size) {
            operand = mutated(operand, place, random);
            return operand ? make_node(node->op, operands, node->name) : nullptr;
        }
        place -= operand->size;
    }
    return nullptr;
}

Claim mutant_of(const Claim& claim, std::mt19937_64& random) {
    while (true) {
        Claim mutant{claim.relation, claim.domain, claim.settings};
        Expr& part = random() % 4 == 0 ? mutant.domain : mutant.relation;
        part = mutated(part, random() % part->size, random);
        if (part) {
            return mutant;
        }
    }
}

TEST(Mutation, TheOriginalsAreProved) {
    for (const std::string& claim : true_claims) {
        EXPECT_TRUE(knightgraph::prove(claim).proved()) << claim;
    }
}

TEST(Mutation, ProveDecidesNineInTenAndAgreesWithCheck) {
    constexpr std::size_t rounds = 400;
    const Environment environment({.context = {.control = {.threads = 1}}});
    std::mt19937_64 random(2015);
    std::map<ProofVerdict, std::size_t> verdicts;
    for (std::size_t round = 0; round < rounds; ++round) {
        Claim claim = mutant_of(
            parse_claim(true_claims[round % true_claims.size()], environment.scope), random);
        SCOPED_TRACE(to_text(claim));
        const ProofResult result = prove(claim, environment, std::chrono::minutes(10));
        ++verdicts[result.verdict];
        EXPECT_EQ(result.reason.find("disagree"), std::string::npos);

        // Given ranges, `check` would not start the sides at 1 by itself.
        claim.domain = full_domain(claim, environment);
        std::vector<Range> ranges;
        ranges.reserve(result.variables.size());
        for (const std::string& variable : result.variables) {
            ranges.push_back({variable, -3, result.variables.size() == 1 ? 24 : 12});
        }
        const Expr listed = parse_formula(result.failure_set.empty() ? "0" : result.failure_set);
        const Program in_set(listed, result.variables);
        std::uint64_t failures_in_set = 0;
        const CheckResult checked =
            check(claim, ranges, environment, {.each = [&](const Counterexample& each) {
                      failures_in_set += in_set.truth(each.point) == true;
                  }});
        EXPECT_TRUE(checked.failures == 0 || result.verdict == ProofVerdict::refuted);
        EXPECT_TRUE(checked.undefined == 0 || !result.proved());
        if (!result.failure_set.empty()) {
            const Claim outside_set{make_node(Op::logical_not, {listed}), nullptr};
            EXPECT_EQ(failures_in_set, checked.failures) << result.failure_set;
            EXPECT_EQ(check(outside_set, ranges, environment).failures, checked.failures)
                << result.failure_set;
        }
    }
    std::cout << verdicts[ProofVerdict::proved] << " proved, " << verdicts[ProofVerdict::refuted]
              << " false, " << verdicts[ProofVerdict::undecided] << " undecided\n";
    EXPECT_LE(verdicts[ProofVerdict::undecided], rounds / 10);
    EXPECT_GE(verdicts[ProofVerdict::proved], rounds / 20);
}

}  // namespace
}  // namespace knightgraph::detail
