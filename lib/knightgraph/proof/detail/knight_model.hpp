// The knight's distance as formulas, and the statements that make those formulas true.
//
// Both are text in the formula language. The prover checks the statements before it uses a formula,
// and `--smtlib` writes the same trees for an outside solver. docs/proofs.md has the argument.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/proof/detail/memo.hpp"
#include "knightgraph/proof/model.hpp"

namespace knightgraph::detail::proof {

/// The formulas for a board hold where both sides are at least this.
inline constexpr int least_modelled_side = 5;

/// Each rests on the one before it.
enum class Theorem { plane, board, diameter };

struct NamedFormula {
    std::string name;
    std::vector<std::string> parameters;
    Expr body;  ///< calls earlier formulas through Op::definition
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
/// The formula for plane_distance, board_distance (with six arguments), diameter, eccentricity or
/// radius; empty for any other model.
std::string formula_name(Model model);
const std::vector<Obligation>& knight_obligations();

/// Text that may call the formulas above.
Expr parse_model_formula(std::string_view text);

/// Whether the conclusion is true wherever the hypothesis is.
bool is_met(const Obligation& obligation, const Control& control);
/// Checks a theorem's obligations and those that it rests on, once in a process.
void establish(Theorem theorem, const Control& control);

/// wiener(m,n), given Theorem::board.
SharedSum wiener_sum(const Control& control);
bool is_wiener_derived();

}  // namespace knightgraph::detail::proof
