// Another program, started with no shell, whose output is read a line at a time and never waited
// for without a limit.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "knightgraph/support/control.hpp"

namespace knightgraph::detail {

/// An open file descriptor, or -1.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int number() const { return number_; }
    bool is_open() const { return number_ >= 0; }

private:
    int number_;
};

class Process {
public:
    using Seconds = std::chrono::duration<double>;
    /// A line is cut at this length, so that output with no line end cannot fill the memory.
    static constexpr std::size_t max_line = 1'000'000;

    /// `input` becomes its standard input. With `on_terminal` its output is a pseudo-terminal,
    /// which is slower than a pipe, but on which most languages flush every line. Throws
    /// InputError if it cannot be started.
    Process(std::vector<std::string> words, std::vector<std::string> environment, int input,
            bool on_terminal, Control control);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    /// Kills it, and whatever it has started.
    ~Process();

    /// The next line that is not blank, valid until the next call. Empty if the output has ended,
    /// or if none came in time.
    std::optional<std::string_view> line(Seconds patience);
    bool output_has_ended() const { return !output_.is_open(); }

    /// `ended with exit code 1`, and its last line of standard error; empty if it ended well.
    /// Waits a moment for the end, once the output has ended.
    std::string failure();

private:
    /// Reads what has come on either stream, waiting briefly if nothing has.
    void receive();

    Control control_;
    pid_t id_ = 0;
    Descriptor output_;
    Descriptor errors_;
    std::string received_;
    std::size_t taken_ = 0;    // the bytes of `received_` that were given out as lines
    std::string last_errors_;  // the tail of standard error
};

}  // namespace knightgraph::detail
