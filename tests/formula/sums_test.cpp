// Sums over the graph: the short tables against the terms one by one, and both against Boost.Graph.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "common/boards.hpp"
#include "formula/formulas.hpp"
#include "knightgraph/claim/evaluate.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/graph/graph.hpp"

namespace knightgraph::test {
namespace {

Value on_board(const std::string& formula, const Board& board, const Piece& piece, Method method) {
    return evaluate(formula, {.context = {.piece = piece, .board = board, .control = {method, 1}}});
}

void expect_as_one_by_one(const std::vector<std::string>& formulas, const Board& board,
                          const Piece& piece) {
    for (const std::string& formula : formulas) {
        EXPECT_EQ(on_board(formula, board, piece, Method::search),
                  on_board(formula, board, piece, Method::reference))
            << formula << " on " << board.name() << " with " << piece.name();
    }
}

TEST(Sums, OfLocalTermsAreThoseOfEveryTerm) {
    const std::vector<std::string> formulas{
        "zagreb2()",
        "sum(degree(u)^2*degree(v), (u,v) in edges())",
        "product(degree(u) + degree(v), (u,v) in edges())",
        "max(abs(degree(u) - degree(v)), (u,v) in edges())",
        "sum((v.x - u.x)*(v.y - u.y + 5)*degree(v), (u,v) in edges())",
        "sum(degree(v)*((v.x + v.y + 1) mod 3) + (-1)^v.y, v in squares())",
        "count(degree(v) = 4 and v.x > v.y, v in squares())",
        "sum(sum(degree(w), w in neighbours(v))^2, v in squares())",
        "count(w < v and degree(w) > degree(v), v in squares(), w in neighbours(v))"};
    std::mt19937_64 random(1);
    for (int round = 0; round < 25; ++round) {
        const auto [board, piece] = random_setting(random, 6);
        expect_as_one_by_one(formulas, board, piece);
    }
    // These are large enough for their middles to be folded away.
    for (const Wrap wrap : {Wrap::none, Wrap::cylinder, Wrap::torus}) {
        expect_as_one_by_one(formulas, Board(13, 15, wrap), Piece());
        expect_as_one_by_one(formulas, Board(12, 12, wrap), Piece::turn(2, 1));
    }
}

TEST(Sums, OfDistancesAreThoseOfEveryTerm) {
    const std::vector<std::string> formulas{
        "harary() + gutman()",
        "sum(abs(degree(u) - degree(v)), (u,v) in pairs())",
        "sum(degree(u)*distance(u,v) + v.x, (u,v) in pairs())",
        "count(degree(u) + degree(v) > 7 and distance(u,v) = 2, (u,v) in pairs())",
        "sum(eccentricity(u)*eccentricity(v), (u,v) in pairs())",
        "min(sum(distance(v,w), w in squares()), v in squares())",
        "max(count(distance(w,u) <= distance(v,w), w in squares()), (u,v) in edges())",
        "sum(if(v.x > 0, distance(v,1,0), 0), v in squares())",
        "szeged()"};
    std::mt19937_64 random(2);
    for (int round = 0; round < 25; ++round) {
        const auto [board, piece] = random_setting(random, 4);
        expect_as_one_by_one(formulas, board, piece);
    }
    expect_as_one_by_one(formulas, Board(5, 5), Piece());
    expect_as_one_by_one(formulas, Board(3, 6, Wrap::cylinder), Piece());
}

TEST(Sums, AgreeWithTheStoredGraph) {
    for (const Board& board : small_boards()) {
        const Graph graph = knight_graph(board);
        std::uint64_t products = 0;
        for (auto [edge, end] = boost::edges(graph); edge != end; ++edge) {
            products +=
                out_degree(source(*edge, graph), graph) * out_degree(target(*edge, graph), graph);
        }
        const DistanceSummary summary = distance_summary(graph);
        Rational harary;
        for (std::size_t distance = 1; distance < summary.pairs.size(); ++distance) {
            harary += Rational(summary.pairs[distance]) / distance;
        }
        const auto of = [&board](const char* index) {
            return evaluate(fmt::format("{}({},{})", index, board.rows(), board.columns()));
        };
        EXPECT_EQ(of("zagreb2"), Value(products)) << board.name();
        EXPECT_EQ(of("harary"), summary.unreachable_pairs == 0 ? Value(harary) : Value());
    }
}

TEST(Sums, TakeNoLongerOnAHugeBoard) {
    const FormulaOptions options{.context = {.control = {Method::search}},
                                 .definitions = {"n = 10^9"}};
    for (const char* fact :
         {"zagreb1(n,n) = 64n^2 - 304n + 344",
          "count(u.x < v.x, (u,v) in edges(n,n)) = 2(n-1)(n-2)",
          "count((v.x + v.y) mod 2 = 0, v in squares(n+1,n+1)) = ((n+1)^2 + 1)/2",
          "sum(1, (u,v) in pairs(n,n)) = binomial(n^2, 2)"}) {
        EXPECT_EQ(evaluate(fact, options), Value(1)) << fact;
    }
    EXPECT_THROW(evaluate("sum(v.x^v.y, v in squares(n,n))", options), LimitError);
    EXPECT_THROW(evaluate("harary(n,n)", options), LimitError);
}

TEST(Sums, KeepTheirBoardsAndNamesApart) {
    for (const auto& [formula, value] :
         Pairs{{"sum(degree(8,8,v), v in squares(2,2))", "12"},
               {"sum(degree(n,n,v), v in squares(3,3), n=3..4)", "46"},
               {"sum(sum(degree(n,n,v), n=3..3), n=4..4, v in squares(n,n))", "undefined"},
               {"sum(sum(degree(4,4,v), v in neighbours(4,4,v)), v in squares(4,4))", "152"},
               {"sum(1, w in neighbours(8,8,8,0))", "undefined"},
               {"max(v.x, (u,v) in edges(2,2))", "undefined"},
               {"min(w.x + w.y, v in squares(3,3), w in neighbours(3,3,v))", "0"},
               {"sum(1, v in squares(0,3))", "undefined"}}) {
        EXPECT_EQ(evaluate(formula).to_string(), value) << formula;
    }
}

}  // namespace
}  // namespace knightgraph::test
