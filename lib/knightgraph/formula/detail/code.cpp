#include "knightgraph/formula/detail/code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/formula/summands.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

class Compiler {
public:
    Compiler(Program::Code& code, std::vector<std::string> variables, const Linker& link)
        : code_(code), link_(link), names_(std::move(variables)) {}

    std::uint32_t compile(const Node& node) {
        if (node.op == Op::number) {
            return number(node.number);
        }
        if (node.op == Op::variable) {
            return variable(node.name);
        }
        if (is_binder(node.op)) {
            return is_graph_sum(node) ? graph_sum(node) : binder(node);
        }
        if (node.op == Op::quantity || node.op == Op::function || node.op == Op::definition) {
            return call(node);
        }
        // The floor or ceiling of a quotient needs no fraction.
        if ((node.op == Op::floor || node.op == Op::ceil) && node.operands[0]->op == Op::divide) {
            const std::uint32_t top = compile(*node.operands[0]->operands[0]);
            const std::uint32_t bottom = compile(*node.operands[0]->operands[1]);
            if (node.op == Op::floor) {
                return add(Op::floor_divide, {top, bottom});
            }
            return add(Op::negate, {add(Op::floor_divide, {add(Op::negate, {top}), bottom})});
        }
        std::vector<std::uint32_t> operands;
        operands.reserve(node.operands.size());
        for (const auto& operand : node.operands) {
            operands.push_back(compile(*operand));
        }
        return add(node.op, operands);
    }

    /// Marks what is worth keeping within one evaluation: it reads no variable of a sum, and is
    /// used twice, or inside a sum. Calls come first.
    void choose_memories() {
        std::int8_t taken = 0;
        for (const bool light : {false, true}) {
            for (std::size_t id = 0; id < uses_.size(); ++id) {
                Instruction& each = code_.instructions[id];
                if (each.is_light == light && uses_[id] > 1 && !is_leaf(each) &&
                    !reads_bound(each) && std::cmp_less(taken, max_remembered)) {
                    each.memory = taken++;
                }
            }
        }
        for (std::size_t id = 0; id < uses_.size(); ++id) {
            for (const std::uint32_t operand : operands_[id]) {
                const Instruction& inner = code_.instructions[operand];
                code_.instructions[id].size += inner.size / (inner.memory < 0 ? 1 : uses_[operand]);
            }
        }
    }

private:
    static bool is_leaf(const Instruction& each) {
        return each.op == Op::number || each.op == Op::variable;
    }
    bool reads_bound(const Instruction& each) const {
        return (each.slots >> code_.variable_count) != 0;
    }

    std::uint32_t add(Op op, const std::vector<std::uint32_t>& operands, std::int64_t value = 0) {
        std::vector<std::int64_t> key{static_cast<std::int64_t>(op), value};
        key.insert(key.end(), operands.begin(), operands.end());
        if (const auto known = ids_.find(key); known != ids_.end()) {
            return known->second;
        }
        const std::uint32_t id = append(op, operands, value);
        ids_.emplace(std::move(key), id);
        return id;
    }

    std::uint32_t append(Op op, const std::vector<std::uint32_t>& operands, std::int64_t value,
                         int first_column = -1) {
        const bool is_call = op == Op::quantity || op == Op::function || first_column >= 0;
        Instruction made{.op = op, .value = value, .first_column = first_column};
        made.is_light = !is_call && (!is_binder(op) || op == Op::coefficient);
        made.slots = op == Op::variable ? std::uint64_t{1} << value : 0;
        for (const std::uint32_t operand : operands) {
            const Instruction& inner = code_.instructions[operand];
            made.slots |= inner.slots;
            made.is_light = made.is_light && inner.is_light;
            made.has_inner_sum = made.has_inner_sum || inner.has_inner_sum || is_binder(inner.op);
        }
        for (const std::uint32_t operand : operands) {
            uses_[operand] += reads_bound(made) ? 2 : 1;
        }
        if (is_binder(op)) {
            made.slots &= (std::uint64_t{1} << names_.size()) - 1;
        }
        if (is_call) {
            made.a = static_cast<std::uint32_t>(code_.arguments.size());
            made.b = static_cast<std::uint32_t>(operands.size());
            code_.arguments.insert(code_.arguments.end(), operands.begin(), operands.end());
            if (first_column >= 0) {
                made.c = operands[--made.b];
            }
        } else {
            made.a = operands.empty() ? 0 : operands[0];
            made.b = operands.size() > 1 ? operands[1] : 0;
            made.c = operands.size() > 2 ? operands[2] : 0;
        }
        code_.instructions.push_back(made);
        operands_.push_back(operands);
        uses_.push_back(0);
        return static_cast<std::uint32_t>(uses_.size() - 1);
    }

    std::uint32_t number(const Rational& value) {
        if (const auto small = Value(value).to_int64()) {
            return add(Op::number, {}, *small);
        }
        const auto index = static_cast<std::int64_t>(code_.numbers.size());
        code_.numbers.push_back(value);
        const std::uint32_t id = append(Op::number, {}, index);
        code_.instructions[id].a = 1;
        return id;
    }

    std::uint32_t variable(const std::string& name) {
        const auto innermost = std::find(names_.rbegin(), names_.rend(), name);
        if (innermost == names_.rend()) {
            throw InputError(
                fmt::format("the variable {} has no value; give it a range, or define it with let",
                            quote(name)));
        }
        return add(Op::variable, {}, names_.rend() - innermost - 1);
    }

    /// Compiles `body` with more variables.
    std::uint32_t under(const std::vector<std::string>& bound, const Node& body) {
        const std::size_t outer = names_.size();
        if (nesting_ >= max_nested_sums || outer + bound.size() >= max_slots) {
            throw LimitError(fmt::format("sums, products and coefficients nest at most {} deep",
                                         std::min(nesting_, max_nested_sums)));
        }
        names_.insert(names_.end(), bound.begin(), bound.end());
        ++nesting_;
        const std::uint32_t id = compile(body);
        --nesting_;
        names_.resize(outer);
        return id;
    }

    std::uint32_t binder(const Node& node) {
        std::vector<std::uint32_t> operands{under({node.name}, *node.operands[0])};
        const auto rest = is_aggregate(node.op) ? std::span(node.operands[1]->operands)
                                                : std::span(node.operands).subspan(1);
        for (const Expr& operand : rest) {
            operands.push_back(compile(*operand));
        }
        return add(node.op, operands, static_cast<std::int64_t>(names_.size()));
    }

    std::uint32_t graph_sum(const Node& node) {
        const std::int64_t index =
            callee(node, to_text(make_node(node.op, node.operands, node.name)));
        const auto summands = code_.callees[index].summands;
        std::vector<std::uint32_t> operands;
        operands.reserve(summands->inputs.size() + 1);
        for (const Expr& input : summands->inputs) {
            operands.push_back(compile(*input));
        }
        require_arguments(operands.size());
        operands.push_back(under(summands->columns, *summands->term));
        return append(node.op, operands, index, static_cast<int>(names_.size()));
    }

    std::uint32_t call(const Node& node) {
        std::vector<std::uint32_t> operands;
        Expr rule;
        for (const Expr& operand : node.operands) {
            rule = operand->op == Op::rule ? operand : rule;
            operands.push_back(operand->op == Op::rule ? number(0) : compile(*operand));
        }
        for (const std::string& name : free_variables(rule)) {
            operands.push_back(variable(name));
        }
        require_arguments(operands.size());
        const std::string key = fmt::format("{} {} {} {}", static_cast<int>(node.op), node.name,
                                            node.operands.size(), rule ? to_text(rule) : "");
        return add(node.op, operands, callee(node, key));
    }

    static void require_arguments(std::size_t count) {
        if (count > max_arguments) {
            throw LimitError(fmt::format(
                "a rule or a sum over the graph depends on more than {} numbers; use fewer",
                max_arguments));
        }
    }

    /// Nodes with one key share their callee.
    std::int64_t callee(const Node& node, const std::string& key) {
        if (!link_) {
            throw InputError(
                fmt::format("{} cannot be used here; use numbers and variables alone",
                            is_aggregate(node.op) ? "a sum over the graph" : quote(node.name)));
        }
        const auto entry = callees_.emplace(key, static_cast<std::int64_t>(code_.callees.size()));
        if (entry.second) {
            code_.callees.push_back(link_(node));
        }
        return entry.first->second;
    }

    Program::Code& code_;
    const Linker& link_;
    std::vector<std::string> names_;  // by slot
    std::map<std::vector<std::int64_t>, std::uint32_t> ids_;
    std::map<std::string, std::int64_t> callees_;
    std::vector<std::vector<std::uint32_t>> operands_;
    std::vector<int> uses_;
    std::size_t nesting_ = 0;
};

}  // namespace

Program::Code::Code(const Expr& formula, const std::vector<std::string>& variables,
                    const Linker& link, Control run_control)
    : variable_count(variables.size()), control(std::move(run_control)) {
    if (variables.size() > max_variables) {
        throw LimitError(fmt::format("a formula has at most {} variables", max_variables));
    }
    Compiler compiler(*this, variables, link);
    root = compiler.compile(*formula);
    compiler.choose_memories();
}

}  // namespace knightgraph::detail
