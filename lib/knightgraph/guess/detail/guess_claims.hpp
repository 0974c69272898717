// A fit, written out as the claims of a guess.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/guess.hpp"
#include "knightgraph/guess/detail/fit.hpp"

namespace knightgraph::detail {

/// Fills in the form, the claims, the threshold, the period and the order of a result. The claims
/// carry the piece and the wrap with them, so that they mean the same without the options.
class GuessWriter {
public:
    /// The environment is not yet `with(formula.settings)`.
    GuessWriter(const Claim& formula, std::vector<std::string> variables,
                const Environment& environment);

    /// Each returns the tree of `result.claim`; none for a recurrence that is too long to be read
    /// back. The lines of `result.oeis` are left as plain statements, to be marked if they are not
    /// proved.
    std::optional<Claim> write(const SequenceFit& fit, GuessResult& result) const;
    Claim write(const QuotientFit& fit, GuessResult& result) const;
    Claim write(const GridFit& fit, GuessResult& result) const;
    Claim write(const PiecewiseFit& fit, GuessResult& result) const;

private:
    Claim claim(const Expr& right, const std::vector<std::int64_t>& threshold,
                const Expr& written_right = nullptr) const;
    std::optional<Claim> recurrence(const SequenceFit& fit, GuessResult& result) const;
    Expr generating_function(const SequenceFit& fit) const;
    template <typename Fit>
    Claim write_in_two_variables(const Fit& fit, GuessResult& result) const;

    Expr formula_;
    Expr written_;    // the same, with its definitions under their names
    Expr shiftable_;  // written_, unless a definition could hide a variable from a shift
    Expr relation_;   // the conditions of the domain that join two variables; may be null
    std::vector<std::string> variables_;
    std::vector<Setting> settings_;
    Scope scope_;
};

}  // namespace knightgraph::detail
