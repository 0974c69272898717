#include "knightgraph/dataset/journal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <map>
#include <system_error>
#include <utility>

#include "knightgraph/dataset/digest.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::size_t max_heading_bytes = 96;
/// A kill loses nothing that was written; syncing is for the loss of the whole machine.
constexpr std::chrono::seconds sync_interval{5};

std::string heading_of(const Block& block) {
    const std::string start =
        fmt::format("# {} {} {} ", block.rows.first, block.rows.count, block.text.size());
    Hasher hasher;
    hasher.add(start);
    hasher.add(block.text);
    return start + hasher.finish().sha256.substr(0, 16) + '\n';
}

/// Adds rows to a map from first row to end, joining neighbours. False if any is there already.
bool add_rows(std::map<std::uint64_t, std::uint64_t>& spans, RowSpan rows) {
    const auto after = spans.lower_bound(rows.first);
    const bool has_before = after != spans.begin();
    if ((after != spans.end() && after->first < rows.end()) ||
        (has_before && std::prev(after)->second > rows.first)) {
        return false;
    }
    const std::uint64_t first =
        has_before && std::prev(after)->second == rows.first ? std::prev(after)->first : rows.first;
    const auto joined = spans.extract(rows.end());
    spans[first] = joined ? joined.mapped() : rows.end();
    return true;
}

}  // namespace

Journal::File::~File() {
    if (descriptor >= 0) {
        ::close(descriptor);
    }
}

Journal::Journal(std::filesystem::path path, std::string_view identity, std::uint64_t rows,
                 bool replace, const Control& control)
    : path_(std::move(path)),
      file_(::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)),
      rows_(rows) {
    if (file_.descriptor < 0) {
        fail("write", errno);
    }
    // Some cluster file systems have no locks, which is no reason to refuse them.
    if (::flock(file_.descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw FileError("another run is writing " + quote_path(path_) +
                        "; wait for it, or choose another folder");
    }
    const off_t size = ::lseek(file_.descriptor, 0, SEEK_END);
    if (size < 0) {
        fail("read", errno);
    }
    end_ = static_cast<std::uint64_t>(size);
    const std::string title =
        fmt::format("# knightgraph journal {} {}\n", journal_version, identity);
    start_ = title.size();
    const std::string found = read(0, title.size());
    if (found == title) {
        recover(control);
    } else if (replace || title.starts_with(found)) {
        cut(0);
        write(title);
    } else {
        throw InputError(quote_path(path_) +
                         " is from another command; finish that sweep, choose another "
                         "folder, or discard it with --replace");
    }
}

void Journal::recover(const Control& control) {
    std::map<std::uint64_t, std::uint64_t> spans;
    std::uint64_t offset = start_;
    while (const std::optional<Record> record = read_record(offset)) {
        if (!add_rows(spans, record->block.rows)) {
            break;
        }
        offset = record->end;
        control.report("resume", offset, end_);
    }
    cut(offset);
    for (const auto& [first, end] : spans) {
        recovered_.push_back({first, end - first});
    }
}

std::string Journal::read(std::uint64_t offset, std::uint64_t bytes) const {
    std::string text(std::min(bytes, end_ - offset), '\0');
    for (std::size_t done = 0; done < text.size();) {
        const ssize_t count = ::pread(file_.descriptor, text.data() + done, text.size() - done,
                                      static_cast<off_t>(offset + done));
        if (count > 0) {
            done += static_cast<std::size_t>(count);
        } else if (count == 0 || errno != EINTR) {
            fail("read", count == 0 ? EIO : errno);
        }
    }
    return text;
}

std::optional<Journal::Record> Journal::read_record(std::uint64_t offset) const {
    std::string heading = read(offset, max_heading_bytes);
    heading.resize(heading.find('\n') + 1);
    const std::vector<std::string_view> words = split(heading, ' ');
    if (words.size() != 5) {
        return std::nullopt;
    }
    // A negative number becomes too large.
    const auto number = [&](std::size_t index) {
        return static_cast<std::uint64_t>(parse_int64(words[index]).value_or(-1));
    };
    const RowSpan rows{number(1), number(2)};
    const std::uint64_t bytes = number(3);
    offset += heading.size();
    if (rows.first >= rows_ || rows.count == 0 || rows.count > rows_ - rows.first ||
        bytes > end_ - offset) {
        return std::nullopt;
    }
    Record record{{rows, read(offset, bytes)}, offset + bytes};
    if (heading_of(record.block) != heading) {
        return std::nullopt;
    }
    return record;
}

void Journal::append(const Block& block) {
    const std::string record = heading_of(block) + block.text;
    const std::scoped_lock lock(mutex_);
    write(record);
    if (std::chrono::steady_clock::now() - synced_ > sync_interval) {
        if (::fsync(file_.descriptor) != 0 && errno != EINVAL) {
            fail("write", errno);
        }
        synced_ = std::chrono::steady_clock::now();
    }
}

void Journal::write(std::string_view bytes) {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = ::pwrite(file_.descriptor, bytes.data() + done, bytes.size() - done,
                                       static_cast<off_t>(end_ + done));
        if (count > 0) {
            done += static_cast<std::size_t>(count);
        } else if (count == 0 || errno != EINTR) {
            const int code = count == 0 ? ENOSPC : errno;
            cut(end_);
            fail("write", code);
        }
    }
    end_ += bytes.size();
}

void Journal::cut(std::uint64_t size) {
    if (::ftruncate(file_.descriptor, static_cast<off_t>(size)) != 0) {
        fail("write", errno);
    }
    end_ = size;
}

void Journal::read_in_order(const std::function<void(std::string_view)>& text) const {
    const auto record_at = [this](std::uint64_t offset) {
        std::optional<Record> record = read_record(offset);
        if (!record) {
            throw FileError(quote_path(path_) + " has lost rows; run the command again");
        }
        return std::move(*record);
    };
    // The schedule's window bounds how many records come before their turn.
    std::map<std::uint64_t, std::uint64_t> early;  // first row -> offset
    std::uint64_t offset = start_;
    for (std::uint64_t next = 0; next < rows_;) {
        const auto waiting = early.extract(next);
        const Record record = record_at(waiting ? waiting.mapped() : offset);
        if (record.block.rows.first == next) {
            text(record.block.text);
            next = record.block.rows.end();
        } else {
            early.emplace(record.block.rows.first, offset);
        }
        offset = std::max(offset, record.end);
    }
}

void Journal::fail(std::string_view verb, int code) const {
    const bool full = code == ENOSPC || code == EDQUOT || code == EFBIG;
    throw FileError(fmt::format("cannot {} {}: {}; {}", verb, quote_path(path_),
                                std::generic_category().message(code),
                                full ? "the finished rows are safe, so free some space and run the "
                                       "command again"
                                     : "check the path and its permissions"));
}

}  // namespace knightgraph::detail
