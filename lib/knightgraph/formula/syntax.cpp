#include "knightgraph/formula/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// `v` for `v.x`.
std::string_view stem_of(std::string_view variable) {
    return variable.substr(0, variable.find('.'));
}

/// Gathers free variables in order of first appearance.
struct Collector {
    std::vector<std::string> found;
    std::set<std::string_view> seen;
    std::vector<std::string_view> bound;

    void visit(const Node& node) {
        if (node.op == Op::variable &&
            std::find(bound.begin(), bound.end(), stem_of(node.name)) == bound.end() &&
            seen.insert(node.name).second) {
            found.push_back(node.name);
        }
        for (std::size_t i = 0; i < node.operands.size(); ++i) {
            const std::size_t outer = bound.size();
            if (i == 0 && is_binder(node.op)) {
                const auto names = split(node.name, ',');
                bound.insert(bound.end(), names.begin(), names.end());
            }
            visit(*node.operands[i]);
            bound.resize(outer);
        }
    }
};

/// The body of a binder after substitution, and the name that it then binds.
std::pair<Expr, std::string> substitute_under(const Node& binder,
                                              const std::map<std::string, Expr>& values) {
    const auto bound = split(binder.name, ',');
    std::map<std::string, Expr> inner;
    std::set<std::string> taken;
    for (const auto& name : free_variables(binder.operands[0])) {
        if (std::find(bound.begin(), bound.end(), stem_of(name)) != bound.end()) {
            continue;
        }
        taken.emplace(stem_of(name));
        if (const auto value = values.find(name); value != values.end()) {
            inner.insert(*value);
            for (const auto& brought : free_variables(value->second)) {
                taken.emplace(stem_of(brought));
            }
        }
    }
    std::string names;
    for (const std::string_view old : bound) {
        std::string name(old);
        for (int suffix = 1;
             taken.contains(name) || (name != old && std::ranges::count(bound, name) > 0);
             ++suffix) {
            name = fmt::format("{}_{}", old.front(), suffix);
        }
        if (name != old) {
            for (const char* coordinate : {"", ".x", ".y"}) {
                inner[std::string(old) + coordinate] = make_variable(name + coordinate);
            }
        }
        names += (names.empty() ? "" : ",") + name;
        taken.insert(std::move(name));
    }
    return {substitute(binder.operands[0], inner), names};
}

void gather_conjuncts(const Expr& condition, std::vector<Expr>& parts) {
    if (condition->op != Op::logical_and) {
        parts.push_back(condition);
        return;
    }
    gather_conjuncts(condition->operands[0], parts);
    gather_conjuncts(condition->operands[1], parts);
}

}  // namespace

Expr make_number(const Rational& number) {
    if (number < 0) {
        return make_node(Op::negate, {make_number(-number)});
    }
    auto node = std::make_shared<Node>();
    node->number = number;
    return node;
}

Expr make_variable(std::string name) { return make_node(Op::variable, {}, std::move(name)); }

Expr make_node(Op op, std::vector<Expr> operands, std::string name) {
    auto node = std::make_shared<Node>();
    node->op = op;
    node->name = std::move(name);
    node->operands = std::move(operands);
    for (const auto& operand : node->operands) {
        node->size += operand->size;
        node->depth = std::max(node->depth, operand->depth + 1);
    }
    if (node->depth > max_formula_depth) {
        throw LimitError(fmt::format(
            "the formula chains more than {} operations; group its terms in brackets, or use sum",
            max_formula_depth));
    }
    if (node->size > max_formula_size) {
        throw LimitError(fmt::format(
            "the formula has more than {} parts once its definitions are written out; shorten it",
            max_formula_size));
    }
    return node;
}

Expr make_and(const Expr& left, const Expr& right) {
    if (!left || !right) {
        return left ? left : right;
    }
    return make_node(Op::logical_and, {left, right});
}

bool is_comparison(Op op) { return op >= Op::equal && op <= Op::greater_equal; }

std::string_view comparison_sign(Op op) {
    static constexpr std::string_view spellings[] = {"=", "!=", "<", "<=", ">", ">="};
    return spellings[static_cast<int>(op) - static_cast<int>(Op::equal)];
}

bool is_condition(Op op) {
    return is_comparison(op) || op == Op::logical_and || op == Op::logical_or ||
           op == Op::logical_not;
}

bool is_real_valued(Op op) { return op == Op::pi || (op >= Op::sqrt && op <= Op::tan); }

bool is_aggregate(Op op) { return op >= Op::sum_over && op <= Op::max_over; }

bool is_binder(Op op) {
    return op == Op::sum || op == Op::product || op == Op::coefficient || is_aggregate(op);
}

bool is_graph_sum(const Node& node) {
    return is_aggregate(node.op) && node.operands[1]->op != Op::integers;
}

std::string_view aggregate_name(Op op) {
    static constexpr std::string_view names[] = {"sum",     "product", "min",   "max",
                                                 "squares", "edges",   "pairs", "neighbours"};
    return names[static_cast<int>(op) - static_cast<int>(Op::sum_over)];
}

std::vector<std::string> bound_variables(const Node& binder) {
    if (!is_graph_sum(binder)) {
        return {binder.name};
    }
    std::vector<std::string> names;
    for (const auto square : split(binder.name, ',')) {
        names.push_back(fmt::format("{}.x", square));
        names.push_back(fmt::format("{}.y", square));
    }
    return names;
}

bool contains(const Expr& formula, Op op) {
    return formula && (formula->op == op ||
                       std::any_of(formula->operands.begin(), formula->operands.end(),
                                   [op](const Expr& operand) { return contains(operand, op); }));
}

std::vector<Expr> conjuncts(const Expr& condition) {
    std::vector<Expr> parts;
    if (condition) {
        gather_conjuncts(condition, parts);
    }
    return parts;
}

std::vector<std::string> free_variables(const Expr& formula) {
    Collector collector;
    if (formula) {
        collector.visit(*formula);
    }
    return std::move(collector.found);
}

const std::vector<std::string>& shape_variables() {
    static const std::vector<std::string> names{"column", "row", "layer", "rows", "columns"};
    return names;
}

std::vector<std::string> free_variables(const Setting& setting) {
    Collector collector;
    if (setting.name == "shape") {
        collector.bound.assign(shape_variables().begin(), shape_variables().end());
    }
    for (const auto& part : setting.parts) {
        if (part.formula) {
            collector.visit(*part.formula);
        }
    }
    return std::move(collector.found);
}

Expr substitute(const Expr& formula, const std::map<std::string, Expr>& values) {
    if (!formula || values.empty()) {
        return formula;
    }
    if (formula->op == Op::variable) {
        const auto value = values.find(formula->name);
        return value == values.end() ? formula : value->second;
    }
    std::vector<Expr> operands = formula->operands;
    std::string name = formula->name;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        if (i == 0 && is_binder(formula->op)) {
            std::tie(operands[0], name) = substitute_under(*formula, values);
        } else {
            operands[i] = substitute(operands[i], values);
        }
    }
    if (operands == formula->operands && name == formula->name) {
        return formula;
    }
    return make_node(formula->op, std::move(operands), std::move(name));
}

bool has(const std::vector<std::string>& names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace knightgraph::detail
