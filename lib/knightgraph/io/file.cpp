#include "knightgraph/io/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <set>
#include <system_error>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

namespace fs = std::filesystem;
using Writer = std::function<void(std::ostream&)>;

[[noreturn]] void fail(std::string_view verb, const fs::path& path, int code) {
    const bool full = code == ENOSPC || code == EDQUOT || code == EFBIG;
    throw FileError(fmt::format(
        "cannot {} {}: {}; {}", verb, quote_path(path),
        std::generic_category().message(code == 0 ? EIO : code),
        full ? "free some space or write elsewhere" : "check the path and its permissions"));
}

void fill(const fs::path& file, const fs::path& shown, const Writer& write) {
    std::ofstream out(file, std::ios::binary);
    if (!out) {
        fail("write", shown, errno);
    }
    try {
        write(out);
    } catch (const FileError&) {
        if (out) {
            throw;  // about some other file
        }
    }
    out.close();
    if (!out) {
        fail("write", shown, errno);
    }
}

void sync(const fs::path& file, const fs::path& shown) {
    const int descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
    const int code = descriptor < 0 || ::fsync(descriptor) != 0 ? errno : 0;
    if (descriptor >= 0) {
        ::close(descriptor);
    }
    if (code != 0 && code != EINVAL) {  // EINVAL: the file system does not sync
        fail("write", shown, code);
    }
}

struct Unfinished {
    std::mutex mutex;
    std::set<fs::path> paths;
    std::set<fs::path> cleared_folders;
    std::uint64_t made = 0;
};

Unfinished& unfinished() {
    static Unfinished all;
    return all;
}

/// Removes the temporary files of killed programs. A living writer holds a lock on its own.
void clear_stale_files(const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? fs::path(".") : folder, error), end;
         !error && entry != end; entry.increment(error)) {
        const fs::path& path = entry->path();
        if (::fnmatch(".knight-[0-9]*-[0-9]*.tmp", path.filename().c_str(), 0) != 0) {
            continue;
        }
        const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
        if (descriptor >= 0) {
            if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
                ::unlink(path.c_str());
            }
            ::close(descriptor);
        }
    }
}

/// A new, empty, hidden, locked file beside `target`, removed unless it has been renamed.
class Temporary {
public:
    Temporary(const fs::path& target, const fs::path& shown) {
        const std::scoped_lock lock(unfinished().mutex);
        if (unfinished().cleared_folders.insert(target.parent_path()).second) {
            clear_stale_files(target.parent_path());
        }
        for (;;) {
            path_ = target.parent_path() /
                    fmt::format(".knight-{}-{}.tmp", ::getpid(), unfinished().made++);
            descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
            if (descriptor_ < 0 && errno != EEXIST) {
                fail("write", shown, errno);
            }
            if (descriptor_ >= 0) {
                ::flock(descriptor_, LOCK_EX);
                // Another program may have cleared it away just before the lock.
                if (::access(path_.c_str(), F_OK) == 0) {
                    unfinished().paths.insert(path_);
                    return;
                }
                ::close(descriptor_);
            }
        }
    }
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;
    ~Temporary() {
        const std::scoped_lock lock(unfinished().mutex);
        ::unlink(path_.c_str());
        ::close(descriptor_);
        unfinished().paths.erase(path_);
    }

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
    int descriptor_ = -1;
};

}  // namespace

std::string quote_path(const fs::path& path) { return quote(path.string(), 300); }

std::string read_bytes(const fs::path& path, std::size_t limit) {
    std::ifstream in(path, std::ios::binary);
    if (!in) {
        fail("read", path, errno);
    }
    const auto require_within_limit = [&](std::uintmax_t size) {
        if (size > limit) {
            throw LimitError(fmt::format("{} is larger than the limit of {}; give a smaller file",
                                         quote_path(path),
                                         format_bytes(static_cast<double>(limit))));
        }
    };
    std::string bytes;
    std::error_code unknown;
    if (const auto size = fs::file_size(path, unknown); !unknown) {
        require_within_limit(size);
        bytes.reserve(size);
    }
    std::array<char, 1 << 16> block{};
    while (in.read(block.data(), block.size()) || in.gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
        require_within_limit(bytes.size());
    }
    if (in.bad()) {
        fail("read", path, errno);
    }
    return bytes;
}

std::string read_text(const fs::path& path, std::size_t limit) {
    const std::string bytes = read_bytes(path, limit);
    require_memory(3.0 * static_cast<double>(bytes.size()), "reading " + quote_path(path));
    try {
        return decode_text(bytes);
    } catch (const InputError& error) {
        throw InputError(quote_path(path) + ": " + error.what());
    }
}

void write_file(const fs::path& path, const Writer& write) {
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        fill(path, path, write);
        return;
    }
    if (path.filename().empty()) {
        fail("write", path, path.empty() ? ENOENT : EISDIR);
    }
    if (exists && ::access(path.c_str(), W_OK) != 0) {
        fail("write", path, errno);
    }
    std::error_code error;
    const fs::path target = exists ? fs::canonical(path, error) : path;  // through any link
    if (error) {
        fail("write", path, error.value());
    }
    const Temporary temporary(target, path);
    fill(temporary.path(), path, write);
    sync(temporary.path(), path);
    if (exists) {
        ::chmod(temporary.path().c_str(), old.st_mode & 0777U);
    }
    if (::rename(temporary.path().c_str(), target.c_str()) != 0) {
        fail("write", path, errno);
    }
}

void abandon_writes() {
    const std::scoped_lock lock(unfinished().mutex);
    for (const fs::path& path : unfinished().paths) {
        ::unlink(path.c_str());
    }
}

void make_directory(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) {
        fail("create the folder", path, error.value());
    }
}

}  // namespace knightgraph::detail
