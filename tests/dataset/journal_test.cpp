#include "knightgraph/dataset/journal.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "common/published.hpp"
#include "knightgraph/dataset/digest.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

class JournalTest : public testing::Test {
protected:
    /// Six rows, which finished out of order.
    const std::vector<Block> blocks = {
        {{3, 2}, "3,9\n4,16\n"}, {{0, 1}, "0,0\n"}, {{5, 1}, "5,25\n"}, {{1, 2}, "1,1\n2,4\n"}};
    const std::string table = "0,0\n1,1\n2,4\n3,9\n4,16\n5,25\n";
    test::TemporaryDirectory folder;
    std::filesystem::path path = folder.path() / "rows.journal";

    void put(const std::string& bytes) const { std::ofstream(path, std::ios::binary) << bytes; }

    /// Appends the blocks that the file lacks, checks the table, and returns how many it had.
    std::size_t finish() const {
        Journal journal(path, "sample", 6, false);
        std::size_t kept = 0;
        for (const Block& block : blocks) {
            const auto has_block = [&](RowSpan rows) {
                return rows.first <= block.rows.first && block.rows.end() <= rows.end();
            };
            if (std::ranges::any_of(journal.recovered(), has_block)) {
                ++kept;
            } else {
                journal.append(block);
            }
        }
        std::string text;
        journal.read_in_order([&](std::string_view rows) { text += rows; });
        EXPECT_EQ(text, table);
        return kept;
    }
};

TEST_F(JournalTest, VersionOneIsStillWrittenAndRead) {
    const std::string sample = read_bytes(test::source_path("tests/dataset/samples/v1.journal"));
    EXPECT_EQ(finish(), 0U);
    EXPECT_EQ(read_bytes(path), sample);
    EXPECT_EQ(finish(), 4U);
}

TEST_F(JournalTest, CutAtAnyByteItKeepsEveryWholeRecord) {
    finish();
    const std::string whole = read_bytes(path);
    for (std::size_t size = 0; size <= whole.size(); ++size) {
        put(whole.substr(0, size));
        const auto ends_within = [&](const Block& block) {
            return whole.find('\n' + block.text) + 1 + block.text.size() <= size;
        };
        EXPECT_EQ(finish(), static_cast<std::size_t>(std::ranges::count_if(blocks, ends_within)));
        EXPECT_EQ(read_bytes(path), whole);
    }
}

TEST_F(JournalTest, NoDamagedByteReachesTheTable) {
    finish();
    const std::string whole = read_bytes(path);
    for (std::size_t at = whole.find('\n') + 1; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] ^= 1;
        put(damaged);
        EXPECT_LT(finish(), 4U) << at;
    }
}

TEST_F(JournalTest, RefusesOtherWorkAndASecondWriter) {
    finish();
    EXPECT_THROW(Journal(path, "another", 6, false), InputError);
    EXPECT_EQ(finish(), 4U);
    const Journal replaced(path, "another", 6, true);
    EXPECT_TRUE(replaced.empty());
    EXPECT_THROW(Journal(path, "another", 6, true), FileError);
    EXPECT_THROW(replaced.read_in_order([](std::string_view) {}), FileError);
}

TEST(Digest, MatchesTheExampleOfFips180) {
    EXPECT_EQ(digest_of("abc").sha256,
              "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace knightgraph::detail
