#include "knightgraph/claim/detail/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// How long one wait lasts, and so how soon a stop is noticed.
constexpr int poll_milliseconds = 20;
constexpr std::size_t kept_error_bytes = 4096;

struct Channel {
    Descriptor ours;
    Descriptor theirs;
};

Channel open_pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw FileError("cannot open a pipe: " + std::generic_category().message(errno));
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// A pipe where the system has no terminal to give.
Channel open_terminal() {
    Descriptor ours(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    std::array<char, 128> name{};
    if (!ours.is_open() || ::grantpt(ours.number()) != 0 || ::unlockpt(ours.number()) != 0 ||
        ::ptsname_r(ours.number(), name.data(), name.size()) != 0) {
        return open_pipe();
    }
    Descriptor theirs(::open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC));
    termios mode{};
    if (::tcgetattr(theirs.number(), &mode) != 0) {
        return open_pipe();
    }
    ::cfmakeraw(&mode);
    ::tcsetattr(theirs.number(), TCSANOW, &mode);
    return {std::move(ours), std::move(theirs)};
}

std::vector<char*> c_strings(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

/// Appends what is waiting, and closes the stream at its end, which a terminal gives as an error.
void drain(Descriptor& stream, std::string& text) {
    std::array<char, 1 << 16> block;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const ssize_t size = ::read(stream.number(), block.data(), block.size());
    if (size > 0) {
        text.append(block.data(), static_cast<std::size_t>(size));
    } else if (size == 0 || errno != EINTR) {
        stream = Descriptor();
    }
}

}  // namespace

Descriptor::~Descriptor() {
    if (is_open()) {
        ::close(number_);
    }
}

Process::Process(std::vector<std::string> words, std::vector<std::string> environment, int input,
                 bool on_terminal, Control control)
    : control_(std::move(control)) {
    Channel output = on_terminal ? open_terminal() : open_pipe();
    Channel errors = open_pipe();
    posix_spawn_file_actions_t streams{};
    ::posix_spawn_file_actions_init(&streams);
    ::posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&streams, output.theirs.number(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&streams, errors.theirs.number(), STDERR_FILENO);
    // In a group of its own it can be killed together with its children.
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = ::posix_spawnp(&id_, words.at(0).c_str(), &streams, &attributes,
                                     c_strings(words).data(), c_strings(environment).data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&streams);
    if (error != 0) {
        throw InputError(fmt::format(
            "cannot run {}: {}; name an executable, as in './a.out' or 'python3 mine.py'",
            quote(words[0]), std::generic_category().message(error)));
    }
    output_ = std::move(output.ours);
    errors_ = std::move(errors.ours);
}

Process::~Process() {
    // It is reaped only here, so until now no other process can have taken its number.
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);
    while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void Process::receive() {
    control_.check();
    std::array<pollfd, 2> waiting{{{output_.number(), POLLIN, 0}, {errors_.number(), POLLIN, 0}}};
    ::poll(waiting.data(), waiting.size(), poll_milliseconds);
    if (waiting[0].revents != 0) {
        received_.erase(0, std::exchange(taken_, 0));
        drain(output_, received_);
    }
    if (waiting[1].revents != 0) {
        drain(errors_, last_errors_);
        last_errors_.erase(0,
                           last_errors_.size() - std::min(last_errors_.size(), kept_error_bytes));
    }
}

std::optional<std::string_view> Process::line(Seconds patience) {
    using Clock = std::chrono::steady_clock;
    std::optional<Clock::time_point> waiting_since;
    for (;;) {
        const std::string_view rest = std::string_view(received_).substr(taken_);
        const std::size_t end = rest.find('\n');
        if (end != std::string_view::npos || rest.size() >= max_line ||
            (output_has_ended() && !rest.empty())) {
            taken_ += end == std::string_view::npos ? rest.size() : end + 1;
            if (const std::string_view text = trim(rest.substr(0, end)); !text.empty()) {
                return text;
            }
            continue;
        }
        const Clock::time_point now = Clock::now();
        waiting_since = waiting_since.value_or(now);
        if (output_has_ended() || now - *waiting_since > patience) {
            return std::nullopt;
        }
        receive();
    }
}

std::string Process::failure() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    siginfo_t end{};
    do {
        ::waitid(P_PID, static_cast<id_t>(id_), &end, WEXITED | WNOHANG | WNOWAIT);
        if (end.si_pid != 0 && !errors_.is_open()) {
            break;
        }
        receive();
    } while (output_has_ended() && std::chrono::steady_clock::now() < deadline);
    if (end.si_pid == 0) {
        return "kept running";
    }
    if (end.si_code == CLD_EXITED && end.si_status == 0) {
        return "";
    }
    const std::string how = end.si_code == CLD_EXITED
                                ? fmt::format("ended with exit code {}", end.si_status)
                                : fmt::format("crashed ({})", ::strsignal(end.si_status));
    const std::string_view said = trim(split(trim(last_errors_), '\n').back());
    return said.empty() ? how : fmt::format("{}, saying {},", how, quote(said, 120));
}

}  // namespace knightgraph::detail
