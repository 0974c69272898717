#include "formula_options.hpp"

#include <algorithm>
#include <utility>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {

namespace options {

Option ranges() {
    return {"--for", "RANGE", "a variable's values: n=3..20, n=m..20 or n=2..20 step 2", true};
}

Option let() { return {"--let", "DEFINITION", "a definition, such as 'T(k) = k(k+1)/2'", true}; }

Option swept_piece() {
    return {"--piece", "PIECE", "a name such as zebra, a leap such as 2,3 or a,b, or king+knight"};
}

std::vector<Option> with_formula_options(std::vector<Option> own) {
    own.insert(own.end(),
               {let(), swept_piece(), board("the board of a quantity whose m,n are left out"),
                board_file(), wrap(), method(), threads()});
    return own;
}

}  // namespace options

FormulaInput read_formula_input(const Invocation& call) {
    std::vector<Range> ranges;
    for (const auto& text : call.texts("--for")) {
        const auto more = parse_ranges(text);
        ranges.insert(ranges.end(), more.begin(), more.end());
    }
    FormulaOptions given{.definitions = call.texts("--let"), .settings = call.settings()};
    given.context.wrap = parse_wrap(call.text("--wrap").value_or("none"));
    given.context.control = call.control();
    // Formulas are of the infinite board already, where they name no other.
    if (call.has("--board-file") || (call.has("--board") && call.unbounded_board() != "inf")) {
        given.context.board = call.bare_board();
    }
    if (const auto piece = call.text("--piece")) {
        given.settings.insert(given.settings.begin(), {"piece", *piece});
    }
    detail::Environment environment(given, ranges);
    return {std::move(ranges), std::move(environment), std::move(given)};
}

std::string given_board_of(const detail::Claim& claim, const detail::Environment& environment) {
    const Context context = environment.with(claim.settings).context;
    const auto calls = detail::quantity_calls(detail::make_and(claim.relation, claim.domain));
    const auto is_of_the_board = [&context](const detail::Node* use) {
        return detail::resolve(use->name, use->operands.size(), context).of_given_board;
    };
    if (!context.board || std::ranges::none_of(calls, is_of_the_board)) {
        return "";
    }
    return context.board->with_wrap(Wrap::none).name();  // the claim states the wrap
}

void require_board_used(const detail::Claim& claim, const detail::Environment& environment) {
    const auto calls = detail::quantity_calls(detail::make_and(claim.relation, claim.domain));
    if (environment.context.board && !calls.empty() && given_board_of(claim, environment).empty()) {
        throw InputError(
            "no quantity here is of the given board; drop the board, or leave out a quantity's "
            "m,n, as in edges()");
    }
}

}  // namespace knight
