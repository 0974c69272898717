#include "knightgraph/claim/strip_terms.hpp"

#include <gtest/gtest.h>

#include <array>

namespace knightgraph::detail {
namespace {

StripTerms terms_of(const Claim& formula) {
    return {formula.relation, "n", 1, Environment().with(formula.settings)};
}

TEST(StripTerms, AreThoseOfTheGraph) {
    const Environment environment;
    for (const char* text :
         {"spanning_trees(1,n)", "spanning_trees(2,n)", "spanning_trees(3,n)",
          "spanning_trees(n,2) with piece = king", "spanning_trees(1,n) with piece = 0,1+0,3",
          "tours_from(3,n,1,0)", "tours_from(n,3,1,n-2)", "tours_between(3,n,0,0,n-1,1)",
          "tours_between(3,n,2,1,0,0)", "paths_between(n,2,0,n-3,1,4) with piece = king",
          "paths_between(2,n,n-1,0,n-2,1) with piece = step(1,0)+step(1,1)+step(0,1)",
          "colourings(3,n,10^6)", "matchings(3,floor(n/2))*independent_sets(n,2) - n"}) {
        const Claim formula = parse_qualified(text, environment.scope);
        const StripTerms terms = terms_of(formula);
        ASSERT_TRUE(terms.order()) << text << terms.obstacle();
        const Evaluator graph(formula.relation, {"n"},
                              environment.with(formula.settings).without_models());
        for (const std::int64_t n : {1, 3, 4, 8, 13, 14, 17, 30, 31, 150, 151}) {
            EXPECT_EQ(terms.at(n), graph.value(std::array{n})) << text << " at " << n;
        }
    }
}

TEST(StripTerms, AreOnlyForCountsOnStrips) {
    for (const char* text :
         {"n^2", "edges(3,n)", "matchings(n,n)", "matchings(3,n) + diameter(3,n)",
          "sum(matchings(3,k), k=1..n)", "matchings(3,n) with wrap = torus",
          "tours_from(3,n,floor(n/2),0)", "domination_number(3,n)"}) {
        EXPECT_FALSE(terms_of(parse_qualified(text, Environment().scope)).order()) << text;
    }
}

}  // namespace
}  // namespace knightgraph::detail
