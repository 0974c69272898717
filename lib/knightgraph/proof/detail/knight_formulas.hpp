// The knight's distance as formulas, and the statements that make those formulas true.
//
// Both are text in the formula language. The prover checks the statements before it uses a formula,
// and `--smtlib` writes the same trees for an outside solver. docs/methods/proofs.md argues it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/proof/call_site.hpp"

namespace knightgraph::detail::proof {

/// The formulas for a board hold where both sides are at least this.
inline constexpr int least_modelled_side = 5;
/// The same for a side that wraps.
inline constexpr int least_wrapped_side = 7;
/// Greatest distances on a cylinder or a torus also need sides that add up to this.
inline constexpr int least_wrapped_sides = 20;

/// Each rests on the one before it.
enum class Theorem { plane, board, diameter, wraps };

struct NamedFormula {
    std::string name;
    std::vector<std::string> parameters;
    Expr body;  ///< calls earlier formulas through Op::definition
    /// What makes it the value of a quantity, where that needs a proof.
    std::optional<Theorem> theorem{};
};

struct Obligation {
    Theorem theorem = Theorem::plane;
    std::string title;
    Expr hypothesis;
    Expr conclusion;
};

/// Each calls only those before it.
const std::vector<NamedFormula>& knight_formulas();
const NamedFormula& knight_formula(std::string_view name);
const std::vector<Obligation>& knight_obligations();

/// Text that may call the formulas above.
Expr parse_model_formula(std::string_view text);

/// The comparisons that show the conclusion true wherever the hypothesis is; 0 if it is not.
std::size_t comparisons_meeting(const Obligation& obligation, const Control& control);
/// Checks a theorem's obligations and those that it rests on, once in a process.
SharedDerivation establish(Theorem theorem, const Control& control);

/// A formula at these arguments.
Cases expand_knight_formula(std::string_view name, std::span<const Polynomial> arguments,
                            const Region& region);
/// The same at those of a call, whose account gets the formula's theorem.
Cases use_knight_formula(std::string_view name, const CallSite& site, const Region& region);

/// The lemma by which a function is shown to be a distance, and the words of a theorem's step.
SharedDerivation distance_criterion();
void argue(Theorem theorem, Derivation& step);

}  // namespace knightgraph::detail::proof
