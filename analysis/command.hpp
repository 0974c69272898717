// A command of the program: its options, and what it is given when it runs.
//
// Options are declared as data and parsed in one place, so that only one file compiles CLI11.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "knightgraph/io/table_writer.hpp"
#include "knightgraph/quantity/context.hpp"

namespace knight {

using namespace knightgraph;

enum class Exit { done = 0, refuted = 1, bad_input = 2, undecided = 3, interrupted = 130 };

struct Option {
    std::string name;   ///< `--top`; without dashes, a positional argument
    std::string value;  ///< `K`, as the help shows it; empty for a flag
    std::string help;
    bool repeats = false;
};

/// The shared options, for a command's list.
namespace options {
Option board(std::string help = "rows x columns, such as 8x8");
Option board_file();
Option wrap();
Option piece();
Option threads();
Option method();
Option format(std::string_view formats = "csv|text|latex");
Option out();
/// Adds --hole-marks, --shape, --holes, --seed and --layers to a list that has --board-file, and
/// --up-to and
/// --arithmetic to one that has --let. The frame does this for every command.
void add_settings(std::vector<Option>& options);
}  // namespace options

class Invocation {
public:
    using Given = std::map<std::string, std::vector<std::string>, std::less<>>;
    Invocation(Given given, std::vector<std::string> words, Control control);

    /// These take an Option's name. One that the command does not declare is never given.
    bool has(std::string_view name) const;
    std::optional<std::string> text(std::string_view name) const;
    std::vector<std::string> texts(std::string_view name) const;
    /// Throws InputError, with `example` as the fix, if it is missing.
    std::string required(std::string_view name, std::string_view example) const;
    std::optional<std::int64_t> integer(std::string_view name, std::int64_t least,
                                        std::int64_t most = INT64_MAX) const;
    /// `10`, `0.5` or `10s`; never negative.
    std::optional<std::chrono::duration<double>> seconds(std::string_view name) const;
    /// One of `choices`, in any letter case; the first if the option is not given.
    std::string choice(std::string_view name, const std::vector<std::string>& choices) const;
    /// The command line as typed, without the program's name.
    const std::vector<std::string>& words() const { return words_; }

    /// From --board or --board-file, with --wrap. Throws InputError if there is none.
    Board bare_board() const;
    /// The same in its --layers, cut to its --shape, and with its random --holes.
    Board board() const;
    /// Whether any of those three is given. Work that takes no board() must heed or refuse them.
    bool has_board_settings() const;
    /// The cells of the infinite board that --shape keeps; empty without it. Refuses the other two.
    std::function<bool(Square)> plane_shape() const;
    /// Those options, --seed, --up-to and --arithmetic, as FormulaOptions::settings.
    std::vector<std::pair<std::string, std::string>> settings() const;
    /// `inf` or `quadrant` if --board names one of them, in any of their spellings.
    std::optional<std::string> unbounded_board() const;
    Piece piece() const;
    /// --method and --threads, with Ctrl-C and the progress bar.
    Control control() const;

    /// --format; without it, aligned text on a terminal and CSV otherwise.
    detail::TableFormat table_format() const;
    /// Lets `write` fill standard output, or the --out file, whole or not at all.
    void write(const std::function<void(std::ostream&)>& write) const;
    /// The same for a table in table_format(). With no columns it is a bare matrix.
    void write_table(const std::vector<std::string>& columns,
                     const std::function<void(detail::TableWriter&)>& rows) const;

private:
    Given given_;
    std::vector<std::string> words_;
    Control control_;
};

/// A line on standard error, clear of the progress bar.
void say(std::string_view message);
/// Throws InputError if both options are given and name one file.
void require_two_files(const Invocation& call, std::string_view one, std::string_view other);
/// Whether results go to a terminal, where a person reads them.
bool writes_to_terminal(const Invocation& call);

struct Command {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;  ///< whole command lines; a test runs them
    std::vector<Option> options;
    std::function<Exit(const Invocation&)> run;
    /// Whether it acts on Ctrl-C itself, however long that takes (to save a checkpoint, say).
    /// Other commands are ended a moment after Ctrl-C even if they are deep inside a library.
    bool saves_on_interrupt = false;
};

/// A file in commands/ defines one of these, and so adds its command to the program.
struct Registration {
    explicit Registration(Command (*describe)()) noexcept;
};

}  // namespace knight
