// A handler may do almost nothing, so it writes a byte to a pipe that a thread waits on.
#include "frame/interrupt.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "command.hpp"
#include "knightgraph/io/file.hpp"

namespace knight {
namespace {

constexpr char finished = 0;
constexpr char signalled = 1;
constexpr int grace_milliseconds = 1000;

std::array<int, 2> pipe_ends{-1, -1};

void post(char event) {
    const int saved = errno;
    [[maybe_unused]] const auto written = ::write(pipe_ends[1], &event, 1);
    errno = saved;
}

/// Whether the command finished, rather than a signal came or the time ran out.
bool finishes_within(int milliseconds) {
    pollfd waiting{pipe_ends[0], POLLIN, 0};
    int ready = 0;
    do {
        ready = ::poll(&waiting, 1, milliseconds);
    } while (ready < 0 && errno == EINTR);
    char event = signalled;
    return ready > 0 && ::read(pipe_ends[0], &event, 1) == 1 && event == finished;
}

}  // namespace

Interrupts::Interrupts(bool patient) {
    if (::pipe(pipe_ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot watch for Ctrl-C");
    }
    watcher_ = std::thread([this, patient] { watch(patient); });
    struct sigaction action {};
    action.sa_handler = [](int) { post(signalled); };
    action.sa_flags = SA_RESTART;
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
}

Interrupts::~Interrupts() {
    post(finished);
    watcher_.join();
}

void Interrupts::watch(bool patient) {
    if (finishes_within(-1)) {
        return;
    }
    source_.request_stop();
    if (!finishes_within(patient ? -1 : grace_milliseconds)) {
        detail::abandon_writes();
        say("knight: stopped before the work was done");
        std::_Exit(static_cast<int>(Exit::interrupted));
    }
}

}  // namespace knight
