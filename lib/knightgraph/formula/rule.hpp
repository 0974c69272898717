// The RULE of a call such as `labellings(m,n,2, own = 1 or near(1) >= j)`, compiled once.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "knightgraph/formula/program.hpp"
#include "knightgraph/support/local_rule.hpp"

namespace knightgraph::detail {

/// The Callee of such a call gets an argument for each operand, with 0 in the place of the rule,
/// and then the values of the rule's own variables (j, above).
class RuleFormula {
public:
    /// Empty if no operand of the call is a rule.
    static std::optional<RuleFormula> of(const Node& call);

    /// The operands of the call, the rule among them.
    std::size_t arity() const { return arity_; }
    /// The rule for the arguments of the Callee. Its test throws InputError where it has no value.
    LocalRule at(Point arguments) const;

private:
    RuleFormula(const Expr& condition, std::size_t arity);

    std::size_t arity_;
    std::string text_;
    Program program_;
};

}  // namespace knightgraph::detail
