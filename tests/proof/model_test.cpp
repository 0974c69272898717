#include "knightgraph/proof/model.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "common/boards.hpp"
#include "common/published.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/quantity/quantity.hpp"

namespace knightgraph::detail {
namespace {

using Arguments = std::vector<std::int64_t>;

std::optional<Value> modelled(const proof::SharedModel& model, const Arguments& arguments,
                              const Piece& piece = {}) {
    return proof::model_value(model, piece, arguments, 1e12, {});
}

void expect_as_on_graph(const std::string& name, const Arguments& arguments, const Piece& piece,
                        Cache& cache) {
    const Context context{.piece = piece, .control = {.method = Method::reference}};
    const Overload overload = resolve(name, arguments.size(), context);
    EXPECT_EQ(modelled(overload.quantity->model, arguments, piece),
              compute(overload, arguments, context, cache))
        << name << testing::PrintToString(arguments) << " for the " << piece.name();
}

TEST(Model, PatternCountsAreThoseOfTheGraph) {
    for (const char* name : {"knight", "zebra", "wazir", "ferz", "king", "0,2+1,3"}) {
        const Piece piece = parse_piece(name);
        Cache cache;
        for (const Board& board : test::small_boards()) {
            const std::int64_t m = board.rows();
            const std::int64_t n = board.columns();
            expect_as_on_graph("squares", {m, n}, piece, cache);
            expect_as_on_graph("edges", {m, n}, piece, cache);
            expect_as_on_graph("degree", {m, n, n / 3, m - 1}, piece, cache);
            for (std::int64_t d = 0; d <= 13; ++d) {
                expect_as_on_graph("degree_count", {m, n, d}, piece, cache);
            }
            for (std::int64_t k = 0; k <= 4; ++k) {
                for (const char* count : {"paths", "cycles", "closed_walks", "placements"}) {
                    expect_as_on_graph(count, {m, n, k}, piece, cache);
                }
            }
        }
    }
}

TEST(Model, BoardDistancesAreThoseOfTheGraph) {
    Cache cache;
    for (std::int64_t m = 5; m <= 9; ++m) {
        for (std::int64_t n = 5; n <= 17; n += 1 + m % 3) {
            for (const char* name :
                 {"wiener", "mean_distance", "diameter", "radius", "components"}) {
                expect_as_on_graph(name, {m, n}, {}, cache);
            }
            for (std::int64_t cell = 0; cell < m * n; ++cell) {
                expect_as_on_graph("eccentricity", {m, n, cell % n, cell / n}, {}, cache);
                expect_as_on_graph("distance", {m, n, cell % n, cell / n}, {}, cache);
                expect_as_on_graph("distance", {m, n, n - 2, 1, cell % n, cell / n}, {}, cache);
            }
        }
    }
}

TEST(Model, GivesThePublishedTerms) {
    const auto expect_terms = [](const char* oeis, std::int64_t first, const auto& term) {
        const test::Sequence sequence = test::published(oeis);
        for (std::size_t i = 0; i < sequence.terms.size(); ++i) {
            if (const std::int64_t n = sequence.offset + static_cast<std::int64_t>(i); n >= first) {
                EXPECT_EQ(term(n), Value(sequence.terms[i])) << oeis << " at " << n;
            }
        }
    };
    expect_terms("A292054", 5, [](auto n) { return modelled(proof::wiener_model(), {n, n}); });
    expect_terms("A232007", 5, [](auto n) { return modelled(proof::diameter_model(), {n, n}); });
    expect_terms("A289181", 1, [](auto n) { return modelled(proof::cycles_model(), {n, n, 6}); });
    expect_terms("A172135", 1, [](auto n) {
        return modelled(proof::placements_model(), {n, n, 4});
    });
    expect_terms("A018842", 0, [](auto n) { return modelled(proof::sphere_model(), {n}); });
    expect_terms("A297741", 0, [](auto n) { return modelled(proof::ball_model(), {n}, {3, 4}); });
    expect_terms("A018840", 0, [](auto n) {
        return modelled(proof::plane_distance_model(), {n, 0}, {2, 3});
    });
}

TEST(Model, IsExactPastSixtyFourBits) {
    const Integer n = INT64_MAX;
    EXPECT_EQ(modelled(proof::edges_model(), {INT64_MAX, INT64_MAX}), Value(4 * (n - 1) * (n - 2)));
    EXPECT_EQ(modelled(proof::sphere_model(), {INT64_MAX}), Value(28 * n - 20));
    EXPECT_EQ(modelled(proof::plane_distance_model(), {INT64_MIN, 0}), Value((n + 1) / 2));
}

TEST(Model, DeclinesWhatItDoesNotCover) {
    EXPECT_FALSE(modelled(proof::wiener_model(), {4, 9}));
    EXPECT_FALSE(modelled(proof::diameter_model(), {9, 9}, {2, 3}));
    EXPECT_FALSE(modelled(proof::paths_model(), {9, 9, 40}));
    EXPECT_FALSE(modelled(proof::cycles_model(), {9, 9, INT64_MAX}));
    EXPECT_FALSE(proof::model_value(proof::paths_model(), {}, Arguments{3, 3, 11}, 1e4, {}));
}

TEST(KnightModel, MeetsEveryObligation) {
    for (const proof::Obligation& obligation : proof::knight_obligations()) {
        EXPECT_GT(proof::comparisons_meeting(obligation, {}), 0U) << obligation.title;
    }
}

TEST(KnightModel, TheBoardTheoremFailsOnFourRows) {
    const auto& all = proof::knight_obligations();
    proof::Obligation descent = *std::find_if(all.begin(), all.end(), [](const auto& each) {
        return each.title == "board: falls by 1 along some move";
    });
    descent.hypothesis = proof::parse_model_formula(
        "m = 4 and n = 4 and inside(m,n,x,y) and inside(m,n,u,v) and u-x >= v-y and v-y >= 0");
    EXPECT_EQ(proof::comparisons_meeting(descent, {}), 0U);
}

}  // namespace
}  // namespace knightgraph::detail
