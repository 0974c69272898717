#include "knightgraph/formula/detail/expansion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "knightgraph/formula/indices.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/formula/program.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// A mask with more runs of ones than this stays a `&`.
constexpr int max_mask_runs = 4;

Expr with_operands(const Expr& formula, std::vector<Expr> operands, const std::string& name) {
    return operands == formula->operands && name == formula->name
               ? formula
               : make_node(formula->op, std::move(operands), name);
}

class DefinitionWriter {
public:
    explicit DefinitionWriter(const Scope& scope) : scope_(scope) {}

    Expr write(const Expr& formula) {
        if (formula->op == Op::definition) {
            return write_use(*formula);
        }
        std::vector<Expr> operands = formula->operands;
        for (auto& operand : operands) {
            operand = write(operand);
        }
        return with_operands(formula, std::move(operands), formula->name);
    }

private:
    Expr write_use(const Node& use) {
        const Definition& definition = definition_of(scope_, use.name, use.operands.size());
        require_expanded_size(written_ += definition.body->size);
        const auto used = free_variables(definition.body);
        std::map<std::string, Expr> values;
        for (std::size_t i = 0; i < use.operands.size(); ++i) {
            const std::string& parameter = definition.parameters[i];
            if (has(used, parameter)) {
                values[parameter] = write(use.operands[i]);
            }
            for (const char* coordinate : {".x", ".y"}) {
                if (!has(used, parameter + coordinate)) {
                    continue;
                }
                if (use.operands[i]->op != Op::variable) {
                    throw InputError(fmt::format("{} takes a square for {}, not {}", use.name,
                                                 parameter, quote(to_text(use.operands[i]))));
                }
                values[parameter + coordinate] = make_variable(use.operands[i]->name + coordinate);
            }
        }
        return substitute(definition.body, values);
    }

    const Scope& scope_;
    std::size_t written_ = 0;
};

/// A rewritten formula, with what its shape says of its values.
struct Typed {
    Expr formula;
    bool is_whole = true;      // every value is an integer
    bool is_floating = false;  // C would hold it in a double
};

Expr two_to(const Expr& count) { return make_node(Op::power, {make_number(2), count}); }

/// `value` where the condition holds, which may be null; elsewhere as undefined as 0^-1.
Expr only_if(const Expr& condition, const Expr& value) {
    if (!condition) {
        return value;
    }
    return make_node(Op::choose,
                     {condition, value, make_node(Op::power, {make_number(0), make_number(-1)})});
}

/// The condition that a value is an integer; null if that is sure.
Expr wholeness(const Typed& a) {
    return a.is_whole ? nullptr
                      : make_node(Op::equal, {a.formula, make_node(Op::floor, {a.formula})});
}

/// The value of a formula that is plainly an integer of 64 bits.
std::optional<std::int64_t> small_constant(const Typed& a) {
    const bool is_plain = !contains(a.formula, Op::sum) && !contains(a.formula, Op::product);
    return is_plain ? constant_value(a.formula).to_int64() : std::nullopt;
}

Expr shifted(Op op, const Typed& a, const Typed& b) {
    Expr condition = wholeness(a);
    Expr factor = two_to(b.formula);
    if (const auto count = small_constant(b); !count || *count < 0) {
        condition = make_and(make_and(condition, wholeness(b)),
                             make_node(Op::greater_equal, {b.formula, make_number(0)}));
    } else if (*count < 63) {
        factor = make_number(std::int64_t{1} << *count);
    }
    return only_if(condition, make_node(op == Op::shift_left ? Op::multiply : Op::floor_divide,
                                        {a.formula, factor}));
}

/// The bits of `a` from place i up to place j are `a mod 2^j - a mod 2^i`. Null if the mask has too
/// many such runs.
Expr masked(const Expr& a, std::int64_t mask) {
    if (mask < 0) {
        const Expr dropped = masked(a, ~mask);
        return dropped ? make_node(Op::subtract, {a, dropped}) : nullptr;
    }
    const auto bits = static_cast<std::uint64_t>(mask);
    const std::uint64_t borders = bits ^ (bits << 1U);
    Expr result;
    int count = 0;
    for (int place = 63; place > 0; --place) {
        if ((borders >> place & 1U) != 0) {
            const Expr low = make_node(Op::modulo, {a, make_number(std::uint64_t{1} << place)});
            result =
                result ? make_node(count % 2 == 0 ? Op::add : Op::subtract, {result, low}) : low;
            ++count;
        }
    }
    if (count > 2 * max_mask_runs) {
        return nullptr;
    }
    return result ? result : make_node(Op::multiply, {make_number(0), a});
}

Expr bits_in_both(const Typed& a, const Typed& b) {
    for (const bool b_is_mask : {true, false}) {
        const Typed& other = b_is_mask ? a : b;
        const auto mask = small_constant(b_is_mask ? b : a);
        if (const Expr plain = mask ? masked(other.formula, *mask) : nullptr) {
            return only_if(wholeness(other), plain);
        }
    }
    return make_node(Op::bit_and, {a.formula, b.formula});
}

Expr quotient_towards_zero(const Expr& a, const Expr& b) {
    const Expr exact = make_node(Op::divide, {a, b});
    const Expr is_negative =
        make_node(Op::less, {b->op == Op::number && b->number > 0 ? a : exact, make_number(0)});
    return make_node(Op::choose,
                     {is_negative, make_node(Op::ceil, {exact}), make_node(Op::floor, {exact})});
}

/// The remainder with the sign of `a`.
Expr remainder_towards_zero(const Expr& a, const Expr& b) {
    const Expr size = b->op == Op::number ? b : make_node(Op::abs, {b});
    const Expr of_negative =
        make_node(Op::negate, {make_node(Op::modulo, {make_node(Op::negate, {a}), size})});
    return make_node(Op::choose, {make_node(Op::less, {a, make_number(0)}), of_negative,
                                  make_node(Op::modulo, {a, size})});
}

class Rewriter {
public:
    Rewriter(const Scope& scope, bool c_arithmetic) : scope_(scope), c_arithmetic_(c_arithmetic) {}

    Typed rewrite(const Expr& formula) {
        const Node& node = *formula;
        require_meaning(node);
        if (is_comparison(node.op) && is_square(node.operands[0]) && is_square(node.operands[1])) {
            return {compare_squares(node)};
        }
        const bool is_call = node.op == Op::quantity || node.op == Op::function;
        std::vector<Expr> operands = node.operands;
        if (is_call) {
            operands = with_coordinates(
                operands, [this](const std::string& name) { return is_square(name); });
        }
        std::vector<Typed> typed;
        for (Expr& operand : operands) {
            typed.push_back(typed.empty() ? rewrite_first(node, operand) : rewrite(operand));
            operand = typed.back().formula;
        }
        const bool keeps_name =
            is_call || is_binder(node.op) || operands.empty() || node.op == Op::add;
        Typed result = type_of(node, typed);
        result.formula = with_operands(formula, std::move(operands), keeps_name ? node.name : "");
        require_board(*result.formula);
        if (node.op == Op::shift_left || node.op == Op::shift_right) {
            result.formula = shifted(node.op, typed[0], typed[1]);
        } else if (node.op == Op::bit_and) {
            result.formula = bits_in_both(typed[0], typed[1]);
        } else if (c_arithmetic_ && node.name == "%") {
            result.formula = remainder_towards_zero(typed[0].formula, typed[1].formula);
        } else if (c_arithmetic_ && node.name == "/" && !typed[0].is_floating &&
                   !typed[1].is_floating) {
            return {quotient_towards_zero(typed[0].formula, typed[1].formula)};
        }
        return result;
    }

private:
    /// The first operand is the one in which a binder's names, and a rule's, have their meaning.
    Typed rewrite_first(const Node& node, const Expr& operand) {
        const std::size_t outer = bound_.size();
        if (is_binder(node.op)) {
            for (const std::string_view name : split(node.name, ',')) {
                bound_.emplace_back(name, is_graph_sum(node));
            }
        }
        const bool was_in_rule = std::exchange(in_rule_, in_rule_ || node.op == Op::rule);
        // A generating function is no program, so its quotients stay exact.
        const bool was_c =
            std::exchange(c_arithmetic_, c_arithmetic_ && node.op != Op::coefficient);
        Typed result = rewrite(operand);
        c_arithmetic_ = was_c;
        in_rule_ = was_in_rule;
        bound_.resize(outer);
        return result;
    }

    bool is_square(std::string_view name) const {
        const auto innermost =
            std::find_if(bound_.rbegin(), bound_.rend(),
                         [name](const auto& each) { return each.first == name; });
        return innermost != bound_.rend() && innermost->second;
    }
    bool is_square(const Expr& formula) const {
        return formula->op == Op::variable && is_square(formula->name);
    }

    /// Squares are in row order.
    static Expr compare_squares(const Node& comparison) {
        const auto of = [&comparison](Op op, const char* coordinate) {
            return make_node(op, {make_variable(comparison.operands[0]->name + coordinate),
                                  make_variable(comparison.operands[1]->name + coordinate)});
        };
        return make_node(Op::choose,
                         {of(Op::equal, ".y"), of(comparison.op, ".x"), of(comparison.op, ".y")});
    }

    void require_meaning(const Node& node) const {
        if (node.op == Op::variable) {
            const std::string stem = node.name.substr(0, node.name.find('.'));
            if (stem == node.name && is_square(stem)) {
                throw InputError(fmt::format(
                    "{0} is a square, where a number belongs; write {0}.x or {0}.y", stem));
            }
            if (stem != node.name && !is_square(stem)) {
                throw InputError(fmt::format(
                    "{} needs a square {}; give it a range, as in sum({}, {} in squares(m,n))",
                    node.name, stem, node.name, stem));
            }
        }
        if ((node.op == Op::own || node.op == Op::near) && !in_rule_) {
            throw InputError(
                "'own' and 'near' have a meaning only in a rule, as in "
                "labellings(m,n,2, own = 1 or near(1) >= 1)");
        }
        if (!c_arithmetic_) {
            return;
        }
        if (node.name == "//") {
            throw InputError(
                "'//' is no division in C or Java; with arithmetic = c, write '/', or "
                "floorDiv(a,b) "
                "to round down");
        }
        if (node.name == "&==") {
            throw InputError(
                "in C and Java a comparison is tighter than '&'; add brackets, as in (x & 1) == 0");
        }
        if (node.op == Op::round) {
            throw InputError(
                "C and Java round a negative half differently; with arithmetic = c, write "
                "floor(x + 0.5) as Java does");
        }
    }

    static void require_board(const Node& range) {
        if (range.op < Op::squares || range.op > Op::neighbours) {
            return;
        }
        const bool has_square = range.op == Op::neighbours;
        const std::size_t count = range.operands[0]->operands.size();
        if (count != (has_square ? 4U : 2U) && count != (has_square ? 2U : 0U)) {
            throw InputError(fmt::format(
                "write the range as {0}(m,n{1}), or as {0}({2}) for the board of --board",
                aggregate_name(range.op), has_square ? ",x,y" : "", has_square ? "x,y" : ""));
        }
    }

    Typed type_of(const Node& node, const std::vector<Typed>& operands) const {
        if (node.op == Op::divide || is_real_valued(node.op)) {
            return {nullptr, false, true};
        }
        Typed joined{nullptr};
        for (std::size_t i = node.op == Op::choose ? 1 : 0; i < operands.size(); ++i) {
            joined.is_whole = joined.is_whole && operands[i].is_whole;
            joined.is_floating = joined.is_floating || operands[i].is_floating;
        }
        switch (node.op) {
            case Op::number:
                return {nullptr, denominator(node.number) == 1,
                        !node.name.empty() || denominator(node.number) != 1};
            case Op::quantity: {
                const bool is_fractional = has(scope_.fractional, node.name);
                return {nullptr, !is_fractional, is_fractional};
            }
            case Op::function:
            case Op::coefficient:
                return {nullptr, false, false};
            case Op::floor:
            case Op::ceil:
                return {nullptr, true, true};
            case Op::choose:
                return node.name == "int" ? Typed{nullptr} : joined;
            case Op::power:
                return {nullptr, joined.is_whole && operands[1].formula->op == Op::number,
                        joined.is_floating || node.name == "pow"};
            case Op::round:
            case Op::sign:
            case Op::floor_divide:
            case Op::bit_and:
            case Op::shift_left:
            case Op::shift_right:
                return {nullptr};
            default:
                return is_condition(node.op) ? Typed{nullptr} : joined;
        }
    }

    const Scope& scope_;
    bool c_arithmetic_;
    bool in_rule_ = false;
    std::vector<std::pair<std::string_view, bool>> bound_;  // each name, and whether it is a square
};

}  // namespace

void require_expanded_size(std::size_t size) {
    if (size > max_expanded_size) {
        throw LimitError(fmt::format(
            "the definitions come to more than {} parts when they are written out; shorten them",
            max_expanded_size));
    }
}

Expr without_definitions(const Expr& formula, const Scope& scope) {
    return formula ? DefinitionWriter(scope).write(formula) : formula;
}

Expr expand(const Expr& formula, const Scope& scope, bool c_arithmetic) {
    const Expr written_out = without_definitions(formula, scope);
    return formula ? Rewriter(scope, c_arithmetic).rewrite(written_out).formula : formula;
}

std::vector<Expr> with_coordinates(const std::vector<Expr>& arguments,
                                   const std::function<bool(const std::string&)>& is_square) {
    std::vector<Expr> all;
    for (const Expr& argument : arguments) {
        if (argument->op == Op::variable && is_square(argument->name)) {
            all.push_back(make_variable(argument->name + ".x"));
            all.push_back(make_variable(argument->name + ".y"));
        } else {
            all.push_back(argument);
        }
    }
    return all;
}

}  // namespace knightgraph::detail
