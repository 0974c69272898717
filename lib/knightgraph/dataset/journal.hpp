// The finished rows of an unfinished sweep, in a file that survives a kill at any moment.
//
// The file is only appended to, in the order in which rows finish:
//
//     # knightgraph journal 1 IDENTITY
//     # FIRST COUNT BYTES CHECKSUM
//     COUNT rows of CSV, which take BYTES bytes
//     # FIRST COUNT BYTES CHECKSUM
//     ...
//
// CHECKSUM is the first 16 digits of the SHA-256 of the line up to it and the rows. Reading stops
// at the first record that is cut short or damaged, and writing goes on from there.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/dataset/rows.hpp"
#include "knightgraph/support/control.hpp"

namespace knightgraph::detail {

inline constexpr int journal_version = 1;

class Journal {
public:
    /// Opens or creates the file, for a sweep of `rows` rows. Throws FileError if another process
    /// has it open, and InputError if it is of another `identity`, unless `replace` lets that go.
    Journal(std::filesystem::path path, std::string_view identity, std::uint64_t rows, bool replace,
            const Control& control = {});

    /// What the file held when it was opened: sorted, disjoint, and with no two adjacent.
    const std::vector<RowSpan>& recovered() const { return recovered_; }
    bool empty() const { return end_ == start_; }

    /// Thread-safe. Throws FileError, with the file as it was, if there is no room.
    void append(const Block& block);

    /// Gives `text` every row, in order, a block at a time. Throws FileError if one is missing.
    void read_in_order(const std::function<void(std::string_view)>& text) const;

private:
    struct Record {
        Block block;
        std::uint64_t end = 0;  // the offset after it
    };
    struct File {
        explicit File(int opened) : descriptor(opened) {}
        File(const File&) = delete;
        File& operator=(const File&) = delete;
        ~File();
        int descriptor;
    };

    std::string read(std::uint64_t offset, std::uint64_t bytes) const;
    std::optional<Record> read_record(std::uint64_t offset) const;
    void recover(const Control& control);
    void write(std::string_view bytes);
    void cut(std::uint64_t size);
    [[noreturn]] void fail(std::string_view verb, int code) const;

    std::filesystem::path path_;
    File file_;
    std::uint64_t rows_;
    std::uint64_t start_ = 0;  // of the first record
    std::uint64_t end_ = 0;
    std::vector<RowSpan> recovered_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point synced_ = std::chrono::steady_clock::now();
};

}  // namespace knightgraph::detail
