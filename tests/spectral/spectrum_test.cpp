#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cases.hpp"
#include "knightgraph/graph/box.hpp"
#include "knightgraph/spectral/detail/descent.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph::test {
namespace {

using Spectrum = std::vector<Eigenvalue>;

void expect_same(const Spectrum& found, const Spectrum& expected) {
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t index = 0; index < found.size(); ++index) {
        ASSERT_EQ(Value::real(found[index].value).to_string(),
                  Value::real(expected[index].value).to_string());
        ASSERT_EQ(found[index].multiplicity, expected[index].multiplicity) << found[index].value;
    }
}

/// The rows of a whole spectrum that `top` or `bottom` asks for.
Spectrum end_of(Spectrum whole, const SpectrumOptions& options) {
    if (options.bottom > 0) {
        std::ranges::reverse(whole);
    }
    std::size_t rows = 0;
    for (std::int64_t count = 0; rows < whole.size() && count < options.top + options.bottom;) {
        count += whole[rows++].multiplicity;
    }
    whole.resize(rows);
    if (options.bottom > 0) {
        std::ranges::reverse(whole);
    }
    return whole;
}

void expect_eigenbasis(const Graph& graph, const SpectrumOptions& options,
                       const std::vector<Eigenvector>& vectors, const Spectrum& values) {
    const Eigen::SparseMatrix<double> matrix = sparse_matrix(graph, options.matrix);
    std::vector<double> repeated;
    for (const Eigenvalue& eigenvalue : values) {
        repeated.insert(repeated.end(), eigenvalue.multiplicity, eigenvalue.value);
    }
    ASSERT_EQ(vectors.size(), repeated.size());
    std::vector<Eigen::VectorXd> basis;
    for (const Eigenvector& vector : vectors) {
        ASSERT_NEAR(vector.value, repeated[basis.size()], 1e-12);
        ASSERT_EQ(vector.entries.array().isNaN().count(), vector.entries.size() - matrix.rows());
        Eigen::VectorXd column(matrix.rows());
        for (Eigen::Index vertex = 0; vertex < matrix.rows(); ++vertex) {
            column[vertex] = vector.entries(graph[vertex].y, graph[vertex].x);
        }
        ASSERT_LT((matrix * column - vector.value * column).norm(), 1e-11);
        ASSERT_NEAR(column.norm(), 1, 1e-12);
        ASSERT_GT(*std::find_if(column.begin(), column.end(),
                                [](double entry) { return std::abs(entry) > 1e-9; }),
                  0);
        for (const Eigen::VectorXd& earlier : basis) {
            ASSERT_NEAR(earlier.dot(column), 0, 1e-12);
        }
        basis.push_back(column);
    }
}

TEST(Spectrum, ThreeByThreeIsAnEightCycleAndAPoint) {
    const double root = std::numbers::sqrt2;
    expect_same(spectrum(Board(3, 3)), {{2, 1}, {root, 2}, {0, 3}, {-root, 2}, {-2, 1}});
    expect_same(spectrum(Board(3, 3), {}, {.matrix = MatrixKind::laplacian}),
                {{4, 1}, {2 + root, 2}, {2, 2}, {2 - root, 2}, {0, 2}});
    expect_same(spectrum(Board(3, 3), {}, {.matrix = MatrixKind::normalized}),
                {{2, 1}, {1 + root / 2, 2}, {1, 2}, {1 - root / 2, 2}, {0, 2}});
}

TEST(Spectrum, TheFourByFourTorusIsTheHypercube) {
    for (const Control& control : {Control{}, searching, plain}) {
        expect_same(spectrum(Board(4, 4, Wrap::torus), {}, {}, control),
                    {{4, 1}, {2, 4}, {0, 6}, {-2, 4}, {-4, 1}});
    }
}

TEST(Spectrum, BlocksPrintTheSameDigitsAsTheDenseSolver) {
    for (const Case& one : cases(1, 250, 13)) {
        for (const MatrixKind kind : all_kinds) {
            SCOPED_TRACE(one.name() + ", matrix " + std::to_string(static_cast<int>(kind)));
            const Spectrum whole = spectrum(one.board, one.piece, {kind}, plain);
            expect_same(spectrum(one.board, one.piece, {kind}), whole);
            expect_same(spectrum(one.board, one.piece, {kind}, searching), whole);
            expect_same(spectrum(knight_graph(one.board, one.piece), {kind}), whole);
            for (const SpectrumOptions options :
                 {SpectrumOptions{kind, 1, 0}, {kind, 5, 0}, {kind, 0, 2}, {kind, 1000, 0}}) {
                expect_same(spectrum(one.board, one.piece, options), end_of(whole, options));
            }
        }
    }
}

TEST(Spectrum, WideBandsAndLongStripsMatchTheDenseSolver) {
    const std::vector<Square> hole{{3, 1}};
    for (const Board& board : {Board(22, 22), Board(21, 21), Board(3, 150), Board(100, 4),
                               Board(19, 22).with_holes(hole), pinwheel(20)}) {
        for (const MatrixKind kind : {MatrixKind::adjacency, MatrixKind::laplacian}) {
            SCOPED_TRACE(board.name());
            expect_same(spectrum(board, {}, {kind}), spectrum(board, {}, {kind}, plain));
        }
    }
}

TEST(Spectrum, ABoxIsServedAsAStoredGraph) {
    const Graph box = box_graph({4, 4, 5});
    expect_same(spectrum(box), spectrum(box, {}, plain));
    expect_eigenbasis(box, {}, eigenvectors(box), spectrum(box));
}

TEST(Spectrum, TopKeepsRepeats) {
    const Spectrum top = spectrum(Board(8, 8), {}, {.top = 3});
    ASSERT_EQ(top.size(), 2U);
    EXPECT_NEAR(top[0].value, 6.01066058, 1e-8);
    EXPECT_NEAR(top[1].value, 3.56617094, 1e-8);
    EXPECT_EQ(top[1].multiplicity, 2);
    expect_same(spectrum(Board(8, 8), {}, {.top = 2}), top);
}

/// These are large enough for the sparse solver to be chosen.
TEST(Spectrum, TheEndsOfLargeBoardsMatchTheWhole) {
    const std::vector<Square> holes{{1, 2}, {2, 1}, {9, 17}};
    for (const Case& one : {Case{Board(70, 70), Piece()},
                            {Board(4, 900), Piece()},
                            {Board(40, 41).with_holes(holes), Piece()},
                            {Board(60, 60, Wrap::torus), Piece()},
                            {Board(80, 80), Piece(1, 3)}}) {
        for (const MatrixKind kind : all_kinds) {
            SCOPED_TRACE(one.name() + ", matrix " + std::to_string(static_cast<int>(kind)));
            const Spectrum whole = spectrum(one.board, one.piece, {kind});
            for (const SpectrumOptions options :
                 {SpectrumOptions{kind, 1, 0}, {kind, 6, 0}, {kind, 0, 2}}) {
                expect_same(spectrum(one.board, one.piece, options, searching),
                            end_of(whole, options));
            }
        }
    }
}

/// Without the symmetries, repeats fall in one block, which is where Lanczos loses them.
TEST(Spectrum, TheSparseSolverFindsEveryRepeatByItself) {
    using namespace detail::spectral;
    std::vector<Case> all{
        {Board(20, 20), Piece()}, {Board(12, 12, Wrap::torus), Piece()}, {Board(3, 300), Piece()}};
    std::mt19937_64 random(2);
    while (all.size() < 40) {
        if (const Case one{random_board(random, 20), random_piece(random)}; one.board.size() > 99) {
            all.push_back(one);
        }
    }
    const Control control;
    Meter meter(control, "test", 1);
    for (const Case& one : all) {
        SCOPED_TRACE(one.name());
        const PlacedGraph graph(knight_graph(one.board, one.piece));
        const Bounds bounds{-1.0 * graph.largest_degree(), 1.0 * graph.largest_degree()};
        for (const Block& block :
             split(graph, sectors_of(graph.group), MatrixKind::adjacency, control)) {
            if (block.size() < 60) {
                continue;
            }
            const Modes whole = all_modes(block, bounds, false, "test", meter);
            Descent descent(block, bounds, 1e9, meter);
            Modes found;
            for (std::size_t index = 0; index < 8; ++index) {
                ASSERT_TRUE(descent.extend(found)) << index;
                ASSERT_NEAR(found.values[index], whole.values[index], 1e-12) << index;
            }
        }
    }
}

/// The blocks that are odd across this strip have a top that is too crowded to resolve.
TEST(Spectrum, TheBottomOfALongStripFallsAsTheSquareOfItsLength) {
    const auto scaled_gap = [](std::int64_t length) {
        const SpectrumOptions options{.matrix = MatrixKind::laplacian, .bottom = 2};
        return spectrum(Board(3, length), {}, options).front().value * std::pow(length, 2);
    };
    EXPECT_NEAR(scaled_gap(100'000) / scaled_gap(10'000), 1, 1e-3);
}

TEST(Spectrum, MomentsCountClosedWalks) {
    const Board board(48, 48);
    const Spectrum whole = spectrum(board);
    for (const int power : {0, 2, 4, 6}) {
        double moment = 0;
        for (const Eigenvalue& eigenvalue : whole) {
            moment +=
                static_cast<double>(eigenvalue.multiplicity) * std::pow(eigenvalue.value, power);
        }
        EXPECT_NEAR(moment, closed_walks(board, {}, power).convert_to<double>(), 1e-13 * moment);
    }
}

TEST(Spectrum, TheTopOfAVeryLargeTorusNeedsNoMatrix) {
    const double wave = 2 * std::numbers::pi / 3000;
    expect_same(spectrum(Board(3000, 3000, Wrap::torus), {}, {.top = 2}),
                {{8, 1}, {4 * std::cos(wave) + 4 * std::cos(2 * wave), 4}});
}

TEST(Spectrum, IsTheSameOnAnyNumberOfThreads) {
    const std::vector<Square> hole{{3, 1}};
    for (const Board& board : {Board(70, 70), Board(30, 31).with_holes(hole)}) {
        for (const std::int64_t top : {0, 4}) {
            const Spectrum one = spectrum(board, {}, {.top = top}, {.threads = 1});
            const Spectrum many = spectrum(board, {}, {.top = top}, {.threads = 4});
            ASSERT_EQ(one.size(), many.size());
            for (std::size_t index = 0; index < one.size(); ++index) {
                ASSERT_EQ(one[index].value, many[index].value);
            }
        }
    }
}

TEST(Spectrum, PrintsTheSameDigitsWithEveryInstructionSet) {
    for (const MatrixKind kind : all_kinds) {
        const Spectrum widest = spectrum(Board(32, 32), {}, {kind});
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            SCOPED_TRACE(hwy::TargetName(target));
            hwy::SetSupportedTargetsForTest(target);
            expect_same(spectrum(Board(32, 32), {}, {kind}), widest);
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST(Spectrum, RefusesBadAndOversizedRequests) {
    const Board huge(1'000'000'000, 1'000'000'000);
    EXPECT_THROW(spectrum(Board(4, 4), {}, {.top = -1}), InputError);
    EXPECT_THROW(spectrum(Board(4, 4), {}, {.top = 1, .bottom = 1}), InputError);
    EXPECT_THROW(spectrum(huge), LimitError);
    EXPECT_THROW(spectrum(huge, {}, {.top = 1}), LimitError);
    EXPECT_THROW(spectrum(huge.with_wrap(Wrap::torus), {}, {.top = 1}), LimitError);
    EXPECT_THROW(spectrum(Board(5000, 5000)), LimitError);
    EXPECT_THROW(spectrum(Board(1000, 1000), {}, {.top = 1}, plain), LimitError);
    EXPECT_THROW(eigenvectors(Board(1000, 1000)), LimitError);
}

TEST(Spectrum, StopsWhenAsked) {
    for (const std::int64_t top : {0, 3}) {
        std::stop_source source;
        const Control control{.stop = source.get_token(),
                              .progress = [&](const Progress&) { source.request_stop(); }};
        EXPECT_THROW(spectrum(Board(150, 150), {}, {.top = top}, control), Stopped);
    }
}

TEST(Eigenvectors, AreAnOrthonormalEigenbasisInTheBoardsShape) {
    for (const Case& one : cases(3, 60, 8)) {
        const Graph graph = knight_graph(one.board, one.piece);
        for (const MatrixKind kind : all_kinds) {
            SCOPED_TRACE(one.name() + ", matrix " + std::to_string(static_cast<int>(kind)));
            for (const SpectrumOptions options : {SpectrumOptions{kind}, {kind, 0, 3}}) {
                const Spectrum values = spectrum(graph, options, plain);
                expect_eigenbasis(graph, options, eigenvectors(one.board, one.piece, options),
                                  values);
                expect_eigenbasis(graph, options, eigenvectors(graph, options, plain), values);
            }
        }
    }
}

TEST(Eigenvectors, OfLargeBoardsComeFromTheSparseSolver) {
    for (const Board& board : {Board(60, 60), Board(4, 700), pinwheel(41)}) {
        SCOPED_TRACE(board.name());
        for (const SpectrumOptions options : {SpectrumOptions{.top = 1},
                                              {.top = 6},
                                              {.matrix = MatrixKind::laplacian, .bottom = 2}}) {
            expect_eigenbasis(knight_graph(board), options, eigenvectors(board, {}, options),
                              spectrum(board, {}, options));
        }
    }
}

TEST(Eigenvectors, NeedAGraphThatKnowsItsSquares) {
    EXPECT_THROW(eigenvectors(Graph(3)), InputError);
    EXPECT_TRUE(spectrum(Graph()).empty());
}

}  // namespace
}  // namespace knightgraph::test
