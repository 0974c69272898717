// The cases of a formula against the evaluator, which shares no code with them, point by point.
#include "knightgraph/proof/expander.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "knightgraph/claim/detail/partition_link.hpp"

namespace knightgraph::detail::proof {
namespace {

/// Compares on a square of (x,y), and returns how many of its points are not unknown.
int compare(const std::string& text, int low, int high, const Context& context = {},
            bool prefers_quotients = false) {
    SCOPED_TRACE(text + " for the " + context.piece.name() + " " + context.shape);
    const Environment environment({.context = context});
    const Expr formula = parse_formula(text, environment.scope);
    const Evaluator evaluator(formula, {"x", "y"}, environment.without_models());
    const Control control;
    Account account{1e9, 1e8};
    const Region plane = Region::everything(2, control);
    const Cases cases = Expander(link_to(environment), account)
                            .expand(formula, frame_of({"x", "y"}),
                                    prefers_quotients ? plane.preferring_quotients() : plane);
    int covered = 0;
    for (std::int64_t x = low; x <= high; ++x) {
        for (std::int64_t y = low; y <= high; ++y) {
            int holders = 0;
            Vector point;
            for (const Case& each : cases) {
                if (point.size() != 2 || !each.region.quotients().empty()) {
                    point = {x, y};
                }
                for (const Quotient& quotient : each.region.quotients()) {
                    point.push_back(floor_div(quotient.dividend.at(point), quotient.divisor));
                }
                if (!each.region.contains(point)) {
                    continue;
                }
                ++holders;
                if (each.status != Status::unknown) {
                    ++covered;
                    EXPECT_EQ(each.status == Status::known
                                  ? Value(each.value.at(point) / each.divisor.at(point))
                                  : Value(),
                              evaluator.value(std::array{x, y}))
                        << "at " << x << "," << y;
                }
            }
            EXPECT_EQ(holders, 1) << "at " << x << "," << y;
        }
    }
    return covered;
}

std::string random_formula(std::mt19937_64& random, int depth) {
    static const std::vector<std::string> leaves{"x", "y",    "x",     "y", "2",
                                                 "3", "(-1)", "(1/2)", "0"};
    static const std::vector<std::string> shapes{"({0} + {1})",
                                                 "({0} - {1})",
                                                 "({0} * {1})",
                                                 "({0} / {1})",
                                                 "({0} // 3)",
                                                 "({0} mod 4)",
                                                 "({0} mod (-3))",
                                                 "floor({0}/2)",
                                                 "ceil({0}/17)",
                                                 "round({0}/2)",
                                                 "abs({0})",
                                                 "sign({0})",
                                                 "min({0}, {1})",
                                                 "max({0}, {1})",
                                                 "({0})^2",
                                                 "({0})^(-1)",
                                                 "(-1)^floor({0})",
                                                 "binomial({0}, 2)",
                                                 "gcd(floor({0}), 6)",
                                                 "if({0} < {1}, {2}, 1)",
                                                 "({0} = {1})",
                                                 "({0} != {1})",
                                                 "({0} >= 1 and {1} > 0)",
                                                 "({0} <= 0 or not {1})",
                                                 "sum({0} * k, k=x..2y)",
                                                 "sum({0}, x=-1..y)",
                                                 "product({0} + k, k=0..1)"};
    if (depth == 0) {
        return leaves[random() % leaves.size()];
    }
    std::array<std::string, 3> parts;
    for (std::string& part : parts) {
        part = random_formula(random, random() % 3 == 0 ? 0 : depth - 1);
    }
    return fmt::format(fmt::runtime(shapes[random() % shapes.size()]), parts[0], parts[1],
                       parts[2]);
}

TEST(Expander, AgreesWithTheEvaluatorOnRandomFormulas) {
    std::mt19937_64 random(5);
    constexpr int rounds = 800;
    int covered = 0;
    for (int round = 0; round < rounds && !HasFailure(); ++round) {
        covered += compare(random_formula(random, 3), -4, 4, {}, round % 4 == 0);
    }
    EXPECT_GT(covered, rounds * 81 * 9 / 10);
}

TEST(Expander, AgreesWithTheEvaluatorOnSpecialForms) {
    for (const char* text :
         {"binomial(x, x-2)", "binomial(x+y, -1)", "x^0", "floor(x^3/5)", "(x*y) mod 3",
          "coefficient((1+t^9)/((1-t)^2*(1+t+t^2)), t, x+y)", "coefficient((1+2t)^5/3, t, x)",
          "sum(sum(i*j, j=i..y), i=0..x)", "sum(1 + sum(floor(j/2), j=0..i), i=y..x)",
          "sum(0/k, k=x..y)", "(x^2 - y^2) // (x - y)", "sum(floor(k/13), k=y..x)",
          "sum(2^k, k=0..5) + x"}) {
        EXPECT_EQ(compare(text, -7, 14), 22 * 22);
    }
}

TEST(Expander, ModelsAgreeWithTheGraph) {
    for (const char* text : {"distance(x,y)",
                             "distance(x/2,y)",
                             "degree(5,7,x,y)",
                             "degree(x,y,1,2)",
                             "distance(5,6,x,y)",
                             "distance(x+9,7,y,0,1,1)",
                             "edges(x,y)",
                             "degree_count(x,6,y)",
                             "cycles(x,y,4)",
                             "paths(x,y,3)",
                             "closed_walks(x,y,4)",
                             "sphere(x) - ball(y)",
                             "placements(x,y,3)",
                             "squares(x,y)",
                             "eccentricity(6,11,x,y)",
                             "radius(abs(x)+5,abs(y)+5)",
                             "mean_distance(x,x)",
                             "wiener(x,x)",
                             "wiener(6,abs(y)+5)",
                             "diameter(abs(x)+5,abs(y)+5)"}) {
        EXPECT_EQ(compare(text, -3, 10), 14 * 14);
    }
}

TEST(Expander, SumsOverTheGraphAgreeWithIt) {
    for (const char* text :
         {"zagreb2(x,y)", "sum(u.x*v.y, (u,v) in edges(x,y))", "hyper_wiener(x,x)",
          "min(degree(x,y,u) - degree(x,y,v), (u,v) in edges(x,y))",
          "sum(u.x + 2v.y, (u,v) in pairs(x,y))",
          "sum(w.x*degree(7,x,w), w in neighbours(7,x,y,1))"}) {
        EXPECT_EQ(compare(text, -1, 11), 13 * 13);
    }
}

TEST(Expander, PatternsOnShapesAndWrapsAgreeWithTheGraph) {
    const Piece handed = parse_piece("turn(2,1)");
    for (const Context& context :
         std::vector<Context>{{.piece = parse_piece("step(2,1)+step(0,1)")},
                              {.shape = "triangle"},
                              {.piece = handed, .shape = "(abs(2*column - row) <= columns - 1)"},
                              {.wrap = Wrap::torus},
                              {.piece = handed, .wrap = Wrap::cylinder}}) {
        for (const char* text : {"edges(x,y)", "paths(x,y,3)", "cycles(x,y,4)", "placements(x,y,2)",
                                 "degree_count(x,y,2)", "degree(x+4,12,y,3)"}) {
            EXPECT_GE(compare(text, 1, 13, context), 13 * 13);
        }
    }
    EXPECT_EQ(compare("edges(2x+1,2x+1) + degree(9,9,x,y)", 0, 9,
                      {.piece = parse_piece("hex_knight"), .shape = "hexagon"}),
              100);
}

TEST(Expander, TorusDistancesAgreeWithTheGraph) {
    for (const char* text : {"distance(x+7,7,y,x)", "distance(8,x+7,1,5,x+y-1,y)",
                             "diameter(3x+y,3x+y)", "eccentricity(x+y,x+y,x,1)"}) {
        EXPECT_EQ(compare(text, 0, 12, {.wrap = Wrap::torus}), 13 * 13);
    }
}

TEST(Expander, StripsAgreeWithTheGraphFarPastTheirTables) {
    for (const char* name : {"knight", "camel", "turn(2,1)+step(0,1)"}) {
        for (const char* text :
             {"wiener(3,6x+y)", "diameter(6x+y,4)", "components(2,6x+y) + 1000*components(6x+y,3)",
              "distance(3,6x+y+9,x,1,5x,2)", "distance(6x+y,3,1,5x)"}) {
            EXPECT_EQ(compare(text, 0, 9, {parse_piece(name)}), 100);
        }
    }
}

TEST(Expander, TransferMatricesAgreeWithTheGraph) {
    for (const char* name : {"knight", "turn(2,1)"}) {
        for (const char* text : {"domination_number(3,6x+y)", "independence_number(6x+y,4)",
                                 "total_domination_number(2,6x+y)", "matchings(6x+y,3,2)"}) {
            EXPECT_EQ(compare(text, 0, 6, {parse_piece(name)}), 49);
        }
    }
}

TEST(Expander, ConeTablesAgreeWithTheGraph) {
    for (const char* name : {"camel", "zebra", "wazir", "alfil", "king", "king+knight"}) {
        EXPECT_EQ(compare("distance(5x+1,3y)", -5, 5, {parse_piece(name)}), 11 * 11);
        EXPECT_EQ(compare("sphere(x) + 1000*ball(y)", -1, 14, {parse_piece(name)}), 16 * 16);
    }
}

}  // namespace
}  // namespace knightgraph::detail::proof
