// The options of every command that reads formulas.
#pragma once

#include <vector>

#include "command.hpp"
#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/range.hpp"

namespace knight {

namespace options {
/// `--for`, which may be repeated.
Option ranges();
/// `--let`, which may be repeated.
Option let();
/// `--piece`, whose leaps may be formulas.
Option swept_piece();
/// `own`, then --let, --piece (swept), --board, --board-file, --wrap, --method and --threads.
std::vector<Option> with_formula_options(std::vector<Option> own);
}  // namespace options

struct FormulaInput {
    std::vector<Range> ranges;  ///< from every --for, in order
    /// Parse with its `scope`. Settings with variables are in its `swept`.
    detail::Environment environment;
    /// What that was made from. Its `settings` are as they were typed, --piece among them.
    FormulaOptions options{};
};

/// Reads whichever of those options the command declares.
FormulaInput read_formula_input(const Invocation& call);

/// `8x8 with 3 holes`, if the claim has a quantity of the given board; otherwise empty.
std::string given_board_of(const detail::Claim& claim, const detail::Environment& environment);

/// Throws InputError if a board is given and the claim has quantities, but none of that board:
/// `sphere(3)` would be taken for a count on it.
void require_board_used(const detail::Claim& claim, const detail::Environment& environment);

}  // namespace knight
