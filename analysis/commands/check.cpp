#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "check_rows.hpp"
#include "formula_options.hpp"
#include "input_files.hpp"
#include "knightgraph/claim/against.hpp"
#include "knightgraph/claim/checker.hpp"
#include "knightgraph/claim/claim_file.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/terms.hpp"
#include "knightgraph/claim/user_program.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

using detail::Cell;
using Checks = std::vector<CheckedClaim>;

constexpr const char* example = "knight check 'edges(n,n) = 4(n-1)(n-2)'";

/// Runs `work` with the table of --counterexamples, or with null if there is none.
void with_failure_table(const Invocation& call, const std::vector<std::string>& columns,
                        const std::function<void(detail::TableWriter*)>& work) {
    const auto path = call.text("--counterexamples");
    if (!path) {
        work(nullptr);
        return;
    }
    detail::write_file(*path, [&](std::ostream& out) {
        detail::TableWriter table(out, detail::TableFormat::csv, columns);
        work(&table);
        table.finish();
    });
}

/// The same for one claim, whose table has a column a variable.
void with_failures(const Invocation& call, std::vector<std::string> columns,
                   const std::function<void(const CounterexampleOptions&)>& work) {
    columns.insert(columns.end(), {"left", "right"});
    with_failure_table(call, columns, [&](detail::TableWriter* table) {
        CounterexampleOptions wanted;
        if (table != nullptr) {
            wanted.each = [table](const Counterexample& failure) {
                std::vector<Cell> cells;
                cells.reserve(failure.point.size() + 2);
                for (const std::int64_t value : failure.point) {
                    cells.emplace_back(Value(value));
                }
                cells.insert(cells.end(), {failure.left, failure.right});
                table->row(cells);
            };
        }
        work(wanted);
    });
}

/// The sides of the first board in the claim, if they are variables.
std::vector<std::string> sides_of(const detail::Claim& claim, const detail::Environment& outer) {
    const Context context = outer.with(claim.settings).context;
    const auto free = detail::free_variables(claim.relation);
    const auto is_free = [&free](const detail::Expr& side) {
        return side->op == detail::Op::variable &&
               std::count(free.begin(), free.end(), side->name) > 0;
    };
    for (const detail::Node* use : detail::quantity_calls(claim.relation)) {
        const auto overload = detail::resolve(use->name, use->operands.size(), context);
        if (overload.quantity->subject == detail::Subject::board && !overload.of_given_board &&
            is_free(use->operands[0]) && is_free(use->operands[1])) {
            return {use->operands[0]->name, use->operands[1]->name};
        }
    }
    return {};
}

bool has_range(const std::vector<Range>& ranges, const std::string& variable) {
    return std::any_of(ranges.begin(), ranges.end(),
                       [&](const Range& range) { return range.variable == variable; });
}

std::vector<std::string> variables_in(const std::vector<Range>& ranges) {
    std::vector<std::string> variables(ranges.size());
    std::ranges::transform(ranges, variables.begin(), &Range::variable);
    return variables;
}

Checks check_claim(const Invocation& call, const FormulaInput& input) {
    const auto& environment = input.environment;
    const auto claim = detail::parse_claim(call.required("claim", example), environment.scope);
    require_board_used(claim, environment);
    const auto ranges = detail::complete_ranges(claim, input.ranges, environment);
    CheckedClaim checked{{}, "", sides_of(claim, environment), given_board_of(claim, environment)};
    with_failures(call, variables_in(ranges), [&](const CounterexampleOptions& wanted) {
        checked.result = detail::check_completed(claim, ranges, environment, wanted);
    });
    return {checked};
}

/// The formula that a file's terms or a program's answers are compared with.
detail::Claim formula_to_check(const Invocation& call, const detail::Environment& environment,
                               const char* usage) {
    detail::Claim formula =
        detail::parse_qualified(call.required("claim", usage), environment.scope);
    require_board_used(formula, environment);
    return formula;
}

Checks check_against(const Invocation& call, const FormulaInput& input, std::string& remark) {
    const auto& environment = input.environment;
    const auto formula =
        formula_to_check(call, environment, "knight check 'edges(n,n)' --against b033996.txt");
    const std::string path = *call.text("--against");
    const std::string bytes = detail::read_bytes(path, detail::max_terms_bytes);
    const detail::TermsFile file{bytes, detail::quote_path(path),
                                 call.text("--column").value_or("")};
    detail::Comparison found;
    const auto variables = detail::variables_of(formula, environment.with(formula.settings));
    with_failures(call, variables, [&](const CounterexampleOptions& wanted) {
        found = detail::compare(formula, input.ranges, file, environment, wanted);
    });
    note(path, found.notes);
    if (found.shift != 0) {
        remark = fmt::format(
            "they agree apart from a shifted offset of {:+}: the file's term {} is {}, in all {} "
            "terms compared",
            found.shift, variables[0], found.shifted_formula, found.shifted_cases);
    }
    return {{found.result, "", sides_of(formula, environment), given_board_of(formula, environment),
             found.shift}};
}

Checks check_program(const Invocation& call, const FormulaInput& input, std::string& remark) {
    const auto& environment = input.environment;
    const auto formula =
        formula_to_check(call, environment, "knight check 'distance(x,y)' --program ./a.out");
    detail::UserProgram program{detail::command_words(*call.text("--program")), {}};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        program.environment.emplace_back(*entry);
    }
    program.timeout = call.seconds("--timeout").value_or(program.timeout);
    const auto ranges =
        detail::complete_ranges(formula, input.ranges, environment, detail::default_program_steps);
    detail::ProgramComparison found;
    with_failures(call, variables_in(ranges), [&](const CounterexampleOptions& wanted) {
        found = detail::compare(formula, ranges, program, environment, wanted);
    });
    remark = found.remark;
    const auto sent = detail::variables_of(formula, environment.with(formula.settings));
    if (!found.result.holds() && sent != variables_in(ranges)) {
        remark += fmt::format("{}each line of its input was: {}", remark.empty() ? "" : "; ",
                              fmt::join(sent, " "));
    }
    return {
        {found.result, "", sides_of(formula, environment), given_board_of(formula, environment)}};
}

/// The file's ranges, each replaced by a --for of the same variable, after the other --for ranges.
std::vector<Range> merged(const std::vector<Range>& own, const std::vector<Range>& given) {
    std::vector<Range> ranges;
    const bool replaces_all = std::all_of(own.begin(), own.end(), [&](const Range& range) {
        return has_range(given, range.variable);
    });
    for (const auto& range : given) {
        if (replaces_all || !has_range(own, range.variable)) {
            ranges.push_back(range);
        }
    }
    for (std::size_t i = 0; i < own.size() && !replaces_all; ++i) {
        const auto other = std::find_if(given.begin(), given.end(), [&](const Range& range) {
            return range.variable == own[i].variable;
        });
        ranges.push_back(other == given.end() ? own[i] : *other);
    }
    return ranges;
}

CheckedClaim check_entry(const detail::ClaimEntry& entry, const FormulaInput& input,
                         detail::TableWriter* failures) {
    CheckResult names;
    names.ranges =
        detail::complete_ranges(entry.claim, merged(entry.ranges, input.ranges), input.environment);
    CounterexampleOptions wanted;
    if (failures != nullptr) {
        wanted.each = [&](const Counterexample& failure) {
            failures->row(
                {entry.claim.text, names.describe(failure.point), failure.left, failure.right});
        };
    }
    return {detail::check_completed(entry.claim, names.ranges, input.environment, wanted),
            entry.title, sides_of(entry.claim, input.environment),
            given_board_of(entry.claim, input.environment)};
}

Checks check_file(const Invocation& call, const FormulaInput& input) {
    const std::string path = *call.text("--file");
    const std::string name = detail::quote_path(path);
    const auto entries = claim_file(path, input.environment.scope);
    Checks checks;
    with_failure_table(call, {"claim", "counterexample", "left", "right"}, [&](auto* failures) {
        for (const auto& entry : entries) {
            detail::on_line(name, entry.line,
                            [&] { checks.push_back(check_entry(entry, input, failures)); });
        }
    });
    return checks;
}

Exit exit_of(const Checks& checks) {
    const auto any = [&checks](CheckVerdict verdict) {
        return std::any_of(checks.begin(), checks.end(),
                           [verdict](const auto& each) { return each.result.verdict == verdict; });
    };
    if (any(CheckVerdict::fails)) {
        return Exit::refuted;
    }
    return any(CheckVerdict::undecided) ? Exit::undecided : Exit::done;
}

Exit run_check(const Invocation& call) {
    if (call.has("--file") && (call.has("claim") || call.has("--against"))) {
        throw InputError("--file gives the claims itself; drop it, or drop the other claim");
    }
    if (call.has("--program") && (call.has("--file") || call.has("--against"))) {
        throw InputError("--program is compared with one formula; drop --file and --against");
    }
    if (call.has("--timeout") && !call.has("--program")) {
        throw InputError("--timeout is the wait for an answer of --program; give that too");
    }
    if (call.has("--column") && !call.has("--against")) {
        throw InputError("--column names a column of the --against file; give that file too");
    }
    call.choice("--format", {"csv", "text", "latex"});
    const FormulaInput input = read_formula_input(call);
    std::string remark;
    const Checks checks = call.has("--file")      ? check_file(call, input)
                          : call.has("--against") ? check_against(call, input, remark)
                          : call.has("--program") ? check_program(call, input, remark)
                                                  : check_claim(call, input);
    write_checks(call, checks);
    say_notes();
    for (const auto& checked : checks) {
        explain(checked);
    }
    if (!remark.empty()) {
        say("  " + remark);
    }
    for (const auto& range : input.ranges) {
        if (!call.has("--against") &&
            std::none_of(checks.begin(), checks.end(), [&](const auto& each) {
                return has_range(each.result.ranges, range.variable);
            })) {
            say(fmt::format("the range of {} is not used: no claim has that variable",
                            range.variable));
        }
    }
    return exit_of(checks);
}

Command check_command() {
    return {"check",
            "Tests a claim against the graphs, case by case",
            {"knight check 'edges(m,n) = (2m-3)(2n-3) - 1 for m,n >= 2' --for m,n=2..30",
             "knight check 'sphere(k) = 28k - 20' --for k=5..100",
             "knight check 'edges(9,9) = 4(9-a)(9-b)' --piece a,b --for a=1..4 --for b=a+1..5"},
            options::with_formula_options(
                {{"claim", "CLAIM",
                  "a relation and its domain; with --against or --program, a formula"},
                 options::ranges(),
                 {"--file", "FILE", "check every claim of a claim file"},
                 {"--against", "FILE", "compare the formula with a b-file or a CSV of values"},
                 {"--column", "NAME", "the header or number of the column that holds those values"},
                 {"--program", "COMMAND",
                  "compare the formula with a program that answers a case a line"},
                 {"--timeout", "SECONDS", "the longest wait for one answer of that program (10)"},
                 {"--counterexamples", "FILE", "write every counterexample there, as CSV"},
                 options::format(),
                 options::out()}),
            run_check};
}

const Registration check_registration(check_command);

}  // namespace
}  // namespace knight
