// knight degrees: the degree matrix of a board, or with dots that of every large board.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

#include "command.hpp"
#include "degree_pattern.hpp"
#include "knightgraph/support/error.hpp"
#include "matrix_rows.hpp"

namespace knight {
namespace {

void write_pattern(std::ostream& out, const DegreePattern& pattern, const std::string& format) {
    if (format == "latex") {
        const auto lines = pattern.cells({"\\cdots", "\\vdots", "\\ddots"});
        out << fmt::format("% {}\n\\left(\\begin{{array}}{{{}}}\n", pattern.explanation(),
                           std::string(lines[0].size(), 'c'));
        for (const auto& line : lines) {
            out << fmt::format("{} \\\\\n", fmt::join(line, " & "));
        }
        out << fmt::format("\\end{{array}}\\right) \\quad ({})\n", pattern.domain("\\ge"));
        return;
    }
    const bool is_text = format == "text";
    detail::TableWriter table(out, is_text ? detail::TableFormat::text : detail::TableFormat::csv,
                              {});
    for (const auto& line : pattern.cells({"...", is_text ? ":" : "...", is_text ? "" : "..."})) {
        table.row(std::vector<detail::Cell>(line.begin(), line.end()));
    }
    table.finish();
    if (is_text) {
        out << pattern.explanation() << '\n';
    } else {
        say(pattern.explanation());
    }
}

Exit run_degrees(const Invocation& call) {
    if (const auto pattern =
            degree_pattern(call.text("--board").value_or(""), call.piece(),
                           parse_wrap(call.text("--wrap").value_or("none")), call.control())) {
        for (const char* option : {"--board-file", "--shape", "--holes", "--seed", "--layers"}) {
            if (call.has(option)) {
                throw InputError(fmt::format(
                    "the dotted matrix is of full, flat boards; leave out {}, or give both sides",
                    option));
            }
        }
        const std::string format = call.choice("--format", {"text", "latex", "csv"});
        call.write([&](std::ostream& out) { write_pattern(out, *pattern, format); });
        return Exit::done;
    }
    call.write_table({}, [&](detail::TableWriter& table) {
        write_matrix_rows(degree_matrix(call.board(), call.piece(), call.control()), table);
    });
    return Exit::done;
}

Command degrees_command() {
    return {
        "degrees",
        "The number of moves from each square, as a matrix",
        {"knight degrees --board 4x4", "knight degrees --board 5x8 --piece zebra --format latex",
         "knight degrees --board NxN"},
        {options::board(
             "rows x columns, such as 8x8; a box, such as 4x4x4; or every large board, NxN or MxN"),
         options::board_file(), options::wrap(), options::piece(), options::method(),
         options::threads(), options::format(), options::out()},
        run_degrees};
}

const Registration degrees_registration(degrees_command);

}  // namespace
}  // namespace knight
