#include "check_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/formula/program.hpp"

namespace knight {
namespace {

using detail::Cell;

/// A value may have a hundred thousand digits, which a message has no room for.
std::string brief(const Value& value) {
    std::string text = value.to_string();
    if (text.size() <= 60) {
        return text;
    }
    return fmt::format("{}...{} ({} characters)", text.substr(0, 20), text.substr(text.size() - 20),
                       text.size());
}

/// `m=1, n=2 (1x2): 0 vs -2`.
std::string describe(const CheckedClaim& checked, const Counterexample& example) {
    const auto& ranges = checked.result.ranges;
    std::string text = checked.result.describe(example.point);
    std::string board;
    for (const auto& side : checked.sides) {
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            if (ranges[i].variable == side) {
                board += fmt::format("{}{}", board.empty() ? "" : "x", example.point[i]);
            }
        }
    }
    text += board.empty() ? "" : " (" + board + ")";
    return fmt::format("{}{}{} vs {}", text, text.empty() ? "" : ": ", brief(example.left),
                       brief(example.right));
}

std::vector<Cell> row_of(const CheckedClaim& checked) {
    const CheckResult& result = checked.result;
    const Counterexample first =
        result.counterexamples.empty() ? Counterexample{} : result.counterexamples[0];
    std::string smallest;
    for (const auto& example : result.counterexamples) {
        smallest += (smallest.empty() ? "" : "; ") + describe(checked, example);
    }
    return {result.claim,
            to_string(result.verdict),
            Value(result.cases),
            Value(result.failures),
            result.describe(first.point),
            to_string(result.ranges),
            first.left,
            first.right,
            result.holds_from,
            Value(result.undefined),
            result.describe(result.first_undefined.value_or(std::vector<std::int64_t>{})),
            result.used_tolerance ? Value::real(detail::real_tolerance) : Value(),
            checked.shift != 0 ? Value(checked.shift) : Value(),
            smallest,
            checked.title,
            checked.board,
            Value(result.undecided),
            result.describe(result.first_undecided.value_or(std::vector<std::int64_t>{}))};
}

std::string count_of(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

void write_checks(const Invocation& call, const std::vector<CheckedClaim>& checks) {
    std::vector<std::string> columns{
        "claim",           "verdict",   "cases",          "failures",        "first_counterexample",
        "range",           "left",      "right",          "holds_from",      "undefined",
        "first_undefined", "tolerance", "shift",          "counterexamples", "title",
        "board",           "undecided", "first_undecided"};
    if (call.table_format() != detail::TableFormat::csv) {
        columns.resize(6);  // as much as fits a screen or a page; `explain` tells the rest
    }
    call.write_table(columns, [&](detail::TableWriter& table) {
        for (const auto& checked : checks) {
            const std::vector<Cell> cells = row_of(checked);
            table.row(std::span(cells).first(columns.size()));
        }
    });
}

void explain(const CheckedClaim& checked) {
    const CheckResult& result = checked.result;
    std::vector<std::string> lines;
    if (result.failures > 0) {
        lines.push_back(
            fmt::format("false in {} of {}{}", result.failures, count_of(result.cases, "case"),
                        result.failures > result.counterexamples.size() ? "; the smallest:" : ":"));
        for (const auto& example : result.counterexamples) {
            lines.push_back("  " + describe(checked, example));
        }
    }
    if (!result.holds_from.empty() && checked.shift == 0) {
        lines.push_back("within the range, it holds for " + result.holds_from);
    }
    if (result.first_undefined) {
        const std::string first = result.describe(*result.first_undefined);
        lines.push_back(fmt::format("undefined in {}{}", count_of(result.undefined, "case"),
                                    first.empty() ? "" : ", first at " + first));
    } else if (result.cases == 0 && result.undecided == 0) {
        lines.emplace_back("no case of the range is in the domain; give another with --for");
    }
    if (result.first_undecided) {
        const std::string first = result.describe(*result.first_undecided);
        lines.push_back(fmt::format(
            "undecided in {}{}: reals differ by less than their tolerance, or a search gave up",
            count_of(result.undecided, "case"), first.empty() ? "" : ", first at " + first));
    }
    if (result.used_tolerance) {
        lines.push_back(
            fmt::format("some real numbers were taken as equal within a tolerance "
                        "({:.0e} of their size for a quantity)",
                        detail::real_tolerance));
    }
    if (!lines.empty()) {
        say(result.claim);
    }
    for (const auto& line : lines) {
        say("  " + line);
    }
}

}  // namespace knight
