// The values of a formula whose quantities are counts on strips, from their transfer matrices.
// Thousands of them cost less than a few on long boards do.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "knightgraph/claim/evaluator.hpp"

namespace knightgraph::detail {

class StripTerms {
public:
    /// For the variable from `first` on. It derives the matrices, which may take a minute or two.
    StripTerms(const Expr& formula, const std::string& variable, std::int64_t first,
               const Environment& environment);

    /// The sum of the orders of the counts' recurrences. Empty unless each quantity that varies is
    /// such a count, and there is one.
    std::optional<std::size_t> order() const { return order_; }
    /// Why a matrix is out of reach; empty if none is.
    const std::string& obstacle() const { return obstacle_; }
    /// Empty if the value is out of reach.
    std::optional<Value> at(std::int64_t n) const;

private:
    struct Prover;
    std::shared_ptr<Prover> prover_;
    std::optional<std::size_t> order_;
    std::string obstacle_;
};

}  // namespace knightgraph::detail
