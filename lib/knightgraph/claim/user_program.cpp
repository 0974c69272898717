// Our values are computed first, and the cases are written to a temporary file that becomes the
// program's standard input. Neither side can then block the other, however the program buffers.
#include "knightgraph/claim/user_program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <utility>

#include "knightgraph/claim/detail/process.hpp"
#include "knightgraph/claim/detail/tally.hpp"
#include "knightgraph/claim/detail/trials.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/statement.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

/// Up to this many cases the program writes to a terminal, so that a crash loses no answer that it
/// had buffered. A line then costs some microseconds, where a pipe's costs almost nothing.
constexpr std::uint64_t max_terminal_cases = 100'000;
/// How long a program that has given every answer may take to end.
constexpr std::chrono::seconds parting_time{1};

/// Our side of one case of the grid.
struct Expected {
    Value value;
    bool is_in_domain = false;
    bool rests_on_tolerance = false;
};

std::vector<Expected> expected_values(const Claim& formula, const Grid& grid,
                                      const Environment& inner) {
    constexpr std::string_view work = "the comparison with the program";
    require_memory(static_cast<double>(grid.size()) * sizeof(Expected), work);
    const Trials trials(formula, grid.variables(), inner);
    const Workload load = trials.workload(grid);
    const Control control = control_for(load, work, inner.context.control);
    const std::uint64_t chunk = load.chunk_cases();
    std::vector<Grid::Cursor> starts;
    for (Grid::Cursor cursor = grid.at(); !cursor.done(); cursor.skip(chunk)) {
        starts.push_back(cursor);
    }
    std::vector<Expected> expected(grid.size());
    parallel_for(starts.size(), control, [&](std::size_t index, unsigned) {
        control.report("computing", index, starts.size());
        Grid::Cursor cursor = starts[index];
        for (auto i = index * chunk; i < (index + 1) * chunk && !cursor.done();
             ++i, cursor.next()) {
            Expected& one = expected[i];
            const Trial inside = trials.in_domain(cursor.point());
            one.is_in_domain = inside.truth != false;
            if (inside.truth == true) {
                one.value =
                    trials.relation().value(cursor.point(), nullptr, &one.rests_on_tolerance);
                one.rests_on_tolerance = one.rests_on_tolerance || inside.within_tolerance;
            }
        }
    });
    return expected;
}

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

/// A nameless file with a line for each case that has a value, ready to be read from its start.
std::unique_ptr<std::FILE, CloseFile> write_cases(const Grid& grid,
                                                  const std::vector<std::string>& variables,
                                                  const std::vector<Expected>& expected) {
    std::vector<std::size_t> slots;
    slots.reserve(variables.size());
    for (const std::string& variable : variables) {
        slots.push_back(std::ranges::find(grid.variables(), variable) - grid.variables().begin());
    }
    std::unique_ptr<std::FILE, CloseFile> file(std::tmpfile());
    Grid::Cursor cursor = grid.at();
    std::string line;
    for (std::size_t i = 0; file && i < expected.size(); ++i, cursor.next()) {
        if (expected[i].value.is_defined()) {
            line.clear();
            for (const std::size_t slot : slots) {
                line.append(fmt::format_int(cursor.point()[slot]).c_str()).push_back(' ');
            }
            line.back() = '\n';
            std::fwrite(line.data(), 1, line.size(), file.get());
        }
    }
    if (!file || std::fflush(file.get()) != 0 || std::ferror(file.get()) != 0 ||
        std::fseek(file.get(), 0, SEEK_SET) != 0) {
        throw FileError("cannot write the cases to a temporary file; check that there is space");
    }
    return file;
}

/// An integer, a fraction, a decimal with the bound of its rounding, or a truth value. Undefined
/// for anything else. A decimal such as `4.0` is its integer.
Value read_answer(std::string_view text) {
    if (const auto small = parse_int64(text)) {
        return *small;
    }
    if (const std::string word = lower_case(text); word == "true" || word == "false") {
        return word == "true" ? 1 : 0;
    }
    if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
        const auto top = parse_integer(text.substr(0, slash));
        const auto bottom = parse_integer(text.substr(slash + 1));
        return top && bottom && *bottom != 0 ? Value(Rational(*top) / Rational(*bottom)) : Value();
    }
    const std::size_t point = text.find('.');
    const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
    if (point == std::string_view::npos && mark == text.size()) {
        return parse_integer(text);
    }
    double real = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), real);
    if (read.ec != std::errc() || read.ptr != text.data() + text.size()) {
        return {};
    }
    const auto places = static_cast<double>(point < mark ? mark - point - 1 : 0);
    const auto exponent = mark < text.size() ? parse_int64(text.substr(mark + 1)) : 0;
    return Value::real(real, std::pow(10, static_cast<double>(exponent.value_or(0)) - places) / 2);
}

/// An integer must be met exactly. Anything else agrees with a decimal that it rounds to.
Trial judge_answer(const Expected& expected, const Value& answer) {
    const Value& value = expected.value;
    Trial trial{value == answer, value, answer};
    if (value.is_integer() && answer.is_real()) {
        trial.truth = value.to_rational() == Rational(answer.to_double());
    } else if (value.is_real() || answer.is_real()) {
        const double ours = value.to_double();
        const double slack = real_tolerance * std::max(1.0, std::abs(ours));
        trial.truth = std::abs(ours - answer.to_double()) <= answer.error().value_or(0) + slack;
        trial.within_tolerance = *trial.truth;
    }
    if (expected.rests_on_tolerance) {
        trial.within_tolerance = *trial.truth;
        trial.undecided = !*trial.truth;
        trial.truth = trial.undecided ? std::nullopt : trial.truth;
    }
    return trial;
}

/// Why the program gave no answer at `place`.
std::string why_silent(Process& process, const UserProgram& program, std::string_view place) {
    if (!process.output_has_ended()) {
        return fmt::format("gave no answer for {:g} s at {}; raise the timeout if it is only slow",
                           program.timeout.count(), place);
    }
    const std::string failure = process.failure();
    return fmt::format("{} before it answered {}; it must print a line for each line of its input",
                       failure.empty() ? "ended" : failure, place);
}

}  // namespace

std::vector<std::string> command_words(const std::string& command) {
    if (std::error_code unknown; std::filesystem::is_regular_file(command, unknown)) {
        return {command};
    }
    std::vector<std::string> words;
    char open_quote = 0;
    bool starts_word = true;
    for (const char c : command) {
        if (c == ' ' && open_quote == 0) {
            starts_word = true;
            continue;
        }
        if (std::exchange(starts_word, false)) {
            words.emplace_back();
        }
        if (c == open_quote || (open_quote == 0 && (c == '"' || c == '\''))) {
            open_quote = c == open_quote ? '\0' : c;
        } else {
            words.back() += c;
        }
    }
    if (open_quote != 0) {
        throw InputError(fmt::format("a quote is left open in {}; close it", quote(command)));
    }
    return words;
}

ProgramComparison compare(const Claim& formula, const std::vector<Range>& ranges,
                          const UserProgram& program, const Environment& environment,
                          const CounterexampleOptions& counterexamples) {
    const Environment inner = environment.with(formula.settings).without_models();
    const std::vector<std::string> variables = variables_of(formula, inner);
    if (variables.empty() || program.words.empty()) {
        throw InputError(
            "a program, such as './a.out', is compared with a formula of its input, such as "
            "distance(x,y)");
    }
    const std::string name = quote(fmt::format("{}", fmt::join(program.words, " ")));
    ProgramComparison comparison;
    CheckResult& result = comparison.result;
    result.claim = fmt::format("{} agrees with {}", statement_of(formula, environment), name);
    result.ranges = ranges;

    const Grid grid(ranges, inner.scope);
    const std::vector<Expected> expected = expected_values(formula, grid, inner);
    const auto asked = static_cast<std::uint64_t>(std::ranges::count_if(
        expected, [](const Expected& one) { return one.value.is_defined(); }));
    const auto input = write_cases(grid, variables, expected);
    // Some languages colour the numbers that they print to a terminal, unless it is dumb.
    std::vector<std::string> settings = program.environment;
    std::erase_if(settings, [](const std::string& one) { return one.starts_with("TERM="); });
    settings.emplace_back("TERM=dumb");
    const Control& control = inner.context.control;
    Process process(program.words, settings, fileno(input.get()), asked <= max_terminal_cases,
                    control);

    Tally tally(grid.variables().size(), counterexamples.keep);
    std::uint64_t answered = 0;
    Grid::Cursor cursor = grid.at();
    const auto place = [&] {
        return fmt::format("{} (line {} of {})",
                           result.describe({cursor.point().begin(), cursor.point().end()}),
                           answered + 1, asked);
    };
    for (std::size_t i = 0; i < expected.size(); ++i, cursor.next()) {
        const Point point = cursor.point();
        if (!expected[i].value.is_defined()) {
            if (expected[i].is_in_domain) {
                tally.add(point, {});
            }
            continue;
        }
        const auto line = process.line(program.timeout);
        if (!line) {
            const char* doubt =
                asked > max_terminal_cases ? " (or a later one, if it buffers)" : "";
            throw InputError(name + " " + why_silent(process, program, place() + doubt));
        }
        const Value answer = read_answer(*line);
        if (!answer.is_defined()) {
            throw InputError(fmt::format("{} printed {} for {}; it must print only a number a line",
                                         name, quote(*line), place()));
        }
        const Trial trial = judge_answer(expected[i], answer);
        tally.add(point, trial);
        if (counterexamples.each && trial.truth == false) {
            counterexamples.each({{point.begin(), point.end()}, trial.left, trial.right});
        }
        if (++answered % 256 == 0) {
            control.report("reading answers", answered, asked);
        }
    }
    if (const auto extra = process.line(parting_time)) {
        throw InputError(fmt::format(
            "{} printed {} after its answers to all {} cases; it must print one line for each",
            name, quote(*extra), asked));
    }
    if (const std::string failure = process.failure(); !failure.empty()) {
        comparison.remark = fmt::format("{} {} after its last answer", name, failure);
    }
    tally.conclude(result);
    return comparison;
}

}  // namespace knightgraph::detail
