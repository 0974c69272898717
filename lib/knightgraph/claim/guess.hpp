// Finds a closed form or a recurrence for a formula's values on the graphs, and proves it if it
// can.
//
//     const auto result = guess("cycles(n,n,4)");  // result.claim is its polynomial
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/claim/evaluate.hpp"
#include "knightgraph/claim/range.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph {

enum class GuessForm {
    none,
    polynomial,
    quasi_polynomial,  ///< a polynomial for each residue of the variables
    recurrence,        ///< linear, with constant coefficients
    quotient,          ///< a polynomial or a quasi-polynomial over a polynomial
    piecewise,         ///< the greatest or least of linear functions of two variables, rounded
};

/// A case below the threshold where the guess is not the value.
struct GuessException {
    std::vector<std::int64_t> point;  ///< the variables, in the order of GuessResult::ranges
    Value value;                      ///< the formula's own, which may be undefined
};

inline constexpr std::chrono::seconds default_guess_proof_timeout{5};

struct GuessResult {
    GuessForm form = GuessForm::none;
    std::vector<Range> ranges;  ///< of the terms that were computed
    std::uint64_t terms = 0;
    /// Why no form was found, or why the claim is not proved.
    std::string reason;

    // The rest describes a form that was found.
    /// `check` and `prove` read this, and the next two.
    std::string claim;
    /// The same sequence in other forms. Empty in two variables, and where a form cannot be
    /// written.
    std::string recurrence;
    std::string generating_function;
    std::string oeis;   ///< lines for the formula section of an OEIS entry
    std::string latex;  ///< the claim, for math mode with amsmath

    std::vector<std::int64_t> threshold;  ///< the least value of each variable in the claim
    std::vector<GuessException> exceptions;
    std::size_t period = 0;       ///< 0 for a recurrence or a piecewise form
    std::size_t order = 0;        ///< of the least recurrence; 0 for a quotient or two variables
    std::uint64_t confirmed = 0;  ///< the terms that it predicted without having seen them
    bool proved = false;
    std::string method;  ///< of the proof
    /// Whether the formula is of finite boards, and none of those that were tried has an edge.
    bool is_edgeless = false;

    bool found() const { return form != GuessForm::none; }
};

/// `formula` has one or two variables and exact values, and may end in `for n >= 4` and `with ...`.
/// Terms come from the graph, never from a closed form. A variable with no range gets one from cost
/// estimates. A `proof_timeout` of 0 tries no proof. Throws InputError for text that cannot be
/// read, and LimitError for ranges past the limits. The claims have their definitions expanded.
GuessResult guess(std::string_view formula, const std::vector<Range>& ranges = {},
                  const FormulaOptions& options = {},
                  std::chrono::duration<double> proof_timeout = default_guess_proof_timeout);

/// `none`, `polynomial`, `quasi-polynomial`, `recurrence`, `quotient` or `piecewise linear`.
std::string to_string(GuessForm form);

}  // namespace knightgraph
