// The program: runs one command, and turns every failure into one line and an exit code.
#include <algorithm>
#include <csignal>
#include <exception>
#include <filesystem>
#include <iostream>
#include <new>
#include <system_error>

#include "cluster/cluster.hpp"
#include "command.hpp"
#include "frame/arguments.hpp"
#include "frame/interrupt.hpp"
#include "frame/memory.hpp"
#include "frame/progress.hpp"
#include "input_files.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

/// Begins the --out file and abandons it, so that a bad path is refused before the work.
void require_writable_output(const Command& command, const Invocation& call) {
    const bool writes_file = std::ranges::any_of(command.options, [](const Option& option) {
        return option.name == "--out" && option.value == "FILE";
    });
    const std::string path = call.text("--out").value_or("-");
    // A pipe must be opened only once, and of several ranks only the first writes.
    std::error_code unknown;
    if (!writes_file || path == "-" || std::filesystem::is_other(path, unknown) ||
        launched_ranks()) {
        return;
    }
    struct Opened : std::exception {};
    try {
        detail::write_file(path, [](std::ostream&) { throw Opened(); });
    } catch (const Opened&) {
        return;
    }
}

Exit run(std::vector<std::string> words) {
    const auto parsed = parse_arguments(words);
    if (!parsed) {
        return Exit::done;
    }
    const Interrupts interrupts(parsed->command.saves_on_interrupt);
    const Control control{.stop = interrupts.token(), .progress = progress_bar()};
    const Invocation call(parsed->given, std::move(words), control);
    for (const char* output : {"--out", "--counterexamples", "--smtlib", "--certificate"}) {
        for (const char* other :
             {"--out", "--checkpoint", "--file", "--against", "--board-file", "--verify"}) {
            if (std::string_view(output) != other) {
                require_two_files(call, output, other);
            }
        }
    }
    require_writable_output(parsed->command, call);
    if (call.has("--hole-marks") && !call.has("--board-file") && !call.has("--boards")) {
        throw InputError("--hole-marks says how to read a board file; give --board-file too");
    }
    const Exit code = parsed->command.run(call);
    say_notes();
    return code;
}

Exit fail(std::string_view message, Exit code) {
    std::cout.flush();
    say("knight: " + std::string(message));
    return code;
}

Exit run_and_report(std::vector<std::string> words) {
    try {
        const Exit code = run(std::move(words));
        clear_progress();
        if (!std::cout.flush()) {
            throw FileError("cannot write to standard output; check that there is space");
        }
        return code;
    } catch (const Stopped& stop) {
        return fail(stop.what(), Exit::interrupted);
    } catch (const Undecided& open) {
        return fail(open.what(), Exit::undecided);
    } catch (const std::bad_alloc&) {
        return fail(out_of_memory, Exit::bad_input);
    } catch (const std::exception& error) {
        return fail(error.what(), Exit::bad_input);
    }
}

}  // namespace
}  // namespace knight

int main(int count, char** arguments) {
    std::ios::sync_with_stdio(false);
    // A file-size limit then fails the write, like a full disk, instead of killing the program.
    std::signal(SIGXFSZ, SIG_IGN);
    knight::refuse_when_memory_runs_out();
    return static_cast<int>(knight::run_and_report({arguments + 1, arguments + count}));
}
