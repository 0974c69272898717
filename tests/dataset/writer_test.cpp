#include "knightgraph/dataset/writer.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <random>

#include "common/boards.hpp"
#include "common/published.hpp"
#include "knightgraph/dataset/manifest.hpp"
#include "knightgraph/dataset/schedule.hpp"
#include "knightgraph/dataset/verify.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

void write_dataset(const std::filesystem::path& folder, const Recipe& recipe) {
    const Sweep sweep(recipe);
    DatasetWriter dataset(folder, sweep, true);
    Schedule schedule(
        sweep, Delivery::as_finished, [&](const Block& block) { dataset.save(block); },
        dataset.recovered());
    compute_rows(sweep, RowForm::csv, schedule);
    schedule.rethrow();
    dataset.publish();
}

bool verifies(const std::filesystem::path& folder) {
    return std::ranges::all_of(verify_dataset(folder), [](const Finding& finding) {
        return finding.verdict == FindingVerdict::ok && finding.checked > 0;
    });
}

TEST(DatasetWriter, AResumedSweepComputesNoRowTwice) {
    const test::TemporaryDirectory folder;
    std::vector<std::atomic<int>> calls(3000);
    std::atomic<bool> broken = true;
    Recipe recipe{{"f(n)"}, {{"n", 0, 2999}}};
    recipe.options.functions["f"].call = [&](std::span<const std::int64_t> n) -> Value {
        if (n[0] == 1234 && broken) {
            throw LimitError("too large");
        }
        ++calls[n[0]];
        return -n[0];
    };
    EXPECT_THROW(write_dataset(folder.path(), recipe), LimitError);
    EXPECT_FALSE(exists(folder.path() / table_name));
    broken = false;
    write_dataset(folder.path(), recipe);
    std::string expected = "n,f(n)\n";
    for (int n = 0; n < 3000; ++n) {
        ASSERT_EQ(calls[n], 1) << n;
        expected += std::to_string(n) + "," + std::to_string(-n) + "\n";
    }
    EXPECT_EQ(read_bytes(folder.path() / table_name), expected);
}

TEST(DatasetWriter, AnyBoardAndPieceAreRecordedWellEnoughToVerify) {
    const test::TemporaryDirectory folder;
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 30; ++trial) {
        Recipe recipe{{"degree_count(d)"}, {{"d", 0, 8}}};
        Context& context = recipe.options.context;
        context.board = test::random_board(random, 7);
        context.wrap = context.board->wrap();
        context.piece = test::random_piece(random);
        write_dataset(folder.path(), recipe);
        EXPECT_TRUE(verifies(folder.path())) << command_of(recipe);
    }
}

TEST(DatasetWriter, EveryFormatIsStillRead) {
    EXPECT_TRUE(verifies(test::source_path("tests/dataset/samples/v2")));
    EXPECT_TRUE(verifies(test::source_path("tests/dataset/samples/v1")));
}

TEST(Manifest, AnyCutOrChangedByteIsReadOrRefused) {
    const std::string text =
        read_bytes(test::source_path("tests/dataset/samples/v1/datapackage.json"));
    std::size_t refused = 0;
    for (std::size_t at = 0; at + 2 < text.size(); at += 7) {
        EXPECT_THROW(parse_manifest(text.substr(0, at)), InputError);
        std::string changed = text;
        changed[at] = '7';
        try {
            parse_manifest(changed);
        } catch (const InputError&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 0U);
    EXPECT_THROW(parse_manifest(std::string(100'000, '[')), InputError);
}

}  // namespace
}  // namespace knightgraph::detail
