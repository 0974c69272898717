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

    /// Each returns the tree of `result.claim`. The lines of `result.oeis` are left as plain
    /// statements, to be marked if they are not proved.
    Claim write(const SequenceFit& fit, GuessResult& result) const;
    Claim write(const GridFit& fit, GuessResult& result) const;

private:
    Claim claim(const Expr& right, const std::vector<std::int64_t>& threshold) const;
    std::optional<Expr> recurrence(const SequenceFit& fit) const;
    Expr generating_function(const SequenceFit& fit) const;

    Expr formula_;
    std::vector<std::string> variables_;
    std::vector<Setting> settings_;
    Scope scope_;
};

}  // namespace knightgraph::detail
