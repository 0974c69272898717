#include "frame/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/version.hpp"

namespace knight {
namespace {

/// Put before a value that starts with a minus sign, which CLI11 would take for an option.
constexpr char value_mark = '\x01';

std::vector<Command (*)()>& registered() {
    static std::vector<Command (*)()> all;
    return all;
}

std::vector<Command> commands() {
    std::map<std::string, Command (*)()> by_name;
    for (const auto describe : registered()) {
        by_name.emplace(describe().name, describe);
    }
    std::vector<Command> all;
    all.reserve(by_name.size());
    for (const auto& entry : by_name) {
        all.push_back(entry.second());
        options::add_settings(all.back().options);
    }
    return all;
}

void print_overview() {
    std::cout << "knight: the graphs that a knight's moves make on a board\n\n"
                 "Usage: knight COMMAND [OPTIONS]\n\nCommands:\n";
    for (const Command& command : commands()) {
        std::cout << fmt::format("  {:12}{}\n{:18}{}\n", command.name, command.summary, "",
                                 command.examples.at(0));
    }
    std::cout << "\n`knight COMMAND --help` has the options and more examples.\n"
                 "Exit codes: 0 done or true; 1 false or impossible; 2 bad input; 3 undecided.\n";
}

/// Written here, since CLI11's own layout changes with its version and may break an example's line.
void print_help(const Command& command) {
    std::string usage = "knight " + command.name + " [OPTIONS]";
    std::string options;
    for (const Option& option : command.options) {
        const bool is_named = option.name.starts_with("--");
        const std::string typed =
            (is_named ? option.name + " " : "") + option.value + (option.repeats ? " ..." : "");
        usage += is_named ? "" : " " + typed;
        options += fmt::format("  {:26}  {}\n", typed, option.help);
    }
    std::cout << fmt::format("{}\nUsage: {}\n\nOptions:\n{}\nExamples:\n  {}\n", command.summary,
                             usage, options, fmt::join(command.examples, "\n  "));
}

Command find_command(const std::string& word) {
    std::vector<std::string> names;
    for (Command& command : commands()) {
        if (command.name == detail::lower_case(word)) {
            return std::move(command);
        }
        names.push_back(command.name);
    }
    const auto nearest = detail::nearest_name(word, names);
    throw InputError(
        fmt::format("{} is not a command; {}", detail::quote(word),
                    nearest ? "did you mean " + *nearest + "?" : "`knight --help` lists them"));
}

[[noreturn]] void refuse_extra(const Command& command, const std::string& word) {
    if (!word.starts_with("--")) {
        const bool takes_text = std::ranges::any_of(command.options, [](const Option& option) {
            return option.name == "formula" || option.name == "claim";
        });
        throw InputError(fmt::format(
            "{} is one argument too many; {}, as in: {}",
            detail::quote(word.substr(word.starts_with(value_mark) ? 1 : 0)),
            takes_text ? "put quotes around text with spaces" : "give it after its option's name",
            command.examples.at(0)));
    }
    std::vector<std::string> names(command.options.size());
    std::ranges::transform(command.options, names.begin(), &Option::name);
    const auto nearest = detail::nearest_name(word.substr(0, word.find('=')), names);
    throw InputError(fmt::format("{} has no option {}; {}", command.name, detail::quote(word),
                                 nearest ? "did you mean " + *nearest + "?"
                                         : "`knight " + command.name + " --help` lists them"));
}

CLI::Option* declare(CLI::App& app, const Option& option) {
    if (option.value.empty() && option.name.starts_with("--")) {
        return app.add_flag(option.name)->disable_flag_override();
    }
    CLI::Option* declared = app.add_option(option.name, CLI::callback_t{}, option.help);
    if (option.name.starts_with("--")) {
        declared->take_all();  // parse_options refuses an unwanted repeat, in plainer words
    } else if (option.repeats) {
        declared->take_all()->expected(1, -1)->allow_extra_args();
    }
    return declared;
}

/// In reverse, as CLI11 takes them. A bracketed value is marked too, or it would be read as a list.
std::vector<std::string> marked(std::span<const std::string> words) {
    std::vector<std::string> result;
    for (const std::string& word : words) {
        const bool is_option = word == "-h" || word.starts_with("--");
        const bool needs_mark = word.empty() || word.find_first_of("-[+") == 0;
        result.push_back(!is_option && needs_mark ? value_mark + word : word);
    }
    std::ranges::reverse(result);
    return result;
}

std::optional<Invocation::Given> parse_options(const Command& command,
                                               std::span<const std::string> words) {
    CLI::App app(command.summary, "knight " + command.name);
    app.allow_extras();
    std::map<std::string, const CLI::Option*> declared;
    for (const Option& option : command.options) {
        declared[option.name] = declare(app, option);
    }
    try {
        app.parse(marked(words));
    } catch (const CLI::CallForHelp&) {
        print_help(command);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}; see `knight {} --help`", error.what(), command.name));
    }
    for (const std::string& extra : app.remaining()) {
        if (extra != "--") {
            refuse_extra(command, extra);
        }
    }
    Invocation::Given given;
    for (const Option& option : command.options) {
        for (const std::string& value : declared[option.name]->results()) {
            given[option.name].push_back(value.substr(value.starts_with(value_mark) ? 1 : 0));
        }
        if (!option.repeats && !option.value.empty() && declared[option.name]->count() > 1) {
            throw InputError(option.name + " is given twice; give it once");
        }
    }
    return given;
}

}  // namespace

Registration::Registration(Command (*describe)()) noexcept { registered().push_back(describe); }

std::optional<Parsed> parse_arguments(const std::vector<std::string>& words) {
    if (words.empty()) {
        throw InputError("no command is given; try `knight report`, or `knight --help` for a list");
    }
    if (words[0] == "--version") {
        std::cout << "knight " << version() << '\n';
        return std::nullopt;
    }
    if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
        if (words.size() == 1) {
            print_overview();
        } else {
            print_help(find_command(words[1]));
        }
        return std::nullopt;
    }
    Command command = find_command(words[0]);
    auto given = parse_options(command, std::span(words).subspan(1));
    if (!given) {
        return std::nullopt;
    }
    return Parsed{std::move(command), std::move(*given)};
}

}  // namespace knight
