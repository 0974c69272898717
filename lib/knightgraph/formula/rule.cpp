#include "knightgraph/formula/rule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {

RuleFormula::RuleFormula(const Expr& condition, std::size_t arity)
    : arity_(arity), text_(to_text(condition)), program_(condition, free_variables(condition)) {}

std::optional<RuleFormula> RuleFormula::of(const Node& call) {
    for (const Expr& operand : call.operands) {
        if (operand->op == Op::rule) {
            return RuleFormula(operand->operands[0], call.operands.size());
        }
    }
    return std::nullopt;
}

LocalRule RuleFormula::at(Point arguments) const {
    const Point own_variables = arguments.subspan(arity_);
    const std::vector<std::int64_t> values(own_variables.begin(), own_variables.end());
    const auto holds = [rule = *this, values](int own, std::span<const int> near) {
        const auto truth = rule.program_.truth(values, own, near);
        if (!truth) {
            throw InputError(fmt::format(
                "the rule {} has no value where own = {} and near(0), near(1), ... = {}; guard "
                "that case with 'or', 'and' or 'if'",
                quote(rule.text_), own, fmt::join(near, ", ")));
        }
        return *truth;
    };
    return {holds, fmt::format("{} at {}", text_, fmt::join(values, ","))};
}

}  // namespace knightgraph::detail
