#include "knightgraph/io/file.hpp"

#include <gtest/gtest.h>

#include <fstream>

#include "common/published.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

namespace fs = std::filesystem;

TEST(WriteFile, LeavesTheOldFileAndNothingElseWhenItFails) {
    const test::TemporaryDirectory folder;
    const auto path = folder.path() / "a.csv";
    write_file(path, [](std::ostream& out) { out << "old"; });
    const auto fail = [](std::ostream& out) {
        out << "new" << std::flush;
        throw InputError("no");
    };
    EXPECT_THROW(write_file(path, fail), InputError);
    EXPECT_EQ(read_bytes(path), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(WriteFile, WritesThroughALink) {
    const test::TemporaryDirectory folder;
    write_file(folder.path() / "real", [](std::ostream& out) { out << "old"; });
    fs::create_symlink("real", folder.path() / "link");
    write_file(folder.path() / "link", [](std::ostream& out) { out << "new"; });
    EXPECT_EQ(read_bytes(folder.path() / "real"), "new");
}

TEST(WriteFile, ClearsWhatAKilledProgramLeftButNotWhatIsBeingWritten) {
    const test::TemporaryDirectory folder;
    std::ofstream(folder.path() / ".knight-12345-0.tmp") << "half";
    std::ofstream(folder.path() / ".knight-notes.tmp") << "a user's";
    write_file(folder.path() / "outer", [&](std::ostream& out) {
        out << "whole";
        write_file(folder.path() / "." / "inner", [](std::ostream&) {});
    });
    EXPECT_EQ(read_bytes(folder.path() / "outer"), "whole");
    EXPECT_FALSE(fs::exists(folder.path() / ".knight-12345-0.tmp"));
    EXPECT_TRUE(fs::exists(folder.path() / ".knight-notes.tmp"));
}

TEST(Files, ReportWhatCannotBeReadOrWritten) {
    const test::TemporaryDirectory folder;
    const auto write = [](std::ostream& out) { out << "12345"; };
    EXPECT_THROW(write_file(folder.path() / "none" / "a", write), FileError);
    EXPECT_THROW(write_file(folder.path(), write), FileError);
    EXPECT_THROW(read_bytes(folder.path() / "none"), FileError);
    EXPECT_THROW(read_bytes(folder.path()), FileError);
    write_file(folder.path() / "a", write);
    EXPECT_THROW(read_bytes(folder.path() / "a", 4), LimitError);
}

}  // namespace
}  // namespace knightgraph::detail
