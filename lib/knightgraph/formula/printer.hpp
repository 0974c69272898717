// Formulas and claims as text, with no more brackets than they need. The parser reads both forms.
#pragma once

#include <string>

#include "knightgraph/formula/syntax.hpp"

namespace knightgraph::detail {

/// `(2*m - 3)*(2*n - 3) - 1`.
std::string to_text(const Expr& formula);
/// `piece = a,b`.
std::string to_text(const Setting& setting);
/// From the trees, so with definitions expanded; `claim.text` keeps their names.
std::string to_text(const Claim& claim);

/// For math mode with amsmath, without the dollar signs.
std::string to_latex(const Expr& formula);
std::string to_latex(const Claim& claim);

}  // namespace knightgraph::detail
