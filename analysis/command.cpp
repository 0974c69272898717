#include "command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <iostream>

#include "frame/progress.hpp"
#include "input_files.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/quantity/shape.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {

namespace options {
Option board(std::string help) { return {"--board", "MxN", std::move(help)}; }
Option board_file() {
    return {"--board-file", "FILE", "a drawing (. a square, # a hole) or a CSV of 1 and 0"};
}
Option wrap() { return {"--wrap", "WRAP", "none, cylinder (joins the outer columns) or torus"}; }
Option piece() {
    return {"--piece", "PIECE",
            "a name such as zebra or queen, a leap A,B, turn(2,1), or king+knight"};
}
Option threads() { return {"--threads", "T", "how many threads to use (default: every core)"}; }
Option method() {
    return {"--method", "METHOD", "auto, search (no closed form) or reference (the plain method)"};
}
Option format(std::string_view formats) { return {"--format", "FORMAT", std::string(formats)}; }
Option out() { return {"--out", "FILE", "write there instead of to standard output"}; }

void add_settings(std::vector<Option>& options) {
    const auto has = [&options](std::string_view name) {
        return std::ranges::find(options, name, &Option::name) != options.end();
    };
    const auto add_beside = [&](std::string_view name, const std::vector<Option>& more) {
        for (const Option& option : more) {
            if (has(name) && !has(option.name)) {
                options.push_back(option);
            }
        }
    };
    add_beside("--board-file", {hole_marks(),
                                {"--shape", "SHAPE",
                                 "triangle, hexagon, or a condition such as 'column + row < n'"},
                                {"--holes", "H", "make so many squares holes, drawn at random"},
                                {"--seed", "S", "which holes are drawn (0)"},
                                {"--layers", "L", "stack so many copies of the board into a box"}});
    add_beside("--let", {{"--up-to", "symmetry", "count once what a symmetry of the board relates"},
                         {"--arithmetic", "c", "/ and % of integers round towards 0, as in C"}});
}
}  // namespace options

namespace {

/// Also reads `10^8`, `1e8`, `100_000` and `100,000`.
std::optional<Integer> parse_count(std::string text) {
    if (const auto cut = text.find_first_of("^eE"); cut != std::string::npos) {
        const auto base = detail::parse_int64(text.substr(0, cut));
        const auto exponent = detail::parse_int64(text.substr(cut + 1));
        if (!base || !exponent || *base < 0 || *exponent < 0 || *exponent > 64) {
            return std::nullopt;
        }
        const auto power = static_cast<unsigned>(*exponent);
        return text[cut] == '^' ? pow(Integer(*base), power) : *base * pow(Integer(10), power);
    }
    for (auto group = text.size(); group > 4 && (text[group - 4] == ',' || text[group - 4] == '_');
         group -= 4) {
        text.erase(group - 4, 1);
    }
    return detail::parse_integer(text);
}

/// The options that change a board, for a command that has no variables.
Context board_context(const Invocation& call) {
    if (call.text("--shape") == "") {
        throw InputError("--shape is empty; give triangle, hexagon or a condition");
    }
    return {.control = call.control(),
            .shape = call.text("--shape").value_or(""),
            .holes = call.integer("--holes", 0).value_or(0),
            .seed = call.integer("--seed", 0).value_or(0),
            .layers = call.integer("--layers", 1).value_or(1)};
}

}  // namespace

Invocation::Invocation(Given given, std::vector<std::string> words, Control control)
    : given_(std::move(given)), words_(std::move(words)), control_(std::move(control)) {}

bool Invocation::has(std::string_view name) const { return given_.contains(name); }

std::optional<std::string> Invocation::text(std::string_view name) const {
    return has(name) ? std::optional(texts(name).back()) : std::nullopt;
}

std::vector<std::string> Invocation::texts(std::string_view name) const {
    return has(name) ? given_.find(name)->second : std::vector<std::string>{};
}

std::string Invocation::required(std::string_view name, std::string_view example) const {
    if (!has(name)) {
        throw InputError(fmt::format("{}{} is missing; give it as in: {}",
                                     name.starts_with("--") ? "" : "the ", name, example));
    }
    return *text(name);
}

std::optional<std::int64_t> Invocation::integer(std::string_view name, std::int64_t least,
                                                std::int64_t most) const {
    if (!has(name)) {
        return std::nullopt;
    }
    const auto value = parse_count(*text(name));
    if (!value || *value < least || *value > most) {
        throw InputError(fmt::format("{} cannot be {}; give a whole number from {} to {}", name,
                                     detail::quote(*text(name)), least,
                                     most == INT64_MAX ? "2^63-1" : std::to_string(most)));
    }
    return value->convert_to<std::int64_t>();
}

std::optional<std::chrono::duration<double>> Invocation::seconds(std::string_view name) const {
    const auto given = text(name);
    if (!given) {
        return std::nullopt;
    }
    std::string_view digits = detail::trim(*given);
    digits.remove_suffix(digits.ends_with('s') ? 1 : 0);
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value) ||
        value < 0) {
        throw InputError(fmt::format("{} cannot be {}; give a number of seconds, such as 10 or 0.5",
                                     name, detail::quote(*given)));
    }
    return std::chrono::duration<double>(value);
}

std::string Invocation::choice(std::string_view name,
                               const std::vector<std::string>& choices) const {
    std::string chosen = detail::lower_case(detail::trim(text(name).value_or(choices.at(0))));
    if (std::ranges::find(choices, chosen) == choices.end()) {
        throw InputError(fmt::format("{} cannot be {}; give one of {}", name,
                                     detail::quote(*text(name)), fmt::join(choices, ", ")));
    }
    return chosen;
}

Board Invocation::bare_board() const {
    if (has("--board") && has("--board-file")) {
        throw InputError("--board and --board-file both give a board; drop one of them");
    }
    if (unbounded_board()) {
        throw InputError("this needs a finite board; give one such as --board 8x8");
    }
    const Board flat = has("--board-file") ? board_file(*this).board
                                           : parse_board_or_box(required("--board", "--board 8x8"));
    return flat.with_wrap(parse_wrap(text("--wrap").value_or("none")));
}

Board Invocation::board() const {
    const Context context = board_context(*this);
    return detail::punched(detail::shaped(bare_board(), context), context);
}

bool Invocation::has_board_settings() const {
    return has("--shape") || has("--holes") || has("--layers");
}

std::function<bool(Square)> Invocation::plane_shape() const {
    if (has("--holes") || has("--layers")) {
        throw InputError("--holes and --layers need a finite board; give one such as --board 8x8");
    }
    return detail::plane_shape(board_context(*this));
}

std::vector<std::pair<std::string, std::string>> Invocation::settings() const {
    std::vector<std::pair<std::string, std::string>> given;
    for (std::string name : {"layers", "shape", "holes", "seed", "up-to", "arithmetic"}) {
        if (const auto value = text("--" + name)) {
            std::ranges::replace(name, '-', '_');
            const auto count = parse_count(*value);  // as the commands without formulas read it
            given.emplace_back(name, count ? count->str() : *value);
        }
    }
    return given;
}

std::optional<std::string> Invocation::unbounded_board() const {
    const std::string name = detail::lower_case(detail::trim(text("--board").value_or("")));
    if (name == "inf" || name == "infinite" || name == "infinity" || name == "∞") {
        return "inf";
    }
    return name == "quadrant" ? std::optional(name) : std::nullopt;
}

Piece Invocation::piece() const { return parse_piece(text("--piece").value_or("knight")); }

Control Invocation::control() const {
    Control control = control_;
    const std::string method = choice("--method", {"auto", "search", "reference"});
    if (method != "auto") {
        control.method = method == "search" ? Method::search : Method::reference;
    }
    control.threads = static_cast<unsigned>(integer("--threads", 1, 1 << 16).value_or(0));
    return control;
}

detail::TableFormat Invocation::table_format() const {
    using Format = detail::TableFormat;
    if (!has("--format")) {
        return writes_to_terminal(*this) ? Format::text : Format::csv;
    }
    const std::map<std::string, Format> formats{{"csv", Format::csv},
                                                {"text", Format::text},
                                                {"latex", Format::latex},
                                                {"bfile", Format::bfile}};
    return formats.at(choice("--format", {"csv", "text", "latex", "bfile"}));
}

void Invocation::write(const std::function<void(std::ostream&)>& write) const {
    if (const auto path = text("--out"); path && *path != "-") {
        detail::write_file(*path, write);
        return;
    }
    if (writes_to_terminal(*this)) {
        write(terminal_output());
    } else {
        write(std::cout);
    }
}

void Invocation::write_table(const std::vector<std::string>& columns,
                             const std::function<void(detail::TableWriter&)>& rows) const {
    const auto format = table_format();
    write([&](std::ostream& out) {
        detail::TableWriter table(out, format, columns);
        rows(table);
        table.finish();
    });
}

void require_two_files(const Invocation& call, std::string_view one, std::string_view other) {
    std::error_code failure;
    const auto resolved = [&](std::string_view name) {
        return std::filesystem::weakly_canonical(
            std::filesystem::absolute(*call.text(name), failure), failure);
    };
    if (call.text(one).value_or("-") != "-" && call.has(other) &&
        resolved(one) == resolved(other) && !failure &&
        !std::filesystem::is_other(resolved(one), failure)) {
        throw InputError(
            fmt::format("{} would overwrite the file of {}; name two files", one, other));
    }
}

bool writes_to_terminal(const Invocation& call) {
    return call.text("--out").value_or("-") == "-" && ::isatty(STDOUT_FILENO) != 0;
}

}  // namespace knight
