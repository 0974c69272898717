#include <gtest/gtest.h>
#include <sys/resource.h>

#include <barrier>
#include <boost/graph/adjacency_list.hpp>
#include <fstream>
#include <future>
#include <random>

#include "common/boards.hpp"
#include "common/published.hpp"
#include "knightgraph/frontier/frontier.hpp"
#include "knightgraph/frontier/ranks.hpp"
#include "knightgraph/frontier/routes.hpp"
#include "knightgraph/frontier/transfer.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knightgraph::frontier {
namespace {

/// Independent sets whose members each have one of `tints` tints. The members are remembered behind
/// or their neighbours ahead, in fields of any width.
class Peaceful final : public Family {
public:
    explicit Peaceful(bool behind = false, std::uint32_t bits = 1, Word tints = 1)
        : behind_(behind), bits_(bits), tints_(tints) {}

    std::string name() const override { return "peaceful"; }
    Layout layout(Width /*width*/) const override {
        return {behind_ ? 0 : bits_, behind_ ? bits_ : 0, 0, tints_};
    }
    Step pass(const Stage& stage) const override {
        return [this, &stage](const State& state, Successors& out) {
            out.add(state);
            State taken = state.with(stage.passed.field, behind_ ? 1 : 0);
            Word attacks = state.get(stage.own.field);
            for (const Place& place : behind_ ? stage.earlier : stage.later) {
                attacks += behind_ ? state.get(place.field) : 0;
                taken.set(place.field, behind_ ? state.get(place.field) : 1);
            }
            if (attacks == 0) {
                out.add(taken, 1, 1, tints_);
            }
        };
    }

private:
    bool behind_;
    std::uint32_t bits_;
    Word tints_;
};

std::vector<Integer> subsets_by_size(const CompactGraph& graph) {
    std::vector<Integer> counts(graph.size() + 1);
    for (Word set = 0; set < Word{1} << graph.size(); ++set) {
        bool peaceful = true;
        for (std::uint32_t v = 0; v < graph.size() && peaceful; ++v) {
            for (const std::uint32_t w : graph.neighbours(v)) {
                peaceful = peaceful && ((set >> v) & (set >> w) & 1) == 0;
            }
        }
        counts[std::popcount(set)] += peaceful ? 1 : 0;
    }
    return counts;
}

TEST(Frontier, EverySemiringAgreesWithTryingEachSubset) {
    std::mt19937_64 random(13);
    for (int trial = 0; trial < 120; ++trial) {
        const Board board = test::random_board(random, 4);
        const CompactGraph graph(board, test::random_piece(random));
        const Word tints = trial % 3 == 0 ? random() | 1 : 1;
        const Peaceful family(trial % 2 == 0, 1 + random() % 12, tints);
        Order order = choose_order(graph, family, orders_of(board));
        if (trial % 4 == 0) {
            std::ranges::shuffle(order, random);
        }
        std::vector<Integer> expected = subsets_by_size(graph);
        Integer total = 0;
        std::int64_t largest = 0;
        for (std::size_t size = 0; size < expected.size(); ++size) {
            expected[size] *= Integer(pow(Integer(tints), static_cast<unsigned>(size)));
            total += expected[size];
            largest = expected[size] > 0 ? static_cast<std::int64_t>(size) : largest;
        }
        SCOPED_TRACE(trial);
        EXPECT_EQ(count(graph, order, family), total);
        const Word modulus = (Word{1} << 63) - 25;
        EXPECT_EQ(count_modulo(graph, order, family, modulus), total % modulus);
        expected.resize(1 + random() % expected.size());
        EXPECT_EQ(count_by_size(graph, order, family, expected.size() - 1), expected);
        EXPECT_EQ(optimum(graph, order, family, Goal::least), 0);

        const auto witness = find_optimum(graph, order, family, Goal::greatest);
        ASSERT_EQ(witness->size, largest);
        EXPECT_EQ(std::ranges::count(witness->choices, 1U), largest);
        for (std::uint32_t v = 0; v < graph.size(); ++v) {
            for (const std::uint32_t w : graph.neighbours(v)) {
                EXPECT_LE(witness->choices[v] + witness->choices[w], 1U);
            }
        }
    }
}

TEST(Frontier, TakesAUsersGraphAndCountsPastAnyWord) {
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> path(400);
    std::array<Integer, 2> fibonacci{1, 2};
    for (int v = 1; v < 400; ++v) {
        add_edge(v - 1, v, path);
        fibonacci = {fibonacci[1], fibonacci[0] + fibonacci[1]};
    }
    const Order order = choose_order(path, Peaceful());
    EXPECT_EQ(count(path, order, Peaceful()), fibonacci[1]);
    Integer total = 0;
    for (const Integer& sets : count_by_size(path, order, Peaceful(), 200)) {
        total += sets;
    }
    EXPECT_EQ(total, fibonacci[1]);
}

TEST(Frontier, RefusesBadOrdersAndWideStates) {
    const CompactGraph graph(Board(4, 4));
    EXPECT_THROW(count(graph, {0, 1}, Peaceful()), InputError);
    EXPECT_THROW(count(graph, Order(16, 3), Peaceful()), InputError);
    const Peaceful wide(false, 64);
    const Order order = orders_of(Board(4, 4))[0];
    EXPECT_THROW(count(graph, order, wide), LimitError);
    EXPECT_TRUE(std::isinf(estimate(graph, order, wide).steps));
}

TEST(Frontier, TheTransferMatrixCountsEveryLongStrip) {
    const Peaceful behind(true);
    const Peaceful ahead;
    const auto cycles = route_family({.spanning = false});
    const auto tours = route_family({});
    for (const Family* family :
         std::array<const Family*, 4>{&behind, &ahead, cycles.get(), tours.get()}) {
        for (const Strip& strip : {Strip{1}, Strip{2, {}, true}, Strip{3, {}, true},
                                   Strip{3, parse_piece("king")}, Strip{2, Piece(1, 3)}}) {
            const TransferMatrix matrix = transfer_matrix(strip, *family);
            const auto apply = [](const auto& terms, const std::vector<Integer>& row, auto size) {
                std::vector<Integer> next(size);
                for (const auto& term : terms) {
                    next[term.to] += row[term.from] * (term.ways << term.size);
                }
                return next;
            };
            auto row = apply(matrix.start, {1}, matrix.states);
            for (std::int64_t n = matrix.least_length; n < matrix.least_length + 5; ++n) {
                const Board board(strip.rows, n);
                const CompactGraph graph(board, strip.piece);
                const auto counts =
                    count_by_size(graph, orders_of(board)[1], *family, graph.size());
                Integer expected = 0;
                for (std::size_t size = 0; size < counts.size(); ++size) {
                    expected += counts[size] << (strip.by_size ? size : 0);
                }
                EXPECT_EQ(apply(matrix.finish, row, 1U)[0], expected)
                    << family->name() << " " << board.name() << " " << strip.piece.name();
                row = apply(matrix.steps, row, matrix.states);
            }
        }
    }
    EXPECT_THROW(transfer_matrix({.rows = 4, .max_states = 10}, ahead), LimitError);
    EXPECT_THROW(transfer_matrix({.rows = 4, .max_terms = 100}, ahead), LimitError);
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST(FrontierDeathTest, StopsItselfWhenMemoryRunsShort) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");  // a new process, which has read no limit yet
    const auto outgrow = [] {
        const rlimit limit{900 << 20, 900 << 20};
        setrlimit(RLIMIT_AS, &limit);
        const Board board(24, 24);
        try {
            count_by_size(CompactGraph(board), orders_of(board)[0], Peaceful(), 100,
                          {.threads = 1});
        } catch (const LimitError& error) {
            std::cerr << error.what();
            std::_Exit(2);
        }
    };
    EXPECT_EXIT(outgrow(), testing::ExitedWithCode(2), "outgrew the limit");
}
#endif

/// Ranks that are threads of this process.
struct Post {
    explicit Post(std::size_t ranks) : boxes(ranks), meeting(static_cast<std::ptrdiff_t>(ranks)) {}
    std::vector<std::vector<detail::Ranks::Parcel>> boxes;
    std::barrier<> meeting;
};

class ThreadRank final : public detail::Ranks {
public:
    ThreadRank(Post& post, std::size_t own) : post_(post), own_(own) {}
    std::size_t size() const override { return post_.boxes.size(); }
    std::size_t own() const override { return own_; }
    std::size_t on_this_machine() const override { return 1; }
    std::vector<Parcel> exchange(std::vector<Parcel> parcels) override {
        post_.boxes[own_] = parcels;
        post_.meeting.arrive_and_wait();
        for (std::size_t rank = 0; rank < size(); ++rank) {
            parcels[rank] = post_.boxes[rank][own_];
        }
        post_.meeting.arrive_and_wait();
        return parcels;
    }

private:
    Post& post_;
    std::size_t own_;
};

TEST(Frontier, RanksAndThreadsChangeNoCount) {
    const auto counts = [](const Control& control) {
        const CompactGraph graph(Board(7, 7));
        const Order order = orders_of(Board(7, 7))[0];
        return std::array{count_closed_tours(Board(6, 7), {}, control),
                          count_closed_tours(Board(3, 80), {}, control),
                          count(graph, order, Peaceful(true), control),
                          Integer(*optimum(graph, order, Peaceful(), Goal::greatest, control))};
    };
    const auto expected = counts({.threads = 1});
    EXPECT_EQ(expected[0], 1067638);
    EXPECT_EQ(counts({.threads = 2}), expected);
    Post post(3);
    std::vector<std::future<std::array<Integer, 4>>> results;
    results.reserve(3);
    for (std::size_t rank = 0; rank < 3; ++rank) {
        results.push_back(
            std::async(std::launch::async, counts,
                       Control{.threads = 1, .ranks = std::make_shared<ThreadRank>(post, rank)}));
    }
    for (auto& result : results) {
        EXPECT_EQ(result.get(), expected);
    }
}

/// Counts the closed tours of a board until the progress report of that number. Gives the reports.
int count_until(int stop_at, const Board& board, const std::filesystem::path& folder,
                Integer& tours) {
    std::stop_source stop;
    int reports = 0;
    Control control{.threads = 1, .stop = stop.get_token(), .checkpoint = folder.string()};
    control.progress = [&](const Progress& progress) {
        if (progress.task == "counting" && ++reports == stop_at) {
            stop.request_stop();
        }
    };
    tours = count_closed_tours(board, {}, control);
    return reports;
}

TEST(Frontier, AStoppedCountResumes) {
    for (const Board& board : {Board(6, 6), Board(3, 60)}) {
        Integer expected;
        Integer tours;
        const test::TemporaryDirectory folder;
        const int steps = count_until(0, board, folder.path(), expected);
        for (const int stop_at : {5, steps - 1}) {
            EXPECT_THROW(count_until(stop_at, board, folder.path(), tours), Stopped);
            EXPECT_LT(count_until(0, board, folder.path(), tours), steps);
            EXPECT_EQ(tours, expected);
            EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
        }
    }
}

TEST(Frontier, ACheckpointOfFormatOneResumesUnlessItIsDamaged) {
    const test::TemporaryDirectory folder;
    const auto samples = test::source_path("tests/frontier/samples/v1");
    Integer tours;
    const int steps = count_until(0, Board(3, 20), folder.path(), tours);
    std::filesystem::copy(samples, folder.path());
    EXPECT_EQ(count_until(0, Board(3, 20), folder.path(), tours), steps - 29);
    EXPECT_EQ(tours, 1448416);

    std::filesystem::copy(samples, folder.path());
    const auto file = std::filesystem::directory_iterator(folder.path())->path();
    std::fstream(file, std::ios::in | std::ios::out | std::ios::binary).seekp(200).put('\x7f');
    EXPECT_THROW(count_until(0, Board(3, 20), folder.path(), tours), InputError);
}

}  // namespace
}  // namespace knightgraph::frontier
