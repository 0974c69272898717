// In words: why what is derived on a strip holds for every length. The numbers are in the steps'
// tables, and docs/methods/strips.md has the same arguments.
#pragma once

#include "knightgraph/proof/detail/strip_table.hpp"
#include "knightgraph/proof/strips.hpp"

namespace knightgraph::detail::proof {

/// `subject` is a formula in the length n, such as `matchings(3,n)`.
void argue_counts(const std::string& subject, Derivation& step);
void argue_optima(const std::string& subject, StripMeasure measure, Derivation& step);

/// `strips` is, say, `strips of 4 rows`.
void argue_table(const std::string& strips, Derivation& step);
void argue_measure(const StripLaw& law, const std::string& strips, Derivation& step);

}  // namespace knightgraph::detail::proof
