// knight guess: a closed form or a recurrence from computed terms. What it prints is a claim file.
#include "knightgraph/claim/guess.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

#include "command.hpp"
#include "formula_options.hpp"
#include "knightgraph/guess/guesser.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

constexpr std::size_t exceptions_shown = 24;

std::string describe_form(const GuessResult& result) {
    if (result.form == GuessForm::recurrence) {
        return fmt::format("linear recurrence of order {}", result.order);
    }
    return to_string(result.form) +
           (result.period > 1 ? fmt::format(" of period {}", result.period) : "");
}

std::string describe_exceptions(const GuessResult& result) {
    std::string text;
    const std::size_t shown = std::min(exceptions_shown, result.exceptions.size());
    for (std::size_t index = 0; index < shown; ++index) {
        const GuessException& exception = result.exceptions[index];
        text += (index == 0 ? "" : "; ") + exception.value.to_string() + " at ";
        for (std::size_t axis = 0; axis < exception.point.size(); ++axis) {
            text += fmt::format("{}{}={}", axis == 0 ? "" : ", ", result.ranges[axis].variable,
                                exception.point[axis]);
        }
    }
    if (shown < result.exceptions.size()) {
        text += fmt::format("; and {} more", result.exceptions.size() - shown);
    }
    return text.empty() ? "none" : text;
}

std::vector<std::string> remarks_on(const GuessResult& result) {
    return {"form: " + describe_form(result),
            fmt::format("terms: {} at {}; confirmed on {} that the fit never saw", result.terms,
                        to_string(result.ranges), result.confirmed),
            "exceptions: " + describe_exceptions(result),
            result.proved ? "proved: " + result.method : "not proved: " + result.reason};
}

void write_claims(std::ostream& out, const GuessResult& result,
                  const std::vector<std::string>& definitions) {
    for (const std::string& definition : definitions) {
        const std::string line =
            fmt::format("{}", fmt::join(detail::split(detail::trim(definition), '\n'), " "));
        out << (detail::lower_case(line).starts_with("let ") ? "" : "let ") << line << '\n';
    }
    out << result.claim << '\n';
    for (const std::string& remark : remarks_on(result)) {
        out << "# " << remark << '\n';
    }
    for (const std::string* other : {&result.recurrence, &result.generating_function}) {
        if (!other->empty() && *other != result.claim) {
            out << *other << '\n';
        }
    }
}

Exit run_guess(const Invocation& call) {
    const std::string text = call.required("formula", "knight guess 'cycles(n,n,4)'");
    const std::string format = call.choice("--format", {"text", "oeis", "latex"});
    const auto timeout = call.seconds("--timeout").value_or(default_guess_proof_timeout);
    const FormulaInput input = read_formula_input(call);
    const detail::Claim formula = detail::parse_qualified(text, input.environment.scope);
    require_board_used(formula, input.environment);
    const GuessResult result = detail::guess(formula, input.ranges, input.environment, timeout);
    if (result.is_edgeless) {
        say(
            fmt::format("no board at {} has an edge, so these terms say nothing of larger boards; "
                        "give a later range with --for",
                        to_string(result.ranges)));
    }
    if (!result.found()) {
        say(result.reason);
        return Exit::undecided;
    }
    if (format == "text") {
        call.write([&](std::ostream& out) { write_claims(out, result, call.texts("--let")); });
        return Exit::done;
    }
    if (format == "latex" && result.latex.empty()) {
        throw LimitError(fmt::format(
            "a recurrence of order {} is too long for LaTeX; choose --format text or oeis",
            result.order));
    }
    call.write(
        [&](std::ostream& out) { out << (format == "oeis" ? result.oeis : result.latex + '\n'); });
    for (const std::string& remark : remarks_on(result)) {
        say(remark);
    }
    return Exit::done;
}

Command guess_command() {
    return {
        .name = "guess",
        .summary = "Find a closed form or a recurrence from computed terms, and try to prove it",
        .examples = {"knight guess 'cycles(n,n,4)'", "knight guess 'edges(m,n)' --format latex",
                     "knight guess 'distance(x,0)' --piece zebra --format oeis"},
        .options = options::with_formula_options(
            {{"formula", "FORMULA", "in one or two variables, such as 'sphere(k)'"},
             options::ranges(),
             {"--timeout", "SECONDS", "the time for a proof (5); 0 tries none"},
             options::format("text|oeis|latex"),
             options::out()}),
        .run = run_guess};
}

const Registration guess_registration(guess_command);

}  // namespace
}  // namespace knight
